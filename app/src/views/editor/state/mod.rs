//! The editor's state: the draft in its fields, and how that is stored and follows a purge.

mod saving;

use leptos::prelude::*;
use pathlore_core::item::Item;
use pathlore_core::merge::conflict::Conflict;

use crate::data::call::CallError;
use crate::data::draft::{Draft, DraftSlot};
use crate::data::purges::{self, PurgeNews};
use crate::data::remote::Remote;
use crate::platform::browser;
use crate::platform::router::Navigator;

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

    fn renew_idempotency_key(self) {
        self.idempotency_key
            .set_value(browser::new_idempotency_key());
    }
}
