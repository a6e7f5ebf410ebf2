//! The audit's suggestions, each with its evidence and what can be done about it.

use leptos::prelude::*;
use pathlore_core::api::ListSuggestions;
use pathlore_core::audit::{Judgement, Suggestion, Verdict};
use pathlore_core::item::{ItemId, Mention};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::actions::Actions;
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::links;
use crate::ui::controls::button;
use crate::ui::{self, NO_ACTIONS, controls, items, notice};

/// How many suggestions are listed until the user asks for more.
const INITIAL_LIMIT: usize = 3;

/// Draws nothing while there are no suggestions.
#[component]
pub(super) fn SuggestionList() -> impl IntoView {
    let live = LiveUpdates::get();
    let limit = RwSignal::new(INITIAL_LIMIT);
    let actions = Actions::new();
    let answer = Remote::new(move || {
        live.items.track();
        live.work.track();
        live.verdicts.track();
        ListSuggestions {
            limit: Some(limit.get()),
        }
    });

    let load_error = move || Some(notice::danger(answer.error()?.message, NO_ACTIONS));
    let section = move || {
        let answer = answer.get().filter(|answer| answer.total > 0)?;
        let rows = answer
            .suggestions
            .iter()
            .map(|suggestion| row(suggestion, actions));
        let more = controls::show_more(answer.total - answer.suggestions.len(), limit);
        let body = (items::rows(rows.collect()), more).into_any();
        let count = t!("suggestions-aside", count = answer.total);
        Some(ui::section(t!("suggestions"), count, body))
    };
    (load_error, actions.view(), section)
}

fn row(suggestion: &Suggestion, actions: Actions) -> AnyView {
    let task_tag = suggestion.task.then(|| ui::tag("accent", t!("tag-task")));
    let mut subjects = Vec::new();
    for (index, item) in suggestion.items.iter().enumerate() {
        subjects.push(subject(item, suggestion.quotes.get(index)));
    }

    view! {
        <li class="suggestion">
            <div>
                <div class="headline">
                    {ui::tag("warning", suggestion.concern.label())}
                    {task_tag}
                    {ui::span("muted", suggestion.evidence.clone())}
                </div>
                <ul>{subjects}</ul>
            </div>
            <div class="actions edits">
                {remedy(suggestion, actions)}
                {verdict_buttons(suggestion, actions)}
            </div>
        </li>
    }
    .into_any()
}

/// An item that a suggestion is about, with the words in question unless they are just its title.
fn subject(item: &Mention, quote: Option<&String>) -> AnyView {
    let quote = quote
        .filter(|quote| !quote.is_empty() && **quote != item.title)
        .map(|quote| view! { <q>{quote.clone()}</q> });
    view! {
        <li>
            {items::kind_icon(item.kind)}
            {ui::link("quiet", links::item(&item.id), item.title.clone())}
            {quote}
        </li>
    }
    .into_any()
}

/// A button that applies the suggestion's fix, or a link to the editor if it has none.
fn remedy(suggestion: &Suggestion, actions: Actions) -> AnyView {
    let Some(fix) = suggestion.fix.clone() else {
        let editor = format!("{}/edit", links::item(&suggestion.items[0].id));
        return ui::link("button small", editor, t!("edit"));
    };
    button("small", fix.label.clone(), move || actions.fix(fix.clone()))
}

fn verdict_buttons(suggestion: &Suggestion, actions: Actions) -> Vec<AnyView> {
    // A suggestion's id has the same form as an item's.
    let Ok(id) = suggestion.id.parse::<ItemId>() else {
        return Vec::new();
    };

    let mut buttons = Vec::new();
    for &verdict in Verdict::ALL {
        // `Refresh` makes the suggestion a task for an agent, which this one already is.
        if verdict == Verdict::Refresh && suggestion.task {
            continue;
        }
        let id = id.clone();
        let title = suggestion.items[0].title.clone();
        let judgement = Judgement {
            verdict,
            state: suggestion.state.clone(),
        };
        let judge = move || actions.judge(id.clone(), judgement.clone(), title.clone());
        buttons.push(button("small quiet", verdict.label(), judge));
    }
    buttons
}
