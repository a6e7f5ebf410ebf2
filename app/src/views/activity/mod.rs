//! The Activity page: what has happened, in order or grouped into episodes.

mod episodes;
mod timeline;

use leptos::prelude::*;
use pathlore_core::t;

use crate::platform::{browser, links, router};
use crate::ui;

/// The page at `/activity`. `?view=episodes` groups the work, which is all that a report can show.
pub(crate) fn activity() -> impl IntoView {
    ui::set_title(&t!("activity"));
    if browser::is_report() {
        return ui::narrow_page(
            "activity",
            t!("activity"),
            t!("episodes-help"),
            episodes::episodes(),
        );
    }

    let view = router::query("view");
    let body = move || {
        let is_grouped = view.get().is_some();
        let tab = |address, label: String, is_open: bool| {
            view! { <a href=links::view(address) aria-current=is_open.then_some("page")>{label}</a> }
        };
        let list = untrack(if is_grouped {
            episodes::episodes
        } else {
            timeline::timeline
        });
        view! {
            <nav class="tabs" aria-label=t!("activity")>
                {tab("/activity", t!("activity-timeline"), !is_grouped)}
                {tab("/activity?view=episodes", t!("activity-episodes"), is_grouped)}
            </nav>
            {list}
        }
    };
    ui::narrow_page(
        "activity",
        t!("activity"),
        t!("activity-help"),
        body.into_any(),
    )
}
