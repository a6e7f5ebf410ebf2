//! The Overview page: the workspace in figures, and whatever in it needs attention.

mod actions;
mod checklist;
mod figures;
mod first_notes;
mod pins;
mod suggestions;
mod usage;

use leptos::prelude::*;
use pathlore_core::api::{ListConflicts, Paging, ReadAreas, Status};
use pathlore_core::cochange::{Area, Areas, Link, WorkFilter};
use pathlore_core::t;

use self::checklist::Checklist;
use self::pins::PinsInvitation;
pub(crate) use self::pins::pins_page;
use self::suggestions::SuggestionList;
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::links;
use crate::ui::icon::Icon;
use crate::ui::items::Row;
use crate::ui::{self, NO_ACTIONS, items};

/// How many of the most coupled areas are searched for gaps in the knowledge.
const AREAS_FETCHED: usize = 40;

const CONFLICTS_SHOWN: usize = 3;
const GAPS_SHOWN: usize = 6;
const CHANGES_SHOWN: usize = 6;
const PAIRS_SHOWN: usize = 10;

/// The page at `/`.
pub(crate) fn overview() -> impl IntoView {
    ui::set_title(&t!("overview"));

    let live = LiveUpdates::get();
    let status = expect_context::<Remote<Status>>();
    let areas = Remote::new(move || {
        live.items.track();
        live.work.track();
        ReadAreas {
            routine: false,
            hide_tests: true,
            limit: Some(AREAS_FETCHED),
            filter: WorkFilter::default(),
        }
    });

    let gaps = (areas.show(gaps), first_notes::invitation(areas)).into_any();
    let gaps = ui::section(t!("gaps"), t!("gaps-aside"), gaps);
    let changes = ui::section(
        t!("recent-changes"),
        String::new(),
        status.show(recent_changes),
    );
    let pairs = ui::section(
        t!("top-pairs"),
        t!("top-pairs-aside"),
        areas.show(top_pairs),
    );
    view! {
        <div class="page overview">
            <header class="page-head">
                <h1>{t!("overview")}</h1>
                <a class="button primary edits" href=links::view("/items/new")>
                    {Icon::Plus.view()}
                    {t!("new-item")}
                </a>
            </header>
            <Checklist status />
            {status.show(figures::figures)}
            <OpenConflicts />
            <SuggestionList />
            {usage::section()}
            {ui::outgrown::section()}
            <PinsInvitation />
            <div class="columns">
                <div>{gaps} {changes}</div>
                <div>{pairs}</div>
            </div>
        </div>
    }
}

/// The first few open conflicts. Draws nothing while there are none.
#[component]
fn OpenConflicts() -> impl IntoView {
    let live = LiveUpdates::get();
    let page = Remote::new(move || {
        live.conflicts.track();
        ListConflicts {
            settled: false,
            page: Paging::new(CONFLICTS_SHOWN, None),
        }
    });

    move || {
        let page = page.get().filter(|page| !page.conflicts.is_empty())?;
        let rows = items::rows(page.conflicts.iter().map(ui::conflicts::row).collect());
        Some(ui::section(
            t!("open-conflicts"),
            t!("open-conflicts-aside"),
            rows,
        ))
    }
}

/// The coupled areas that lack knowledge, the neediest first.
fn gaps(areas: &Areas) -> AnyView {
    let mut gaps: Vec<_> = areas.areas.iter().filter(|area| area.gap).collect();
    if gaps.is_empty() {
        return ui::placeholder(t!("gaps-none"));
    }
    gaps.sort_by_key(|area| area.need_for_notes());
    items::rows(gaps.into_iter().take(GAPS_SHOWN).map(gap_row).collect())
}

fn gap_row(area: &Area) -> AnyView {
    let node = &area.node;
    let partner = match &area.most_often {
        Some(link) => link.other_end(&node.path).relative(),
        None => "",
    };
    let reason = t!("gap-reason", count = node.recent_changes, partner = partner);
    view! {
        <li class="plain-row">
            <div>
                <a class="quiet" href=links::place(&node.path)>{ui::path(&node.path)}</a>
                <p>{reason}</p>
            </div>
            {ui::link("button small edits", links::new_item_on(&node.pins), t!("add-knowledge"))}
        </li>
    }
    .into_any()
}

fn top_pairs(areas: &Areas) -> AnyView {
    if areas.pairs.is_empty() {
        return card(ui::empty(
            Icon::Coupling,
            t!("pairs-none"),
            t!("pairs-none-help"),
            NO_ACTIONS,
        ));
    }
    items::rows(areas.pairs.iter().take(PAIRS_SHOWN).map(pair_row).collect())
}

fn pair_row(pair: &Link) -> AnyView {
    let hidden_tag = pair.hidden.then(|| ui::tag("warning", t!("tag-hidden")));
    view! {
        <li>
            <a class="plain-row" href=links::pair(&pair.a, &pair.b)>
                <div>
                    {ui::path(&pair.a)}
                    {ui::path(&pair.b)}
                    <p>{t!("together-times", count = pair.shared)} {hidden_tag}</p>
                </div>
                {ui::meter(pair.strength)}
            </a>
        </li>
    }
    .into_any()
}

fn recent_changes(status: &Status) -> AnyView {
    if status.recent.is_empty() {
        let add = ui::link("button edits", links::view("/items/new"), t!("first-item"));
        let help = t!("knowledge-none-help");
        return card(ui::empty(Icon::Knowledge, t!("knowledge-none"), help, add));
    }
    let shown = status.recent.iter().take(CHANGES_SHOWN);
    items::rows(shown.map(|item| Row::of(item).view()).collect())
}

fn card(content: AnyView) -> AnyView {
    view! { <div class="card">{content}</div> }.into_any()
}
