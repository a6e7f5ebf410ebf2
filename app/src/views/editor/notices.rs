//! The notices above the editor's fields.

use leptos::prelude::*;
use pathlore_core::item::{Item, Origin};
use pathlore_core::t;

use super::state::Editor;
use crate::data::draft::{self, Draft, KeptDrafts, PurgeEffect};
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::{browser, links};
use crate::ui::controls::button;
use crate::ui::{self, NO_ACTIONS, notice};

/// Tells of the draft that is back in the fields, and offers each of the others.
#[component]
pub(super) fn DraftNotices(
    editor: Editor,
    kept: KeptDrafts,
    /// Whether the fields are hidden because of a purge.
    is_hidden: Memo<bool>,
) -> impl IntoView {
    let is_restored = RwSignal::new(kept.of_this_tab.is_some());
    let others = RwSignal::new(kept.others);
    let is_new = Memo::new(move |_| editor.draft.read().base.is_none());

    // Whatever has been typed makes way, and is offered in turn.
    let set_aside = move || {
        if let Some(typed) = editor.set_aside() {
            others.write().insert(0, typed);
        }
        is_restored.set(false);
    };
    let restored = move || {
        if !is_restored.get() || is_hidden.get() || editor.has_saved.get() {
            return None;
        }
        let start_another = || button("small", t!("draft-set-aside"), set_aside);
        let discard = button("small", t!("draft-discard"), move || {
            editor.revert();
            is_restored.set(false);
        });
        let actions = (is_new.get().then(start_another), discard);
        Some(notice::info(t!("draft-restored"), actions))
    };

    let offer = move |(index, other): (usize, &Draft)| {
        let resume = button("small", t!("draft-resume"), move || {
            let resumed = others.write().remove(index);
            set_aside();
            editor.resume(resumed);
        });
        let discard = button("small", t!("draft-discard"), move || {
            draft::discard_shared(&others.write().remove(index));
        });
        notice::info(describe(other), (resume, discard))
    };
    let offers = move || others.read().iter().enumerate().map(offer).collect_view();

    // A purge changes the offered drafts too, and a merge in another tab may use one up.
    let live = LiveUpdates::get();
    let reloaded = Remote::loaded_by(move || {
        live.conflicts.track();
        editor.other_drafts()
    });
    Effect::new(move || {
        if let Some(drafts) = reloaded.get() {
            others.set(drafts.to_vec());
        }
    });
    (restored, offers)
}

/// Tells one offered draft from another. A draft of an item may hold a secret that was purged from
/// it, so only a new item's title is shown.
fn describe(draft: &Draft) -> String {
    let title = draft.content.title.trim();
    let Some(stored_at) = draft.record.stored_at else {
        return t!("draft-found");
    };
    let time = stored_at.ago(browser::now());
    if draft.base.is_some() {
        t!("draft-found-dated", time = time)
    } else if title.is_empty() {
        t!("draft-found-untitled", time = time)
    } else {
        t!("draft-found-titled", title = title, time = time)
    }
}

/// Says what a purge has done to the text, or else that a save has gone through.
#[component]
pub(super) fn StatusNotice(editor: Editor) -> impl IntoView {
    let purge = Memo::new(move |_| editor.draft.read().record.purge);
    move || match purge.get() {
        PurgeEffect::Hidden => None,
        PurgeEffect::BeingChecked => Some(notice::warning(t!("erased-check"), NO_ACTIONS)),
        _ if editor.is_stopped_by_purge.get() => {
            Some(notice::danger(t!("purged-meanwhile"), NO_ACTIONS))
        }
        PurgeEffect::Erased => Some(ui::purges::erased_notice()),
        PurgeEffect::None => {
            let saved = || notice::info(t!("saved-partly"), NO_ACTIONS);
            editor.has_saved.get().then(saved)
        }
    }
}

/// Warns that someone else has saved or deleted the item since the editing began.
#[component]
pub(super) fn NewerRevisionNotice(editor: Editor, latest: Remote<Item>) -> impl IntoView {
    let base_number = Memo::new(move |_| Some(editor.draft.read().base.as_ref()?.number));
    move || {
        let item = latest.get()?;
        let base_number = base_number.get()?;
        // A renamed file moves the pins in a revision of its own, which is nobody's edit.
        let is_rename = item.updated.origin == Origin::System && item.number == base_number + 1;
        if item.number <= base_number || is_rename || editor.is_saving.get() {
            return None;
        }

        let who = item.updated.who();
        let text = if item.content.deleted {
            t!("remote-deleted", who = who)
        } else {
            t!("remote-saved", who = who)
        };
        let comparison = links::comparison(&item.id, base_number, item.number);
        let see_changes = view! {
            <a class="button small" target="_blank" href=comparison>
                {t!("see-changes")}
            </a>
        };
        Some(notice::warning(text, see_changes))
    }
}
