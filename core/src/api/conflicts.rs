//! Endpoints for saves that clashed with another.

use serde::{Deserialize, Serialize};

use super::endpoint::{endpoints, flag};
use super::paging::{Paging, paged};
use super::route::{EDITOR, VIEWER};
use crate::bodies::bodies;
use crate::item::{Edit, Item, ItemId};
use crate::merge::conflict::{Choice, Conflict};

endpoints! {
    /// Reading and resolving conflicts.
    group ConflictEndpoints;

    /// List open conflicts
    ListConflicts {
        operation: "list_conflicts",
        route: Get Workspace("/conflicts"),
        needs: VIEWER,
        query: {
            /// Lists the settled conflicts instead.
            #[serde(default, deserialize_with = "flag")]
            settled: bool,
        },
        shared_query: { page: Paging },
        answer: 200 ConflictPage,
    }

    /// Read a conflict, open or settled
    ReadConflict {
        operation: "read_conflict",
        route: Get Workspace("/conflicts/{id}"),
        needs: VIEWER,
        id: String,
        answer: 200 Conflict,
    }

    /// List an item's conflicts and proposals, open and settled
    ListItemConflicts {
        operation: "item_conflicts",
        route: Get Workspace("/items/{id}/conflicts"),
        needs: VIEWER,
        id: ItemId,
        shared_query: { page: Paging },
        answer: 200 ConflictPage,
    }

    /// Choose what stands
    ResolveConflict {
        operation: "resolve_conflict",
        route: Post Workspace("/conflicts/{id}/resolve"),
        needs: EDITOR,
        id: String,
        body: Resolve,
        answer: 200 Item,
        also: 409 => "The item moved again; choose anew from `conflict`",
    }
}

paged!(ListConflicts, conflicts: Conflict);
paged!(ListItemConflicts, conflicts: Conflict);

bodies! {
    pub struct ConflictPage {
        /// Newest first.
        pub conflicts: Vec<Conflict>,
        pub next: Option<String>,
    }

    /// A request to settle a conflict.
    pub struct Resolve {
        pub choice: Choice,
        /// The item's version that the user was looking at. Required unless the choice is `reload`.
        pub base_version: Option<String>,
        /// The conflict's `draft` that the user was looking at.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub draft: Option<u32>,
        /// For `merge`.
        #[serde(flatten)]
        pub edit: Edit,
    }
}
