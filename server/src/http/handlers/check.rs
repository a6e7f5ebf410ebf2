//! Handlers for questions about what a change must include.

use pathlore_core::api;

use crate::http::error::ApiError;
use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};

impl Handler for api::CheckChange {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let change = self.body.validated();
        let change = change.map_err(|error| ApiError::invalid(error.to_string()))?;

        let mut reader = request.begin_read().await?;
        Ok(Reply::json(reader.check(change).await?))
    }
}

impl Handler for api::BacktestRule {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let rule = self.body.validated();
        let rule = rule.map_err(|error| ApiError::invalid(error.to_string()))?;

        let mut reader = request.begin_read().await?;
        Ok(Reply::json(reader.backtest_rule(rule).await?))
    }
}
