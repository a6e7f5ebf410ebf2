//! Stores what agents were told: recent events, and totals for each item and each day.

use std::collections::BTreeMap;

use futures_util::TryStreamExt;
use pathlore_core::item::{ItemId, Stamp};
use pathlore_core::time::Timestamp;
use pathlore_core::usage::{Day, ItemRecord, Moment, UsageEvent};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::items::item_id;
use super::{ROWS_PER_STATEMENT, Reader, Result, Writer, decode, encode, key_and_document};

/// Only this many events of one conversation are read.
const MAX_CONVERSATION_EVENTS: i64 = 5000;

/// Reads a row of `sender, document`.
fn sent_event(row: &AnyRow) -> Result<(Stamp, UsageEvent)> {
    Ok((decode(row.try_get(0)?)?, decode(row.try_get(1)?)?))
}

impl Reader {
    /// The number of the latest batch that changed an item's record, or 0.
    pub(crate) async fn last_usage_batch(&mut self) -> Result<i64> {
        let sql = "SELECT COALESCE(MAX(batch), 0) FROM usage_items WHERE workspace = $1";
        let query = self.query(sql);
        self.number(query).await
    }

    pub(crate) async fn item_record(&mut self, id: &ItemId) -> Result<Option<ItemRecord>> {
        let sql = "SELECT document FROM usage_items WHERE workspace = $1 AND item = $2";
        self.document(self.query(sql).bind(id.as_str())).await
    }

    /// Passes to `take` each record that has changed after `batch`.
    pub(crate) async fn item_records_after(
        &mut self,
        batch: i64,
        mut take: impl FnMut(ItemId, ItemRecord),
    ) -> Result<()> {
        let sql = "SELECT item, document FROM usage_items WHERE workspace = $1 AND batch > $2";
        let query = self.query(sql).bind(batch);
        let mut rows = self.stream(query).await?;
        while let Some(row) = rows.try_next().await? {
            take(item_id(&row)?, decode(row.try_get(1)?)?);
        }
        Ok(())
    }

    /// The days from `first` on, of those on which anything happened.
    pub(crate) async fn usage_days(&mut self, first: i64) -> Result<BTreeMap<i64, Day>> {
        let sql = "SELECT day, document FROM usage_days WHERE workspace = $1 AND day >= $2";
        let query = self.query(sql).bind(first);
        Ok(self
            .rows(query, key_and_document)
            .await?
            .into_iter()
            .collect())
    }

    /// The events since `start` whose task's id starts with `prefix`, in order.
    pub(crate) async fn conversation_events(
        &mut self,
        prefix: &str,
        start: Timestamp,
    ) -> Result<Vec<(Stamp, UsageEvent)>> {
        // `~` sorts after every character of an id.
        let sql = "SELECT sender, document FROM usage_events \
                   WHERE workspace = $1 AND task >= $2 AND task < $3 LIMIT $4";
        let query = self
            .query(sql)
            .bind(prefix)
            .bind(format!("{prefix}~"))
            .bind(MAX_CONVERSATION_EVENTS);
        let mut events = self.rows(query, sent_event).await?;
        events.retain(|(_, event)| event.at >= start);
        events.sort_by(|(_, a), (_, b)| a.id.cmp(&b.id));
        Ok(events)
    }

    pub(crate) async fn task_events(&mut self, task: &str) -> Result<Vec<UsageEvent>> {
        let sql = "SELECT document FROM usage_events WHERE workspace = $1 AND task = $2";
        self.documents(self.query(sql).bind(task)).await
    }

    /// The events that ended the latest tasks since `start`.
    pub(crate) async fn ended_tasks(
        &mut self,
        start: Timestamp,
        limit: usize,
    ) -> Result<Vec<(Stamp, UsageEvent)>> {
        let sql = "SELECT sender, document FROM usage_events \
                   WHERE workspace = $1 AND ends_task = 1 AND at >= $2 ORDER BY at DESC LIMIT $3";
        let query = self.query(sql).bind(start.seconds()).bind(limit as i64);
        self.rows(query, sent_event).await
    }

    /// Whether `id` is that of an item or of a captured note.
    pub(crate) async fn is_item_or_note(&mut self, id: &ItemId) -> Result<bool> {
        let sql = "SELECT (SELECT COUNT(*) FROM items WHERE workspace = $1 AND id = $2) \
                   + (SELECT COUNT(*) FROM captures WHERE workspace = $1 AND id = $2)";
        let query = self.query(sql).bind(id.as_str());
        Ok(self.number(query).await? > 0)
    }
}

impl Writer {
    /// Returns false if an event with its id is stored already.
    pub(crate) async fn add_usage_event(
        &mut self,
        event: &UsageEvent,
        sender: &Stamp,
    ) -> Result<bool> {
        let sql = "INSERT INTO usage_events (workspace, id, at, task, ends_task, sender, document) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING";
        let query = self
            .query(sql)
            .bind(&event.id)
            .bind(event.at.seconds())
            .bind(&event.task)
            .bind(event.moment == Moment::End)
            .bind(encode(sender)?)
            .bind(encode(event)?);
        Ok(self.execute(query).await? > 0)
    }

    pub(crate) async fn remove_usage_events_before(&mut self, start: Timestamp) -> Result<()> {
        // Naming both values lets the index be used.
        let sql =
            "DELETE FROM usage_events WHERE workspace = $1 AND ends_task IN (0, 1) AND at < $2";
        self.execute(self.query(sql).bind(start.seconds())).await?;
        Ok(())
    }

    /// Adds or replaces records, as one further batch.
    pub(crate) async fn put_item_records(
        &mut self,
        records: &[(ItemId, ItemRecord)],
    ) -> Result<()> {
        let batch = self.last_usage_batch().await? + 1;
        let sql = "INSERT INTO usage_items (workspace, item, batch, document) VALUES {} \
                   ON CONFLICT (workspace, item) \
                   DO UPDATE SET batch = excluded.batch, document = excluded.document";
        for rows in records.chunks(ROWS_PER_STATEMENT) {
            let mut query = self.query_for_rows(sql, rows.len(), 3);
            for (id, record) in rows {
                query = query.bind(id.as_str()).bind(batch).bind(encode(record)?);
            }
            self.execute(query).await?;
        }
        Ok(())
    }

    pub(crate) async fn put_usage_day(&mut self, day: i64, totals: &Day) -> Result<()> {
        let sql = "INSERT INTO usage_days (workspace, day, document) VALUES ($1, $2, $3) \
                   ON CONFLICT (workspace, day) DO UPDATE SET document = $3";
        self.execute(self.query(sql).bind(day).bind(encode(totals)?))
            .await?;
        Ok(())
    }
}
