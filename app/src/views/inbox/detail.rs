//! The right pane: all that a lead needs to know to decide on one entry.

use leptos::prelude::*;
use pathlore_core::audit::Similar;
use pathlore_core::capture::Said;
use pathlore_core::inbox::{EntryKind, InboxEntry};
use pathlore_core::item::Content;
use pathlore_core::merge::Difference;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::commands::{self, address_of};
use super::list::relation_tag;
use super::state::{Entry, Inbox};
use crate::platform::links;
use crate::ui::items::Row;
use crate::ui::{self, diff, items, notice};

pub(super) fn detail(inbox: Inbox) -> AnyView {
    let draw = move || {
        let entry = inbox.open.get()?;
        Some(untrack(|| describe(inbox, entry)))
    };
    draw.into_any()
}

fn describe(inbox: Inbox, entry: Entry) -> AnyView {
    let content = &entry.item.content;
    let this_entry = [entry.clone()];
    // While there is a selection, keys act on that, and its bar has the buttons.
    let buttons = move || {
        let has_selection = !inbox.selected.read().is_empty();
        (!has_selection).then(|| commands::buttons(inbox, &this_entry))
    };

    let mut sections = Vec::new();
    if !entry.similar.is_empty() {
        let rows = items::rows(entry.similar.iter().map(similar_row).collect());
        sections.push(ui::section(t!("inbox-similar"), String::new(), rows));
    }
    if !entry.repeats.is_empty() {
        let rows = items::rows(entry.repeats.iter().rev().map(repeat_row).collect());
        sections.push(ui::section(t!("inbox-repeats"), String::new(), rows));
    }
    view! {
        <header>
            <h2>
                {items::kind_icon(content.kind)}
                <a class="quiet" href=address_of(&entry)>{content.title.clone()}</a>
            </h2>
            {buttons}
        </header>
        {standing(&entry)}
        {text(&entry)}
        {origin(&entry)}
        {sections}
    }
    .into_any()
}

fn standing(entry: &InboxEntry) -> AnyView {
    if entry.overlaps {
        let open = ui::link("button small", address_of(entry), t!("inbox-merge-by-hand"));
        notice::warning(entry.standing(), open)
    } else {
        view! { <p class="muted">{entry.standing()}</p> }.into_any()
    }
}

/// A new item is shown as it reads, and a change as a difference.
fn text(entry: &InboxEntry) -> AnyView {
    let content = &entry.item.content;
    let body = view! { <blockquote>{ui::prose(&content.body, None)}</blockquote> }.into_any();
    if let Some(feedback) = &entry.feedback {
        let reason = notice::warning(feedback.reason.clone(), ui::NO_ACTIONS);
        return (reason, body).into_any();
    }
    if content.deleted {
        return (diff::difference(entry.difference()), body).into_any();
    }
    if !entry.is_new() {
        return diff::difference(entry.difference());
    }

    // Whatever else it sets, such as a high priority, must not be approved unseen.
    let mut plain = Content::new(
        content.kind,
        content.title.clone(),
        content.body.clone(),
        content.paths.clone(),
    );
    // What it supersedes is listed by name, with its origin.
    plain.supersedes.clone_from(&content.supersedes);
    let extras = Difference::between(Some(&plain), content);
    (body, (!extras.is_empty()).then(|| diff::difference(extras))).into_any()
}

fn origin(entry: &InboxEntry) -> AnyView {
    let scopes = entry.item.content.paths.iter();
    let places: Vec<_> = scopes.map(|scope| ui::path(scope.spelling())).collect();
    let from = view! {
        <span class="from">{entry.who()} {ui::time(entry.by.at)} {ui::tag("", entry.label())}</span>
    };

    let mut facts = vec![
        (t!("inbox-applies"), places.into_any()),
        (t!("inbox-from"), from.into_any()),
    ];
    for older in &entry.replaces {
        let link = ui::link("", links::item(&older.id), older.title.clone());
        facts.push((t!("inbox-supersedes"), link));
    }
    if let Some(task) = &entry.task {
        facts.push((t!("inbox-task"), task.clone().into_any()));
    }
    ui::facts(facts)
}

fn similar_row(similar: &Similar) -> AnyView {
    let first_scope = similar.paths.first();
    let mut tags = vec![relation_tag(similar.relation)];
    if similar.captured {
        tags.push(ui::tag("", EntryKind::Captured.label()));
    }
    let row = Row {
        tags,
        excerpt: similar.quote.clone(),
        footer: Vec::from_iter(first_scope.map(|scope| ui::path(scope.spelling()))),
        ..Row::new(&similar.id, similar.kind, &similar.title)
    };
    row.view()
}

fn repeat_row(said: &Said) -> AnyView {
    view! {
        <li class="plain-row">
            <div>{said.text.clone()} <div>{ui::signature(&said.stamp)}</div></div>
        </li>
    }
    .into_any()
}
