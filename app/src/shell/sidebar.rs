//! The sidebar: the workspace's name, the search box, a link to each section, and the user.

use leptos::html::Input;
use leptos::prelude::*;
use pathlore_core::api::{Status, WorkspaceName};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use web_sys::KeyboardEvent;

use super::sections::Section;
use super::shortcuts::{self, Direction, Hints};
use crate::data::remote::Remote;
use crate::data::viewer::Viewer;
use crate::platform::router::{Location, Navigator};
use crate::platform::{keyboard, links, router};
use crate::ui;
use crate::ui::icon::Icon;

/// `status` is `None` if no workspace is open.
#[component]
pub(super) fn Sidebar(status: Option<Remote<Status>>) -> impl IntoView {
    let viewer = Viewer::get();
    let has_workspace = viewer.workspace.is_some();
    // A local server's only user may do everything, so there is no role worth showing.
    let has_role = has_workspace && viewer.is_on_team_server();
    let name = viewer.session.user.name.clone();
    let role = move || has_role.then(|| viewer.role().label());
    let section_links = Section::available()
        .into_iter()
        .filter(|section| section.is_in_sidebar())
        .map(|section| view! { <SectionLink section status /> })
        .collect_view();

    view! {
        <header class="sidebar">
            <WorkspaceSwitcher />
            {has_workspace.then(|| view! { <SearchBox /> })}
            <nav aria-label=t!("nav-label")>{section_links}</nav>
            {has_workspace.then(|| view! { <Hints /> })}
            <footer>
                {Icon::Person.view()}
                <span>{name}</span>
                <small>{role}</small>
            </footer>
        </header>
    }
}

/// The logo and the workspace's name. They open a menu if there is another workspace to go to.
#[component]
fn WorkspaceSwitcher() -> impl IntoView {
    let Viewer {
        session, workspace, ..
    } = Viewer::get();
    let is_open = |other: &WorkspaceName| Some(other) == workspace.as_ref();
    let name = match &workspace {
        Some(workspace) => workspace.name.clone(),
        None => t!("product"),
    };
    let brand = view! {
        <span class="logo">{Icon::Logo.view()}</span>
        <span class="name">{name}</span>
    };
    if session.workspaces.iter().all(is_open) {
        return view! { <a class="brand" href=links::view("/")>{brand}</a> }.into_any();
    }

    // `rel="external"` loads the page again, so that nothing carries over between workspaces.
    let entry = |other: &WorkspaceName| {
        view! {
            <a href=links::workspace(&other.id) rel="external">
                <span class="name">{other.name.clone()}</span>
                {is_open(other).then(|| Icon::Check.view())}
            </a>
        }
    };
    let entries = session.workspaces.iter().map(entry).collect_view();
    view! {
        <div class="switcher">
            <button class="brand" popovertarget="workspaces" title=t!("workspace-switch")>
                {brand}
                {Icon::Chevron.view()}
            </button>
            <div id="workspaces" class="card" popover="auto">
                {entries}
            </div>
        </div>
    }
    .into_any()
}

#[component]
fn SectionLink(section: &'static Section, status: Option<Remote<Status>>) -> impl IntoView {
    let path = Location::get().path;
    let aria_current = move || section.contains(&path.read()).then_some("page");
    let badge = move || {
        let count = match section.name_key {
            "inbox" => status?.get()?.inbox,
            "conflicts" => status?.get()?.open_conflicts,
            _ => 0,
        };
        (count > 0).then(|| ui::span("badge", t!("number", value = count)))
    };
    view! {
        <a href=section.address() aria-current=aria_current>
            {section.icon.view()}
            <span>{t!(section.name_key)}</span>
            {badge}
        </a>
    }
}

/// Typing here goes to the search page, whose address follows the text.
#[component]
fn SearchBox() -> impl IntoView {
    let navigator = Navigator::get();
    let path = Location::get().path;
    let text = router::query("q");
    // Other pages have a `q` of their own.
    let query = Memo::new(move |_| {
        if *path.read() == "/search" {
            text.get()
        } else {
            Default::default()
        }
    });
    let input = NodeRef::<Input>::new();

    keyboard::on_key(move |key| match input.get_untracked() {
        Some(input) if key == "/" => {
            input.select();
            input.focus().is_ok()
        }
        _ => false,
    });

    // The address is copied back into the box only when something other than typing changed it.
    Effect::new(move || {
        let query = query.get().unwrap_or_default();
        if let Some(input) = input.get()
            && document().active_element().as_ref() != Some(&input)
        {
            input.set_value(&query);
        }
    });

    let search = move |event| {
        let address = links::search(&event_target_value(&event));
        if *path.read_untracked() == "/search" {
            navigator.replace(address);
        } else {
            navigator.go(address);
        }
    };
    let leave_on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" | "ArrowDown" => {
            let has_moved = shortcuts::focus_row(Direction::Next);
            if has_moved {
                event.prevent_default();
            }
        }
        "Escape" => {
            if let Some(input) = input.get_untracked() {
                let _ = input.blur();
            }
        }
        _ => {}
    };
    view! {
        <label class="search-box">
            {Icon::Search.view()}
            <input
                node_ref=input
                type="search"
                placeholder=t!("search")
                aria-label=t!("search")
                on:input=search
                on:keydown=leave_on_key
            />
            <kbd aria-hidden="true">"/"</kbd>
        </label>
    }
}
