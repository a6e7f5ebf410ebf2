//! Creating and saving items.
//!
//! A save names the version that it started from, its *base*. If it conflicts with what others have
//! saved since, or its author may not make it, the text is kept as a conflict for a person to
//! settle.

use pathlore_core::api::Topic;
use pathlore_core::item::{Content, Edit, Item, ItemId, Origin, Outcome, Save};
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::path::{PinTimes, Scope};
use pathlore_core::t;

use super::items::load_revision;
use super::{Failure, Result, WorkspaceWriter};
use crate::platform::system::{random_id, random_text};

/// What became of a save.
pub(crate) enum Saved {
    Created(Item),
    Written(Item),
    Unchanged(Item),
    /// The item was left as it is, and the text waits in this conflict.
    Refused(Box<Conflict>),
}

/// A random name for a new revision, which a later save gives as its base.
pub(super) fn new_version() -> String {
    random_text::<16>()
}

impl WorkspaceWriter {
    pub(crate) async fn create(&mut self, mut content: Content) -> Result<Saved> {
        content.deleted = false;
        let content = self.normalize(content).await?;
        content.check_cost(None)?;
        self.check_superseded(&content.supersedes, None).await?;

        // Agents forget what they have written. A person who adds a duplicate means to.
        if self.stamp.origin == Origin::Agent {
            let duplicates = self.store.twins(&content).await?;
            if let Some(duplicate) = duplicates.into_iter().find(|item| !item.content.deleted) {
                return Ok(Saved::Unchanged(duplicate));
            }
        }
        if !self.may_write(&content) {
            return self.propose(content).await;
        }

        let item = self.first_revision(None, content)?;
        self.log_and_append(&item).await?;
        Ok(Saved::Created(item))
    }

    /// Keeps an agent's new item for a person to approve. It is stored as a conflict on a
    /// placeholder: an empty, deleted item, which binds nobody.
    async fn propose(&mut self, content: Content) -> Result<Saved> {
        let title = content.title.clone();
        let mut empty = Content::new(content.kind, title, String::new(), content.paths.clone());
        empty.deleted = true;

        let duplicates = self.store.twins(&empty).await?;
        let earlier = duplicates
            .into_iter()
            .find(|item| item.number == 1 && item.content == empty);
        let placeholder = match earlier {
            Some(placeholder) => placeholder,
            None => {
                let placeholder = self.first_revision(None, empty)?;
                self.log_and_append(&placeholder).await?;
                placeholder
            }
        };

        let draft = placeholder.draft(content, self.stamp.clone());
        let conflict = self
            .open_conflict(draft, placeholder.clone(), placeholder)
            .await?;
        Ok(Saved::Refused(conflict))
    }

    /// Applies an edit to an item. If it succeeds, the conflict in `save.resolves` is settled too.
    pub(crate) async fn save(&mut self, id: &ItemId, save: Save) -> Result<Saved> {
        let Save {
            base_version,
            resolves,
            edit,
        } = save;
        let current = self.item_to_save(id).await?;
        let base = self.load_base(&current, base_version).await?;
        if resolves.is_none()
            && let Some(own) = self.own_waiting_addition(&current).await?
        {
            return self.amend(own, current, &edit).await;
        }
        let resolves = match resolves {
            Some(conflict) => Some(self.conflict_to_settle(&current, &conflict).await?),
            None => None,
        };
        let is_empty_edit = edit == Edit::default();
        if base.content.deleted && edit.deleted.is_none() && !is_empty_edit {
            return Err(Failure::Deleted(id.clone()));
        }

        let mut mine = self.normalize(edit.applied_to(&base.content)).await?;
        self.check_not_placeholder(id, &mine).await?;
        self.check_cost_of_edit(&mine, &base).await?;
        self.check_superseded(&mine.supersedes, Some(&base)).await?;
        if let Some(moved) = self.restored_after_renames(&edit, &mine, &base).await? {
            mine = moved;
        }

        let outcome = if is_empty_edit {
            Outcome::Unchanged
        } else {
            self.outcome_of_saving(&mine, &base, &current).await?
        };
        let written = match outcome {
            Outcome::Unchanged => None,
            Outcome::Write(content) => Some(self.write_revision(&current, content).await?),
            Outcome::Conflict => {
                let draft = base.draft(mine, self.stamp.clone());
                let conflict = match resolves {
                    Some(earlier) if earlier.is_continued_by(&draft) => {
                        self.continue_conflict(earlier, draft, base, current)
                            .await?
                    }
                    _ => self.open_conflict(draft, base, current).await?,
                };
                return Ok(Saved::Refused(conflict));
            }
        };

        if let Some(stored) = resolves {
            let result = written.as_ref().unwrap_or(&current);
            let choice = stored.choice_implied_by(&current, result);
            self.settle(stored, choice, &current, result).await?;
        }
        Ok(match written {
            Some(item) => Saved::Written(item),
            None => Saved::Unchanged(current),
        })
    }

    /// An agent is given a captured note's id like any other, and may well try to change it.
    pub(super) async fn item_to_save(&mut self, id: &ItemId) -> Result<Item> {
        if let Some(item) = self.store.item(id).await? {
            return Ok(item);
        }
        match self.store.capture(id.as_str()).await? {
            Some(capture) if capture.settled.is_none() => {
                Err(Failure::Invalid(t!("item-is-captured", id = id)))
            }
            _ => Err(Failure::NoSuchItem(id.clone())),
        }
    }

    /// Catches a mistyped id in `supersedes`. Ids that `base` already had are not checked, since an
    /// import may name items that never arrived.
    pub(super) async fn check_superseded(
        &mut self,
        ids: &[ItemId],
        base: Option<&Item>,
    ) -> Result<()> {
        for id in ids {
            if let Some(base) = base {
                if base.content.supersedes.contains(id) {
                    continue;
                }
                if base.id == *id {
                    return Err(Failure::Invalid(t!("supersedes-itself")));
                }
            }
            if self.store.item(id).await?.is_none() {
                return Err(Failure::Invalid(t!("supersedes-unknown", id = id)));
            }
        }
        Ok(())
    }

    /// Loads the revision that a save says it started from.
    pub(super) async fn load_base(
        &mut self,
        current: &Item,
        version: Option<String>,
    ) -> Result<Item> {
        let version = version.unwrap_or_default();
        if version.is_empty() {
            return Err(Failure::VersionRequired);
        }
        if version == current.version {
            return Ok(current.clone());
        }
        let base = self
            .store
            .revision_by_version(&current.id, &version)
            .await?;
        base.ok_or(Failure::UnknownVersion(version))
    }

    /// Decides whether saving `mine`, an edit of `base`, writes, does nothing or conflicts.
    pub(super) async fn outcome_of_saving(
        &mut self,
        mine: &Content,
        base: &Item,
        current: &Item,
    ) -> Result<Outcome> {
        let since_base = self.deciding_revisions(base, current).await?;
        Ok(match Outcome::of_saving(mine, base, &since_base) {
            // A write that its author may not make waits as a proposal, for a person to settle.
            Outcome::Write(content) if !self.may_replace(&current.content, &content) => {
                Outcome::Conflict
            }
            outcome => outcome,
        })
    }

    /// The revisions after `base`, oldest first, but none from before the latest rival edit. One
    /// such edit decides the outcome of a save, however many there have been.
    async fn deciding_revisions(&mut self, base: &Item, current: &Item) -> Result<Vec<Item>> {
        let mut revisions = Vec::new();
        for number in (base.number + 1..=current.number).rev() {
            let revision = if number == current.number {
                current.clone()
            } else {
                load_revision(&mut self.store, &current.id, number).await?
            };
            let is_rival_edit = revision.is_rival_edit();
            revisions.push(revision);
            if is_rival_edit {
                break;
            }
        }
        revisions.reverse();
        Ok(revisions)
    }

    /// An agent may not write a strict rule, nor anything else while the settings hold its writes.
    fn may_write(&self, content: &Content) -> bool {
        !self.is_held && content.may_be_written_by(self.stamp.origin)
    }

    pub(super) fn may_replace(&self, old: &Content, new: &Content) -> bool {
        self.may_write(old) && self.may_write(new)
    }

    /// Makes revision 1 of an item, without storing it. With no `id`, it gets a random one.
    pub(super) fn first_revision(&self, id: Option<ItemId>, content: Content) -> Result<Item> {
        if !content.may_be_written_by(self.stamp.origin) {
            return Err(Failure::StrictRule);
        }
        let id = id.unwrap_or_else(random_id);
        Ok(Item::first(id, content, new_version(), self.stamp.clone()))
    }

    /// Stores `content` as the revision after `current`.
    pub(super) async fn write_revision(
        &mut self,
        current: &Item,
        content: Content,
    ) -> Result<Item> {
        let mut item = current.next(content, new_version(), self.stamp.clone());
        if self.keeps_review && !item.content.deleted {
            item.reviewed &= self.text_was_reviewed(current).await?;
        }
        self.log_and_append(&item).await?;
        Ok(item)
    }

    /// Deleting an item does not vouch for its text, so this asks the last revision that was live.
    async fn text_was_reviewed(&mut self, current: &Item) -> Result<bool> {
        if !current.content.deleted {
            return Ok(current.reviewed);
        }
        let revisions = self
            .store
            .revisions(&current.id, 1..=current.number)
            .await?;
        let last_live = revisions.iter().rfind(|old| !old.content.deleted);
        Ok(last_live.unwrap_or(current).reviewed)
    }

    /// Stores a revision, with an entry of its own in the log.
    pub(super) async fn log_and_append(&mut self, item: &Item) -> Result<()> {
        self.store.log(Topic::Item, Some(&item.id)).await?;
        self.append(item).await
    }

    /// Stores a revision under the latest entry in the log, which the caller must have made.
    pub(super) async fn append(&mut self, item: &Item) -> Result<()> {
        let old_pins = if item.number == 1 {
            PinTimes::default()
        } else {
            self.store.pins(&item.id).await?
        };
        let pins = old_pins.saved(&item.content.scopes(), self.stamp.at);
        self.store.add_revision(item, &pins).await?;
        self.note_task(item.id.as_str()).await
    }

    /// Lets the inbox say what an agent was working on when it wrote `entry`.
    pub(super) async fn note_task(&mut self, entry: &str) -> Result<()> {
        if self.stamp.origin == Origin::Agent {
            self.store.set_task(entry, self.task.as_deref()).await?;
        }
        Ok(())
    }

    /// Spells the content's paths as the repository spells them, and validates it.
    pub(super) async fn normalize(&mut self, mut content: Content) -> Result<Content> {
        let corrector = &self.workspace.environment.corrector;
        let may_change = |scope: &Scope| corrector.may_change(scope.spelling());
        // The tree is slow to load, and most paths need no correction.
        if content
            .paths
            .iter()
            .chain(&content.requires)
            .any(may_change)
        {
            let tree = self.tree().await?;
            let corrector = &self.workspace.environment.corrector;
            for scope in content.paths.iter_mut().chain(&mut content.requires) {
                let path = corrector.spell(scope.spelling(), |path| tree.has(path))?;
                *scope = path.try_into()?;
            }
        }
        Ok(content.validated()?)
    }

    /// Refuses content that is too costly for hooks, unless a revision up to `base` cost as much.
    /// Every revision can be restored, whichever limits held when it was saved.
    async fn check_cost_of_edit(&mut self, mine: &Content, base: &Item) -> Result<()> {
        let Err(too_costly) = mine.check_cost(Some(&base.content)) else {
            return Ok(());
        };
        let mut revisions = self.store.revisions(&base.id, 1..=base.number).await?;
        revisions.dedup_by(|a, b| {
            a.content.forbid == b.content.forbid && a.content.scopes() == b.content.scopes()
        });
        for earlier in revisions {
            if mine.check_cost(Some(&earlier.content)).is_ok() {
                return Ok(());
            }
        }
        Err(too_costly.into())
    }
}
