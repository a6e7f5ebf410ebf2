//! The form in a dialog, which the keyboard can submit from any of its fields.

use leptos::prelude::*;
use pathlore_core::t;
use web_sys::{KeyboardEvent, SubmitEvent};

use super::controls::{button, key_caps};
use super::notice;
use crate::platform::keyboard;

/// Acts on a form, or says why it cannot.
pub(crate) type Submit = Box<dyn Fn() -> Result<(), String> + Send + Sync>;

pub(crate) fn dialog_form(
    class: &'static str,
    fields: AnyView,
    verb: String,
    submit: Submit,
    cancel: Callback<()>,
) -> AnyView {
    let error = RwSignal::new(None);
    let submit = Callback::new(move |()| drop(error.try_set(submit().err())));
    let on_submit = move |event: SubmitEvent| {
        event.prevent_default();
        submit.run(());
    };
    let on_key = move |event: KeyboardEvent| {
        if keyboard::is_save(&event) {
            event.prevent_default();
            submit.run(());
        }
    };
    view! {
        <form class=format!("focus-first {class}") on:submit=on_submit on:keydown=on_key>
            {fields}
            {notice::error(error)}
            <div class="actions">
                {key_caps(&[keyboard::command_key(), "Enter"])}
                {button("", t!("cancel"), move || cancel.run(()))}
                <button class="button primary">{verb}</button>
            </div>
        </form>
    }
    .into_any()
}
