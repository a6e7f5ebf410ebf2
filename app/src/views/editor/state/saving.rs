//! What happens when the editor saves.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{CreateItem, ErrorCode, SaveItem};
use pathlore_core::item::{Content, Edit, Item, Save};
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::t;

use super::Editor;
use crate::data;
use crate::data::call::{Call, CallError};
use crate::data::draft::{Draft, DraftSlot, PurgeEffect};
use crate::platform::links;

impl Editor {
    pub(crate) fn save(self) {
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
    pub(crate) fn send(self, call: Call<Item>) {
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

    fn has_changed_since(self, sent: &Draft) -> bool {
        !self.draft.read_untracked().has_same_text(sent)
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
