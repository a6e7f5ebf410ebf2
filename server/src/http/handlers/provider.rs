//! Handlers that send a browser to the OpenID Connect provider, and take it back.
//!
//! Between the two, the state of the sign-in (a [`Flow`]) waits in a cookie, so any replica can
//! finish what another started.

use cookie::SameSite;
use pathlore_core::api::{self, Address, Endpoint};
use pathlore_core::t;
use pathlore_core::team::return_address;

use crate::http::error::{ApiError, Result};
use crate::http::handler::{Handler, Incoming};
use crate::http::page_key::{BrowserCredential, is_from_dashboard};
use crate::http::reply::{Handled, Reply};
use crate::http::{TeamServer, headers};
use crate::service::Failure;
use crate::team::{Flow, IdentityProvider};

const FLOW_COOKIE: &str = "sign_in";

/// How long the user has to sign in at the provider.
const FLOW_SECONDS: i64 = 600;

impl Handler for api::StartProviderSignIn {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let server = request.team_server()?;
        let mut flow = Flow {
            link: self.body.link,
            next: self.body.next.unwrap_or_default(),
            for_dashboard: is_from_dashboard(request.headers()),
            ..Flow::fresh()
        };
        if self.body.connect {
            let Some(pass) = request.optional_pass() else {
                return Err(ApiError::Unauthenticated { is_team: true }.into());
            };
            flow.session = Some(pass.secret.clone());
        }

        let callback = callback_url(request)?;
        let url = provider(server)?.start(&flow, callback).await?;
        Ok(Reply::json(Address { url }).with_cookie(flow_cookie(server, Some(&flow))))
    }
}

impl Handler for api::FinishProviderSignIn {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let server = request.team_server()?;
        let reply = match finish_sign_in(self, request).await {
            Ok(SignedIn { credential, view }) => {
                Reply::redirect(&credential.address_of(&view)).with_credential(credential)
            }
            // The browser is navigating, so the dashboard shows the refusal.
            Err(refusal) => {
                tracing::warn!("{refusal}");
                Reply::redirect(&format!("/sign-in?refused={}", refusal.code().as_str()))
            }
        };
        Ok(reply.with_cookie(flow_cookie(server, None)))
    }
}

struct SignedIn {
    credential: BrowserCredential,
    /// The dashboard's view to return to.
    view: String,
}

async fn finish_sign_in(call: api::FinishProviderSignIn, request: &Incoming) -> Result<SignedIn> {
    let server = request.team_server()?;
    let Some(flow) = started_flow(server, request, call.state.as_deref()) else {
        return Err(Failure::Provider(t!("provider-other-browser")).into());
    };
    let Some(code) = call.code else {
        return Err(Failure::Provider(call.error.unwrap_or_default()).into());
    };

    let provider = provider(server)?;
    let callback = callback_url(request)?;
    let secret = server
        .team
        .finish_sign_in(provider, &flow, code, callback)
        .await?;
    Ok(SignedIn {
        credential: server.browser_credential(&secret, flow.for_dashboard),
        view: return_address(&flow.next),
    })
}

/// The flow in this browser's cookie, if `state` shows that it is the one coming back.
fn started_flow(server: &TeamServer, request: &Incoming, state: Option<&str>) -> Option<Flow> {
    let cookie = headers::cookie_value(request.headers(), &server.cookie_name(FLOW_COOKIE))?;
    let flow: Flow = serde_html_form::from_str(&cookie).ok()?;
    headers::is_same_secret(state?, &flow.state).then_some(flow)
}

fn provider(server: &TeamServer) -> Result<&IdentityProvider> {
    let provider = server.settings.provider.as_ref();
    provider.ok_or_else(|| ApiError::invalid(t!("provider-none")))
}

fn callback_url(request: &Incoming) -> Result<String> {
    let path = api::FinishProviderSignIn::ROUTE.path.template();
    Ok(request.source()?.url_of(&path))
}

/// The `Set-Cookie` value that stores the flow, or with `None` removes it.
fn flow_cookie(server: &TeamServer, flow: Option<&Flow>) -> String {
    let value = flow.and_then(|flow| serde_html_form::to_string(flow).ok());
    let mut cookie = server.cookie(FLOW_COOKIE, value.as_deref(), FLOW_SECONDS);
    // The flow holds secrets, which should not go with every request to the host's other ports.
    // With TLS, the cookie's `__Host-` prefix allows no path.
    if !server.has_tls() {
        cookie = cookie.path(api::FinishProviderSignIn::ROUTE.path.template());
    }
    // A browser would not bring a strict cookie back from the provider's site.
    cookie.same_site(SameSite::Lax).to_string()
}
