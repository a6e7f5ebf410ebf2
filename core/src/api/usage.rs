//! Endpoints for what agents were told.

use serde::{Deserialize, Serialize};

use super::endpoint::endpoints;
use super::paging::{Paging, paged};
use super::route::VIEWER;
use crate::bodies::bodies;
use crate::browse::{Activity, ActivityFilter};
use crate::item::ItemId;
use crate::limits::{self, LimitPassed};
use crate::time::Timestamp;
use crate::usage::{ItemUsage, RecentUse, Tally, Task, UsageEvent, UsageSummary};

endpoints! {
    /// Recording and reading what agents were told, and what else has happened.
    group UsageEndpoints;

    /// Record what hooks and MCP have told agents
    RecordUsage {
        operation: "record_usage",
        route: Post Workspace("/usage"),
        needs: VIEWER,
        body: UsageBatch,
        answer: 200 UsageReport,
    }

    /// List how often each item was delivered
    ListUsage {
        operation: "list_usage",
        route: Get Workspace("/usage"),
        needs: VIEWER,
        shared_query: { page: Paging },
        answer: 200 UsagePage,
    }

    /// Read the totals of the last four weeks
    ReadUsageSummary {
        operation: "read_usage_summary",
        route: Get Workspace("/usage/summary"),
        needs: VIEWER,
        answer: 200 UsageSummary,
    }

    /// Read how one item has been used
    ReadItemUsage {
        operation: "read_item_usage",
        route: Get Workspace("/items/{id}/usage"),
        needs: VIEWER,
        id: ItemId,
        answer: 200 ItemUsage,
    }

    /// Read what an agent was told in one turn
    ReadTask {
        operation: "read_task",
        route: Get Workspace("/tasks/{id}"),
        needs: VIEWER,
        id: String,
        answer: 200 Task,
    }

    /// List recent commits, tasks and changes to knowledge
    ListActivity {
        operation: "list_activity",
        route: Get Workspace("/activity"),
        needs: VIEWER,
        shared_query: { filter: ActivityFilter },
        answer: 200 Activity,
    }
}

paged!(ListUsage, items: UsageRow);

impl UsageBatch {
    pub fn check(&self) -> Result<(), LimitPassed> {
        limits::within("limit-usage", self.events.len(), limits::USAGE_EVENTS)
    }
}

impl UsageRow {
    pub fn new(id: ItemId, title: String, recent: RecentUse) -> Self {
        Self {
            id,
            title,
            total: recent.total,
            last_delivered: recent.last_delivered,
        }
    }
}

bodies! {
    pub struct UsageBatch {
        /// At most 1,000.
        pub events: Vec<UsageEvent>,
    }

    pub struct UsageReport {
        /// The others were known already or are over 30 days old, or `usage` is `off`.
        pub recorded: usize,
    }

    pub struct UsagePage {
        /// Every item that is not deleted, by id.
        pub items: Vec<UsageRow>,
        pub next: Option<String>,
    }

    /// An item's counts since usage was first recorded.
    pub struct UsageRow {
        pub id: ItemId,
        pub title: String,
        #[serde(flatten)]
        pub total: Tally,
        pub last_delivered: Option<Timestamp>,
    }
}
