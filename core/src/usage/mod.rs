//! What agents were told, and what they were denied.
//!
//! Hooks and MCP describe each moment as a [`UsageEvent`], which holds ids, paths and sizes. A
//! workspace keeps those for [`DETAIL_DAYS`], to show a [`Task`] step by step. It also adds each
//! to an [`ItemRecord`] and to a [`Day`], which answer everything else without reading events.

mod event;
mod index;
mod record;
mod summary;
mod tally;
mod task;

pub use self::event::{Fate, Moment, UsageEvent, Use};
pub use self::index::{RecentUse, UsageIndex};
pub use self::record::{Count, Denial, ItemRecord, ItemUsage};
pub use self::summary::{Day, SUMMARY_DAYS, UsageSummary};
pub use self::tally::Tally;
pub use self::task::{
    Explanation, Step, Task, TaskUse, conversation_of, task_of_unit, unit_of_task,
};
use crate::time::{DAY, Timestamp};

/// Events are kept for this long. It is also what "lately" means in every figure.
pub const DETAIL_DAYS: i64 = 30;

/// The number of the day in UTC, counted from 1970.
pub fn day_of(time: Timestamp) -> i64 {
    time.seconds() / DAY
}

/// The start of the earliest of the last [`DETAIL_DAYS`] days, today included.
pub fn detail_start(now: Timestamp) -> Timestamp {
    Timestamp::from_seconds((day_of(now) - DETAIL_DAYS + 1) * DAY)
}
