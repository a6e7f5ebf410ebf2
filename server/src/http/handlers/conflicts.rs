//! Handlers for saves that clashed with another.

use pathlore_core::{api, t};

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};
use crate::http::write::Transaction;
use crate::service::Saved;

impl Handler for api::ListConflicts {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let page = reader.conflicts(self.settled, self.page.into()).await?;
        Ok(Reply::json(page))
    }
}

impl Handler for api::ReadConflict {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let conflict = reader.conflict(&self.id).await?;
        Ok(Reply::json(conflict))
    }
}

impl Handler for api::ListItemConflicts {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let page = reader.item_conflicts(&self.id, self.page.into()).await?;
        Ok(Reply::json(page))
    }
}

impl Handler for api::ResolveConflict {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        match transaction.resolve(&self.id, self.body).await? {
            // The waiting text may be anyone's, so the usual "your version" would be wrong.
            Saved::Refused(conflict) if conflict.id == self.id => {
                let message = t!("conflict-changed", id = self.id);
                transaction.commit_refusal(conflict, message).await
            }
            saved => transaction.commit_save(saved).await,
        }
    }
}
