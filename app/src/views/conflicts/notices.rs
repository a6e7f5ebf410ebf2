//! What the page of an open conflict or proposal has to say: what others have done meanwhile, and
//! why the last choice was not taken.

use leptos::prelude::*;
use pathlore_core::merge::OutsideChange;
use pathlore_core::t;

use super::state::{Feedback, MergeState};
use super::steps::{Step, Steps};
use crate::platform::browser;
use crate::ui::controls::button;
use crate::ui::{self, NO_ACTIONS, notice};

pub(super) fn notices(state: MergeState, steps: Steps) -> AnyView {
    let erased = move || state.was_erased.get().then(ui::purges::erased_notice);
    let feedback = move || match state.feedback.get()? {
        Feedback::Warning(text) => Some(notice::urgent_warning(text)),
        Feedback::Failure(text) => Some(notice::danger(text, NO_ACTIONS)),
    };
    let can_rebase = Memo::new(move |_| state.session.read().can_rebase_without_loss());
    let outside = move || outside_change(state, steps, can_rebase);
    let read_only = move || {
        let is_shown = !state.may_settle.get() && !browser::is_report();
        is_shown.then(|| notice::info(t!("settled-by-editors"), NO_ACTIONS))
    };
    (read_only, erased, outside, feedback).into_any()
}

/// Warns of what someone else has done since the work began, and offers a way to catch up.
fn outside_change(state: MergeState, steps: Steps, can_rebase: Memo<bool>) -> Option<AnyView> {
    let latest = state.latest.get()?;
    let notice = match state.with_inputs(|session| session.outside_change(&latest))? {
        OutsideChange::Resolved(resolution) => {
            let outcome = latest.outcome_label(resolution);
            let who = resolution.stamp.who();
            let text = t!("settled-meanwhile", who = who, outcome = outcome);
            let discard = steps.button("small", t!("drop-typing-yes"), Step::StartOver);
            notice::warning(text, discard)
        }
        OutsideChange::DraftReplaced => {
            let text = t!("draft-replaced", who = latest.mine.updated.who());
            let start_over = steps.button("small", t!("start-over"), Step::StartOver);
            notice::warning(text, start_over)
        }
        OutsideChange::ItemChanged => {
            let text = t!("changed-meanwhile", who = latest.current.updated.who());
            if can_rebase.get() {
                let rebase = move || state.rebase(&latest);
                notice::warning(text, button("small", t!("take-in"), rebase))
            } else {
                notice::warning(format!("{text} {}", t!("finish-first")), NO_ACTIONS)
            }
        }
    };
    Some(notice)
}
