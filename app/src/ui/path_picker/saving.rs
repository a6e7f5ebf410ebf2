//! Saving the form around a picker while there is still text in it.

use std::time::Duration;

use leptos::html::Input;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlFormElement, KeyboardEvent};

use super::state::Picker;
use crate::platform::keyboard;

/// Makes a save of `form` wait until the typed text has become paths. Otherwise `a.ts:40`
/// would be saved as it is, by anyone who is quicker than the server.
pub(super) fn hold_back(picker: Picker, form: HtmlFormElement, input: NodeRef<Input>) {
    let is_waiting = RwSignal::new(false);
    let on_event = move |event: Event| {
        let is_save = event
            .dyn_ref::<KeyboardEvent>()
            .is_none_or(keyboard::is_save);
        if is_save && !is_waiting.is_disposed() && untrack(|| picker.is_pending()) {
            event.prevent_default();
            event.stop_immediate_propagation();
            picker.enter();
            is_waiting.set(true);
        }
    };
    let listener = Closure::<dyn Fn(Event)>::new(on_event).into_js_value();
    for name in ["submit", "keydown"] {
        // A capturing listener runs before the form's own.
        let listener = listener.unchecked_ref();
        let _ = form.add_event_listener_with_callback_and_bool(name, listener, true);
    }

    Effect::new(move || {
        if !is_waiting.get() || !picker.entered.read().is_empty() {
            return;
        }
        is_waiting.set(false);
        if !untrack(|| picker.has_text()) {
            // The form's other effects must see the paths first.
            let form = form.clone();
            set_timeout(move || drop(form.request_submit()), Duration::ZERO);
        } else if let Some(input) = input.get_untracked() {
            // The text was refused, and the options say why.
            let _ = input.focus();
        }
    });
}
