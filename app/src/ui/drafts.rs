//! Points from an item's page to an unsaved draft of it.

use leptos::prelude::*;
use pathlore_core::item::Item;
use pathlore_core::t;

use super::notice;
use crate::data::draft::{Draft, KeptDrafts};
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::links;

/// Says so while this browser holds a draft of `item` that has not been saved or merged.
pub(crate) fn kept_notice(item: &Item) -> AnyView {
    let live = LiveUpdates::get();
    let address = links::edit_item(&item.id);
    let untouched = Draft::of(item);
    let kept = Remote::loaded_by(move || {
        live.conflicts.track();
        KeptDrafts::load(untouched.clone())
    });
    let exists = Memo::new(move |_| kept.get().is_some_and(|kept| !kept.is_empty()));
    let draw = move || {
        if !exists.get() {
            return None;
        }
        let resume = super::link("button small edits", address.clone(), t!("draft-resume"));
        Some(notice::info(t!("draft-kept"), resume))
    };
    draw.into_any()
}
