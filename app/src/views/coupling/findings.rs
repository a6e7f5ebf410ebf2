//! What the page opens on: a short list of what stands out, each with a picture and a next step.

use leptos::prelude::*;
use pathlore_core::api::{ReadBacktest, ReadFindings, Status};
use pathlore_core::cochange::{CouplingFinding, FindingKind, Findings, WorkFilter};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::rule_button;
use super::settings::{Mode, Settings};
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::links;
use crate::ui::controls::{button, checkbox};
use crate::ui::icon::Icon;
use crate::ui::{self, NO_ACTIONS, items};

pub(super) fn list(settings: Settings) -> AnyView {
    let live = LiveUpdates::get();
    let has_tests = Memo::new(move |_| settings.presentation.read().tests);
    let findings = Remote::new(move || {
        live.items.track();
        live.work.track();
        ReadFindings {
            tests: has_tests.get(),
            filter: WorkFilter::default(),
        }
    });
    let backtest = Remote::new(move || {
        live.work.track();
        ReadBacktest {}
    });

    let set_tests = Callback::new(move |are_hidden: bool| {
        settings.change_presentation(|presentation| presentation.tests = !are_hidden);
    });
    let cards = findings.show(move |found| cards(found, has_tests.get_untracked(), settings));
    let status = expect_context::<Remote<Status>>();
    let help = move || {
        let latest = status.get()?.work.as_ref()?.latest?;
        Some(t!("findings-help", date = latest.date()))
    };
    let accuracy = move || backtest.get().map(|backtest| backtest.in_words());
    view! {
        <div class="toolbar">
            <span class="muted">{help}</span>
            {checkbox(t!("filter-tests"), Signal::derive(move || !has_tests.get()), set_tests)}
        </div>
        {cards}
        <p class="accuracy muted">{accuracy}</p>
    }
    .into_any()
}

fn cards(found: &Findings, has_tests: bool, settings: Settings) -> AnyView {
    if found.findings.is_empty() {
        let status = expect_context::<Remote<Status>>().get();
        let work = status.as_ref().and_then(|status| status.work.as_ref());
        if work.is_some_and(|work| work.latest.is_none()) {
            return ui::empty(
                Icon::Coupling,
                t!("pairs-none"),
                t!("pairs-none-help"),
                NO_ACTIONS,
            );
        }
        let open_map = button("", t!("findings-map"), move || {
            settings.set_mode(Mode::Map, None)
        });
        return ui::empty(
            Icon::Coupling,
            t!("findings-none"),
            t!("findings-none-help"),
            open_map,
        );
    }
    let cards: Vec<_> = found
        .findings
        .iter()
        .map(|one| card(one, has_tests))
        .collect();
    view! { <ol class="discoveries">{cards}</ol> }.into_any()
}

fn card(finding: &CouplingFinding, has_tests: bool) -> AnyView {
    let colour = match finding.kind {
        FindingKind::Entangled | FindingKind::Spread => "warning",
        FindingKind::New | FindingKind::Rising => "accent",
        FindingKind::Gap => "",
    };
    let mut steps = next_steps(finding, has_tests);
    for item in &finding.items {
        let link = view! {
            <a class="quiet known" href=links::item(&item.id)>
                {items::kind_icon(item.kind)}
                <span>{item.title.clone()}</span>
            </a>
        };
        steps.push(link.into_any());
    }

    view! {
        <li class="card">
            <div>
                {ui::tag(colour, finding.kind.label())}
                <h2>{ui::with_code_spans(&finding.headline())}</h2>
                <p>{ui::with_code_spans(&finding.evidence())}</p>
                <div class="actions">{steps}</div>
            </div>
            {picture(finding)}
        </li>
    }
    .into_any()
}

fn next_steps(finding: &CouplingFinding, has_tests: bool) -> Vec<AnyView> {
    const MAIN: &str = "button small primary edits";
    let write = |text: String| ui::link(MAIN, links::new_item_on(&finding.pins), text);
    // The picture must count as the finding did.
    let look = |address: String, text: String| {
        let filter = if has_tests { "" } else { "&hide_tests=true" };
        ui::link("button small", address + filter, text)
    };

    match (finding.kind, &finding.paths[..]) {
        (FindingKind::Gap, [path]) => vec![
            write(t!("add-knowledge")),
            look(links::neighbourhood(path), t!("finding-partners")),
        ],
        (FindingKind::Spread, [first, ..]) => vec![
            write(t!("finding-checklist")),
            look(links::neighbourhood(first), t!("finding-partners")),
        ],
        (_, [a, b]) => {
            // A rule that most changes would break helps nobody. A note on why they are tied does.
            let rule = finding.could_be_a_rule().then(|| rule_button(MAIN, a, b));
            vec![
                rule.flatten()
                    .unwrap_or_else(|| write(t!("finding-explain"))),
                look(links::pair(a, b), t!("finding-see")),
            ]
        }
        _ => Vec::new(),
    }
}

/// Bars for what grows or is busy, and otherwise a row of marks for each path.
fn picture(finding: &CouplingFinding) -> AnyView {
    let has_bars = matches!(
        finding.kind,
        FindingKind::New | FindingKind::Rising | FindingKind::Gap
    );
    let mut rows = Vec::new();
    if let Some(folder) = finding.common_folder() {
        rows.push(ui::span(
            "folder",
            t!("finding-folder", path = folder.relative()),
        ));
    }
    for (position, (path, name)) in finding.paths.iter().zip(finding.names()).enumerate() {
        rows.push(
            view! { <a class="quiet" href=links::place(path)>{ui::named(path, &name)}</a> }
                .into_any(),
        );
        if !has_bars {
            rows.push(marks(&finding.latest, position));
        }
    }

    let most = finding.quarters.iter().copied().max().unwrap_or(0);
    let caption = if finding.kind == FindingKind::Spread {
        t!("finding-picture.spread", count = finding.latest.len())
    } else if !has_bars {
        t!("finding-picture.marks", count = finding.latest.len())
    } else if finding.kind == FindingKind::Gap {
        t!("finding-picture.changes", most = most)
    } else {
        t!("finding-picture.shared", most = most)
    };
    if has_bars {
        let quarters: Vec<_> = finding.quarters.iter().copied().map(u64::from).collect();
        rows.push(ui::bars(&quarters));
    }
    view! {
        <figure class:marked=!has_bars>
            {rows}
            <figcaption>{caption}</figcaption>
        </figure>
    }
    .into_any()
}

/// A mark for each change, filled if the path at `position` took part in it.
fn marks(changes: &[u8], position: usize) -> AnyView {
    let mark = |&members: &u8| {
        let class = match (members >> position & 1, members.count_ones()) {
            (0, _) => "",
            (_, 1) => "alone",
            _ => "together",
        };
        view! { <i class=class></i> }
    };
    view! { <div class="punches" aria-hidden="true">{changes.iter().map(mark).collect_view()}</div> }.into_any()
}
