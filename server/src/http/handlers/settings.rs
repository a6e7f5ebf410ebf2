//! Handlers for a workspace's settings.

use pathlore_core::api;

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};
use crate::http::write::Transaction;

impl Handler for api::ReadSettings {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let settings = reader.store.settings().await?;
        Ok(Reply::json(settings))
    }
}

impl Handler for api::ChangeSettings {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let settings = transaction.change_settings(self.body).await?;
        transaction.commit(settings).await
    }
}
