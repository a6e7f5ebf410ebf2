//! Notices an event that arrives twice, from a client that runs both its own hooks and Claude
//! Code's. A second answer would spend the event's budget again, on the next best items.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Client, HookCall};

/// Enough for the tool calls that an agent makes side by side.
const MAX_REMEMBERED: usize = 16;

/// The stamps of the latest events, each with the client whose hook it came through.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct RecentEvents(VecDeque<(u32, Client)>);

impl RecentEvents {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns whether the event of `call` has already come through another client's hook.
    pub(super) fn record(&mut self, call: &HookCall) -> bool {
        let Some(stamp) = call.stamp else {
            return false;
        };
        let is_twin = |&(other, hook): &(u32, Client)| other == stamp && hook != call.configured;
        if let Some(position) = self.0.iter().position(is_twin) {
            self.0.remove(position);
            return true;
        }

        if self.0.len() == MAX_REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back((stamp, call.configured));
        false
    }
}
