//! The one way in which the dashboard takes a path: a box that shows what its text names, above
//! the paths that it may be meant for. Core's `browse::look_up` decides both.

mod input;
mod list;
mod saving;
mod state;

use leptos::prelude::*;
use pathlore_core::browse::{PathKind, PathMatch};
use pathlore_core::path::WorkspacePath;

pub(crate) use self::input::{icon_of, missing_tag};
pub(crate) use self::list::{PathList, follow_check};
use self::state::Picker;

/// A box for going to one file or folder.
pub(crate) fn one_path(
    label: String,
    typed: RwSignal<String>,
    on_choose: Callback<WorkspacePath>,
) -> AnyView {
    let exists = |found: &PathMatch| matches!(found.kind, PathKind::File | PathKind::Folder);
    // Of a list, the first is taken, and the rest stay in the box for the next Enter.
    let choose_first = Callback::new(move |paths: Vec<WorkspacePath>| {
        let Some((first, rest)) = paths.split_first() else {
            return;
        };
        on_choose.run(first.clone());
        if !rest.is_empty() {
            let rest: Vec<_> = rest.iter().map(WorkspacePath::as_str).collect();
            typed.set(rest.join(", "));
        }
    });
    let picker = Picker::new(typed, exists, choose_first);
    input::view(picker, label, NodeRef::new())
}
