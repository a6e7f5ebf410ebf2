//! Reading the inbox.

use std::cmp::Reverse;
use std::sync::Arc;

use pathlore_core::api::{InboxPage, SimilarItems};
use pathlore_core::audit::similar_items;
use pathlore_core::capture::Capture;
use pathlore_core::inbox::{Flag, InboxEntry, Onlooker};
use pathlore_core::item::{Content, Item, ItemId, Origin, Stamp};
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::t;

use super::conflicts::to_conflict;
use super::{Failure, Page, Result, WorkspaceReader};
use crate::platform::system::random_id;
use crate::store::{Reader, Waiting};

/// What an entry is stored as.
pub(super) enum Source {
    Capture(Box<Capture>),
    /// The latest revisions of the entry's item.
    Revisions,
    Conflict(Box<Conflict>),
    Flag(Box<Flag>),
}

/// The entries that have come into the inbox since some write.
pub(crate) struct News {
    /// The newest of them.
    pub first: Vec<InboxEntry>,
    pub total: usize,
    /// The last write that was looked at.
    pub seq: i64,
}

/// The entry with this id, without its similar items. `None` if it does not wait, or never did.
pub(super) async fn load_entry(
    store: &mut Reader,
    id: &str,
) -> Result<Option<(InboxEntry, Source)>> {
    if let Some(stored) = store.stored_conflict(id).await?
        && stored.settled.is_none()
    {
        let conflict = to_conflict(store, stored).await?;
        let mut entry = InboxEntry::of_conflict(&conflict);
        entry.task = store.task(id).await?;
        return Ok(Some((entry, Source::Conflict(Box::new(conflict)))));
    }

    if let Ok(item) = id.parse::<ItemId>()
        && store.is_unreviewed(&item).await?
        && let Some(mut entry) =
            InboxEntry::of_agent_write(&store.revisions(&item, 1..=u32::MAX).await?)
    {
        entry.task = store.task(id).await?;
        return Ok(Some((entry, Source::Revisions)));
    }

    if let Some(flag) = store.flag(id).await?
        && flag.settled.is_none()
        && let Some(item) = store.item(&flag.item).await?
        && !item.content.deleted
    {
        let mut entry = InboxEntry::of_flag(&flag, item);
        entry.task = store.task(id).await?;
        return Ok(Some((entry, Source::Flag(Box::new(flag)))));
    }

    let waiting = store.capture(id).await?.filter(|one| one.settled.is_none());
    Ok(waiting.map(|one| (InboxEntry::of_capture(&one), Source::Capture(Box::new(one)))))
}

pub(super) fn no_such_entry(id: &str) -> Failure {
    Failure::Missing(t!("no-such-entry", id = id))
}

impl WorkspaceReader {
    pub(crate) async fn inbox(&mut self, onlooker: &Onlooker, page: Page) -> Result<InboxPage> {
        let window = page.window(&mut self.store).await?;
        let mut waiting = self.waiting(|capture| onlooker.may_see(capture)).await?;
        let total = waiting.len();
        if let Some(last_seen) = &window.after {
            waiting.retain(|one| one.place() < *last_seen);
        }
        let next = window.close(&mut waiting, Waiting::place);

        let mut entries = Vec::new();
        for one in waiting {
            // Someone may have decided on it since the list was read.
            if let Some((entry, _)) = load_entry(&mut self.store, &one.id).await? {
                entries.push(entry);
            }
        }
        Ok(InboxPage {
            entries: self.compared(onlooker, entries).await?,
            next,
            total,
        })
    }

    pub(crate) async fn inbox_entry(
        &mut self,
        onlooker: &Onlooker,
        id: &str,
    ) -> Result<InboxEntry> {
        let entry = match load_entry(&mut self.store, id).await? {
            Some((_, Source::Capture(capture))) if !onlooker.may_see(&capture) => None,
            found => found.map(|(entry, _)| entry),
        };
        let mut entries = self.compared(onlooker, Vec::from_iter(entry)).await?;
        entries.pop().ok_or_else(|| no_such_entry(id))
    }

    /// Like [`Self::item`], but also finds a captured note that waits, since context gives its id.
    pub(crate) async fn item_or_note(
        &mut self,
        onlooker: &Onlooker,
        id: &ItemId,
        number: Option<u32>,
    ) -> Result<Item> {
        let item = self.item(id, number).await;
        if matches!(item, Err(Failure::NoSuchItem(_)))
            && let Some(capture) = self.store.capture(id.as_str()).await?
            && capture.settled.is_none()
            && onlooker.may_see(&capture)
        {
            return Ok(capture.to_item());
        }
        item
    }

    /// How many entries there are, apart from conflicts and proposals.
    pub(super) async fn count_notes_to_review(&mut self, onlooker: &Onlooker) -> Result<usize> {
        let is_seen = |capture: &Capture| onlooker.may_see(capture);
        let captures = self.store.waiting_captures(is_seen).await?;
        let flags = self.store.waiting_flags().await?;
        Ok(captures.len() + flags.len() + self.store.count_unreviewed().await?)
    }

    /// The entries that came after write number `seq` and still wait, with at most `limit` in full.
    pub(crate) async fn news_since(&mut self, seq: i64, limit: usize) -> Result<News> {
        let mut news = News {
            first: Vec::new(),
            total: 0,
            seq: self.store.head().await?.seq,
        };
        for one in self.waiting(|_| true).await? {
            if one.opened <= seq || one.opened > news.seq {
                continue;
            }
            let Some((entry, _)) = load_entry(&mut self.store, &one.id).await? else {
                continue;
            };
            // A rename or an undo also writes to an unreviewed item.
            if entry.in_force && entry.item.updated.origin != Origin::Agent {
                continue;
            }
            news.total += 1;
            if news.first.len() < limit {
                news.first.push(entry);
            }
        }
        Ok(news)
    }

    /// The items that `content` repeats or may contradict. `id` is the item that has it, if any.
    pub(crate) async fn similar(
        &mut self,
        id: Option<ItemId>,
        content: Content,
        stamp: Stamp,
    ) -> Result<SimilarItems> {
        let id = id.unwrap_or_else(random_id);
        let item = Item::first(id, content.validated()?, String::new(), stamp);
        let knowledge = self.knowledge().await?;
        let find = move || similar_items(&item, &knowledge);
        let similar = self.on_a_thread(find).await;
        Ok(SimilarItems { similar })
    }

    /// Everything that waits, in the inbox's order, with the captures that `is_seen` picks.
    async fn waiting(&mut self, is_seen: impl Fn(&Capture) -> bool) -> Result<Vec<Waiting>> {
        let mut waiting = self.store.waiting_captures(is_seen).await?;
        waiting.extend(self.store.waiting_writes().await?);
        waiting.extend(self.store.waiting_flags().await?);
        waiting.sort_by_cached_key(|one| Reverse(one.place()));
        Ok(waiting)
    }

    /// Compares `entries` with the items, and with the waiting notes that `onlooker` may see.
    async fn compared(
        &mut self,
        onlooker: &Onlooker,
        mut entries: Vec<InboxEntry>,
    ) -> Result<Vec<InboxEntry>> {
        let mut knowledge = self.knowledge().await?;
        let index = self.capture_index().await?;
        let notes = if onlooker.may_decide() {
            index.all_notes()
        } else {
            index.notes_of(&onlooker.account)
        };
        let compare = move || {
            notes.add_to(Arc::make_mut(&mut knowledge));
            for entry in &mut entries {
                entry.compare_with(&knowledge);
            }
            entries
        };
        Ok(self.on_a_thread(compare).await)
    }
}
