//! Tells a page that holds unsaved text when a secret has been erased from its item.
//!
//! The page remembers the texts that the server gave it. Comparing those with what the server has
//! now shows what was erased, even if the browser was closed meanwhile. See [`Erasure`].

use std::cell::Cell;
use std::rc::Rc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{ErrorCode, ListPurges, ReadConflict, ReadItem};
use pathlore_core::item::{Erasure, Item, distinct};

use super::call::{CallError, send};
use super::live::LiveUpdates;

/// What an unsaved text was made from.
#[derive(Clone, PartialEq)]
pub(crate) struct Sources {
    /// Revisions and refused saves of one item, exactly as the server gave them.
    pub texts: Vec<Item>,
    /// The id of the conflict that holds the refused saves.
    pub conflict: Option<String>,
    /// The [`PurgeNews::count`] of the last check. `None` if the texts have only just arrived.
    pub purges_seen: Option<usize>,
}

/// The result of a [`check`].
pub(crate) struct PurgeNews {
    /// How many purges the item has had.
    pub count: usize,
    /// [`Sources::texts`] as the server has them now, in the same order.
    pub texts: Vec<Item>,
    /// What was erased since the last check, if anything was.
    pub erasure: Option<Erasure>,
}

/// Asks the server whether anything has been erased from `sources`.
pub(crate) async fn check(sources: Sources) -> Result<PurgeNews, CallError> {
    fetch_news(sources, false).await
}

/// Unless `is_outdated`, the texts are only fetched again if the item has had another purge.
async fn fetch_news(sources: Sources, is_outdated: bool) -> Result<PurgeNews, CallError> {
    let mut texts = sources.texts;
    let count = match texts.first().map(|text| text.id.clone()) {
        Some(id) => send(ListPurges { id }).await?.purges.len(),
        None => 0,
    };

    let mut erasure = None;
    if is_outdated || sources.purges_seen != Some(count) {
        let held = held_texts(&texts, sources.conflict).await?;
        let purges = count.saturating_sub(sources.purges_seen.unwrap_or(count));
        erasure = Erasure::catch_up(&mut texts, &held, purges);
    }
    Ok(PurgeNews {
        count,
        texts,
        erasure,
    })
}

/// The revisions with the numbers of `texts`, and then the refused saves of `conflict`.
async fn held_texts(texts: &[Item], conflict: Option<String>) -> Result<Vec<Item>, CallError> {
    let mut held = Vec::new();
    for (id, number) in distinct(texts.iter().map(|text| (text.id.clone(), text.number))) {
        let number = Some(number);
        held.extend(if_found(send(ReadItem { id, number }).await)?);
    }
    if let Some(id) = conflict
        && let Some(conflict) = if_found(send(ReadConflict { id }).await)?
    {
        held.push(conflict.mine);
        held.extend(conflict.attempts);
    }
    Ok(held)
}

/// A server that was restored from a backup may lack what a browser remembers.
pub(super) fn if_found<T>(answer: Result<T, CallError>) -> Result<Option<T>, CallError> {
    match answer {
        Err(error) if error.is(ErrorCode::NotFound) => Ok(None),
        answer => answer.map(Some),
    }
}

/// Runs a [`check`] now, after every live update, and whenever the returned trigger is notified.
/// Notify it when the server has refused a version as unknown.
///
/// `on_news` runs after each check that succeeds, until the calling view is removed.
pub(crate) fn watch(
    sources: impl Fn() -> Option<Sources> + 'static,
    on_news: impl Fn(PurgeNews) + 'static,
) -> Trigger {
    start_watching(Rc::new(Watcher {
        sources: Box::new(sources),
        on_news: Box::new(on_news),
        is_mounted: StoredValue::new(()),
        is_running: Cell::new(false),
        is_due: Cell::new(false),
        is_outdated: Cell::new(false),
    }))
}

fn start_watching(watcher: Rc<Watcher>) -> Trigger {
    let live = LiveUpdates::get();
    let refused = Trigger::new();
    let on_update = watcher.clone();
    Effect::new(move || {
        live.conflicts.track();
        spawn_local(on_update.clone().run());
    });
    Effect::new(move |previous_run: Option<()>| {
        refused.track();
        if previous_run.is_some() {
            watcher.is_outdated.set(true);
            spawn_local(watcher.clone().run());
        }
    });
    refused
}

struct Watcher {
    sources: Box<dyn Fn() -> Option<Sources>>,
    on_news: Box<dyn Fn(PurgeNews)>,
    /// Is disposed of with the calling view.
    is_mounted: StoredValue<()>,
    is_running: Cell<bool>,
    is_due: Cell<bool>,
    is_outdated: Cell<bool>,
}

impl Watcher {
    /// Checks run one at a time, so that no purge is reported twice.
    async fn run(self: Rc<Self>) {
        self.is_due.set(true);
        if self.is_running.replace(true) {
            return;
        }
        while self.is_due.replace(false) {
            let Some(sources) = self.current_sources() else {
                break;
            };
            let is_outdated = self.is_outdated.replace(false);
            let answer = fetch_news(sources.clone(), is_outdated).await;
            let is_current = self.current_sources() == Some(sources);
            match answer {
                Ok(news) if is_current => untrack(|| (self.on_news)(news)),
                // The page has saved meanwhile, so the news is about texts that it no longer holds.
                Ok(_) => {
                    self.is_outdated.set(true);
                    self.is_due.set(true);
                }
                // Reconnecting causes a live update, which tries again.
                Err(_) => self.is_outdated.set(true),
            }
        }
        self.is_running.set(false);
    }

    fn current_sources(&self) -> Option<Sources> {
        if self.is_mounted.is_disposed() {
            return None;
        }
        untrack(|| (self.sources)())
    }
}
