//! Handlers for what waits for a person.

use pathlore_core::api::{self, Recorded};

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};
use crate::http::write::Transaction;

impl Handler for api::ListInbox {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let page = reader.inbox(&request.onlooker()?, self.page.into()).await?;
        Ok(Reply::json(page))
    }
}

impl Handler for api::ReadInboxEntry {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let entry = reader.inbox_entry(&request.onlooker()?, &self.id).await?;
        Ok(Reply::json(entry))
    }
}

impl Handler for api::DecideOnEntries {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let decided = transaction.decide(self.body).await?;
        transaction.commit(decided).await
    }
}

impl Handler for api::RecordSaying {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let recorded = transaction.record_saying(self.body).await?;
        transaction.commit(Recorded { recorded }).await
    }
}

impl Handler for api::FlagItem {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let entry = transaction.flag(&self.id, self.body).await?;
        transaction.commit(entry).await
    }
}

impl Handler for api::FindSimilar {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let similar = reader.similar(self.id, self.body, request.stamp()?).await?;
        Ok(Reply::json(similar))
    }
}
