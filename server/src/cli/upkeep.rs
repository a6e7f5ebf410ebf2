//! What a long-running command does in the background: take in new work, embed new items, and keep hooks' knowledge
//! current.

use std::time::Duration;

use anyhow::Result;
use pathlore_core::t;

use super::Cli;
use crate::service::Refresh;

const EVERY: Duration = Duration::from_secs(2);

impl Cli {
    /// Never ends.
    pub(super) async fn keep_up(&self, reads_commits: bool) {
        let workspace = &self.client.host.workspace;
        let take_in = async || {
            self.deliver_work().await?;
            if reads_commits { self.read_new_commits().await } else { Ok(()) }
        };
        let (mut prepared_for, mut embedded_for) = (None, None);
        let prepare = async || {
            let head = Some(workspace.look().await?.store.head().await?);
            if prepared_for != head {
                workspace.prepare(Refresh::Everything).await?;
                prepared_for = head;
            }
            Ok(())
        };
        let embed = async || {
            let state = Some((workspace.look().await?.store.head().await?, workspace.chosen_model()?));
            // Noted first, so that a model which fails is not loaded again until something has changed.
            if std::mem::replace(&mut embedded_for, state) != embedded_for {
                while workspace.embed_some().await? > 0 {}
            }
            Ok(())
        };
        tokio::join!(
            repeat(take_in, |cause| t!("watch-failed", cause = cause)),
            repeat(prepare, |cause| cause),
            repeat(embed, |cause| t!("model-failed", cause = cause)),
        );
    }
}

/// A failure is reported once, not at every turn.
async fn repeat(mut chore: impl AsyncFnMut() -> Result<()>, complain: impl Fn(String) -> String) {
    let mut last_complaint = None;
    loop {
        let complaint = chore().await.err().map(|error| complain(format!("{error:#}")));
        if let Some(new) = complaint.as_ref().filter(|_| complaint != last_complaint) {
            tracing::warn!("{new}");
        }
        last_complaint = complaint;
        tokio::time::sleep(EVERY).await;
    }
}
