//! Carrying out a person's decisions on inbox entries, and putting entries back.

use pathlore_core::api::{Decided, Decisions, Resolve};
use pathlore_core::capture::{Capture, Settlement};
use pathlore_core::inbox::{Action, Decision, Effect, InboxEntry, Undecidable};
use pathlore_core::item::{Content, Edit, Item, ItemId, Origin};
use pathlore_core::merge::conflict::{Choice, Conflict};
use pathlore_core::t;

use super::inbox::{Source, load_entry, no_such_entry};
use super::items::load_item;
use super::save::new_version;
use super::{Failure, Result, Saved, WorkspaceWriter};

impl WorkspaceWriter {
    /// If any decision fails, none is stored.
    pub(crate) async fn decide(&mut self, request: Decisions) -> Result<Decided> {
        if self.stamp.origin == Origin::Agent {
            return Err(Failure::DecisionByAgent);
        }
        request.check()?;
        // All are checked before any is carried out, since one can change the item of the next.
        let (mut notes, mut conflicts) = (Vec::new(), Vec::new());
        for decision in &request.decisions {
            if self.check_as_seen(decision).await?.conflict {
                conflicts.push(decision);
            } else {
                notes.push(decision);
            }
        }

        let mut decided = Decided::default();
        // Conflicts go last, since one may rest on an agent's write that is decided here too.
        for decision in notes.into_iter().chain(conflicts) {
            // Two decisions may name one entry.
            let Some((entry, source)) = load_entry(&mut self.store, &decision.id).await? else {
                continue;
            };
            let outcome = self.carry_out(decision, &entry, source, &mut decided).await;
            outcome.map_err(|failure| about_entry(failure, &entry))?;
        }
        Ok(decided)
    }

    async fn check_as_seen(&mut self, decision: &Decision) -> Result<InboxEntry> {
        let loaded = load_entry(&mut self.store, &decision.id).await?;
        let (entry, _) = loaded.ok_or_else(|| no_such_entry(&decision.id))?;
        if decision
            .state
            .as_ref()
            .is_some_and(|seen| *seen != entry.state)
        {
            return Err(has_changed(&entry.item));
        }
        if let Some(target) = self.target_of(decision).await?
            && let Some(seen) = &decision.target_version
            && *seen != target.version
        {
            return Err(has_changed(&target));
        }
        Ok(entry)
    }

    async fn target_of(&mut self, decision: &Decision) -> Result<Option<Item>> {
        match &decision.target {
            Some(id) => Ok(Some(load_item(&mut self.store, id).await?)),
            None => Ok(None),
        }
    }

    async fn carry_out(
        &mut self,
        decision: &Decision,
        entry: &InboxEntry,
        source: Source,
        decided: &mut Decided,
    ) -> Result<()> {
        let target = self.target_of(decision).await?;
        let mut kept = None;
        let mut merged_into = None;
        match (decision.effect(entry, target.as_ref())?, target) {
            (Effect::Keep(content), _) => kept = Some(self.checked(content, &entry.item).await?),
            (Effect::MergeInto(content), Some(target)) => {
                self.merge_into(&target, content, decided).await?;
                merged_into = Some(target.id);
            }
            (Effect::Drop | Effect::MergeInto(_), _) => {}
        }

        match source {
            Source::Capture(mut capture) => {
                if decision.action == Action::Decline && capture.withdraw(&decision.id) {
                    return self.store_capture(&capture, false).await;
                }
                self.settle_capture(*capture, kept, merged_into, decided)
                    .await
            }
            Source::Flag(flag) => self.settle_flag(*flag, &entry.item, kept, decided).await,
            Source::Revisions => self.review_write(entry, kept, decided).await,
            Source::Conflict(conflict) => self.settle_conflict(&conflict, kept, decided).await,
        }
    }

    /// Checks `content` as a save of it over `base` is checked.
    async fn checked(&mut self, content: Content, base: &Item) -> Result<Content> {
        let content = self.normalize(content).await?;
        content.check_cost(Some(&base.content))?;
        self.check_superseded(&content.supersedes, Some(base))
            .await?;
        Ok(content)
    }

    async fn merge_into(
        &mut self,
        target: &Item,
        content: Content,
        decided: &mut Decided,
    ) -> Result<()> {
        // Declining the agent's edit would later take this text out again.
        let own_entry = load_entry(&mut self.store, target.id.as_str()).await?;
        if own_entry.is_some_and(|(entry, _)| !entry.is_new()) {
            return Err(Undecidable::Unreviewed(target.id.clone()).into());
        }
        let content = self.checked(content, target).await?;
        if content == target.content {
            return Ok(());
        }
        let mut item = target.next(content, new_version(), self.stamp.clone());
        // Adding a line to an agent's text is no review of that text.
        item.reviewed = target.reviewed;
        self.log_and_append(&item).await?;
        decided.add(&target.version, item);
        Ok(())
    }

    /// With `kept`, makes an item of the capture.
    async fn settle_capture(
        &mut self,
        mut capture: Capture,
        kept: Option<Content>,
        merged_into: Option<ItemId>,
        decided: &mut Decided,
    ) -> Result<()> {
        let mut settlement = Settlement {
            stamp: self.stamp.clone(),
            item: merged_into,
        };
        if let Some(content) = kept {
            settlement.item = Some(capture.id.clone());
            // An approval that was undone has left a deleted item.
            if let Some(earlier) = self.store.item(&capture.id).await? {
                let item = self.write_revision(&earlier, content).await?;
                decided.add(&earlier.version, item);
            } else {
                let mut item = self.first_revision(Some(capture.id.clone()), content)?;
                item.created = capture.first.stamp.clone();
                self.log_and_append(&item).await?;
                decided.add("", item);
            }
        }
        capture.settled = Some(settlement);
        decided.undo.entries.push(capture.id.to_string());
        self.store_capture(&capture, false).await
    }

    /// Writes a person's revision over an agent's: `kept`, or else what the item was before.
    async fn review_write(
        &mut self,
        entry: &InboxEntry,
        kept: Option<Content>,
        decided: &mut Decided,
    ) -> Result<()> {
        let current = &entry.item;
        let content = match (kept, entry.before.clone()) {
            (Some(kept), _) => kept,
            (None, Some(before)) => {
                let edit = Edit::replacing_with(&before);
                let moved = self.restored_after_renames(&edit, &before, current).await?;
                moved.unwrap_or(before)
            }
            (None, None) => Content {
                deleted: true,
                ..current.content.clone()
            },
        };
        let item = self.write_revision(current, content).await?;
        decided.add(&current.version, item);
        Ok(())
    }

    async fn settle_conflict(
        &mut self,
        conflict: &Conflict,
        kept: Option<Content>,
        decided: &mut Decided,
    ) -> Result<()> {
        // Only the conflict's own change was shown, and a person's save approves the whole text.
        if kept.is_some() && self.store.is_unreviewed(&conflict.current.id).await? {
            return Err(Undecidable::Unreviewed(conflict.current.id.clone()).into());
        }
        let is_stale = conflict.base.content != conflict.current.content;
        let (choice, edit) = match kept {
            None => (Choice::Reload, Edit::default()),
            Some(content) if content == conflict.mine.content && !is_stale => {
                (Choice::KeepMine, Edit::default())
            }
            Some(content) => (Choice::Merge, Edit::replacing_with(&content)),
        };
        let request = Resolve {
            choice,
            base_version: Some(conflict.current.version.clone()),
            draft: Some(conflict.draft),
            edit,
        };
        let Saved::Written(item) = self.resolve(&conflict.id, request).await? else {
            return Err(has_changed(&conflict.current));
        };
        decided.add(&conflict.current.version, item);
        decided.undo.entries.push(conflict.id.clone());
        Ok(())
    }

    /// Puts back in the inbox a capture, a conflict or a flag that this writer has settled.
    pub(super) async fn reopen(&mut self, id: &str) -> Result<()> {
        if let Some(mut conflict) = self.store.stored_conflict(id).await?
            && let Some((resolution, _)) = conflict.settled.take()
            && resolution.stamp.is_same_person(&self.stamp)
        {
            return self.store_conflict(&conflict).await;
        }
        if let Some(mut capture) = self.store.capture(id).await?
            && let Some(settlement) = capture.settled.take()
            && settlement.stamp.is_same_person(&self.stamp)
        {
            return self.store_capture(&capture, false).await;
        }
        if let Some(mut flag) = self.store.flag(id).await?
            && let Some(stamp) = flag.settled.take()
            && stamp.is_same_person(&self.stamp)
        {
            return self.store_flag(&flag).await;
        }
        Err(Failure::Invalid(t!("undo-entry-changed", id = id)))
    }
}

fn has_changed(item: &Item) -> Failure {
    Failure::Invalid(t!("entry-changed", title = item.content.title))
}

/// Adds to a validation error which entry it is about.
fn about_entry(failure: Failure, entry: &InboxEntry) -> Failure {
    let Failure::Invalid(cause) = failure else {
        return failure;
    };
    let title = &entry.item.content.title;
    Failure::Invalid(t!("at-entry", title = title, cause = cause))
}
