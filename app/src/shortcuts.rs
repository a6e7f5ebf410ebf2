//! Getting around by keyboard.

use leptos::prelude::*;
use pathlore_core::t;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

use crate::browser::Shelf;
use crate::router::Navigator;
use crate::ui::controls::{checkbox, modal};
use crate::{links, palette, ui, views};

/// Single keys get in the way of speech input and of some screen readers.
const ARE_OFF: &str = "shortcuts-off";

/// The link that each row of a list leads with.
const ROWS: &str = "main .rows > li > a, main .rows > li .headline > a";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialog {
    Palette,
    Keys,
}

/// What lies over the view.
#[derive(Clone, Copy, Default)]
pub(crate) struct Overlay(pub RwSignal<Option<Dialog>>);

fn are_on() -> bool {
    Shelf::Browser.load(ARE_OFF) != Some(true)
}

/// Calls `act` with single keys that are pressed outside a text field. It returns whether it used the key.
pub(crate) fn on_key(act: impl Fn(&str) -> bool + 'static) {
    fn erased(act: Box<dyn Fn(&str) -> bool>) {
        let listener = window_event_listener(leptos::ev::keydown, move |event: KeyboardEvent| {
            let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
            let is_typing = target.is_some_and(|target| {
                target.closest("input, textarea, select, dialog").is_ok_and(|field| field.is_some())
            });
            let is_taken = is_typing
                || event.default_prevented()
                || event.ctrl_key()
                || event.meta_key()
                || event.alt_key();
            if !is_taken && are_on() && act(&event.key()) {
                event.prevent_default();
            }
        });
        on_cleanup(move || listener.remove());
    }
    erased(Box::new(act));
}

/// Moves the focus to the next or the previous row, if the view has any.
fn step(forward: bool) -> Option<()> {
    let (rows, focused) = (document().query_selector_all(ROWS).ok()?, document().active_element());
    let current = (0..rows.length()).find(|&row| rows.get(row).as_ref() == focused.as_deref());
    let next = current.map_or(0, |row| if forward { row + 1 } else { row.saturating_sub(1) });
    rows.get(next)?.unchecked_into::<HtmlElement>().focus().ok()
}

/// Returns the dialogs that keys open.
pub(crate) fn listen() -> AnyView {
    let (Overlay(overlay), navigator, sections) = (expect_context(), Navigator::get(), views::sections());
    let is_going = StoredValue::new(false);
    on_key(move |key| {
        let was_going = std::mem::replace(&mut *is_going.write_value(), key == "g");
        match (key, sections.iter().find(|section| was_going && section.letter == key)) {
            (_, Some(section)) => navigator.go(links::view(section.homes[0])),
            ("?", _) => overlay.set(Some(Dialog::Keys)),
            ("j" | "k", _) => return step(key == "j").is_some(),
            _ => return false,
        }
        true
    });
    window_event_listener(leptos::ev::keydown, move |event: KeyboardEvent| {
        if (event.ctrl_key() || event.meta_key()) && event.key() == "k" {
            event.prevent_default();
            overlay.update(|open| *open = (*open != Some(Dialog::Palette)).then_some(Dialog::Palette));
        }
    });
    // Each has a place of its own, so that the palette can give way to the other.
    let shown = |dialog: Dialog, title: &'static str, body: fn() -> AnyView| {
        let is_open = Memo::new(move |_| overlay.get() == Some(dialog));
        let close = move |()| overlay.update(|open| *open = open.filter(|open| *open != dialog));
        (move || is_open.get().then(|| untrack(|| modal(t!(title), body(), Callback::new(close))))).into_any()
    };
    vec![shown(Dialog::Palette, "palette", palette::palette), shown(Dialog::Keys, "shortcuts", keys)]
        .into_any()
}

pub(crate) fn caps(keys: &[&str]) -> AnyView {
    let caps: Vec<_> = keys.iter().map(|key| view! { <kbd>{key.to_string()}</kbd> }.into_any()).collect();
    view! { <span class="caps">{caps}</span> }.into_any()
}

fn palette_keys() -> [&'static str; 2] {
    [
        if window().navigator().platform().is_ok_and(|name| name.starts_with("Mac")) {
            "⌘"
        } else {
            "Ctrl"
        },
        "K",
    ]
}

fn keys() -> AnyView {
    let anywhere: [(_, &[&str]); 5] = [
        ("palette", &palette_keys()),
        ("search", &["/"]),
        ("key-next", &["j"]),
        ("key-previous", &["k"]),
        ("shortcuts", &["?"]),
    ];
    let anywhere = ui::facts(anywhere.map(|(name, keys)| (t!(name), caps(keys))).into());
    let going = ui::facts(
        views::sections().iter().map(|section| (t!(section.name), caps(&["g", section.letter]))).collect(),
    );
    let lists = vec![
        ui::section(t!("keys-anywhere"), String::new(), anywhere),
        ui::section(t!("keys-going"), String::new(), going),
    ];
    let switch = checkbox(
        t!("keys-single"),
        are_on().into(),
        Callback::new(|are_on: bool| Shelf::Browser.keep(ARE_OFF, &!are_on)),
    );
    vec![view! { <div class="columns shortcuts">{lists}</div> }.into_any(), switch].into_any()
}

/// The same dialogs, for a pointer.
pub(crate) fn hints() -> AnyView {
    let Overlay(overlay) = expect_context();
    let hint = |dialog: Dialog, name: String, keys: &[&str]| {
        view! { <button type="button" on:click=move |_| overlay.set(Some(dialog))>{name}{caps(keys)}</button> }.into_any()
    };
    let hints = vec![
        hint(Dialog::Palette, t!("palette"), &palette_keys()),
        hint(Dialog::Keys, t!("shortcuts"), &["?"]),
    ];
    view! { <div class="hints">{hints}</div> }.into_any()
}
