//! Background work: taking in new work and commits, embedding new items, and keeping the snapshot
//! for hooks current.

use std::fs::File;

use anyhow::Result;
use pathlore_core::t;

use super::{Notify, Syncer, Walk};
use crate::checkout::{Checkout, Home};
use crate::client::{Access, WorkspaceClient};
use crate::platform::files;
use crate::platform::jobs::repeat;

/// What a long-running command watches for changes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Watch {
    /// The workspace, and the work that hooks leave.
    Workspace,
    /// Those, and also the checkout's commits and rule files.
    WorkspaceAndCheckout,
}

impl Syncer {
    /// Runs the background jobs for ever. Their failures are logged.
    pub(crate) async fn keep_up(&self, watch: Watch) {
        let take_in = async || {
            self.deliver_work().await?;
            if watch == Watch::WorkspaceAndCheckout {
                self.sync_history_if_behind().await?;
                self.follow_rule_files(Walk::IfAKnownFileChanged).await?;
            }
            self.deliver_usage().await
        };
        let interval = self.client.poll_interval();
        tokio::join!(
            repeat(interval, take_in, |cause| t!("watch-failed", cause = cause)),
            repeat(interval, self.client.snapshot_job(), |cause| cause),
            repeat(interval, self.client.embedding_job(), |cause| {
                t!("model-failed", cause = cause)
            }),
        );
    }

    /// The sync that a hook starts in the background. It embeds nothing, and never changes the
    /// checkout.
    ///
    /// Any number of hooks may ask at once. One sync runs, one waits to take in what has come
    /// since, and the rest return at once.
    pub(crate) async fn sync_for_hooks(checkout: Checkout, notify: Notify) -> Result<()> {
        // Nobody sees what this process prints, so what keeps it from refreshing is left for hooks.
        let home = Home::for_checkout(&checkout)?;
        let note_failure = |error: &anyhow::Error| {
            if let Some(home) = &home {
                home.snapshot_files().note_refresh(Some(error));
            }
        };

        let access = match &home {
            // Usage is signed with the user's name, and nobody waits while it is found here.
            Some(home) if !home.spool().usage.files().is_empty() => Access::Write,
            Some(home) => Access::to_deliver(home),
            None => Access::Read,
        };
        let opened = WorkspaceClient::open(&checkout, access).await;
        let syncer = Self::new(checkout, opened.inspect_err(note_failure)?, notify);
        let outcome = match syncer.wait_for_turn().inspect_err(note_failure) {
            Ok(Some(_running)) => syncer.take_in_and_refresh().await,
            Ok(None) => Ok(()),
            Err(error) => Err(error),
        };
        syncer.client.close().await;
        outcome
    }

    /// Returns the lock of the running sync, or `None` if another sync is already waiting for it.
    fn wait_for_turn(&self) -> Result<Option<File>> {
        let home = self.home()?;
        let Some(_waiting) = files::try_lock(&home.lock("waiting"))? else {
            return Ok(None);
        };
        Ok(Some(files::lock(&home.lock("running"))?))
    }

    async fn take_in_and_refresh(&self) -> Result<()> {
        // Hooks get a fresh snapshot even if something could not be taken in.
        let taken_in = self.take_in_everything().await;
        let refreshed = self.client.refresh_snapshot_quickly().await;
        // If both failed, the cause is the workspace and not the checkout, and has been recorded.
        if taken_in.is_ok() || refreshed.is_ok() {
            self.note_take_in(taken_in.as_ref().err());
        }
        taken_in.and(refreshed)
    }

    /// Lets hooks know whether the workspace follows the checkout.
    pub(crate) fn note_take_in(&self, failure: Option<&anyhow::Error>) {
        if let Ok(home) = self.home() {
            home.snapshot_files().note_take_in(failure);
        }
    }

    async fn take_in_everything(&self) -> Result<()> {
        self.tidy_and_deliver_work().await?;
        self.sync_history_if_behind().await?;
        self.follow_rule_files(Walk::Always).await?;
        Ok(())
    }
}
