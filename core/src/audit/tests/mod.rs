//! Tests of the audit, by check. A `script` is a git history, as `fixtures::history` reads it.

mod dates;
mod pairs;
mod requirements;
mod scopes;
mod verdicts;

use super::*;
use crate::fixtures::{day, history, item, paths};
use crate::item::{Item, Kind};

fn note(title: &str, body: &str, scopes: &str) -> Item {
    item(Kind::Memory, title, body, scopes)
}

fn imported(kind: Kind, title: &str, body: &str, scope: &str, source: serde_json::Value) -> Item {
    let mut item = item(kind, title, body, scope);
    item.content.source = Some(source);
    item
}

/// Audits `items`, which were written on 2023-11-14, 400 days later.
fn audit_with(items: &[Item], script: &str, rulings: &Rulings) -> Vec<Suggestion> {
    let mut knowledge = Knowledge::default();
    knowledge.put(items.to_vec());
    let files = paths("pay/a.ts pay/b.ts pay/c.ts web/cart.ts");
    let live = LivePathFacts {
        cochange: Some(&history(script)),
        tree: &files.into_iter().collect(),
    };
    audit(&knowledge, live, rulings, day(400))
}

fn concerns(items: &[Item], script: &str) -> Vec<Concern> {
    let suggestions = audit_with(items, script, &Rulings::new());
    suggestions.iter().map(|found| found.concern).collect()
}

#[track_caller]
fn first_suggestion(items: &[Item], script: &str) -> Suggestion {
    audit_with(items, script, &Rulings::new()).remove(0)
}
