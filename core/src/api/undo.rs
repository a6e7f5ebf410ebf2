//! The endpoint that takes back what one action did.

use serde::{Deserialize, Serialize};

use super::endpoint::endpoints;
use super::route::EDITOR;
use crate::audit::Verdict;
use crate::bodies::bodies;
use crate::item::{Item, ItemId};

endpoints! {
    /// Undoing saves and verdicts.
    group UndoEndpoints;

    /// Take back one's own latest saves and verdicts, all or none
    UndoChanges {
        operation: "undo",
        route: Post Workspace("/undo"),
        needs: EDITOR,
        body: Undo,
        answer: 200 Undone,
    }
}

bodies! {
    /// What to take back. Each must be the caller's own, and the latest of its item or suggestion.
    #[derive(Default)]
    #[serde(default)]
    pub struct Undo {
        pub revisions: Vec<SavedRevision>,
        pub verdicts: Vec<GivenVerdict>,
        /// The captured notes and the conflicts to put back in the inbox, by id.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub entries: Vec<String>,
    }

    pub struct SavedRevision {
        pub item: ItemId,
        /// The `version` that the save returned.
        pub version: String,
        /// How many revisions before that one go with it. They must be the caller's own too.
        #[serde(default)]
        pub earlier: u32,
    }

    pub struct GivenVerdict {
        /// The id of a suggestion or of a suggested pin.
        pub suggestion: ItemId,
        pub verdict: Verdict,
    }

    pub struct Undone {
        /// The new revisions, each with the content from before the save.
        pub items: Vec<Item>,
    }
}

impl Undo {
    /// Adds a save that started from `base_version` and returned `saved`. A save that changed
    /// nothing is left out, or the revision before it would be undone.
    pub fn add_save(&mut self, base_version: &str, saved: &Item) {
        if saved.version == base_version {
            return;
        }
        let mut known = self.revisions.iter_mut();
        match known.find(|known| known.item == saved.id && known.version == base_version) {
            Some(previous) => {
                previous.version.clone_from(&saved.version);
                previous.earlier += 1;
            }
            None => self.revisions.push(SavedRevision {
                item: saved.id.clone(),
                version: saved.version.clone(),
                earlier: 0,
            }),
        }
    }

    pub fn add_verdict(&mut self, suggestion: ItemId, verdict: Verdict) {
        self.verdicts.push(GivenVerdict {
            suggestion,
            verdict,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.revisions.is_empty() && self.verdicts.is_empty() && self.entries.is_empty()
    }
}
