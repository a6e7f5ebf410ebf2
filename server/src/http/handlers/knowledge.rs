//! Handlers that find knowledge: by task, by path or by words.

use pathlore_core::api;

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};

impl Handler for api::ReadStatus {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let status = reader.status(&request.onlooker()?).await?;
        Ok(Reply::json(status))
    }
}

impl Handler for api::ReadContext {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        // Embedding is slow, so it is done before a database connection is taken.
        let intent = request.workspace()?.embed(self.body.request.intent()).await;

        let mut reader = request.begin_read().await?;
        let account = &request.pass()?.caller.account.id;
        let context = reader.context(self.body, intent, account).await?;
        Ok(Reply::json(context))
    }
}

impl Handler for api::ReadFolder {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let folder = reader.folder(&self.path()).await?;
        Ok(Reply::json(folder))
    }
}

impl Handler for api::ReadPlace {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let place = reader.place(self.path(), self.limit()).await?;
        Ok(Reply::json(place))
    }
}

impl Handler for api::LookUpPaths {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let readings = reader.look_up_paths(self.body).await?;
        Ok(Reply::json(readings))
    }
}

impl Handler for api::SearchWorkspace {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        // A limit of zero asks for paths only, and those need no embedding.
        let limit = self.limit();
        let text_to_embed = (limit > 0).then_some(self.q.as_str());
        let embedded = request.workspace()?.embed(text_to_embed).await;

        let mut reader = request.begin_read().await?;
        let results = reader.search(&self.q, embedded, self.kind, limit).await?;
        Ok(Reply::json(results))
    }
}
