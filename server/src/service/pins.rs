//! Keeping items pinned to their files when git renames those files.
//!
//! Core decides where each pin goes. This finds the items that may be affected, and stores a new
//! revision of each one that moves, or a proposal if it may not move unasked.

use std::collections::BTreeSet;
use std::sync::Arc;

use pathlore_core::api::{Topic, WorkReport};
use pathlore_core::item::{
    Content, Edit, Followed, Item, ItemId, Origin, RenameHistory, ReportedMoves,
};
use pathlore_core::path::{PinTimes, Scope, Tree};

use super::items::load_item;
use super::save::new_version;
use super::{Result, WorkspaceWriter};

/// This many revisions of an item are quicker to read than the workspace's renames.
const SHORT_HISTORY: u32 = 32;

impl WorkspaceWriter {
    /// Follows the renames that were recorded since the last call, and reports the items affected.
    ///
    /// Pass `tree` if the stored list of tracked files does not reflect those renames yet.
    pub(super) async fn follow_new_moves(&mut self, tree: Option<Tree>) -> Result<WorkReport> {
        let unfollowed = RenameHistory::new(self.store.unfollowed_moves().await?);
        let candidates = self.items_pinned_near(&unfollowed).await?;
        self.store.mark_moves_followed().await?;
        if candidates.is_empty() {
            return Ok(WorkReport::default());
        }

        let tree = match tree {
            Some(tree) => Arc::new(tree),
            None => self.tree().await?,
        };
        let history = self.rename_history().await?;
        self.move_pins(candidates, &history, &tree).await
    }

    /// Follows every known rename for the given items. They come from another workspace, which may
    /// not have read the latest commits.
    pub(super) async fn follow_past_moves(&mut self, items: &BTreeSet<ItemId>) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let history = self.rename_history().await?;
        let mut candidates = self.items_pinned_near(&history).await?;
        candidates.retain(|(id, _)| items.contains(id));

        let tree = self.tree().await?;
        self.move_pins(candidates, &history, &tree).await?;
        Ok(())
    }

    /// If `edit` brings back a deleted item or an earlier revision, and its files have been renamed
    /// since, returns `mine` with its scopes where they are now. `mine` is `edit` applied to `base`.
    ///
    /// An edit that gives paths without a body is a deliberate move, and is left alone.
    pub(super) async fn restored_after_renames(
        &mut self,
        edit: &Edit,
        mine: &Content,
        base: &Item,
    ) -> Result<Option<Content>> {
        let scopes = mine.scopes();
        let changes_paths = scopes != base.content.scopes();
        let undeletes = base.content.deleted && !mine.deleted;
        let may_revert = changes_paths && edit.body.is_some();
        if !undeletes && !may_revert {
            return Ok(None);
        }

        // Few edits restore anything, and few files are renamed. Whichever is cheaper to rule out
        // goes first.
        if base.number > SHORT_HISTORY && !self.may_have_moved(&scopes).await? {
            return Ok(None);
        }

        let revisions = self.store.revisions(&base.id, 1..=base.number).await?;
        let restored_index = if may_revert {
            revisions.iter().rposition(|Item { content: old, .. }| {
                // A client that does not know `requires` restores a revision without it.
                let requires_the_same = edit.requires.is_none() || old.requires == mine.requires;
                old.paths == mine.paths && old.body == mine.body && requires_the_same
            })
        } else if changes_paths {
            None
        } else {
            revisions.len().checked_sub(1)
        };
        let Some(restored_index) = restored_index else {
            return Ok(None);
        };

        let tree = self.tree().await?;
        let saves = revisions[..=restored_index]
            .iter()
            .map(|item| (item.content.scopes(), item.updated.at));
        let pins = PinTimes::restored(saves, &tree).saved(&scopes, self.stamp.at);
        let history = self.rename_history().await?;
        let moves = history.followed_by(mine);
        let pins = pins.corrected(self.stamp.at, moves, &tree);
        let followed = mine.following(&pins, moves, &tree);
        Ok(followed.map(|(content, _)| content))
    }

    /// False if no rename leads away from any of `scopes`, however long ago they were pinned.
    async fn may_have_moved(&mut self, scopes: &[Scope]) -> Result<bool> {
        let vacated = self.rename_history().await?.vacated();
        let pins = PinTimes::default().saved(scopes, self.stamp.at);
        if !pins.are_near(&vacated) {
            return Ok(false);
        }
        let tree = self.tree().await?;
        Ok(scopes.iter().any(|scope| scope.may_move(&vacated, &tree)))
    }

    /// Moves pins back after commits were retracted. `retracted` has their renames, oldest first.
    pub(super) async fn undo_moves(&mut self, retracted: Vec<ReportedMoves>) -> Result<WorkReport> {
        let tree = self.tree().await?;
        let reversed = RenameHistory::undoing(retracted, &tree);
        let candidates = self.items_pinned_near(&reversed).await?;
        self.move_pins(candidates, &reversed, &tree).await
    }

    async fn rename_history(&mut self) -> Result<RenameHistory> {
        Ok(RenameHistory::new(self.store.all_moves().await?))
    }

    /// The items that `history` may affect.
    async fn items_pinned_near(
        &mut self,
        history: &RenameHistory,
    ) -> Result<Vec<(ItemId, PinTimes)>> {
        let vacated = history.vacated();
        if vacated.files().len() == 0 {
            return Ok(Vec::new());
        }
        let mut items = self.store.all_pins().await?;
        items.retain(|(_, pins)| pins.are_near(&vacated));
        Ok(items)
    }

    /// Stores a revision or a proposal for each candidate whose paths `history` changes.
    async fn move_pins(
        &mut self,
        candidates: Vec<(ItemId, PinTimes)>,
        history: &RenameHistory,
        tree: &Tree,
    ) -> Result<WorkReport> {
        let mut report = WorkReport::default();
        for (id, pins) in candidates {
            let mut item = load_item(&mut self.store, &id).await?;
            let Followed { moved, proposed } =
                history.follow(&item, &pins, tree, &self.stamp, new_version());

            if let Some((revision, pins)) = moved {
                self.store.log(Topic::Item, Some(&id)).await?;
                self.store.add_revision(&revision, &pins).await?;
                report.moved.push(revision.mention());
                item = revision;
            }
            if let Some(draft) = proposed
                && !self.was_proposed(&draft).await?
            {
                report.proposed.push(item.mention());
                self.open_conflict(draft, item.clone(), item).await?;
            }
        }
        Ok(report)
    }

    /// Whether the same report has led to this move being proposed before. History is replayed
    /// after every rename nearby, which must not bring back what a person has declined.
    async fn was_proposed(&mut self, draft: &Item) -> Result<bool> {
        let conflicts = self.store.conflicts_of(&draft.id).await?;
        Ok(conflicts.iter().any(|earlier| {
            // An agent that withdraws the proposal has not decided anything.
            let was_withdrawn = matches!(
                &earlier.settled,
                Some((resolution, _)) if resolution.stamp.origin == Origin::Agent
            );
            !was_withdrawn
                && earlier.mine.updated == draft.updated
                && earlier.mine.content.scopes() == draft.content.scopes()
        }))
    }
}
