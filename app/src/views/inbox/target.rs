//! The dialog that chooses the item to merge into or to supersede, and shows what that would do.

use leptos::prelude::*;
use pathlore_core::inbox::{Action, Decision, Effect};
use pathlore_core::item::{Item, ItemId, Mention};
use pathlore_core::t;
use web_sys::KeyboardEvent;

use super::dialogs::form;
use super::state::{Entry, Inbox};
use crate::data;
use crate::data::remote::Remote;
use crate::ui::icon::Icon;
use crate::ui::{self, NO_ACTIONS, diff, items, notice};

const MAX_CHOICES: usize = 5;

/// Returns the dialog's title and its body.
pub(super) fn dialog(inbox: Inbox, entries: Vec<Entry>, action: Action) -> (String, AnyView) {
    let typed = RwSignal::new(String::new());
    let choices = follow_choices(typed, entries.clone());
    let position = RwSignal::new(0);
    let chosen = Memo::new(move |_| Some(choices.read().get(position.get())?.id.clone()));
    let loaded = data::items::follow(Signal::derive(move || Some(chosen.get()?.to_string())));
    // While another item loads, the last one is still there, and must not be taken for it.
    let target = move || {
        loaded
            .get()
            .filter(|item| Some(&item.id) == chosen.read().as_ref())
    };

    let on_input = move |event| {
        typed.set(event_target_value(&event));
        position.set(0);
    };
    let on_key = move |event: KeyboardEvent| {
        let count = choices.read_untracked().len().max(1);
        let step = match event.key().as_str() {
            "ArrowDown" => 1,
            "ArrowUp" => count - 1,
            _ => return,
        };
        event.prevent_default();
        position.update(|position| *position = (*position + step) % count);
    };
    let rows = move || {
        let mentions = choices.get().into_iter().enumerate();
        mentions
            .map(|(own, item)| choice(item, own, position))
            .collect_view()
    };
    let previewed = entries.clone();
    let preview = move || match target() {
        Some(target) => Some(preview(&previewed, action, &target)),
        None if choices.read().is_empty() => Some(ui::placeholder(t!("inbox-target-none"))),
        None => None,
    };
    let fields = view! {
        <label class="search-box">
            {Icon::Search.view()}
            <input
                name="target"
                autocomplete="off"
                placeholder=t!("inbox-target-find")
                aria-label=t!("inbox-target-find")
                on:input=on_input
                on:keydown=on_key
            />
        </label>
        <div class="choices">{rows}</div>
        <div class="outcome" aria-live="polite">{preview}</div>
    };

    let submit = move || {
        let target = untrack(target).ok_or_else(|| t!("inbox-target-choose"))?;
        outcome(&entries, action, &target)?;
        inbox.decide(&entries, &|entry| {
            Decision::on(entry, action).with_target(&target)
        });
        Ok(())
    };
    let (title, verb) = match action {
        Action::Merge => (t!("inbox-merge-title"), t!("inbox-merge")),
        _ => (t!("inbox-supersede-title"), t!("inbox-supersede")),
    };
    (
        title,
        form(inbox, "target", fields.into_any(), verb, Box::new(submit)),
    )
}

/// The items that match what was typed, or until then those that resemble the entries.
fn follow_choices(typed: RwSignal<String>, entries: Vec<Entry>) -> Memo<Vec<Mention>> {
    let search = move || data::items::search_unless_blank(typed.get(), 2 * MAX_CHOICES);
    let results = Remote::optional(search);
    Memo::new(move |_| {
        let mut choices: Vec<Mention> = Vec::new();
        let mut offer = |id: &ItemId, kind, title: &String| {
            let is_own = entries.iter().any(|entry| entry.item.id == *id);
            if !is_own && choices.len() < MAX_CHOICES && choices.iter().all(|one| one.id != *id) {
                let (id, title) = (id.clone(), title.clone());
                choices.push(Mention { id, kind, title });
            }
        };
        if typed.read().trim().is_empty() {
            for similar in entries.iter().flat_map(|entry| &entry.similar) {
                if !similar.captured {
                    offer(&similar.id, similar.kind, &similar.title);
                }
            }
        } else if let Some(results) = results.get() {
            for item in &results.found.items {
                if item.superseded_by.is_none() {
                    offer(&item.id, item.kind, &item.title);
                }
            }
        }
        choices
    })
}

fn choice(item: Mention, own: usize, position: RwSignal<usize>) -> AnyView {
    view! {
        <button
            type="button"
            aria-pressed=move || (position.get() == own).to_string()
            on:click=move |_| position.set(own)
        >
            {items::kind_icon(item.kind)}
            {ui::span("name", item.title)}
        </button>
    }
    .into_any()
}

/// `target` once all the entries have been merged into it, or why the action is not possible.
fn outcome(entries: &[Entry], action: Action, target: &Item) -> Result<Item, String> {
    let mut target = target.clone();
    for entry in entries {
        let effect = Decision::on(entry, action).effect(entry, Some(&target));
        if let Effect::MergeInto(content) = effect.map_err(|error| error.to_string())? {
            target.content = content;
        }
    }
    Ok(target)
}

fn preview(entries: &[Entry], action: Action, target: &Item) -> AnyView {
    let content = &target.content;
    match outcome(entries, action, target) {
        Err(cause) => notice::warning(cause, NO_ACTIONS),
        Ok(_) if action == Action::Supersede => view! {
            <p>{t!("inbox-supersede-effect", title = content.title)}</p>
            <blockquote>{ui::prose(&content.body, ui::source_file(content).as_ref())}</blockquote>
        }
        .into_any(),
        Ok(merged) if merged.content == *content => ui::placeholder(t!("inbox-merge-nothing")),
        Ok(merged) => diff::changes(content, &merged.content),
    }
}
