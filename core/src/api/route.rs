//! Where an endpoint is found and who may call it, and the HTTP request for one call.

use std::fmt::Display;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::Serialize;

use crate::team::{Need, Role};

/// The prefix of every route.
pub const API_ROOT: &str = "/api/v1";

/// The prefix of every route that belongs to a workspace.
pub const WORKSPACE_ROOT: &str = "/api/v1/workspaces/{workspace}";

/// The header that makes a write safe to retry: a repeated key gets the first response again.
pub const IDEMPOTENCY_KEY_HEADER: &str = "Idempotency-Key";

/// The header that names the agent which is writing, and marks the write as an agent's.
pub const AGENT_HEADER: &str = "Pathlore-Agent";

/// In a request, the keys that complete the dashboard's cookie, newest first and with commas
/// between them. In the response to signing in, the new key.
pub const PAGE_KEY_HEADER: &str = "Pathlore-Page-Key";

/// Stands in for [`PAGE_KEY_HEADER`] in the event stream's URL, where a page can set no header.
pub const PAGE_KEY_PARAMETER: &str = "page_key";

pub(super) const VIEWER: Need = Need::Role(Role::Viewer);
pub(super) const EDITOR: Need = Need::Role(Role::Editor);
pub(super) const ADMIN: Need = Need::Role(Role::Admin);

/// The characters that are escaped in one segment of a path.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');

/// The fixed facts about an endpoint.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// The `operationId` in the OpenAPI document.
    pub operation: &'static str,
    pub summary: &'static str,
    pub method: Method,
    pub path: Path,
    /// What the caller must be or hold.
    pub need: Need,
    /// The HTTP status of the usual response.
    pub status: u16,
}

/// The HTTP methods that the API uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Get,
    Post,
    Patch,
    Delete,
}

impl Method {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Get => "GET",
            Self::Post => "POST",
            Self::Patch => "PATCH",
            Self::Delete => "DELETE",
        }
    }
}

/// An endpoint's path, which may hold an `{id}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// A path below [`API_ROOT`].
    Server(&'static str),
    /// A path below [`WORKSPACE_ROOT`].
    Workspace(&'static str),
}

/// The variable part of a path that fits a route.
#[derive(Debug, PartialEq, Eq)]
pub struct PathMatch {
    pub id: Option<String>,
}

impl Path {
    /// The whole path with its placeholders, such as `/api/v1/workspaces/{workspace}/items/{id}`.
    pub fn template(self) -> String {
        match self {
            Self::Server(path) => format!("{API_ROOT}{path}"),
            Self::Workspace(path) => format!("{WORKSPACE_ROOT}{path}"),
        }
    }

    pub fn has_id(self) -> bool {
        let (Self::Server(path) | Self::Workspace(path)) = self;
        path.contains("{id}")
    }

    /// Matches a request's path against the template, for a host that has no router.
    pub fn matches(self, path: &str) -> Option<PathMatch> {
        let template = self.template();
        if template.split('/').count() != path.split('/').count() {
            return None;
        }

        let mut id = None;
        for (expected, segment) in template.split('/').zip(path.split('/')) {
            match expected {
                "{workspace}" => {}
                "{id}" => id = Some(percent_decode_str(segment).decode_utf8_lossy().into_owned()),
                _ if expected == segment => {}
                _ => return None,
            }
        }
        Some(PathMatch { id })
    }
}

/// An HTTP request, ready for any transport to send.
///
/// [`Endpoint::request`](super::Endpoint::request) builds one from typed arguments. The methods
/// here also serve a caller that passes on arguments unchecked, for the server to validate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub method: Method,
    /// The path from the server's root, with the query string if there is one.
    pub url: String,
    /// The body, as JSON.
    pub body: Option<String>,
}

impl Request {
    /// Whether the URL, with a server's address before it, stays under the 64 KiB that HTTP
    /// libraries take.
    pub fn has_usable_url(&self) -> bool {
        self.url.len() <= 65_000
    }

    /// Starts a request that has no arguments yet.
    pub fn new(route: &Route, workspace: &str) -> Self {
        Self {
            method: route.method,
            url: route
                .path
                .template()
                .replace("{workspace}", &escape(workspace)),
            body: None,
        }
    }

    /// Fills in the path's `{id}`.
    pub fn with_id<T: Display + ?Sized>(mut self, id: &T) -> Self {
        self.url = self.url.replace("{id}", &escape(&id.to_string()));
        self
    }

    /// Appends the fields of a struct, or a list of pairs, to the query string. `None` is left
    /// out, and a list repeats its name.
    pub fn with_query<T: Serialize + ?Sized>(mut self, parameters: &T) -> Self {
        let query = serde_html_form::to_string(parameters).expect("query parameters are flat");
        if !query.is_empty() {
            let separator = if self.url.contains('?') { '&' } else { '?' };
            self.url.push(separator);
            self.url.push_str(&query);
        }
        self
    }

    pub fn with_body<T: Serialize + ?Sized>(mut self, body: &T) -> Self {
        self.body = Some(serde_json::to_string(body).expect("a body's keys are strings"));
        self
    }
}

fn escape(segment: &str) -> String {
    utf8_percent_encode(segment, ESCAPED).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::{Endpoint, ListItems, Paging, ReadConflict, ReadRelated};
    use crate::cochange::WorkFilter;
    use crate::fixtures::paths;

    #[test]
    fn a_query_string_repeats_lists_escapes_values_and_omits_what_is_missing() {
        let call = ReadRelated {
            path: paths("a&b.rs c.rs"),
            limit: Some(3),
            filter: WorkFilter::default(),
        };
        assert_eq!(
            call.request("shop").url,
            "/api/v1/workspaces/shop/related?path=%2Fa%26b.rs&path=%2Fc.rs&limit=3"
        );

        let call = ListItems {
            deleted: true,
            page: Paging::default(),
        };
        assert_eq!(
            call.request("shop").url,
            "/api/v1/workspaces/shop/items?deleted=true"
        );
    }

    #[test]
    fn an_id_stays_one_segment_and_is_recovered_from_the_path() {
        let id = "a/b?c".to_owned();
        let url = ReadConflict { id: id.clone() }.request("shop").url;

        assert_eq!(url, "/api/v1/workspaces/shop/conflicts/a%2Fb%3Fc");
        assert_eq!(
            ReadConflict::ROUTE.path.matches(&url),
            Some(PathMatch { id: Some(id) })
        );
        assert_eq!(ListItems::ROUTE.path.matches(&url), None);
    }
}
