//! Handlers for questions about which files change together.

use pathlore_core::api;
use pathlore_core::t;

use crate::http::error::ApiError;
use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};

impl Handler for api::ReadRelated {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        if self.path.is_empty() {
            return Err(ApiError::invalid(t!("http-path-required")).into());
        }

        let limit = self.limit();
        let mut reader = request.begin_read().await?;
        let related = reader.related(self.path, self.filter, limit).await?;
        Ok(Reply::json(related))
    }
}

impl Handler for api::ReadRelatedToMany {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let limit = self.limit();
        let paths = self.body.validated();
        let paths = paths.map_err(|error| ApiError::invalid(error.to_string()))?;
        if paths.is_empty() {
            return Err(ApiError::invalid(t!("http-path-required")).into());
        }

        let mut reader = request.begin_read().await?;
        let related = reader.related(paths, self.filter, limit).await?;
        Ok(Reply::json(related))
    }
}

impl Handler for api::ReadAreas {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let areas = reader
            .areas(self.filter, self.shown(), self.limit())
            .await?;
        Ok(Reply::json(areas))
    }
}

impl Handler for api::ReadFindings {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let findings = reader.findings(self.filter, self.shown()).await?;
        Ok(Reply::json(findings))
    }
}

impl Handler for api::ReadGraph {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let graph = reader.graph(self.query).await?;
        Ok(Reply::json(graph))
    }
}

impl Handler for api::ReadEvidence {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let evidence = reader.evidence(self.into_query()).await?;
        Ok(Reply::json(evidence))
    }
}

impl Handler for api::ReadBacktest {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let backtest = reader.backtest().await?;
        Ok(Reply::json(backtest))
    }
}

impl Handler for api::ListEpisodes {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let episodes = reader.episodes(self.limit()).await?;
        Ok(Reply::json(episodes))
    }
}
