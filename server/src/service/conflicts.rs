//! Opening, listing and settling conflicts.
//!
//! The database holds a [`StoredConflict`]: the refused text, and how it was settled. Clients get a
//! [`Conflict`], which sets that text beside the revision it started from and the one it met.

use pathlore_core::api::{ConflictPage, Resolve, Topic};
use pathlore_core::item::{Content, Edit, Item, ItemId, Origin, Outcome};
use pathlore_core::merge::conflict::{Choice, Conflict, Resolution, StoredConflict};
use pathlore_core::{rule_files, t};

use super::items::{load_item, load_revision};
use super::{Failure, Page, Result, Saved, WorkspaceReader, WorkspaceWriter};
use crate::platform::system::random_text;
use crate::store::Reader;

async fn load_stored_conflict(store: &mut Reader, id: &str) -> Result<StoredConflict> {
    let conflict = store.stored_conflict(id).await?;
    conflict.ok_or_else(|| Failure::NoSuchConflict(id.to_owned()))
}

/// An open conflict is shown against the item's newest revision, and a settled one against the
/// revision that was newest when it was settled.
pub(super) async fn to_conflict(store: &mut Reader, conflict: StoredConflict) -> Result<Conflict> {
    let id = &conflict.mine.id;
    let base = load_revision(store, id, conflict.mine.number).await?;
    let current = match conflict.settled {
        Some((_, against)) => load_revision(store, id, against).await?,
        None => load_item(store, id).await?,
    };
    Ok(conflict.against(base, current))
}

impl WorkspaceReader {
    pub(crate) async fn conflict(&mut self, id: &str) -> Result<Conflict> {
        let conflict = load_stored_conflict(&mut self.store, id).await?;
        to_conflict(&mut self.store, conflict).await
    }

    /// Lists conflicts, newest first.
    pub(crate) async fn conflicts(&mut self, settled: bool, page: Page) -> Result<ConflictPage> {
        let window = page.window(&mut self.store).await?;
        let mut rows = self
            .store
            .stored_conflicts(settled, window.after.as_deref(), window.size + 1)
            .await?;
        let next = window.close(&mut rows, |(key, _)| key.clone());
        self.conflict_page(rows, next).await
    }

    /// Lists one item's conflicts, open and settled, newest first.
    pub(crate) async fn item_conflicts(&mut self, id: &ItemId, page: Page) -> Result<ConflictPage> {
        load_item(&mut self.store, id).await?;
        let window = page.window(&mut self.store).await?;
        let mut rows = self
            .store
            .stored_conflicts_of(id, window.after.as_deref(), window.size + 1)
            .await?;
        let next = window.close(&mut rows, |(key, _)| key.clone());
        self.conflict_page(rows, next).await
    }

    async fn conflict_page(
        &mut self,
        rows: Vec<(String, StoredConflict)>,
        next: Option<String>,
    ) -> Result<ConflictPage> {
        let mut conflicts = Vec::new();
        for (_, conflict) in rows {
            conflicts.push(to_conflict(&mut self.store, conflict).await?);
        }
        Ok(ConflictPage { conflicts, next })
    }
}

impl WorkspaceWriter {
    /// Keeps a refused `draft` as an open conflict. If one holds it already, returns that one.
    pub(super) async fn open_conflict(
        &mut self,
        draft: Item,
        base: Item,
        current: Item,
    ) -> Result<Box<Conflict>> {
        for earlier in self.store.open_conflicts_like(&draft).await? {
            if earlier.is_repeated_by(&draft) {
                return Ok(Box::new(to_conflict(&mut self.store, earlier).await?));
            }
        }

        let mut conflict = StoredConflict::new(random_text::<10>(), draft);
        conflict.is_held = self.is_held;
        self.store_conflict(&conflict).await?;
        self.note_task(&conflict.id).await?;
        Ok(Box::new(conflict.against(base, current)))
    }

    /// Keeps a refused `draft` as the newest text of a conflict that is already open.
    pub(super) async fn continue_conflict(
        &mut self,
        mut conflict: StoredConflict,
        draft: Item,
        base: Item,
        current: Item,
    ) -> Result<Box<Conflict>> {
        conflict.continue_with(draft);
        conflict.is_held |= self.is_held;
        self.store_conflict(&conflict).await?;
        Ok(Box::new(conflict.against(base, current)))
    }

    /// Settles a conflict as the caller chose.
    ///
    /// The choice is itself a save, based on the revision that the caller saw. It is refused if it
    /// conflicts with a later revision, or if the conflict's own text has changed in the meantime.
    pub(crate) async fn resolve(&mut self, id: &str, request: Resolve) -> Result<Saved> {
        let Resolve {
            choice,
            base_version,
            draft: seen_draft,
            edit,
        } = request;
        let mut stored = load_stored_conflict(&mut self.store, id).await?;
        let current = load_item(&mut self.store, &stored.mine.id).await?;
        self.check_may_settle(&stored, &current)?;
        // Reloading keeps whatever the item says now, so it needs no version.
        let seen = if choice == Choice::Reload && base_version.is_none() {
            current.clone()
        } else {
            self.load_base(&current, base_version).await?
        };
        let base = load_revision(&mut self.store, &current.id, stored.mine.number).await?;
        let since_base = self
            .store
            .revisions(&current.id, base.number + 1..=seen.number)
            .await?;

        let chosen = stored.outcome(&base, &since_base, choice, &edit)?;
        let mut chosen = rule_files::settled_with(&stored, chosen);
        if choice != Choice::Reload {
            chosen = self.normalize(chosen).await?;
            // Either side was within the limits that held when it was saved.
            if chosen.check_cost(Some(&stored.mine.content)).is_err() {
                chosen.check_cost(Some(&current.content))?;
            }
            if self.is_held || (stored.is_held && self.stamp.origin == Origin::Agent) {
                return Err(Failure::ReviewFirst);
            }
            if !self.may_replace(&current.content, &chosen) {
                return Err(Failure::StrictRule);
            }
        }
        let attempt = seen.draft(chosen, self.stamp.clone());

        // Two people may settle it at once. If the second wrote new text, that must not be lost.
        if let Some((resolution, _)) = &stored.settled {
            let has_new_text = choice == Choice::Merge
                && edit != Edit::default()
                && attempt.content != current.content;
            if !has_new_text {
                return Err(Failure::SettledAlready(resolution.stamp.who()));
            }
            let conflict = self.open_conflict(attempt, seen, current).await?;
            return Ok(Saved::Refused(conflict));
        }

        let saw_older_draft = seen_draft.is_some_and(|draft| draft != stored.draft);
        let outcome = if saw_older_draft {
            Outcome::Conflict
        } else {
            self.outcome_of_saving(&attempt.content, &seen, &current)
                .await?
        };
        let item = match outcome {
            Outcome::Unchanged => current.clone(),
            Outcome::Write(content) => self.write_revision(&current, content).await?,
            Outcome::Conflict => {
                if choice == Choice::Merge && stored.note_attempt(attempt) {
                    self.store_conflict(&stored).await?;
                }
                return Ok(Saved::Refused(Box::new(stored.against(base, current))));
            }
        };
        self.settle(stored, choice, &current, &item).await?;
        Ok(Saved::Written(item))
    }

    /// If `item` only holds a place for one that this agent has added under `review_first`, the
    /// conflict in which that waits.
    pub(super) async fn own_waiting_addition(
        &mut self,
        item: &Item,
    ) -> Result<Option<StoredConflict>> {
        if !self.is_held || !item.content.deleted || item.number > 1 {
            return Ok(None);
        }
        let mut conflicts = self.store.conflicts_of(&item.id).await?;
        conflicts.retain(|one| one.settled.is_none() && one.is_by(&self.stamp));
        Ok(conflicts.pop())
    }

    /// Applies an agent's `edit` to its `own` item that waits. Deleting that withdraws it.
    pub(super) async fn amend(
        &mut self,
        own: StoredConflict,
        placeholder: Item,
        edit: &Edit,
    ) -> Result<Saved> {
        let content = self.normalize(edit.applied_to(&own.mine.content)).await?;
        if content.deleted {
            self.settle(own, Choice::Reload, &placeholder, &placeholder)
                .await?;
            return Ok(Saved::Unchanged(placeholder));
        }
        content.check_cost(None)?;
        self.check_superseded(&content.supersedes, Some(&own.mine))
            .await?;
        let draft = placeholder.draft(content, self.stamp.clone());
        let conflict = self.continue_conflict(own, draft, placeholder.clone(), placeholder);
        Ok(Saved::Refused(conflict.await?))
    }

    /// Refuses to restore the placeholder of a proposed item, which would be an item with no text.
    pub(super) async fn check_not_placeholder(
        &mut self,
        id: &ItemId,
        mine: &Content,
    ) -> Result<()> {
        if mine.deleted || !mine.body.is_empty() {
            return Ok(());
        }
        let first = load_revision(&mut self.store, id, 1).await?;
        if first.is_placeholder_restored_by(mine) {
            return Err(Failure::Invalid(t!("restore-placeholder", id = id)));
        }
        Ok(())
    }

    /// Loads the conflict `id` in order to settle it. It must be one of `item`'s.
    pub(super) async fn conflict_to_settle(
        &mut self,
        item: &Item,
        id: &str,
    ) -> Result<StoredConflict> {
        let conflict = load_stored_conflict(&mut self.store, id).await?;
        if conflict.mine.id != item.id {
            return Err(Failure::NoSuchConflict(id.to_owned()));
        }
        self.check_may_settle(&conflict, item)?;
        Ok(conflict)
    }

    fn check_may_settle(&self, conflict: &StoredConflict, current: &Item) -> Result<()> {
        let may_settle = if self.is_held {
            conflict.is_by(&self.stamp)
        } else {
            conflict.may_be_settled_by(&self.stamp, &current.content)
        };
        if conflict.settled.is_none() && !may_settle {
            return Err(Failure::OthersProposal);
        }
        Ok(())
    }

    /// Records that `choice`, made against the revision `against`, led to the revision `result`.
    /// If the conflict is settled already, the first choice stays on record.
    pub(super) async fn settle(
        &mut self,
        mut conflict: StoredConflict,
        choice: Choice,
        against: &Item,
        result: &Item,
    ) -> Result<()> {
        if conflict.settled.is_some() {
            return Ok(());
        }
        let resolution = Resolution {
            choice,
            stamp: self.stamp.clone(),
            number: result.number,
        };
        conflict.settled = Some((resolution, against.number));
        self.store_conflict(&conflict).await
    }

    /// Adds or replaces a conflict, with an entry in the log.
    pub(super) async fn store_conflict(&mut self, conflict: &StoredConflict) -> Result<()> {
        let item = &conflict.mine.id;
        self.store.log(Topic::Conflict, Some(item)).await?;
        self.store.put_conflict(conflict).await?;
        Ok(())
    }
}
