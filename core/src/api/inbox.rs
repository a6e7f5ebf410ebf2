//! Endpoints for what waits for a person.

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::Undo;
use super::endpoint::endpoints;
use super::paging::{Paging, paged};
use super::route::{EDITOR, VIEWER};
use crate::audit::Similar;
use crate::bodies::bodies;
use crate::capture::Saying;
use crate::inbox::{Decision, Feedback, InboxEntry};
use crate::item::{Content, Item, ItemId};
use crate::limits::{self, LimitPassed};
use crate::review::redacted;
use crate::text::shortened;

/// The header that says what a writing agent is working on, percent-encoded.
pub const TASK_HEADER: &str = "Pathlore-Task";

pub fn task_to_header(task: &str) -> String {
    utf8_percent_encode(task, NON_ALPHANUMERIC).to_string()
}

/// The task as it is stored, or `None` if it is blank.
pub fn task_from_header(header: &str) -> Option<String> {
    let task = percent_decode_str(header).decode_utf8_lossy();
    let task = shortened(&redacted(task.trim()), limits::TASK_CHARS);
    (!task.is_empty()).then_some(task)
}

endpoints! {
    /// Adding to the inbox, reading it, and deciding on its entries.
    group InboxEndpoints;

    /// List what waits for a person
    ListInbox {
        operation: "list_inbox",
        route: Get Workspace("/inbox"),
        needs: VIEWER,
        shared_query: { page: Paging },
        answer: 200 InboxPage,
    }

    /// Read one entry of the inbox
    ReadInboxEntry {
        operation: "read_inbox_entry",
        route: Get Workspace("/inbox/{id}"),
        needs: VIEWER,
        id: String,
        answer: 200 InboxEntry,
    }

    /// Approve, decline or merge entries, all or none
    DecideOnEntries {
        operation: "decide_on_entries",
        route: Post Workspace("/inbox"),
        needs: EDITOR,
        body: Decisions,
        answer: 200 Decided,
    }

    /// Report something that a hook has captured
    RecordSaying {
        operation: "record_saying",
        route: Post Workspace("/captures"),
        needs: EDITOR,
        body: Saying,
        answer: 200 Recorded,
    }

    /// Say that an item is wrong or outdated
    FlagItem {
        operation: "flag_item",
        route: Post Workspace("/items/{id}/feedback"),
        needs: EDITOR,
        id: ItemId,
        body: Feedback,
        answer: 200 InboxEntry,
    }

    /// Find the items that a text repeats or may contradict
    FindSimilar {
        operation: "find_similar",
        route: Post Workspace("/similar"),
        needs: VIEWER,
        query: {
            /// The item that has this text, which is then left out.
            id: Option<ItemId>,
        },
        body: Content,
        answer: 200 SimilarItems,
    }
}

paged!(ListInbox, entries: InboxEntry);

impl Decisions {
    /// How many one request may hold.
    pub const MAX: usize = limits::DECISIONS;

    pub fn check(&self) -> Result<(), LimitPassed> {
        limits::within("limit-decisions", self.decisions.len(), Self::MAX)
    }
}

impl Decided {
    /// Adds a revision that was saved over `base_version`, unless that save changed nothing.
    pub fn add(&mut self, base_version: &str, saved: Item) {
        if saved.version != base_version {
            self.undo.add_save(base_version, &saved);
            self.items.push(saved);
        }
    }
}

bodies! {
    pub struct InboxPage {
        /// What was said most often comes first, and then the newest.
        pub entries: Vec<InboxEntry>,
        pub next: Option<String>,
        /// How many entries there are on all pages.
        pub total: usize,
    }

    pub struct Decisions {
        /// At most 1,000.
        pub decisions: Vec<Decision>,
    }

    #[derive(Default)]
    pub struct Decided {
        /// The revisions that were written.
        pub items: Vec<Item>,
        /// What to send to `/undo` to take it all back.
        pub undo: Undo,
    }

    pub struct Recorded {
        /// False if it was known already, repeats what has been decided on, or `capture` is `off`.
        pub recorded: bool,
    }

    #[derive(Default)]
    pub struct SimilarItems {
        /// At most three, with possible contradictions first.
        pub similar: Vec<Similar>,
    }
}
