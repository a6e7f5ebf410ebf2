//! Handlers for one's own tokens, and for a team server's administrators.

use pathlore_core::api::{self, Accounts, Address, NewToken, Tokens};
use pathlore_core::team::Denial;

use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};
use crate::platform::system;

impl Handler for api::ListTokens {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let account = &request.pass()?.caller.account;
        let tokens = team.tokens(&account.id).await?;
        Ok(Reply::json(Tokens { tokens }))
    }
}

impl Handler for api::CreateToken {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let caller = &request.pass()?.caller;

        // A token can be confined only to a workspace that the caller can open.
        let visible = team.session(caller).await?.workspaces;
        if let Some(id) = &self.body.workspace
            && !visible.iter().any(|workspace| workspace.id == *id)
        {
            return Err(Denial::Unseen.into());
        }

        let wanted = NewToken {
            expires: caller.expiry_of_new_token(self.body.expires),
            ..self.body
        };
        let token = team.add_token(&caller.account.id, wanted).await?;
        Ok(Reply::json(token))
    }
}

impl Handler for api::CreateShortLivedToken {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let pass = request.pass()?;
        let workspace = request.workspace()?;

        let wanted = NewToken::short_lived(self.body.name, &workspace.id, system::now());
        let wanted = wanted.limited_to(&pass.caller);
        let account = &pass.caller.account.id;
        let token = team.derive_token(account, &pass.secret, wanted).await?;
        Ok(Reply::json(token))
    }
}

impl Handler for api::RevokeToken {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let owner = &request.pass()?.caller.account;
        team.revoke_token(&self.id, Some(&owner.id)).await?;
        Ok(Reply::no_content())
    }
}

impl Handler for api::ListAccounts {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let accounts = team.accounts().await?;
        Ok(Reply::json(Accounts { accounts }))
    }
}

impl Handler for api::ChangeAccount {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let account = team.change_account(&self.id, self.body).await?;
        Ok(Reply::json(account))
    }
}

impl Handler for api::ResetAccount {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let administrator = request.pass()?.caller.account.id.clone();
        let link = team.reset_link(&self.id, Some(administrator)).await?;
        let url = request.source()?.url_of(&link);
        Ok(Reply::json(Address { url }))
    }
}

impl Handler for api::CreateWorkspace {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let workspace = team.add_workspace(self.body).await?;
        Ok(Reply::json(workspace))
    }
}
