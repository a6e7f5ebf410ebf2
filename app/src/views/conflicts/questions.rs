//! The list of a merge's questions, which can be answered by pointer or by keyboard.

use leptos::prelude::*;
use pathlore_core::browse::SideNames;
use pathlore_core::merge::{Alternatives, MergeAnswer, Pick, Question};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::state::MergeState;
use super::steps::{Step, Steps};
use crate::platform::keyboard;
use crate::ui;
use crate::ui::controls::{button, toggle};
use crate::ui::icon::Icon;

const QUESTIONS_PER_PAGE: usize = 10;

/// A question shows at most this many characters of each side.
const MAX_SHOWN_CHARS: usize = 400;

#[component]
pub(super) fn Questions(state: MergeState, steps: Steps, remaining: Memo<usize>) -> impl IntoView {
    keyboard::on_key(move |key| handle_key(state, steps, key));

    let progress = move || {
        let total = state.question_count();
        t!("remaining", count = remaining.get(), total = total)
    };
    let hints = move || (state.question_count() > 0).then(|| key_hints(state.names()));
    view! {
        <section class="block">
            <header>
                <h2 class="remaining" role="status">{progress}</h2>
                {hints}
            </header>
            <QuestionPage state steps />
        </section>
    }
}

/// Returns whether the key was used.
fn handle_key(state: MergeState, steps: Steps, key: &str) -> bool {
    let cursor = state.cursor.get_untracked();
    let last = untrack(|| state.question_count()).saturating_sub(1);
    match key {
        "j" => state.cursor.set((cursor + 1).min(last)),
        "k" => state.cursor.set(cursor.saturating_sub(1)),
        "t" => steps.take(Step::Pick(cursor, Pick::Current)),
        "m" => steps.take(Step::Pick(cursor, Pick::Mine)),
        "b" => steps.take(Step::Pick(cursor, Pick::Both)),
        _ => return false,
    }
    true
}

fn key_hints(names: SideNames) -> AnyView {
    let hint = |keys: &[&'static str], meaning: String| {
        let keys = keys.iter().map(|key| view! { <kbd>{*key}</kbd> });
        view! { <span>{keys.collect_view()} {meaning}</span> }
    };
    view! {
        <span class="keys muted">
            {hint(&["j", "k"], t!("key-move"))}
            {hint(&["t"], names.current)}
            {hint(&["m"], names.mine)}
            {hint(&["b"], t!("key-both"))}
        </span>
    }
    .into_any()
}

/// The page of questions that holds the cursor, between buttons for the pages on either side.
#[component]
fn QuestionPage(state: MergeState, steps: Steps) -> impl IntoView {
    let page = Memo::new(move |_| state.cursor.get() / QUESTIONS_PER_PAGE);
    move || {
        let start = page.get() * QUESTIONS_PER_PAGE;
        let end = start + QUESTIONS_PER_PAGE;
        let mut rows = Vec::new();
        for index in start..end {
            if let Some(question) = state.question(index) {
                rows.push(view! { <QuestionRow state steps index question /> }.into_any());
            }
        }

        let jump =
            |label: String, index: usize| button("more", label, move || state.cursor.set(index));
        let earlier = (start > 0).then(|| jump(t!("questions-earlier"), start - 1));
        let later = (end < state.question_count()).then(|| jump(t!("questions-later"), end));
        let list = (!rows.is_empty()).then(|| ui::items::rows(rows));
        (earlier, list, later)
    }
}

#[component]
fn QuestionRow(state: MergeState, steps: Steps, index: usize, question: Question) -> impl IntoView {
    let alternatives = state.with_inputs(|session| session.alternatives(question));
    let names = state.names();
    let answer = Memo::new(move |_| state.session.read().answer(question));

    let pick_button = |pick: Pick, label: String| {
        let is_picked = Signal::derive(move || answer.get() == Some(MergeAnswer::Picked(pick)));
        toggle(
            label,
            is_picked,
            Box::new(move || steps.take(Step::Pick(index, pick))),
        )
    };
    let typed_tag = move || {
        let is_typed = answer.get() == Some(MergeAnswer::Typed);
        is_typed.then(|| ui::tag("success", t!("typed")))
    };
    view! {
        <li
            class="question"
            class:current=move || state.cursor.get() == index
            class:answered=move || answer.get().is_some()
            on:pointerdown=move |_| state.cursor.set(index)
        >
            <span class="state">{Icon::Check.view()}</span>
            <strong>{question.field().label()}</strong>
            {side("theirs", names.current.clone(), &alternatives.current, &alternatives)}
            {side("mine", names.mine.clone(), &alternatives.mine, &alternatives)}
            <div class="actions edits">
                {typed_tag}
                {pick_button(Pick::Current, t!("take-side", name = names.current))}
                {pick_button(Pick::Mine, t!("take-side", name = names.mine))}
                {question.allows_both().then(|| pick_button(Pick::Both, t!("take-both")))}
            </div>
        </li>
    }
}

/// One side's `text`, marked between the words that surround it.
fn side(class: &'static str, label: String, text: &str, alternatives: &Alternatives) -> AnyView {
    let text = match text.trim_end_matches('\n') {
        "" => t!("removed-text"),
        text => text.chars().take(MAX_SHOWN_CHARS).collect(),
    };
    view! {
        <p class=class>
            <span>{label}</span>
            {alternatives.before.clone()}
            <mark>{text}</mark>
            {alternatives.after.clone()}
        </p>
    }
    .into_any()
}
