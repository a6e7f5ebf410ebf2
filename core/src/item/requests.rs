//! The request that saves an item, and the record that a purge leaves.

use serde::{Deserialize, Serialize};

use super::{Edit, Item, ItemId, Stamp};
use crate::bodies::bodies;

bodies! {
    /// A request to change an item.
    pub struct Save {
        /// The `version` of the revision that the author started from.
        pub base_version: Option<String>,
        /// An open conflict that this save settles.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub resolves: Option<String>,
        #[serde(flatten)]
        pub edit: Edit,
    }
}

impl Save {
    /// A request to apply `edit` to `base`, which conflicts if someone has saved the item since.
    pub fn of(base: &Item, edit: Edit) -> Self {
        Self {
            base_version: Some(base.version.clone()),
            resolves: None,
            edit,
        }
    }
}

bodies! {
    /// The record that text was erased.
    pub struct Purged {
        pub item: ItemId,
        #[serde(flatten)]
        pub stamp: Stamp,
        /// How many revisions had text erased from them.
        pub revisions: usize,
        /// How many conflicts had text erased from them.
        pub conflicts: usize,
        /// How many captured notes had text erased from them.
        #[serde(default)]
        pub captures: usize,
        /// How many reasons in feedback had text erased from them.
        #[serde(default)]
        pub flags: usize,
        /// Other items whose history held the same text at the time.
        pub also_in: Vec<ItemId>,
    }
}
