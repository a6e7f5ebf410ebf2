//! Splits a browser's credential between its cookie and a *page key*.
//!
//! A browser sends a cookie to every port of a host, so any other server on 127.0.0.1 receives the
//! dashboard's. The page key is kept in the page's local storage, which belongs to one port, and
//! the dashboard adds it to each call. Neither part opens the API alone, and neither can be worked
//! out from the other. `app/page_key.js` is the browser's side of this.

use axum::http::HeaderMap;
use axum::http::request::Parts;
use pathlore_core::api::{PAGE_KEY_HEADER, PAGE_KEY_PARAMETER};

use super::{Host, LocalServer, TeamServer, headers};
use crate::platform::system::digest;

/// How much of a team's session secret goes into the page key: half of its random characters.
const TEAM_KEY_CHARS: usize = 20;

/// In a cookie that holds only the first part of a session's secret, this comes after that part,
/// and is followed by the [`hint`] of its page key.
const INCOMPLETE: char = '.';

/// What signs a browser in.
pub(super) struct BrowserCredential {
    /// The value for `Set-Cookie`.
    pub cookie: String,
    /// `None` if the cookie is enough.
    pub page_key: Option<String>,
}

impl BrowserCredential {
    /// The address to redirect to, so that the page at `view` receives the key. A browser sends
    /// the part after `#` to no server.
    pub(super) fn address_of(&self, view: &str) -> String {
        let Some(key) = &self.page_key else {
            return view.to_owned();
        };
        match view.split_once('#') {
            Some((view, fragment)) => format!("{view}#page-key={key}&{fragment}"),
            None => format!("{view}#page-key={key}"),
        }
    }
}

/// Whether the dashboard made this request. A program that signs in has nowhere to keep a page key.
pub(super) fn is_from_dashboard(headers: &HeaderMap) -> bool {
    headers.contains_key(PAGE_KEY_HEADER)
}

impl LocalServer {
    /// Both parts are derived from the token, so they outlast a restart, hold for every `serve` of
    /// this workspace, and end when the token is changed.
    pub(super) fn browser_credential(&self) -> BrowserCredential {
        BrowserCredential {
            cookie: self.session_cookie(&self.derived("cookie")),
            page_key: Some(self.derived("page key")),
        }
    }

    fn derived(&self, purpose: &str) -> String {
        digest(format!("{purpose} {}", self.token))
    }
}

impl TeamServer {
    /// Splits a session's `secret` if it is for the dashboard, and other servers may get the cookie.
    pub(super) fn browser_credential(
        &self,
        secret: &str,
        for_dashboard: bool,
    ) -> BrowserCredential {
        if !for_dashboard || !self.may_share_cookies() {
            return BrowserCredential {
                cookie: self.session_cookie(Some(secret)),
                page_key: None,
            };
        }
        let (first, key) = secret.split_at(secret.len() - TEAM_KEY_CHARS);
        let cookie = format!("{first}{INCOMPLETE}{}", hint(key));
        BrowserCredential {
            cookie: self.session_cookie(Some(&cookie)),
            page_key: Some(key.to_owned()),
        }
    }
}

impl Host {
    /// The token or session secret that `cookie` stands for, given the request's page keys.
    pub(super) fn secret_behind(&self, cookie: String, parts: &Parts) -> Option<String> {
        let keys = page_keys(parts);
        // The page has several keys if several workspaces have been served on its port.
        let mut keys = keys.split(',');
        match self {
            Self::Local(server) => {
                let own_key = server.derived("page key");
                let has_cookie = headers::is_same_secret(&cookie, &server.derived("cookie"));
                let has_key = keys.any(|key| headers::is_same_secret(key, &own_key));
                (has_cookie && has_key).then(|| server.token.clone())
            }
            Self::Team(_) => match cookie.split_once(INCOMPLETE) {
                Some((first, wanted)) => {
                    let key = keys.find(|key| hint(key) == wanted)?;
                    Some(format!("{first}{key}"))
                }
                None => Some(cookie),
            },
        }
    }
}

/// Tells a key from the few others that a page has, and is too short to help in guessing it.
fn hint(key: &str) -> String {
    digest(key)[..4].to_owned()
}

fn page_keys(parts: &Parts) -> String {
    if let Some(keys) = headers::text(&parts.headers, PAGE_KEY_HEADER) {
        return keys.to_owned();
    }
    let mut query = form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes());
    let found = query.find(|(name, _)| name == PAGE_KEY_PARAMETER);
    found.map(|(_, keys)| keys.into_owned()).unwrap_or_default()
}
