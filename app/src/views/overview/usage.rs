//! What agents were told this week. It says what was counted, and claims no effect of it.

use leptos::prelude::*;
use pathlore_core::api::{ReadTable, ReadUsageSummary};
use pathlore_core::browse::{Column, Row, Selection, Table, UseFilter};
use pathlore_core::t;
use pathlore_core::usage::{Day, UsageSummary};

use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::{browser, links};
use crate::ui::{self, items};

const WEEK: usize = 7;
const ROWS_SHOWN: usize = 3;

/// One figure. Its name and what it counts are attributes of `measure` in the catalogue.
struct Measure {
    key: &'static str,
    /// `None` where there was nothing to divide by.
    value: fn(&Day) -> Option<u64>,
    is_percentage: bool,
}

const MEASURES: [Measure; 5] = [
    Measure {
        key: "delivered",
        value: |day| Some(day.delivered),
        is_percentage: false,
    },
    Measure {
        key: "co-change",
        value: |day| (100 * day.co_change).checked_div(day.delivered),
        is_percentage: true,
    },
    Measure {
        key: "denied",
        value: |day| Some(day.denied),
        is_percentage: false,
    },
    Measure {
        key: "characters",
        value: |day| day.characters.checked_div(day.tasks),
        is_percentage: false,
    },
    Measure {
        key: "covered",
        value: |day| (100 * day.covered).checked_div(day.files),
        is_percentage: true,
    },
];

/// Draws nothing until agents have been told something.
pub(super) fn section() -> Option<AnyView> {
    if browser::is_report() {
        return None;
    }
    let live = LiveUpdates::get();
    let summary = Remote::new(move || {
        live.work.track();
        ReadUsageSummary {}
    });
    let is_used = Memo::new(move |_| {
        summary
            .get()
            .is_some_and(|summary| Day::sum(&summary.days) != Day::default())
    });
    let draw = move || {
        let lists = || view! { <div class="columns">{costliest()} {unused()}</div> };
        is_used
            .get()
            .then(|| (summary.show(figures), untrack(lists)))
    };
    Some(draw.into_any())
}

fn figures(summary: &UsageSummary) -> AnyView {
    let mut weeks = summary.days.rchunks(WEEK).map(Day::sum);
    let [this, last] = [weeks.next(), weeks.next()].map(Option::unwrap_or_default);

    let mut cards = Vec::new();
    for measure in &MEASURES {
        let show = |day: &Day| match (measure.value)(day) {
            None => "–".to_owned(),
            Some(value) if measure.is_percentage => t!("percent", value = value),
            Some(value) => ui::number(value),
        };
        let daily: Vec<_> = summary
            .days
            .iter()
            .map(|day| (measure.value)(day).unwrap_or(0))
            .collect();
        let key = format!("{}.{}", "measure", measure.key);
        cards.push(view! {
            <div class="figure card">
                <span>{t!(&key)}</span>
                <strong>{show(&this)} <small>{t!("measure-before", value = show(&last))}</small></strong>
                {ui::bars(&daily)}
                <small>{t!(&format!("{key}-help"))}</small>
            </div>
        });
    }
    let cards = view! { <div class="figures measures">{cards}</div> }.into_any();
    ui::section(t!("week"), t!("week-aside", count = this.tasks), cards)
}

fn costliest() -> AnyView {
    let selection = Selection {
        used: Some(UseFilter::Delivered),
        sort: Some(Column::Cost),
        ..Selection::default()
    };
    let detail = |row: &Row| {
        t!(
            "costliest-detail",
            count = row.delivered,
            characters = row.cost
        )
    };
    list("costliest", selection, "/table?sort=cost", detail)
}

fn unused() -> AnyView {
    let selection = Selection {
        used: Some(UseFilter::Unused),
        reverse: Some(true),
        ..Selection::default()
    };
    let detail = |row: &Row| t!("unused-detail", time = row.updated.at.ago(browser::now()));
    list(
        "unused",
        selection,
        "/table?use=unused&reverse=true",
        detail,
    )
}

/// The first rows of `selection`, and a link to the rest. `key` names the list in the catalogue.
fn list(
    key: &'static str,
    mut selection: Selection,
    address: &'static str,
    detail: fn(&Row) -> String,
) -> AnyView {
    let live = LiveUpdates::get();
    selection.limit = Some(ROWS_SHOWN);
    let table = Remote::new(move || {
        live.items.track();
        live.work.track();
        let selection = selection.clone();
        ReadTable { selection }
    });
    let draw = move |table: &Table| {
        if table.rows.is_empty() {
            return ui::placeholder(t!(&format!("{key}.none")));
        }
        let row = |row: &Row| {
            let place = row.paths.first().map(|scope| ui::path(scope.spelling()));
            let mut shown = items::Row::new(&row.id, row.kind, &row.title);
            shown.footer = vec![ui::span("", detail(row)), place.into_any()];
            shown.view()
        };
        let all = t!(&format!("{key}.all"), count = table.total);
        let all = ui::link("button more", links::view(address), all);
        (items::rows(table.rows.iter().map(row).collect()), all).into_any()
    };
    ui::section(t!(key), t!("usage-aside"), table.show(draw))
}
