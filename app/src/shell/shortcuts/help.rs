//! Tells the user which shortcuts there are.

use leptos::prelude::*;
use pathlore_core::t;

use crate::platform::browser;
use crate::platform::keyboard::{self, command_key};
use crate::shell::dialogs::{Dialog, OpenDialog};
use crate::shell::sections::Section;
use crate::ui;
use crate::ui::controls::{checkbox, key_caps};
use crate::views::inbox;

/// The body of the dialog that lists all shortcuts.
pub(crate) fn help() -> AnyView {
    let general = vec![
        (t!("palette"), key_caps(&[command_key(), "K"])),
        (t!("search"), key_caps(&["/"])),
        (t!("key-next"), key_caps(&["j"])),
        (t!("key-previous"), key_caps(&["k"])),
        (t!("key-save"), key_caps(&[command_key(), "Enter"])),
        (t!("undo"), key_caps(&[command_key(), "Z"])),
        (t!("shortcuts"), key_caps(&["?"])),
    ];
    let navigation = Section::available()
        .iter()
        .map(|section| (t!(section.name_key), key_caps(&["g", section.shortcut])))
        .collect();
    let in_inbox = inbox::shortcuts()
        .into_iter()
        .map(|(name, key)| (name, key_caps(&[key])))
        .collect();
    let single_keys_switch = checkbox(
        t!("keys-single"),
        keyboard::are_single_keys_enabled().into(),
        Callback::new(keyboard::set_single_keys_enabled),
    );
    view! {
        <div class="columns shortcuts">
            {ui::section(t!("keys-anywhere"), String::new(), ui::facts(general))}
            {ui::section(t!("keys-going"), String::new(), ui::facts(navigation))}
            {(!browser::is_report())
                .then(|| ui::section(t!("keys-inbox"), String::new(), ui::facts(in_inbox)))}
        </div>
        {single_keys_switch}
    }
    .into_any()
}

/// Buttons that open the dialogs, each showing the keys that do the same.
#[component]
pub(crate) fn Hints() -> impl IntoView {
    let open_dialog = OpenDialog::get();
    let hint = |dialog: Dialog, name: String, keys: &[&str]| {
        view! {
            <button type="button" on:click=move |_| open_dialog.open(dialog)>
                {name}
                {key_caps(keys)}
            </button>
        }
    };
    view! {
        <div class="hints">
            {hint(Dialog::Palette, t!("palette"), &[command_key(), "K"])}
            {hint(Dialog::Shortcuts, t!("shortcuts"), &["?"])}
        </div>
    }
}
