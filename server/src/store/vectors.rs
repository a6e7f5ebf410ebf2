//! Stores the items' embedding vectors, and reads items together with them for the index.

use futures_util::TryStreamExt;
use pathlore_core::index::{IndexInput, Vector};
use pathlore_core::item::{Item, ItemId};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Reader, Result, Writer, decode};

/// The SQL that selects `$columns` from each item's newest revision, joined with its vector from
/// the workspace's model if it has one. `$rest` continues the `WHERE` clause.
macro_rules! items_with_vectors {
    ($columns:literal, $rest:literal) => {
        concat!(
            "SELECT ",
            $columns,
            " FROM items \
             JOIN revisions ON revisions.workspace = items.workspace \
             AND revisions.item = items.id AND revisions.number = items.number \
             LEFT JOIN vectors ON vectors.workspace = items.workspace \
             AND vectors.item = items.id AND vectors.version = revisions.version \
             AND vectors.model = (SELECT model FROM workspaces WHERE id = $1) \
             WHERE items.workspace = $1 ",
            $rest
        )
    };
}

impl Reader {
    /// The name of the workspace's embedding model, if it has one.
    pub(crate) async fn model(&mut self) -> Result<Option<String>> {
        let query = self.query("SELECT model FROM workspaces WHERE id = $1 AND model IS NOT NULL");
        self.text(query).await
    }

    /// Passes to `take` the items that were saved or embedded after write `seq`, in batches.
    pub(crate) async fn entries_after(
        &mut self,
        seq: i64,
        batch_size: usize,
        mut take: impl FnMut(Vec<IndexInput>),
    ) -> Result<()> {
        // With joins, SQLite reads every revision of a changed item, and PostgreSQL may read every
        // revision there is. Subqueries leave them no choice but to look up the newest.
        let sql = "SELECT \
                   (SELECT document FROM revisions \
                    WHERE workspace = $1 AND item = changed.id AND number = changed.number), \
                   COALESCE((SELECT vector FROM vectors \
                    WHERE workspace = $1 AND item = changed.id \
                    AND model = (SELECT model FROM workspaces WHERE id = $1) \
                    AND version = (SELECT version FROM revisions \
                     WHERE workspace = $1 AND item = changed.id AND number = changed.number)), '') \
                   FROM (SELECT id, number FROM items WHERE workspace = $1 AND seq > $2 \
                    UNION SELECT item, \
                    (SELECT number FROM items WHERE workspace = $1 AND id = vectors.item) \
                    FROM vectors WHERE workspace = $1 AND seq > $2) AS changed";
        let query = self.query(sql).bind(seq);

        let mut rows = self.stream(query).await?;
        let mut batch = Vec::new();
        while let Some(row) = rows.try_next().await? {
            batch.push(IndexInput {
                item: decode(row.try_get(0)?)?,
                vector: Vector::from_hex(row.try_get(1)?).unwrap_or_default(),
            });
            if batch.len() == batch_size {
                take(std::mem::take(&mut batch));
            }
        }
        take(batch);
        Ok(())
    }

    /// The non-deleted items that still have to be embedded, the latest saved first.
    pub(crate) async fn items_without_vectors(&mut self, limit: usize) -> Result<Vec<Item>> {
        let sql = items_with_vectors!(
            "revisions.document",
            "AND items.deleted = 0 AND vectors.item IS NULL ORDER BY items.seq DESC LIMIT $2"
        );
        self.documents(self.query(sql).bind(limit as i64)).await
    }

    /// Returns how many non-deleted items have a vector, and how many there are in all.
    pub(crate) async fn count_vectors(&mut self) -> Result<(usize, usize)> {
        let sql = items_with_vectors!("COUNT(vectors.item), COUNT(*)", "AND items.deleted = 0");
        let counts = |row: &AnyRow| {
            let embedded: i64 = row.try_get(0)?;
            let all: i64 = row.try_get(1)?;
            Ok((embedded as usize, all as usize))
        };
        let query = self.query(sql);
        self.row(query, counts).await
    }
}

impl Writer {
    pub(crate) async fn set_model(&mut self, model: Option<String>) -> Result<()> {
        let sql = "UPDATE workspaces SET model = $2 WHERE id = $1";
        self.execute(self.query(sql).bind(model)).await?;
        Ok(())
    }

    /// Stores a vector, unless `item` was saved again or purged while that was being computed.
    pub(crate) async fn put_vector(
        &mut self,
        item: &Item,
        model: &str,
        vector: &Vector,
    ) -> Result<()> {
        let sql = "INSERT INTO vectors (workspace, item, model, version, vector, seq) \
                   SELECT $1, $2, $3, $4, $5, $6 FROM items \
                   JOIN revisions ON revisions.workspace = items.workspace \
                   AND revisions.item = items.id AND revisions.number = items.number \
                   WHERE items.workspace = $1 AND items.id = $2 AND revisions.version = $4 \
                   ON CONFLICT (workspace, item, model) DO UPDATE \
                   SET version = $4, vector = $5, seq = $6";
        let query = self
            .query(sql)
            .bind(item.id.as_str())
            .bind(model)
            .bind(&item.version)
            .bind(vector.to_hex())
            .bind(self.head);
        self.execute(query).await?;
        Ok(())
    }

    /// Removes the item's vectors from every model.
    pub(crate) async fn forget_vectors(&mut self, id: &ItemId) -> Result<()> {
        let sql = "DELETE FROM vectors WHERE workspace = $1 AND item = $2";
        self.execute(self.query(sql).bind(id.as_str())).await?;
        Ok(())
    }
}
