//! Taking in and settling someone's word that an item is wrong or outdated.

use pathlore_core::api::{Decided, Topic};
use pathlore_core::inbox::{Feedback, Flag, InboxEntry};
use pathlore_core::item::{Content, Eraser, Item, ItemId};
use pathlore_core::t;

use super::{Failure, Result, WorkspaceWriter};
use crate::platform::system::random_text;

impl WorkspaceWriter {
    /// Returns the entry that now waits in the inbox.
    pub(crate) async fn flag(&mut self, id: &ItemId, feedback: Feedback) -> Result<InboxEntry> {
        let item = self.item_to_save(id).await?;
        if item.content.deleted {
            return Err(Failure::Deleted(id.clone()));
        }
        let feedback = feedback.validated()?;
        let feedback = feedback.ok_or_else(|| Failure::Invalid(t!("feedback-needs-reason")))?;

        let mut earlier = self.store.flags_of(id).await?;
        earlier.retain(|flag| flag.is_replaced_by(&self.stamp));
        let flag = Flag {
            id: earlier.pop().map_or_else(random_text::<10>, |flag| flag.id),
            item: id.clone(),
            feedback,
            stamp: self.stamp.clone(),
            settled: None,
        };
        self.store_flag(&flag).await?;
        self.note_task(&flag.id).await?;
        Ok(InboxEntry::of_flag(&flag, item))
    }

    /// With `kept`, gives the flagged `item` that content.
    pub(super) async fn settle_flag(
        &mut self,
        mut flag: Flag,
        item: &Item,
        kept: Option<Content>,
        decided: &mut Decided,
    ) -> Result<()> {
        if let Some(content) = kept.filter(|content| *content != item.content) {
            let saved = self.write_revision(item, content).await?;
            decided.add(&item.version, saved);
        }
        flag.settled = Some(self.stamp.clone());
        decided.undo.entries.push(flag.id.clone());
        self.store_flag(&flag).await
    }

    pub(super) async fn store_flag(&mut self, flag: &Flag) -> Result<()> {
        self.store.log(Topic::Feedback, Some(&flag.item)).await?;
        Ok(self.store.put_flag(flag).await?)
    }

    /// Erases from the reasons given for an item's flags. Returns how many changed.
    pub(super) async fn erase_in_flags(&mut self, id: &ItemId, eraser: &Eraser) -> Result<usize> {
        let mut changed = 0;
        for mut flag in self.store.flags_of(id).await? {
            if flag.erase(eraser) {
                self.store.put_flag(&flag).await?;
                changed += 1;
            }
        }
        Ok(changed)
    }
}
