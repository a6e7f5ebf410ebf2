//! What do we know here? The tree of paths, beside whichever page is open.

mod lists;
mod place;
mod tree;

use leptos::prelude::*;
use leptos_router::components::Outlet;
use pathlore_core::path::WorkspacePath;
use pathlore_core::t;

pub(crate) use self::lists::{DeletedPage, SearchPage};
pub(crate) use self::place::{PlacePage, breadcrumbs};
use crate::ui::icon::Icon;

/// The path that the open page is about, which the tree reveals.
#[derive(Clone, Copy)]
pub(crate) struct Selected(RwSignal<Option<WorkspacePath>>);

impl Selected {
    pub(crate) fn follow(path: impl Fn() -> Option<WorkspacePath> + 'static) {
        let Self(selected) = expect_context();
        let path: Box<dyn Fn() -> _> = Box::new(path);
        Effect::new(move || selected.set(path()));
    }
}

#[component]
pub(crate) fn Frame() -> impl IntoView {
    provide_context(Selected(RwSignal::new(None)));
    view! {
        <div class="knowledge">
            <nav class="tree" aria-label=t!("tree-label")>
                <tree::Tree />
                <a class="tree-foot" href=crate::links::view("/deleted")>{Icon::Trash.view()}{t!("deleted-items")}</a>
            </nav>
            <div class="knowledge-page"><Outlet /></div>
        </div>
    }
}
