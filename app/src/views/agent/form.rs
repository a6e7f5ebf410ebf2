//! The form in which the user chooses files, a task, a client and limits.

use leptos::prelude::*;
use pathlore_core::agents::Client;
use pathlore_core::path::WorkspacePath;
use pathlore_core::retrieval::{ContextRequest, Depth, SMALLEST_BUDGET};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::inputs::Inputs;
use crate::ui::controls::{select, toggle};
use crate::ui::path_picker::PathList;

/// `matching_hint` is shown under the task, and says how the task is matched with items.
#[component]
pub(super) fn InputForm(inputs: Inputs, matching_hint: Signal<String>) -> impl IntoView {
    let request = inputs.request;
    let initial_intent = request.get_untracked().intent.unwrap_or_default();
    let set_intent = move |event| request.write().intent = Some(event_target_value(&event));

    view! {
        <div class="asking card">
            <PathsField request />
            <label class="field">
                <span>{t!("agent-task")}</span>
                <textarea
                    name="intent"
                    rows="2"
                    placeholder=t!("agent-task-placeholder")
                    prop:value=initial_intent
                    on:input=set_intent
                ></textarea>
                <small>{matching_hint}</small>
            </label>
            <div class="limits">
                {client_select(inputs.client)}
                <LimitFields inputs />
            </div>
        </div>
    }
    .into_any()
}

/// The request's paths, which follow what is typed as its task does.
#[component]
fn PathsField(request: RwSignal<ContextRequest>) -> impl IntoView {
    let list = PathList::new();
    let initial = request.get_untracked().paths;
    list.reset(initial.iter().map(ToString::to_string).collect(), false);

    Effect::new(move || {
        let paths = list.paths();
        let paths: Vec<WorkspacePath> = paths.iter().filter_map(|path| path.parse().ok()).collect();
        if paths != request.read_untracked().paths {
            request.write().paths = paths;
        }
    });
    list.view(t!("agent-paths"), t!("add-path"), None)
}

/// Chooses between `get_context`, whose value is the empty string, and each client's hook.
fn client_select(client: RwSignal<Option<Client>>) -> AnyView {
    let mut options = vec![(String::new(), t!("agent-any-client"))];
    for client in Client::ALL {
        if client.takes_hook_context() {
            let text = t!("agent-hook-of", client = client.label());
            options.push((client.as_str().to_owned(), text));
        }
    }

    let selected = Signal::derive(move || client.get().map_or("", Client::as_str).to_owned());
    let choose = Callback::new(move |name: String| client.set(Client::from_spelling(&name)));
    select(t!("agent-client"), options, selected, choose)
}

/// The depth and the budget. They are hidden while a hook is shown, since a hook chooses its own.
#[component]
fn LimitFields(inputs: Inputs) -> impl IntoView {
    let request = inputs.request;
    let is_hook = move || inputs.client.get().is_some();

    let chosen_depth = Memo::new(move |_| request.read().depth.unwrap_or_default());
    let mut depth_toggles = Vec::new();
    for &depth in Depth::ALL {
        let is_chosen = Signal::derive(move || chosen_depth.get() == depth);
        let choose = Box::new(move || request.write().depth = Some(depth));
        depth_toggles.push(toggle(depth.label(), is_chosen, choose));
    }

    let initial_budget = match request.read_untracked().budget {
        Some(budget) => budget.to_string(),
        None => String::new(),
    };
    let default_budget = move || chosen_depth.get().default_budget().to_string();
    let set_budget = move |event| request.write().budget = event_target_value(&event).parse().ok();

    view! {
        <div class="field" hidden=is_hook role="group" aria-label=t!("agent-depth")>
            <span>{t!("agent-depth")}</span>
            <div class="segmented">{depth_toggles}</div>
        </div>
        <label class="field" hidden=is_hook>
            <span>{t!("agent-budget")}</span>
            <input
                name="budget"
                type="number"
                min=SMALLEST_BUDGET
                step="500"
                placeholder=default_budget
                prop:value=initial_budget
                on:input=set_budget
            />
        </label>
    }
}
