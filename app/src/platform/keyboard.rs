//! Listens for single-key shortcuts, such as `j` and `?`.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::storage::WebStorage;

/// The name under which the preference is stored.
const SINGLE_KEYS_OFF: &str = "/shortcuts-off";

/// Single-key shortcuts get in the way of speech input and of some screen readers, so the user can
/// turn them off.
pub(crate) fn are_single_keys_enabled() -> bool {
    WebStorage::Local.load(SINGLE_KEYS_OFF) != Some(true)
}

pub(crate) fn set_single_keys_enabled(is_enabled: bool) {
    WebStorage::Local.save(SINGLE_KEYS_OFF, &!is_enabled);
}

/// Whether Ctrl is held, or ⌘ on a Mac.
pub(crate) fn has_command_key(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key()
}

/// The label on the key that [`has_command_key`] stands for on this computer.
pub(crate) fn command_key() -> &'static str {
    let platform = window().navigator().platform().unwrap_or_default();
    if platform.starts_with("Mac") {
        "⌘"
    } else {
        "Ctrl"
    }
}

/// Whether this is Ctrl-Z outside a text field or dialog. A field has an undo of its own.
pub(crate) fn is_undo(event: &KeyboardEvent) -> bool {
    let is_ctrl_z = has_command_key(event) && !event.shift_key() && event.key() == "z";
    is_ctrl_z && !is_in_field_or_dialog(event)
}

/// Whether the keys are those that save a form.
pub(crate) fn is_save(event: &KeyboardEvent) -> bool {
    has_command_key(event) && matches!(event.key().as_str(), "Enter" | "s")
}

/// Calls `handle` with each key that is pressed outside a field or dialog, until the calling view
/// is removed. `handle` returns whether it used the key.
pub(crate) fn on_key(handle: impl Fn(&str) -> bool + 'static) {
    listen(Box::new(handle));
}

/// The body of [`on_key`]. It is not generic, so that the download holds it only once.
fn listen(handle: Box<dyn Fn(&str) -> bool>) {
    let listener = window_event_listener(leptos::ev::keydown, move |event| {
        let has_modifier = has_command_key(&event) || event.alt_key();
        if is_in_field_or_dialog(&event) || event.default_prevented() || has_modifier {
            return;
        }
        // A key that is held down may move through a list, but must not act on all of it.
        let key = event.key();
        let may_act =
            !event.repeat() || matches!(key.as_str(), "j" | "k" | "ArrowDown" | "ArrowUp");
        if may_act && are_single_keys_enabled() && handle(&key) {
            event.prevent_default();
        }
    });
    on_cleanup(move || listener.remove());
}

fn is_in_field_or_dialog(event: &KeyboardEvent) -> bool {
    let Some(Ok(target)) = event.target().map(JsCast::dyn_into::<Element>) else {
        return false;
    };
    // A dialog that has just been closed keeps the focus until the next frame.
    let fields = ":is(input:not([type=checkbox]), textarea, select):not(dialog *)";
    let field = target.closest(&format!("{fields}, dialog[open]"));
    matches!(field, Ok(Some(_)))
}
