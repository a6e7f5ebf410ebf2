//! How agents have used an item, and a way to say that it is wrong.

use leptos::prelude::*;
use pathlore_core::agents::Client;
use pathlore_core::api::{FlagItem, ReadItemUsage};
use pathlore_core::inbox::{Fault, Feedback, InboxEntry};
use pathlore_core::item::{Item, ItemId};
use pathlore_core::retrieval::Signal;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::usage::{Count, Denial, ItemUsage};

use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::{browser, links};
use crate::ui::controls::{button, modal, options};
use crate::ui::form::{self, FormValues, Submitter};
use crate::ui::{self, notice};

/// A report has no record of usage.
pub(super) fn panel(item: &Item) -> Option<AnyView> {
    if browser::is_report() {
        return None;
    }
    let live = LiveUpdates::get();
    let id = item.id.clone();
    let usage = Remote::new(move || {
        live.work.track();
        ReadItemUsage { id: id.clone() }
    });
    let can_be_flagged = !item.content.deleted && !item.is_captured();
    let flag = can_be_flagged.then(|| flag_button(item.id.clone()));
    let body = view! { <div class="usage card">{usage.show(describe)} {flag}</div> };
    Some(ui::section(t!("usage"), t!("usage-aside"), body.into_any()))
}

fn describe(usage: &ItemUsage) -> AnyView {
    let month = usage.month;
    let mut facts = vec![(
        t!("usage-delivered"),
        t!("usage-times", count = month.delivered).into_any(),
    )];
    if let Some(each) = month.characters.checked_div(month.delivered) {
        let cost = t!("usage-characters", count = month.characters, each = each);
        facts.push((t!("usage-cost"), cost.into_any()));
    }
    if let Some(last) = usage.last_delivered {
        facts.push((t!("usage-last"), ui::time(last)));
    }
    for (key, count) in [
        ("usage-cut", month.cut),
        ("usage-crowded", month.crowded_out),
        ("usage-loaded", month.loaded),
        ("usage-read", month.read),
        ("usage-denied", month.denied),
    ] {
        if count > 0 {
            facts.push((t!(key), t!("usage-times", count = count).into_any()));
        }
    }
    if usage.total.delivered > month.delivered {
        facts.push((
            t!("usage-ever"),
            t!("usage-times", count = usage.total.delivered).into_any(),
        ));
    }

    let signal = |name: &str| Some(Signal::from_spelling(name)?.label().into_any());
    let client = |name: &str| Some(Client::from_name(name)?.label().into_any());
    let place = |name: &str| Some(ui::path_link(&name.parse().ok()?));
    let lists = [
        list(
            t!("usage-denials"),
            usage.denials.iter().map(denial).collect(),
        ),
        counts(t!("usage-signals"), &usage.signals, &signal),
        counts(t!("usage-places"), &usage.places, &place),
        counts(t!("usage-clients"), &usage.clients, &client),
    ];
    let chart = (month.delivered > 0).then(|| ui::bars(&usage.days));
    (chart, ui::facts(facts), Vec::from(lists)).into_any()
}

/// A name that `draw` does not know is shown as it is.
fn counts(
    title: String,
    counts: &[Count],
    draw: &dyn Fn(&str) -> Option<AnyView>,
) -> Option<AnyView> {
    let line = |Count { name, count }: &Count| {
        let name = draw(name).unwrap_or_else(|| name.clone().into_any());
        [name, ui::number(*count).into_any()]
    };
    list(title, counts.iter().map(line).collect())
}

fn denial(denial: &Denial) -> [AnyView; 2] {
    let when = ui::link("", links::task(&denial.task), denial.at.ago(browser::now()));
    [denial.path.as_ref().map(ui::path).into_any(), when]
}

fn list(title: String, lines: Vec<[AnyView; 2]>) -> Option<AnyView> {
    if lines.is_empty() {
        return None;
    }
    let line =
        |[name, value]: [AnyView; 2]| view! { <li><div>{name}</div> <span>{value}</span></li> };
    let lines = lines.into_iter().map(line).collect_view();
    Some(view! { <h3>{title}</h3> <ul>{lines}</ul> }.into_any())
}

fn flag_button(id: ItemId) -> AnyView {
    let is_open = RwSignal::new(false);
    let entry = RwSignal::new(None::<String>);
    let dialog = move || {
        let id = id.clone();
        let draw = || {
            let fields = vec![
                form::choice(t!("flag-fault"), "fault", options::<Fault>()),
                form::input(t!("flag-reason"), "reason", "off", String::new()),
            ];
            let call = move |values: FormValues| FlagItem {
                id: id.clone(),
                body: Feedback {
                    fault: Fault::from_spelling(&values.get("fault")).unwrap_or_default(),
                    reason: values.get("reason"),
                },
            };
            let body =
                Submitter::new().form(fields, t!("flag-send"), call, move |waiting: InboxEntry| {
                    entry.try_set(Some(waiting.id));
                    is_open.try_set(false);
                });
            modal(
                t!("flag"),
                body,
                Callback::new(move |()| is_open.set(false)),
            )
        };
        is_open.get().then(|| untrack(draw))
    };
    let sent = move || {
        let open = ui::link("", links::inbox_entry(&entry.get()?), t!("inbox"));
        Some(notice::done(t!("flag-sent"), open))
    };
    (
        button("small quiet edits", t!("flag"), move || is_open.set(true)),
        sent,
        dialog,
    )
        .into_any()
}
