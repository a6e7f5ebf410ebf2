//! Lists what waits in the inbox, from the tables that it is drawn from.

use pathlore_core::capture::Capture;
use pathlore_core::item::ItemId;
use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Reader, Result, decode};

/// An entry of the inbox, with only what it takes to sort it.
pub(crate) struct Waiting {
    pub id: String,
    /// How often it was said.
    pub times: usize,
    /// The writes that put it in the inbox, and that last moved it up.
    pub opened: i64,
    pub seq: i64,
}

impl Waiting {
    fn once(id: String, seq: i64) -> Self {
        Self {
            id,
            times: 1,
            opened: seq,
            seq,
        }
    }

    /// Text that sorts as the inbox does, with the top entry last.
    pub(crate) fn place(&self) -> String {
        format!("{:04}{:016}{}", self.times, self.seq, self.id)
    }
}

impl Reader {
    /// The waiting captures that `is_seen` picks.
    pub(crate) async fn waiting_captures(
        &mut self,
        is_seen: impl Fn(&Capture) -> bool,
    ) -> Result<Vec<Waiting>> {
        let sql = "SELECT opened, seq, document FROM captures WHERE workspace = $1 AND settled = 0";
        let read = |row: &AnyRow| Ok((row.try_get(0)?, row.try_get(1)?, decode(row.try_get(2)?)?));
        let query = self.query(sql);

        let mut waiting = Vec::new();
        for (opened, seq, capture) in self.rows(query, read).await? {
            if is_seen(&capture) {
                waiting.push(Waiting {
                    id: capture.id.to_string(),
                    times: capture.times(),
                    opened,
                    seq,
                });
            }
        }
        Ok(waiting)
    }

    /// The items that have an agent's unreviewed write, and the open conflicts.
    pub(crate) async fn waiting_writes(&mut self) -> Result<Vec<Waiting>> {
        // A conflict's `place` begins with the number of the write that opened it.
        let sql = "SELECT id, seq FROM items WHERE workspace = $1 AND unreviewed = 1 \
                   UNION ALL SELECT id, CAST(SUBSTR(place, 1, 16) AS BIGINT) FROM conflicts \
                   WHERE workspace = $1 AND settled = 0";
        let read = |row: &AnyRow| Ok(Waiting::once(row.try_get(0)?, row.try_get(1)?));
        let query = self.query(sql);
        self.rows(query, read).await
    }

    /// The feedback that nobody has decided on. It waits only while its item exists.
    pub(crate) async fn waiting_flags(&mut self) -> Result<Vec<Waiting>> {
        let sql = "SELECT id, seq FROM flags WHERE workspace = $1 AND settled = 0 \
                   AND (SELECT deleted FROM items WHERE workspace = $1 AND id = flags.item) = 0";
        let read = |row: &AnyRow| Ok(Waiting::once(row.try_get(0)?, row.try_get(1)?));
        let query = self.query(sql);
        self.rows(query, read).await
    }

    pub(crate) async fn count_unreviewed(&mut self) -> Result<usize> {
        let query =
            self.query("SELECT COUNT(*) FROM items WHERE workspace = $1 AND unreviewed = 1");
        Ok(self.number(query).await? as usize)
    }

    pub(crate) async fn is_unreviewed(&mut self, id: &ItemId) -> Result<bool> {
        let sql = "SELECT COUNT(*) FROM items WHERE workspace = $1 AND id = $2 AND unreviewed = 1";
        let query = self.query(sql).bind(id.as_str());
        Ok(self.number(query).await? > 0)
    }
}
