//! The share of a snapshot that is for one person alone.

use crate::index::{Knowledge, Part};

/// What one person's hooks need in order to capture notes, and the notes of theirs that still wait
/// for approval. The default, which is what a snapshot of an earlier release has, captures nothing.
#[derive(Clone, Debug, Default)]
pub struct OwnNotes {
    pub may_capture: bool,
    /// A fingerprint of each statement that has been decided on, and is not captured again.
    pub(crate) decided: Vec<u32>,
    /// The notes, as a segment of the index.
    pub(crate) part: Option<Part>,
}

impl OwnNotes {
    /// Makes `knowledge` this person's, by adding the notes to it.
    pub fn add_to(&self, knowledge: &mut Knowledge) {
        if let Some(part) = &self.part {
            knowledge.include(part.clone());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.part.is_none()
    }
}
