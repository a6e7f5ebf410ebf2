//! Handlers for what agents were told.

use pathlore_core::api::{self, UsageReport};

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};
use crate::http::write::Transaction;

impl Handler for api::RecordUsage {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let recorded = transaction.record_usage(self.body).await?;
        transaction.commit(UsageReport { recorded }).await
    }
}

impl Handler for api::ListUsage {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        Ok(Reply::json(reader.usage(self.page.into()).await?))
    }
}

impl Handler for api::ReadUsageSummary {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        Ok(Reply::json(reader.usage_summary().await?))
    }
}

impl Handler for api::ReadItemUsage {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        // Fails if there is no such item.
        reader
            .item_or_note(&request.onlooker()?, &self.id, None)
            .await?;
        Ok(Reply::json(reader.item_usage(&self.id).await?))
    }
}

impl Handler for api::ReadTask {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        Ok(Reply::json(reader.task(&self.id).await?))
    }
}

impl Handler for api::ListActivity {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        Ok(Reply::json(reader.activity(self.filter).await?))
    }
}
