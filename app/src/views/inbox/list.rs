//! The left pane: a row for each entry, under a bar that filters them or acts on a selection.

use leptos::html::Li;
use leptos::prelude::*;
use pathlore_core::audit::Relation;
use pathlore_core::inbox::{EntryKind, InboxEntry};
use pathlore_core::item::Priority;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::commands;
use super::state::{Entry, Inbox};
use crate::platform::browser;
use crate::ui::controls::{show_more, toggle};
use crate::ui::{self, items};

pub(super) fn list(inbox: Inbox) -> AnyView {
    let bar = move || {
        let selected = inbox.selected.get();
        if selected.is_empty() {
            return filters(inbox);
        }
        let count = ui::span("count", t!("inbox-selected", count = selected.len()));
        (count, commands::buttons(inbox, &selected)).into_any()
    };
    let is_all = move || inbox.selected.read().len() == inbox.shown.read().len();
    let more = move || show_more(inbox.page.get()?.further, inbox.limit);
    // A row is drawn again only when something in it has changed.
    let key = |entry: &Entry| {
        let relation = entry.similar.first().map(|similar| similar.relation);
        (entry.id.clone(), entry.state.clone(), entry.count, relation)
    };
    view! {
        <div class="inbox-bar">
            <input
                type="checkbox"
                class="edits"
                aria-label=t!("inbox-select-all")
                prop:checked=is_all
                on:change=move |event| inbox.select_all(event_target_checked(&event))
            />
            {bar}
        </div>
        <ul class="inbox-rows rows card">
            <For each=move || inbox.shown.get() key=key children=move |entry| row(inbox, entry) />
        </ul>
        {more}
    }
    .into_any()
}

/// A toggle for each kind that has entries.
fn filters(inbox: Inbox) -> AnyView {
    let waiting = inbox.waiting.get();
    let count_of = |kind| waiting.iter().filter(|entry| entry.kind == kind).count();
    let chosen = inbox.kind.get().filter(|&kind| count_of(kind) > 0);
    let filter = |kind: Option<EntryKind>, count: usize| {
        let name = kind.map_or("all", EntryKind::as_str);
        let text = t!(&format!("{}.{name}", "inbox-filter"), count = count);
        let choose = Box::new(move || inbox.kind.set(kind));
        toggle(text, Signal::stored(kind == chosen), choose)
    };

    let mut toggles = vec![filter(None, waiting.len())];
    for &kind in EntryKind::ALL {
        if count_of(kind) > 0 {
            toggles.push(filter(Some(kind), count_of(kind)));
        }
    }
    view! { <div class="segmented">{toggles}</div> }.into_any()
}

fn row(inbox: Inbox, entry: Entry) -> AnyView {
    let own = StoredValue::new(entry.clone());
    let is_open = Memo::new(move |_| {
        let open = inbox.open.read();
        open.as_ref()
            .is_some_and(|open| open.id == own.read_value().id)
    });
    let element = NodeRef::<Li>::new();
    Effect::new(move || {
        if is_open.get()
            && let Some(element) = element.get()
        {
            browser::reveal(&element);
        }
    });

    let content = &entry.item.content;
    let first_scope = content.paths.first();
    view! {
        <li node_ref=element aria-current=move || is_open.get().then_some("true")>
            <input
                type="checkbox"
                class="edits"
                aria-label=t!("inbox-select-one", title = content.title)
                prop:checked=move || inbox.is_ticked(&own.read_value())
                on:change=move |_| inbox.toggle(&own.read_value())
            />
            <button type="button" on:click=move |_| inbox.show(own.read_value().id.clone())>
                <span class="title">
                    {items::kind_icon(content.kind)}
                    {ui::span("name", content.title.clone())}
                    {warnings(&entry)}
                </span>
                <span class="meta">
                    {ui::span("sort", entry.label())}
                    {ui::span("who", entry.who())}
                    {first_scope.map(|scope| ui::path(scope.spelling()))}
                    {ui::time(entry.by.at)}
                </span>
            </button>
        </li>
    }
    .into_any()
}

/// A tag for each reason to look twice at an entry.
fn warnings(entry: &InboxEntry) -> Vec<AnyView> {
    let mut tags = Vec::new();
    if entry.count > 1 {
        tags.push(ui::tag("accent", t!("inbox-times", count = entry.count)));
    }
    if entry.item.content.is_strict_rule() {
        tags.push(ui::tag("warning", t!("tag-strict")));
    }
    if entry.is_new() && entry.item.content.priority == Priority::High {
        tags.push(ui::tag("warning", t!("tag-high")));
    }
    if !entry.replaces.is_empty() {
        tags.push(ui::tag("warning", t!("inbox-supersedes")));
    }
    if entry.overlaps {
        tags.push(ui::tag("warning", t!("edits-overlap")));
    }
    if let Some(similar) = entry.similar.first()
        && similar.relation != Relation::Related
    {
        tags.push(relation_tag(similar.relation));
    }
    tags
}

pub(super) fn relation_tag(relation: Relation) -> AnyView {
    let class = match relation {
        Relation::Contradicts => "danger",
        Relation::Repeats | Relation::Related => "",
    };
    ui::tag(class, relation.label())
}
