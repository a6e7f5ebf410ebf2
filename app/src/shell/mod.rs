//! The frame around every page: it finds out who is signed in and which workspace they want, and
//! draws the sidebar beside the current view.

mod dialogs;
mod no_workspace;
mod palette;
mod routes;
mod sections;
mod shortcuts;
mod sidebar;

use leptos::prelude::*;
use pathlore_core::api::{ErrorCode, ReadSession, ReadStatus, Session, WorkspaceName};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use self::dialogs::{Dialog, OpenDialog};
use self::no_workspace::NoWorkspace;
use self::sidebar::Sidebar;
use crate::data::draft;
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::data::settling;
use crate::data::viewer::Viewer;
use crate::platform::router::Navigator;
use crate::platform::storage::{self, WebStorage};
use crate::platform::{browser, links, workspace};
use crate::ui;
use crate::ui::undo::UndoNotice;
use crate::views::sign_in;

/// The storage key for the id of the workspace that was opened last.
const LAST_WORKSPACE: &str = "workspace";

/// The whole dashboard.
pub(crate) fn app() -> impl IntoView {
    let session = Remote::new(|| ReadSession {});
    let is_signed_out = Memo::new(move |_| {
        let error = session.error();
        error.is_some_and(|error| error.is(ErrorCode::Unauthenticated))
    });
    move || {
        let address = browser::address();
        if address.starts_with("/join") {
            sign_in::join(session)
        } else if is_signed_out.get() || address.starts_with("/sign-in?") {
            sign_in::sign_in()
        } else {
            session.show_first(signed_in)
        }
    }
}

fn signed_in(session: &Session) -> AnyView {
    let viewer = Viewer::new(session, open_workspace(session));
    provide_context(viewer.clone());
    Navigator::provide();
    OpenDialog::provide();

    let mut status = None;
    let main = if viewer.workspace.is_some() {
        let live = LiveUpdates::provide();
        if viewer.is_on_team_server() {
            viewer.follow_role(live);
        }
        let remote = Remote::new(move || {
            live.inbox.track();
            live.work.track();
            ReadStatus {}
        });
        Effect::new(move || {
            if let Some(status) = remote.get() {
                ui::set_title_count(status.inbox);
            }
        });
        provide_context(remote);
        status = Some(remote);
        view! { <Workspace /> }.into_any()
    } else {
        view! { <NoWorkspace /> }.into_any()
    };
    view! {
        <div class="shell" data-role=move || viewer.role().as_str()>
            <Sidebar status />
            <main tabindex="-1">{main}</main>
        </div>
    }
    .into_any()
}

/// Chooses the workspace that the page is for, and points all later calls and links at it.
///
/// On a team server this is the one that the address names. If the address names none, it is the
/// one used last, and the address is changed to name it.
fn open_workspace(session: &Session) -> Option<WorkspaceName> {
    let is_team_server = session.account.is_some();
    let address = browser::address();
    let named_id = if is_team_server {
        links::workspace_in(&address)
    } else {
        None
    };

    let find = |id: &str| session.workspaces.iter().find(|known| known.id == id);
    let workspace = match named_id {
        Some(id) => find(id)?,
        None => {
            let last_id = WebStorage::Local.load::<String>(LAST_WORKSPACE);
            let last = last_id.and_then(|id| find(&id));
            last.or(session.workspaces.first())?
        }
    };

    if is_team_server {
        // This must come before `set_id`, after which storage keys belong to one workspace.
        WebStorage::Local.save(LAST_WORKSPACE, &workspace.id);
        links::set_base(links::workspace(&workspace.id));
        if named_id.is_none() {
            browser::replace_address(&links::view(&address));
        }
    }
    workspace::set_id(workspace.id.clone());
    if let Some(account) = &session.account {
        storage::set_account(account.id.clone());
    }
    Some(workspace.clone())
}

/// The current view of an open workspace, and the dialogs that can cover it.
#[component]
fn Workspace() -> impl IntoView {
    let live = LiveUpdates::get();
    let connection_warning = move || {
        let warning = || view! { <p class="away" role="status">{t!("reconnecting")}</p> };
        live.is_disconnected.get().then(warning)
    };
    shortcuts::listen();
    draft::follow_purges();
    settling::follow_purges();
    let undo_notice = UndoNotice::provide();
    view! {
        {connection_warning}
        {routes::current_view()}
        {undo_notice.view()}
        {dialogs::slot(Dialog::Palette, t!("palette"), palette::palette)}
        {dialogs::slot(Dialog::Shortcuts, t!("shortcuts"), shortcuts::help)}
    }
}
