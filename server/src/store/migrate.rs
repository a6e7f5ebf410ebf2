//! The stored format's version, and the steps between versions.
//!
//! sqlx's migrator takes no lock on SQLite, and here any two commands may start at once.

use sqlx::AnyConnection;

use super::{Result, Store, StoreError, sqlite};

/// The format's version is the number of these that have run. A released one never changes.
const MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/1_workspaces.sql"),
    include_str!("../../migrations/2_vectors.sql"),
    include_str!("../../migrations/3_rulings.sql"),
];

impl Store {
    pub(super) async fn migrate(&self) -> Result<()> {
        // The usual start takes no lock. Any failure here is met again, and reported, below.
        if version(&mut *self.pool.acquire().await?).await.is_ok_and(|version| version == MIGRATIONS.len()) {
            return Ok(());
        }
        let mut transaction = self.pool.begin_with(sqlite::BEGIN_WRITE).await?;
        sqlx::query("CREATE TABLE IF NOT EXISTS format (version BIGINT PRIMARY KEY)")
            .execute(&mut *transaction)
            .await?;
        let found = version(&mut transaction).await?;
        let pending = MIGRATIONS.get(found..).ok_or(StoreError::TooNew { found, known: MIGRATIONS.len() })?;
        for (version, &migration) in (found as i64 + 1..).zip(pending) {
            sqlx::raw_sql(migration).execute(&mut *transaction).await?;
            sqlx::query("INSERT INTO format (version) VALUES ($1)")
                .bind(version)
                .execute(&mut *transaction)
                .await?;
        }
        Ok(transaction.commit().await?)
    }
}

async fn version(connection: &mut AnyConnection) -> Result<usize> {
    let version: i64 =
        sqlx::query_scalar("SELECT COALESCE(MAX(version), 0) FROM format").fetch_one(connection).await?;
    Ok(version as usize)
}
