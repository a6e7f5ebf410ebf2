//! The Info panel beside an item's text: its settings, and the record of who wrote it.

use leptos::prelude::*;
use pathlore_core::browse::Succession;
use pathlore_core::item::{Content, Item, Kind, Mention, Stamp};
use pathlore_core::merge::Field;
use pathlore_core::path::Scope;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::purge::Purges;
use crate::data::remote::Remote;
use crate::platform::links;
use crate::ui::{self, path_picker};

pub(super) fn panel(item: &Item, succession: Remote<Succession>) -> AnyView {
    let card = view! {
        <div class="info card">
            {settings(&item.content, succession)}
            {record(item)}
            <Purges id=item.id.clone() />
        </div>
    };
    ui::section(t!("info"), String::new(), card.into_any())
}

fn settings(content: &Content, succession: Remote<Succession>) -> AnyView {
    // Without `..`, so that a new field has to be shown or left out on purpose. Those left out are
    // elsewhere on the page.
    let Content {
        kind,
        title: _,
        body: _,
        paths,
        description: _,
        priority,
        enforcement,
        forbid,
        requires,
        activation,
        supersedes,
        source: _,
        deleted: _,
    } = content;

    let mut facts = vec![
        (Field::Kind.label(), kind.label().into_any()),
        (Field::Paths.label(), scopes(paths)),
    ];
    if !requires.is_empty() {
        facts.push((Field::Requires.label(), scopes(requires)));
    }
    facts.push((Field::Priority.label(), priority.label().into_any()));
    if *kind == Kind::Rule {
        facts.push((Field::Enforcement.label(), enforcement.label().into_any()));
    }
    if !forbid.is_empty() {
        let patterns: Vec<_> = forbid.iter().map(|pattern| code(pattern)).collect();
        facts.push((Field::Forbid.label(), patterns.into_any()));
    }
    facts.push((Field::Activation.label(), activation.label().into_any()));
    if let Some(file) = ui::source_file(content) {
        facts.push((t!("info-source"), ui::path_link(&file)));
    }
    if !supersedes.is_empty() {
        facts.push((Field::Supersedes.label(), succession.show(superseded_items)));
    }
    ui::facts(facts)
}

fn record(item: &Item) -> AnyView {
    ui::facts(vec![
        (t!("info-revision"), item.number.into_any()),
        (t!("info-version"), code(&item.version)),
        (t!("info-created"), ui::signature(&item.created)),
        (t!("info-updated"), ui::signature(&item.updated)),
        (t!("info-origin"), describe_origin(&item.updated).into_any()),
        (t!("info-id"), code(item.id.as_str())),
    ])
}

fn describe_origin(stamp: &Stamp) -> String {
    let origin = stamp.origin.label();
    match &stamp.client {
        Some(client) => t!("origin-client", origin = origin, client = client),
        None => origin,
    }
}

/// A link for each scope, with a warning under any that matches no file.
fn scopes(paths: &[Scope]) -> AnyView {
    let lines: Vec<_> = paths.iter().map(Scope::as_str).collect();
    let lines = lines.join("\n");
    let checked = path_picker::follow_check(move || lines.clone());

    let mut parts = Vec::new();
    for (index, scope) in paths.iter().enumerate() {
        let warning = move || {
            let checked = checked.get()?;
            let is_missing = !checked.readings.get(index)?.named.as_ref()?.exists();
            is_missing.then(path_picker::missing_tag)
        };
        parts.push((scope_link(scope), warning).into_any());
    }
    parts.into_any()
}

fn scope_link(scope: &Scope) -> AnyView {
    let address = links::place(scope.anchor());
    view! { <a class="quiet" href=address>{ui::path(scope.spelling())}</a> }.into_any()
}

fn code(text: &str) -> AnyView {
    view! { <code>{text.to_owned()}</code> }.into_any()
}

fn superseded_items(succession: &Succession) -> AnyView {
    let link = |item: &Mention| ui::link("", links::item(&item.id), item.title.clone());
    let mut parts: Vec<_> = succession.supersedes.iter().map(link).collect();
    for item in &succession.still_current {
        parts.push(link(item));
        parts.push(ui::span("muted", t!("supersedes-in-vain")));
    }
    if parts.is_empty() {
        parts.push(ui::span("muted", t!("supersedes-nothing")));
    }
    parts.into_any()
}
