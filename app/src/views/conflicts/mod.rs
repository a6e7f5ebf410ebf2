//! Saves that wait for a decision: the list of them, the page on which a conflict is merged, and the
//! page on which a proposal is accepted or declined.

mod list;
mod merge;
mod notices;
mod proposal;
mod questions;
mod record;
mod state;
mod steps;

use leptos::prelude::*;
use pathlore_core::api::ReadConflict;
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::t;

pub(crate) use self::list::list_page;
use self::merge::MergePage;
use self::state::MergeState;
use self::steps::Steps;
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::data::settling;
use crate::platform::router;
use crate::ui;

/// What the page of one conflict shows.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// Restored work stays off the screen until it is known to hold no purged secret.
    Checking,
    /// Asks whether to show typed text that may still hold one.
    InDoubt,
    Merge,
    Proposal,
    Record,
}

/// The page of the conflict or the proposal in the address.
pub(crate) fn conflict_page() -> impl IntoView {
    let live = LiveUpdates::get();
    let id = router::id_segment();
    move || {
        let call = ReadConflict { id: id.get() };
        let latest = Remote::new(move || {
            live.conflicts.track();
            call.clone()
        });
        latest.show_first(move |conflict| page(conflict, latest))
    }
}

fn page(conflict: &Conflict, latest: Remote<Conflict>) -> AnyView {
    let state = MergeState::new(conflict, latest);
    let steps = Steps::new(state);
    Effect::new(move || {
        if let Some(latest) = latest.get() {
            let title = &latest.current.content.title;
            ui::set_title(&if latest.proposal {
                t!("proposal-title", title = title)
            } else {
                t!("conflict-title", title = title)
            });
        }
    });

    // A merge that was begun goes on, even if the item has become a strict rule since.
    let has_merge = state.session.read_untracked().has_typed_text();
    let is_proposal = (conflict.proposal && !has_merge) || state.is_editing.get_untracked();
    let stage = Memo::new(move |_| {
        // Typed text outlives the conflict: only its author may drop it.
        if state.is_settled() && !state.has_typed_text() {
            Stage::Record
        } else if !state.is_checked.get() {
            Stage::Checking
        } else if state.originals.read().is_in_doubt {
            Stage::InDoubt
        } else if is_proposal {
            Stage::Proposal
        } else {
            Stage::Merge
        }
    });

    let id = conflict.id.clone();
    let draw = move || {
        let stage = stage.get();
        untrack(|| match stage {
            Stage::Checking => ui::remote::skeleton(),
            Stage::InDoubt => doubt_page(state),
            Stage::Merge => view! { <MergePage state steps /> }.into_any(),
            Stage::Proposal => proposal::proposal_page(state, steps),
            Stage::Record => {
                settling::discard(&id);
                latest.show(record::settled_page)
            }
        })
    };
    (draw, steps.dialog()).into_any()
}

fn doubt_page(state: MergeState) -> AnyView {
    let show = move || state.originals.write().is_in_doubt = false;
    let question = ui::purges::question(show, move || state.start_over());
    view! { <div class="page">{question}</div> }.into_any()
}
