//! A workspace's in-memory indexes.
//!
//! Whoever asks for one gets it with every write up to the log's head. They catch up separately, so
//! one can fail while the others answer.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pathlore_core::api::Topic;
use pathlore_core::browse::Catalogue;
use pathlore_core::capture::CaptureIndex;
use pathlore_core::cochange::CoChange;
use pathlore_core::index::{IndexInput, Knowledge, SEGMENT_ITEMS};
use pathlore_core::path::Tree;
use pathlore_core::snapshot::StoredPathFacts;
use pathlore_core::t;
use tokio::sync::Mutex;

use super::analyses::Analyses;
use super::shared_index::{Index, LastWrites, Locked, SharedIndex};
use super::usage::LoadedUsage;
use super::{Result, Workspace, WorkspaceReader, WorkspaceWriter};
use crate::platform::system;
use crate::store::{Position, Reader};

/// Units of work are read in batches of this size, so that a long history is never in memory twice.
const UNITS_PER_BATCH: usize = 10_000;

#[derive(Default)]
pub(super) struct Indexes {
    pub path_facts: Arc<Mutex<Option<Cached<StoredPathFacts>>>>,
    knowledge: SharedIndex<Knowledge>,
    cochange: SharedIndex<CoChange>,
    tree: SharedIndex<Tree>,
    captures: SharedIndex<CaptureIndex>,
    catalogue: SharedIndex<Catalogue>,
    pub usage: Mutex<LoadedUsage>,
    pub analyses: Analyses,
    pub last_writes: LastWrites,
    /// When an index was last asked for. Unset while none is loaded.
    last_used: SharedInstant,
    /// Until this time, a client that accepts stale path facts gets the cached ones.
    pub places_expiry: SharedInstant,
}

impl Indexes {
    /// Whether the co-change index is neither in memory nor being loaded.
    pub(super) fn is_cochange_unloaded(&self) -> bool {
        self.cochange.is_unloaded()
    }
}

/// An index, with the position in the log that it reflects.
#[derive(Clone, Default)]
pub(crate) struct Cached<T> {
    pub(super) index: T,
    pub(super) position: Position,
}

/// An optional time that any request may read or set.
#[derive(Default)]
pub(super) struct SharedInstant(std::sync::Mutex<Option<Instant>>);

impl SharedInstant {
    pub(super) fn get(&self) -> Option<Instant> {
        *self.0.lock().ok()?
    }

    pub(super) fn set(&self, instant: Option<Instant>) {
        if let Ok(mut stored) = self.0.lock() {
            *stored = instant;
        }
    }
}

/// What was written between two positions in the log.
pub(super) enum Writes {
    About(Vec<Topic>),
    /// The positions are in different epochs, so anything may have changed.
    Unknown,
}

impl Writes {
    pub(super) async fn between(
        store: &mut Reader,
        from: &Position,
        to: &Position,
    ) -> Result<Self> {
        if from.epoch != to.epoch {
            return Ok(Self::Unknown);
        }
        if from.includes(to) {
            return Ok(Self::About(Vec::new()));
        }
        let events = store.events(from.seq, to.seq).await?;
        let topics = events.into_iter().map(|(_, event)| event.topic).collect();
        Ok(Self::About(topics))
    }

    pub(super) fn touch_any(&self, topics: &[Topic]) -> bool {
        match self {
            Self::About(written) => written.iter().any(|topic| topics.contains(topic)),
            Self::Unknown => true,
        }
    }
}

impl Index for Knowledge {
    const UPDATED_BY: &[Topic] = &[Topic::Item, Topic::Vectors];
    const INVALIDATED_BY: &[Topic] = &[Topic::Model];

    async fn apply_writes(&mut self, store: &mut Reader, from: i64, _to: i64) -> Result<()> {
        // A change of model invalidates the index, so only an empty one has to ask.
        if from == 0 {
            self.model = store.model().await?;
        }
        store
            .entries_after(from, SEGMENT_ITEMS, |entries| self.put(entries))
            .await?;
        Ok(())
    }
}

impl Index for CoChange {
    const UPDATED_BY: &[Topic] = &[Topic::Work];
    const INVALIDATED_BY: &[Topic] = &[Topic::Retraction];

    fn is_ahead_of_clock(&self) -> bool {
        self.is_ahead_of(system::now())
    }

    async fn apply_writes(&mut self, store: &mut Reader, from: i64, to: i64) -> Result<()> {
        // A change of the marks invalidates the index, so only an empty one has to ask.
        if from == 0 {
            *self = Self::with_marks(store.settings().await?.marks());
        }

        let now = system::now();
        // A unit's key is its write's number and its ordinal in that write. Skip all of `from`.
        let mut after = (from, i64::MAX);
        loop {
            let batch = store.units(after, to, UNITS_PER_BATCH).await?;
            for (key, source, unit) in &batch {
                self.record_as_of(now, *source, unit);
                after = *key;
            }
            if batch.len() < UNITS_PER_BATCH {
                return Ok(());
            }
        }
    }
}

impl Index for Tree {
    const UPDATED_BY: &[Topic] = &[];
    const INVALIDATED_BY: &[Topic] = &[Topic::Paths];

    async fn apply_writes(&mut self, store: &mut Reader, _from: i64, _to: i64) -> Result<()> {
        *self = store.tree().await?;
        Ok(())
    }
}

impl Index for CaptureIndex {
    const UPDATED_BY: &[Topic] = &[];
    const INVALIDATED_BY: &[Topic] = &[Topic::Capture];

    async fn apply_writes(&mut self, store: &mut Reader, _from: i64, _to: i64) -> Result<()> {
        *self = Self::new(&store.captures().await?);
        Ok(())
    }
}

impl Index for Catalogue {
    const UPDATED_BY: &[Topic] = &[Topic::Item];
    const INVALIDATED_BY: &[Topic] = &[];

    async fn apply_writes(&mut self, store: &mut Reader, from: i64, _to: i64) -> Result<()> {
        let put_all = |entries: Vec<IndexInput>| {
            for entry in entries {
                self.put(entry.item);
            }
        };
        Ok(store.entries_after(from, SEGMENT_ITEMS, put_all).await?)
    }
}

impl Workspace {
    /// Returns the indexes, and restarts the timer behind [`idle_for`](Self::idle_for).
    pub(super) fn use_indexes(&self) -> &Indexes {
        self.indexes.last_used.set(Some(Instant::now()));
        &self.indexes
    }

    /// How long ago an index was last asked for, or `None` if none is in memory.
    pub(crate) fn idle_for(&self) -> Option<Duration> {
        let last_used = self.indexes.last_used.get()?;
        Some(last_used.elapsed())
    }

    /// Frees the indexes. The next request that needs one loads it again.
    pub(crate) async fn unload(&self) {
        let indexes = &self.indexes;
        indexes.last_used.set(None);
        indexes.analyses.clear();
        *indexes.path_facts.lock().await = None;
        indexes.knowledge.unload().await;
        indexes.cochange.unload().await;
        indexes.tree.unload().await;
        indexes.captures.unload().await;
        indexes.catalogue.unload().await;
        *indexes.usage.lock().await = LoadedUsage::default();
    }
}

impl WorkspaceReader {
    /// The latest head of the log that this request has seen. Its indexes are at least that new.
    pub(super) async fn head(&mut self) -> Result<Position> {
        Ok(self.store.last_head().await?)
    }

    async fn lock<T: Index>(
        &mut self,
        index: fn(&Indexes) -> &SharedIndex<T>,
    ) -> Result<Locked<T>> {
        let head = self.head().await?;
        self.store.release();
        let shared = index(self.workspace.use_indexes());
        shared.lock_at(&head, &self.workspace).await
    }

    /// The index of items.
    pub(crate) async fn knowledge(&mut self) -> Result<Arc<Knowledge>> {
        Ok(self.lock_knowledge().await?.index.clone())
    }

    /// A copy of the index of items.
    pub(super) async fn knowledge_with_position(&mut self) -> Result<Cached<Knowledge>> {
        let cached = self.lock_knowledge().await?;
        Ok(Cached {
            index: Knowledge::clone(&cached.index),
            position: cached.position.clone(),
        })
    }

    async fn lock_knowledge(&mut self) -> Result<Locked<Knowledge>> {
        self.seed_from_disk().await?;
        self.lock(|indexes| &indexes.knowledge).await
    }

    /// On first use, starts from the snapshot that an earlier process left on disk. Mapping it and
    /// catching up from there is far quicker than indexing every item.
    async fn seed_from_disk(&mut self) -> Result<()> {
        if !self.workspace.indexes.knowledge.is_unloaded() {
            return Ok(());
        }
        let Some(on_disk) = self.indexes_on_disk().await? else {
            return Ok(());
        };

        let indexes = self.workspace.use_indexes();
        indexes.knowledge.seed(on_disk.knowledge);
        // Don't wait for this lock: whoever holds it is loading the path facts anyway.
        if let Ok(mut path_facts) = indexes.path_facts.try_lock() {
            path_facts.get_or_insert(on_disk.path_facts);
        }
        Ok(())
    }

    /// The index of which files change together, for work of any length.
    pub(super) async fn unlocked_cochange(&mut self) -> Result<Cached<Arc<CoChange>>> {
        Ok(self.lock(|indexes| &indexes.cochange).await?.clone())
    }

    /// For answers that are still worth giving without co-change. A failure is only logged.
    pub(super) async fn unlocked_cochange_if_possible(&mut self) -> Option<Arc<CoChange>> {
        Some(self.lock_cochange_if_possible().await?.index.clone())
    }

    /// For work of a millisecond or so, and never across an `await`. New work waits for this lock,
    /// where it would have to copy an index that is in use without one.
    pub(super) async fn lock_cochange_if_possible(&mut self) -> Option<Locked<CoChange>> {
        match self.lock(|indexes| &indexes.cochange).await {
            Ok(cochange) => Some(cochange),
            Err(error) => {
                tracing::warn!("{}", t!("cochange-failed", cause = error.to_string()));
                None
            }
        }
    }

    pub(super) async fn capture_index(&mut self) -> Result<Arc<CaptureIndex>> {
        Ok(self.lock(|indexes| &indexes.captures).await?.index.clone())
    }

    pub(super) async fn catalogue(&mut self) -> Result<Arc<Catalogue>> {
        Ok(self.lock(|indexes| &indexes.catalogue).await?.index.clone())
    }

    /// The tracked files.
    pub(crate) async fn tree(&mut self) -> Result<Arc<Tree>> {
        Ok(self.lock(|indexes| &indexes.tree).await?.index.clone())
    }
}

impl WorkspaceWriter {
    /// The co-change index without this transaction's writes, which may yet be rolled back.
    pub(super) async fn cochange_before_writing(&mut self) -> Result<Arc<CoChange>> {
        let mut reader = self.workspace.read().await?;
        Ok(reader.unlocked_cochange().await?.index)
    }
}
