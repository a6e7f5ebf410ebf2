//! Keeps drafts in the browser until they are saved.
//!
//! A draft is stored twice. The tab's own copy is restored after a reload. The copy that all tabs
//! share outlives the tab, and is offered the next time that the same item is edited. Each open
//! editor has a shared copy of its own, so that no draft ever overwrites another.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{ReadConflict, ReadItem};

use super::Draft;
use crate::data::call::{CallError, send};
use crate::data::live::LiveUpdates;
use crate::data::purges::{self, if_found};
use crate::platform::browser;
use crate::platform::storage::WebStorage;

/// Every draft's name in storage starts with this.
const PREFIX: &str = "draft:";

/// Where one open editor stores its draft.
#[derive(Clone, PartialEq)]
pub(crate) struct DraftSlot {
    shared_name: String,
}

impl DraftSlot {
    pub(crate) fn new() -> Self {
        let shared_name = format!("{PREFIX}#{}", browser::new_idempotency_key());
        Self { shared_name }
    }

    pub(crate) fn store(&self, draft: &Draft) {
        let mut draft = draft.clone();
        draft.record.stored_at = Some(browser::now());
        WebStorage::Session.save(&name_in_tab(&draft), &draft);
        WebStorage::Local.save(&self.shared_name, &draft);
    }

    /// Stores a draft that was kept elsewhere, and removes it from there.
    pub(crate) fn take_over(&self, draft: &Draft) {
        discard_shared(draft);
        self.store(draft);
    }

    /// The draft as it was last stored, unless another editor has taken it over.
    pub(crate) fn load(&self) -> Option<Draft> {
        load(WebStorage::Local, &self.shared_name)
    }

    /// The drafts of the same item or path as `own` that are stored elsewhere, newest first.
    pub(crate) async fn others(self, own: Draft) -> Result<Vec<Draft>, CallError> {
        let mut names = WebStorage::Local.names(PREFIX);
        names.retain(|name| *name != self.shared_name);
        load_shared(&own, names).await
    }

    /// Removes both copies of `draft`.
    pub(crate) fn clear(&self, draft: &Draft) {
        WebStorage::Session.remove(&name_in_tab(draft));
        WebStorage::Local.remove(&self.shared_name);
    }

    /// Removes the tab's copy, so that the draft is offered and no longer restored. If a full store
    /// has no shared copy, the tab's stays.
    pub(crate) fn set_aside(&self) {
        if let Some(draft) = self.load() {
            remove_from_tab(&draft);
        }
    }

    /// Replaces a draft whose editor has closed, or removes it. The tab's copy goes either way.
    pub(crate) fn replace(&self, draft: Option<&Draft>) {
        self.set_aside();
        match draft {
            Some(draft) => WebStorage::Local.save(&self.shared_name, draft),
            None => WebStorage::Local.remove(&self.shared_name),
        }
    }
}

/// Removes the tab's copy of `draft`, unless the tab has gone on to another draft.
fn remove_from_tab(draft: &Draft) {
    let name = name_in_tab(draft);
    if load(WebStorage::Session, &name).is_some_and(|own| own.has_same_text(draft)) {
        WebStorage::Session.remove(&name);
    }
}

/// The drafts of one item, or of new items on one path.
#[derive(Clone)]
pub(crate) struct KeptDrafts {
    /// The one that this tab was working on.
    pub of_this_tab: Option<Draft>,
    /// All the others, newest first.
    pub others: Vec<Draft>,
}

impl KeptDrafts {
    /// Loads the drafts that started out like `untouched`. Each first learns of any purge, and one
    /// that has been saved or merged meanwhile is removed.
    pub(crate) async fn load(untouched: Draft) -> Result<Self, CallError> {
        let of_this_tab = load_if_unsaved(WebStorage::Session, &name_in_tab(&untouched)).await?;
        let mut others = load_shared(&untouched, WebStorage::Local.names(PREFIX)).await?;
        if let Some(own) = &of_this_tab {
            others.retain(|other| !other.has_same_text(own));
        }
        Ok(Self {
            of_this_tab,
            others,
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.of_this_tab.is_none() && self.others.is_empty()
    }
}

/// The shared drafts among `names` that are of the same item or path as `like`, newest first.
async fn load_shared(like: &Draft, names: Vec<String>) -> Result<Vec<Draft>, CallError> {
    let mut drafts: Vec<Draft> = Vec::new();
    for name in names {
        let stored = load(WebStorage::Local, &name);
        if stored.is_some_and(|draft| draft.subject() == like.subject())
            && let Some(draft) = load_if_unsaved(WebStorage::Local, &name).await?
            && !drafts.iter().any(|other| other.has_same_text(&draft))
        {
            let at = draft.record.stored_at;
            let newer = drafts.partition_point(|other| other.record.stored_at > at);
            drafts.insert(newer, draft);
        }
    }
    Ok(drafts)
}

/// Removes every shared copy of `draft`.
pub(crate) fn discard_shared(draft: &Draft) {
    for name in WebStorage::Local.names(PREFIX) {
        if let Some(stored) = load(WebStorage::Local, &name)
            && stored.subject() == draft.subject()
            && stored.has_same_text(draft)
        {
            WebStorage::Local.remove(&name);
        }
    }
}

/// Erases purged secrets from all stored drafts, now and after every live update, so that a secret
/// also leaves a draft that nobody opens again.
pub(crate) fn follow_purges() {
    let live = LiveUpdates::get();
    Effect::new(move || {
        live.conflicts.track();
        spawn_local(async {
            for storage in [WebStorage::Session, WebStorage::Local] {
                for name in storage.names(PREFIX) {
                    // After a failure the next update tries again, and so does opening the draft.
                    let _ = load_after_purges(storage, &name).await;
                }
            }
        });
    });
}

async fn load_if_unsaved(storage: WebStorage, name: &str) -> Result<Option<Draft>, CallError> {
    let Some(draft) = load_after_purges(storage, name).await? else {
        return Ok(None);
    };
    if !is_on_server(&draft).await? {
        return Ok(Some(draft));
    }
    if load(storage, name) == Some(draft) {
        storage.remove(name);
    }
    Ok(None)
}

/// Whether the item now says what `draft` does, or the draft's conflict was settled with nothing
/// typed since.
async fn is_on_server(draft: &Draft) -> Result<bool, CallError> {
    let Some(base) = &draft.base else {
        return Ok(false);
    };
    let id = base.id.clone();
    let mut texts = vec![send(ReadItem { id, number: None }).await?];
    if let Some(id) = draft.conflict.clone()
        && let Some(conflict) = if_found(send(ReadConflict { id }).await)?
        && conflict.resolution.is_some()
    {
        texts.push(conflict.mine);
        texts.extend(conflict.attempts);
    }
    Ok(texts.iter().any(|text| draft.says(&text.content)))
}

/// Loads a draft, and erases from it, in storage too, what has been purged since it was stored.
async fn load_after_purges(storage: WebStorage, name: &str) -> Result<Option<Draft>, CallError> {
    while let Some(sources) = load(storage, name).and_then(|draft| draft.sources()) {
        let news = purges::check(sources.clone()).await?;
        // An open editor may have stored it again meanwhile.
        if let Some(mut draft) = load(storage, name)
            && draft.sources() == Some(sources)
        {
            if draft.is_behind(&news) {
                draft.catch_up(news);
                storage.save(name, &draft);
            }
            return Ok(Some(draft));
        }
    }
    Ok(load(storage, name))
}

fn load(storage: WebStorage, name: &str) -> Option<Draft> {
    let mut draft: Draft = storage.load(name)?;
    // If the draft does not say which purges it knows of, any of them may be news.
    draft.record.purges_seen.get_or_insert(0);
    Some(draft)
}

fn name_in_tab(draft: &Draft) -> String {
    format!("{PREFIX}{}", draft.subject())
}
