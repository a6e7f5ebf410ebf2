//! Builds the address of each view. `router` reads the current address.

use std::sync::OnceLock;

use pathlore_core::item::ItemId;
use pathlore_core::path::{Scope, WorkspacePath};
use pathlore_core::retrieval::ContextRequest;
use pathlore_core::spelled::Spelled;

use super::browser;

/// The start of every view's address: `/w/shop` on a team server, `#` in a report, and otherwise
/// nothing.
static BASE: OnceLock<String> = OnceLock::new();

/// Sets the start of every view's address. Only the first call has any effect.
pub(crate) fn set_base(base: String) {
    BASE.get_or_init(|| base);
}

fn base() -> &'static str {
    BASE.get().map_or("", String::as_str)
}

/// The full address of a view: `/conflicts` may become `/w/shop/conflicts`.
pub(crate) fn view(path: &str) -> String {
    [base(), path].concat()
}

/// The reverse of [`view`]. An address outside the base counts as `/`.
pub(crate) fn strip_base(address: &str) -> &str {
    match address.strip_prefix(base()) {
        None | Some("") => "/",
        Some(path) => path,
    }
}

/// The home of a workspace on a team server.
pub(crate) fn workspace(id: &str) -> String {
    format!("/w/{id}")
}

/// The id of the workspace that `address` names, such as `shop` in `/w/shop/items`.
pub(crate) fn workspace_in(address: &str) -> Option<&str> {
    address.strip_prefix("/w/")?.split(['/', '?']).next()
}

/// Percent-encodes a value for a query string. Slashes stay, which keeps addresses readable.
pub(crate) fn encode(text: &str) -> String {
    String::from(js_sys::encode_uri_component(text)).replace("%2F", "/")
}

/// The page that shows what is known about a file or folder.
pub(crate) fn place(path: &WorkspacePath) -> String {
    let path = path.without_loose_files();
    view(&format!("/knowledge?path={}", encode(path.as_str())))
}

/// Where a relative link in an item's Markdown leads, or `None` if it leaves the workspace.
///
/// As in a repository's Markdown, the link is a path. It counts from the folder of `source`, the
/// file that the item was imported from, or else from the root.
pub(crate) fn markdown_target(link: &str, source: Option<&WorkspacePath>) -> Option<String> {
    let path = link.split(['#', '?']).next()?;
    if path.is_empty() {
        // The link is to a heading, and headings have no addresses of their own.
        return Some(browser::address());
    }

    let path = match js_sys::decode_uri_component(path) {
        Ok(decoded) => String::from(decoded),
        Err(_) => path.to_owned(),
    };
    let folder = match source {
        Some(file) if !path.starts_with('/') => file.folder(),
        _ => WorkspacePath::root(),
    };
    Some(place(&folder.join(&path).ok()?))
}

/// The editor, for a new item that is pinned on `path`.
pub(crate) fn new_item(path: &WorkspacePath) -> String {
    view(&format!("/items/new?path={}", encode(path.as_str())))
}

/// The editor, with a drafted rule that a change to `changed` must include one of `required`.
pub(crate) fn new_requirement(changed: &[Scope], required: &[Scope]) -> String {
    let mut pairs = Vec::new();
    for (name, scopes) in [("path", changed), ("requires", required)] {
        for scope in scopes {
            pairs.push(format!("{name}={}", encode(scope.as_str())));
        }
    }
    view(&format!("/items/new?{}", pairs.join("&")))
}

/// The editor, for a new item that is pinned on all of `paths`.
pub(crate) fn new_item_on(paths: &[WorkspacePath]) -> String {
    let pairs: Vec<_> = paths
        .iter()
        .map(|path| format!("path={}", encode(path.as_str())))
        .collect();
    view(&format!("/items/new?{}", pairs.join("&")))
}

pub(crate) fn search(words: &str) -> String {
    view(&format!("/search?q={}", encode(words)))
}

pub(crate) fn item(id: &ItemId) -> String {
    view(&format!("/items/{id}"))
}

pub(crate) fn edit_item(id: &ItemId) -> String {
    view(&format!("/items/{id}/edit"))
}

/// An item's history, comparing the revisions numbered `from` and `to`.
pub(crate) fn comparison(id: &ItemId, from: u32, to: u32) -> String {
    view(&format!("/items/{id}/history?from={from}&to={to}"))
}

/// The inbox, open at one entry.
pub(crate) fn inbox_entry(id: &str) -> String {
    view(&format!("/inbox?entry={}", encode(id)))
}

pub(crate) fn task(id: &str) -> String {
    view(&format!("/tasks/{}", encode(id)))
}

pub(crate) fn conflict(id: &str) -> String {
    view(&format!("/conflicts/{id}"))
}

/// The coupling graph, centred on `path`.
pub(crate) fn neighbourhood(path: &WorkspacePath) -> String {
    let centre = encode(path.as_str());
    view(&format!("/coupling?mode=neighbourhood&around={centre}"))
}

/// The coupling graph, centred on `a`, with the link between `a` and `b` selected.
pub(crate) fn pair(a: &WorkspacePath, b: &WorkspacePath) -> String {
    let graph = neighbourhood(a);
    let b = encode(b.as_str());
    format!("{graph}&with={b}&a={}&b={b}", encode(a.as_str()))
}

/// The page that shows what an agent would be sent for `request`.
pub(crate) fn agent_view(request: &ContextRequest) -> String {
    let mut pairs = Vec::new();
    for path in &request.paths {
        pairs.push(format!("path={}", encode(path.as_str())));
    }
    if let Some(intent) = request.intent() {
        pairs.push(format!("intent={}", encode(intent)));
    }
    if let Some(depth) = request.depth {
        pairs.push(format!("depth={}", depth.as_str()));
    }
    if let Some(budget) = request.budget {
        pairs.push(format!("budget={budget}"));
    }
    view(&format!("/agent?{}", pairs.join("&")))
}
