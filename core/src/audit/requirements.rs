//! Finds items whose `requires` has stopped holding, or names a path that is gone.

use super::finding::{AuditFinding, suggestion_id};
use super::{Concern, Rulings};
use crate::cochange::{RuleOutcome, View, WorkFilter};
use crate::index::IndexedItem;
use crate::item::{Content, any_of};
use crate::path::Tree;
use crate::retrieval::LivePathFacts;
use crate::t;
use crate::time::Timestamp;

/// A rule is judged by up to this many of the latest changes.
const RECENT_CHANGES: usize = 10;

/// It has stopped holding if at least half of those broke it, and at least this many.
const MIN_EXCEPTIONS: usize = 3;

/// It used to hold if it did in at least three of four earlier changes, and in at least this many.
const MIN_HELD_EARLIER: usize = 3;

pub(super) fn findings<'a>(
    items: &[IndexedItem<'a>],
    tree: &Tree,
    live: LivePathFacts,
    rulings: &Rulings,
) -> Vec<AuditFinding<'a>> {
    let history = live.cochange.map(|index| index.view(WorkFilter::default()));

    let mut findings = Vec::new();
    for &item in items {
        if item.has_requires()
            && let Some(whole) = item.to_item()
        {
            findings.extend(missing_scopes(item, &whole.content, tree));
            if let Some(history) = history {
                findings.extend(not_holding(item, &whole.content, history, rulings));
            }
        }
    }
    findings
}

/// A glob may ask for a new file, such as a release note, so only its folder has to exist.
fn missing_scopes<'a>(
    item: IndexedItem<'a>,
    content: &Content,
    tree: &Tree,
) -> Vec<AuditFinding<'a>> {
    // With no list of files, every scope would look as if it were gone.
    if tree.files().len() == 0 {
        return Vec::new();
    }
    let mut findings = Vec::new();
    for scope in &content.requires {
        if !tree.has(scope.anchor()) {
            let evidence = t!("audit-missing-required", path = scope);
            findings.push(AuditFinding {
                subject: format!("requires {scope}"),
                ..AuditFinding::new(Concern::MissingScope, vec![item], evidence)
            });
        }
    }
    findings
}

fn not_holding<'a>(
    item: IndexedItem<'a>,
    content: &Content,
    history: View,
    rulings: &Rulings,
) -> Option<AuditFinding<'a>> {
    let ruling = rulings.get(&suggestion_id(Concern::NotHolding, &[item], ""));
    let confirmed = ruling.and_then(|ruling| ruling.confirmed);
    let saved = Timestamp::from_seconds(item.traits().updated().into());

    let outcomes = history
        .backtest_rule(&content.paths, &content.requires)
        .outcomes;
    let latest = outcomes.iter().take(RECENT_CHANGES);
    let unjudged = latest.take_while(|outcome| Some(outcome.at) > confirmed);

    // The longest run of the latest changes that shows it, and that starts with an exception.
    for count in (MIN_EXCEPTIONS..=unjudged.count()).rev() {
        let (recent, earlier) = outcomes.split_at(count);
        let first = &recent[count - 1];
        let broken = count - held(recent);
        if first.held || broken < MIN_EXCEPTIONS || broken * 2 < count {
            continue;
        }
        // A rule may be written because changes keep missing something. That is no news.
        let used_to_hold =
            held(earlier) >= MIN_HELD_EARLIER && held(earlier) * 4 >= earlier.len() * 3;
        if first.at <= saved && !used_to_hold {
            continue;
        }

        let evidence = t!(
            "audit-not-holding",
            broken = broken,
            changes = count,
            paths = any_of(&content.paths, ""),
            requires = any_of(&content.requires, ""),
            held = held(earlier),
            earlier = earlier.len()
        );
        return Some(AuditFinding::new(Concern::NotHolding, vec![item], evidence));
    }
    None
}

fn held(outcomes: &[RuleOutcome]) -> usize {
    outcomes.iter().filter(|outcome| outcome.held).count()
}
