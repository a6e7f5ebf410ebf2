//! The workspace's snapshot, kept current by fetching only the parts that are new.

use std::cell::RefCell;

use leptos::prelude::*;
use pathlore_core::api::{Binary, ReadSnapshot};
use pathlore_core::index::Part;
use pathlore_core::snapshot::Snapshot;

use crate::data;
use crate::data::call::CallError;
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;

thread_local! {
    /// The parts of the last snapshot. They outlive the view, so that returning to it does not
    /// download them again.
    static CACHED_PARTS: RefCell<Vec<Part>> = RefCell::default();
}

/// The latest snapshot, fetched again whenever anything in it changes.
pub(super) fn follow() -> Remote<Snapshot> {
    let live = LiveUpdates::get();
    Remote::loaded_by(move || {
        live.inbox.track();
        live.work.track();
        live.vectors.track();
        fetch(CACHED_PARTS.with_borrow(Clone::clone))
    })
}

async fn fetch(cached: Vec<Part>) -> Result<Snapshot, CallError> {
    let have = cached.iter().map(|part| part.name().to_string()).collect();
    let Binary(bytes) = data::send(ReadSnapshot { have, quick: false }).await?;

    let read = Snapshot::read(&bytes, |name| {
        cached.iter().find(|part| part.name() == name).cloned()
    });
    match read.and_then(Snapshot::checked) {
        Ok(snapshot) => {
            CACHED_PARTS.set(snapshot.parts().cloned().collect());
            Ok(snapshot.with_own_notes())
        }
        Err(error) => {
            // A cached part may be the damaged one, so the next try downloads everything.
            CACHED_PARTS.set(Vec::new());
            Err(CallError::without_answer(error.to_string()))
        }
    }
}
