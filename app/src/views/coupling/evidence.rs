//! The evidence for a link: how often its ends changed together, and in which commits and tasks.

use leptos::prelude::*;
use pathlore_core::api::ReadEvidence;
use pathlore_core::cochange::{Counts, Evidence, FilePair, Period, Witness};
use pathlore_core::drawing::Focus;
use pathlore_core::path::{WorkspacePath, short_names};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::work::Source;

use super::scene::Scene;
use super::{link_tags, rule_button};
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::links;
use crate::ui;
use crate::ui::icon::Icon;
use crate::ui::remote::next_page;

// The trend line's layout, in the units of its `viewBox`.
const CHART_MARGIN: u32 = 5;
const CHART_HEIGHT: u32 = 60;
const PERIOD_WIDTH: u32 = 30;

/// The top of the trend line's scale is a multiple of this percentage.
const SCALE_STEP: u32 = 10;

#[component]
pub(super) fn LinkEvidence(scene: Scene, a: WorkspacePath, b: WorkspacePath) -> impl IntoView {
    let ends = StoredValue::new([a, b]);
    let summary = move || link_summary(scene);
    let sections = fetch(scene, ends, 0).show(move |evidence| sections(evidence, scene, ends));
    (summary, sections)
}

type Ends = StoredValue<[WorkspacePath; 2]>;

/// Follows the evidence, with its list of commits and tasks starting after the first `skip`.
fn fetch(scene: Scene, ends: Ends, skip: usize) -> Remote<Evidence> {
    let live = LiveUpdates::get();
    let [a, b] = ends.get_value();
    Remote::new(move || {
        live.work.track();
        let query = scene.settings.query.read();
        ReadEvidence {
            a: a.clone(),
            b: b.clone(),
            routine: query.routine,
            hide_tests: query.hide_tests,
            skip: Some(skip),
            filter: query.filter(),
        }
    })
}

/// The selected link's strength, trend and tags. `None` if the graph does not have the link.
fn link_summary(scene: Scene) -> Option<AnyView> {
    let Focus::Link(index) = scene.selection()? else {
        return None;
    };
    let graph = scene.graph.get();
    let link = graph.links.get(index)?;
    let summary = view! {
        <div class="meta">
            {ui::meter(link.strength)}
            {ui::trend(link.trend)}
            {link_tags(link)}
        </div>
    };
    Some(summary.into_any())
}

fn sections(evidence: &Evidence, scene: Scene, ends: Ends) -> AnyView {
    let [a, b] = &ends.get_value();
    let names = short_names(&[a, b]);
    let directions = vec![
        direction(
            [a, b],
            [&names[0], &names[1]],
            evidence.a,
            evidence.a_recent,
        ),
        direction(
            [b, a],
            [&names[1], &names[0]],
            evidence.b,
            evidence.b_recent,
        ),
    ];

    let mut sections = vec![view! { <ul class="directions">{directions}</ul> }.into_any()];
    if !evidence.pairs.is_empty() {
        let rows: Vec<_> = evidence.pairs.iter().map(file_pair_row).collect();
        let list = view! { <ul class="file-pairs">{rows}</ul> }.into_any();
        sections.push(ui::section(t!("file-pairs"), t!("file-pairs-aside"), list));
    }
    sections.push(ui::section(
        t!("trend-line"),
        t!("trend-line-aside"),
        trend_line(evidence),
    ));
    let count = t!("witnesses-aside", count = evidence.a.shared);
    sections.push(ui::section(
        t!("witnesses"),
        count,
        witnesses(evidence, scene, ends),
    ));
    sections.into_any()
}

/// Says how many of the changes to the first path also touched the second.
fn direction(
    [from, to]: [&WorkspacePath; 2],
    names: [&str; 2],
    ever: Counts,
    recent: Counts,
) -> AnyView {
    let recently = t!(
        "direction",
        from = names[0],
        to = names[1],
        shared = recent.shared,
        changes = recent.changes
    );
    let overall = t!(
        "direction-ever",
        shared = ever.shared,
        changes = ever.changes
    );
    view! {
        <li>
            <p>{recently}</p>
            <small>{overall}</small>
            {rule_button("button small edits", from, to)}
        </li>
    }
    .into_any()
}

fn file_pair_row(pair: &FilePair) -> AnyView {
    // A deleted file has no neighbourhood to go to.
    let address = (!pair.gone).then(|| links::pair(&pair.a, &pair.b));
    let gone = pair.gone.then(|| ui::tag("", t!("file-pair-gone")));
    view! {
        <li>
            <a class="quiet" href=address>{ui::path_pair(&pair.a, &pair.b, &[])}</a>
            {gone}
            {ui::span("muted", t!("number", value = pair.shared))}
        </li>
    }
    .into_any()
}

/// One page of commits and tasks, and a button that adds the next.
fn witnesses(evidence: &Evidence, scene: Scene, ends: Ends) -> AnyView {
    let rows: Vec<_> = evidence.units.iter().map(witness_row).collect();
    let list = view! { <ul class="witnesses">{rows}</ul> };

    let next = evidence.next;
    let older = next_page(
        move || next.map(|skip| skip.to_string()),
        move |_| {
            fetch(scene, ends, next.unwrap_or(0)).show(move |page| witnesses(page, scene, ends))
        },
    );
    (list, older).into_any()
}

/// A chart with a dot for each quarter, at the height of its [`shared_percent`].
fn trend_line(evidence: &Evidence) -> AnyView {
    let periods = &evidence.periods;
    let highest = periods.iter().filter_map(shared_percent).max().unwrap_or(0);
    let scale_top = highest.max(SCALE_STEP).next_multiple_of(SCALE_STEP);

    let mut points = Vec::new();
    let mut dots = Vec::new();
    for (index, period) in (0..).zip(periods) {
        let have_both_begun = evidence.since.is_some_and(|since| since <= period.until);
        let Some(percent) = shared_percent(period).filter(|_| have_both_begun) else {
            continue;
        };
        let x = CHART_MARGIN + index * PERIOD_WIDTH;
        let y = CHART_MARGIN + CHART_HEIGHT - percent * CHART_HEIGHT / scale_top;
        points.push(format!("{x},{y}"));
        dots.push(dot(x, y, period));
    }

    let first_date = periods.first().map(|period| period.until.date());
    let last_date = periods.last().map(|period| period.until.date());
    view! {
        <div class="trend-line">
            <small>{t!("percent", value = scale_top)}</small>
            <svg viewBox="0 0 340 70" role="img" aria-label=t!("trend-line-aside")>
                <path d="M0 5.5h340M0 65.5h340" />
                <polyline points=points.join(" ") />
                {dots}
            </svg>
            <div>
                <small>{first_date}</small>
                <small>{last_date}</small>
            </div>
        </div>
    }
    .into_any()
}

/// Of a period's changes to either end, the percentage that touched both. `None` if it had none.
fn shared_percent(period: &Period) -> Option<u32> {
    (period.shared * 100).checked_div(period.changes)
}

fn dot(x: u32, y: u32, period: &Period) -> AnyView {
    let description = t!(
        "period",
        date = period.until.date(),
        shared = period.shared,
        changes = period.changes
    );
    // Built by hand, to be sure of SVG's `<title>` and not HTML's.
    let tooltip = leptos::svg::title().child(description);
    view! { <circle cx=x cy=y r="3">{tooltip}</circle> }.into_any()
}

/// A commit or a task that touched both ends.
fn witness_row(unit: &Witness) -> AnyView {
    let icon = match unit.source {
        Source::Git => Icon::Logo,
        Source::Agent => Icon::Agent,
    };
    let name = if let Some(summary) = &unit.summary {
        summary.clone().into_any()
    } else if let (Source::Git, Some(id)) = (unit.source, &unit.id) {
        ui::commit(id)
    } else {
        t!(&format!("unit.{}", unit.source.as_str())).into_any()
    };

    view! {
        <li title=unit.source.label()>
            {icon.view()}
            <span>{name}</span>
            <small>{t!("files-count", count = unit.files)}</small>
            {ui::time(unit.at)}
        </li>
    }
    .into_any()
}
