//! Stores the notes that hooks have captured.

use pathlore_core::capture::Capture;

use super::{Reader, Result, Writer, encode};

impl Reader {
    /// Every capture, waiting or settled, with the latest to change first.
    pub(crate) async fn captures(&mut self) -> Result<Vec<Capture>> {
        let sql = "SELECT document FROM captures WHERE workspace = $1 ORDER BY seq DESC";
        self.documents(self.query(sql)).await
    }

    /// The capture with this id, or else the one that has a saying with it.
    pub(crate) async fn capture(&mut self, id: &str) -> Result<Option<Capture>> {
        let sql = "SELECT document FROM captures WHERE workspace = $1 AND id = $2";
        if let Some(capture) = self.document(self.query(sql).bind(id)).await? {
            return Ok(Some(capture));
        }

        let Ok(saying) = id.parse() else {
            return Ok(None);
        };
        let sql = "SELECT document FROM captures WHERE workspace = $1 AND document LIKE $2";
        let query = self.query(sql).bind(format!("%{saying}%"));
        let likely: Vec<Capture> = self.documents(query).await?;
        Ok(likely.into_iter().find(|one| one.has_saying(&saying)))
    }
}

impl Writer {
    /// Adds or replaces a capture. It moves up the inbox only if it `is_news`.
    pub(crate) async fn put_capture(&mut self, capture: &Capture, is_news: bool) -> Result<()> {
        let sql = "INSERT INTO captures (workspace, id, settled, opened, seq, document) \
                   VALUES ($1, $2, $3, $4, $4, $5) \
                   ON CONFLICT (workspace, id) DO UPDATE SET settled = $3, document = $5, \
                   seq = CASE WHEN $6 = 1 THEN $4 ELSE captures.seq END";
        let query = self
            .query(sql)
            .bind(capture.id.as_str())
            .bind(capture.settled.is_some())
            .bind(self.head)
            .bind(encode(capture)?)
            .bind(is_news);
        self.execute(query).await?;
        Ok(())
    }
}
