//! Numbers, shares and trends.

use leptos::prelude::*;
use pathlore_core::cochange::Trend;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::icon::Icon;

/// Writes a count with the language's separators.
pub(crate) fn number(value: u64) -> String {
    t!("number", value = value)
}

/// A small chart with a bar for each day. It only shows a shape, so give the figures beside it.
pub(crate) fn bars(values: &[u64]) -> AnyView {
    let highest = values.iter().copied().max().unwrap_or(0).max(1);
    let bar = |&value: &u64| {
        let height = format!("{}%", 100 * value / highest);
        view! { <i style:height=height title=number(value)></i> }
    };
    let bars = values.iter().map(bar).collect_view();
    view! { <div class="bars" aria-hidden="true">{bars}</div> }.into_any()
}

/// Writes a share from 0 to 1 as a whole percentage.
pub(crate) fn percent(share: f64) -> String {
    t!("percent", value = (share * 100.0).round() as u32)
}

/// Draws a share from 0 to 1 as a bar, followed by its percentage.
pub(crate) fn meter(share: f64) -> AnyView {
    let width = format!("{}%", (share * 100.0) as u32);
    view! {
        <span class="meter">
            <span aria-hidden="true">
                <i style:width=width></i>
            </span>
            {percent(share)}
        </span>
    }
    .into_any()
}

pub(crate) fn trend(trend: Trend) -> AnyView {
    let icon = match trend {
        Trend::Rising => Icon::Rising,
        Trend::Steady => Icon::Steady,
        Trend::Fading => Icon::Fading,
    };
    let class = format!("trend {}", trend.as_str());
    view! {
        <span class=class role="img" aria-label=trend.label() title=trend.label()>
            {icon.view()}
            <span>{trend.label()}</span>
        </span>
    }
    .into_any()
}
