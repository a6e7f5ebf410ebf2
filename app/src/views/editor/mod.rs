//! The page for writing an item.
//!
//! What was typed is never lost: not to a reload, a teammate's save or an unreachable server.

mod conflict_dialog;
mod gate;
mod notices;
mod state;

use leptos::prelude::*;
use pathlore_core::item::{Content, Item, Kind, distinct};
use pathlore_core::path::{Scope, WorkspacePath};
use pathlore_core::t;
use web_sys::{KeyboardEvent, SubmitEvent};

use self::conflict_dialog::ConflictDialog;
use self::notices::{DraftNotices, NewerRevisionNotice, StatusNotice};
use self::state::Editor;
use crate::data::draft::{Draft, KeptDrafts, PurgeEffect};
use crate::data::remote::Remote;
use crate::platform::{keyboard, links, router};
use crate::ui::controls::button;
use crate::ui::selected_path::SelectedPath;
use crate::{data, ui};

/// The editor for the item in the address, or for a new item that is pinned at first on `?path=`.
/// With `&requires=`, the new item is a drafted rule.
pub(crate) fn editor() -> impl IntoView {
    let path = router::path_query();
    let requires = router::query("requires");
    let segment = router::id_segment();
    let tab = router::tab_segment();
    let id = Memo::new(move |_| (tab.get() == "edit").then(|| segment.get()));

    // An editor that creates its item and stays open moves to that item's address. Any other change
    // of address opens another editor.
    let created = StoredValue::new(None::<String>);
    let openings = Memo::new(move |previous: Option<&u32>| {
        path.read();
        requires.read();
        let count = previous.copied().unwrap_or_default();
        if id.get().is_some() && id.get() == created.get_value() {
            return count;
        }
        created.set_value(None);
        count + 1
    });
    move || {
        openings.read();
        untrack(|| open(id, path, created))
    }
}

fn open(
    id: Memo<Option<String>>,
    path: Memo<WorkspacePath>,
    created: StoredValue<Option<String>>,
) -> AnyView {
    let latest = data::items::follow(id.into());
    let back_to = match id.get() {
        Some(id) => links::view(&format!("/items/{id}")),
        None => links::place(&path.get()),
    };
    SelectedPath::follow(move || match latest.get() {
        Some(item) => Some(item.content.paths.first()?.anchor().clone()),
        None => id.read().is_none().then(|| path.get()),
    });

    let with_drafts = move |untouched: Draft| {
        let subject = untouched.clone();
        let kept = Remote::loaded_by(move || KeptDrafts::load(subject.clone()));
        kept.show_first(move |kept| {
            let editor = Editor::new(untouched.clone(), kept.of_this_tab.clone(), latest, created);
            view! { <EditorPage editor kept=kept.clone() latest path=path.get() /> }.into_any()
        })
    };
    gate::for_editors(back_to, move || {
        if id.read().is_some() {
            return gate::unless_deleted(latest, move |item| with_drafts(Draft::of(item)));
        }
        with_drafts(Draft::new(None, new_content(path.get())))
    })
}

/// What the fields of a new item on `path` start with.
fn new_content(path: WorkspacePath) -> Content {
    let [mut paths, requires] = ["path", "requires"].map(|name| {
        let values = router::query_values(name);
        distinct(values.iter().filter_map(|value| value.parse().ok()))
    });
    if !paths.is_empty() && !requires.is_empty() {
        return Content::requirement(paths, requires);
    }
    if paths.is_empty() {
        paths.extend(Scope::try_from(path));
    }
    Content::new(Kind::Rule, String::new(), String::new(), paths)
}

#[component]
fn EditorPage(
    editor: Editor,
    /// The drafts that the browser held when the editor opened.
    kept: KeptDrafts,
    /// The item as the server has it now. It holds nothing for a new item.
    latest: Remote<Item>,
    /// The path that a new item was started on.
    path: WorkspacePath,
) -> impl IntoView {
    let heading = Memo::new(move |_| match editor.draft.read().base {
        Some(_) => t!("edit-item"),
        None => t!("new-item"),
    });
    Effect::new(move || ui::set_title(&heading.read()));

    let cancel = move || {
        let base = editor.draft.get_untracked().base;
        editor.leave(base.map_or_else(|| links::place(&path), |item| links::item(&item.id)));
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        editor.save();
    };
    let save_on_key = move |event: KeyboardEvent| {
        if keyboard::is_save(&event) {
            event.prevent_default();
            editor.save();
        }
    };

    let is_hidden = Memo::new(move |_| editor.draft.read().record.purge == PurgeEffect::Hidden);
    let cannot_save = move || editor.is_saving.get() || is_hidden.get();
    let fields = move || {
        if is_hidden.get() {
            let show = move || editor.draft.write().record.purge = PurgeEffect::BeingChecked;
            ui::purges::question(show, move || editor.revert())
        } else {
            untrack(|| ui::fields::fields(editor.draft))
        }
    };
    // The text of a requirement is brief, and must leave its backtest in sight.
    let class = if editor.draft.read_untracked().requires.is_empty() {
        "page editor"
    } else {
        "page editor requirement"
    };
    view! {
        <form class=class on:submit=submit on:keydown=save_on_key>
            <header class="page-head">
                <h1>{heading}</h1>
                <div class="actions">
                    {button("", t!("cancel"), cancel)}
                    <button class="button primary" disabled=cannot_save>{t!("save")}</button>
                </div>
            </header>
            <DraftNotices editor kept is_hidden />
            <NewerRevisionNotice editor latest />
            <StatusNotice editor />
            {ui::notice::error(editor.error)}
            {fields}
        </form>
        <ConflictDialog editor />
    }
}
