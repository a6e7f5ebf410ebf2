//! The cache of [`StoredPathFacts`]: each file's and folder's co-change partners, computed in
//! advance.
//!
//! Unlike the other indexes, path facts cannot be updated in part. New work means computing all of
//! them again, which can take seconds.

use std::time::Instant;

use pathlore_core::api::Topic;
use pathlore_core::retrieval::PathFacts;
use pathlore_core::snapshot::StoredPathFacts;

use super::indexes::{Cached, Writes};
use super::{Result, WorkspaceReader};
use crate::store::Position;

/// For a client that accepts stale path facts, the cached ones stay valid for this many times as
/// long as they took to compute.
const LIFETIME_FACTOR: u32 = 30;

const INVALIDATED_BY: &[Topic] = &[Topic::Work, Topic::Retraction, Topic::Paths];

impl WorkspaceReader {
    /// Returns the path facts, computing them again if there has been new work.
    ///
    /// With `accept_stale`, the cached ones are returned until they expire: see
    /// [`LIFETIME_FACTOR`].
    pub(super) async fn path_facts(
        &mut self,
        accept_stale: bool,
    ) -> Result<Cached<StoredPathFacts>> {
        let workspace = self.workspace.clone();
        let mut cache = workspace.use_indexes().path_facts.lock().await;
        let mut path_facts = match cache.take() {
            Some(path_facts) => path_facts,
            None => {
                let on_disk = self.indexes_on_disk().await?;
                on_disk
                    .map(|on_disk| on_disk.path_facts)
                    .unwrap_or_default()
            }
        };

        let head = self.store.head().await?;
        let is_stale = self.are_places_stale(&path_facts.position, &head).await?;
        let expiry = &workspace.indexes.places_expiry;
        let is_unexpired = expiry.get().is_some_and(|expiry| Instant::now() < expiry);
        if accept_stale && is_unexpired && path_facts.position.epoch == head.epoch {
            *cache = Some(path_facts.clone());
            return Ok(path_facts);
        }

        if is_stale || !path_facts.index.has_cochange() {
            let start = Instant::now();
            let cochange = self.unlocked_cochange_if_possible().await;
            let tree = self.tree().await?;
            path_facts.index = self
                .heavy(move || StoredPathFacts::new(cochange.as_deref(), &tree))
                .await;
            expiry.set(Some(start + start.elapsed() * LIFETIME_FACTOR));
        }
        path_facts.position = head;
        *cache = Some(path_facts.clone());
        Ok(path_facts)
    }

    /// Returns the cached path facts if they are current and using them saves loading the co-change
    /// index. This never waits for a lock.
    pub(super) async fn places_instead_of_cochange(&mut self) -> Result<Option<StoredPathFacts>> {
        let indexes = self.workspace.use_indexes();
        if !indexes.is_cochange_unloaded() {
            return Ok(None);
        }
        let cached = indexes.path_facts.try_lock().map(|cache| cache.clone());
        let Ok(Some(path_facts)) = cached else {
            return Ok(None);
        };

        let head = self.store.head().await?;
        let is_stale = self.are_places_stale(&path_facts.position, &head).await?;
        if is_stale || !path_facts.index.has_cochange() {
            return Ok(None);
        }
        Ok(Some(path_facts.index))
    }

    pub(super) async fn are_places_stale(
        &mut self,
        computed_at: &Position,
        head: &Position,
    ) -> Result<bool> {
        let writes = Writes::between(&mut self.store, computed_at, head).await?;
        Ok(writes.touch_any(INVALIDATED_BY))
    }
}
