//! Restores an earlier revision. The button comes after everything that it would change.

use leptos::prelude::*;
use pathlore_core::item::{Content, Edit, Item};
use pathlore_core::merge::Difference;
use pathlore_core::t;

use crate::ui;
use crate::ui::controls::button;
use crate::ui::saver::ItemSaver;

/// Returns `None` if there is nothing to restore.
pub(super) fn section(current: &Item, revision: &Item, saver: ItemSaver) -> Option<AnyView> {
    // The first revision of a proposed rule is an empty placeholder.
    if revision.is_placeholder() {
        return None;
    }
    let content = Content {
        deleted: false,
        ..revision.content.clone()
    };
    let difference = Difference::between(Some(&current.content), &content);
    if difference.is_empty() {
        return None;
    }

    let may_follow_renames = current.content.deleted || content.paths != current.content.paths;
    let note = may_follow_renames.then(|| ui::span("muted", t!("restore-follows-renames")));
    let heading = t!("restore-effect", number = revision.number);
    let aside = t!("restore-effect-aside", number = current.number);

    let current = current.clone();
    let restore = move || saver.save(&current, Edit::replacing_with(&content));
    let label = t!("restore-revision", number = revision.number);
    let body = view! {
        {ui::diff::difference(difference)}
        <div class="actions">{note} {button("primary", label, restore)}</div>
    };
    let section = ui::section(heading, aside, body.into_any());
    Some(view! { <div class="restore edits">{section}</div> }.into_any())
}
