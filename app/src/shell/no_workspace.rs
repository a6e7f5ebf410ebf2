//! What a signed-in user sees when no workspace is open: the settings, or the reason why.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{ReadSession, Session};
use pathlore_core::t;

use crate::data;
use crate::data::viewer::Viewer;
use crate::platform::router::Location;
use crate::platform::{browser, links};
use crate::ui::form::Submitter;
use crate::ui::icon::Icon;
use crate::ui::{self, NO_ACTIONS};
use crate::views::settings;

const ACCESS_POLL_INTERVAL: Duration = Duration::from_secs(5);

#[component]
pub(super) fn NoWorkspace() -> impl IntoView {
    let viewer = Viewer::get();
    let path = Location::get().path;

    move || {
        ui::set_title(&t!("workspace"));
        let path = path.get();
        if path.starts_with("/settings") {
            return untrack(settings::settings).into_any();
        }

        if !viewer.is_administrator() {
            reload_once_let_in(viewer.session.clone());
        }
        if links::workspace_in(&path).is_some() {
            unknown_workspace()
        } else if viewer.is_administrator() {
            first_workspace_form()
        } else {
            let help = t!("workspace-none-help");
            ui::empty(Icon::Knowledge, t!("workspace-none"), help, NO_ACTIONS)
        }
    }
}

/// Reloads the page when the user's workspaces change, until the calling view is removed. There is
/// no event stream to tell of that, since each belongs to a workspace.
fn reload_once_let_in(session: Arc<Session>) {
    let check = move || {
        let session = session.clone();
        if document().hidden() {
            return;
        }
        spawn_local(async move {
            if let Ok(latest) = data::send(ReadSession {}).await
                && latest.workspaces != session.workspaces
            {
                browser::reload();
            }
        });
    };
    if let Ok(timer) = set_interval_with_handle(check, ACCESS_POLL_INTERVAL) {
        on_cleanup(move || timer.clear());
    }
}

/// The address names a workspace that does not exist, or that the user is not a member of.
fn unknown_workspace() -> AnyView {
    let home = view! { <a class="button" href="/" rel="external">{t!("workspace-home")}</a> };
    let help = t!("workspace-unseen-help");
    ui::empty(Icon::Search, t!("workspace-unseen"), help, home)
}

fn first_workspace_form() -> AnyView {
    let submitter = Submitter::new();
    let form = vec![
        submitter.error_notice(),
        settings::workspace_form(submitter),
    ];
    let help = t!("workspace-new-aside");
    ui::empty(Icon::Knowledge, t!("workspace-first"), help, form)
}
