//! Keeps drafts and preferences in the browser, as JSON.

use std::sync::OnceLock;

use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::workspace;

/// The id of the signed-in account. A local server has none.
static ACCOUNT: OnceLock<String> = OnceLock::new();

/// Keeps what is stored for the open workspace apart from that of other accounts in this browser.
///
/// Earlier versions stored drafts without an owner. They go to the first account that is seen.
pub(crate) fn set_account(id: String) {
    let mut unowned = Vec::new();
    for storage in [WebStorage::Session, WebStorage::Local] {
        for name in storage.names("") {
            if let Some(json) = storage.load_json(&name) {
                storage.remove(&name);
                unowned.push((storage, name, json));
            }
        }
    }

    ACCOUNT.get_or_init(|| id);
    for (storage, name, json) in unowned {
        storage.save_json(&name, &json);
    }
}

/// One of the browser's two key-value stores.
///
/// Each account has its own names in each workspace. Those that start with `/` are the browser's,
/// and shared by all.
#[derive(Clone, Copy)]
pub(crate) enum WebStorage {
    /// `sessionStorage`, which survives a reload and is private to one tab.
    Session,
    /// `localStorage`, which all tabs share and which survives closing them.
    Local,
}

impl WebStorage {
    /// Returns `None` if the value is missing or cannot be parsed.
    pub(crate) fn load<T: DeserializeOwned>(self, name: &str) -> Option<T> {
        serde_json::from_str(&self.load_json(name)?).ok()
    }

    /// Stores `value`. A full or disabled store costs only a safety net, so failures are ignored.
    pub(crate) fn save(self, name: &str, value: &impl Serialize) {
        if let Ok(json) = serde_json::to_string(value) {
            self.save_json(name, &json);
        }
    }

    pub(crate) fn remove(self, name: &str) {
        if let Some(store) = self.store() {
            let _ = store.remove_item(&key_of(name));
        }
    }

    /// The names in use that start with `prefix`.
    pub(crate) fn names(self, prefix: &str) -> Vec<String> {
        let Some(store) = self.store() else {
            return Vec::new();
        };
        let start = key_of(prefix);
        let mut names = Vec::new();
        for index in 0..store.length().unwrap_or(0) {
            if let Ok(Some(key)) = store.key(index)
                && let Some(rest) = key.strip_prefix(&start)
            {
                names.push([prefix, rest].concat());
            }
        }
        names
    }

    fn load_json(self, name: &str) -> Option<String> {
        self.store()?.get_item(&key_of(name)).ok()?
    }

    fn save_json(self, name: &str, json: &str) {
        let Some(store) = self.store() else {
            return;
        };
        if store.set_item(&key_of(name), json).is_err() {
            // If the older value stayed, it would later be mistaken for the latest.
            self.remove(name);
        }
    }

    fn store(self) -> Option<web_sys::Storage> {
        match self {
            Self::Session => window().session_storage().ok()?,
            Self::Local => window().local_storage().ok()?,
        }
    }
}

fn key_of(name: &str) -> String {
    if name.starts_with('/') {
        return format!("pathlore::{name}");
    }
    match ACCOUNT.get() {
        Some(account) => format!("pathlore:{}@{account}:{name}", workspace::id()),
        None => format!("pathlore:{}:{name}", workspace::id()),
    }
}
