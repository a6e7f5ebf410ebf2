//! An item's page, with tabs for its text, its history, and who wrote each line.

mod blame;
mod chain;
mod history;
mod info;
mod purge;
mod restore;
mod usage;

use leptos::prelude::*;
use pathlore_core::api::{ReadSuccession, Requirement};
use pathlore_core::browse::{Succession, Summary};
use pathlore_core::item::{Content, Item};
use pathlore_core::t;

use self::blame::Blame;
use self::history::History;
use crate::data;
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::{links, router};
use crate::ui::controls::button;
use crate::ui::rule_backtest::rule_backtest;
use crate::ui::saver::ItemSaver;
use crate::ui::selected_path::SelectedPath;
use crate::ui::{self, NO_ACTIONS, items, notice};

/// The page at `/items/{id}` or `/items/{id}/{tab}`.
pub(crate) fn item_page() -> impl IntoView {
    let id = router::id_segment();
    let tab = router::tab_segment();
    let saver = ItemSaver::new();
    let purge_dialog = purge::provide_dialog();
    let current = move || {
        let item = data::items::current(id.get());
        SelectedPath::follow_item(item);
        item.show(move |item| page(item, &tab.get(), saver))
    };
    (current, purge_dialog)
}

fn page(item: &Item, tab: &str, saver: ItemSaver) -> AnyView {
    let content = &item.content;
    ui::set_title(&content.title);

    let live = LiveUpdates::get();
    let id = item.id.clone();
    let succession = Remote::new(move || {
        // Refetch when any item changes, since another one may now supersede this one.
        live.items.track();
        ReadSuccession { id: id.clone() }
    });

    let first_scope = content.paths.first();
    let breadcrumbs = first_scope.map(|scope| ui::breadcrumbs(scope.anchor()));
    let body = match tab {
        _ if item.is_captured() => view! { <article>{rendered_body(content)}</article> }.into_any(),
        "history" => view! { <History item=item.clone() saver /> }.into_any(),
        "blame" => view! { <Blame id=item.id.clone() /> }.into_any(),
        _ => text_tab(item, succession),
    };

    // The stylesheet hides the class `edits` from viewers, who may not change anything.
    view! {
        <div class="page">
            <header class="page-head">
                <div>
                    {breadcrumbs}
                    <h1>
                        {items::kind_icon(content.kind)}
                        <span>{content.title.clone()}</span>
                        {items::tags(&Summary::from(item))}
                    </h1>
                </div>
                <div class="actions edits">{actions(item, saver)}</div>
            </header>
            {saver.error_notice()}
            {state_notice(item)}
            <SupersededNotice succession />
            {review_notice(item)}
            {(!item.is_captured()).then(|| tabs(item, tab))}
            {body}
        </div>
    }
    .into_any()
}

fn edit_address(item: &Item) -> String {
    format!("{}/edit", links::item(&item.id))
}

fn actions(item: &Item, saver: ItemSaver) -> AnyView {
    // What was only proposed or captured is decided on elsewhere.
    if item.is_placeholder() || item.is_captured() {
        return ().into_any();
    }

    let target = item.clone();
    let toggle_deleted = move || saver.set_deleted(&target, !target.content.deleted);
    if item.content.deleted {
        return button("primary", t!("restore"), toggle_deleted);
    }
    let delete = button("", t!("delete"), toggle_deleted);
    let edit = ui::link("button primary", edit_address(item), t!("edit"));
    (delete, edit).into_any()
}

/// Says so if the item is only proposed, is deleted, or has an unsaved draft in this browser.
fn state_notice(item: &Item) -> Option<AnyView> {
    let who = item.updated.who();
    if item.is_placeholder() {
        Some(ui::proposal::placeholder_notices(&item.id))
    } else if item.content.deleted {
        Some(notice::warning(t!("item-deleted", who = who), NO_ACTIONS))
    } else {
        Some(ui::drafts::kept_notice(item))
    }
}

/// Says so if the text waits in the inbox, and leads there.
fn review_notice(item: &Item) -> Option<AnyView> {
    if item.reviewed || item.content.deleted {
        return None;
    }
    let text = if item.is_captured() {
        t!("item-captured")
    } else {
        t!("item-unreviewed")
    };
    let address = links::inbox_entry(item.id.as_str());
    let review = ui::link("button small edits", address, t!("item-review"));
    Some(notice::info(text, review))
}

#[component]
fn SupersededNotice(succession: Remote<Succession>) -> impl IntoView {
    move || {
        let successor = succession.get()?.superseded_by.clone()?;
        let address = links::item(&successor.id);
        let open = ui::link("button small", address, t!("successor-open"));
        let text = t!("item-superseded", title = successor.title);
        Some(notice::warning(text, open))
    }
}

fn tabs(item: &Item, open_tab: &str) -> AnyView {
    let tab = |name: &str, label: String| {
        let mut address = links::item(&item.id);
        if !name.is_empty() {
            address = format!("{address}/{name}");
        }
        let aria_current = (name == open_tab).then_some("page");
        view! { <a href=address aria-current=aria_current>{label}</a> }
    };

    // The stylesheet hides the class `needs-history` in a report that was made without history.
    view! {
        <nav class="tabs needs-history" aria-label=t!("tabs-label")>
            {tab("", t!("tab-text"))}
            {tab("history", t!("tab-history", count = item.number))}
            {tab("blame", t!("tab-blame"))}
        </nav>
    }
    .into_any()
}

fn text_tab(item: &Item, succession: Remote<Succession>) -> AnyView {
    let description = item.content.description.clone();
    let lead = description.map(|text| view! { <p class="lead">{text}</p> });
    let rule = Requirement {
        paths: item.content.paths.clone(),
        requires: item.content.requires.clone(),
    };
    view! {
        <div class="with-aside">
            <article>{lead} {rendered_body(&item.content)} {rule_backtest(Some(rule).into())}</article>
            <aside>{chain::panel(item.id.clone(), succession)} {info::panel(item, succession)} {usage::panel(item)}</aside>
        </div>
    }
    .into_any()
}

fn rendered_body(content: &Content) -> AnyView {
    if content.body.trim().is_empty() {
        return ui::placeholder(t!("body-none"));
    }
    ui::prose(&content.body, ui::source_file(content).as_ref())
}
