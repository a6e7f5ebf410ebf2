//! The page of an open proposal: who asks for what, all that accepting would do, and the fields for
//! editing it first.

use leptos::prelude::*;
use pathlore_core::item::{Content, Edit};
use pathlore_core::merge::conflict::Choice;
use pathlore_core::merge::{MergeSession, Proposal, ProposalKind, Sides};
use pathlore_core::t;
use web_sys::SubmitEvent;

use super::notices::notices;
use super::record;
use super::state::MergeState;
use super::steps::{Step, Steps};
use crate::ui::controls::button;
use crate::ui::{self, proposal};

pub(super) fn proposal_page(state: MergeState, steps: Steps) -> AnyView {
    let draw = move || {
        if state.is_editing.get() {
            untrack(|| editing_page(state, steps))
        } else {
            state.with_inputs(|session| reading_page(session.sides(), state, steps))
        }
    };
    draw.into_any()
}

fn proposal_of(sides: &Sides) -> Proposal {
    Proposal::new(&sides.base, &sides.current, &sides.mine.content)
}

fn reading_page(sides: &Sides, state: MergeState, steps: Steps) -> AnyView {
    let proposal = proposal_of(sides);
    let decline = steps.button("", t!("proposal-decline"), Step::Resolve(Choice::Reload));
    let edit = (!proposal.accepted.deleted)
        .then(|| button("", t!("proposal-edit"), move || state.start_editing()));

    let (class, label) = if proposal.kind == ProposalKind::Delete {
        ("danger", t!("proposal-accept-deletion"))
    } else if proposal.undone.is_empty() {
        ("primary", t!("proposal-accept"))
    } else {
        ("danger", t!("proposal-accept-undoing"))
    };
    let (choice, acceptance) = proposal.acceptance();
    let accept = button(class, label, move || state.send(choice, acceptance.clone()));

    let attempts = move || Some(record::attempts(&*state.latest.get()?));
    view! {
        <div class="page proposal">
            {record::heading(&sides.current.mention(), (decline, edit, accept).into_any())}
            {notices(state, steps)}
            {proposal::request(&sides.base, &sides.mine)}
            {proposal::effect(&sides.base, &sides.current, &proposal)}
            {attempts}
        </div>
    }
    .into_any()
}

fn editing_page(state: MergeState, steps: Steps) -> AnyView {
    let edited = Memo::new(move |_| {
        let content = state.form.read().to_content()?;
        // Whoever edits a rule wants it to exist.
        Ok::<_, String>(Content {
            deleted: false,
            ..content
        })
    });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let proposed = state.session.read_untracked().sides().mine.content.clone();
        let checked = edited.get_untracked().and_then(|content| {
            let has_body = content.check_body(Some(&proposed));
            has_body.map_err(|error| error.to_string())?;
            Ok(content)
        });
        match checked {
            Ok(content) => state.send(Choice::Merge, Edit::replacing_with(&content)),
            Err(message) => state.fail(message),
        }
    };

    let top = move || {
        let actions = view! {
            {steps.button("", t!("cancel"), Step::StartOver)}
            <button class="button primary">{t!("proposal-accept-edited")}</button>
        };
        state.with_inputs(|session| {
            let sides = session.sides();
            let heading = record::heading(&sides.current.mention(), actions.into_any());
            (heading, proposal::request(&sides.base, &sides.mine))
        })
    };
    let overlap = move || {
        state.with_inputs(|session| {
            let sides = session.sides();
            proposal::overlap_in_form(&sides.current, &proposal_of(sides))
        })
    };
    let current = Memo::new(move |_| {
        state.with_inputs(|session: &MergeSession| proposal_of(session.sides()).current)
    });
    let effect = move || {
        let edited = edited.get().ok()?;
        let difference = proposal::difference(current.read().as_ref(), &edited);
        Some(ui::section(
            t!("proposal-effect"),
            String::new(),
            difference,
        ))
    };
    view! {
        <form class="page editor proposal" on:submit=submit>
            {top}
            {notices(state, steps)}
            {overlap}
            {ui::fields::fields(state.form)}
            {effect}
        </form>
    }
    .into_any()
}
