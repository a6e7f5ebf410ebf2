//! `admin`: operates a team's server through its database, whether or not the server is running.

mod backups;
mod tokens;
mod users;
mod workspaces;

use std::path::{self, Path};

use anyhow::Result;

use super::Exit;
use super::output::Output;
use super::team_args::{Admin, AdminAction, UserAction, WorkspaceAction};
use crate::checkout::Home;
use crate::platform::system;
use crate::store::Database;
use crate::team::{Team, database};

/// Where `serve --team` listens by default.
const DEFAULT_ADDRESS: &str = "http://127.0.0.1:7373";

pub(super) async fn admin(directory: &Path, args: Admin, out: Output) -> Result<()> {
    let database = choose_database(args.database)?;
    match args.action {
        // A restore creates the database itself, once it has found the backup.
        AdminAction::Restore { .. } => {}
        AdminAction::User(UserAction::Add { .. })
        | AdminAction::Workspace(WorkspaceAction::Add { .. }) => {
            database::create_file_if_missing(&database)?;
        }
        _ => database::ensure_exists(&database).await?,
    }

    let open = async || Team::open(&database).await;
    match args.action {
        AdminAction::Backup { file } => {
            let file = path::absolute(directory.join(file))?;
            backups::back_up(&database, &file, out).await
        }
        AdminAction::Restore { file, replace } => {
            let file = path::absolute(directory.join(file))?;
            backups::restore(&database, &file, replace, out).await
        }
        AdminAction::User(action) => users::run(&open().await?, action, out).await,
        AdminAction::Token(action) => tokens::run(&open().await?, action, out).await,
        AdminAction::Workspace(action) => workspaces::run(&open().await?, action, out).await,
        AdminAction::Grant {
            name,
            slug,
            role,
            never_lower,
        } => workspaces::set_role(&open().await?, &name, &slug, Some(role), never_lower, out).await,
        AdminAction::Revoke { name, slug } => {
            workspaces::set_role(&open().await?, &name, &slug, None, false, out).await
        }
        AdminAction::Invite { slug, role } => {
            workspaces::invite(&open().await?, &slug, role, out).await
        }
        AdminAction::Purge { slug, purge } => {
            workspaces::purge(&open().await?, &slug, purge, out).await
        }
    }
}

/// The database in the flag, else in `PATHLORE_DATABASE`, else a file under `PATHLORE_HOME`.
pub(super) fn choose_database(flag: Option<String>) -> Result<Database> {
    let Some(url) = flag.or_else(|| system::setting("PATHLORE_DATABASE")) else {
        let file = Home::root()?.join("team").join("pathlore.db");
        return Ok(Database::Sqlite(file));
    };
    Ok(url.parse().map_err(Exit::Misuse)?)
}

/// Puts the address at which the server was last started before the path of a one-time link.
async fn full_url(team: &Team, link: &str) -> Result<String> {
    let address = team.address().await?;
    let address = address.as_deref().unwrap_or(DEFAULT_ADDRESS);
    Ok(format!("{address}{link}"))
}
