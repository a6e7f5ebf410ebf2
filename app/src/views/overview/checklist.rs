//! The first steps in a new workspace. Each is ticked off once the workspace shows it was taken.

use leptos::prelude::*;
use pathlore_core::api::Status;
use pathlore_core::cochange::Totals;
use pathlore_core::item::Origin;
use pathlore_core::t;

use crate::data::remote::Remote;
use crate::data::viewer::Viewer;
use crate::platform::links;
use crate::platform::storage::WebStorage;
use crate::ui::controls::button;
use crate::ui::icon::Icon;
use crate::ui::undo::UndoNotice;
use crate::ui::{self, items};

/// The key in local storage that keeps the checklist hidden.
const HIDDEN_KEY: &str = "checklist-hidden";

thread_local! {
    /// Tells the checklist that it has been hidden or brought back. An undo can come after the
    /// Overview has been drawn anew, so this cannot belong to the view.
    static HIDDEN_CHANGED: ArcTrigger = ArcTrigger::new();
}

fn is_hidden() -> bool {
    HIDDEN_CHANGED.with(Track::track);
    WebStorage::Local.load(HIDDEN_KEY) == Some(true)
}

fn set_hidden(is_hidden: bool) {
    WebStorage::Local.save(HIDDEN_KEY, &is_hidden);
    HIDDEN_CHANGED.with(Notify::notify);
}

struct Step {
    /// The key of the step's title in the catalogue. Its `.help` attribute explains the step.
    message_key: &'static str,
    is_done: bool,
    /// The command or link that takes the step.
    action: AnyView,
}

/// Draws nothing once every step is done, or the user has hidden the list.
#[component]
pub(super) fn Checklist(status: Remote<Status>) -> impl IntoView {
    let is_on_team_server = Viewer::get().is_on_team_server();
    let undo_notice = UndoNotice::get();
    let hide = move || {
        set_hidden(true);
        undo_notice.offer_in_browser(t!("checklist-hidden"), || set_hidden(false));
    };

    move || {
        let status = status.get()?;
        if is_hidden() {
            return None;
        }

        let steps = steps(&status, status.work.as_ref()?, is_on_team_server);
        let done = steps.iter().filter(|step| step.is_done).count();
        if done == steps.len() {
            // Otherwise the list would return when an agent's note is no longer a recent change.
            WebStorage::Local.save(HIDDEN_KEY, &true);
            return None;
        }

        let progress = t!("checklist-done", done = done, count = steps.len());
        let rows = (1..)
            .zip(steps)
            .map(|(number, step)| step_row(number, step));
        let body = vec![
            items::rows(rows.collect()),
            button("small quiet", t!("checklist-hide"), hide),
        ];
        let section = ui::section(t!("checklist"), progress, body.into_any());
        Some(view! { <div class="checklist edits">{section}</div> })
    }
}

fn steps(status: &Status, work: &Totals, is_on_team_server: bool) -> [Step; 3] {
    let command = |line: &str| ui::span("command code", line.to_owned());
    let history_command = if is_on_team_server {
        "pathlore push"
    } else {
        "pathlore sync"
    };
    let new_item = links::view("/items/new");
    let has_agent_note = status
        .recent
        .iter()
        .any(|item| item.updated.origin == Origin::Agent);

    [
        Step {
            message_key: "step-history",
            is_done: work.commits + work.tasks > 0,
            action: command(history_command),
        },
        Step {
            message_key: "step-note",
            is_done: status.has_written_item,
            action: ui::link("button primary small", new_item, t!("first-item")),
        },
        Step {
            message_key: "step-agent",
            is_done: work.tasks > 0 || has_agent_note,
            action: command("pathlore setup"),
        },
    ]
}

fn step_row(number: usize, step: Step) -> AnyView {
    let (mark, action) = if step.is_done {
        (Icon::Check.view(), ui::tag("success", t!("done")))
    } else {
        (number.to_string().into_any(), step.action)
    };
    let help = t!(&format!("{}.help", step.message_key));
    view! {
        <li class="plain-row">
            <span class="number">{mark}</span>
            <div>
                <strong>{t!(step.message_key)}</strong>
                <p>{help}</p>
            </div>
            {action}
        </li>
    }
    .into_any()
}
