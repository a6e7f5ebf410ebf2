//! The two kinds of server, and the cookies that each gives a browser.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use cookie::{Cookie, CookieBuilder, SameSite};
use governor::{DefaultKeyedRateLimiter, Quota};
use pathlore_core::api::{Session, WorkspaceName};
use pathlore_core::item::Author;
use pathlore_core::team::{Caller, Role};
use pathlore_core::time::DAY;
use tokio::sync::watch;
use url::Url;

use super::error::Result;
use crate::checkout::Checkout;
use crate::platform::network::is_loopback;
use crate::service::Workspace;
use crate::team::{IdentityProvider, SESSION_SECONDS, Team};

/// How long a browser stays signed in to a local server.
const LOCAL_COOKIE_SECONDS: i64 = 90 * DAY;

/// The purpose in the name of a team server's session cookie.
const SESSION_COOKIE: &str = "session";

/// The server that a router belongs to.
#[derive(Clone)]
pub(crate) enum Host {
    Local(Arc<LocalServer>),
    Team(Arc<TeamServer>),
}

/// A server for one workspace, with one owner who holds its token.
pub(crate) struct LocalServer {
    pub workspace: Arc<Workspace>,
    /// Checked before each write, since the checkout can join a team while the server runs.
    pub checkout: Checkout,
    pub owner: Author,
    pub token: String,
}

/// One replica of a team's server.
pub(crate) struct TeamServer {
    pub team: Team,
    pub settings: TeamSettings,
    /// Keyed by credential, or by network address for callers who have none.
    pub(super) limiter: DefaultKeyedRateLimiter<String>,
    /// Becomes true at shutdown, which ends the event streams and fails the readiness probe.
    pub stopping: watch::Sender<bool>,
}

pub(crate) struct TeamSettings {
    /// The name or address that the server listens on.
    pub host: String,
    pub public_url: Option<Url>,
    /// Whether the last entry of `X-Forwarded-For` is the caller's address.
    pub behind_proxy: bool,
    pub requests_a_minute: NonZeroU32,
    pub request_timeout: Duration,
    /// The bearer token that `/metrics` asks for. Without one, anyone may read the metrics.
    pub metrics_token: Option<String>,
    /// The OpenID Connect provider.
    pub provider: Option<IdentityProvider>,
}

impl Host {
    /// Who the caller is, and which workspaces they can open.
    pub(super) async fn session(&self, caller: &Caller) -> Result<Session> {
        match self {
            Self::Team(server) => Ok(server.team.session(caller).await?),
            Self::Local(server) => Ok(Session {
                user: caller.account.clone(),
                workspaces: vec![WorkspaceName {
                    id: server.workspace.id.clone(),
                    name: server.workspace.name.clone(),
                    role: Role::Admin,
                }],
                account: None,
            }),
        }
    }

    pub(super) fn session_cookie_name(&self) -> String {
        match self {
            Self::Local(server) => server.cookie_name(),
            Self::Team(server) => server.cookie_name(SESSION_COOKIE),
        }
    }
}

impl LocalServer {
    /// The `Set-Cookie` value that stores a browser's part of the credential.
    pub(super) fn session_cookie(&self, value: &str) -> String {
        strict_cookie(self.cookie_name(), value, LOCAL_COOKIE_SECONDS).to_string()
    }

    /// Cookies ignore ports, so each workspace needs a name of its own.
    pub(super) fn cookie_name(&self) -> String {
        format!("pathlore_{}", self.workspace.id)
    }
}

impl TeamServer {
    pub(crate) fn new(team: Team, settings: TeamSettings) -> Arc<Self> {
        let quota = Quota::per_minute(settings.requests_a_minute);
        Arc::new(Self {
            team,
            settings,
            limiter: DefaultKeyedRateLimiter::keyed(quota),
            stopping: watch::Sender::new(false),
        })
    }

    /// Frees the memory that the rate limiter holds for callers who have gone quiet.
    pub(crate) fn forget_quiet_callers(&self) {
        self.limiter.retain_recent();
    }

    /// The `Set-Cookie` value that signs a browser in, or with no secret signs it out.
    pub(super) fn session_cookie(&self, secret: Option<&str>) -> String {
        self.cookie(SESSION_COOKIE, secret, SESSION_SECONDS)
            .to_string()
    }

    /// A cookie that lasts for `seconds`. With no value, it removes the cookie from the browser.
    pub(super) fn cookie(
        &self,
        purpose: &str,
        value: Option<&str>,
        seconds: i64,
    ) -> CookieBuilder<'static> {
        let name = self.cookie_name(purpose);
        let cookie = match value {
            Some(value) => strict_cookie(name, value, seconds),
            None => strict_cookie(name, "", 0),
        };
        cookie.secure(self.has_tls())
    }

    pub(super) fn cookie_name(&self, purpose: &str) -> String {
        // This prefix keeps a sibling subdomain from planting a cookie of the same name.
        let prefix = if self.has_tls() { "__Host-" } else { "" };
        format!("{prefix}pathlore_{purpose}")
    }

    /// Whether a server on another port may receive this one's cookies. A browser keeps a `Secure`
    /// cookie from plain HTTP, except on its own machine.
    pub(super) fn may_share_cookies(&self) -> bool {
        let public_host = self.settings.public_url.as_ref().and_then(Url::host_str);
        !self.has_tls() || public_host.is_some_and(is_loopback)
    }

    pub(super) fn has_tls(&self) -> bool {
        let public_url = self.settings.public_url.as_ref();
        public_url.is_some_and(|url| url.scheme() == "https")
    }
}

/// A cookie that scripts cannot read, and that requests from other sites do not carry.
fn strict_cookie(name: String, value: &str, seconds: i64) -> CookieBuilder<'static> {
    Cookie::build((name, value.to_owned()))
        .path("/")
        .http_only(true)
        .same_site(SameSite::Strict)
        .max_age(cookie::time::Duration::seconds(seconds))
}
