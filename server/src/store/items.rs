//! Stores items. `revisions` holds each revision as a JSON document, so a new field of an item
//! needs no migration. `items` points at the newest revision of each.

use std::ops::RangeInclusive;

use pathlore_core::inbox::AgentWrite;
use pathlore_core::item::{Content, Item, ItemId, Purged};
use pathlore_core::path::PinTimes;
use sqlx::Row;
use sqlx::any::AnyRow;

use super::{Reader, Result, Writer, decode, encode};
use crate::platform::system;

/// The SQL that selects the newest revision of each item, followed by `$rest`.
macro_rules! newest_revisions {
    ($rest:literal) => {
        concat!(
            "SELECT revisions.document FROM items \
             JOIN revisions ON revisions.workspace = items.workspace \
             AND revisions.item = items.id AND revisions.number = items.number \
             WHERE items.workspace = $1 ",
            $rest
        )
    };
}

/// A digest that is equal for the same text in the same place, deleted or not.
///
/// Fingerprints are stored, so a further field must stay out of this, or old ones stop matching.
pub(super) fn fingerprint(content: &Content) -> Result<String> {
    let Content {
        kind,
        title,
        body,
        paths,
        // Adding an item again with other values for these finds the existing one, and leaves it
        // as it is.
        description: _,
        priority: _,
        enforcement: _,
        forbid: _,
        requires: _,
        activation: _,
        supersedes: _,
        source: _,
        deleted: _,
    } = content;
    let identity = (kind, title, body, paths);
    Ok(system::digest(encode(&identity)?))
}

/// Reads the first column as an id.
pub(super) fn item_id(row: &AnyRow) -> Result<ItemId> {
    let id = row.try_get::<&str, _>(0)?.parse();
    Ok(id.map_err(|error| sqlx::Error::Decode(Box::new(error)))?)
}

impl Reader {
    /// The newest revision, even if it is a deletion.
    pub(crate) async fn item(&mut self, id: &ItemId) -> Result<Option<Item>> {
        let sql = newest_revisions!("AND items.id = $2");
        self.document(self.query(sql).bind(id.as_str())).await
    }

    /// A page of either the deleted items or the others, by id, starting after the id `after`.
    pub(crate) async fn items(
        &mut self,
        deleted: bool,
        after: &str,
        limit: usize,
    ) -> Result<Vec<Item>> {
        let sql = newest_revisions!(
            "AND items.deleted = $2 AND items.id > $3 ORDER BY items.id LIMIT $4"
        );
        let query = self.query(sql).bind(deleted).bind(after).bind(limit as i64);
        self.documents(query).await
    }

    /// The items that were saved most recently, the latest first.
    pub(crate) async fn items_changed_last(&mut self, limit: usize) -> Result<Vec<Item>> {
        let sql = newest_revisions!("ORDER BY items.seq DESC LIMIT $2");
        self.documents(self.query(sql).bind(limit as i64)).await
    }

    /// Up to `depth` of the latest revisions of each of the `limit` items that were saved last.
    /// Those of one item are together, oldest first.
    pub(crate) async fn latest_revisions(&mut self, limit: usize, depth: u32) -> Result<Vec<Item>> {
        let sql = "SELECT revisions.document FROM \
                   (SELECT id, number FROM items WHERE workspace = $1 ORDER BY seq DESC LIMIT $2) AS latest \
                   CROSS JOIN revisions WHERE revisions.workspace = $1 AND revisions.item = latest.id \
                   AND revisions.number > latest.number - $3";
        let query = self.query(sql).bind(limit as i64).bind(i64::from(depth));
        let mut revisions: Vec<Item> = self.documents(query).await?;
        revisions.sort_by(|a, b| (&a.id, a.number).cmp(&(&b.id, b.number)));
        Ok(revisions)
    }

    /// The items with the same kind, title, body and paths, deleted ones last.
    pub(crate) async fn twins(&mut self, content: &Content) -> Result<Vec<Item>> {
        let sql = newest_revisions!("AND items.fingerprint = $2 ORDER BY items.deleted");
        let query = self.query(sql).bind(fingerprint(content)?);
        self.documents(query).await
    }

    /// The pins of every non-deleted item.
    pub(crate) async fn all_pins(&mut self) -> Result<Vec<(ItemId, PinTimes)>> {
        let sql = "SELECT id, pins FROM items WHERE workspace = $1 AND deleted = 0 ORDER BY id";
        let read = |row: &AnyRow| Ok((item_id(row)?, decode(row.try_get(1)?)?));
        let query = self.query(sql);
        self.rows(query, read).await
    }

    /// The items that have `text` in any revision or conflict.
    pub(crate) async fn items_that_held(&mut self, text: &str) -> Result<Vec<ItemId>> {
        // `REPLACE` is a search for exact text that both engines have; `LIKE` has wildcards.
        let sql = "SELECT item FROM revisions \
                   WHERE workspace = $1 AND REPLACE(document, $2, '') <> document \
                   UNION SELECT item FROM conflicts \
                   WHERE workspace = $1 AND REPLACE(document, $2, '') <> document ORDER BY item";
        // In a document, the text is escaped as JSON.
        let quoted = encode(&text)?;
        let escaped = &quoted[1..quoted.len() - 1];
        let query = self.query(sql).bind(escaped);
        self.rows(query, item_id).await
    }

    pub(crate) async fn pins(&mut self, id: &ItemId) -> Result<PinTimes> {
        let sql = "SELECT pins FROM items WHERE workspace = $1 AND id = $2";
        let pins = self.document(self.query(sql).bind(id.as_str())).await?;
        Ok(pins.unwrap_or_default())
    }

    /// The item's revisions with these numbers, oldest first.
    pub(crate) async fn revisions(
        &mut self,
        id: &ItemId,
        numbers: RangeInclusive<u32>,
    ) -> Result<Vec<Item>> {
        let sql = "SELECT document FROM revisions \
                   WHERE workspace = $1 AND item = $2 AND number BETWEEN $3 AND $4 ORDER BY number";
        let query = self
            .query(sql)
            .bind(id.as_str())
            .bind(i64::from(*numbers.start()))
            .bind(i64::from(*numbers.end()));
        self.documents(query).await
    }

    pub(crate) async fn revision_by_version(
        &mut self,
        id: &ItemId,
        version: &str,
    ) -> Result<Option<Item>> {
        let sql = "SELECT document FROM revisions \
                   WHERE workspace = $1 AND item = $2 AND version = $3";
        let query = self.query(sql).bind(id.as_str()).bind(version);
        self.document(query).await
    }

    /// The records of the item's purges, newest first.
    pub(crate) async fn purges(&mut self, id: &ItemId) -> Result<Vec<Purged>> {
        let sql = "SELECT document FROM purges \
                   WHERE workspace = $1 AND item = $2 ORDER BY seq DESC";
        self.documents(self.query(sql).bind(id.as_str())).await
    }
}

impl Writer {
    /// Stores a revision, and makes it the item's newest.
    pub(crate) async fn add_revision(&mut self, item: &Item, pins: &PinTimes) -> Result<()> {
        let sql = "INSERT INTO revisions (workspace, item, number, version, document) \
                   VALUES ($1, $2, $3, $4, $5)";
        let query = self
            .query(sql)
            .bind(item.id.as_str())
            .bind(i64::from(item.number))
            .bind(&item.version)
            .bind(encode(item)?);
        self.execute(query).await?;
        self.point_at(item, pins).await
    }

    /// Replaces a stored revision, which only a purge may do.
    pub(crate) async fn overwrite_revision(&mut self, item: &Item) -> Result<()> {
        let sql = "UPDATE revisions SET document = $4, version = $5 \
                   WHERE workspace = $1 AND item = $2 AND number = $3";
        let query = self
            .query(sql)
            .bind(item.id.as_str())
            .bind(i64::from(item.number))
            .bind(encode(item)?)
            .bind(&item.version);
        self.execute(query).await?;
        Ok(())
    }

    /// Makes `item` the newest revision.
    pub(crate) async fn point_at(&mut self, item: &Item, pins: &PinTimes) -> Result<()> {
        let sql = "INSERT INTO items \
                   (workspace, id, number, deleted, fingerprint, pins, seq, unreviewed) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8) \
                   ON CONFLICT (workspace, id) DO UPDATE SET number = $3, deleted = $4, \
                   fingerprint = $5, pins = $6, seq = $7, unreviewed = $8";
        let is_unreviewed = self.awaits_review(item).await?;
        let query = self
            .query(sql)
            .bind(item.id.as_str())
            .bind(i64::from(item.number))
            .bind(item.content.deleted)
            .bind(fingerprint(&item.content)?)
            .bind(encode(pins)?)
            .bind(self.head)
            .bind(is_unreviewed);
        self.execute(query).await?;
        Ok(())
    }

    /// Whether the stored revision `item` puts its item in the inbox. What an agent has added and
    /// deleted again leaves nothing to review, and nor does a placeholder.
    async fn awaits_review(&mut self, item: &Item) -> Result<bool> {
        if item.reviewed || !item.content.deleted {
            return Ok(!item.reviewed);
        }
        let revisions = self.revisions(&item.id, 1..=item.number).await?;
        Ok(AgentWrite::among(&revisions).is_some_and(|write| write.before.is_some()))
    }

    pub(crate) async fn add_purge(&mut self, record: &Purged) -> Result<()> {
        let sql = "INSERT INTO purges (workspace, seq, item, document) VALUES ($1, $2, $3, $4)";
        let query = self
            .query(sql)
            .bind(self.head)
            .bind(record.item.as_str())
            .bind(encode(record)?);
        self.execute(query).await?;
        Ok(())
    }
}
