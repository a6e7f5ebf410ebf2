//! Suggested pins, which the user ticks and then accepts or dismisses together.

use std::collections::BTreeSet;

use leptos::prelude::*;
use pathlore_core::api::{
    ListSuggestedPins, PinChoices, PinReport, SettleSuggestedPins, SuggestedPins,
};
use pathlore_core::audit::SuggestedPin;
use pathlore_core::t;

use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::links;
use crate::ui::form::Submitter;
use crate::ui::icon::Icon;
use crate::ui::undo::UndoNotice;
use crate::ui::{self, controls, items};

/// The ids of the pins that are ticked.
type Ticked = RwSignal<BTreeSet<String>>;

fn suggested_pins(limit: Signal<usize>) -> Remote<SuggestedPins> {
    let live = LiveUpdates::get();
    Remote::new(move || {
        live.items.track();
        live.work.track();
        live.verdicts.track();
        ListSuggestedPins {
            limit: Some(limit.get()),
        }
    })
}

/// A line on the Overview that leads to the suggested pins. Draws nothing while there are none.
#[component]
pub(super) fn PinsInvitation() -> impl IntoView {
    // Only the totals are needed.
    let suggested = suggested_pins(Signal::stored(0));

    move || {
        let suggested = suggested.get().filter(|suggested| suggested.total > 0)?;
        let count = t!(
            "pins-count",
            count = suggested.total,
            items = suggested.items
        );
        Some(view! {
            <div class="pins-invitation plain-row card">
                {Icon::Pin.view()}
                <div>
                    <strong>{count}</strong>
                    <p>{t!("pins-why")}</p>
                </div>
                {ui::link("button small", links::view("/pins"), t!("pins-open"))}
            </div>
        })
    }
}

/// The page at `/pins`.
pub(crate) fn pins_page() -> AnyView {
    ui::set_title(&t!("pins"));

    let limit = RwSignal::new(ListSuggestedPins::DEFAULT_LIMIT);
    let ticked = Ticked::default();

    let list = suggested_pins(limit.into()).show(move |SuggestedPins { pins, total, .. }| {
        if *total == 0 {
            let back = ui::link("button", links::view("/"), t!("overview"));
            return ui::empty(Icon::Pin, t!("pins-none"), t!("pins-none-help"), back);
        }
        let by_item = pins.chunk_by(|a, b| a.item.id == b.item.id);
        let groups = by_item.map(|pins| item_group(pins, ticked)).collect();
        view! {
            <ActionBar pins=pins.clone() ticked />
            {items::rows(groups)}
            {controls::show_more(total - pins.len(), limit)}
        }
        .into_any()
    });

    ui::narrow_page("pins", t!("pins"), t!("pins-help"), list)
}

/// The buttons that settle the ticked pins.
///
/// The bar stays in sight while the list scrolls, so it is also where a refusal is shown.
#[component]
fn ActionBar(pins: Vec<SuggestedPin>, ticked: Ticked) -> impl IntoView {
    let total = pins.len();
    let tick_all = tick_box(t!("pins-all"), &pins, ticked);
    let chosen: Memo<Vec<SuggestedPin>> = Memo::new(move |_| {
        let ticked = ticked.read();
        pins.iter()
            .filter(|pin| ticked.contains(&pin.id))
            .cloned()
            .collect()
    });
    let is_none_chosen = move || chosen.read().is_empty();
    let tally = move || t!("pins-ticked", count = chosen.read().len(), total = total);

    let submitter = Submitter::new();
    let undo_notice = UndoNotice::get();
    let settle = move |choices: PinChoices| {
        let body = choices.clone();
        submitter.send(SettleSuggestedPins { body }, move |report| {
            ticked.try_set(BTreeSet::new());
            undo_notice.offer(describe(&report), choices.undo(&report));
        });
    };
    let dismiss = move |_| settle(PinChoices::dismissing(&chosen.get_untracked()));
    let accept = move |_| settle(PinChoices::accepting(&chosen.get_untracked()));

    view! {
        <div class="pins-bar edits">
            <label class="check">{tick_all} {t!("pins-all")}</label>
            <span class="muted" role="status">{tally}</span>
            <button type="button" class="button" disabled=is_none_chosen on:click=dismiss>
                {t!("pins-dismiss")}
            </button>
            <button type="button" class="button primary" disabled=is_none_chosen on:click=accept>
                {t!("pins-accept")}
            </button>
            {submitter.error_notice()}
        </div>
    }
}

fn describe(report: &PinReport) -> String {
    if report.dismissed > 0 {
        t!("pins-dismissed", count = report.dismissed)
    } else {
        t!("pins-accepted", count = report.accepted)
    }
}

/// The pins that are suggested for one item. There is at least one.
fn item_group(pins: &[SuggestedPin], ticked: Ticked) -> AnyView {
    let SuggestedPin { item, effect, .. } = &pins[0];
    let rows: Vec<_> = pins.iter().map(|pin| pin_row(pin, ticked)).collect();
    view! {
        <li class="pin-group">
            {tick_box(t!("pins-of", title = item.title), pins, ticked)}
            <div>
                <div class="headline">
                    {items::kind_icon(item.kind)}
                    <a href=links::item(&item.id)>{item.title.clone()}</a>
                </div>
                <p class="effect">{effect.clone()}</p>
                <ul>{rows}</ul>
            </div>
        </li>
    }
    .into_any()
}

fn pin_row(pin: &SuggestedPin, ticked: Ticked) -> AnyView {
    let label = t!("pins-one", title = pin.item.title, path = pin.path);
    let evidence = match &pin.quote {
        Some(quote) => view! { <q>{quote.clone()}</q> }.into_any(),
        None => pin.evidence.clone().into_any(),
    };
    view! {
        <li>
            <label class="pin">
                {tick_box(label, std::slice::from_ref(pin), ticked)}
                <div>
                    {ui::path(&pin.path)}
                    <p>{evidence}</p>
                </div>
            </label>
        </li>
    }
    .into_any()
}

/// A checkbox that ticks or clears all of `pins`. It shows a dash while only some are ticked.
fn tick_box(label: String, pins: &[SuggestedPin], ticked: Ticked) -> AnyView {
    let total = pins.len();
    let ids: Vec<_> = pins.iter().map(|pin| pin.id.clone()).collect();
    let ids = StoredValue::new(ids);

    let ticked_count = Memo::new(move |_| {
        let ticked = ticked.read();
        ids.read_value()
            .iter()
            .filter(|id| ticked.contains(*id))
            .count()
    });
    let is_checked = move || ticked_count.get() == total;
    let is_mixed = move || (1..total).contains(&ticked_count.get());
    let set_all = move |event| {
        let should_tick = event_target_checked(&event);
        let mut ticked = ticked.write();
        for id in ids.get_value() {
            if should_tick {
                ticked.insert(id);
            } else {
                ticked.remove(&id);
            }
        }
    };

    view! {
        <input
            type="checkbox"
            class="edits"
            aria-label=label
            on:change=set_all
            prop:checked=is_checked
            prop:indeterminate=is_mixed
        />
    }
    .into_any()
}
