//! Keeps the editor from someone whose save would be refused, and says why.

use leptos::prelude::*;
use pathlore_core::item::Item;
use pathlore_core::t;
use pathlore_core::team::Role;

use crate::data::remote::Remote;
use crate::data::viewer::Viewer;
use crate::platform::links;
use crate::ui;
use crate::ui::icon::Icon;

/// Draws `editor` while the viewer may write. Otherwise offers the way to `back_to`.
pub(super) fn for_editors(
    back_to: String,
    editor: impl Fn() -> AnyView + Send + 'static,
) -> AnyView {
    let viewer = Viewer::get();
    let may_write = Memo::new(move |_| viewer.role() != Role::Viewer);
    let draw = move || {
        if may_write.get() {
            return untrack(&editor);
        }
        let back = ui::link("button", back_to.clone(), t!("editor-back"));
        refusal(
            Icon::Person,
            t!("editor-viewer"),
            t!("editor-viewer-help"),
            back,
        )
    };
    draw.into_any()
}

/// Draws `editor` as soon as the item has loaded and is not deleted. A later deletion leaves it
/// open: saving then is a conflict like any other.
pub(super) fn unless_deleted(
    latest: Remote<Item>,
    editor: impl Fn(&Item) -> AnyView + Send + 'static,
) -> AnyView {
    let has_existed = Memo::new(move |previous| {
        previous == Some(&true) || latest.get().is_some_and(|item| !item.content.deleted)
    });
    let draw = move || {
        if has_existed.get() {
            untrack(|| latest.get().map(|item| editor(&item)))
        } else {
            Some(latest.show(deleted))
        }
    };
    draw.into_any()
}

fn deleted(item: &Item) -> AnyView {
    let open = ui::link("button", links::item(&item.id), t!("editor-open-item"));
    if item.is_placeholder() {
        return refusal(
            Icon::Rule,
            t!("editor-proposed"),
            t!("editor-proposed-help"),
            open,
        );
    }
    let help = t!("editor-deleted-help", who = item.updated.who());
    refusal(Icon::Trash, t!("editor-deleted"), help, open)
}

fn refusal(icon: Icon, title: String, help: String, action: AnyView) -> AnyView {
    ui::set_title(&title);
    ui::empty(icon, title, help, action)
}
