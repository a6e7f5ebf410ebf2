//! The dialog in which an admin marks paths as routine or ignored.

use leptos::prelude::*;
use pathlore_core::api::{ChangeSettings, ReadSettings};
use pathlore_core::path::{Scope, WorkspacePath};
use pathlore_core::settings::{Marks, Settings, SettingsChange};
use pathlore_core::t;

use super::scene::Scene;
use crate::data::remote::Remote;
use crate::ui::controls::{button, modal};
use crate::ui::dialog_form::dialog_form;
use crate::ui::form::Submitter;

/// A button for admins, and the dialog.
pub(super) fn opener(scene: Scene) -> AnyView {
    let close = Callback::new(move |()| scene.new_marks.set(None));
    let dialog = move || {
        let added = scene.new_marks.get()?;
        let saved = Remote::new(|| ReadSettings {});
        let body = saved.show_first(move |saved| form(saved, &added, close));
        Some(modal(t!("marks"), body, close))
    };
    let open = move || scene.new_marks.set(Some(Marks::default()));
    (button("small administers", t!("marks-open"), open), dialog).into_any()
}

/// Buttons that open the dialog with `path` added to one of its lists.
pub(super) fn buttons_for(scene: Scene, path: &WorkspacePath) -> Vec<AnyView> {
    let scopes = Vec::from_iter(Scope::try_from(path.clone()));
    let opening_with = |text: String, added: Marks| {
        button("small administers", text, move || {
            scene.new_marks.set(Some(added.clone()))
        })
    };
    let routine = Marks {
        routine: scopes.clone(),
        ..Marks::default()
    };
    let ignored = Marks {
        ignored: scopes,
        ..Marks::default()
    };
    vec![
        opening_with(t!("marks-add.routine"), routine),
        opening_with(t!("marks-add.ignored"), ignored),
    ]
}

fn form(saved: &Settings, added: &Marks, close: Callback<()>) -> AnyView {
    let routine = RwSignal::new(one_per_line(&saved.routine, &added.routine));
    let ignored = RwSignal::new(one_per_line(&saved.ignored, &added.ignored));
    let submitter = Submitter::new();
    let save = move || {
        let body = SettingsChange {
            routine: Some(scopes_in(&routine.read_untracked())?),
            ignored: Some(scopes_in(&ignored.read_untracked())?),
            ..SettingsChange::default()
        };
        submitter.send(ChangeSettings { body }, move |_| {
            close.try_run(());
        });
        Ok(())
    };

    let fields = vec![
        list_field(t!("marks.routine"), t!("marks.routine-help"), routine),
        list_field(t!("marks.ignored"), t!("marks.ignored-help"), ignored),
        submitter.error_notice(),
    ];
    dialog_form(
        "marks",
        fields.into_any(),
        t!("save"),
        Box::new(save),
        close,
    )
}

fn list_field(label: String, help: String, text: RwSignal<String>) -> AnyView {
    view! {
        <label class="field">
            <span>{label}</span>
            <textarea
                rows="4"
                spellcheck="false"
                prop:value=text.get_untracked()
                on:input=move |event| text.set(event_target_value(&event))
            ></textarea>
            <small>{help}</small>
        </label>
    }
    .into_any()
}

fn one_per_line(saved: &[Scope], added: &[Scope]) -> String {
    let lines: Vec<_> = saved
        .iter()
        .chain(added)
        .map(|scope| scope.spelling().relative())
        .collect();
    lines.join("\n")
}

fn scopes_in(text: &str) -> Result<Vec<Scope>, String> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let scopes = lines.map(|line| line.parse::<Scope>().map_err(|error| error.to_string()));
    scopes.collect()
}
