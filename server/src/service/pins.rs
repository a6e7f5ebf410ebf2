//! Moving pins after git's renames.

use std::collections::BTreeSet;
use std::sync::Arc;

use pathlore_core::api::Topic;
use pathlore_core::item::{Content, ItemId, Mention, Origin, Stamp};
use pathlore_core::path::{Moves, Pins, Tree};

use super::items::{existing, new_version};
use super::{Change, Result};

impl Change {
    /// `tree` stands in for the tracked files where those are behind.
    pub(super) async fn follow_new_moves(&mut self, tree: Option<Tree>) -> Result<Vec<Mention>> {
        let fresh = self.store.moves(true).await?;
        let pinned = self.pinned_near(&fresh).await?;
        self.store.mark_moves_followed().await?;
        if pinned.is_empty() {
            return Ok(Vec::new());
        }
        let tree = match tree {
            Some(tree) => Arc::new(tree),
            None => self.tree().await?,
        };
        let history = self.store.moves(false).await?;
        self.follow(pinned, &history, &tree).await
    }

    /// For items that come from a workspace which may not have read the latest renames.
    pub(super) async fn follow_past_moves(&mut self, items: &BTreeSet<ItemId>) -> Result<()> {
        let history = if items.is_empty() { Vec::new() } else { self.store.moves(false).await? };
        let mut pinned = self.pinned_near(&history).await?;
        pinned.retain(|(id, _)| items.contains(id));
        let tree = self.tree().await?;
        self.follow(pinned, &history, &tree).await.map(drop)
    }

    /// Takes pins back from the paths that `dropped` commits, oldest first, had moved them to.
    pub(super) async fn undo_moves(&mut self, dropped: &[Moves]) -> Result<Vec<Mention>> {
        let tree = self.tree().await?;
        let undone = Moves::undoing(dropped, &tree);
        let pinned = self.pinned_near(&undone).await?;
        self.follow(pinned, &undone, &tree).await
    }

    async fn pinned_near(&mut self, moves: &[Moves]) -> Result<Vec<(ItemId, Pins)>> {
        let vacated: Tree = moves.iter().flat_map(Moves::vacated).cloned().collect();
        let mut pinned = if vacated.files().len() == 0 { Vec::new() } else { self.store.all_pins().await? };
        pinned.retain(|(_, pins)| pins.are_near(&vacated));
        Ok(pinned)
    }

    async fn follow(
        &mut self,
        pinned: Vec<(ItemId, Pins)>,
        history: &[Moves],
        tree: &Tree,
    ) -> Result<Vec<Mention>> {
        let stamp = Stamp { origin: Origin::System, client: None, ..self.stamp.clone() };
        let mut moved = Vec::new();
        for (id, pins) in pinned {
            let item = existing(&mut self.store, &id).await?;
            if let Some((paths, pins)) = pins.follow(&item.content.paths, history, tree) {
                let next = item.next(Content { paths, ..item.content.clone() }, new_version(), stamp.clone());
                self.store.log(Topic::Item, Some(&id)).await?;
                self.store.add_revision(&next, &pins).await?;
                moved.push(next.mention());
            }
        }
        Ok(moved)
    }
}
