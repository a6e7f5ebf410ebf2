//! Reads the current address, and changes it without loading the page again.

use leptos::prelude::*;
use pathlore_core::path::WorkspacePath;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

use super::{browser, links};

/// After Back or Forward, the scroll position is retried for this many frames: about two seconds.
const SCROLL_RETRY_FRAMES: u8 = 120;

/// Matches the links that the router follows itself. The browser follows any other.
const INTERNAL_LINK: &str = "a:not([rel=external], [download], [target])";

/// The current address within the dashboard, such as `/items/abc?from=1`.
#[derive(Clone, Copy)]
pub(crate) struct Location {
    pub path: Memo<String>,
    /// The query string, without its `?`.
    pub search: Memo<String>,
}

impl Location {
    pub(crate) fn get() -> Self {
        expect_context()
    }

    /// Provides a location that only follows addresses whose path passes `is_own_path`.
    ///
    /// Each view gets one, so that a view that is being left never reads the next view's address.
    pub(crate) fn provide(is_own_path: Box<dyn Fn(&str) -> bool + Send + Sync>) {
        let navigator = Navigator::get();
        let address = Memo::new(move |previous: Option<&String>| {
            let latest = navigator.address.get();
            match previous {
                Some(previous) if !is_own_path(path_and_search(&latest).0) => previous.clone(),
                _ => latest,
            }
        });
        provide_context(Self {
            path: Memo::new(move |_| path_and_search(&address.read()).0.to_owned()),
            search: Memo::new(move |_| path_and_search(&address.read()).1.to_owned()),
        });
    }
}

fn path_and_search(address: &str) -> (&str, &str) {
    let address = links::strip_base(address);
    address.split_once('?').unwrap_or((address, ""))
}

/// Follows the first value of `name` in the query string.
pub(crate) fn query(name: &'static str) -> Memo<Option<String>> {
    let search = Location::get().search;
    Memo::new(move |_| values_of(name, &search.read()).into_iter().next())
}

/// Reads all the values of `name` in the query string once, without following later changes.
pub(crate) fn query_values(name: &str) -> Vec<String> {
    values_of(name, &Location::get().search.read_untracked())
}

/// The values of `name` in the query string `search`.
pub(crate) fn values_of(name: &str, search: &str) -> Vec<String> {
    let pairs: Vec<(String, String)> = serde_html_form::from_str(search).unwrap_or_default();
    pairs
        .into_iter()
        .filter(|(key, _)| key == name)
        .map(|(_, value)| value)
        .collect()
}

/// Follows `?path=`. A missing or invalid path counts as the workspace's root.
pub(crate) fn path_query() -> Memo<WorkspacePath> {
    let text = query("path");
    Memo::new(move |_| {
        let path = text.get().and_then(|text| text.parse().ok());
        path.unwrap_or_else(WorkspacePath::root)
    })
}

/// The id in the current address: `abc` in `/items/abc/history`.
pub(crate) fn id_segment() -> Memo<String> {
    segment(1)
}

/// The tab in the current address: `history` in `/items/abc/history`. Empty if there is none.
pub(crate) fn tab_segment() -> Memo<String> {
    segment(2)
}

/// Follows one segment of the path, counted from 0 and still percent-encoded.
fn segment(index: usize) -> Memo<String> {
    let path = Location::get().path;
    Memo::new(move |_| {
        let path = path.read();
        // The first piece is the empty text before the leading slash.
        let segment = path.split('/').nth(index + 1);
        segment.unwrap_or_default().to_owned()
    })
}

/// Moves from one view to another.
#[derive(Clone, Copy)]
pub(crate) struct Navigator {
    address: RwSignal<String>,
}

impl Navigator {
    /// Starts following links and the Back button.
    ///
    /// Call this once, high in the tree: a view may navigate when a response arrives, which can be
    /// after that view was removed.
    pub(crate) fn provide() {
        let navigator = Self {
            address: RwSignal::new(browser::address()),
        };
        window_event_listener_untyped("popstate", move |_| {
            navigator.address.set(browser::address());
            restore_scroll(SCROLL_RETRY_FRAMES);
        });
        window_event_listener_untyped("click", move |event| {
            if let Some(address) = destination_of(event.unchecked_ref()) {
                event.prevent_default();
                navigator.go(address);
            }
        });
        provide_context(navigator);
        Location::provide(Box::new(|_| true));
    }

    pub(crate) fn get() -> Self {
        expect_context()
    }

    /// Shows `address` from its top, as a step that Back undoes.
    pub(crate) fn go(self, address: String) {
        if address != browser::address() {
            browser::push_address(&address);
            self.address.set(browser::address());
        }
        browser::scroll_to_top();
        request_animation_frame(restore_focus);
    }

    /// Shows `address` without adding a step to the browser's history.
    pub(crate) fn replace(self, address: String) {
        browser::replace_address(&address);
        self.address.set(browser::address());
    }
}

/// The address that a click leads to, if it is a plain click on a link to a view.
fn destination_of(click: &MouseEvent) -> Option<String> {
    let has_modifier = click.ctrl_key() || click.meta_key() || click.shift_key() || click.alt_key();
    if has_modifier || click.default_prevented() {
        return None;
    }

    let target: Element = click.target()?.dyn_into().ok()?;
    let link = target.closest(INTERNAL_LINK).ok()??;
    let address = link.get_attribute("href")?;
    // An item may link to another site as `//example.org`, which also starts with a slash.
    let is_view = address.starts_with(&links::view("/")) && !address.starts_with("//");
    is_view.then_some(address)
}

/// Focuses `<main>` if the focused element disappeared with the previous view, so that Tab
/// continues from the new view.
fn restore_focus() {
    let focused = document().active_element();
    let is_lost = focused.is_some_and(|element| element.tag_name() == "BODY");
    if is_lost && let Ok(Some(main)) = document().query_selector("main") {
        let _ = main.unchecked_into::<HtmlElement>().focus();
    }
}

/// Scrolls to where the current history entry was left, retrying while the page is too short.
///
/// The browser tries this too, but only once, while the view is still loading.
fn restore_scroll(frames_left: u8) {
    request_animation_frame(move || {
        let Some(target) = browser::saved_scroll_top() else {
            return;
        };
        window().scroll_to_with_x_and_y(0.0, target);
        let fell_short = window()
            .scroll_y()
            .is_ok_and(|top| (top - target).abs() >= 1.0);
        if fell_short && frames_left > 0 {
            restore_scroll(frames_left - 1);
        }
    });
}
