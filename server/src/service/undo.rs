//! Taking back a person's own latest saves and verdicts.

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
            items.push(self.undo_save(revision).await?);
        }
        if !undo.verdicts.is_empty() {
            self.undo_verdicts(&undo.verdicts).await?;
        }
        Ok(Undone { items })
    }

    async fn undo_save(&mut self, revision: &SavedRevision) -> Result<Item> {
        let current = load_item(&mut self.store, &revision.item).await?;
        if !current.can_be_undone(&revision.version, &self.stamp) {
            let message = t!("undo-item-changed", title = current.content.title);
            return Err(Failure::Invalid(message));
        }
        let previous = load_revision(&mut self.store, &current.id, current.number - 1).await?;
        let mut item = current.undone(&previous, &new_version(), self.stamp.clone());
        let edit = Edit::replacing_with(&item.content);
        if let Some(paths) = self.restored_paths(&edit, &item.content, &current).await? {
            // Its files have been renamed meanwhile, so this is no longer the earlier revision.
            item.content.paths = paths;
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
