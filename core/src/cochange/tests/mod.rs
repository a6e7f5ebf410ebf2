//! Tests of co-change, on histories written as scripts.
//!
//! In `3x a b; log a>c; +10; -b`, three commits touch `a` and `b`, a logged task renames `a` to
//! `c`, ten days pass, and a commit deletes `b`. See [`history`].

mod findings;
mod folders;
mod forgotten;
mod pictures;
mod ranking;
mod recording;
mod recount;
mod routine;

use super::{
    CoChange, Evidence, EvidenceQuery, PinSelector, PinnedItems, Related, Shown, WorkFilter,
};
use crate::fixtures::{history, path, paths};
use crate::item::Mention;

/// A workspace without knowledge.
struct NoItems;

impl PinnedItems for NoItems {
    fn count(&self, _: &PinSelector) -> usize {
        0
    }

    fn mentions(&self, _: &PinSelector, _: usize) -> Vec<Mention> {
        Vec::new()
    }
}

/// What a picture shows by default.
const USUAL: Shown = Shown {
    routine: false,
    tests: true,
};

fn evidence(index: &CoChange, filter: WorkFilter, a: &str, b: &str) -> Evidence {
    index.view(filter).evidence(&EvidenceQuery {
        ends: [path(a), path(b)],
        shown: USUAL,
        filter,
        skip: 0,
    })
}

fn ask(script: &str, asked: &str) -> Related {
    ask_through(WorkFilter::default(), script, asked)
}

fn ask_through(filter: WorkFilter, script: &str, asked: &str) -> Related {
    history(script).view(filter).related(&paths(asked), 10)
}

/// Writes each partner as `b 3/5`, meaning that `b` took part in 3 of the subject's 5 changes.
fn format_partners(answer: &Related) -> String {
    let partners: Vec<_> = answer
        .related
        .iter()
        .map(|partner| {
            format!(
                "{} {}/{}",
                partner.path.relative(),
                partner.shared,
                partner.changes
            )
        })
        .collect();
    partners.join(", ")
}

#[track_caller]
fn check(script: &str, asked: &str, expected: &str) {
    assert_eq!(format_partners(&ask(script, asked)), expected);
}

fn top_pairs(script: &str, routine: bool) -> Vec<String> {
    let summary =
        history(script)
            .view(WorkFilter::default())
            .areas(&NoItems, Shown { routine, ..USUAL }, 10);
    summary
        .pairs
        .iter()
        .map(|pair| format!("{} {}", pair.a.relative(), pair.b.relative()))
        .collect()
}
