//! A field for several paths: a picker above a chip for each, with a word about any that match no
//! file.

use leptos::html::Input;
use leptos::prelude::*;
use pathlore_core::api::LookUpPaths;
use pathlore_core::browse::{PathReading, PathReadings, PathText};
use pathlore_core::path::{PathError, Scope};
use pathlore_core::path::{WorkspacePath, split_list};
use pathlore_core::t;
use web_sys::KeyboardEvent;

use super::state::Picker;
use super::{input, saving};
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::ui;
use crate::ui::controls::{button, icon_button};
use crate::ui::icon::Icon;

/// The paths are kept as text, since a stored draft may have some that are not valid.
#[derive(Clone, Copy)]
pub(crate) struct PathList {
    chosen: RwSignal<Vec<String>>,
    /// Whether the chosen paths are only a default, which gives way to the first that is entered.
    is_default: RwSignal<bool>,
    picker: Picker,
}

impl PathList {
    pub(crate) fn new() -> Self {
        let chosen = RwSignal::new(Vec::new());
        let is_default = RwSignal::new(false);
        let add = Callback::new(move |paths: Vec<WorkspacePath>| {
            let mut chosen = chosen.write();
            if is_default.get_untracked() {
                is_default.set(false);
                chosen.clear();
            }
            for path in paths {
                push_new(&mut chosen, path.as_str());
            }
        });
        Self {
            chosen,
            is_default,
            picker: Picker::new(RwSignal::default(), |_| true, add),
        }
    }

    /// Gives the text box another `name`, and its elements another start of their ids. A second
    /// list on one page needs that.
    pub(crate) fn named(mut self, name: &'static str, id: &'static str) -> Self {
        self.picker.name = name;
        self.picker.id = id;
        self
    }

    /// Replaces the paths, and whatever is being typed.
    pub(crate) fn reset(self, paths: Vec<String>, is_default: bool) {
        self.chosen.set(paths);
        self.is_default.set(is_default);
        self.picker.entered.set(Vec::new());
        self.picker.clear();
    }

    /// The chosen paths, followed by those that are typed but not entered yet.
    pub(crate) fn paths(self) -> Vec<String> {
        let mut paths = self.chosen.get();
        if self.is_default.get() && self.picker.is_pending() {
            paths.clear();
        }

        let mut unread = self.picker.entered.get();
        let readings = match self.picker.current_lookup() {
            Some(lookup) => lookup.readings_or_literal(),
            None => {
                unread.push(self.picker.typed.get());
                Vec::new()
            }
        };
        for typed in split_list(&unread.join("\n")) {
            push_new(&mut paths, typed);
        }
        for reading in readings {
            match reading.named {
                Some(named) => push_new(&mut paths, named.path.as_str()),
                None => push_new(&mut paths, &reading.typed),
            }
        }
        paths
    }

    /// The paths as scopes, of which there must be at least one.
    pub(crate) fn scopes(self) -> Result<Vec<Scope>, String> {
        let typed = untrack(|| self.paths());
        if typed.is_empty() {
            return Err(t!("paths-needed"));
        }
        let scopes: Result<_, PathError> = typed.iter().map(|path| path.parse()).collect();
        scopes.map_err(|error| error.to_string())
    }

    /// Draws the field. `help` goes under it.
    pub(crate) fn view(self, label: String, placeholder: String, help: Option<String>) -> AnyView {
        let picker = self.picker;
        let input = NodeRef::<Input>::new();
        Effect::new(move || {
            if let Some(form) = input.get().and_then(|input| input.form()) {
                saving::hold_back(picker, form, input);
            }
        });

        let enter_on_leaving = move |_| {
            // The box also loses the focus to another window, or by being removed.
            let Some(Some(input)) = input.try_get_untracked() else {
                return;
            };
            if input.is_connected() && document().active_element().as_ref() != Some(&input) {
                picker.enter();
            }
        };
        let edit_last_on_backspace = move |event: KeyboardEvent| {
            if event.key() == "Backspace"
                && !event.repeat()
                && picker.typed.read_untracked().is_empty()
                && let Some(last) = self.chosen.try_update(Vec::pop).flatten()
            {
                event.prevent_default();
                self.is_default.set(false);
                picker.typed.set(last);
            }
        };

        let checked = follow_check(move || self.chosen.read().join("\n"));
        let chips = move || {
            let chosen = self.chosen.get().into_iter();
            chosen.map(|path| self.chip(path)).collect_view()
        };
        let notes = move || self.notes(checked);
        let group_label = label.clone();
        view! {
            <div class="field path-list" role="group" aria-label=group_label>
                <span>{label}</span>
                <div on:focusout=enter_on_leaving on:keydown=edit_last_on_backspace>
                    {input::view(picker, placeholder, input)}
                </div>
                <ul class="chips">{chips}</ul>
                <div class="path-notes" role="status">{notes}</div>
                {help.map(|help| view! { <small>{help}</small> })}
            </div>
        }
        .into_any()
    }

    fn chip(self, text: String) -> AnyView {
        let name = match text.parse() {
            Ok(path) => ui::path(&path),
            Err(_) => ui::span("name", text.clone()),
        };
        let remove_label = t!("remove-path", path = text);
        let remove = move || self.chosen.write().retain(|other| *other != text);
        view! { <li>{name} {icon_button(Icon::Close, remove_label, remove)}</li> }.into_any()
    }

    /// A line for each chosen path that matches no file, and for typed text that names no path.
    fn notes(self, checked: Remote<PathReadings>) -> Vec<AnyView> {
        let mut readings = Vec::new();
        if let Some(checked) = checked.get() {
            readings.clone_from(&checked.readings);
            readings.retain(|reading| self.chosen.read().contains(&reading.typed));
        }
        let typed = self.picker.readings().into_iter();
        readings.extend(typed.filter(|reading| reading.named.is_none()));
        readings
            .into_iter()
            .filter_map(|one| self.note(one))
            .collect()
    }

    fn note(self, reading: PathReading) -> Option<AnyView> {
        let mut correction = None;
        let text = match &reading.named {
            Some(named) if named.exists() => return None,
            Some(named) => {
                if let Some(likely) = reading.suggestions.into_iter().next() {
                    let text = t!("path-use", path = likely.path.relative());
                    let replace = move || self.replace(&reading.typed, &likely.path);
                    correction = Some(button("small", text, replace));
                }
                t!("path-missing-note", path = named.path.relative())
            }
            None => t!("path-unplaced-note", path = reading.typed),
        };
        Some(view! { <p>{ui::span("", text)} {correction}</p> }.into_any())
    }

    fn replace(self, old: &str, new: &WorkspacePath) {
        let mut paths = Vec::new();
        for path in self.chosen.get_untracked() {
            push_new(&mut paths, if path == old { new.as_str() } else { &path });
        }
        self.chosen.set(paths);
    }
}

/// What the workspace has at each of some stored paths, which are given one to a line.
pub(crate) fn follow_check(lines: impl Fn() -> String + 'static) -> Remote<PathReadings> {
    let live = LiveUpdates::get();
    Remote::optional(move || {
        live.work.track();
        let text = lines();
        if text.is_empty() || text == "/" {
            return None;
        }
        let body = PathText {
            text,
            literal: true,
        };
        Some(LookUpPaths { body })
    })
}

fn push_new(paths: &mut Vec<String>, path: &str) {
    if !paths.iter().any(|other| other == path) {
        paths.push(path.to_owned());
    }
}
