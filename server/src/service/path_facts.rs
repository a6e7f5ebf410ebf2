//! The cache of [`StoredPathFacts`]: each file's and folder's co-change partners, computed in
//! advance.
//!
//! Computing them can take seconds. So a workspace that keeps its snapshot on disk also keeps the
//! history that they were computed from, with which the next few tasks are taken in.

use std::time::Instant;

use pathlore_core::api::Topic;
use pathlore_core::cochange::StoredHistory;
use pathlore_core::retrieval::PathFacts;
use pathlore_core::snapshot::{RecentWork, StoredPathFacts};
use tokio::sync::OwnedMutexGuard;

use super::indexes::{Cached, Writes};
use super::{Result, WorkspaceReader};
use crate::platform::system::{self, blocking};
use crate::platform::threads::{self, PATH_FACTS};
use crate::store::Position;

/// For a client that accepts stale path facts, the cached ones stay valid for this many times as
/// long as they took to compute.
const LIFETIME_FACTOR: u32 = 30;

const CHANGED_BY: &[Topic] = &[Topic::Work, Topic::Retraction, Topic::Paths];

/// After these writes, path facts cannot be updated, and are computed again.
const INVALIDATED_BY: &[Topic] = &[Topic::Retraction, Topic::Paths];

/// What a caller accepts instead of path facts that are computed from all the work so far.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tolerance {
    Exact,
    /// Facts that were exact a moment ago: see [`LIFETIME_FACTOR`].
    Stale,
    /// Facts that have been [updated](StoredPathFacts::updated) with the latest tasks.
    Updated,
}

impl WorkspaceReader {
    /// Returns the path facts, by the cheapest way that `tolerance` allows.
    pub(super) async fn path_facts(
        &mut self,
        tolerance: Tolerance,
    ) -> Result<Cached<StoredPathFacts>> {
        self.store.release();
        let cache = self.workspace.use_indexes().path_facts.clone();
        let mut cache = cache.lock_owned().await;
        // Another process may have done the work already.
        if let Some(newer) = self.path_facts_on_disk_after(cache.as_ref()).await? {
            *cache = Some(newer);
        }
        let cached = cache.clone().unwrap_or_default();
        let head = self.store.head().await?;

        let is_acceptable = tolerance == Tolerance::Updated || cached.index.is_exact();
        let expiry = self.workspace.indexes.places_expiry.get();
        if is_acceptable
            && tolerance == Tolerance::Stale
            && expiry.is_some_and(|expiry| Instant::now() < expiry)
            && cached.position.epoch == head.epoch
        {
            return Ok(cached);
        }

        let mut index = None;
        if is_acceptable && cached.index.has_cochange() {
            if !self.are_path_facts_stale(&cached.position, &head).await? {
                index = Some(cached.index);
            } else if tolerance == Tolerance::Updated {
                index = self.update_path_facts(cached, &head).await?;
            }
        }
        let Some(index) = index else {
            return self.compute_path_facts(head, cache).await;
        };
        let current = Cached {
            index,
            position: head,
        };
        *cache = Some(current.clone());
        Ok(current)
    }

    /// Computes the facts of every path. They reach `cache` even if the caller has left by then.
    async fn compute_path_facts(
        &mut self,
        head: Position,
        mut cache: OwnedMutexGuard<Option<Cached<StoredPathFacts>>>,
    ) -> Result<Cached<StoredPathFacts>> {
        let cochange = self.lock_cochange_if_possible().await.as_deref().cloned();
        let tree = self.tree().await?;
        let workspace = self.workspace.clone();
        self.store.release();

        let compute = move || {
            let start = Instant::now();
            let index = cochange.as_ref().map(|cochange| &*cochange.index);
            let facts = StoredPathFacts::new(index, &tree);
            if let Some(files) = &workspace.environment.snapshot_files
                && let Some(Cached { index, position }) = &cochange
            {
                let label = format!("{position} {}", facts.part().name());
                // Without the history, the next task only costs more.
                let _ = files.write_history(&StoredHistory::new(index, &label));
            }

            let expiry = start + start.elapsed() * LIFETIME_FACTOR;
            workspace.indexes.places_expiry.set(Some(expiry));
            let computed = Cached {
                index: facts,
                position: head,
            };
            *cache = Some(computed.clone());
            computed
        };
        Ok(PATH_FACTS.run(|| threads::with_low_priority(compute)).await)
    }

    /// Takes in the work up to `head`. Returns `None` if the facts have to be computed instead.
    async fn update_path_facts(
        &mut self,
        cached: Cached<StoredPathFacts>,
        head: &Position,
    ) -> Result<Option<StoredPathFacts>> {
        let files = self.workspace.environment.snapshot_files.as_ref();
        let Some(history) = files.and_then(|files| files.history()) else {
            return Ok(None);
        };
        let Some(stored_at) = position_of(&history, &cached.index) else {
            return Ok(None);
        };
        // Either can be the earlier: a write may land while the facts are being computed.
        for since in [&stored_at, &cached.position] {
            let writes = Writes::between(&mut self.store, since, head).await?;
            if writes.touch_any(INVALIDATED_BY) {
                return Ok(None);
            }
        }

        // A unit's key is its write's number and its ordinal in that write.
        let after = (stored_at.seq, i64::MAX);
        let one_too_many = RecentWork::MAX_UNITS + 1;
        let mut units = Vec::new();
        let mut reflected = 0;
        for ((seq, _), source, unit) in self.store.units(after, head.seq, one_too_many).await? {
            if seq <= cached.position.seq {
                reflected += 1;
            }
            units.push((source, unit));
        }

        let updated = blocking(move || {
            let work = RecentWork {
                history: &history,
                units,
                reflected,
            };
            cached.index.updated(work, system::now())
        });
        Ok(updated.await)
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
        let is_stale = self
            .are_path_facts_stale(&path_facts.position, &head)
            .await?;
        if is_stale || !path_facts.index.has_cochange() {
            return Ok(None);
        }
        Ok(Some(path_facts.index))
    }

    pub(super) async fn are_path_facts_stale(
        &mut self,
        position: &Position,
        head: &Position,
    ) -> Result<bool> {
        let writes = Writes::between(&mut self.store, position, head).await?;
        Ok(writes.touch_any(CHANGED_BY))
    }
}

/// The position in the log at which `history` was stored, if `facts` were computed from it.
fn position_of(history: &StoredHistory, facts: &StoredPathFacts) -> Option<Position> {
    let (position, facts_name) = history.label().split_once(' ')?;
    if facts_name != facts.part().name() {
        return None;
    }
    Position::parse(position)
}
