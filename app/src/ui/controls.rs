//! Buttons, choices and dialogs.

use js_sys::Reflect;
use leptos::html::Dialog;
use leptos::prelude::*;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, MouseEvent};

use super::icon::Icon;

/// What a button does. Boxing it gives all buttons one type, which keeps the download small.
type Action = Box<dyn Fn() + 'static>;

/// `class` is a further CSS class, such as `primary` or `small`.
pub(crate) fn button(class: &'static str, text: String, action: impl Fn() + 'static) -> AnyView {
    boxed_button(class, text, Box::new(action))
}

fn boxed_button(class: &'static str, text: String, action: Action) -> AnyView {
    view! {
        <button type="button" class=format!("button {class}") on:click=on_click(action)>
            {text}
        </button>
    }
    .into_any()
}

/// The second half of a double click lands on whatever the first half has brought under the
/// pointer, which may be Delete. So it does nothing.
fn on_click(action: Action) -> impl Fn(MouseEvent) {
    move |click| {
        let is_repeat = click.detail() > 1;
        if !is_repeat {
            action();
        }
    }
}

/// Draws each of `keys` as a key of a keyboard.
pub(crate) fn key_caps(keys: &[&str]) -> AnyView {
    let caps: Vec<_> = keys
        .iter()
        .map(|key| view! { <kbd>{key.to_string()}</kbd> }.into_any())
        .collect();
    view! { <span class="caps">{caps}</span> }.into_any()
}

/// A button that shows the single key which does the same.
pub(crate) fn keyed_button(
    class: &'static str,
    text: String,
    key: &'static str,
    action: Action,
) -> AnyView {
    let class = format!("button {class}");
    view! {
        <button type="button" class=class aria-keyshortcuts=key on:click=on_click(action)>
            {text}
            <kbd aria-hidden="true">{key}</kbd>
        </button>
    }
    .into_any()
}

/// A button that doubles a list's `limit`, or `None` if no entries are hidden.
pub(crate) fn show_more(hidden: usize, limit: RwSignal<usize>) -> Option<AnyView> {
    if hidden == 0 {
        return None;
    }
    let double = move || limit.update(|limit| *limit *= 2);
    Some(button("more", t!("show-more", count = hidden), double))
}

/// A button with no text. `name` is its tooltip, and what a screen reader says.
pub(crate) fn icon_button(icon: Icon, name: String, action: impl Fn() + 'static) -> AnyView {
    boxed_icon_button(icon, name, Box::new(action))
}

fn boxed_icon_button(icon: Icon, name: String, action: Action) -> AnyView {
    let tooltip = name.clone();
    view! {
        <button
            type="button"
            class="button bare"
            aria-label=name
            title=tooltip
            on:click=move |_| action()
        >
            {icon.view()}
        </button>
    }
    .into_any()
}

/// A button that stays pressed while its option is the chosen one.
pub(crate) fn toggle(text: String, is_pressed: Signal<bool>, action: Action) -> AnyView {
    view! {
        <button
            type="button"
            class="button small"
            aria-pressed=move || is_pressed.get().to_string()
            on:click=move |_| action()
        >
            {text}
        </button>
    }
    .into_any()
}

pub(crate) fn checkbox(text: String, checked: Signal<bool>, on_change: Callback<bool>) -> AnyView {
    view! {
        <label class="check">
            <input
                type="checkbox"
                prop:checked=checked
                on:change=move |event| on_change.run(event_target_checked(&event))
            />
            {text}
        </label>
    }
    .into_any()
}

/// A labelled drop-down list. Each of `options` is a value and the text to show for it.
pub(crate) fn select(
    label: String,
    options: Vec<(String, String)>,
    selected: Signal<String>,
    on_change: Callback<String>,
) -> AnyView {
    let option = |(value, text): (String, String)| {
        let own_value = value.clone();
        let is_selected = move || selected.get() == own_value;
        view! { <option value=value prop:selected=is_selected>{text}</option> }
    };
    let options = options.into_iter().map(option).collect_view();
    view! {
        <label class="field">
            <span>{label}</span>
            <select on:change=move |event| on_change.run(event_target_value(&event))>
                {options}
            </select>
        </label>
    }
    .into_any()
}

/// Every variant of `T`, as options for [`select`].
pub(crate) fn options<T: Spelled>() -> Vec<(String, String)> {
    T::ALL
        .iter()
        .map(|variant| (variant.as_str().to_owned(), variant.label()))
        .collect()
}

/// A dialog that is open for as long as it is drawn. The browser keeps the focus inside it, and
/// closes it on Escape. A click outside closes it too, unless that would lose something.
///
/// Within an element of the class `focus-first`, the first field or the main button gets the focus.
pub(crate) fn modal(title: String, body: AnyView, on_close: Callback<()>) -> AnyView {
    let dialog = NodeRef::<Dialog>::new();
    Effect::new(move || {
        if let Some(dialog) = dialog.get() {
            let _ = dialog.show_modal();
            // The browser would focus the button that closes it.
            if let Ok(Some(field)) = dialog.query_selector(".focus-first :is(input, .primary)") {
                let _ = field.unchecked_into::<HtmlElement>().focus();
            }
        }
    });
    let close = move || {
        if let Some(dialog) = dialog.get_untracked() {
            dialog.close();
        }
    };
    // The event may arrive after the view that owns the callback has been removed.
    let closed = move |_: web_sys::Event| {
        on_close.try_run(());
    };

    // Dragging a selection out of the dialog also ends in a click outside it.
    let was_pressed_outside = StoredValue::new(false);
    let on_press = move |press: MouseEvent| was_pressed_outside.set_value(is_on_backdrop(&press));
    let on_click = move |click: MouseEvent| {
        // The click may have been on a button that has removed the dialog.
        if was_pressed_outside.try_get_value() == Some(true)
            && is_on_backdrop(&click)
            && !has_something_to_lose(&event_target(&click))
        {
            close();
        }
    };

    let label = title.clone();
    view! {
        <dialog
            node_ref=dialog
            aria-label=label
            on:close=closed
            on:mousedown=on_press
            on:click=on_click
        >
            <header>
                <h2>{title}</h2>
                {icon_button(Icon::Close, t!("close"), close)}
            </header>
            {body}
        </dialog>
    }
    .into_any()
}

/// The second half of the double click that opened a dialog does not count.
fn is_on_backdrop(event: &MouseEvent) -> bool {
    // The backdrop's events go to the dialog itself, as do those of the dialog's padding.
    if event.detail() > 1 || event.target() != event.current_target() {
        return false;
    }
    let edges = event_target::<Element>(event).get_bounding_client_rect();
    let is_inside = (edges.left()..=edges.right()).contains(&f64::from(event.client_x()))
        && (edges.top()..=edges.bottom()).contains(&f64::from(event.client_y()));
    !is_inside
}

/// Whether `dialog` has typed text other than a search, or anything marked `data-keep-open`.
fn has_something_to_lose(dialog: &Element) -> bool {
    const FIELDS: &str = "textarea, input:not([type=checkbox], [type=radio], [role=combobox])";

    if let Ok(Some(_)) = dialog.query_selector("[data-keep-open]") {
        return true;
    }
    let Ok(fields) = dialog.query_selector_all(FIELDS) else {
        return false;
    };
    let mut fields = (0..fields.length()).filter_map(|index| fields.get(index));
    fields.any(|field| Reflect::get(&field, &"value".into()).is_ok_and(|value| value.is_truthy()))
}
