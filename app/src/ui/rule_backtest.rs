//! How a rule with `requires` would have fared, and the changes that broke it.

use leptos::prelude::*;
use pathlore_core::api::{BacktestRule, Requirement};
use pathlore_core::cochange::{RuleBacktest, RuleException};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::work::Source;

use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::ui;
use crate::ui::icon::Icon;

/// Further exceptions are folded away.
const EXCEPTIONS_SHOWN: usize = 3;

/// The length to which a commit's id is cut.
const SHORT_COMMIT_LENGTH: usize = 8;

/// Follows the backtest of `rule`, and draws nothing while there is none or it requires nothing.
pub(crate) fn rule_backtest(rule: Signal<Option<Requirement>>) -> AnyView {
    let live = LiveUpdates::get();
    let rule = Memo::new(move |_| rule.get().filter(|rule| !rule.requires.is_empty()));
    let backtest = Remote::optional(move || {
        live.work.track();
        Some(BacktestRule { body: rule.get()? })
    });
    let is_shown = Memo::new(move |_| rule.read().is_some());
    let draw = move || {
        let section = || {
            ui::section(
                t!("rule-backtest"),
                t!("rule-backtest-aside"),
                backtest.show(card),
            )
        };
        is_shown.get().then(section)
    };
    draw.into_any()
}

fn card(backtest: &RuleBacktest) -> AnyView {
    let Some(oldest) = backtest.outcomes.last() else {
        return ui::placeholder(t!("rule-backtest-none"));
    };
    let verdict = t!(
        "rule-held",
        held = backtest.held,
        changes = backtest.changes
    );
    let marks = backtest.outcomes.iter().rev();
    let marks: Vec<_> = marks
        .map(|outcome| ui::span(if outcome.held { "" } else { "broken" }, String::new()))
        .collect();

    let count = backtest.exceptions.len();
    let heading = (count > 0).then(|| ui::span("heading", t!("rule-exceptions", count = count)));
    let mut shown: Vec<_> = backtest.exceptions.iter().map(exception).collect();
    let rest = shown.split_off(EXCEPTIONS_SHOWN.min(shown.len()));
    if !rest.is_empty() {
        let label = t!("rule-more-exceptions", count = rest.len());
        shown.push(
            view! { <details class="rest"><summary>{Icon::Chevron.view()} {label}</summary>{rest}</details> }.into_any(),
        );
    }
    view! {
        <div class="rule-backtest card">
            <header>
                <b role="status">{verdict}</b>
                {ui::span("muted", t!("rule-held-since", date = oldest.at.date()))}
                <span class="marks" aria-hidden="true">{marks}</span>
            </header>
            {heading}
            {shown}
        </div>
    }
    .into_any()
}

/// A row that names the change and its first file, and opens to show all of its files.
fn exception(exception: &RuleException) -> AnyView {
    let name = match (&exception.summary, &exception.id) {
        (Some(summary), _) => ui::span("name", summary.clone()),
        (None, Some(id)) if exception.source == Source::Git => {
            ui::span("code", id.chars().take(SHORT_COMMIT_LENGTH).collect())
        }
        _ => ui::span("name", t!(&format!("unit.{}", exception.source.as_str()))),
    };
    let files = || exception.changed.iter().chain(&exception.others);
    let paths: Vec<_> = files().map(ui::path).collect();
    view! {
        <details class="exception">
            <summary>
                {Icon::Chevron.view()}
                {name}
                {files().next().map(ui::path)}
                {ui::span("muted", t!("files-count", count = files().count()))}
                {ui::span("muted", exception.at.date())}
            </summary>
            <div>{paths}</div>
        </details>
    }
    .into_any()
}
