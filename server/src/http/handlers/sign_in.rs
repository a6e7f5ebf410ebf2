//! Handlers that start and end a browser's session. See also [`super::provider`].

use pathlore_core::api::{self, SignInMethods};
use pathlore_core::team::Need;

use crate::http::handler::{Handler, Incoming};
use crate::http::page_key::is_from_dashboard;
use crate::http::reply::{Handled, Reply};

impl Handler for api::ListSignInMethods {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let settings = &request.team_server()?.settings;
        let provider = settings.provider.as_ref().map(|provider| provider.name());
        Ok(Reply::json(SignInMethods { provider }))
    }
}

impl Handler for api::SignInWithPassword {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let server = request.team_server()?;
        let address = &request.source()?.address;
        let secret = server.team.sign_in(self.body, address).await?;
        let credential = server.browser_credential(&secret, is_from_dashboard(request.headers()));
        Ok(Reply::no_content().with_credential(credential))
    }
}

impl Handler for api::SignOut {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let server = request.team_server()?;
        server.team.sign_out(&request.pass()?.secret).await?;
        Ok(Reply::no_content().with_cookie(server.session_cookie(None)))
    }
}

impl Handler for api::ChangePassword {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let pass = request.pass()?;
        let name = &pass.caller.account.name;
        let address = &request.source()?.address;
        team.change_password(name, self.body, &pass.secret, address)
            .await?;
        Ok(Reply::no_content())
    }
}

impl Handler for api::ReadOffer {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let team = &request.team_server()?.team;
        let offer = team.offer(&self.body.link).await?;
        Ok(Reply::json(offer))
    }
}

impl Handler for api::JoinWithLink {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let server = request.team_server()?;

        // An agent's token, or one that is confined to a workspace, does not count as signed in.
        let signed_in = request
            .optional_pass()
            .filter(|pass| pass.caller.check(Need::Account, None).is_ok())
            .map(|pass| pass.caller.account.id.as_str());
        let new_session = server.team.join(self.body, signed_in).await?;

        let mut reply = Reply::no_content();
        if let Some(secret) = new_session {
            let for_dashboard = is_from_dashboard(request.headers());
            reply = reply.with_credential(server.browser_credential(&secret, for_dashboard));
        }
        Ok(reply)
    }
}
