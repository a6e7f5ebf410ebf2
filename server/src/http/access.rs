//! The access gate, which every API route and MCP lie behind.
//!
//! This module finds out who is calling. [`Caller::check`] in core decides what they may do.

use std::collections::HashMap;
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::{MatchedPath, Request, State};
use axum::http::request::Parts;
use axum::http::{Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use governor::clock::Clock;
use pathlore_core::api::Route;
use pathlore_core::team::{Caller, Denial, Need, Role};
use pathlore_core::{limits, t};

use super::error::{ApiError, Result};
use super::handler::path_parameter;
use super::source::RequestSource;
use super::{Host, MCP_ROUTE, TeamServer, body, headers};
use crate::service::Workspace;
use crate::store::{Holder, Position};

pub(super) struct Gate {
    host: Host,
    /// What each endpoint needs, by its method and the template of its path.
    needs: HashMap<(&'static str, String), Need>,
}

/// Proof that a request has passed the gate. A handler has no other way to get a workspace.
#[derive(Clone)]
pub(crate) struct Pass {
    pub caller: Caller,
    /// The token or session secret that the request carried.
    pub secret: String,
    /// The workspace that the route names.
    pub workspace: Option<Arc<Workspace>>,
    /// The head of its log when the request was let in, if the check of the credential read that.
    pub head: Option<Position>,
    /// The caller's role in that workspace.
    pub role: Option<Role>,
    host: Host,
    need: Need,
}

/// Middleware that refuses a request, or passes it on with its [`Pass`] and its whole body.
pub(super) async fn admit(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    let (mut parts, body) = request.into_parts();
    let pass = match gate.check(&mut parts).await {
        Ok(pass) => pass,
        Err(refusal) => {
            body::discard(&parts, body).await;
            return refusal.into_response();
        }
    };
    if let Some(pass) = &pass {
        parts.extensions.insert(pass.clone());
    }

    // The body is read here, so that no later refusal leaves it unread.
    let mut response = match read_body(&parts, body, pass.as_ref()).await {
        Ok(body) => next.run(Request::from_parts(parts, body.into())).await,
        Err(refusal) => refusal.into_response(),
    };

    // The request log takes the account and the workspace from here.
    if let Some(pass) = pass {
        response.extensions_mut().insert(pass);
    }
    response
}

async fn read_body(parts: &Parts, body: Body, pass: Option<&Pass>) -> Result<Bytes> {
    let Some(pass) = pass else {
        return body::read(parts, body, body::ANONYMOUS_REQUEST_BYTES).await;
    };
    let body = body::read(parts, body, limits::REQUEST_BYTES).await?;

    // A client could hold back the body of a write until after its credential has been revoked.
    if !body.is_empty() && pass.need != Need::Role(Role::Viewer) {
        pass.check_again().await?;
    }
    Ok(body)
}

impl Gate {
    pub(super) fn new(host: Host, routes: &[Route]) -> Self {
        let needs = routes
            .iter()
            .map(|route| ((route.method.as_str(), route.path.template()), route.need))
            .collect();
        Self { host, needs }
    }

    /// Returns the caller's pass, or `None` for an anonymous caller on a route that allows one.
    async fn check(&self, parts: &mut Parts) -> Result<Option<Pass>> {
        let secret = self.secret(parts)?;
        let (need, workspace) = self.need_and_workspace(parts, &secret).await?;
        let holder = self.host.holder(&secret, workspace.as_deref()).await?;

        match &self.host {
            Host::Team(server) => count_request(server, parts, &secret, holder.as_ref())?,
            // Once the checkout has joined a team, a write here would never reach that team.
            Host::Local(server) => {
                if need == Need::Role(Role::Editor)
                    && holder.is_some()
                    && let Ok(Some(link)) = server.checkout.team_link()
                {
                    return Err(ApiError::Superseded(link.dashboard()));
                }
            }
        }

        if holder.is_none() && need == Need::Nothing {
            return Ok(None);
        }
        let pass = self
            .host
            .issue_pass(holder, secret, need, workspace.as_deref())?;
        Ok(Some(pass))
    }

    /// The request's bearer token or the secret behind its cookie, or else an empty string.
    fn secret(&self, parts: &Parts) -> Result<String> {
        if parts.headers.contains_key(header::AUTHORIZATION) {
            let token = headers::bearer_token(&parts.headers).unwrap_or_default();
            return Ok(token.to_owned());
        }
        let cookie_name = self.host.session_cookie_name();
        let Some(cookie) = headers::cookie_value(&parts.headers, &cookie_name) else {
            return Ok(String::new());
        };

        // A browser sends cookies by itself, so a write that relies on one must show which page
        // made it. If there is an `Origin`, `source::guard` has checked it already.
        let lacks_origin = !parts.method.is_safe() && !parts.headers.contains_key(header::ORIGIN);
        if lacks_origin && matches!(self.host, Host::Team(_)) {
            return Err(ApiError::NoOrigin);
        }
        Ok(self.host.secret_behind(cookie, parts).unwrap_or_default())
    }

    /// What the request's route needs, and the id of the workspace that the request is about.
    async fn need_and_workspace(
        &self,
        parts: &mut Parts,
        secret: &str,
    ) -> Result<(Need, Option<String>)> {
        let matched = parts.extensions.get::<MatchedPath>();
        let template = matched.map_or("", MatchedPath::as_str);

        if let Some(need) = self.declared_need(&parts.method, template) {
            return Ok((need, path_parameter(parts, "workspace").await.ok()));
        }
        if template == MCP_ROUTE {
            let workspace = self.mcp_workspace(parts, secret).await?;
            return Ok((Need::Role(Role::Viewer), workspace));
        }
        // What remains is the OpenAPI document, and the refusals of unknown routes and methods.
        Ok((Need::Credential, None))
    }

    fn declared_need(&self, method: &Method, template: &str) -> Option<Need> {
        // The router serves `HEAD` with the handler for `GET`.
        let method = if method == Method::HEAD {
            &Method::GET
        } else {
            method
        };
        let key = (method.as_str(), template.to_owned());
        self.needs.get(&key).copied()
    }

    /// The workspace in `?workspace=`, or else the only one that the caller can open.
    async fn mcp_workspace(&self, parts: &Parts, secret: &str) -> Result<Option<String>> {
        let mut query = form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
        if let Some((_, id)) = query.find(|(name, _)| name == "workspace") {
            return Ok(Some(id.into_owned()));
        }

        let Some(holder) = self.host.holder(secret, None).await? else {
            return Ok(None);
        };
        let session = self.host.session(&holder.caller).await?;
        match session.workspaces.as_slice() {
            [] => Ok(None),
            [only] => Ok(Some(only.id.clone())),
            _ => Err(ApiError::invalid(t!("mcp-which-workspace"))),
        }
    }
}

/// Applies the rate limit, and records that the credential was used.
fn count_request(
    server: &TeamServer,
    parts: &Parts,
    secret: &str,
    holder: Option<&Holder>,
) -> Result<()> {
    let key = if let Some(holder) = holder {
        holder.root_id.clone()
    } else {
        let source = parts.extensions.get::<RequestSource>();
        source
            .map(|source| source.address.clone())
            .unwrap_or_default()
    };
    if let Err(not_until) = server.limiter.check_key(&key) {
        let wait = not_until.wait_time_from(server.limiter.clock().now());
        return Err(ApiError::TooManyRequests {
            seconds: wait.as_secs() + 1,
        });
    }

    if let Some(holder) = holder {
        server.team.note_use(secret, holder.used);
    }
    Ok(())
}

impl Host {
    /// Looks up who holds `secret`, and what they were granted in `workspace`.
    async fn holder(&self, secret: &str, workspace: Option<&str>) -> Result<Option<Holder>> {
        if secret.is_empty() {
            return Ok(None);
        }
        match self {
            Self::Team(server) => Ok(server.team.holder(secret, workspace).await?),
            Self::Local(server) if headers::is_same_secret(secret, &server.token) => {
                let is_this_workspace = workspace == Some(&server.workspace.id);
                Ok(Some(Holder {
                    caller: Caller::owner(server.owner.clone()),
                    root_id: String::new(),
                    used: None,
                    granted: None,
                    workspace_name: is_this_workspace.then(|| server.workspace.name.clone()),
                    head: None,
                }))
            }
            Self::Local(_) => Ok(None),
        }
    }

    /// Gives the holder a pass, if they meet `need`.
    fn issue_pass(
        &self,
        holder: Option<Holder>,
        secret: String,
        need: Need,
        workspace_id: Option<&str>,
    ) -> Result<Pass> {
        let Some(holder) = holder else {
            let is_team = matches!(self, Self::Team(_));
            return Err(ApiError::Unauthenticated { is_team });
        };

        // The holder has a `workspace_name` only if the workspace exists.
        let workspace = match need {
            Need::Role(_) => workspace_id.zip(holder.workspace_name.as_deref()),
            _ => None,
        };
        let role = workspace.and_then(|(id, _)| holder.caller.role_in(id, holder.granted));
        holder.caller.check(need, role)?;

        let workspace = workspace.map(|(id, name)| match self {
            Self::Local(server) => server.workspace.clone(),
            Self::Team(server) => server.team.workspace(id, name),
        });
        Ok(Pass {
            caller: holder.caller,
            secret,
            workspace,
            head: holder.head,
            role,
            host: self.clone(),
            need,
        })
    }
}

impl Pass {
    pub(super) fn workspace(&self) -> Result<Arc<Workspace>> {
        Ok(self.workspace.clone().ok_or(Denial::Unseen)?)
    }

    pub(super) fn workspace_id(&self) -> Option<&str> {
        Some(&self.workspace.as_ref()?.id)
    }

    /// Fails if the request would no longer be let in, as after a revocation.
    pub(super) async fn check_again(&self) -> Result<()> {
        let workspace = self.workspace_id();
        let holder = self.host.holder(&self.secret, workspace).await?;
        self.host
            .issue_pass(holder, String::new(), self.need, workspace)?;
        Ok(())
    }
}
