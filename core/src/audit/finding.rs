//! What a check has found, and how that becomes a suggestion.

use super::{Concern, Fix, Rulings, Suggestion, Verdict};
use crate::digest;
use crate::index::IndexedItem;
use crate::item::{Item, Origin};
use crate::spelled::Spelled;

/// Makes a fix from a finding's items. It is called only if the finding is reported, since whole
/// items are slow to load.
type MakeFix<'a> = Box<dyn FnOnce(&[Item]) -> Option<Fix> + 'a>;

/// Something that may be wrong with one item or two, before verdicts are taken into account.
pub(super) struct AuditFinding<'a> {
    pub concern: Concern,
    pub items: Vec<IndexedItem<'a>>,
    /// Tells this finding from others of the same concern about the same items.
    pub subject: String,
    pub evidence: String,
    pub quotes: Vec<String>,
    pub make_fix: Option<MakeFix<'a>>,
}

/// An id that is the same whenever the same thing is found, so that a verdict can refer to it.
pub(super) fn suggestion_id(concern: Concern, items: &[IndexedItem], subject: &str) -> String {
    let ids: Vec<_> = items.iter().map(|item| item.id()).collect();
    digest::<10>([concern.as_str(), &ids.join(" "), subject].join("\n"))
}

impl<'a> AuditFinding<'a> {
    pub(super) fn new(concern: Concern, items: Vec<IndexedItem<'a>>, evidence: String) -> Self {
        Self {
            concern,
            items,
            subject: String::new(),
            evidence,
            quotes: Vec::new(),
            make_fix: None,
        }
    }

    /// Returns `None` if a verdict has already settled the finding.
    pub(super) fn into_suggestion(self, rulings: &Rulings) -> Option<Suggestion> {
        let id = suggestion_id(self.concern, &self.items, &self.subject);
        let items: Option<Vec<Item>> = self.items.iter().map(|indexed| indexed.to_item()).collect();
        let items = items?;
        let versions: String = items.iter().map(Item::original_version).collect();
        let state = digest::<10>(versions);

        let ruling = rulings.get(&id).filter(|ruling| ruling.holds_for(&state));
        let is_by_agent = ruling.is_some_and(|ruling| ruling.stamp.origin == Origin::Agent);
        let is_task = match ruling.map(|ruling| ruling.verdict) {
            None => false,
            Some(Verdict::Refresh) => true,
            // These checks already count changes from the last confirmation.
            Some(Verdict::Confirm)
                if matches!(self.concern, Concern::Outdated | Concern::NotHolding) =>
            {
                false
            }
            // An agent can vouch for an item's text, but not for what the item costs or denies.
            Some(Verdict::Confirm) if is_by_agent && self.concern.comes_from_usage() => false,
            Some(Verdict::Confirm | Verdict::Dismiss) => return None,
        };

        Some(Suggestion {
            id,
            concern: self.concern,
            items: items.iter().map(Item::mention).collect(),
            evidence: self.evidence,
            quotes: self.quotes,
            state,
            task: is_task,
            fix: self.make_fix.and_then(|make_fix| make_fix(&items)),
        })
    }
}
