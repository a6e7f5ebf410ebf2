//! Counts of what became of items.

use serde::{Deserialize, Serialize};

use super::{Fate, Use};
use crate::bodies::bodies;
use crate::retrieval::Signal;

bodies! {
    /// Counts of what became of one item, or of all of them.
    #[derive(Copy, Default)]
    pub struct Tally {
        /// The conversations and MCP requests that were given it, whole or cut.
        pub delivered: u64,
        /// Those of them that were given only a part.
        pub cut: u64,
        /// Those of them that were given it mainly through co-change.
        pub co_change: u64,
        /// The conversations and requests in which it applied, and found no room.
        pub crowded_out: u64,
        /// Those whose client had loaded the same text itself.
        pub loaded: u64,
        /// The times that an agent fetched it in full.
        pub read: u64,
        /// The edits that it denied.
        pub denied: u64,
        /// All of its text that was sent unasked, repeats included.
        pub characters: u64,
    }
}

/// A [`Tally`] as it is stored for each day of each item, where names would be most of its size.
/// A further count goes at the end.
pub(super) type Packed = Vec<u64>;

impl Tally {
    pub fn count(&mut self, one: &Use) {
        if one.is_new_delivery() {
            self.delivered += 1;
            self.cut += u64::from(one.fate == Fate::Cut);
            self.co_change += u64::from(one.signal == Some(Signal::CoChange));
        }
        match one.fate {
            Fate::Given | Fate::Cut => self.characters += u64::from(one.characters),
            Fate::CrowdedOut => self.crowded_out += 1,
            Fate::Loaded => self.loaded += 1,
            Fate::Read => self.read += 1,
            Fate::Denied => self.denied += 1,
            Fate::Written => {}
        }
    }

    /// Whether any agent had the text, in whichever way.
    pub fn has_reached_an_agent(&self) -> bool {
        self.delivered + self.loaded + self.read + self.denied > 0
    }

    fn counts(&mut self) -> [&mut u64; 8] {
        [
            &mut self.delivered,
            &mut self.cut,
            &mut self.co_change,
            &mut self.crowded_out,
            &mut self.loaded,
            &mut self.read,
            &mut self.denied,
            &mut self.characters,
        ]
    }

    pub(super) fn packed(mut self) -> Packed {
        self.counts().map(|count| *count).into()
    }

    /// The sum of some days.
    pub(super) fn unpacked<'a>(days: impl IntoIterator<Item = &'a Packed>) -> Self {
        let mut sum = Self::default();
        for day in days {
            for (total, count) in sum.counts().into_iter().zip(day) {
                *total += count;
            }
        }
        sum
    }
}
