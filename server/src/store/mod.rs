//! The database, which is the only truth.
//!
//! Every query is written once, in SQL that SQLite and PostgreSQL share, and has the workspace as `$1`.
//! What an engine needs of its own is in [`sqlite`].

mod conflicts;
mod items;
mod log;
mod migrate;
mod paths;
mod replies;
mod rulings;
mod sqlite;
mod units;
mod vectors;

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::Arc;

use futures_util::TryStreamExt;
use pathlore_core::api::Topic;
use pathlore_core::t;
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::any::AnyArguments;
use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyConnection, AnyPool, AssertSqlSafe, Row, SqlSafeStr, Transaction};
use tokio::sync::{Mutex, OwnedMutexGuard};

pub(crate) use self::log::Position;
pub(crate) use self::replies::Reply;
pub(crate) use self::units::StoredUnit;
use crate::system;

type Query = sqlx::query::Query<'static, Any, AnyArguments>;
type Result<T> = std::result::Result<T, StoreError>;

/// Rows go in this many at a time: one statement for each is slow, and a long one is slow to prepare.
const ROWS_PER_STATEMENT: usize = 64;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("{}", t!("store-too-new", found = .found, known = .known))]
    TooNew { found: usize, known: usize },
    #[error("{}", t!("store-failed", cause = .0.to_string()))]
    Database(sqlx::Error),
    #[error("{}", t!("store-damaged", cause = .0.to_string()))]
    Damaged(serde_json::Error),
}

// Not `#[from]`: the messages above already hold their causes.
impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(error)
    }
}

#[derive(Clone)]
pub(crate) struct Store {
    pool: AnyPool,
    /// This process's writers queue here, in order, rather than poll the database's lock.
    turn: Arc<Mutex<()>>,
}

/// A connection, bound to one workspace.
pub(crate) struct Reader {
    connection: Connection,
    workspace: String,
}

enum Connection {
    Plain(PoolConnection<Any>),
    Locked(Transaction<'static, Any>),
}

/// A transaction that holds the workspace's counter. Dropping it undoes everything.
pub(crate) struct Writer {
    reader: Reader,
    head: i64,
    /// What it has logged.
    topics: Vec<Topic>,
    _turn: OwnedMutexGuard<()>,
}

impl Store {
    /// Opens the SQLite file, creating it and bringing its format up to date as needed.
    pub(crate) async fn open(file: &Path) -> Result<Self> {
        let store = Self { pool: sqlite::connect(file).await?, turn: Arc::default() };
        store.migrate().await?;
        Ok(store)
    }

    pub(crate) async fn close(&self) {
        self.pool.close().await;
    }

    /// Does nothing if the workspace is there already.
    pub(crate) async fn add_workspace(&self, id: &str, name: &str) -> Result<()> {
        sqlx::query("INSERT INTO workspaces (id, name, epoch, head, followed) VALUES ($1, $2, $3, 0, 0) ON CONFLICT DO NOTHING")
            .bind(id)
            .bind(name)
            .bind(system::random_text::<8>())
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    pub(crate) async fn workspace_name(&self, id: &str) -> Result<Option<String>> {
        Ok(sqlx::query_scalar("SELECT name FROM workspaces WHERE id = $1")
            .bind(id)
            .fetch_optional(&self.pool)
            .await?)
    }

    pub(crate) async fn read(&self, workspace: &str) -> Result<Reader> {
        Ok(Reader {
            connection: Connection::Plain(self.pool.acquire().await?),
            workspace: workspace.to_owned(),
        })
    }

    pub(crate) async fn write(&self, workspace: &str) -> Result<Writer> {
        let turn = self.turn.clone().lock_owned().await;
        let connection = Connection::Locked(self.pool.begin_with(sqlite::BEGIN_WRITE).await?);
        let mut reader = Reader { connection, workspace: workspace.to_owned() };
        // Updating the row locks it on an engine that locks by row, so numbers commit in order.
        let lock = reader.query("UPDATE workspaces SET head = head WHERE id = $1 RETURNING head");
        let head = reader.number(lock).await?;
        Ok(Writer { reader, head, topics: Vec::new(), _turn: turn })
    }
}

impl Reader {
    fn connection(&mut self) -> &mut AnyConnection {
        match &mut self.connection {
            Connection::Plain(connection) => connection,
            Connection::Locked(transaction) => transaction,
        }
    }

    fn query(&self, sql: impl SqlSafeStr) -> Query {
        sqlx::query(sql).bind(self.workspace.clone())
    }

    /// The first column of each row, as JSON.
    async fn documents<T: DeserializeOwned>(&mut self, query: Query) -> Result<Vec<T>> {
        self.rows(query, |row| decode(row.try_get(0)?)).await
    }

    async fn document<T: DeserializeOwned>(&mut self, query: Query) -> Result<Option<T>> {
        Ok(self.documents(query).await?.pop())
    }

    async fn rows<T>(
        &mut self,
        query: Query,
        read: impl Fn(&sqlx::any::AnyRow) -> Result<T>,
    ) -> Result<Vec<T>> {
        let (mut rows, mut values) = (query.fetch(self.connection()), Vec::new());
        while let Some(row) = rows.try_next().await? {
            values.push(read(&row)?);
        }
        Ok(values)
    }

    async fn number(&mut self, query: Query) -> Result<i64> {
        let numbers = self.rows(query, |row| Ok(row.try_get(0)?)).await?;
        numbers.first().copied().ok_or(sqlx::Error::RowNotFound.into())
    }
}

impl Writer {
    pub(crate) async fn commit(self) -> Result<()> {
        match self.reader.connection {
            Connection::Locked(transaction) => Ok(transaction.commit().await?),
            Connection::Plain(_) => Ok(()),
        }
    }

    async fn execute(&mut self, query: Query) -> Result<u64> {
        Ok(query.execute(self.connection()).await?.rows_affected())
    }

    /// `sql` with `{}` replaced by `rows` tuples, each of the workspace and `columns` more parameters.
    fn query_for_rows(&self, sql: &'static str, rows: usize, columns: usize) -> Query {
        let tuple =
            |row| (0..columns).map(|column| format!(", ${}", 2 + row * columns + column)).collect::<String>();
        let tuples: Vec<_> = (0..rows).map(|row| format!("($1{})", tuple(row))).collect();
        self.query(AssertSqlSafe(sql.replace("{}", &tuples.join(", "))))
    }
}

impl Deref for Writer {
    type Target = Reader;

    fn deref(&self) -> &Reader {
        &self.reader
    }
}

impl DerefMut for Writer {
    fn deref_mut(&mut self) -> &mut Reader {
        &mut self.reader
    }
}

fn decode<T: DeserializeOwned>(document: &str) -> Result<T> {
    serde_json::from_str(document).map_err(StoreError::Damaged)
}

fn encode(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(StoreError::Damaged)
}
