//! The steps that can drop typed text or change which edits are denied, and the question that is
//! asked before one does.

use leptos::prelude::*;
use pathlore_core::merge::conflict::Choice;
use pathlore_core::merge::{Difference, MergeAnswer, Pick};
use pathlore_core::t;

use super::state::MergeState;
use crate::ui::controls::{button, modal};
use crate::ui::diff;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Resolve(Choice),
    /// Answer the question at this index.
    Pick(usize, Pick),
    StartOver,
}

/// Takes steps, but asks first if one does more than its button says. Every button that could goes
/// through this.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    state: MergeState,
    /// The step that the dialog is asking about.
    pending: RwSignal<Option<Step>>,
}

impl Steps {
    pub(super) fn new(state: MergeState) -> Self {
        Self {
            state,
            pending: RwSignal::new(None),
        }
    }

    pub(super) fn take(self, step: Step) {
        if untrack(|| self.drops_typing(step) || self.enforcement_change(step).is_some()) {
            self.pending.set(Some(step));
        } else {
            self.take_unasked(step);
        }
    }

    pub(super) fn button(self, class: &'static str, label: String, step: Step) -> AnyView {
        button(class, label, move || self.take(step))
    }

    fn drops_typing(self, step: Step) -> bool {
        let state = self.state;
        match step {
            Step::Resolve(Choice::Reload) | Step::StartOver => state.has_typed_text(),
            Step::Resolve(choice) => state.session.read().is_typing_dropped_by(choice),
            Step::Pick(index, pick) => state.question(index).is_some_and(|question| {
                let is_possible = pick != Pick::Both || question.allows_both();
                is_possible && state.session.read().answer(question) == Some(MergeAnswer::Typed)
            }),
        }
    }

    /// The whole effect of `step`, if it changes which edits are denied.
    fn enforcement_change(self, step: Step) -> Option<Difference> {
        let Step::Resolve(choice) = step else {
            return None;
        };
        let effect = self.state.session.read_untracked().effect_of(choice);
        effect.changes_enforcement().then_some(effect)
    }

    fn take_unasked(self, step: Step) {
        match step {
            Step::Resolve(choice) => self.state.resolve(choice),
            Step::Pick(index, pick) => self.state.pick(index, pick),
            Step::StartOver => self.state.start_over(),
        }
    }

    /// Is open while a step waits for an answer.
    pub(super) fn dialog(self) -> AnyView {
        let close = move || self.pending.set(None);
        let draw = move || {
            let step = self.pending.get()?;
            let explanation = match step {
                Step::Pick(..) => t!("drop-typing-part"),
                Step::Resolve(_) | Step::StartOver => t!("drop-typing-all"),
            };
            let explanation =
                untrack(|| self.drops_typing(step)).then(|| view! { <p>{explanation}</p> });
            let effect = self.enforcement_change(step);
            let (title, yes) = match effect {
                Some(_) => (t!("change-denials-title"), t!("change-denials-yes")),
                None => (t!("drop-typing-title"), t!("drop-typing-yes")),
            };
            let go_on = move || {
                close();
                self.take_unasked(step);
            };
            let body = view! {
                {explanation}
                {effect.map(diff::difference)}
                <div class="actions">
                    {button("", t!("drop-typing-no"), close)}
                    {button("danger", yes, go_on)}
                </div>
            };
            let on_close = Callback::new(move |()| close());
            Some(modal(title, body.into_any(), on_close))
        };
        draw.into_any()
    }
}
