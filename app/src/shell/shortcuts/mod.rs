//! The keyboard shortcuts that work in every view.

mod help;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

pub(super) use self::help::{Hints, help};
use super::dialogs::{Dialog, OpenDialog};
use super::sections::Section;
use crate::platform::keyboard;
use crate::platform::router::Navigator;

/// Matches the first link in each row of a list, which is what `j` and `k` move between.
const ROW_LINKS: &str = ":is(main .rows > li > a, main .rows > li .headline > a, \
    .activity .meta > a:first-child, .items-table .name a):not(.inbox *)";

/// After `g`, a section's letter must follow within this many milliseconds.
const SEQUENCE_TIMEOUT_MS: f64 = 2000.0;

/// Starts listening for the shortcuts.
pub(super) fn listen() {
    let dialog = OpenDialog::get();
    let navigator = Navigator::get();
    let sections = Section::available();

    // The time at which `g` was pressed, if it was the last key.
    let g_pressed_at = StoredValue::new(None);
    keyboard::on_key(move |key| {
        let now = js_sys::Date::now();
        let pressed_at: Option<f64> = g_pressed_at.get_value();
        let follows_g = pressed_at.is_some_and(|then| now - then < SEQUENCE_TIMEOUT_MS);
        g_pressed_at.set_value((key == "g").then_some(now));

        if follows_g && let Some(section) = sections.iter().find(|own| own.shortcut == key) {
            navigator.go(section.address());
            return true;
        }
        match key {
            "?" => {
                dialog.open(Dialog::Shortcuts);
                true
            }
            "j" => focus_row(Direction::Next),
            "k" => focus_row(Direction::Previous),
            _ => false,
        }
    });

    // Unlike the single keys, this one works inside fields and dialogs too.
    window_event_listener(leptos::ev::keydown, move |event| {
        if keyboard::has_command_key(&event) && event.key() == "k" {
            event.prevent_default();
            dialog.toggle(Dialog::Palette);
        }
    });
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Next,
    Previous,
}

/// Moves the focus by one row of the view's lists, or to the first row if none has it. Returns
/// whether there was a row to focus.
pub(super) fn focus_row(direction: Direction) -> bool {
    let Ok(rows) = document().query_selector_all(ROW_LINKS) else {
        return false;
    };
    let focused = document().active_element();
    let current = (0..rows.length()).find(|&row| rows.get(row).as_ref() == focused.as_deref());

    let target = match (current, direction) {
        (None, _) => 0,
        (Some(row), Direction::Next) => row + 1,
        (Some(row), Direction::Previous) => row.saturating_sub(1),
    };
    let Some(link) = rows.get(target) else {
        return false;
    };
    link.unchecked_into::<HtmlElement>().focus().is_ok()
}
