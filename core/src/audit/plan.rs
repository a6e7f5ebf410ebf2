//! What some saves would do to their items, worked out before they are sent.

use super::Fix;
use crate::item::{Content, Item};
use crate::merge::{Consequence, Difference};

/// The changes that one action makes, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub changes: Vec<PlannedChange>,
}

/// An item as it is, and the content that it would have.
#[derive(Clone, Debug, PartialEq)]
pub struct PlannedChange {
    pub before: Item,
    pub after: Content,
}

impl Fix {
    /// What this fix would do to `items`. Returns `None` if one of them has been saved since the
    /// fix was suggested.
    pub fn plan(&self, items: &[Item]) -> Option<Plan> {
        let mut changes = Vec::new();
        for step in &self.saves {
            let item = items.iter().find(|item| item.id == step.id)?;
            if step.save.base_version.as_ref() != Some(&item.version) {
                return None;
            }
            changes.push(PlannedChange {
                before: item.clone(),
                after: step.save.edit.applied_to(&item.content),
            });
        }
        Some(Plan { changes })
    }
}

impl PlannedChange {
    fn difference(&self) -> Difference {
        Difference::between(Some(&self.before.content), &self.after)
    }
}

impl Plan {
    /// What one of the changes does, given the others.
    pub fn difference(&self, change: &PlannedChange) -> Difference {
        let mut difference = change.difference();
        // Seen alone, one item would start to deny what the other stops denying.
        if difference.changes_enforcement() && self.is_merge_that_denies_the_same() {
            let consequences = &mut difference.consequences;
            consequences.retain(|consequence| !consequence.changes_enforcement());
            if change.after.deleted {
                consequences.push(Consequence::denial_handed_over());
            }
        }
        difference
    }

    /// Whether it does more than a button's label can say, so that a person should read it first.
    pub fn needs_confirmation(&self) -> bool {
        let reaches_further = |change: &PlannedChange| {
            let old = &change.before.content;
            let restores_others = change.after.deleted && !old.supersedes.is_empty();
            restores_others || change.difference().changes_enforcement()
        };
        self.changes.len() > 1 || self.changes.iter().any(reaches_further)
    }

    /// For a merge, how the result differs from the item that is deleted: what would be lost.
    pub fn lost_in_merge(&self) -> Option<Difference> {
        let (kept, dropped) = self.merged_pair()?;
        Some(Difference {
            // The two changes have the consequences. This only compares two items.
            consequences: Vec::new(),
            ..Difference::between(Some(&dropped.before.content), &kept.after)
        })
    }

    /// Whether this is a merge whose result denies an edit that neither item did. Only a server of
    /// an earlier release suggests one.
    pub fn is_merge_that_denies_more(&self) -> bool {
        self.merged_pair().is_some_and(|(kept, dropped)| {
            denies_more(&kept.after, [&kept.before.content, &dropped.before.content])
        })
    }

    fn is_merge_that_denies_the_same(&self) -> bool {
        let Some((kept, _)) = self.merged_pair() else {
            return false;
        };
        let is_lost =
            |change: &PlannedChange| denies_more(&change.before.content, [&kept.after; 2]);
        !self.is_merge_that_denies_more() && !self.changes.iter().any(is_lost)
    }

    fn merged_pair(&self) -> Option<(&PlannedChange, &PlannedChange)> {
        match &self.changes[..] {
            [kept, dropped] if dropped.after.deleted => Some((kept, dropped)),
            _ => None,
        }
    }
}

/// Whether `merged` may deny an edit that both `originals` allow.
pub(super) fn denies_more(merged: &Content, originals: [&Content; 2]) -> bool {
    if !merged.denies_edits() {
        return false;
    }
    for pattern in &merged.forbid {
        for scope in &merged.paths {
            let was_denied = originals.iter().any(|original| {
                original.denies_edits()
                    && original.forbid.contains(pattern)
                    && original.applies_throughout(scope)
            });
            if !was_denied {
                return true;
            }
        }
    }
    false
}
