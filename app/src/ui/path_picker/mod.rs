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
pub(crate) use self::list::PathList;
use self::state::Picker;

/// A box for going to one file or folder.
pub(crate) fn one_path(
    label: String,
    typed: RwSignal<String>,
    on_choose: Callback<WorkspacePath>,
) -> AnyView {
    let exists = |found: &PathMatch| matches!(found.kind, PathKind::File | PathKind::Folder);
    let choose_last = Callback::new(move |mut paths: Vec<WorkspacePath>| {
        if let Some(path) = paths.pop() {
            on_choose.run(path);
        }
    });
    let picker = Picker::new(typed, exists, choose_last);
    input::view(picker, label, NodeRef::new())
}
