//! All that is known of the use of one item.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::tally::Packed;
use super::{DETAIL_DAYS, Fate, RecentUse, Tally, UsageEvent, Use, day_of, detail_start};
use crate::bodies::bodies;
use crate::path::WorkspacePath;
use crate::spelled::Spelled;
use crate::time::Timestamp;

/// An item's daily totals are kept for this long. After that they count only towards its sum.
const KEPT_DAYS: i64 = 365;

/// How many places or clients are counted for an item, and how many of them are shown.
const COUNTED_NAMES: usize = 24;
const SHOWN_NAMES: usize = 5;

const KEPT_DENIALS: usize = 10;

/// What is stored for an item. Its size is bounded, however often the item is used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ItemRecord {
    total: Tally,
    last_delivered: Option<Timestamp>,
    /// By [`day_of`].
    days: BTreeMap<i64, Packed>,
    places: Vec<Count>,
    signals: Vec<Count>,
    clients: Vec<Count>,
    denials: Vec<Denial>,
}

bodies! {
    /// How many deliveries had something in common.
    pub struct Count {
        pub name: String,
        pub count: u64,
    }

    /// An edit that a strict rule stopped.
    pub struct Denial {
        pub at: Timestamp,
        pub path: Option<WorkspacePath>,
        pub task: String,
    }

    /// How one item has been used.
    #[derive(Default)]
    pub struct ItemUsage {
        /// Since usage was first recorded.
        pub total: Tally,
        /// In the last 30 days.
        pub month: Tally,
        pub last_delivered: Option<Timestamp>,
        /// The deliveries on each of those days, in UTC. The last is today.
        pub days: Vec<u64>,
        /// The files at which it was most often delivered. Past 24 files, the rarer ones are forgotten.
        pub places: Vec<Count>,
        pub signals: Vec<Count>,
        pub clients: Vec<Count>,
        /// Up to ten edits that it denied in the last 30 days, the latest first.
        pub denials: Vec<Denial>,
    }
}

impl ItemRecord {
    /// Counts `one`, which is a part of `event`.
    pub fn add(&mut self, one: &Use, event: &UsageEvent) {
        self.total.count(one);
        let day = self.days.entry(day_of(event.at)).or_default();
        let mut tally = Tally::unpacked([&*day]);
        tally.count(one);
        *day = tally.packed();

        if one.fate.is_delivery() {
            self.last_delivered = self.last_delivered.max(Some(event.at));
        }
        if one.is_new_delivery() {
            count(&mut self.clients, &event.client);
            if let Some(path) = event.paths.first() {
                count(&mut self.places, path.as_str());
            }
            if let Some(signal) = one.signal {
                count(&mut self.signals, signal.as_str());
            }
        }
        if one.fate == Fate::Denied {
            self.denials.push(Denial {
                at: event.at,
                path: one.path.clone(),
                task: event.task.clone(),
            });
            self.denials.sort_by_key(|denial| Reverse(denial.at));
            self.denials.truncate(KEPT_DENIALS);
        }
    }

    /// Drops what is too old to be kept at `now`.
    pub fn expire(&mut self, now: Timestamp) {
        self.days = self.days.split_off(&(day_of(now) - KEPT_DAYS));
        self.denials.retain(|denial| denial.at >= detail_start(now));
    }

    pub fn recent(&self, now: Timestamp) -> RecentUse {
        let days = self.days.range(day_of(detail_start(now))..);
        RecentUse {
            total: self.total,
            month: Tally::unpacked(days.map(|(_, day)| day)),
            last_delivered: self.last_delivered,
        }
    }

    pub fn into_usage(mut self, now: Timestamp) -> ItemUsage {
        self.expire(now);
        let today = day_of(now);
        let delivered_on = |day| Tally::unpacked(self.days.get(&day)).delivered;
        let shown = |counts: &[Count]| counts.iter().take(SHOWN_NAMES).cloned().collect();
        ItemUsage {
            total: self.total,
            month: self.recent(now).month,
            last_delivered: self.last_delivered,
            days: (today - DETAIL_DAYS + 1..=today)
                .map(delivered_on)
                .collect(),
            places: shown(&self.places),
            signals: shown(&self.signals),
            clients: shown(&self.clients),
            denials: self.denials,
        }
    }
}

/// Adds one for `name`, and keeps the most frequent first. A new name takes the place of the rarest
/// once there are too many, so a count is never too high.
fn count(counts: &mut Vec<Count>, name: &str) {
    if let Some(known) = counts.iter_mut().find(|known| known.name == name) {
        known.count += 1;
    } else {
        counts.truncate(COUNTED_NAMES - 1);
        counts.push(Count {
            name: name.to_owned(),
            count: 1,
        });
    }
    counts.sort_by_key(|known| Reverse(known.count));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::day;

    fn deliver(record: &mut ItemRecord, on: Timestamp, file: &str) {
        let event = UsageEvent {
            at: on,
            paths: vec![file.parse().unwrap()],
            ..UsageEvent::default()
        };
        let mut one = Use::new("a".parse().unwrap(), Fate::Given);
        one.characters = 10;
        record.add(&one, &event);
        one.again = true;
        record.add(&one, &event);
        record.expire(on);
    }

    #[test]
    fn a_record_stops_growing_and_its_sums_stay_exact() {
        let mut record = ItemRecord::default();
        let mut sizes = Vec::new();
        for number in 0..1000 {
            deliver(&mut record, day(number), "hot.ts");
            deliver(&mut record, day(number), &format!("file{number:04}.ts"));
            sizes.push(serde_json::to_string(&record).unwrap().len());
        }
        assert!(sizes[999] < sizes[400] + 20, "{sizes:?}");

        let usage = record.into_usage(day(1009));
        assert_eq!(
            [usage.total.delivered, usage.total.characters],
            [2000, 40_000]
        );
        assert_eq!(usage.month.delivered, 40);
        assert_eq!(usage.days, [[2; 20].as_slice(), &[0; 10]].concat());
        assert_eq!(
            (&*usage.places[0].name, usage.places[0].count),
            ("/hot.ts", 1000)
        );
    }
}
