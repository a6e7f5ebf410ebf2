//! Stores a workspace's settings.

use pathlore_core::settings::Settings;

use super::{Reader, Result, Writer, encode};

impl Reader {
    pub(crate) async fn settings(&mut self) -> Result<Settings> {
        let sql = "SELECT settings FROM workspaces WHERE id = $1 AND settings IS NOT NULL";
        Ok(self.document(self.query(sql)).await?.unwrap_or_default())
    }
}

impl Writer {
    pub(crate) async fn put_settings(&mut self, settings: &Settings) -> Result<()> {
        let sql = "UPDATE workspaces SET settings = $2 WHERE id = $1";
        self.execute(self.query(sql).bind(encode(settings)?))
            .await?;
        Ok(())
    }
}
