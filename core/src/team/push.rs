//! What a push carries from a local workspace to a team's, and how the server validates it.

use serde::{Deserialize, Serialize};

use crate::audit::Rulings;
use crate::bodies::bodies;
use crate::capture::Capture;
use crate::item::{InvalidItem, Item, ItemId, Purged, Stamp};
use crate::merge::conflict::StoredConflict;

bodies! {
    /// Consecutive revisions of one item. A history too large for one request comes as several.
    pub struct ItemHistory {
        /// The version of the revision before these.
        #[serde(default)]
        pub after: Option<String>,
        /// Oldest first.
        pub revisions: Vec<Item>,
        #[serde(default)]
        #[cfg_attr(feature = "openapi", schema(value_type = Vec<Object>))]
        pub conflicts: Vec<StoredConflict>,
        #[serde(default)]
        pub purges: Vec<Purged>,
    }

    /// Items, verdicts and captured notes that are copied from a local workspace to a team's.
    #[derive(Default)]
    #[serde(default)]
    pub struct Push {
        pub items: Vec<ItemHistory>,
        /// Verdicts on suggestions, by suggestion.
        #[cfg_attr(feature = "openapi", schema(value_type = Object))]
        pub verdicts: Rulings,
        /// Captured notes, waiting or decided on. They become the pusher's.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(feature = "openapi", schema(value_type = Vec<Object>))]
        pub captures: Vec<Capture>,
    }

    /// What a push changed.
    #[derive(Default)]
    pub struct PushReport {
        pub created: usize,
        pub updated: usize,
        pub unchanged: usize,
        /// How many revisions were copied, over all items.
        pub revisions: usize,
        /// The ids of the conflicts that were opened because the team's item differs.
        pub conflicts: Vec<String>,
        /// Items that were left alone, since the team has purged text that the pushed revisions may
        /// hold.
        pub purged: Vec<ItemId>,
    }
}

impl Purged {
    /// Whether `other` is a pushed copy of this purge.
    pub fn is_same_as(&self, other: &Self) -> bool {
        other.stamp.pushed_by.is_some()
            && self.stamp.at == other.stamp.at
            && self.revisions == other.revisions
    }
}

impl ItemHistory {
    /// The item's id, or `None` if there are no revisions.
    pub fn id(&self) -> Option<&ItemId> {
        self.revisions.first().map(|revision| &revision.id)
    }

    /// Every revision, and every draft that a conflict keeps.
    fn revisions_and_drafts(&mut self) -> impl Iterator<Item = &mut Item> {
        let drafts = self
            .conflicts
            .iter_mut()
            .flat_map(|conflict| conflict.attempts.iter_mut().chain([&mut conflict.mine]));
        self.revisions.iter_mut().chain(drafts)
    }

    /// Makes everything in the history refer to the item `id`.
    pub fn rename(&mut self, id: &ItemId) {
        for item in self.revisions_and_drafts() {
            item.id = id.clone();
        }
        for purge in &mut self.purges {
            purge.item = id.clone();
        }
    }

    /// Returns the form that is stored: all about one item, within every limit, and with every
    /// author marked as claimed.
    pub fn received(mut self, id: &ItemId, pusher: &Stamp) -> Result<Self, InvalidItem> {
        self.rename(id);

        // Versions and the ids of conflicts end up in URLs, so they follow the rules for item ids.
        for item in self.revisions_and_drafts() {
            item.content = item.content.clone().validated()?;
            item.version.parse::<ItemId>()?;
            item.created.claimed_by(pusher);
            item.updated.claimed_by(pusher);
        }
        for conflict in &mut self.conflicts {
            conflict.id.parse::<ItemId>()?;
            if let Some((resolution, _)) = &mut conflict.settled {
                resolution.stamp.claimed_by(pusher);
            }
        }
        for purge in &mut self.purges {
            purge.stamp.claimed_by(pusher);
        }
        Ok(self)
    }
}

impl PushReport {
    /// Adds the report of another request of the same push.
    pub fn add(&mut self, other: Self) {
        self.created += other.created;
        self.updated += other.updated;
        self.unchanged += other.unchanged;
        self.revisions += other.revisions;
        self.conflicts.extend(other.conflicts);
        self.purged.extend(other.purged);
    }
}
