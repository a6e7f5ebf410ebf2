//! Recent commits and agents' tasks, grouped into episodes and listed by day.

use leptos::prelude::*;
use pathlore_core::api::{Episodes, ListEpisodes};
use pathlore_core::cochange::Episode;
use pathlore_core::t;

use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::ui::icon::Icon;
use crate::ui::{self, NO_ACTIONS, controls, items};

/// How many episodes are listed until the user asks for more.
const INITIAL_LIMIT: usize = 40;

/// A row names this many of its episode's files, and counts the rest.
const PATHS_SHOWN: usize = 4;

pub(super) fn episodes() -> AnyView {
    let live = LiveUpdates::get();
    let limit = RwSignal::new(INITIAL_LIMIT);
    let episodes = Remote::new(move || {
        live.work.track();
        ListEpisodes {
            limit: Some(limit.get()),
        }
    });

    episodes.show(move |episodes| episodes_by_day(episodes, limit))
}

fn episodes_by_day(answer: &Episodes, limit: RwSignal<usize>) -> AnyView {
    let Episodes { episodes, total } = answer;
    if episodes.is_empty() {
        return ui::empty(
            Icon::Activity,
            t!("activity-none"),
            t!("activity-none-help"),
            NO_ACTIONS,
        );
    }

    let mut days = Vec::new();
    for same_day in episodes.chunk_by(|a, b| a.end.date() == b.end.date()) {
        let rows = items::rows(same_day.iter().map(episode_row).collect());
        days.push(ui::section(same_day[0].end.date(), String::new(), rows));
    }
    let more = controls::show_more(total - episodes.len(), limit);
    (days, more).into_any()
}

fn episode_row(episode: &Episode) -> AnyView {
    let icon = if episode.tasks > 0 {
        Icon::Agent
    } else {
        Icon::Commit
    };

    let mut counts = Vec::new();
    if episode.tasks > 0 {
        counts.push(ui::tag("", t!("episode-tasks", count = episode.tasks)));
    }
    if episode.commits > 0 {
        counts.push(ui::tag("", t!("episode-commits", count = episode.commits)));
    }

    // The first summary is the heading.
    let mut other_summaries = Vec::new();
    for summary in episode.summaries.iter().skip(1) {
        other_summaries.push(view! { <p>{summary.clone()}</p> });
    }

    let mut files: Vec<_> = episode
        .paths
        .iter()
        .take(PATHS_SHOWN)
        .map(ui::path_link)
        .collect();
    if episode.files > PATHS_SHOWN {
        let others = t!("and-more", count = episode.files - PATHS_SHOWN);
        files.push(view! { <span>{others}</span> }.into_any());
    }

    view! {
        <li class="item-row">
            <span class="kind">{icon.view()}</span>
            <div>
                <div class="headline">
                    <strong>{episode.heading()}</strong>
                    {counts}
                </div>
                {other_summaries}
                <div class="meta">{files}</div>
            </div>
        </li>
    }
    .into_any()
}
