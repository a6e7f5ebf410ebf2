//! Handlers for clients that compute context themselves: the index, and the embedding model.

use axum::body::Bytes;
use pathlore_core::api;
use pathlore_core::index::Part;

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};

impl Handler for api::ReadSnapshot {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let snapshot = reader.snapshot(&request.onlooker()?, self.quick).await?;
        let client_lacks = |part: &Part| self.have.iter().all(|name| name != part.name());
        let (manifest, parts) = snapshot.written(client_lacks);

        let mut chunks = vec![Bytes::from(manifest)];
        for part in parts {
            chunks.push(Bytes::from_owner(PartBytes(part)));
        }
        Ok(Reply::binary(chunks))
    }
}

/// Lets a response share a part's bytes, so that no download copies the index.
struct PartBytes(Part);

impl AsRef<[u8]> for PartBytes {
    fn as_ref(&self) -> &[u8] {
        self.0.bytes()
    }
}

impl Handler for api::EmbedText {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let embedded = request.workspace()?.embed(Some(&self.body.text)).await;
        Ok(Reply::json(embedded))
    }
}

impl Handler for api::ReadEmbeddings {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let embeddings = reader.embeddings().await?;
        Ok(Reply::json(embeddings))
    }
}
