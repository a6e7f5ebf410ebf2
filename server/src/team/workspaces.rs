//! A team's workspaces: creating them, keeping them in memory, and who has which role in them.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use pathlore_core::api::{Member, NewWorkspace, WorkspaceName};
use pathlore_core::item::{Author, ItemId, Purged};
use pathlore_core::path::PathCorrector;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::team::{Caller, Role, Slug, label};

use super::accounts::load_account;
use super::{Team, lock};
use crate::platform::system;
use crate::service::{Environment, Failure, Result, Workspace};
use crate::store::Directory;

async fn load_name(directory: &mut Directory, id: &str) -> Result<String> {
    let name = directory.workspace_name(id).await?;
    name.ok_or_else(|| Failure::Missing(t!("no-such-workspace", id = id)))
}

pub(super) async fn check_workspace_exists(directory: &mut Directory, id: &str) -> Result<()> {
    load_name(directory, id).await?;
    Ok(())
}

pub(super) async fn granted_role(
    directory: &mut Directory,
    workspace: &str,
    account_id: &str,
) -> Result<Option<Role>> {
    let workspaces = directory.workspaces(account_id).await?;
    let found = workspaces.into_iter().find(|(id, _, _)| id == workspace);
    Ok(found.and_then(|(_, _, role)| role))
}

impl Team {
    /// Returns this process's handle on a workspace that the caller knows to exist.
    pub(crate) fn workspace(&self, id: &str, name: &str) -> Arc<Workspace> {
        let mut workspaces = lock(&self.workspaces);
        let workspace = workspaces.entry(id.to_owned()).or_insert_with(|| {
            // A team's server has no checkout, and no hooks to keep a snapshot for.
            let environment = Environment {
                corrector: PathCorrector { root: None },
                models: self.models.clone(),
                snapshot_files: None,
                spool: None,
            };
            Workspace::new(self.store.clone(), id.into(), name.into(), environment)
        });
        workspace.clone()
    }

    /// Like [`workspace`](Self::workspace), but asks the database whether it exists.
    async fn existing_workspace(&self, id: &str) -> Result<Arc<Workspace>> {
        let mut directory = self.store.directory().await?;
        let name = load_name(&mut directory, id).await?;
        Ok(self.workspace(id, &name))
    }

    /// The workspaces whose indexes are in memory.
    pub(crate) fn loaded(&self) -> Vec<Arc<Workspace>> {
        lock(&self.workspaces)
            .values()
            .filter(|workspace| workspace.idle_for().is_some())
            .cloned()
            .collect()
    }

    /// Frees the indexes of each workspace that has not used them for `max_idle`.
    pub(crate) async fn unload_idle(&self, max_idle: Duration) {
        for workspace in self.loaded() {
            if workspace.idle_for().is_some_and(|idle| idle >= max_idle) {
                workspace.unload().await;
                system::release_free_memory();
            }
        }
    }

    /// Tells one workspace's event streams, or with `None` all of them, to check the database now.
    pub(crate) fn wake(&self, only: Option<&str>) {
        if only.is_none() {
            self.access_changes.fetch_add(1, Ordering::SeqCst);
        }
        for workspace in lock(&self.workspaces).values() {
            if only.is_none_or(|id| id == workspace.id) {
                workspace.wake();
            }
        }
    }

    /// A number that grows whenever this replica hears that access may have changed.
    pub(crate) fn access_changes(&self) -> u64 {
        self.access_changes.load(Ordering::SeqCst)
    }

    /// The id and name of every workspace in the database.
    pub(crate) async fn all_workspaces(&self) -> Result<Vec<(String, String)>> {
        // The account only decides which roles are returned, and those are not needed.
        let no_account = "";
        let rows = self.store.directory().await?.workspaces(no_account).await?;
        Ok(rows.into_iter().map(|(id, name, _)| (id, name)).collect())
    }

    /// Creates a workspace. If it is given no name, its id serves as one.
    pub(crate) async fn add_workspace(&self, request: NewWorkspace) -> Result<WorkspaceName> {
        let id = request.id.parse::<Slug>()?.to_string();
        let name = match &request.name {
            Some(name) if !name.trim().is_empty() => label(name)?,
            _ => label(&id)?,
        };

        let mut directory = self.store.change_directory().await?;
        if !directory.add_workspace(&id, &name).await? {
            return Err(Failure::Taken(t!("workspace-taken", id = id)));
        }
        directory.commit().await?;
        Ok(WorkspaceName {
            id,
            name,
            role: Role::Admin,
        })
    }

    /// Purges an item in the name of the server's operator, who need not have an account.
    pub(crate) async fn purge_as_operator(
        &self,
        workspace: &str,
        item: &ItemId,
        secret: Option<String>,
    ) -> Result<Purged> {
        let operator = Author {
            id: "operator".into(),
            name: whoami::username().unwrap_or_else(|_| t!("owner")),
        };
        let workspace = self.existing_workspace(workspace).await?;

        let stamp = Caller::owner(operator).stamp(None, system::now());
        let mut writer = workspace.write(stamp).await?;
        let purged = writer.purge(item, secret).await?;
        writer.commit().await?;
        Ok(purged)
    }

    pub(crate) async fn members(&self, workspace: &str) -> Result<Vec<Member>> {
        let mut directory = self.store.directory().await?;
        check_workspace_exists(&mut directory, workspace).await?;
        Ok(directory.members(workspace).await?)
    }

    /// Sets an account's role in a workspace, and returns the one that it had. `None` takes the
    /// role away.
    pub(crate) async fn grant(
        &self,
        workspace: &str,
        account_id: &str,
        role: Option<Role>,
        never_lower: bool,
    ) -> Result<Option<Role>> {
        let mut directory = self.store.change_directory().await?;
        check_workspace_exists(&mut directory, workspace).await?;
        let account = load_account(&mut directory, account_id).await?;
        // The server's administrators have full access everywhere. Giving one a lower role would
        // seem to succeed, and restrict nothing.
        if account.administrator && !account.disabled && role != Some(Role::Admin) {
            let message = t!("grant-to-administrator", name = account.name.as_str());
            return Err(Failure::Invalid(message));
        }

        let previous = granted_role(&mut directory, workspace, account_id).await?;
        if let Some(held) = previous
            && never_lower
            && previous > role
        {
            let name = account.name.as_str();
            let message = t!("grant-would-lower", name = name, role = held.as_str());
            return Err(Failure::Taken(message));
        }

        directory.put_role(workspace, account_id, role).await?;
        self.commit_access_change(directory).await?;
        Ok(previous)
    }
}
