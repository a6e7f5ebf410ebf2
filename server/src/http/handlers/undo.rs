//! The handler that takes back saves and verdicts.

use pathlore_core::api;

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::Handled;
use crate::http::write::Transaction;

impl Handler for api::UndoChanges {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let undone = transaction.undo(self.body).await?;
        transaction.commit(undone).await
    }
}
