//! Someone's word that an item is wrong or outdated.

use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
use crate::item::{Eraser, InvalidItem, ItemId, Stamp};
use crate::limits;
use crate::review::redacted;
use crate::spelled::spelled;

spelled!(
    /// What is said to be the matter with an item.
    Fault, "fault" {
        #[default]
        Wrong = "wrong",
        Outdated = "outdated",
    }
);

bodies! {
    /// A report that an item should no longer be believed.
    #[derive(Default)]
    pub struct Feedback {
        pub fault: Fault,
        /// What shows it, in at most 2,000 characters.
        pub reason: String,
    }
}

/// Feedback as it is stored. The item stays in force until a person has decided on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flag {
    pub id: String,
    pub item: ItemId,
    pub feedback: Feedback,
    pub stamp: Stamp,
    pub settled: Option<Stamp>,
}

impl Feedback {
    /// Returns it as it is stored, or `None` if it gives no reason.
    pub fn validated(mut self) -> Result<Option<Self>, InvalidItem> {
        let length = self.reason.chars().count();
        limits::within("limit-reason", length, limits::REASON_CHARS)?;
        self.reason = redacted(self.reason.trim());
        Ok((!self.reason.is_empty()).then_some(self))
    }
}

impl Flag {
    /// Erases what a purge of its item covers. Returns whether anything changed.
    pub fn erase(&mut self, eraser: &Eraser) -> bool {
        eraser.erase_in_quotation(&mut self.feedback.reason)
    }

    /// Whether `writer` raised this and it still waits, so that new feedback takes its place.
    pub fn is_replaced_by(&self, writer: &Stamp) -> bool {
        self.settled.is_none()
            && self.stamp.by.id == writer.by.id
            && self.stamp.origin == writer.origin
    }
}
