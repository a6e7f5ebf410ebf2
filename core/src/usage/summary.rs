//! The whole workspace's use, a day at a time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Moment, Tally, UsageEvent, day_of};
use crate::bodies::bodies;
use crate::time::Timestamp;

/// A summary has four weeks.
pub const SUMMARY_DAYS: i64 = 28;

bodies! {
    /// What all agents were told in one day, or in several.
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Day {
        /// The turns that ended.
        pub tasks: u64,
        /// The items that were delivered, each once for a conversation or an MCP request.
        pub delivered: u64,
        /// Those of them that came mainly through co-change.
        pub co_change: u64,
        /// The edits that were denied.
        pub denied: u64,
        /// The length of all that hooks and `get_context` sent.
        pub characters: u64,
        /// The files that were edited, each once for a task.
        pub files: u64,
        /// Those of them that had an item pinned on the file, or on a small folder above it.
        pub covered: u64,
    }

    #[derive(Default)]
    pub struct UsageSummary {
        /// The last 28 days, in UTC. The last is today.
        pub days: Vec<Day>,
    }
}

impl Day {
    pub fn add(&mut self, event: &UsageEvent) {
        let mut tally = Tally::default();
        for one in &event.uses {
            tally.count(one);
        }
        self.delivered += tally.delivered;
        self.co_change += tally.co_change;
        // An edit that breaks two rules is still one edit.
        self.denied += tally.denied.min(1);
        self.characters += u64::from(event.characters);
        if event.moment == Moment::End {
            self.tasks += 1;
            self.files += event.paths.len() as u64;
            self.covered += u64::from(event.covered);
        }
    }

    pub fn sum(days: &[Self]) -> Self {
        let mut sum = Self::default();
        for day in days {
            sum.tasks += day.tasks;
            sum.delivered += day.delivered;
            sum.co_change += day.co_change;
            sum.denied += day.denied;
            sum.characters += day.characters;
            sum.files += day.files;
            sum.covered += day.covered;
        }
        sum
    }
}

impl UsageSummary {
    /// `stored` has the days on which anything happened, by [`day_of`].
    pub fn new(stored: &BTreeMap<i64, Day>, now: Timestamp) -> Self {
        let today = day_of(now);
        let days = today - SUMMARY_DAYS + 1..=today;
        let on = |day| stored.get(&day).copied().unwrap_or_default();
        Self {
            days: days.map(on).collect(),
        }
    }
}
