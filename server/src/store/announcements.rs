//! Stores how far each workspace's inbox has been posted to the webhook, and whose turn it is.

use pathlore_core::time::Timestamp;
use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Directory, Result, query};

/// How far one workspace's inbox has been posted.
pub(crate) struct Progress {
    /// Entries up to this write have been posted.
    pub seq: i64,
    /// How many posts have failed in a row.
    pub failures: i64,
}

impl Directory {
    /// The id and name of each workspace that has been written to since its last post, and need not
    /// wait any longer.
    pub(crate) async fn due_for_announcement(
        &mut self,
        now: Timestamp,
    ) -> Result<Vec<(String, String)>> {
        let sql = "SELECT id, name FROM workspaces LEFT JOIN announcements ON workspace = id \
                   WHERE head > COALESCE(seq, 0) AND COALESCE(not_before, 0) <= $1";
        let read = |row: &AnyRow| Ok((row.try_get(0)?, row.try_get(1)?));
        self.rows(query(sql).bind(now), read).await
    }

    /// Keeps other replicas from posting for the workspace `until` some time. Returns `None` if one
    /// of them was first.
    pub(crate) async fn claim_announcement(
        &mut self,
        workspace: &str,
        now: Timestamp,
        until: Timestamp,
    ) -> Result<Option<Progress>> {
        let sql = "INSERT INTO announcements (workspace, seq, not_before, failures) \
                   VALUES ($1, 0, $3, 0) ON CONFLICT (workspace) DO UPDATE SET not_before = $3 \
                   WHERE announcements.not_before <= $2 RETURNING seq, failures";
        let read = |row: &AnyRow| {
            Ok(Progress {
                seq: row.try_get(0)?,
                failures: row.try_get(1)?,
            })
        };
        let claim = query(sql).bind(workspace).bind(now).bind(until);
        self.optional_row(claim, read).await
    }

    pub(crate) async fn end_announcement(
        &mut self,
        workspace: &str,
        progress: Progress,
        not_before: Timestamp,
    ) -> Result<()> {
        let sql = "UPDATE announcements SET seq = $2, failures = $3, not_before = $4 \
                   WHERE workspace = $1";
        let update = query(sql)
            .bind(workspace)
            .bind(progress.seq)
            .bind(progress.failures)
            .bind(not_before);
        self.execute(update).await?;
        Ok(())
    }
}
