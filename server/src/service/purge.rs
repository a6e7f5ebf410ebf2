//! Erasing a leaked secret from everything that has held it.
//!
//! A purge is the only operation that rewrites history. It starts a new epoch in the log, which
//! makes every index and every client discard what it has cached.

use std::collections::BTreeMap;

use pathlore_core::item::{Content, Eraser, ItemId, Origin, PurgePreview, Purged};
use pathlore_core::t;

use super::items::load_item;
use super::save::new_version;
use super::{Failure, Result, WorkspaceReader, WorkspaceWriter};
use crate::store::Reader;

/// A preview names at most this many other items. A text of one letter is in nearly all of them.
const MAX_NAMED_ITEMS: usize = 20;

fn eraser_of(secret: &str) -> Result<Eraser> {
    Eraser::of_secret(secret).ok_or_else(|| Failure::Invalid(t!("purge-empty")))
}

/// The items other than `id` whose history or conflicts hold the text.
async fn other_holders(store: &mut Reader, id: &ItemId, eraser: &Eraser) -> Result<Vec<ItemId>> {
    let mut holders = Vec::new();
    for spelling in eraser.spellings() {
        holders.extend(store.items_that_held(&spelling).await?);
    }
    holders.retain(|other| other != id);
    holders.sort_unstable();
    holders.dedup();
    Ok(holders)
}

impl WorkspaceReader {
    /// What purging `secret` from an item would change.
    pub(crate) async fn preview_purge(
        &mut self,
        id: &ItemId,
        secret: &str,
    ) -> Result<PurgePreview> {
        let mut revisions = self.store.revisions(id, 1..=u32::MAX).await?;
        if revisions.is_empty() {
            let capture = self.store.capture(id.as_str()).await?;
            revisions.push(capture.ok_or(Failure::NoSuchItem(id.clone()))?.to_item());
        }
        let eraser = eraser_of(secret)?;
        let mut preview = PurgePreview::default();
        for revision in revisions.iter().rev() {
            preview.add_revision(&eraser, revision);
        }
        for conflict in self.store.conflicts_of(id).await? {
            preview.add_conflict(&eraser, &conflict.mine, &conflict.attempts);
        }
        for flag in self.store.flags_of(id).await? {
            preview.add_text(&eraser, &flag.feedback.reason);
        }

        let others = other_holders(&mut self.store, id, &eraser).await?;
        preview.also_in_total = others.len();
        for other in others.iter().take(MAX_NAMED_ITEMS) {
            let item = load_item(&mut self.store, other).await?;
            preview.also_in.push(item.mention());
        }
        Ok(preview)
    }
}

impl WorkspaceWriter {
    /// Erases `text` from an item's history. With no `text`, deletes the item and erases all of it.
    pub(crate) async fn purge(&mut self, id: &ItemId, text: Option<String>) -> Result<Purged> {
        if self.stamp.origin == Origin::Agent {
            return Err(Failure::PurgeByAgent);
        }
        // A captured note can be purged like an item, although it has no revisions.
        let current = self.store.item(id).await?;
        let capture = self.store.capture(id.as_str()).await?;
        if current.is_none() && capture.is_none() {
            return Err(Failure::NoSuchItem(id.clone()));
        }
        let eraser = match &text {
            Some(secret) => eraser_of(secret)?,
            None => Eraser::Everything,
        };
        if let Some(current) = current
            && text.is_none()
            && !current.content.deleted
        {
            let deleted = Content {
                deleted: true,
                ..current.content.clone()
            };
            self.write_revision(&current, deleted).await?;
        }

        self.store.begin_epoch().await?;
        let revisions = self.erase_in_revisions(id, &eraser).await?;
        let conflicts = self.erase_in_conflicts(id, &eraser).await?;
        let captures = self.erase_in_inbox(id, &eraser).await?;
        let flags = self.erase_in_flags(id, &eraser).await?;
        if revisions + conflicts + captures + flags == 0 {
            return Err(Failure::Invalid(t!("purge-not-found", id = id)));
        }

        // Other items that hold the text are only reported. Each needs a purge of its own.
        let mut also_in = Vec::new();
        if text.is_some() {
            self.erase_in_prompts(&eraser).await?;
            also_in = other_holders(&mut self.store, id, &eraser).await?;
        } else if let Some(capture) = capture {
            for eraser in capture.erasers() {
                self.erase_in_prompts(&eraser).await?;
            }
        }
        self.store
            .erase_in_reviews(|review| review.erase(id, &eraser))
            .await?;
        self.reset_derived_data(id).await?;

        let record = Purged {
            item: id.clone(),
            stamp: self.stamp.clone(),
            revisions,
            conflicts,
            captures,
            flags,
            also_in,
        };
        self.store.add_purge(&record).await?;
        Ok(record)
    }

    /// Erases from the summaries of work, and from what hooks keep on this machine.
    async fn erase_in_prompts(&mut self, eraser: &Eraser) -> Result<()> {
        self.store
            .erase_in_summaries(|summary| eraser.erase_in_text(summary))
            .await?;
        // A file that cannot be rewritten is no reason to keep the text in the database.
        if let Some(spool) = &self.workspace.environment.spool
            && let Err(error) = spool.erase(eraser)
        {
            tracing::warn!("{}: {error}", t!("purge-prompts-failed"));
        }
        Ok(())
    }

    /// Returns how many revisions held the text. Call this while the conflicts still hold theirs.
    async fn erase_in_revisions(&mut self, id: &ItemId, eraser: &Eraser) -> Result<usize> {
        let oldest_base = self.oldest_base_of_refused_text(id, eraser).await?;
        let mut renewed = BTreeMap::new();
        let mut changed = 0;
        for mut revision in self.store.revisions(id, 1..=u32::MAX).await? {
            let held_text = eraser.erase(&mut revision.content);
            // Saving a draft or an export that is based on the old version would bring the text
            // back, so that version must stop being valid. The same goes for a refused save that
            // held the text, and for a merge of it with any later revision.
            if held_text || oldest_base.is_some_and(|oldest| revision.number >= oldest) {
                revision.renew_version(new_version(), &mut renewed);
                self.store.overwrite_revision(&revision).await?;
            }
            changed += usize::from(held_text);
        }
        Ok(changed)
    }

    /// The number of the oldest revision from which a refused save with the text in it started.
    async fn oldest_base_of_refused_text(
        &mut self,
        id: &ItemId,
        eraser: &Eraser,
    ) -> Result<Option<u32>> {
        let mut bases = Vec::new();
        for conflict in self.store.conflicts_of(id).await? {
            for mut refused in conflict.attempts.into_iter().chain([conflict.mine]) {
                if eraser.erase(&mut refused.content) {
                    bases.push(refused.number);
                }
            }
        }
        Ok(bases.into_iter().min())
    }

    /// Returns how many conflicts changed.
    async fn erase_in_conflicts(&mut self, id: &ItemId, eraser: &Eraser) -> Result<usize> {
        let mut changed = 0;
        for mut conflict in self.store.conflicts_of(id).await? {
            let mut held_text = eraser.erase(&mut conflict.mine.content);
            for attempt in &mut conflict.attempts {
                held_text |= eraser.erase(&mut attempt.content);
            }
            if held_text {
                self.store.put_conflict(&conflict).await?;
                changed += 1;
            }
        }
        Ok(changed)
    }

    /// Rebuilds or drops what was made from the item's old text: its fingerprint and pins, its
    /// vectors, and the replies that are kept for retried requests.
    async fn reset_derived_data(&mut self, id: &ItemId) -> Result<()> {
        if let Some(newest) = self.store.item(id).await? {
            let old_pins = self.store.pins(id).await?;
            let pins = old_pins.saved(&newest.content.scopes(), self.stamp.at);
            self.store.point_at(&newest, &pins).await?;
        }
        self.store.forget_vectors(id).await?;
        self.store.forget_replies_naming(id).await?;
        Ok(())
    }
}
