//! The fields for the paths that an item is pinned on, and for those that it requires.

use std::time::Duration;

use leptos::prelude::*;
use pathlore_core::api::Requirement;
use pathlore_core::merge::Field;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::Binding;
use crate::data::draft::{Draft, parse_scopes};
use crate::ui::debounce::debounced;
use crate::ui::path_picker::PathList;
use crate::ui::rule_backtest::rule_backtest;

/// The backtest waits for this long a pause in the typing, since half of a path matches nothing.
const TYPING_PAUSE: Duration = Duration::from_millis(250);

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

/// How the two lists would have fared as a rule.
pub(super) fn backtest(draft: RwSignal<Draft>) -> AnyView {
    let follow = |read: fn(&Draft) -> &str| {
        let text = Memo::new(move |_| read(&draft.read()).to_owned());
        debounced(text.into(), |_| Some(TYPING_PAUSE))
    };
    let paths = follow(|draft| &draft.paths);
    let requires = follow(|draft| &draft.requires);
    rule_backtest(Signal::derive(move || {
        Some(Requirement {
            paths: parse_scopes(&paths.read()).ok()?,
            requires: parse_scopes(&requires.read()).ok()?,
        })
    }))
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
