//! Stores feedback on items.

use pathlore_core::inbox::Flag;
use pathlore_core::item::ItemId;

use super::{Reader, Result, Writer, encode};

impl Reader {
    pub(crate) async fn flag(&mut self, id: &str) -> Result<Option<Flag>> {
        let sql = "SELECT document FROM flags WHERE workspace = $1 AND id = $2";
        self.document(self.query(sql).bind(id)).await
    }

    /// An item's flags, waiting or settled.
    pub(crate) async fn flags_of(&mut self, item: &ItemId) -> Result<Vec<Flag>> {
        let sql = "SELECT document FROM flags WHERE workspace = $1 AND item = $2";
        self.documents(self.query(sql).bind(item.as_str())).await
    }
}

impl Writer {
    /// Adds or replaces a flag.
    pub(crate) async fn put_flag(&mut self, flag: &Flag) -> Result<()> {
        let sql = "INSERT INTO flags (workspace, id, item, settled, seq, document) \
                   VALUES ($1, $2, $3, $4, $5, $6) \
                   ON CONFLICT (workspace, id) DO UPDATE SET settled = $4, document = $6";
        let query = self
            .query(sql)
            .bind(&flag.id)
            .bind(flag.item.as_str())
            .bind(flag.settled.is_some())
            .bind(self.head)
            .bind(encode(flag)?);
        self.execute(query).await?;
        Ok(())
    }
}
