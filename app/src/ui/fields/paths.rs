//! The field for the paths that an item is pinned on.

use leptos::prelude::*;
use pathlore_core::merge::Field;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use crate::data::draft::Draft;
use crate::ui::path_picker::PathList;

pub(super) fn field(draft: RwSignal<Draft>) -> AnyView {
    let list = PathList::new();
    // The paths that the draft and the list last agreed on, which tells whose change a change is.
    let agreed = StoredValue::new(String::new());
    let show = move |text: String| {
        // A new item starts on the whole workspace, which would make any other path pointless.
        let is_default = text == "/" && draft.read_untracked().base.is_none();
        list.reset(lines(&text), is_default);
        agreed.set_value(text);
    };
    show(draft.read_untracked().paths.clone());

    Effect::new(move || {
        let stored = draft.read().paths.clone();
        let paths = list.paths();
        if stored != *agreed.read_value() {
            show(stored);
        } else if paths != lines(&stored) {
            agreed.set_value(paths.join("\n"));
            draft.write().paths = agreed.get_value();
        }
    });
    list.view(
        Field::Paths.label(),
        t!("paths-add"),
        Some(t!("paths-help")),
    )
}

fn lines(text: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.map(str::to_owned).collect()
}
