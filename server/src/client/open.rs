//! Makes a client for a checkout's workspace, whether that is on this machine or on a server.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use axum::Router;
use pathlore_core::item::Author;
use pathlore_core::t;
use pathlore_core::team::LOCAL_ACCOUNT;

use super::remote::Remote;
use super::{Transport, WorkspaceClient};
use crate::checkout::{Checkout, Home, Origin, TeamLink};
use crate::embedding::Models;
use crate::http::{self, Host, LocalServer};
use crate::service::{Environment, Workspace};
use crate::store::{Database, Store};

/// What a command is going to do with the workspace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    /// Writes, and makes a local workspace if the checkout has none.
    Create,
}

impl Access {
    /// What it takes to send the work and notes that hooks have left in `home`. Only a note is signed
    /// with the user's name, which is slow to find.
    pub(crate) fn to_deliver(home: &Home) -> Self {
        if home.spool().sayings().is_empty() {
            Self::Read
        } else {
            Self::Write
        }
    }
}

impl WorkspaceClient {
    /// Opens the team's workspace if the checkout is linked to one, and otherwise its local one.
    pub(crate) async fn open(checkout: &Checkout, access: Access) -> Result<Self> {
        Self::open_with_models(checkout, access, users_models()?).await
    }

    /// Like [`Self::open`], for a caller that may have loaded an embedding model already.
    pub(crate) async fn open_with_models(
        checkout: &Checkout,
        access: Access,
        models: Arc<Models>,
    ) -> Result<Self> {
        let Some(link) = checkout.team_link()? else {
            return Self::open_database(checkout, access, models).await;
        };
        let client = Self::of_team(&link)?;
        if access != Access::Read {
            checkout.remember_link(&link)?;
        }
        Ok(client)
    }

    /// Opens the workspace that `link` names, whatever the checkout's own link says. With no link,
    /// it opens the local workspace.
    pub(crate) async fn open_linked(checkout: &Checkout, link: Option<TeamLink>) -> Result<Self> {
        match link {
            Some(link) => Self::of_team(&link),
            None => Self::open_local(checkout, Access::Write).await,
        }
    }

    /// Opens the checkout's local workspace, even if the checkout has joined a team since.
    pub(crate) async fn open_local(checkout: &Checkout, access: Access) -> Result<Self> {
        Self::open_database(checkout, access, users_models()?).await
    }

    /// A client for a team's workspace, with the token that `login` stored.
    pub(crate) fn of_team(link: &TeamLink) -> Result<Self> {
        let token = link.server.token()?;
        let home = Home::of_team(link)?;
        home.create()?;
        Ok(Self {
            workspace_id: link.workspace.to_string(),
            home: Some(home),
            ..Self::of_server(&link.server, token)
        })
    }

    /// A client for the endpoints of a team's server that belong to no workspace.
    pub(crate) fn of_server(server: &Origin, token: String) -> Self {
        Self::new(Transport::Network(Remote::new(server.clone())), token)
    }

    /// A client for a server's calls to itself. It has no credential until it is given
    /// [a caller's](Self::for_caller).
    pub(crate) fn in_process(host: Host) -> Self {
        let router = http::router(host.clone(), Router::new());
        Self::new(Transport::InProcess { router, host }, String::new())
    }

    fn new(transport: Transport, token: String) -> Self {
        Self {
            transport,
            workspace_id: String::new(),
            token,
            agent: None,
            home: None,
        }
    }

    async fn open_database(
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
        let store = open_store(&home, access).await?;

        if access == Access::Create {
            let mut directory = store.directory().await?;
            directory.add_workspace(&id, &checkout.name()).await?;
        }
        let name = store.directory().await?.workspace_name(&id).await?;
        let name = name.with_context(not_linked)?;

        let environment = Environment {
            corrector: checkout.corrector(),
            models,
            snapshot_files: Some(home.snapshot_files()),
            spool: Some(home.spool()),
        };
        let token = home.token()?;
        let server = LocalServer {
            workspace: Workspace::new(store, id.clone(), name, environment),
            checkout: checkout.clone(),
            owner: owner_of(checkout, access),
            token: token.clone(),
        };
        Ok(Self {
            workspace_id: id,
            token,
            home: Some(home),
            ..Self::in_process(Host::Local(Arc::new(server)))
        })
    }
}

fn users_models() -> Result<Arc<Models>> {
    Ok(Arc::new(Models::new(Home::root()?)))
}

async fn open_store(home: &Home, access: Access) -> Result<Store> {
    let database = Database::Sqlite(home.database());
    if access == Access::Create {
        home.create()?;
    } else {
        ensure!(
            home.database().exists(),
            t!("database-missing", file = database.to_string())
        );
    }
    Store::open(&database)
        .await
        .with_context(|| t!("cannot-open", file = database.to_string()))
}

/// The author of a local workspace's writes: git's user, or else the system's.
fn owner_of(checkout: &Checkout, access: Access) -> Author {
    // Only a write needs the name, and asking git for it takes longer than most reads.
    let git_user = match checkout.git() {
        Some(git) if access != Access::Read => git.user_name(),
        _ => None,
    };
    let name = git_user
        .or_else(|| whoami::username().ok())
        .unwrap_or_else(|| t!("owner"));
    Author {
        id: LOCAL_ACCOUNT.into(),
        name,
    }
}
