//! Finds knowledge that may have gone wrong. It only suggests: nothing is changed unasked.
//!
//! [`audit`] runs four checks, each of which returns findings:
//!
//! - `scopes`: an item's files are gone, or have changed much since it was written.
//! - `requirements`: changes no longer include what an item requires.
//! - `dates`: an item names a deadline that has passed.
//! - `pairs`: two items say the same, or contradict each other.
//!
//! A finding becomes a [`Suggestion`] unless someone has already given a [`Verdict`] on it. Apart
//! from that, [`suggested_pins`] proposes narrower paths for items that are pinned broadly, and
//! [`similar_items`] compares a new text with those that are there. [`usage_suggestions`] rest on
//! what agents were told, which changes far more often than the items do.

mod dates;
mod finding;
mod moved;
mod names;
mod pairs;
mod pins;
mod plan;
mod requirements;
mod scopes;
mod sentences;
mod suggestion;
mod usage;
mod verdict;

#[cfg(test)]
mod tests;

pub(crate) use self::pairs::Gist;
pub use self::pairs::{Relation, Similar, similar_items};
pub use self::pins::{SuggestedPin, suggested_pins, with_pins};
pub use self::plan::{Plan, PlannedChange};
pub use self::suggestion::{Concern, Fix, ItemSave, Suggestion};
pub use self::usage::{Month, usage_suggestions};
pub use self::verdict::{Judgement, Ruling, Rulings, Verdict};
use crate::index::{IndexedItem, Knowledge};
use crate::path::Tree;
use crate::retrieval::LivePathFacts;
use crate::rule_files::Provenance;
use crate::time::Timestamp;

/// Checks all current items. The suggestions that were left for an agent come first, and the
/// others follow by concern.
pub fn audit(
    knowledge: &Knowledge,
    live: LivePathFacts,
    rulings: &Rulings,
    now: Timestamp,
) -> Vec<Suggestion> {
    // No agent is given a superseded item, so nothing in it can mislead.
    let mut items: Vec<_> = knowledge
        .items()
        .filter(|item| knowledge.successor(*item).is_none())
        .collect();
    items.sort_unstable_by(|a, b| a.by_id(*b));
    let tree: Tree = live.files().cloned().collect();

    let mut findings = scopes::findings(&items, &tree, live, rulings);
    findings.extend(requirements::findings(&items, &tree, live, rulings));
    findings.extend(dates::findings(&items, now));
    findings.extend(pairs::findings(&items));

    let mut suggestions: Vec<_> = findings
        .into_iter()
        .filter_map(|finding| finding.into_suggestion(rulings))
        .collect();
    suggestions.sort_by_key(|suggestion| (!suggestion.task, suggestion.concern));
    suggestions
}

/// Where an imported item came from. This parses the whole item, so call it late.
fn provenance(item: IndexedItem) -> Option<Provenance> {
    if !item.traits().is_imported() {
        return None;
    }
    Provenance::of(&item.to_item()?.content)
}

fn is_decision_record(item: IndexedItem) -> bool {
    provenance(item).is_some_and(|source| source.decision.is_some())
}
