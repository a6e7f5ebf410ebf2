//! Shows what changed between two versions of an item.

use leptos::prelude::*;
use pathlore_core::browse::Summary;
use pathlore_core::item::{Content, ContentField};
use pathlore_core::merge::{self, Consequence, DiffLine, Difference, FieldChange, Side, Span};
use pathlore_core::t;

use super::icon::Icon;
use super::{facts, items, placeholder};
use crate::data;

/// This many unchanged lines are shown on each side of a change.
const CONTEXT_LINES: usize = 3;

/// The whole effect of replacing `old` with `new`: what agents will notice, every field that
/// differs, and a diff of the body.
pub(crate) fn changes(old: &Content, new: &Content) -> AnyView {
    difference(Difference::between(Some(old), new))
}

/// Like [`changes`], for an item that did not exist before.
pub(crate) fn creation(new: &Content) -> AnyView {
    difference(Difference::between(None, new))
}

pub(crate) fn difference(difference: Difference) -> AnyView {
    if difference.is_empty() {
        return placeholder(t!("no-differences"));
    }

    let mut parts = Vec::new();
    if !difference.consequences.is_empty() {
        let lines: Vec<_> = difference.consequences.iter().map(consequence).collect();
        parts.push(view! { <ul class="consequences">{lines}</ul> }.into_any());
    }

    let mut fields = Vec::new();
    let mut body = None;
    for change in &difference.fields {
        if change.field == ContentField::Body {
            body = Some(body_diff(
                change.value(Side::Removed),
                change.value(Side::Added),
            ));
        } else {
            fields.push((change.label(), values(change)));
        }
    }
    if !fields.is_empty() {
        parts.push(facts(fields));
    }
    parts.extend(body);
    view! { <div class="changes card">{parts}</div> }.into_any()
}

fn consequence(consequence: &Consequence) -> AnyView {
    let (class, icon) = if consequence.changes_enforcement() {
        ("enforced", Icon::Alert)
    } else {
        ("", Icon::Agent)
    };
    view! { <li class=class>{icon.view()} {consequence.to_string()}</li> }.into_any()
}

/// A field's values, with those that go struck out and those that come marked.
fn values(change: &FieldChange) -> AnyView {
    let mut values = Vec::new();
    for (side, text) in change.values.iter().cloned() {
        let value = match change.field {
            ContentField::Supersedes => item_title(text),
            ContentField::Paths | ContentField::Forbid | ContentField::Requires => {
                view! { <code>{text}</code> }.into_any()
            }
            _ => text.into_any(),
        };
        values.push(match side {
            Side::Same => view! { <span>{value}</span> }.into_any(),
            Side::Removed => view! { <del>{value}</del> }.into_any(),
            Side::Added => view! { <ins>{value}</ins> }.into_any(),
        });
    }
    values.into_any()
}

/// The title and tags of the item with this id. It shows the id until they have loaded.
fn item_title(id: String) -> AnyView {
    let item = data::items::current(id.clone());
    let draw = move || match item.get() {
        Some(item) => {
            let tags = items::tags(&Summary::from(&*item));
            (item.content.title.clone(), tags).into_any()
        }
        None => id.clone().into_any(),
    };
    draw.into_any()
}

fn body_diff(old: &str, new: &str) -> AnyView {
    let lines = merge::diff_lines(old, new);
    if lines.iter().all(|line| line.side == Side::Same) {
        return placeholder(t!("only-line-ends"));
    }

    let shown: Vec<_> = merge::around_changes(&lines, CONTEXT_LINES)
        .into_iter()
        .map(|line| line.map_or_else(gap, diff_line))
        .collect();
    view! { <div class="lines">{shown}</div> }.into_any()
}

/// Stands for unchanged lines that are left out.
fn gap() -> AnyView {
    view! { <div class="gap">"⋯"</div> }.into_any()
}

fn diff_line(line: &DiffLine) -> AnyView {
    let (class, sign) = match line.side {
        Side::Same => ("line", ""),
        Side::Removed => ("line removed", "−"),
        Side::Added => ("line added", "+"),
    };
    view! {
        <div class=class>
            <span>{line.old_number}</span>
            <span>{line.new_number}</span>
            <span>{sign}</span>
            <code>{spans(&line.spans)}</code>
        </div>
    }
    .into_any()
}

/// Text with its changed words marked.
pub(super) fn spans(spans: &[Span]) -> Vec<AnyView> {
    let draw = |span: &Span| {
        let text = span.text.clone();
        if span.changed {
            view! { <mark>{text}</mark> }.into_any()
        } else {
            text.into_any()
        }
    };
    spans.iter().map(draw).collect()
}
