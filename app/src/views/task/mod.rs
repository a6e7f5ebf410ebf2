//! A task's page: what an agent was told in one turn, step by step.

mod why;

use leptos::prelude::*;
use pathlore_core::agents::Client;
use pathlore_core::api::ReadTask;
use pathlore_core::retrieval::Reason;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::usage::{Fate, Moment, Step, Task, TaskUse};

use crate::data::remote::Remote;
use crate::platform::{links, router};
use crate::ui::{self, items};

/// The page at `/tasks/{id}`.
pub(crate) fn task_page() -> impl IntoView {
    ui::set_title(&t!("task"));
    let id = router::id_segment();
    let task = Remote::new(move || ReadTask { id: id.get() });
    view! { <div class="page task">{task.show(describe)}</div> }
}

fn describe(task: &Task) -> AnyView {
    let title = task.summary.clone();
    let title = title.unwrap_or_else(|| t!("activity-task", count = task.files.len()));
    ui::set_title(&title);

    let mut byline = Vec::new();
    if let (Some(name), Some(client)) = (&task.by, &task.client) {
        let client = Client::label_for(client);
        let characters: u64 = task
            .steps
            .iter()
            .map(|step| u64::from(step.characters))
            .sum();
        byline.push(ui::span("", t!("task-by", name = name, client = client)));
        byline.push(ui::span("", t!("task-sent", count = characters)));
    }
    byline.push(ui::time(task.at));

    let mut steps: Vec<_> = task.steps.iter().map(step).collect();
    if steps.is_empty() {
        let key = if task.by.is_some() {
            "task-silent"
        } else {
            "task-unrecorded"
        };
        steps.push(ui::placeholder(t!(key)));
    }
    let earlier = (!task.earlier.is_empty())
        .then(|| folded(t!("task-earlier"), task.earlier.iter().collect()));

    let file = |path| view! { <li>{ui::path_link(path)}</li> }.into_any();
    let files = if task.files.is_empty() {
        ui::placeholder(t!("task-no-files"))
    } else {
        items::rows(task.files.iter().map(file).collect())
    };
    view! {
        <header class="page-head">
            <div>
                {ui::link("muted", links::view("/activity"), t!("activity"))}
                <h1>{title}</h1>
                <div class="meta">{byline}</div>
            </div>
        </header>
        <div class="task-panes">
            <div>{earlier} {steps}</div>
            <div>
                {why::panel(task)}
                {ui::section(t!("task-files"), task.files.len().to_string(), files)}
            </div>
        </div>
    }
    .into_any()
}

fn step(step: &Step) -> AnyView {
    let is_left_out = |known: &&TaskUse| matches!(known.one.fate, Fate::CrowdedOut | Fate::Loaded);
    let (left_out, had): (Vec<_>, Vec<_>) = step.uses.iter().partition(is_left_out);

    let is_denial = had.iter().any(|known| known.one.fate == Fate::Denied);
    let mut heading = vec![ui::span(
        "name",
        if is_denial {
            t!("task-denied")
        } else {
            step.moment.label()
        },
    )];
    if step.moment != Moment::Start {
        heading.extend(step.paths.iter().map(ui::path_link));
    }
    if step.characters > 0 {
        heading.push(ui::span(
            "size",
            t!("task-characters", count = step.characters),
        ));
    }

    let had = (!had.is_empty()).then(|| items::rows(had.into_iter().map(use_row).collect()));
    let left_out = (!left_out.is_empty()).then(|| folded(t!("task-left-out"), left_out));
    view! { <section class="task-step"><header>{heading}</header> {had} {left_out}</section> }
        .into_any()
}

/// A list that starts closed.
fn folded(title: String, uses: Vec<&TaskUse>) -> AnyView {
    let title = format!("{title} ({})", uses.len());
    let rows = items::rows(uses.into_iter().map(use_row).collect());
    view! { <details><summary>{title}</summary> {rows}</details> }.into_any()
}

fn use_row(TaskUse { one, item, .. }: &TaskUse) -> AnyView {
    let mut parts = match item {
        Some(item) => vec![
            items::kind_icon(item.kind),
            ui::link("name quiet", links::item(&item.id), item.title.clone()),
        ],
        None => vec![ui::span("name muted", t!("task-captured"))],
    };
    if one.fate != Fate::Given {
        let class = if one.fate == Fate::Denied {
            "danger"
        } else {
            ""
        };
        parts.push(ui::tag(class, one.fate.label()));
    }
    if let Some(signal) = one.signal {
        let via = one.path.clone();
        let reason = Reason {
            signal,
            share: 1.0,
            via,
        };
        parts.push(ui::span("reason", reason.in_words()));
    }
    if one.characters > 0 {
        parts.push(ui::span("size", ui::number(one.characters.into())));
    }
    view! { <li class="use">{parts}</li> }.into_any()
}
