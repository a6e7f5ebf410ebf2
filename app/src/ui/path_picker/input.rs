//! A picker's text box, and the options under it.

use leptos::html::Input;
use leptos::prelude::*;
use pathlore_core::browse::{PathKind, PathMatch, PathReading};
use pathlore_core::t;
use web_sys::{KeyboardEvent, MouseEvent};

use super::state::Picker;
use crate::platform::{browser, keyboard};
use crate::ui;
use crate::ui::icon::Icon;

pub(super) fn view(picker: Picker, label: String, input: NodeRef<Input>) -> AnyView {
    let on_input = move |event| {
        picker.typed.set(event_target_value(&event));
        picker.cursor.set(0);
    };
    let on_key = move |event: KeyboardEvent| {
        if event.is_composing() || keyboard::has_command_key(&event) {
            return;
        }
        let index = picker.cursor.get_untracked();
        let count = untrack(|| picker.option_count()).max(1);
        match event.key().as_str() {
            "ArrowDown" => picker.cursor.set((index + 1) % count),
            "ArrowUp" => picker.cursor.set((index + count - 1) % count),
            "Enter" => picker.choose(index),
            // In an empty box, Escape is left for a dialog around it.
            "Escape" if untrack(|| picker.has_text()) => picker.clear(),
            _ => return,
        }
        event.prevent_default();
    };

    let is_open = Memo::new(move |_| picker.option_count() > 0);
    // The list can reach below the window's edge.
    Effect::new(move || {
        let id = option_id(picker, picker.cursor.get());
        if is_open.get()
            && let Some(option) = document().get_element_by_id(&id)
        {
            browser::reveal(&option);
        }
    });
    let placeholder = label.clone();
    let list_label = label.clone();
    view! {
        <div class="finder path-picker">
            <label class="search-box">
                {Icon::Search.view()}
                <input
                    node_ref=input
                    name=picker.name
                    role="combobox"
                    autocomplete="off"
                    autocapitalize="off"
                    spellcheck="false"
                    placeholder=placeholder
                    aria-label=label
                    aria-controls=list_id(picker)
                    aria-expanded=move || is_open.get().to_string()
                    aria-activedescendant=move || {
                        is_open.get().then(|| option_id(picker, picker.cursor.get()))
                    }
                    prop:value=picker.typed
                    on:input=on_input
                    on:keydown=on_key
                />
            </label>
            <ul id=list_id(picker) class="card" role="listbox" aria-label=list_label>
                {move || options(picker)}
            </ul>
        </div>
    }
    .into_any()
}

fn options(picker: Picker) -> Vec<AnyView> {
    let readings = picker.readings();
    let Some(last) = readings.last() else {
        return Vec::new();
    };
    let mut options = vec![option(picker, 0, readings.iter().map(named).collect())];
    for suggestion in &last.suggestions {
        options.push(option(picker, options.len(), vec![found(suggestion)]));
    }
    options
}

fn option(picker: Picker, index: usize, lines: Vec<AnyView>) -> AnyView {
    // The box must keep the focus, or the list would close before the click lands.
    let keep_focus = |event: MouseEvent| event.prevent_default();
    view! {
        <li role="none">
            <button
                type="button"
                role="option"
                tabindex="-1"
                id=option_id(picker, index)
                aria-selected=move || (picker.cursor.get() == index).to_string()
                on:mousedown=keep_focus
                on:click=move |_| picker.choose(index)
            >
                {lines}
            </button>
        </li>
    }
    .into_any()
}

fn list_id(picker: Picker) -> String {
    format!("{}-options", picker.id)
}

fn option_id(picker: Picker, index: usize) -> String {
    format!("{}-option-{index}", picker.id)
}

fn named(reading: &PathReading) -> AnyView {
    match &reading.named {
        Some(_) if reading.is_ambiguous() => line(vec![
            Icon::Search.view(),
            ui::span("name", reading.typed.clone()),
            ui::tag("warning", t!("path-ambiguous")),
        ]),
        Some(named) => found(named),
        None => line(vec![
            Icon::Alert.view(),
            ui::span("name", reading.typed.clone()),
            ui::tag("danger", t!("path-unplaced")),
        ]),
    }
}

fn found(found: &PathMatch) -> AnyView {
    let mut parts = vec![icon_of(found.kind).view(), ui::path(&found.path)];
    if !found.exists() {
        parts.push(missing_tag());
    }
    line(parts)
}

fn line(parts: Vec<AnyView>) -> AnyView {
    view! { <span class="option-line">{parts}</span> }.into_any()
}

pub(crate) fn icon_of(kind: PathKind) -> Icon {
    match kind {
        PathKind::File => Icon::File,
        PathKind::Folder => Icon::Folder,
        PathKind::Glob => Icon::Search,
        PathKind::Missing => Icon::Alert,
    }
}

pub(crate) fn missing_tag() -> AnyView {
    ui::tag("warning", t!("path-missing"))
}
