//! The browser's clock, history, scroll position, clipboard and downloads.

use leptos::prelude::*;
use pathlore_core::time::Timestamp;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, Clipboard, HtmlAnchorElement, Url};

pub(crate) fn now() -> Timestamp {
    Timestamp::from_seconds((js_sys::Date::now() / 1000.0) as i64)
}

/// The optional parts that a static report includes, or `None` if the page has a server.
fn report_parts() -> Option<String> {
    document().document_element()?.get_attribute("data-report")
}

/// Whether this page is a static report, which has no server behind it.
pub(crate) fn is_report() -> bool {
    report_parts().is_some()
}

/// Whether a part that a report can leave out, such as `history`, is available.
pub(crate) fn has_part(name: &str) -> bool {
    report_parts().is_none_or(|parts| parts.contains(name))
}

/// The page's path and query string. A report keeps them after `#`, since its host only has files.
pub(crate) fn address() -> String {
    let location = window().location();
    if is_report() {
        return location.hash().unwrap_or_default();
    }
    location.pathname().unwrap_or_default() + &location.search().unwrap_or_default()
}

/// Adds an entry to the browser's history. The entry that is left remembers its scroll position.
pub(crate) fn push_address(address: &str) {
    let Ok(history) = window().history() else {
        return;
    };
    if let Ok(scroll_top) = window().scroll_y() {
        let _ = history.replace_state(&scroll_top.into(), "");
    }
    let _ = history.push_state_with_url(&JsValue::NULL, "", Some(address));
}

/// Changes the address of the current history entry, without loading anything.
pub(crate) fn replace_address(address: &str) {
    if let Ok(history) = window().history() {
        let _ = history.replace_state_with_url(&JsValue::NULL, "", Some(address));
    }
}

/// The scroll position that [`push_address`] saved in the current history entry, if any.
pub(crate) fn saved_scroll_top() -> Option<f64> {
    window().history().ok()?.state().ok()?.as_f64()
}

/// Scrolls as little as it takes to show `element`.
pub(crate) fn reveal(element: &web_sys::Element) {
    let height = window()
        .inner_height()
        .ok()
        .and_then(|value| value.as_f64());
    let bounds = element.get_bounding_client_rect();
    let is_above = bounds.top() < 0.0;
    if is_above || height.is_some_and(|height| bounds.bottom() > height) {
        element.scroll_into_view_with_bool(is_above);
    }
}

pub(crate) fn scroll_to_top() {
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// Loads `address` in place of this page, which discards all of the dashboard's state.
pub(crate) fn load_page(address: &str) {
    let _ = window().location().replace(address);
}

pub(crate) fn reload() {
    let _ = window().location().reload();
}

/// Returns 130 random bits, by which the server tells a retry from another write.
pub(crate) fn new_idempotency_key() -> String {
    // Base 32 uses five bits of each byte.
    let mut bytes = [0; 26];
    getrandom::fill(&mut bytes).expect("every browser that runs WASM has crypto.getRandomValues");
    pathlore_core::base32(&bytes)
}

/// Returns whether the browser allowed the copy.
pub(crate) async fn copy_to_clipboard(text: &str) -> bool {
    // Outside a secure context, `navigator.clipboard` is undefined.
    let clipboard = match js_sys::Reflect::get(&window().navigator(), &"clipboard".into()) {
        Ok(value) if value.is_object() => value.unchecked_into::<Clipboard>(),
        _ => return false,
    };
    JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

/// Has the browser save `text` as a file called `name`.
pub(crate) fn download(name: &str, media_type: &str, text: &str) {
    if let Err(error) = try_download(name, media_type, text) {
        web_sys::console::error_1(&error);
    }
}

fn try_download(name: &str, media_type: &str, text: &str) -> Result<(), JsValue> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    let parts = js_sys::Array::of1(&text.into());
    let blob = Blob::new_with_str_sequence_and_options(&parts, &options)?;
    let url = Url::create_object_url_with_blob(&blob)?;

    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Url::revoke_object_url(&url)
}
