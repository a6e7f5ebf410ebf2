//! The address of every view, and reading the current one.

use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_location, use_navigate, use_params_map};
use pathlore_core::item::ItemId;
use pathlore_core::path::WorkspacePath;

/// Slashes are left as they are, which keeps addresses readable.
pub(crate) fn encoded(text: &str) -> String {
    String::from(js_sys::encode_uri_component(text)).replace("%2F", "/")
}

pub(crate) fn place(path: &WorkspacePath) -> String {
    format!("/knowledge?path={}", encoded(path.as_str()))
}

pub(crate) fn new_item(path: &WorkspacePath) -> String {
    format!("/items/new?path={}", encoded(path.as_str()))
}

pub(crate) fn item(id: &ItemId) -> String {
    format!("/items/{id}")
}

pub(crate) fn comparison(id: &ItemId, from: u32, to: u32) -> String {
    format!("/items/{id}/history?from={from}&to={to}")
}

pub(crate) fn conflict(id: &str) -> String {
    format!("/conflicts/{id}")
}

pub(crate) fn neighbourhood(path: &WorkspacePath) -> String {
    format!("/coupling?mode=neighbourhood&around={}", encoded(path.as_str()))
}

pub(crate) fn pair(a: &WorkspacePath, b: &WorkspacePath) -> String {
    format!("{}&a={}&b={}", neighbourhood(a), encoded(a.as_str()), encoded(b.as_str()))
}

/// The first value of a name in the query string.
pub(crate) fn query(name: &'static str) -> Memo<Option<String>> {
    let search = use_location().search;
    Memo::new(move |_| {
        let pairs: Vec<(String, String)> = serde_html_form::from_str(&search.read()).ok()?;
        pairs.into_iter().find(|(key, _)| key == name).map(|(_, value)| value)
    })
}

/// `?path=`, or the root.
pub(crate) fn path_query() -> Memo<WorkspacePath> {
    let path = query("path");
    Memo::new(move |_| path.get().and_then(|path| path.parse().ok()).unwrap_or_else(WorkspacePath::root))
}

/// A named part of the route, safe to put in another address.
pub(crate) fn segment(name: &'static str) -> Memo<String> {
    let params = use_params_map();
    Memo::new(move |_| js_sys::encode_uri_component(&params.read().get(name).unwrap_or_default()).into())
}

/// Changes the view.
#[derive(Clone, Copy)]
pub(crate) struct Navigator(Callback<(String, bool)>);

impl Navigator {
    /// Made once, high in the tree, so that it outlives any view that waits on an answer.
    pub(crate) fn provide() {
        let navigate = use_navigate();
        let go = move |(address, replace): (String, bool)| {
            navigate(&address, NavigateOptions { replace, scroll: !replace, ..Default::default() })
        };
        provide_context(Self(Callback::new(go)));
    }

    pub(crate) fn get() -> Self {
        expect_context()
    }

    pub(crate) fn go(self, address: String) {
        self.0.run((address, false));
    }

    /// Without a step in the browser's history.
    pub(crate) fn replace(self, address: String) {
        self.0.run((address, true));
    }
}
