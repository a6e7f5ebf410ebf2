//! A few figures for every item, held in memory so that all items can be sorted by them.

use foldhash::HashMap;

use super::Tally;
use crate::item::ItemId;
use crate::time::Timestamp;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RecentUse {
    pub total: Tally,
    /// In the last 30 days.
    pub month: Tally,
    pub last_delivered: Option<Timestamp>,
}

/// It is right for one day, since the last 30 days then move on.
#[derive(Clone, Default)]
pub struct UsageIndex(HashMap<ItemId, RecentUse>);

impl UsageIndex {
    pub fn put(&mut self, id: ItemId, recent: RecentUse) {
        self.0.insert(id, recent);
    }

    /// All zeros for an item that has never been used.
    pub fn of(&self, id: &ItemId) -> RecentUse {
        self.0.get(id).copied().unwrap_or_default()
    }
}
