//! The row of counts at the top of the Overview, each of which links to the page behind it.

use leptos::prelude::*;
use pathlore_core::api::Status;
use pathlore_core::t;

use crate::platform::{browser, links};

/// The length to which a commit's id is cut.
const SHORT_COMMIT_LENGTH: usize = 7;

pub(super) fn figures(status: &Status) -> AnyView {
    let Status {
        rules,
        memories,
        skills,
        open_conflicts,
        ..
    } = *status;
    let items = rules + memories + skills;
    let commits = status.work.as_ref().map_or(0, |work| work.commits as usize);
    let tasks = status.work.as_ref().map_or(0, |work| work.tasks as usize);

    let kinds = t!(
        "kinds-count",
        rules = rules,
        memories = memories,
        skills = skills
    );
    let waiting = if browser::is_report() {
        let detail = t!("conflicts-figure", count = open_conflicts);
        figure("/conflicts", t!("open-conflicts"), open_conflicts, detail)
    } else {
        let detail = t!("inbox-figure", count = status.inbox);
        figure("/inbox", t!("inbox"), status.inbox, detail)
    };
    view! {
        <div class="figures">
            {figure("/knowledge", t!("figure-items"), items, kinds)}
            {figure("/coupling", t!("figure-commits"), commits, git_state(status))}
            {figure("/activity", t!("figure-tasks"), tasks, latest_work(status))}
            {waiting}
        </div>
    }
    .into_any()
}

fn figure(path: &str, name: String, value: usize, detail: String) -> AnyView {
    view! {
        <a class="figure card" href=links::view(path)>
            <span>{name}</span>
            <strong>{t!("number", value = value)}</strong>
            <small>{detail}</small>
        </a>
    }
    .into_any()
}

/// Says how far git's history has been read, and when.
fn git_state(status: &Status) -> String {
    let Some(work) = &status.work else {
        return t!("cochange-unavailable");
    };
    let Some(git) = &status.git else {
        return if work.commits > 0 {
            t!("git-sent")
        } else {
            t!("git-unread")
        };
    };

    let key = if git.shallow {
        "git-read-shallow"
    } else {
        "git-read"
    };
    t!(
        key,
        branch = git.branch.as_deref().unwrap_or("HEAD"),
        commit = git.tip.get(..SHORT_COMMIT_LENGTH).unwrap_or_default(),
        time = git.read_at.ago(browser::now())
    )
}

/// Says when work was last recorded, or that no agent has recorded any.
fn latest_work(status: &Status) -> String {
    if let Some(work) = &status.work
        && work.tasks > 0
        && let Some(latest) = work.latest
    {
        t!("work-latest", time = latest.ago(browser::now()))
    } else {
        t!("work-none")
    }
}
