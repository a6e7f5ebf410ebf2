//! What a static report holds, beside a snapshot. A report carries the code that reads it, so this is no stored format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api::SourcedUnit;
use crate::cochange::CoChange;
use crate::item::spelled;
use crate::time::Timestamp;

pub const CONTENTS_FILE: &str = "pathlore-report.json";
pub const SNAPSHOT_FILE: &str = "snapshot.bin";

spelled!(
    /// What a report leaves out unless it is asked for, since it can hold text that nobody has looked over.
    Extra, "extra" {
        #[default]
        History = "history",
        Conflicts = "conflicts",
        Reviews = "reviews",
        Summaries = "summaries",
    }
);

/// Each `Value` is as the API gave it.
#[derive(Default, Serialize, Deserialize)]
pub struct Contents {
    pub name: String,
    pub made: Timestamp,
    pub work: Vec<SourcedUnit>,
    pub status: Value,
    pub backtest: Value,
    pub suggestions: Vec<Value>,
    /// By item, newest first.
    pub history: BTreeMap<String, Vec<Value>>,
    pub conflicts: Vec<Value>,
    pub review_summaries: Vec<Value>,
    pub reviews: Vec<Value>,
}

impl Contents {
    pub fn cochange(&self) -> CoChange {
        let mut cochange = CoChange::default();
        self.work.iter().for_each(|SourcedUnit { source, unit }| cochange.record(*source, unit));
        cochange
    }
}
