//! The operations on one workspace. Each reads the store, lets core decide, and writes the result.
//!
//! A request that only reads gets a [`WorkspaceReader`] from [`Workspace::read`]. One that changes
//! something gets a [`WorkspaceWriter`] from [`Workspace::write`], and commits it. The modules here
//! each add the methods for one subject to those two types.
//!
//! This layer is unaware of HTTP and of accounts. The caller has already checked access.

mod analyses;
mod audit;
mod captures;
mod check;
mod conflicts;
mod coupling;
mod decisions;
mod failure;
mod feedback;
mod import;
mod inbox;
mod indexes;
mod items;
mod page;
mod path_facts;
mod path_lookup;
mod pins;
mod purge;
mod push;
mod queries;
mod reviews;
mod save;
mod settings;
mod shared_index;
mod snapshot;
mod table;
mod undo;
mod usage;
mod vectors;
mod work;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use pathlore_core::api::Topic;
use pathlore_core::item::{Origin, Stamp};
use pathlore_core::path::{PathCorrector, Tree};
use tokio::sync::{Mutex, watch};

pub(crate) use self::failure::{Failure, Result};
use self::indexes::Indexes;
pub(crate) use self::page::Page;
pub(crate) use self::save::Saved;
pub(crate) use self::snapshot::{Refresh, are_of_one_epoch};
use self::vectors::ModelId;
use crate::checkout::Spool;
use crate::embedding::Models;
use crate::platform::snapshot_files::SnapshotFiles;
use crate::platform::system;
use crate::store::{Reader, Store, Writer};

/// What a workspace needs from the machine that it runs on.
pub(crate) struct Environment {
    /// Turns a path as someone typed it into the path that the repository uses.
    pub corrector: PathCorrector,
    pub models: Arc<Models>,
    /// Where hooks look for the snapshot. A team's server keeps none on disk.
    pub snapshot_files: Option<SnapshotFiles>,
    /// What hooks keep of prompts, for a purge to reach. A team's server has none.
    pub spool: Option<Spool>,
}

/// One workspace's database and in-memory indexes, shared by all of this process's requests.
pub(crate) struct Workspace {
    pub id: String,
    pub name: String,
    environment: Environment,
    store: Store,
    indexes: Indexes,
    /// The user's choice of embedding model that this process last applied, if it has applied any.
    /// `Some(None)` is the choice to use no model.
    applied_model: Mutex<Option<Option<ModelId>>>,
    /// Held while this process writes the snapshot. A file lock keeps other processes out.
    snapshot_lock: Mutex<()>,
    /// Set when the snapshot on disk fails its checksums, so that the next write replaces it whole.
    snapshot_is_damaged: AtomicBool,
    /// Signals this process's writes. Those of other processes are found by reading the log.
    written: watch::Sender<()>,
}

/// One request's read access to a workspace.
///
/// Every answer includes all that was committed before the request arrived. It is not a
/// transaction, so a later call may see newer writes than an earlier one.
pub(crate) struct WorkspaceReader {
    pub store: Reader,
    workspace: Arc<Workspace>,
}

/// One request's write transaction. [`commit`](Self::commit) stores all of it, and dropping it
/// stores none.
pub(crate) struct WorkspaceWriter {
    pub store: Writer,
    /// Who is writing, and when.
    pub stamp: Stamp,
    /// What the writer is working on, if it is an agent and has said so.
    pub task: Option<String>,
    /// Whether the settings make all of this writer's saves wait for a person.
    is_held: bool,
    /// Whether a person's saves leave unreviewed text unreviewed.
    keeps_review: bool,
    workspace: Arc<Workspace>,
    /// The tracked files, loaded on first use.
    tree: Option<Arc<Tree>>,
}

impl Workspace {
    pub(crate) fn new(
        store: Store,
        id: String,
        name: String,
        environment: Environment,
    ) -> Arc<Self> {
        Arc::new(Self {
            id,
            name,
            environment,
            store,
            indexes: Indexes::default(),
            applied_model: Mutex::default(),
            snapshot_lock: Mutex::default(),
            snapshot_is_damaged: AtomicBool::new(false),
            written: watch::Sender::new(()),
        })
    }

    pub(crate) async fn read(self: &Arc<Self>) -> Result<WorkspaceReader> {
        Ok(WorkspaceReader {
            store: self.store.read(&self.id),
            workspace: self.clone(),
        })
    }

    /// Begins a transaction, which holds the workspace's write lock until it ends.
    pub(crate) async fn write(self: &Arc<Self>, mut stamp: Stamp) -> Result<WorkspaceWriter> {
        let mut store = self.store.write(&self.id).await?;
        let is_held = stamp.origin == Origin::Agent && store.settings().await?.holds_agents();
        // Read the clock with the lock held, so that revisions' times follow their numbers.
        stamp.at = system::now();
        Ok(WorkspaceWriter {
            store,
            stamp,
            task: None,
            is_held,
            keeps_review: false,
            workspace: self.clone(),
            tree: None,
        })
    }

    /// Subscribes to a signal that the log may have new entries.
    pub(crate) fn watch(&self) -> watch::Receiver<()> {
        self.written.subscribe()
    }

    /// Tells everyone who [watches](Self::watch) the workspace to check its log.
    pub(crate) fn wake(&self) {
        self.written.send_replace(());
    }

    pub(crate) async fn close(&self) {
        self.store.close().await;
    }

    /// Commits a transaction and wakes the watchers.
    ///
    /// The snapshot on disk is updated before this returns, so the next hook sees every save that
    /// has succeeded. Until then the write is marked as pending, in case this process is killed.
    async fn commit(self: &Arc<Self>, transaction: Writer) -> Result<()> {
        let has_purged = transaction.has_logged(&[Topic::Reset]);
        let has_saved =
            transaction.has_logged(&[Topic::Item, Topic::Model, Topic::Capture, Topic::Settings]);
        if !has_purged && !has_saved {
            transaction.commit().await?;
            self.wake();
            return Ok(());
        }

        let pending = self.mark_pending(has_purged);
        if let Err(error) = transaction.commit().await {
            if let Some(pending) = pending {
                pending.finish();
            }
            return Err(error.into());
        }
        self.wake();

        let is_written;
        let mut discarded = Ok(());
        if has_purged {
            is_written = self.write_snapshot_or_warn(Refresh::Everything).await;
            if !is_written && let Some(files) = &self.environment.snapshot_files {
                files.discard();
            }
            discarded = self.store.discard_old_pages().await;
        } else {
            is_written = self.write_snapshot_or_warn(Refresh::Knowledge).await;
        }
        // Hooks may use the new snapshot even if the database's old pages are still there.
        if is_written && let Some(pending) = pending {
            pending.finish();
        }
        Ok(discarded?)
    }

    /// The transaction has been committed by now, so a failure here must not fail the request.
    /// Returns whether the snapshot was written.
    async fn write_snapshot_or_warn(self: &Arc<Self>, refresh: Refresh) -> bool {
        let written = self.write_snapshot(refresh).await;
        if let Err(error) = &written {
            tracing::warn!("{error:#}");
        }
        written.is_ok()
    }
}

impl WorkspaceWriter {
    pub(crate) async fn commit(self) -> Result<()> {
        self.workspace.commit(self.store).await
    }

    /// The tracked files, as they were when this transaction first asked for them.
    async fn tree(&mut self) -> Result<Arc<Tree>> {
        if let Some(tree) = &self.tree {
            return Ok(tree.clone());
        }
        let tree = Arc::new(self.store.tree().await?);
        self.tree = Some(tree.clone());
        Ok(tree)
    }
}
