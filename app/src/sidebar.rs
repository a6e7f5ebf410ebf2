//! The way to every view, and to other workspaces.

use leptos::html::Input;
use leptos::prelude::*;
use leptos_router::hooks::use_location;
use pathlore_core::api::{Status, WorkspaceName};
use pathlore_core::item::Spelled;
use pathlore_core::t;

use crate::browser;
use crate::links::{self, Navigator};
use crate::remote::Remote;
use crate::shell::Viewer;
use crate::ui::icon::Icon;

/// `status` is missing where there is no workspace.
pub(crate) fn sidebar(viewer: &Viewer, status: Option<Remote<Status>>) -> AnyView {
    let mut sections = status.map(workspace_sections).unwrap_or_default();
    sections.extend(
        viewer
            .session
            .account
            .is_some()
            .then(|| section(&["/settings"], Icon::Settings, t!("settings"), ().into_any())),
    );
    let role = viewer
        .workspace
        .as_ref()
        .filter(|_| viewer.session.account.is_some())
        .map(|workspace| workspace.role.label());
    view! {
        <aside class="sidebar">
            {brand(viewer)}
            {status.map(|_| search_box())}
            <nav aria-label=t!("nav-label")>{sections}</nav>
            <footer>{Icon::Person.view()}<span>{viewer.session.user.name.clone()}</span><small>{role}</small></footer>
        </aside>
    }
    .into_any()
}

fn workspace_sections(status: Remote<Status>) -> Vec<AnyView> {
    let open_conflicts = move || status.get().map(|status| status.open_conflicts).filter(|count| *count > 0);
    let badge = move || open_conflicts().map(|count| view! { <span class="badge">{count}</span> });
    vec![
        section(&["/"], Icon::Overview, t!("overview"), ().into_any()),
        section(
            &["/knowledge", "/items", "/search", "/deleted"],
            Icon::Knowledge,
            t!("knowledge"),
            ().into_any(),
        ),
        section(&["/coupling"], Icon::Coupling, t!("coupling"), ().into_any()),
        section(&["/agent"], Icon::Agent, t!("agent-view"), ().into_any()),
        section(&["/conflicts"], Icon::Conflict, t!("conflicts"), badge.into_any()),
        section(&["/activity"], Icon::Activity, t!("activity"), ().into_any()),
    ]
}

/// It opens a list of workspaces, if there is another to go to.
fn brand(Viewer { session, workspace }: &Viewer) -> AnyView {
    let name = workspace.as_ref().map_or_else(|| t!("product"), |workspace| workspace.name.clone());
    let face =
        view! { <span class="logo">{Icon::Logo.view()}</span><span class="name">{name}</span> }.into_any();
    if session.workspaces.iter().all(|other| Some(other) == workspace.as_ref()) {
        return view! { <a class="brand" href=links::view("/")>{face}</a> }.into_any();
    }
    // Each workspace starts the page afresh.
    let entry = |other: &WorkspaceName| {
        let mark = (Some(other) == workspace.as_ref()).then(|| Icon::Check.view());
        view! { <a href=links::workspace(&other.id) rel="external"><span class="name">{other.name.clone()}</span>{mark}</a> }.into_any()
    };
    let entries: Vec<_> = session.workspaces.iter().map(entry).collect();
    view! {
        <div class="switcher">
            <button class="brand" popovertarget="workspaces" title=t!("workspace-switch")>{face}{Icon::Chevron.view()}</button>
            <div id="workspaces" class="card" popover="auto">{entries}</div>
        </div>
    }
    .into_any()
}

/// Leads to the first of `homes`, and is marked while the view is under any of them.
fn section(homes: &'static [&'static str], icon: Icon, name: String, badge: AnyView) -> AnyView {
    let here = use_location().pathname;
    let is_current = move || {
        let here = here.read();
        homes.iter().any(|home| {
            links::view_at(&here)
                .strip_prefix(home)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        })
    };
    view! { <a href=links::view(homes[0]) aria-current=move || is_current().then_some("page")>{icon.view()}<span>{name}</span>{badge}</a> }.into_any()
}

fn search_box() -> AnyView {
    let (navigator, here, question) = (Navigator::get(), use_location().pathname, links::query("q"));
    let input = NodeRef::<Input>::new();
    browser::on_shortcut(move |key| {
        key == "/" && input.get_untracked().is_some_and(|input| input.focus().is_ok())
    });
    // The address follows the typing. It is copied back only when something else changed it.
    Effect::new(move || {
        let question = question.get().unwrap_or_default();
        input
            .get()
            .filter(|input| document().active_element().as_ref() != Some(input))
            .inspect(|input| input.set_value(&question));
    });
    let search = move |event| {
        let address = links::view(&format!("/search?q={}", links::encoded(&event_target_value(&event))));
        if links::view_at(&here.read_untracked()) == "/search" {
            navigator.replace(address)
        } else {
            navigator.go(address)
        }
    };
    view! {
        <label class="search-box">
            {Icon::Search.view()}
            <input node_ref=input type="search" placeholder=t!("search") aria-label=t!("search") on:input=search />
            <kbd aria-hidden="true">"/"</kbd>
        </label>
    }
    .into_any()
}
