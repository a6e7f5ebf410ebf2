//! Endpoints for items and their history.

use serde::{Deserialize, Serialize};

use super::endpoint::{endpoints, flag};
use super::paging::{Paging, paged};
use super::route::{ADMIN, EDITOR, VIEWER};
use crate::bodies::bodies;
use crate::browse::Succession;
use crate::item::{Content, Item, ItemId, PurgePreview, Purged, Save};
use crate::rule_files::ImportedItem;

endpoints! {
    /// Reading, writing, purging and importing items.
    group ItemEndpoints;

    /// List items
    ListItems {
        operation: "list_items",
        route: Get Workspace("/items"),
        needs: VIEWER,
        query: {
            /// Lists the deleted items instead.
            #[serde(default, deserialize_with = "flag")]
            deleted: bool,
        },
        shared_query: { page: Paging },
        answer: 200 ItemPage,
    }

    /// Add an item
    CreateItem {
        operation: "create_item",
        route: Post Workspace("/items"),
        needs: EDITOR,
        body: Content,
        answer: 201 Item,
        also: 200 => "An agent wrote what this item already says",
    }

    /// Read an item, deleted or not
    ReadItem {
        operation: "read_item",
        route: Get Workspace("/items/{id}"),
        needs: VIEWER,
        id: ItemId,
        query: {
            /// An earlier revision.
            number: Option<u32>,
        },
        answer: 200 Item,
    }

    /// Change an item
    SaveItem {
        operation: "save_item",
        route: Patch Workspace("/items/{id}"),
        needs: EDITOR,
        id: ItemId,
        body: Save,
        answer: 200 Item,
        also: 409 => "Someone saved first; the text waits in `conflict`",
    }

    /// Delete an item, as a revision that can be undone
    DeleteItem {
        operation: "delete_item",
        route: Delete Workspace("/items/{id}"),
        needs: EDITOR,
        id: ItemId,
        query: {
            base_version: Option<String>,
        },
        answer: 200 Item,
        also: 409 => "Someone saved first",
    }

    /// List an item's revisions
    ListRevisions {
        operation: "item_history",
        route: Get Workspace("/items/{id}/history"),
        needs: VIEWER,
        id: ItemId,
        shared_query: { page: Paging },
        answer: 200 RevisionPage,
    }

    /// What an item supersedes, and what supersedes it
    ReadSuccession {
        operation: "item_succession",
        route: Get Workspace("/items/{id}/succession"),
        needs: VIEWER,
        id: ItemId,
        answer: 200 Succession,
    }

    /// List the times that text was erased from an item
    ListPurges {
        operation: "list_purges",
        route: Get Workspace("/items/{id}/purges"),
        needs: VIEWER,
        id: ItemId,
        answer: 200 PurgeList,
    }

    /// Erase text from an item's history and conflicts, for good
    PurgeItem {
        operation: "purge_item",
        route: Post Workspace("/items/{id}/purges"),
        needs: ADMIN,
        id: ItemId,
        body: Purge,
        answer: 200 Purged,
    }

    /// Show what erasing a text would change, without erasing it
    PreviewPurge {
        operation: "preview_purge",
        route: Post Workspace("/items/{id}/purges/preview"),
        needs: ADMIN,
        id: ItemId,
        body: PurgeText,
        answer: 200 PurgePreview,
    }

    /// Add or update many items, all or none
    ImportItems {
        operation: "import_items",
        route: Post Workspace("/import"),
        needs: EDITOR,
        body: Import,
        answer: 200 ImportReport,
    }
}

paged!(ListItems, items: Item);
paged!(ListRevisions, revisions: Item);

bodies! {
    pub struct ItemPage {
        pub items: Vec<Item>,
        pub next: Option<String>,
    }

    pub struct RevisionPage {
        /// Newest first.
        pub revisions: Vec<Item>,
        pub next: Option<String>,
    }

    pub struct Purge {
        /// The text to erase wherever the item has held it. White space around it is ignored.
        /// Without it, all of the item's text is erased.
        pub text: Option<String>,
    }

    pub struct PurgeText {
        /// The text that would be erased.
        pub text: String,
    }

    pub struct PurgeList {
        pub purges: Vec<Purged>,
    }

    pub struct Import {
        pub items: Vec<ImportedItem>,
        /// The commit that the items were read from. Nothing is stored unless this is the latest
        /// commit that the workspace has read.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub tip: Option<String>,
    }

    #[derive(Default)]
    pub struct ImportReport {
        pub created: usize,
        pub updated: usize,
        pub unchanged: usize,
        /// Items whose text has left its rule file, or whose file has gone.
        pub removed: usize,
        /// The ids of the conflicts that were opened.
        pub conflicts: Vec<String>,
        /// Items of rule files that were left alone, since text was purged from them and the file
        /// may still hold it.
        pub purged: Vec<ItemId>,
        /// Whether nothing was stored, because `tip` is not the latest commit that the workspace
        /// has read.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub outdated: bool,
    }
}

impl ImportReport {
    /// Adds the report of a further batch to this one.
    pub fn add(&mut self, other: Self) {
        self.created += other.created;
        self.updated += other.updated;
        self.unchanged += other.unchanged;
        self.removed += other.removed;
        self.purged.extend(other.purged);
        self.outdated |= other.outdated;
        self.conflicts.extend(other.conflicts);
    }
}
