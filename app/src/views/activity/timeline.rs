//! Commits, agents' tasks and changes to knowledge, in one list that can be filtered.

use leptos::prelude::*;
use pathlore_core::agents::Client;
use pathlore_core::api::ListActivity;
use pathlore_core::browse::{Activity, ActivityEntry, ActivityFilter, Happening, ItemChange};
use pathlore_core::item::Origin;
use pathlore_core::t;
use pathlore_core::time::Timestamp;

use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::links;
use crate::ui::filters::Filters;
use crate::ui::icon::Icon;
use crate::ui::{self, NO_ACTIONS, controls, items};

const INITIAL_LIMIT: usize = 50;
const PATHS_SHOWN: usize = 3;

pub(super) fn timeline() -> AnyView {
    let live = LiveUpdates::get();
    let filters = Filters::new();
    let limit = RwSignal::new(INITIAL_LIMIT);
    let activity = Remote::new(move || {
        live.work.track();
        live.items.track();
        let filter = ActivityFilter {
            kind: filters.choice("kind"),
            author: filters.get("author"),
            origin: filters.choice("origin"),
            path: filters.path(),
            limit: Some(limit.get()),
        };
        ListActivity { filter }
    });
    let authors = Memo::new(move |_| {
        activity
            .get()
            .map(|all| all.authors.clone())
            .unwrap_or_default()
    });

    let bar = filters.bar(vec![
        filters.text("path", t!("filter-path")),
        filters.menu_of::<Happening>("kind", t!("filter-kind")),
        filters.menu_of_names("author", t!("filter-author"), authors),
        filters.menu_of::<Origin>("origin", t!("filter-origin")),
    ]);
    let list = activity.show(move |all| by_day(all, limit, untrack(|| filters.is_empty())));
    (bar, list).into_any()
}

fn by_day(activity: &Activity, limit: RwSignal<usize>, is_unfiltered: bool) -> AnyView {
    let entries = &activity.entries;
    if entries.is_empty() && is_unfiltered {
        let help = t!("activity-none-help");
        return ui::empty(Icon::Activity, t!("activity-none"), help, NO_ACTIONS);
    }
    if entries.is_empty() {
        return ui::placeholder(t!("activity-none-passes"));
    }

    let mut days = Vec::new();
    for same_day in entries.chunk_by(|a, b| a.at.date() == b.at.date()) {
        let rows = items::rows(same_day.iter().map(row).collect());
        days.push(ui::section(same_day[0].at.date(), String::new(), rows));
    }
    let more = controls::show_more(activity.total - entries.len(), limit);
    (days, more).into_any()
}

fn row(entry: &ActivityEntry) -> AnyView {
    let icon = match entry.kind {
        Happening::Commit => Icon::Commit,
        Happening::Task => Icon::Agent,
        Happening::Knowledge => Icon::Knowledge,
    };

    let mut details: Vec<_> = entry
        .paths
        .iter()
        .take(PATHS_SHOWN)
        .map(ui::path_link)
        .collect();
    let mut changes = Vec::new();
    if entry.changes.len() > 1 {
        for change in &entry.changes {
            changes.push(view! { <p>{change_line(change)}</p> });
        }
    }
    let named = details.len() + entry.changes.len();
    if entry.count > named {
        details.push(ui::span("", t!("and-more", count = entry.count - named)));
    }

    let by = entry.by.clone().map(|mut stamp| {
        stamp.client = stamp.client.as_deref().map(Client::label_for);
        ui::span("muted", stamp.who())
    });
    view! {
        <li class="item-row">
            <span class="kind">{icon.view()}</span>
            <div>
                <div class="headline">
                    {headline(entry)}
                    <span class="when">{by} {ui::span("muted", time_of_day(entry.at))}</span>
                </div>
                {changes}
                <div class="meta">{details}</div>
            </div>
        </li>
    }
    .into_any()
}

fn headline(entry: &ActivityEntry) -> Vec<AnyView> {
    let id = entry.id.as_deref();
    let summary = entry
        .summary
        .as_deref()
        .and_then(|text| text.lines().next());
    let mut parts = match (entry.kind, &entry.changes[..]) {
        (Happening::Knowledge, [only]) => change_line(only),
        (Happening::Knowledge, _) => {
            vec![ui::span("name", t!("activity-saved", count = entry.count))]
        }
        (Happening::Commit, _) => {
            let name = summary.map_or_else(|| t!("activity-commit"), str::to_owned);
            let mut parts = vec![ui::span("name", name)];
            parts.extend(id.map(ui::commit));
            parts
        }
        (Happening::Task, _) => {
            let name =
                summary.map_or_else(|| t!("activity-task", count = entry.count), str::to_owned);
            vec![match id {
                Some(id) => ui::link("name", links::task(id), name),
                None => ui::span("name", name),
            }]
        }
    };
    if entry.bulk {
        parts.push(ui::tag("", t!("activity-bulk")));
    }
    if entry.delivered > 0 {
        parts.push(ui::tag("", t!("activity-told", count = entry.delivered)));
    }
    if entry.denied > 0 {
        parts.push(ui::tag(
            "warning",
            t!("activity-denied", count = entry.denied),
        ));
    }
    parts
}

fn change_line(change: &ItemChange) -> Vec<AnyView> {
    let ItemChange {
        item,
        number,
        change,
    } = change;
    let address = match number {
        1 => links::item(&item.id),
        _ => links::comparison(&item.id, number - 1, *number),
    };
    vec![
        ui::link("name", address, item.title.clone()),
        ui::span("muted", change.clone()),
    ]
}

/// `09:30 UTC`. Days are listed in UTC too.
fn time_of_day(at: Timestamp) -> String {
    let minutes = at.seconds() / 60;
    format!("{:02}:{:02} UTC", minutes / 60 % 24, minutes % 60)
}
