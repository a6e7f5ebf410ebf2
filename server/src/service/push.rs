//! Both ends of `pathlore push`: reading items with their whole history from a local workspace, and
//! adding them to a team's.

use std::collections::BTreeSet;

use pathlore_core::api::Topic;
use pathlore_core::audit::Rulings;
use pathlore_core::item::{Item, ItemId, Origin};
use pathlore_core::merge::conflict::StoredConflict;
use pathlore_core::path::PinTimes;
use pathlore_core::t;
use pathlore_core::team::{Arrival, ItemHistory, Push, PushReport};

use super::save::new_version;
use super::{Failure, Result, WorkspaceReader, WorkspaceWriter};

impl WorkspaceReader {
    /// Everything that is stored about an item, for pushing it.
    pub(crate) async fn whole_history(&mut self, id: &ItemId) -> Result<ItemHistory> {
        Ok(ItemHistory {
            after: None,
            revisions: self.store.revisions(id, 1..=u32::MAX).await?,
            conflicts: self.store.conflicts_of(id).await?,
            purges: self.store.purges(id).await?,
        })
    }
}

impl WorkspaceWriter {
    /// Adds what was pushed to this workspace. Pushing the same again changes nothing.
    pub(crate) async fn push(&mut self, push: Push) -> Result<PushReport> {
        if self.stamp.origin == Origin::Agent {
            return Err(Failure::PushByAgent);
        }
        self.store.log(Topic::Item, None).await?;

        let mut report = PushReport::default();
        let mut changed = BTreeSet::new();
        for history in push.items {
            let Some(id) = history.id().cloned() else {
                continue;
            };
            let history = history.received(&id, &self.stamp).map_err(|error| {
                Failure::Invalid(t!("at-pushed-item", id = id, cause = error.to_string()))
            })?;
            if self.receive_item(&id, history, &mut report).await? {
                changed.insert(id);
            }
        }

        self.follow_past_moves(&changed).await?;
        self.receive_verdicts(push.verdicts).await?;
        self.receive_captures(push.captures).await?;
        Ok(report)
    }

    /// Stores what is new in one item's history. Returns whether the item gained revisions.
    async fn receive_item(
        &mut self,
        id: &ItemId,
        pushed: ItemHistory,
        report: &mut PushReport,
    ) -> Result<bool> {
        let mut revisions = self.store.revisions(id, 1..=u32::MAX).await?;
        let is_new_item = revisions.is_empty();

        // After a purge on the team's side, the pushed history may still hold the secret. The
        // pusher's own purges are no obstacle: they came with revisions that were clean already.
        for purge in self.store.purges(id).await? {
            if !pushed.purges.iter().any(|own| own.is_same_as(&purge)) {
                report.purged.push(id.clone());
                return Ok(false);
            }
        }

        let Arrival { new, aside } = pushed.arrival(&revisions);
        self.append_pushed(new, &mut revisions).await?;
        report.revisions += new.len();

        let mut opened_conflict = None;
        if let Some(stored) = aside {
            let was_added = self.add_conflict_if_new(&stored).await?;
            if was_added && stored.settled.is_none() {
                opened_conflict = Some(stored.id);
            }
        }
        if let Some(conflict) = opened_conflict {
            report.conflicts.push(conflict);
        } else if new.is_empty() {
            report.unchanged += 1;
        } else if is_new_item {
            report.created += 1;
        } else {
            report.updated += 1;
        }

        for stored in pushed.conflicts_among(&revisions) {
            self.add_conflict_if_new(&stored).await?;
        }
        // For an item that the team had, a record of a purge would claim that the team's own
        // revisions are clean too.
        if is_new_item {
            for purge in pushed.purges.iter().rev() {
                self.store.log(Topic::Item, Some(id)).await?;
                self.store.add_purge(purge).await?;
            }
        }
        Ok(!new.is_empty())
    }

    /// Stores `pushed` after the item's existing `revisions`, and adds them to that list. They are
    /// renumbered, but keep their authors, their times and, where possible, their versions.
    async fn append_pushed(&mut self, pushed: &[Item], revisions: &mut Vec<Item>) -> Result<()> {
        let mut pins = match revisions.last() {
            Some(current) => self.store.pins(&current.id).await?,
            None => PinTimes::default(),
        };
        for item in pushed.iter().cloned() {
            let is_taken = revisions.iter().any(|own| own.version == item.version);
            let version = if is_taken {
                new_version()
            } else {
                item.version
            };
            pins = pins.saved(&item.content.scopes(), item.updated.at);
            let mut revision = match revisions.last() {
                Some(current) => current.next(item.content, version, item.updated),
                None => Item::first(item.id, item.content, version, item.updated),
            };
            // A person's undo, or a pin that they added, leaves an agent's text unreviewed.
            revision.reviewed &= item.reviewed;
            self.store.add_revision(&revision, &pins).await?;
            revisions.push(revision);
        }
        Ok(())
    }

    /// Returns whether it was new.
    async fn add_conflict_if_new(&mut self, conflict: &StoredConflict) -> Result<bool> {
        let is_new = self.store.stored_conflict(&conflict.id).await?.is_none();
        if is_new {
            self.store_conflict(conflict).await?;
        }
        Ok(is_new)
    }

    /// Stores verdicts on the audit's suggestions, except where the team has its own.
    async fn receive_verdicts(&mut self, verdicts: Rulings) -> Result<()> {
        let known = self.store.rulings().await?;
        for (id, mut ruling) in verdicts {
            if known.contains_key(&id) {
                continue;
            }
            ruling.stamp.claimed_by(&self.stamp);
            ruling.replaced = None;
            self.store.log(Topic::Verdict, None).await?;
            let id: ItemId = id.parse()?;
            self.store.put_ruling(id.as_str(), &ruling).await?;
        }
        Ok(())
    }
}
