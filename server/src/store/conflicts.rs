//! Stores conflicts: the saves that were refused because someone else had saved first.

use pathlore_core::item::{Item, ItemId};
use pathlore_core::merge::conflict::StoredConflict;

use super::items::fingerprint;
use super::{Reader, Result, Writer, encode, key_and_document};

impl Reader {
    pub(crate) async fn stored_conflict(&mut self, id: &str) -> Result<Option<StoredConflict>> {
        let sql = "SELECT document FROM conflicts WHERE workspace = $1 AND id = $2";
        self.document(self.query(sql).bind(id)).await
    }

    /// A page of the settled or the open conflicts, newest first. Each comes with a cursor, to pass
    /// as `before` for the page that follows it.
    pub(crate) async fn stored_conflicts(
        &mut self,
        settled: bool,
        before: Option<&str>,
        limit: usize,
    ) -> Result<Vec<(String, StoredConflict)>> {
        let sql = "SELECT place, document FROM conflicts \
                   WHERE workspace = $1 AND settled = $2 AND ($3 = '' OR place < $3) \
                   ORDER BY place DESC LIMIT $4";
        let query = self
            .query(sql)
            .bind(settled)
            .bind(before.unwrap_or_default())
            .bind(limit as i64);
        self.rows(query, key_and_document).await
    }

    /// Like [`Self::stored_conflicts`], for the open and the settled conflicts of one item.
    pub(crate) async fn stored_conflicts_of(
        &mut self,
        item: &ItemId,
        before: Option<&str>,
        limit: usize,
    ) -> Result<Vec<(String, StoredConflict)>> {
        let sql = "SELECT place, document FROM conflicts \
                   WHERE workspace = $1 AND item = $2 AND ($3 = '' OR place < $3) \
                   ORDER BY place DESC LIMIT $4";
        let query = self
            .query(sql)
            .bind(item.as_str())
            .bind(before.unwrap_or_default())
            .bind(limit as i64);
        self.rows(query, key_and_document).await
    }

    pub(crate) async fn conflicts_of(&mut self, item: &ItemId) -> Result<Vec<StoredConflict>> {
        let sql = "SELECT document FROM conflicts WHERE workspace = $1 AND item = $2";
        self.documents(self.query(sql).bind(item.as_str())).await
    }

    /// The item's open conflicts whose refused text has the same [`fingerprint`] as `draft`.
    pub(crate) async fn open_conflicts_like(
        &mut self,
        draft: &Item,
    ) -> Result<Vec<StoredConflict>> {
        let sql = "SELECT document FROM conflicts \
                   WHERE workspace = $1 AND item = $2 AND fingerprint = $3 AND settled = 0";
        let query = self
            .query(sql)
            .bind(draft.id.as_str())
            .bind(fingerprint(&draft.content)?);
        self.documents(query).await
    }

    pub(crate) async fn count_open_conflicts(&mut self) -> Result<usize> {
        let sql = "SELECT COUNT(*) FROM conflicts WHERE workspace = $1 AND settled = 0";
        let query = self.query(sql);
        Ok(self.number(query).await? as usize)
    }
}

impl Writer {
    /// Adds or replaces a conflict. It moves to the top of its list when it is opened or settled.
    pub(crate) async fn put_conflict(&mut self, conflict: &StoredConflict) -> Result<()> {
        let sql = "INSERT INTO conflicts \
                   (workspace, id, item, fingerprint, settled, place, document) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7) \
                   ON CONFLICT (workspace, id) DO UPDATE SET fingerprint = $4, settled = $5, \
                   place = CASE WHEN conflicts.settled = $5 THEN conflicts.place ELSE $6 END, \
                   document = $7";
        // The column `place` sorts the list by the log's latest position, `self.head`. The padding
        // makes the text sort as the number does, and the id keeps it unique.
        let sort_key = format!("{:016}{}", self.head, conflict.id);
        let query = self
            .query(sql)
            .bind(&conflict.id)
            .bind(conflict.mine.id.as_str())
            .bind(fingerprint(&conflict.mine.content)?)
            .bind(conflict.settled.is_some())
            .bind(sort_key)
            .bind(encode(conflict)?);
        self.execute(query).await?;
        Ok(())
    }
}
