//! The share of a snapshot that is for one person alone.

use crate::index::{IndexedItem, Knowledge, Part};
use crate::item::Item;

/// What one person's hooks may record, and the notes of theirs that still wait for approval. The
/// default, which is what a snapshot of an earlier release has, records nothing.
#[derive(Clone, Debug, Default)]
pub struct OwnNotes {
    pub may_capture: bool,
    /// Whether hooks record what agents are told.
    pub records_usage: bool,
    /// A fingerprint of each statement that has been decided on, and is not captured again.
    pub(crate) decided: Vec<u32>,
    /// The notes, as a segment of the index.
    pub(crate) part: Option<Part>,
    /// The notes that hooks have captured on this machine and not yet sent. They are never stored.
    pub(crate) unsent: Vec<Item>,
}

impl OwnNotes {
    /// Makes `knowledge` this person's, by adding the notes to it.
    pub fn add_to(&self, knowledge: &mut Knowledge) {
        if let Some(part) = &self.part {
            knowledge.include(part.clone());
        }
    }

    /// The first note that passes `test`, among those whose body passes the quicker `may_pass`.
    pub(crate) fn find(
        &self,
        may_pass: impl Fn(&str) -> bool,
        test: impl Fn(&Item) -> bool,
    ) -> Option<Item> {
        let mut alone = Knowledge::default();
        self.add_to(&mut alone);
        let likely = alone.items().filter(|note| may_pass(note.body()));
        let sent = likely.filter_map(IndexedItem::to_item);
        sent.chain(self.unsent.iter().cloned()).find(test)
    }

    pub fn is_empty(&self) -> bool {
        self.part.is_none()
    }
}
