//! The editor's state, and what happens when it saves.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{CreateItem, ErrorCode, SaveItem};
use pathlore_core::item::{Content, Edit, Item, Save};
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::t;

use crate::data;
use crate::data::call::{Call, CallError};
use crate::data::draft::{Draft, DraftSlot, PurgeEffect};
use crate::data::purges::{self, PurgeNews};
use crate::data::remote::Remote;
use crate::platform::router::Navigator;
use crate::platform::{browser, links};

#[derive(Clone, Copy)]
pub(super) struct Editor {
    pub draft: RwSignal<Draft>,
    /// The conflict that the last save ran into, while its dialog is open.
    pub conflict: RwSignal<Option<Conflict>>,
    pub error: RwSignal<Option<String>>,
    pub is_saving: RwSignal<bool>,
    /// Whether a save has succeeded, and the editor stayed open because the typing went on.
    pub has_saved: RwSignal<bool>,
    /// Whether a purge has stopped the last save.
    pub is_stopped_by_purge: RwSignal<bool>,
    /// The draft as it was when the editor opened, before any typing.
    opened_with: StoredValue<Draft>,
    latest: Remote<Item>,
    slot: RwSignal<DraftSlot>,
    /// Notify this to compare the draft's sources with the server's.
    check_for_purges: StoredValue<Option<Trigger>>,
    /// The draft just after a purge changed it in the open editor. Its author may not have noticed,
    /// so saving exactly this takes a second try.
    just_erased: StoredValue<Option<Draft>>,
    /// Gets the id of the item that this editor has created.
    created: StoredValue<Option<String>>,
    /// Stays the same until the draft changes or the server responds, so that a retry is safe.
    idempotency_key: StoredValue<String>,
    navigator: Navigator,
}

impl Editor {
    /// Starts on `restored` or else on `untouched`, and keeps what is typed stored in the browser.
    pub(super) fn new(
        untouched: Draft,
        restored: Option<Draft>,
        latest: Remote<Item>,
        created: StoredValue<Option<String>>,
    ) -> Self {
        let slot = DraftSlot::new();
        if let Some(draft) = &restored {
            slot.take_over(draft);
        }
        let editor = Self {
            draft: RwSignal::new(restored.unwrap_or_else(|| untouched.clone())),
            conflict: RwSignal::new(None),
            error: RwSignal::new(None),
            is_saving: RwSignal::new(false),
            has_saved: RwSignal::new(false),
            is_stopped_by_purge: RwSignal::new(false),
            opened_with: StoredValue::new(untouched),
            latest,
            slot: RwSignal::new(slot),
            check_for_purges: StoredValue::new(None),
            just_erased: StoredValue::new(None),
            created,
            idempotency_key: StoredValue::new(browser::new_idempotency_key()),
            navigator: Navigator::get(),
        };
        Effect::new(move || {
            let draft = editor.draft.read();
            editor.renew_idempotency_key();
            if editor.is_untouched(&draft) {
                editor.slot.read_untracked().clear(&draft);
            } else {
                editor.slot.read_untracked().store(&draft);
            }
        });

        let sources = move || editor.draft.read().sources();
        let check = purges::watch(sources, move |news| editor.on_purge_news(news));
        editor.check_for_purges.set_value(Some(check));
        editor
    }

    fn is_untouched(self, draft: &Draft) -> bool {
        match &draft.base {
            Some(base) => draft.has_same_text(&Draft::of(base)),
            None => draft.has_same_text(&self.opened_with.read_value()),
        }
    }

    /// A draft with no typing in it: of the item as it is now, or of a new item.
    fn untouched(self) -> Draft {
        let Some(base) = self.draft.get_untracked().base else {
            return self.opened_with.get_value();
        };
        match untrack(|| self.latest.get()) {
            Some(item) if item.number > base.number && !item.content.deleted => Draft::of(&item),
            _ => Draft::of(&base),
        }
    }

    /// The stored drafts of the same item or path, other than this editor's. Calling this
    /// tracks the editor's turning to another draft.
    pub(super) fn other_drafts(self) -> impl Future<Output = Result<Vec<Draft>, CallError>> {
        self.slot.get().others(self.draft.get_untracked())
    }

    /// Undoes all typing.
    pub(super) fn revert(self) {
        self.switch_to(self.untouched());
    }

    /// Empties the editor, and returns what had been typed, which stays stored.
    pub(super) fn set_aside(self) -> Option<Draft> {
        let typed = self.draft.get_untracked();
        if self.is_untouched(&typed) {
            return None;
        }
        let stored = self.slot.read_untracked().load();
        self.slot.set(DraftSlot::new());
        self.revert();
        Some(stored.unwrap_or(typed))
    }

    /// Puts a stored draft in the fields. Call [`Self::set_aside`] first.
    pub(super) fn resume(self, draft: Draft) {
        let slot = DraftSlot::new();
        slot.take_over(&draft);
        self.slot.set(slot);
        self.switch_to(draft);
    }

    fn switch_to(self, draft: Draft) {
        self.draft.set(draft);
        self.error.set(None);
        self.has_saved.set(false);
        self.is_stopped_by_purge.set(false);
        self.check_for_purges();
    }

    fn check_for_purges(self) {
        if let Some(check) = self.check_for_purges.get_value() {
            check.notify();
        }
    }

    fn on_purge_news(self, news: PurgeNews) {
        if !self.draft.read().is_behind(&news) {
            return;
        }
        let was_purged = news.erasure.is_some();
        self.draft.update(|draft| draft.catch_up(news));
        if was_purged {
            // The dialog shows texts from before the purge. Saving again opens it afresh.
            self.conflict.set(None);
            if !self.is_stopped_by_purge.get() {
                self.just_erased.set_value(Some(self.draft.get()));
            }
        }
    }

    pub(super) fn save(self) {
        let draft = self.draft.get_untracked();
        if self.is_saving.get_untracked() || draft.record.purge == PurgeEffect::Hidden {
            return;
        }
        if self.just_erased.write_value().take().as_ref() == Some(&draft) {
            self.is_stopped_by_purge.set(true);
            return;
        }
        match content_to_save(&draft) {
            Ok(content) => {
                let key = self.idempotency_key.get_value();
                self.send(save_call(draft, content).with_idempotency_key(key));
            }
            Err(cause) => self.error.set(Some(t!("not-saved", cause = cause))),
        }
    }

    /// Sends a call that stores the item. If it succeeds, the editor closes; if not, it shows what
    /// is in the way.
    pub(super) fn send(self, call: Call<Item>) {
        self.is_saving.set(true);
        self.is_stopped_by_purge.set(false);
        self.error.set(None);
        let sent = self.draft.get_untracked();
        let slot = self.slot.get_untracked();
        spawn_local(async move {
            let answer = data::send(call).await;
            if self.slot.try_get_untracked().as_ref() != Some(&slot) {
                // The user has left the editor meanwhile, or turned to another draft.
                self.is_saving.try_set(false);
                update_stored_draft(&slot, &sent, answer);
                return;
            }
            match answer {
                Ok(saved) => self.on_saved(saved, &sent),
                Err(error) => self.on_failed(error, &sent),
            }
        });
    }

    fn on_saved(self, saved: Item, sent: &Draft) {
        if !self.has_changed_since(sent) {
            self.close(links::item(&saved.id));
            return;
        }

        // The typing went on during the save, so the editor stays open on the new revision.
        self.slot.read_untracked().clear(sent);
        if sent.base.is_none() {
            // A reload must come back to this item, and not to a blank form.
            self.created.set_value(Some(saved.id.to_string()));
            self.navigator.replace(links::edit_item(&saved.id));
        }
        self.draft.write().note_save(saved);
        self.conflict.set(None);
        self.has_saved.set(true);
        self.is_saving.set(false);
    }

    fn on_failed(self, error: CallError, sent: &Draft) {
        self.is_saving.set(false);
        if error.is_refusal {
            self.renew_idempotency_key();
        }
        if let Some(conflict) = error.conflict {
            self.on_conflict(*conflict, sent);
            return;
        }

        self.conflict.set(None);
        if error.is(ErrorCode::UnknownVersion) {
            self.just_erased.set_value(None);
            self.is_stopped_by_purge.set(true);
            self.check_for_purges();
        } else {
            self.error.set(Some(t!("not-saved", cause = error.message)));
        }
    }

    fn on_conflict(self, conflict: Conflict, sent: &Draft) {
        let has_changed = self.has_changed_since(sent);
        self.draft.write().note_refusal(&conflict);
        if has_changed {
            // The dialog's choices act on the conflict's text, so that must be the latest.
            self.save();
        } else {
            self.conflict.set(Some(conflict));
        }
    }

    /// Discards the stored draft and goes to `address`. Call this once the server has the text.
    pub(super) fn close(self, address: String) {
        self.slot
            .read_untracked()
            .clear(&self.draft.read_untracked());
        self.navigator.replace(address);
        browser::scroll_to_top();
    }

    /// Goes to `address`. The draft stays stored, for the next time.
    pub(super) fn leave(self, address: String) {
        // The next new item on this path may be about something else.
        if self.draft.read_untracked().base.is_none() {
            self.slot.read_untracked().set_aside();
        }
        self.navigator.replace(address);
    }

    fn has_changed_since(self, sent: &Draft) -> bool {
        !self.draft.read_untracked().has_same_text(sent)
    }

    fn renew_idempotency_key(self) {
        self.idempotency_key
            .set_value(browser::new_idempotency_key());
    }
}

/// What the draft says, or why that cannot be saved.
fn content_to_save(draft: &Draft) -> Result<Content, String> {
    let content = draft.to_content()?;
    let base = draft.base.as_ref().map(|base| &base.content);
    content
        .check_body(base)
        .map_err(|error| error.to_string())?;
    Ok(content)
}

/// Applies the answer to a save to a draft that is no longer open.
fn update_stored_draft(slot: &DraftSlot, sent: &Draft, answer: Result<Item, CallError>) {
    let Some(mut draft) = slot.load() else {
        return;
    };
    match answer.map_err(|error| error.conflict) {
        Ok(_) if draft.has_same_text(sent) => return slot.replace(None),
        Ok(saved) => draft.note_save(saved),
        Err(Some(conflict)) => draft.note_refusal(&conflict),
        Err(None) => return,
    }
    slot.replace(Some(&draft));
}

/// The call that stores `content`, as a new item or as an edit of the draft's base.
fn save_call(draft: Draft, content: Content) -> Call<Item> {
    let Some(base) = draft.base else {
        return CreateItem { body: content }.into();
    };
    let body = Save {
        resolves: draft.conflict,
        ..Save::of(&base, Edit::between(&base.content, &content))
    };
    SaveItem { id: base.id, body }.into()
}
