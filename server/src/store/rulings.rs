//! Stores the latest verdict on each of the audit's suggestions.

use pathlore_core::audit::{Ruling, Rulings};

use super::{Reader, Result, Writer, encode, key_and_document};

impl Reader {
    pub(crate) async fn rulings(&mut self) -> Result<Rulings> {
        let query = self.query("SELECT suggestion, document FROM rulings WHERE workspace = $1");
        let rulings = self.rows(query, key_and_document).await?;
        Ok(rulings.into_iter().collect())
    }
}

impl Writer {
    pub(crate) async fn put_ruling(&mut self, suggestion: &str, ruling: &Ruling) -> Result<()> {
        let sql = "INSERT INTO rulings (workspace, suggestion, document) VALUES ($1, $2, $3) \
                   ON CONFLICT (workspace, suggestion) DO UPDATE SET document = $3";
        let query = self.query(sql).bind(suggestion).bind(encode(ruling)?);
        self.execute(query).await?;
        Ok(())
    }

    pub(crate) async fn remove_ruling(&mut self, suggestion: &str) -> Result<()> {
        let sql = "DELETE FROM rulings WHERE workspace = $1 AND suggestion = $2";
        let query = self.query(sql).bind(suggestion);
        self.execute(query).await?;
        Ok(())
    }
}
