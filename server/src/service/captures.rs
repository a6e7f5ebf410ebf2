//! Storing what hooks have captured, and giving each person's agents the notes that are theirs.

use std::sync::Arc;

use pathlore_core::api::Topic;
use pathlore_core::capture::{Capture, Saying};
use pathlore_core::index::Knowledge;
use pathlore_core::item::{Eraser, ItemId};
use pathlore_core::settings::Switch;
use pathlore_core::snapshot::OwnNotes;
use pathlore_core::team::Role;

use super::{Result, WorkspaceReader, WorkspaceWriter};

impl WorkspaceReader {
    /// The index of items, with the account's own waiting notes among them.
    pub(super) async fn knowledge_of(&mut self, account: &str) -> Result<Arc<Knowledge>> {
        let mut knowledge = self.knowledge().await?;
        let notes = self.capture_index().await?.notes_of(account);
        if !notes.is_empty() {
            notes.add_to(Arc::make_mut(&mut knowledge));
        }
        Ok(knowledge)
    }

    /// What a snapshot holds for one account alone.
    pub(super) async fn own_notes(&mut self, account: &str, role: Role) -> Result<OwnNotes> {
        let index = self.capture_index().await?;
        let settings = self.store.settings().await?;
        let mut notes = if role < Role::Editor || settings.capture == Switch::Off {
            index.notes_of(account)
        } else {
            index.notes_for_capturing(account, &*self.knowledge().await?)
        };
        notes.records_usage = settings.usage == Switch::On;
        Ok(notes)
    }
}

impl WorkspaceWriter {
    /// Returns whether anything was stored.
    pub(crate) async fn record_saying(&mut self, saying: Saying) -> Result<bool> {
        let saying = saying.received(self.stamp.at)?;
        // An approved note becomes the item with its id, so that id must be free.
        let is_taken = self.store.item(&saying.id).await?.is_some();
        if is_taken || self.store.settings().await?.capture == Switch::Off {
            return Ok(false);
        }

        let all = self.store.captures().await?;
        let knowledge = self.workspace.read().await?.knowledge().await?;
        let Some(capture) = Capture::after(&saying, &self.stamp.by, &all, &knowledge) else {
            return Ok(false);
        };
        self.store_capture(&capture, true).await?;
        Ok(true)
    }

    /// Adds or replaces a capture, with an entry in the log. It moves up the inbox if it `is_news`.
    pub(super) async fn store_capture(&mut self, capture: &Capture, is_news: bool) -> Result<()> {
        self.store.log(Topic::Capture, None).await?;
        self.store.put_capture(capture, is_news).await?;
        Ok(())
    }

    /// Stores the captures of a local workspace, except those that this one knows.
    pub(super) async fn receive_captures(&mut self, captures: Vec<Capture>) -> Result<()> {
        if captures.is_empty() || self.store.settings().await?.capture == Switch::Off {
            return Ok(());
        }
        let mut all = self.store.captures().await?;
        let knowledge = self.workspace.read().await?.knowledge().await?;
        for capture in captures {
            let pushed = capture.pushed_by(&self.stamp)?;
            if let Some(joined) = pushed.joined_with(&all, &knowledge) {
                self.store_capture(&joined, true).await?;
                if let Some(known) = all.iter_mut().find(|known| known.id == joined.id) {
                    *known = joined;
                }
            }
        }
        Ok(())
    }

    /// Erases from the captures and the agents' tasks what a purge of `id` covers. Returns how many
    /// captures changed.
    pub(super) async fn erase_in_inbox(&mut self, id: &ItemId, eraser: &Eraser) -> Result<usize> {
        let mut changed = 0;
        for mut capture in self.store.captures().await? {
            if capture.erase(id, eraser, &self.stamp) {
                self.store.put_capture(&capture, false).await?;
                changed += 1;
            }
        }

        let conflicts = self.store.conflicts_of(id).await?;
        let flags = self.store.flags_of(id).await?;
        let mut own_entries = vec![id.to_string()];
        own_entries.extend(conflicts.into_iter().map(|conflict| conflict.id));
        own_entries.extend(flags.into_iter().map(|flag| flag.id));
        for (entry, mut task) in self.store.tasks().await? {
            if own_entries.contains(&entry) && matches!(eraser, Eraser::Everything) {
                self.store.set_task(&entry, None).await?;
            } else if eraser.erase_in_text(&mut task) {
                self.store.set_task(&entry, Some(&task)).await?;
            }
        }
        Ok(changed)
    }
}
