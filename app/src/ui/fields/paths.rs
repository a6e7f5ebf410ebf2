//! The fields for the paths that an item is pinned on, and for those that it requires.

use leptos::prelude::*;
use pathlore_core::merge::Field;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::Binding;
use crate::data::draft::Draft;
use crate::ui::path_picker::PathList;

pub(super) fn pinned(draft: RwSignal<Draft>) -> AnyView {
    let binding = Binding::new(
        draft,
        |draft| &draft.paths,
        |draft, text| draft.paths = text,
    );
    let list = PathList::new();
    // A new item starts on the whole workspace, which would make any other path pointless.
    let is_new = Signal::derive(move || draft.read().base.is_none());
    connect(list, binding, is_new);
    list.view(
        Field::Paths.label(),
        t!("paths-add"),
        Some(t!("paths-help")),
    )
}

pub(super) fn required(draft: RwSignal<Draft>) -> AnyView {
    let binding = Binding::new(
        draft,
        |draft| &draft.requires,
        |draft, text| draft.requires = text,
    );
    let list = PathList::new().named("requires", "required");
    connect(list, binding, false.into());
    list.view(
        Field::Requires.label(),
        t!("requires-add"),
        Some(t!("requires-help")),
    )
}

/// Keeps `list` and the lines of `binding` the same.
fn connect(list: PathList, binding: Binding, is_root_a_default: Signal<bool>) {
    // The paths that the draft and the list last agreed on, which tells whose change a change is.
    let agreed = StoredValue::new(String::new());
    let show = move |text: String| {
        list.reset(
            lines(&text),
            text == "/" && is_root_a_default.get_untracked(),
        );
        agreed.set_value(text);
    };
    show(binding.text.get_untracked());

    Effect::new(move || {
        let stored = binding.text.get();
        let paths = list.paths();
        if stored != *agreed.read_value() {
            show(stored);
        } else if paths != lines(&stored) {
            agreed.set_value(paths.join("\n"));
            binding.on_input.run(agreed.get_value());
        }
    });
}

fn lines(text: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(str::to_owned).collect()
}
