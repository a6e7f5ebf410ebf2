//! Handlers for who is in a workspace, and for pushing a local workspace to it.

use pathlore_core::api::{self, Address, Invitations, Members, PREVIOUS_ROLE_HEADER};
use pathlore_core::spelled::Spelled;

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};
use crate::http::write::Transaction;

impl Handler for api::ListMembers {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let workspace = request.workspace()?;
        let members = team.members(&workspace.id).await?;
        Ok(Reply::json(Members { members }))
    }
}

impl Handler for api::GrantRole {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let workspace = request.workspace()?;

        let grant = self.body;
        let account = team.account_named(&grant.name).await?;
        let previous = team
            .grant(
                &workspace.id,
                &account.id,
                Some(grant.role),
                grant.never_lower,
            )
            .await?;

        // Released clients expect a 204, which has no body to say this in.
        let mut reply = Reply::no_content();
        if let Some(previous) = previous {
            reply = reply.with_header(PREVIOUS_ROLE_HEADER, previous.as_str());
        }
        Ok(reply)
    }
}

impl Handler for api::RemoveMember {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let workspace = request.workspace()?;
        team.grant(&workspace.id, &self.id, None, false).await?;
        Ok(Reply::no_content())
    }
}

impl Handler for api::ListInvitations {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let workspace = request.workspace()?;
        let invitations = team.invitations(&workspace.id).await?;
        Ok(Reply::json(Invitations { invitations }))
    }
}

impl Handler for api::CreateInvitation {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let workspace = request.workspace()?;
        let inviter = request.pass()?.caller.account.id.clone();

        let link = team
            .invite(&workspace.id, self.body.role, Some(inviter))
            .await?;
        let url = request.source()?.url_of(&link);
        Ok(Reply::json(Address { url }))
    }
}

impl Handler for api::WithdrawInvitation {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let workspace = request.workspace()?;
        team.withdraw_invitation(&workspace.id, &self.id).await?;
        Ok(Reply::no_content())
    }
}

impl Handler for api::PushItems {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let mut transaction = Transaction::begin(request).await?;
        let report = transaction.push(self.body).await?;
        transaction.commit(report).await
    }
}
