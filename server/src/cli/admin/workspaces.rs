//! The `admin` commands about a workspace: `workspace`, `grant`, `revoke`, `invite` and `purge`.

use anyhow::Result;
use pathlore_core::api::{Members, NewWorkspace};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::team::Role;
use serde_json::json;

use super::full_url;
use crate::cli::args::Purge;
use crate::cli::history::describe_purged;
use crate::cli::input::text_to_purge;
use crate::cli::output::Output;
use crate::cli::team_args::WorkspaceAction;
use crate::team::Team;

pub(super) async fn run(team: &Team, action: WorkspaceAction, out: Output) -> Result<()> {
    match action {
        WorkspaceAction::Add { slug, name } => {
            add(team, NewWorkspace { id: slug, name }, out).await
        }
        WorkspaceAction::List => list(team, out).await,
        WorkspaceAction::Members { slug } => list_members(team, &slug, out).await,
    }
}

async fn add(team: &Team, workspace: NewWorkspace, out: Output) -> Result<()> {
    let added = team.add_workspace(workspace).await?;
    out.answer(&json!({ "id": added.id, "name": added.name }), |text| {
        text.line(t!("workspace-added", id = added.id));
    })
}

async fn list(team: &Team, out: Output) -> Result<()> {
    let workspaces = team.all_workspaces().await?;
    let entries: Vec<_> = workspaces
        .iter()
        .map(|(id, name)| json!({ "id": id, "name": name }))
        .collect();
    out.answer(&json!({ "workspaces": entries }), |text| {
        text.table(workspaces.into_iter().map(|(id, name)| [id, name]));
    })
}

async fn list_members(team: &Team, slug: &str, out: Output) -> Result<()> {
    let all = Members {
        members: team.members(slug).await?,
    };
    out.answer(&all, |text| {
        let members = all.members.iter();
        text.table(members.map(|member| [member.name.clone(), member.role.as_str().into()]));
    })
}

/// Gives a user a role in a workspace or, with `None`, takes their role away.
pub(super) async fn set_role(
    team: &Team,
    user: &str,
    slug: &str,
    role: Option<Role>,
    never_lower: bool,
    out: Output,
) -> Result<()> {
    let account = team.account_named(user).await?;
    let previous = team.grant(slug, &account.id, role, never_lower).await?;

    let name = account.name;
    let answer = json!({ "name": name, "workspace": slug, "role": role, "previous": previous });
    out.answer(&answer, |text| {
        match role {
            Some(role) => {
                let role = role.as_str();
                text.line(t!("grant-done", name = name, workspace = slug, role = role));
            }
            None => text.line(t!("grant-revoked", name = name, workspace = slug)),
        }
        if let Some(held) = previous
            && previous > role
        {
            let held = held.as_str();
            text.line(t!(
                "grant-lowered",
                name = name,
                workspace = slug,
                role = held
            ));
        }
    })
}

pub(super) async fn invite(team: &Team, slug: &str, role: Role, out: Output) -> Result<()> {
    let link = team.invite(slug, role, None).await?;
    let url = full_url(team, &link).await?;
    out.answer(&json!({ "url": url }), |text| {
        text.line(t!("invite-link", workspace = slug, role = role.as_str()));
        text.line(format!("  {url}"));
    })
}

pub(super) async fn purge(team: &Team, slug: &str, args: Purge, out: Output) -> Result<()> {
    let secret = text_to_purge(args.text)?;
    let purged = team.purge_as_operator(slug, &args.id, secret).await?;
    out.answer(&purged, |text| describe_purged(&purged, text))
}
