//! The indexes as a snapshot. Clients download it, and a local workspace keeps it on disk, where
//! hooks read it and the next process starts from it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Context;
use pathlore_core::api::Topic;
use pathlore_core::inbox::Onlooker;
use pathlore_core::index::Knowledge;
use pathlore_core::item::ItemId;
use pathlore_core::snapshot::{OwnNotes, Snapshot, StoredPathFacts};
use pathlore_core::t;
use pathlore_core::team::{LOCAL_ACCOUNT, Role};
use serde::{Deserialize, Serialize};

use super::indexes::{Cached, Writes};
use super::path_facts::Tolerance;
use super::{Result, Workspace, WorkspaceReader};
use crate::platform::pending_writes::PendingWrite;
use crate::platform::snapshot_files::SnapshotFiles;
use crate::platform::system::blocking;
use crate::store::Position;

/// Which state of the database a snapshot was made from. The snapshot carries this as JSON.
#[derive(Default, Serialize, Deserialize)]
struct SnapshotProvenance {
    knowledge: Position,
    /// The start of the log if the path facts are not exact, so that a release which cannot read
    /// the update computes them again.
    #[serde(rename = "places")]
    exact_path_facts: Position,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    updated_path_facts: Option<Position>,
    /// The id and version of the newest revision at the time. A database that was put back from a
    /// copy can reach the same positions through other writes, but it will lack this revision.
    witness: Option<(ItemId, String)>,
}

impl SnapshotProvenance {
    fn path_facts(&self) -> &Position {
        let updated = self.updated_path_facts.as_ref();
        updated.unwrap_or(&self.exact_path_facts)
    }

    fn path_facts_of(&self, snapshot: &Snapshot) -> Cached<StoredPathFacts> {
        Cached {
            index: snapshot.path_facts.clone(),
            position: self.path_facts().clone(),
        }
    }
}

/// Of two path facts from one epoch, those with the higher rank are the better ones.
fn rank(path_facts: &Cached<StoredPathFacts>) -> (i64, bool) {
    (path_facts.position.seq, path_facts.index.is_exact())
}

/// Whether nothing was purged or restored between the making of two snapshots.
pub(crate) fn are_of_one_epoch(first: &Snapshot, second: &Snapshot) -> bool {
    let epoch_of = |snapshot: &Snapshot| {
        let provenance = serde_json::from_str::<SnapshotProvenance>(&snapshot.provenance);
        provenance.ok().map(|provenance| provenance.knowledge.epoch)
    };
    epoch_of(first) == epoch_of(second)
}

/// How much of the snapshot on disk to bring up to date.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Refresh {
    /// Only the items. A save uses this, since path facts take far longer to compute than it may
    /// wait.
    Knowledge,
    Everything,
}

/// The two halves of the snapshot on disk.
pub(super) struct IndexesOnDisk {
    pub knowledge: Cached<Knowledge>,
    pub path_facts: Cached<StoredPathFacts>,
}

impl WorkspaceReader {
    /// Makes a snapshot for `onlooker`. Its items are always current, and so are its path facts
    /// unless `accept_stale_path_facts` is set.
    pub(crate) async fn snapshot(
        &mut self,
        onlooker: &Onlooker,
        accept_stale_path_facts: bool,
    ) -> Result<Snapshot> {
        let tolerance = if accept_stale_path_facts {
            Tolerance::Stale
        } else {
            Tolerance::Exact
        };
        let path_facts = self.path_facts(tolerance).await?;
        let own_notes = self.own_notes(&onlooker.account, onlooker.role).await?;
        self.snapshot_with(path_facts, own_notes).await
    }

    async fn snapshot_with(
        &mut self,
        path_facts: Cached<StoredPathFacts>,
        own_notes: OwnNotes,
    ) -> Result<Snapshot> {
        let knowledge = self.knowledge_with_position().await?;
        let newest = self.store.items_changed_last(1).await?.pop();
        let mut provenance = SnapshotProvenance {
            knowledge: knowledge.position,
            witness: newest.map(|item| (item.id, item.version)),
            ..SnapshotProvenance::default()
        };
        if path_facts.index.is_exact() {
            provenance.exact_path_facts = path_facts.position;
        } else {
            provenance.updated_path_facts = Some(path_facts.position);
        }
        Ok(Snapshot {
            knowledge: knowledge.index,
            path_facts: path_facts.index,
            own_notes,
            provenance: serde_json::to_string(&provenance).unwrap_or_default(),
        })
    }

    /// Reads the snapshot on disk. Returns `None` if it is missing, damaged or another database's.
    pub(super) async fn indexes_on_disk(&mut self) -> Result<Option<IndexesOnDisk>> {
        let Some(files) = &self.workspace.environment.snapshot_files else {
            return Ok(None);
        };
        let Some(unchecked) = files.read() else {
            return Ok(None);
        };
        let Ok(snapshot) = unchecked.and_then(Snapshot::checked) else {
            self.workspace.snapshot_is_damaged.store(true, Relaxed);
            return Ok(None);
        };
        let Some(provenance) = self.verified_provenance(&snapshot).await? else {
            return Ok(None);
        };

        Ok(Some(IndexesOnDisk {
            path_facts: provenance.path_facts_of(&snapshot),
            knowledge: Cached {
                index: snapshot.knowledge,
                position: provenance.knowledge,
            },
        }))
    }

    /// The path facts on disk, if they are better than `cached`. Only then are they checked for
    /// damage, which reads the whole snapshot.
    pub(super) async fn path_facts_on_disk_after(
        &mut self,
        cached: Option<&Cached<StoredPathFacts>>,
    ) -> Result<Option<Cached<StoredPathFacts>>> {
        let files = self.workspace.environment.snapshot_files.as_ref();
        if let Some(cached) = cached
            && let Some(Ok(unchecked)) = files.and_then(SnapshotFiles::read)
            && let Some(provenance) = self.verified_provenance(&unchecked).await?
            && provenance.path_facts().epoch == cached.position.epoch
            && rank(&provenance.path_facts_of(&unchecked)) <= rank(cached)
        {
            return Ok(None);
        }
        let on_disk = self.indexes_on_disk().await?;
        Ok(on_disk.map(|on_disk| on_disk.path_facts))
    }

    /// Whether a hook would get the same answers from `snapshot` as from a new one.
    pub(crate) async fn is_current(&mut self, snapshot: &Snapshot) -> Result<bool> {
        let Some(provenance) = self.verified_provenance(snapshot).await? else {
            return Ok(false);
        };
        let head = self.store.head().await?;
        let writes = Writes::between(&mut self.store, &provenance.knowledge, &head).await?;
        if writes.touch_any(&[Topic::Item, Topic::Capture, Topic::Settings]) {
            return Ok(false);
        }
        let position = provenance.path_facts();
        Ok(!self.are_path_facts_stale(position, &head).await?)
    }

    /// Returns the snapshot's provenance if it describes a state that this database has been in.
    async fn verified_provenance(
        &mut self,
        snapshot: &Snapshot,
    ) -> Result<Option<SnapshotProvenance>> {
        let Ok(provenance) = serde_json::from_str::<SnapshotProvenance>(&snapshot.provenance)
        else {
            return Ok(None);
        };
        let head = self.store.head().await?;
        if let Some((id, version)) = &provenance.witness
            && self.store.revision_by_version(id, version).await?.is_none()
        {
            return Ok(None);
        }

        let is_in_the_past = provenance.knowledge.epoch == head.epoch
            && provenance.knowledge.seq <= head.seq
            && provenance.path_facts().seq <= head.seq;
        Ok(is_in_the_past.then_some(provenance))
    }
}

impl Workspace {
    /// Brings the snapshot on disk up to date, if this workspace keeps one.
    ///
    /// If that fails the old snapshot stays, so that its strict rules still hold, unless it has
    /// text that the database no longer does.
    ///
    /// This also finishes what a process left undone if it was killed just after a commit.
    pub(crate) async fn write_snapshot(self: &Arc<Self>, refresh: Refresh) -> anyhow::Result<()> {
        let Some(files) = &self.environment.snapshot_files else {
            return Ok(());
        };
        // These are found before the database is read, so the new snapshot has all of them.
        let abandoned = files.pending_writes().abandoned();
        let written = self.write_snapshot_to(files, refresh).await;
        if abandoned.include_purge()
            && let Err(error) = self.store.discard_old_pages().await
        {
            tracing::warn!("{error}");
        }

        if written.is_ok() {
            abandoned.finish();
        } else if abandoned.include_purge() || self.has_disowned(files).await.unwrap_or(false) {
            files.discard();
        }
        let written =
            written.with_context(|| t!("prepare-failed", folder = files.0.display().to_string()));
        files.note_refresh(written.as_ref().err());
        written
    }

    /// Marks a write that is about to be committed, if this workspace keeps a snapshot on disk.
    pub(super) fn mark_pending(&self, is_purge: bool) -> Option<PendingWrite> {
        let files = self.environment.snapshot_files.as_ref()?;
        let pending = files.pending_writes().begin(is_purge).ok();
        // The write goes ahead without a mark, but then nothing would keep hooks from its secret.
        if pending.is_none() && is_purge {
            files.discard();
        }
        pending
    }

    /// Whether the snapshot on disk is from before a purge, or from another database.
    async fn has_disowned(self: &Arc<Self>, files: &SnapshotFiles) -> Result<bool> {
        let Some(Ok(snapshot)) = files.read() else {
            return Ok(false);
        };
        let provenance = self.read().await?.verified_provenance(&snapshot).await?;
        Ok(provenance.is_none())
    }

    async fn write_snapshot_to(
        self: &Arc<Self>,
        files: &SnapshotFiles,
        refresh: Refresh,
    ) -> anyhow::Result<()> {
        // Path facts have a lock of their own, so that saves need not wait for them. It is held
        // until they are on disk, where the next process to get it finds them.
        let mut _facts_lock = None;
        let mut new_facts = None;
        if refresh == Refresh::Everything {
            let files_to_lock = files.clone();
            _facts_lock = Some(blocking(move || files_to_lock.lock_path_facts()).await?);
            let mut reader = self.read().await?;
            // This seeds both caches from one check of the snapshot on disk.
            drop(reader.knowledge().await?);
            new_facts = Some(reader.path_facts(Tolerance::Updated).await?);
        }

        let _process_lock = self.snapshot_lock.lock().await;
        let files_to_lock = files.clone();
        let _file_lock = blocking(move || files_to_lock.lock()).await?;

        let mut reader = self.read().await?;
        // Loading the index finds any damage on disk, before the parts there are reused.
        drop(reader.knowledge().await?);
        let mut previous = files.read().and_then(|snapshot| snapshot.ok());
        if self.snapshot_is_damaged.swap(false, Relaxed) {
            previous = None;
        }

        let mut previous_facts = None;
        if let Some(previous) = &previous
            && let Some(provenance) = reader.verified_provenance(previous).await?
        {
            previous_facts = Some(provenance.path_facts_of(previous));
        }
        // Another process may have written newer path facts while this one waited for the lock.
        let newest_facts = [previous_facts, new_facts]
            .into_iter()
            .flatten()
            .max_by_key(rank)
            .unwrap_or_default();

        let own_notes = reader.own_notes(LOCAL_ACCOUNT, Role::Admin).await?;
        let snapshot = reader.snapshot_with(newest_facts, own_notes).await?;
        files.write(&snapshot, previous.as_ref())?;
        Ok(())
    }
}
