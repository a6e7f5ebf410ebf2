//! People's verdicts on suggestions, as they are sent and as they are stored.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
use crate::item::Stamp;
use crate::spelled::spelled;
use crate::time::Timestamp;

/// A client may send any text as a state, so it is cut to this length before it is stored.
const MAX_STATE_CHARS: usize = 64;

spelled!(
    /// What someone decided about a suggestion.
    Verdict, "verdict" {
        /// The items are right as they are. The suggestion returns if they change, or if their
        /// files go on changing.
        Confirm = "confirm",
        /// The suggestion is never shown again.
        Dismiss = "dismiss",
        /// An agent should check the items against the code.
        #[default]
        Refresh = "refresh",
    }
);

bodies! {
    /// A request to record a verdict on a suggestion.
    pub struct Judgement {
        pub verdict: Verdict,
        /// The `state` of the suggestion that the user was looking at.
        pub state: String,
    }
}

/// A verdict as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub verdict: Verdict,
    /// The state of the items when the verdict was given.
    pub state: String,
    pub stamp: Stamp,
    /// The time of the latest confirmation, which a later verdict does not undo.
    pub confirmed: Option<Timestamp>,
    /// The ruling that an undo brings back. It has no `replaced` of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replaced: Option<Box<Ruling>>,
}

/// The latest ruling on each suggestion, by the suggestion's id.
pub type Rulings = BTreeMap<String, Ruling>;

impl Ruling {
    /// The ruling that replaces an `earlier` one. Returns `None` if that was a dismissal, which only
    /// an undo ends.
    pub fn after(earlier: Option<Self>, judgement: Judgement, stamp: Stamp) -> Option<Self> {
        let mut confirmed = None;
        let mut replaced = None;
        if let Some(mut earlier) = earlier {
            if earlier.verdict == Verdict::Dismiss {
                return None;
            }
            confirmed = earlier.confirmed;
            earlier.replaced = None;
            replaced = Some(Box::new(earlier));
        }
        if judgement.verdict == Verdict::Confirm {
            confirmed = Some(stamp.at);
        }

        Some(Self {
            verdict: judgement.verdict,
            state: judgement.state.chars().take(MAX_STATE_CHARS).collect(),
            stamp,
            confirmed,
            replaced,
        })
    }

    /// Whether this is the `verdict` that the person behind `stamp` gave, and so theirs to undo.
    pub fn can_be_undone(&self, verdict: Verdict, stamp: &Stamp) -> bool {
        self.verdict == verdict && self.stamp.is_same_person(stamp)
    }

    /// Whether the verdict holds for items that are now in `state`. Only a dismissal outlasts an
    /// edit.
    pub(super) fn holds_for(&self, state: &str) -> bool {
        self.verdict == Verdict::Dismiss || self.state == state
    }
}
