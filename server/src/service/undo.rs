//! Taking back a person's own latest saves, verdicts and decisions.

use pathlore_core::api::{GivenVerdict, SavedRevision, Topic, Undo, Undone};
use pathlore_core::item::{Edit, Item};
use pathlore_core::t;

use super::items::{load_item, load_revision};
use super::save::new_version;
use super::{Failure, Result, WorkspaceWriter};

impl WorkspaceWriter {
    /// If any part cannot be undone, nothing is.
    pub(crate) async fn undo(&mut self, undo: Undo) -> Result<Undone> {
        let mut items = Vec::new();
        for revision in &undo.revisions {
            let is_reopened = undo.entries.iter().any(|id| id == revision.item.as_str());
            items.push(self.undo_save(revision, is_reopened).await?);
        }
        for id in &undo.entries {
            self.reopen(id).await?;
        }
        if !undo.verdicts.is_empty() {
            self.undo_verdicts(&undo.verdicts).await?;
        }
        Ok(Undone { items })
    }

    /// An item's creation can be undone only if it is a capture that `is_reopened`.
    async fn undo_save(&mut self, revision: &SavedRevision, is_reopened: bool) -> Result<Item> {
        let current = load_item(&mut self.store, &revision.item).await?;
        let first = current.number.saturating_sub(revision.earlier).max(1);
        let undone = self.store.revisions(&current.id, first..=u32::MAX).await?;
        let may_undo = Item::can_be_undone(&undone, &revision.version, &self.stamp);
        if !may_undo || (first == 1 && !is_reopened) {
            let message = t!("undo-item-changed", title = current.content.title);
            return Err(Failure::Invalid(message));
        }
        if first == 1 {
            let mut deleted = current.content.clone();
            deleted.deleted = true;
            return self.write_revision(&current, deleted).await;
        }

        let previous = load_revision(&mut self.store, &current.id, first - 1).await?;
        let mut item = current.undone(&previous, &new_version(), self.stamp.clone());
        let edit = Edit::replacing_with(&item.content);
        if let Some(moved) = self
            .restored_after_renames(&edit, &item.content, &current)
            .await?
        {
            // Its files have been renamed meanwhile, so this is no longer the earlier revision.
            item.content = moved;
            item.version = new_version();
        }
        self.log_and_append(&item).await?;
        Ok(item)
    }

    async fn undo_verdicts(&mut self, verdicts: &[GivenVerdict]) -> Result<()> {
        let mut rulings = self.store.rulings().await?;
        self.store.log(Topic::Verdict, None).await?;
        for given in verdicts {
            let id = given.suggestion.as_str();
            let ruling = rulings
                .remove(id)
                .filter(|ruling| ruling.can_be_undone(given.verdict, &self.stamp));
            let Some(ruling) = ruling else {
                return Err(Failure::Invalid(t!("undo-verdict-changed")));
            };
            match &ruling.replaced {
                Some(earlier) => self.store.put_ruling(id, earlier).await?,
                None => self.store.remove_ruling(id).await?,
            }
        }
        Ok(())
    }
}
