//! Handlers for items and their history.

use pathlore_core::api::{self, PurgeList};
use pathlore_core::browse::Succession;
use pathlore_core::item::{Edit, Save};

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};
use crate::http::write::Transaction;

impl Handler for api::ListItems {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let page = reader.items(self.deleted, self.page.into()).await?;
        Ok(Reply::json(page))
    }
}

impl Handler for api::CreateItem {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let saved = transaction.create(self.body).await?;
        transaction.commit_save(saved).await
    }
}

impl Handler for api::ReadItem {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let item = reader
            .item_or_note(&request.onlooker()?, &self.id, self.number)
            .await?;
        Ok(Reply::json(item))
    }
}

impl Handler for api::SaveItem {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let saved = transaction.save(&self.id, self.body).await?;
        transaction.commit_save(saved).await
    }
}

impl Handler for api::DeleteItem {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let deletion = Save {
            base_version: self.base_version,
            resolves: None,
            edit: Edit {
                deleted: Some(true),
                ..Edit::default()
            },
        };

        let mut transaction = Transaction::begin(request).await?;
        let saved = transaction.save(&self.id, deletion).await?;
        transaction.commit_save(saved).await
    }
}

impl Handler for api::ListRevisions {
    const HAS_LARGE_ANSWER: bool = true;

    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let page = reader.history(&self.id, self.page.into()).await?;
        Ok(Reply::json(page))
    }
}

impl Handler for api::ReadSuccession {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        // Fails if there is no such item.
        reader
            .item_or_note(&request.onlooker()?, &self.id, None)
            .await?;

        let knowledge = reader.knowledge().await?;
        Ok(Reply::json(Succession::of(&self.id, &knowledge)))
    }
}

impl Handler for api::ListPurges {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        // Fails if there is no such item.
        reader.item(&self.id, None).await?;

        let purges = reader.store.purges(&self.id).await?;
        Ok(Reply::json(PurgeList { purges }))
    }
}

impl Handler for api::PurgeItem {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let purged = transaction.purge(&self.id, self.body.text).await?;
        transaction.commit(purged).await
    }
}

impl Handler for api::PreviewPurge {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut reader = request.begin_read().await?;
        let preview = reader.preview_purge(&self.id, &self.body.text).await?;
        Ok(Reply::json(preview))
    }
}

impl Handler for api::ImportItems {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let report = transaction.import(self.body).await?;
        transaction.commit(report).await
    }
}
