//! Signing in, the sidebar, and the routes.

use leptos::html::Input;
use leptos::prelude::*;
use leptos_router::components::{ParentRoute, Route, Router, Routes};
use leptos_router::hooks::use_location;
use leptos_router::path;
use pathlore_core::api::{Session, Status};
use pathlore_core::t;

use crate::api::{self, Request};
use crate::links::{self, Navigator};
use crate::live::Live;
use crate::remote::Remote;
use crate::ui::icon::Icon;
use crate::{activity, agent, browser, conflicts, coupling, editor, item, knowledge, overview, ui};

#[component]
pub(crate) fn App() -> impl IntoView {
    let session = Remote::<Session>::new(Request::session);
    let signed_out =
        Memo::new(move |_| session.problem().is_some_and(|problem| problem.code == "unauthenticated"));
    move || match signed_out.get() {
        true => SignIn().into_any(),
        false => session.show_first(|session| {
            let session = session.clone();
            view! { <Router><Workspace session /></Router> }.into_any()
        }),
    }
}

#[component]
fn SignIn() -> impl IntoView {
    let refused = window().location().search().is_ok_and(|query| query.contains("token="));
    view! {
        <main class="sign-in">
            <form class="card" method="get">
                <span class="logo">{Icon::Logo.view()}</span>
                <h1>{t!("sign-in-title")}</h1>
                <p>{t!("sign-in-help")}</p>
                {refused.then(|| ui::notice("danger", t!("sign-in-refused"), ()))}
                <label class="field"><span>{t!("sign-in-token")}</span><input name="token" type="password" required autofocus /></label>
                <button class="button primary">{t!("sign-in")}</button>
            </form>
        </main>
    }
}

#[component]
fn Workspace(session: Session) -> impl IntoView {
    let workspace = session.workspaces.into_iter().next();
    let name = workspace.as_ref().map(|workspace| workspace.name.clone()).unwrap_or_default();
    api::choose_workspace(workspace.map(|workspace| workspace.id).unwrap_or_default());
    Navigator::provide();
    let live = Live::provide();
    let status = Remote::<Status>::new(move || {
        live.track_all();
        Request::get("/status")
    });
    provide_context(status);
    let open_conflicts = move || status.get().map(|status| status.open_conflicts).filter(|count| *count > 0);
    view! {
        <div class="shell">
            <aside class="sidebar">
                <a class="brand" href="/"><span class="logo">{Icon::Logo.view()}</span><span>{name}</span></a>
                <SearchBox />
                <nav aria-label=t!("nav-label")>
                    {section(&["/"], Icon::Overview, t!("overview"), ().into_any())}
                    {section(&["/knowledge", "/items", "/search", "/deleted"], Icon::Knowledge, t!("knowledge"), ().into_any())}
                    {section(&["/coupling"], Icon::Coupling, t!("coupling"), ().into_any())}
                    {section(&["/agent"], Icon::Agent, t!("agent-view"), ().into_any())}
                    {section(&["/conflicts"], Icon::Conflict, t!("conflicts"), (move || open_conflicts().map(|count| view! { <span class="badge">{count}</span> })).into_any())}
                    {section(&["/activity"], Icon::Activity, t!("activity"), ().into_any())}
                </nav>
                <footer>{Icon::Person.view()}<span>{session.user.name}</span></footer>
            </aside>
            <main>
                {move || live.away.get().then(|| view! { <p class="away" role="status">{t!("reconnecting")}</p> })}
                <Routes fallback=|| ui::empty(Icon::Search, t!("not-found"), t!("no-such-view"), view! { <a class="button" href="/">{t!("overview")}</a> })>
                    <Route path=path!("/") view=overview::Overview />
                    <Route path=path!("/coupling") view=coupling::Coupling />
                    <Route path=path!("/activity") view=activity::Activity />
                    <Route path=path!("/agent") view=agent::AgentView />
                    <Route path=path!("/conflicts") view=conflicts::Inbox />
                    <Route path=path!("/conflicts/:id") view=conflicts::ConflictPage />
                    <ParentRoute path=path!("") view=knowledge::Frame>
                        <Route path=path!("/knowledge") view=knowledge::PlacePage />
                        <Route path=path!("/search") view=knowledge::SearchPage />
                        <Route path=path!("/deleted") view=knowledge::DeletedPage />
                        <Route path=path!("/items/new") view=editor::NewItem />
                        <Route path=path!("/items/:id/edit") view=editor::EditItem />
                        <Route path=path!("/items/:id/:tab?") view=item::ItemPage />
                    </ParentRoute>
                </Routes>
            </main>
        </div>
    }
}

/// Leads to the first of `homes`, and is marked while the view is under any of them.
fn section(homes: &'static [&'static str], icon: Icon, name: String, badge: AnyView) -> AnyView {
    let here = use_location().pathname;
    let is_current = move || {
        homes.iter().any(|home| {
            here.read().strip_prefix(home).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        })
    };
    view! { <a href=homes[0] aria-current=move || is_current().then_some("page")>{icon.view()}<span>{name}</span>{badge}</a> }.into_any()
}

#[component]
fn SearchBox() -> impl IntoView {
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
        let address = format!("/search?q={}", links::encoded(&event_target_value(&event)));
        if here.get_untracked() == "/search" { navigator.replace(address) } else { navigator.go(address) }
    };
    view! {
        <label class="search-box">
            {Icon::Search.view()}
            <input node_ref=input type="search" placeholder=t!("search") aria-label=t!("search") on:input=search />
            <kbd aria-hidden="true">"/"</kbd>
        </label>
    }
}
