//! The tab that lists an item's revisions, beside a comparison of any two.
//!
//! The address holds the two numbers, as `?from=1&to=3`. Revision 0 stands for the time before the
//! item existed.

use std::ops::RangeInclusive;

use leptos::prelude::*;
use pathlore_core::api::{ListRevisions, Paging, ReadItem};
use pathlore_core::item::{Item, ItemId, Origin};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::restore;
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::router::Navigator;
use crate::platform::{links, router};
use crate::ui;
use crate::ui::controls::select;
use crate::ui::saver::ItemSaver;

const REVISIONS_PER_PAGE: usize = 50;

/// `item` is the newest revision. By default it is compared with the one before.
#[component]
pub(super) fn History(item: Item, saver: ItemSaver) -> impl IntoView {
    let newest = item.number;
    let number_in = move |query: Memo<Option<String>>| {
        let number: u32 = query.get()?.parse().ok()?;
        Some(number.min(newest))
    };
    let from_query = router::query("from");
    let to_query = router::query("to");
    let to = Memo::new(move |_| number_in(to_query).unwrap_or(newest).max(1));
    let from = Memo::new(move |_| number_in(from_query).unwrap_or(to.get() - 1));

    let revisions = revision_list(item.id.clone(), None, to);
    view! {
        <div class="history">
            <div>{revisions}</div>
            <div>
                <Comparison current=item from to saver />
            </div>
        </div>
    }
}

/// The page of revisions that follows `cursor`, and a button that adds the next page.
fn revision_list(id: ItemId, cursor: Option<String>, selected: Memo<u32>) -> AnyView {
    let live = LiveUpdates::get();
    let call = ListRevisions {
        id: id.clone(),
        page: Paging::new(REVISIONS_PER_PAGE, cursor),
    };
    let page = Remote::new(move || {
        live.items.track();
        call.clone()
    });

    let rows = page.show(move |page| {
        let mut rows = Vec::new();
        for (index, revision) in page.revisions.iter().enumerate() {
            let previous = page.revisions.get(index + 1);
            rows.push(revision_row(revision, previous, selected));
        }
        ui::items::rows(rows)
    });
    let older = ui::remote::next_page(
        move || page.get()?.next.clone(),
        move |cursor| revision_list(id.clone(), Some(cursor), selected),
    );
    (rows, older).into_any()
}

fn revision_row(revision: &Item, previous: Option<&Item>, selected: Memo<u32>) -> AnyView {
    let number = revision.number;
    // The last revision of a page has its predecessor on the next page.
    let change = if previous.is_none() && number > 1 {
        t!("revision-saved")
    } else {
        revision.change_since(previous)
    };
    let origin = revision.updated.origin;
    let origin_tag = (origin != Origin::Person).then(|| ui::tag("", origin.label()));
    let address = links::comparison(&revision.id, number - 1, number);
    let aria_current = move || (selected.get() == number).then_some("true");
    view! {
        <li>
            <a class="revision" href=address aria-current=aria_current>
                <span class="number">{number}</span>
                <div>
                    <div class="headline">
                        <span>{change}</span>
                        {origin_tag}
                    </div>
                    {ui::signature(&revision.updated)}
                </div>
            </a>
        </li>
    }
    .into_any()
}

/// What changed between the revisions `from` and `to`, and what restoring `to` would change.
#[component]
fn Comparison(current: Item, from: Memo<u32>, to: Memo<u32>, saver: ItemSaver) -> impl IntoView {
    let old = follow_revision(current.id.clone(), from);
    let new = follow_revision(current.id.clone(), to);
    let newest = current.number;
    let current = StoredValue::new(current);

    let navigator = Navigator::get();
    let compare = move |from, to| {
        let address = links::comparison(&current.read_value().id, from, to);
        navigator.replace(address);
    };
    let pick_from = Callback::new(move |number| compare(number, to.get_untracked()));
    let pick_to = Callback::new(move |number| compare(from.get_untracked(), number));

    let changes = new.show(move |new| {
        if from.get() == 0 {
            return ui::diff::creation(&new.content);
        }
        let new = new.content.clone();
        old.show(move |old| ui::diff::changes(&old.content, &new))
    });
    let restoring = move || restore::section(&current.read_value(), &*new.get()?, saver);
    view! {
        <div class="compare">
            {revision_picker(t!("compare-from"), 0..=newest, from, pick_from)}
            {revision_picker(t!("compare-to"), 1..=newest, to, pick_to)}
        </div>
        {changes}
        {restoring}
    }
}

/// Holds nothing while `number` is 0.
fn follow_revision(id: ItemId, number: Memo<u32>) -> Remote<Item> {
    let live = LiveUpdates::get();
    Remote::optional(move || {
        live.items.track();
        let number = number.get();
        (number > 0).then(|| ReadItem {
            id: id.clone(),
            number: Some(number),
        })
    })
}

fn revision_picker(
    label: String,
    numbers: RangeInclusive<u32>,
    selected: Memo<u32>,
    on_pick: Callback<u32>,
) -> AnyView {
    let option = |number: u32| {
        let name = match number {
            0 => t!("revision-none"),
            _ => t!("revision", number = number),
        };
        (number.to_string(), name)
    };
    select(
        label,
        numbers.rev().map(option).collect(),
        Signal::derive(move || selected.get().to_string()),
        Callback::new(move |value: String| on_pick.run(value.parse().unwrap_or_default())),
    )
}
