//! Keeps the snapshot that hooks read up to date, and answers from it while a server is away.
//!
//! A local workspace writes its own snapshot. A team's is downloaded.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use pathlore_core::agents::ContextQuery;
use pathlore_core::api::{Binary, ErrorCode, ReadContext, ReadSnapshot};
use pathlore_core::item::ItemId;
use pathlore_core::retrieval::{self, Sources};
use pathlore_core::snapshot::Snapshot;
use pathlore_core::t;
use serde::Serialize;

use super::{Refusal, WorkspaceClient, is_outage};
use crate::checkout::Checkout;
use crate::platform::snapshot_files::SnapshotFiles;
use crate::platform::system::{blocking, timestamp};
use crate::service::{Refresh, are_of_one_epoch};

/// How current the co-change in a downloaded snapshot has to be.
#[derive(Clone, Copy, PartialEq)]
enum Freshness {
    Exact,
    /// The path facts may be a little out of date, if the server would be slow to recompute them.
    Quick,
}

impl WorkspaceClient {
    /// Brings the snapshot on disk up to date.
    pub(crate) async fn refresh_snapshot(&self) -> Result<()> {
        self.refresh(Freshness::Exact).await
    }

    /// Like [`Self::refresh_snapshot`], for the background. A team's server may send co-change that
    /// is a little behind.
    pub(crate) async fn refresh_snapshot_quickly(&self) -> Result<()> {
        self.refresh(Freshness::Quick).await
    }

    /// Makes sure that the snapshot on disk has what this client has just written. A local
    /// workspace sees to that before it answers a write.
    pub(crate) async fn fetch_own_writes(&self) -> Result<()> {
        if self.is_remote() {
            self.refresh_snapshot_quickly().await?;
        }
        Ok(())
    }

    /// Refreshes the snapshot at the end of a command that may have written something, and that
    /// ended with `failure` if it failed.
    pub(crate) async fn refresh_snapshot_after(
        &self,
        failure: Option<&anyhow::Error>,
    ) -> Result<()> {
        if failure.is_some_and(is_outage) {
            return Ok(());
        }
        match self.refresh_snapshot().await {
            // A server that has refused the command would most often only say the same again.
            Err(_) if failure.is_some() && self.is_remote() => Ok(()),
            outcome => outcome,
        }
    }

    /// Returns a job to run at intervals, which refreshes the snapshot if the workspace may have
    /// changed since its last run.
    pub(crate) fn snapshot_job(&self) -> impl AsyncFnMut() -> Result<()> {
        let mut refreshed_at_head = None;
        async move || {
            let Some(workspace) = self.local_workspace() else {
                return self.refresh_snapshot_quickly().await;
            };
            let head = Some(workspace.read().await?.store.head().await?);
            if refreshed_at_head != head {
                self.refresh_snapshot().await?;
                refreshed_at_head = head;
            }
            Ok(())
        }
    }

    async fn refresh(&self, freshness: Freshness) -> Result<()> {
        if let Some(workspace) = self.local_workspace() {
            return workspace.write_snapshot(Refresh::Everything).await;
        }
        let files = self.home()?.snapshot_files();
        let outcome = self.download_to(&files, freshness).await;
        files.note_refresh(outcome.as_ref().err());
        outcome
    }

    async fn download_to(&self, files: &SnapshotFiles, freshness: Freshness) -> Result<()> {
        let cannot_write = || t!("prepare-failed", folder = files.0.display().to_string());

        // The lock is held throughout, so that an older download never replaces a newer one.
        let files_to_lock = files.clone();
        let _lock = blocking(move || files_to_lock.lock())
            .await
            .with_context(cannot_write)?;

        let present = files.read_whole();
        match self.download_snapshot(present.as_ref(), freshness).await {
            Ok(latest) => {
                let written = files.write(&latest, present.as_ref());
                // The old snapshot is better than none, unless it may hold what has been purged.
                let is_worth_keeping = |old: &Snapshot| are_of_one_epoch(old, &latest);
                if written.is_err() && !present.as_ref().is_some_and(is_worth_keeping) {
                    files.discard();
                }
                written.with_context(cannot_write)
            }
            Err(error) => {
                let is_shut_out = matches!(
                    Refusal::code_of(&error),
                    Some(ErrorCode::NotFound | ErrorCode::Unauthenticated)
                );
                if is_shut_out {
                    files.discard();
                }
                Err(error)
            }
        }
    }

    /// Downloads only the parts that `present` lacks.
    async fn download_snapshot(
        &self,
        present: Option<&Snapshot>,
        freshness: Freshness,
    ) -> Result<Snapshot> {
        let held: Vec<_> = present.into_iter().flat_map(Snapshot::parts).collect();
        let call = ReadSnapshot {
            have: held.iter().map(|part| part.name().to_string()).collect(),
            quick: freshness == Freshness::Quick,
        };
        let Binary(bytes) = self.call(&call).await?;
        Snapshot::read(&bytes, |name| {
            held.iter()
                .copied()
                .find(|part| part.name() == name)
                .cloned()
        })
        .and_then(Snapshot::checked)
        .with_context(|| t!("snapshot-from-server"))
    }

    /// Whether `snapshot` has everything that a hook could tell an agent.
    pub(crate) async fn is_snapshot_current(&self, snapshot: &Snapshot) -> Result<bool> {
        if let Some(workspace) = self.local_workspace() {
            return Ok(workspace.read().await?.is_current(snapshot).await?);
        }
        // Replicas divide the same items into different parts, so the parts cannot be compared.
        let latest = self
            .download_snapshot(Some(snapshot), Freshness::Quick)
            .await?;
        Ok(item_versions(&latest) == item_versions(snapshot))
    }

    /// Asks for context. `query` is a [`ContextQuery`], or JSON that should be one. While a team's
    /// server is away, the answer comes from the snapshot on disk.
    pub(crate) async fn context(&self, query: &impl Serialize) -> Result<retrieval::Context> {
        let request = self.request::<ReadContext>().with_body(query);
        let outage = match self.send(request).await {
            Err(error) if self.is_remote() && is_outage(&error) => error,
            answer => return answer,
        };

        let files = self.home()?.snapshot_files();
        let Some(snapshot) = files.read_whole().map(Snapshot::with_own_notes) else {
            return Err(outage);
        };
        let query: ContextQuery = serde_json::from_value(serde_json::to_value(query)?)?;
        let mut context = query.answer(Sources::new(&snapshot.knowledge, &snapshot.path_facts))?;
        context.prepared_at = files.written_at().map(timestamp);
        Ok(context)
    }

    /// Adds to `query` the items that the rule files in `checkout` make needless or stale. Without
    /// a snapshot on disk, it adds nothing.
    pub(crate) fn check_against_checkout(&self, query: &mut ContextQuery, checkout: &Checkout) {
        let Some(home) = &self.home else {
            return;
        };
        let Some(Ok(snapshot)) = home.snapshot_files().read() else {
            return;
        };
        let current_folder = checkout.current_folder();
        query.check_against_checkout(&snapshot.knowledge, &current_folder, &|file| {
            checkout.read(file).ok()
        });
    }
}

fn item_versions(snapshot: &Snapshot) -> BTreeSet<(ItemId, String)> {
    let items = snapshot.knowledge.items().filter_map(|item| item.to_item());
    items.map(|item| (item.id, item.version)).collect()
}
