//! Stores what agents were working on when they wrote. It is kept apart from the revisions, since
//! it is a line of someone's prompt, which history, exports and reports must not carry along.

use sqlx::Row;

use super::{Reader, Result, Writer};

impl Reader {
    /// `entry` is the id of an item or of a conflict.
    pub(crate) async fn task(&mut self, entry: &str) -> Result<Option<String>> {
        let sql = "SELECT summary FROM tasks WHERE workspace = $1 AND entry = $2";
        let query = self.query(sql).bind(entry);
        self.text(query).await
    }

    /// Every task, after the id of its entry.
    pub(crate) async fn tasks(&mut self) -> Result<Vec<(String, String)>> {
        let query = self.query("SELECT entry, summary FROM tasks WHERE workspace = $1");
        self.rows(query, |row| Ok((row.try_get(0)?, row.try_get(1)?)))
            .await
    }
}

impl Writer {
    /// `None` removes the entry's task.
    pub(crate) async fn set_task(&mut self, entry: &str, summary: Option<&str>) -> Result<()> {
        let query = match summary {
            Some(summary) => {
                let sql = "INSERT INTO tasks (workspace, entry, summary) VALUES ($1, $2, $3) \
                           ON CONFLICT (workspace, entry) DO UPDATE SET summary = $3";
                self.query(sql).bind(entry).bind(summary)
            }
            None => {
                let sql = "DELETE FROM tasks WHERE workspace = $1 AND entry = $2";
                self.query(sql).bind(entry)
            }
        };
        self.execute(query).await?;
        Ok(())
    }
}
