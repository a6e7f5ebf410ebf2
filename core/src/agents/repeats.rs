//! Notices an event that arrives twice, from a client that runs the hooks of two settings files.
//! A second answer would spend the event's budget again, and a prompt would count as said twice.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::hook::Event;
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

    /// Returns whether the event of `call` has already come through another hook.
    pub(super) fn record(&mut self, call: &HookCall) -> bool {
        let Some(stamp) = call.stamp else {
            return false;
        };
        // A stamp may be that of a whole turn, in which a tool can be called twice alike. But a turn
        // has only one prompt and one first stop, however many hooks they reach.
        let is_unique = matches!(call.event, Event::Prompt(_)) || call.is_first_stop();
        let is_twin = |&(other, hook): &(u32, Client)| {
            other == stamp && (is_unique || hook != call.configured)
        };
        if let Some(position) = self.0.iter().position(is_twin) {
            if !is_unique {
                self.0.remove(position);
            }
            return true;
        }

        if self.0.len() == MAX_REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back((stamp, call.configured));
        false
    }
}
