//! Calls the API. For a local workspace the router runs in this process, so no daemon is needed.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use axum::Router;
use axum::body::Body;
use axum::http::{Method, Request, header};
use pathlore_core::api::ErrorBody;
use pathlore_core::item::Author;
use pathlore_core::{limits, t};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tower::ServiceExt;

use crate::checkout::{Checkout, Home};
use crate::http::{self, Host};
use crate::model::Models;
use crate::service::{Local, Workspace};
use crate::store::Store;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    /// Makes the workspace if there is none.
    Create,
}

#[derive(Clone)]
pub(crate) struct Client {
    pub host: Arc<Host>,
    router: Router,
    /// Marks its writes as an agent's.
    agent: Option<String>,
}

/// The API said no.
#[derive(Debug, thiserror::Error)]
#[error("{}", body.error.message)]
pub(crate) struct Refusal {
    pub body: ErrorBody,
}

impl Refusal {
    pub(crate) fn is_conflict(&self) -> bool {
        self.body.conflict.is_some() || self.body.error.code == "settled"
    }
}

impl Client {
    pub(crate) async fn local(checkout: &Checkout, access: Access) -> Result<Self> {
        Self::with_models(checkout, access, Arc::new(Models::new(Home::root()?))).await
    }

    pub(crate) async fn with_models(
        checkout: &Checkout,
        access: Access,
        models: Arc<Models>,
    ) -> Result<Self> {
        let not_linked = || t!("not-linked", name = checkout.name());
        let id = if access == Access::Create {
            checkout.link()?
        } else {
            checkout.workspace_id()?.with_context(not_linked)?
        };
        let home = Home::of(&id)?;
        let database = home.database().display().to_string();
        match access {
            Access::Create => home.create()?,
            _ => ensure!(home.database().exists(), t!("database-missing", file = database)),
        }
        let store =
            Store::open(&home.database()).await.with_context(|| t!("cannot-open", file = database))?;
        if access == Access::Create {
            store.add_workspace(&id, &checkout.name()).await?;
        }
        let name = store.workspace_name(&id).await?.with_context(not_linked)?;
        // Only a write needs the name, and asking git for it takes longer than most reads.
        let committer = checkout.git().filter(|_| access != Access::Read).and_then(|git| git.user_name());
        let owner = Author {
            id: "owner".into(),
            name: committer.or_else(|| whoami::username().ok()).unwrap_or_else(|| t!("owner")),
        };
        let host = Arc::new(Host {
            workspace: Workspace::new(
                store,
                id,
                name,
                Local { speller: checkout.speller(), models, prepared: Some(home.prepared()) },
            ),
            owner,
            token: home.token()?,
        });
        Ok(Self { router: http::router(host.clone(), Router::new()), host, agent: None })
    }

    pub(crate) fn has_workspace(checkout: &Checkout) -> Result<bool> {
        Ok(checkout
            .workspace_id()?
            .map(|id| Home::of(&id))
            .transpose()?
            .is_some_and(|home| home.database().exists()))
    }

    pub(crate) fn for_agent(&self, name: &str) -> Self {
        let name: String = name.chars().filter(|c| c.is_ascii_graphic() || *c == ' ').collect();
        Self { agent: Some(if name.trim().is_empty() { t!("mcp-unnamed") } else { name }), ..self.clone() }
    }

    pub(crate) async fn close(&self) {
        self.host.workspace.close().await;
    }

    pub(crate) async fn get<T: DeserializeOwned>(&self, route: &str) -> Result<T> {
        self.call(Method::GET, route, Body::empty()).await
    }

    /// A `GET` with a query string. Pairs with no value are left out.
    pub(crate) async fn ask<T: DeserializeOwned>(
        &self,
        route: &str,
        query: &[(&str, Option<String>)],
    ) -> Result<T> {
        let pairs = query.iter().filter_map(|(name, value)| Some((name, value.as_ref()?)));
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
        self.get(&format!("{route}?{query}")).await
    }

    /// Every page of a list. `open` takes a page apart into its entries and its `next`.
    pub(crate) async fn all<P: DeserializeOwned, T>(
        &self,
        route: &str,
        query: &[(&str, Option<String>)],
        open: impl Fn(P) -> (Vec<T>, Option<String>),
    ) -> Result<Vec<T>> {
        let (mut entries, mut cursor) = (Vec::new(), None);
        loop {
            let paging = [("limit", Some("1000".to_owned())), ("cursor", cursor)];
            let (page, next) = open(self.ask(route, &[query, &paging].concat()).await?);
            entries.extend(page);
            if next.is_none() {
                return Ok(entries);
            }
            cursor = next;
        }
    }

    pub(crate) async fn post<T: DeserializeOwned>(&self, route: &str, body: &impl Serialize) -> Result<T> {
        self.call(Method::POST, route, serde_json::to_vec(body)?.into()).await
    }

    pub(crate) async fn patch<T: DeserializeOwned>(&self, route: &str, body: &impl Serialize) -> Result<T> {
        self.call(Method::PATCH, route, serde_json::to_vec(body)?.into()).await
    }

    async fn call<T: DeserializeOwned>(&self, method: Method, route: &str, body: Body) -> Result<T> {
        let request = Request::builder()
            .method(method)
            .uri(format!("/api/v1/workspaces/{}{route}", self.host.workspace.id))
            .header(header::HOST, "localhost")
            .header(header::AUTHORIZATION, format!("Bearer {}", self.host.token));
        let request = self
            .agent
            .iter()
            .fold(request, |request, name| request.header(http::AGENT_HEADER, name))
            .body(body)?;
        let response = self.router.clone().oneshot(request).await?;
        let status = response.status();
        let bytes = axum::body::to_bytes(response.into_body(), usize::MAX).await?;
        if status.is_success() {
            Ok(serde_json::from_slice(&bytes)?)
        } else {
            Err(Refusal { body: serde_json::from_slice(&bytes)? }.into())
        }
    }
}

/// The most that one entry of a list can take of a request.
pub(crate) const LARGEST_ENTRY: usize = limits::REQUEST_BYTES - 4096;

pub(crate) fn json_size(value: &impl Serialize) -> usize {
    serde_json::to_vec(value).map_or(0, |json| json.len() + 1)
}

/// Splits `entries` into lists that each fit a request.
pub(crate) fn batches<T: Serialize>(entries: Vec<T>) -> Vec<Vec<T>> {
    let (mut batches, mut room): (Vec<Vec<T>>, usize) = (Vec::new(), 0);
    for entry in entries {
        let size = json_size(&entry);
        match batches.last_mut().filter(|_| size <= room) {
            Some(batch) => batch.push(entry),
            None => {
                batches.push(vec![entry]);
                room = LARGEST_ENTRY;
            }
        }
        room = room.saturating_sub(size);
    }
    batches
}
