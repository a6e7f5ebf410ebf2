//! Endpoints for working on many items at once.

use serde::{Deserialize, Serialize};

use super::endpoint::endpoints;
use super::route::{EDITOR, VIEWER};
use super::{ItemPage, Undo};
use crate::bodies::bodies;
use crate::browse::{Selection, Table};
use crate::item::{Edit, ItemId, Mention};
use crate::limits::{self, LimitPassed};

endpoints! {
    /// Listing, changing and exporting many items.
    group TableEndpoints;

    /// Filter and sort all items
    ReadTable {
        operation: "read_table",
        route: Get Workspace("/table"),
        needs: VIEWER,
        shared_query: { selection: Selection },
        answer: 200 Table,
    }

    /// Make one change to many items
    SaveMany {
        operation: "save_many",
        route: Patch Workspace("/table"),
        needs: EDITOR,
        body: BulkSave,
        answer: 200 BulkReport,
    }

    /// Read many items in full
    ExportItems {
        operation: "export_items",
        route: Post Workspace("/export"),
        needs: VIEWER,
        body: ItemIds,
        answer: 200 ItemPage,
    }
}

/// Refuses a request that names too many items.
pub fn check_item_count(count: usize) -> Result<(), LimitPassed> {
    limits::within("limit-saves", count, limits::SAVES)
}

bodies! {
    #[derive(Default)]
    pub struct BulkSave {
        /// At most 1,000.
        pub items: Vec<SeenItem>,
        /// The fields to give each of them.
        #[serde(default)]
        pub edit: Edit,
        /// Also marks them as reviewed. Without this, an agent's text stays unreviewed.
        #[serde(default)]
        pub approve: bool,
    }

    /// An item, and the version of it that the change is based on.
    pub struct SeenItem {
        pub id: ItemId,
        pub version: String,
    }

    #[derive(Default)]
    pub struct BulkReport {
        /// The items that got a new revision.
        pub saved: Vec<Mention>,
        /// How many were as asked already.
        pub unchanged: usize,
        /// The ids of the conflicts that hold the change to an item which had changed meanwhile, or which an agent may not change.
        pub conflicts: Vec<String>,
        /// How many were not approved, because they had changed meanwhile.
        pub unapproved: usize,
        /// What to send to `/undo` to take back every saved revision.
        pub undo: Undo,
    }

    pub struct ItemIds {
        /// At most 1,000.
        pub ids: Vec<ItemId>,
    }
}
