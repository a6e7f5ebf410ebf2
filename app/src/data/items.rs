//! Calls about items that several views make.

use leptos::prelude::*;
use pathlore_core::api::{Endpoint, ReadItem, Request, SearchWorkspace};
use pathlore_core::item::Item;

use super::call::Call;
use super::live::LiveUpdates;
use super::remote::Remote;
use crate::platform::workspace;

/// The latest revision of an item, fetched again whenever any item is saved.
///
/// `id` comes from the address. It is sent unchecked, so that the server explains a wrong one.
pub(crate) fn current(id: String) -> Remote<Item> {
    follow(Signal::stored(Some(id)))
}

/// Like [`current`], for whichever item `id` names. Holds nothing while it names none.
pub(crate) fn follow(id: Signal<Option<String>>) -> Remote<Item> {
    let live = LiveUpdates::get();
    Remote::optional(move || {
        // The item may be a captured note.
        live.inbox.track();
        let request = Request::new(&ReadItem::ROUTE, workspace::id()).with_id(&id.get()?);
        Some(Call::<Item>::new(request))
    })
}

/// A search for matching paths, and for at most `max_items` items of any kind.
pub(crate) fn search(words: String, max_items: usize) -> SearchWorkspace {
    SearchWorkspace {
        q: words,
        kind: None,
        limit: Some(max_items),
    }
}

/// Like [`search`], but `None` while nothing has been typed.
pub(crate) fn search_unless_blank(words: String, max_items: usize) -> Option<SearchWorkspace> {
    if words.trim().is_empty() {
        return None;
    }
    Some(search(words, max_items))
}
