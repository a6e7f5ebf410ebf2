//! Handlers for working on many items at once.

use pathlore_core::api;

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};
use crate::http::write::Transaction;

impl Handler for api::ReadTable {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        Ok(Reply::json(reader.table(self.selection).await?))
    }
}

impl Handler for api::SaveMany {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let report = transaction.save_many(self.body).await?;
        transaction.commit(report).await
    }
}

impl Handler for api::ExportItems {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        Ok(Reply::json(reader.items_with_ids(&self.body.ids).await?))
    }
}
