//! The page of an open conflict: the three versions, a question for each overlap, and the editable
//! result.

use leptos::prelude::*;
use pathlore_core::merge::Question;
use pathlore_core::merge::conflict::Choice;
use pathlore_core::t;

use super::notices::notices;
use super::questions::Questions;
use super::record;
use super::state::MergeState;
use super::steps::{Step, Steps};
use crate::ui::{self, merge_panes};

#[component]
pub(super) fn MergePage(state: MergeState, steps: Steps) -> impl IntoView {
    let remaining = Memo::new(move |_| state.session.read().remaining());

    let panes = move || state.with_inputs(merge_panes::panes);
    Effect::new(move || {
        let hunk = match state.question(state.cursor.get()) {
            Some(Question::Body { hunk, .. }) => Some(hunk),
            Some(Question::Field(_)) | None => None,
        };
        // By the next frame, the panes have been drawn.
        request_animation_frame(move || merge_panes::highlight(hunk));
    });

    let heading = move || {
        let actions = view! { <Actions state steps remaining /> }.into_any();
        state.with_inputs(|session| record::heading(&session.sides().current.mention(), actions))
    };
    let work = move || {
        state.may_settle.get().then(|| {
            view! {
                <Questions state steps remaining />
                <ResultEditor state />
            }
        })
    };
    let attempts = move || Some(record::attempts(&*state.latest.get()?));
    view! {
        <div class="page wide merge">
            {heading}
            {notices(state, steps)}
            {panes}
            {work}
            {attempts}
        </div>
    }
}

/// The three ways to resolve the conflict. Once it is settled, only the merge can still be sent.
#[component]
fn Actions(state: MergeState, steps: Steps, remaining: Memo<usize>) -> impl IntoView {
    let is_settled = Memo::new(move |_| state.is_settled());
    let keep_one_side = move || {
        if is_settled.get() {
            return None;
        }
        let names = state.names();
        let keep_current = t!("keep-current", name = names.current);
        let keep_refused = t!("keep-refused", name = names.mine);
        Some((
            steps.button("", keep_current, Step::Resolve(Choice::Reload)),
            steps.button("", keep_refused, Step::Resolve(Choice::KeepMine)),
        ))
    };

    let is_unfinished = move || remaining.get() > 0;
    let label = move || {
        if !is_unfinished() && state.session.read().result().deleted {
            t!("save-merge-deleted")
        } else {
            t!("save-merge")
        }
    };
    view! {
        {keep_one_side}
        <button
            class="button primary"
            disabled=is_unfinished
            on:click=move |_| steps.take(Step::Resolve(Choice::Merge))
        >
            {label}
        </button>
    }
}

/// The merged title and body, for editing by hand.
#[component]
fn ResultEditor(state: MergeState) -> impl IntoView {
    let session = state.session;
    let source = ui::source_file(&session.read_untracked().sides().current.content);
    let title = move || session.read().result().title;
    let set_title = move |event| session.write().set_title(event_target_value(&event));
    let body = Memo::new(move |_| session.read().body().to_owned());
    let set_body = Callback::new(move |text| session.write().set_body(text));
    view! {
        <label class="field">
            <span>{t!("result-title")}</span>
            <input name="title" prop:value=title on:input=set_title />
        </label>
        {ui::fields::markdown(t!("result"), body.into(), set_body, source)}
    }
}
