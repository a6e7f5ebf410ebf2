//! The Settings page of a team server, with tabs for members, tokens, one's account and the server.

mod account;
mod dialog;
mod members;
mod page;
mod server;
mod tokens;

use leptos::prelude::*;
use pathlore_core::t;

use self::account::AccountTab;
use self::members::MembersTab;
use self::page::Page;
use self::server::ServerTab;
pub(crate) use self::server::workspace_form;
use self::tokens::TokensTab;
use crate::data::viewer::Viewer;
use crate::platform::links;
use crate::platform::router::Location;
use crate::ui::icon::Icon;
use crate::ui::{self, NO_ACTIONS};

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Members,
    Tokens,
    Account,
    Server,
}

impl Tab {
    /// The last segment of the tab's address, which also names its label in the catalogue.
    fn name(self) -> &'static str {
        match self {
            Self::Members => "members",
            Self::Tokens => "tokens",
            Self::Account => "account",
            Self::Server => "server",
        }
    }
}

/// The page at `/settings` or `/settings/{tab}`.
pub(crate) fn settings() -> impl IntoView {
    ui::set_title(&t!("settings"));

    let viewer = Viewer::get();
    let Some(account) = viewer.session.account.clone() else {
        return ui::empty(
            Icon::Person,
            t!("settings-local"),
            t!("settings-local-help"),
            NO_ACTIONS,
        );
    };

    let page = Page::new();
    let tabs = Memo::new(move |_| available_tabs(&viewer));
    let path = Location::get().path;
    let content = move || {
        let tabs = tabs.get();
        let named_tab = tabs.iter().find(|tab| path.read().ends_with(tab.name()));
        let open_tab = *named_tab.unwrap_or(&tabs[0]);
        // An error belongs to the tab on which it happened.
        page.submitter.clear_error();

        let body = match open_tab {
            Tab::Members => view! { <MembersTab page /> }.into_any(),
            Tab::Tokens => view! { <TokensTab page /> }.into_any(),
            Tab::Account => view! { <AccountTab page account=account.clone() /> }.into_any(),
            Tab::Server => view! { <ServerTab page /> }.into_any(),
        };
        vec![
            tab_bar(&tabs, open_tab),
            page.submitter.error_notice(),
            body,
        ]
        .into_any()
    };

    view! {
        <div class="page narrow settings">
            <header class="page-head">
                <h1>{t!("settings")}</h1>
            </header>
            {content.into_any()}
            {dialog::outlet(page)}
        </div>
    }
    .into_any()
}

fn available_tabs(viewer: &Viewer) -> Vec<Tab> {
    let mut tabs = Vec::new();
    if viewer.workspace.is_some() {
        tabs.push(Tab::Members);
    }
    tabs.extend([Tab::Tokens, Tab::Account]);
    if viewer.is_administrator() {
        tabs.push(Tab::Server);
    }
    tabs
}

fn tab_bar(tabs: &[Tab], open_tab: Tab) -> AnyView {
    let link = |&tab: &Tab| {
        let address = links::view(&format!("/settings/{}", tab.name()));
        let label = t!(&format!("settings-tab.{}", tab.name()));
        let aria_current = (tab == open_tab).then_some("page");
        view! { <a href=address aria-current=aria_current>{label}</a> }.into_any()
    };
    let links: Vec<_> = tabs.iter().map(link).collect();
    view! { <nav class="tabs" aria-label=t!("settings")>{links}</nav> }.into_any()
}

/// A row in one of the tabs' lists: a name with its tags, a line of detail, and controls at the
/// far end.
struct Row {
    icon: Icon,
    name: String,
    tags: Vec<AnyView>,
    detail: String,
    controls: Vec<AnyView>,
}

impl Row {
    fn view(self) -> AnyView {
        view! {
            <li class="plain-row">
                <span class="kind">{self.icon.view()}</span>
                <div>
                    <div class="headline">
                        <strong>{self.name}</strong>
                        {self.tags}
                    </div>
                    <p>{self.detail}</p>
                </div>
                <span class="actions">{self.controls}</span>
            </li>
        }
        .into_any()
    }
}
