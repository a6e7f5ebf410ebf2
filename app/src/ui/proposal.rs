//! The parts that show a proposal: who asks for what, and the whole difference that it makes.

use leptos::prelude::*;
use pathlore_core::api::{ConflictPage, ListItemConflicts, Paging};
use pathlore_core::item::{Content, Item, ItemId};
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::merge::{Field, Proposal, ProposalKind, ProposalState};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::icon::Icon;
use super::{NO_ACTIONS, diff, link, notice, prose, section, source_file, tag, time};
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::{browser, links};

/// Who asks for what, and when. `proposed` started from the revision `base`.
pub(crate) fn request(base: &Item, proposed: &Item) -> AnyView {
    view! {
        <p class="request">
            {Icon::Agent.view()}
            <strong>{ProposalKind::request(base, proposed)}</strong>
            {time(proposed.updated.at)}
        </p>
    }
    .into_any()
}

/// All that accepting would do to `current`, and what would become of any edit since `base`.
pub(crate) fn effect(base: &Item, current: &Item, proposal: &Proposal) -> Vec<AnyView> {
    let block = |title: String, body| section(title, String::new(), body);
    let who = current.updated.who();
    let mut parts = Vec::new();

    if !proposal.undone.is_empty() {
        let warning = if current.content.deleted {
            t!("proposal-undoes-deletion", who = who)
        } else {
            t!("proposal-undoes", who = who)
        };
        parts.push(notice::warning(warning, NO_ACTIONS));
        // If all that it does is to undo, the next block shows that.
        let is_all = proposal.with_nothing_undone == current.content;
        if proposal.kind != ProposalKind::Delete && !is_all {
            parts.push(undone(proposal));
        }
    } else if proposal.is_stale {
        parts.push(notice::info(t!("proposal-keeps", who = who), NO_ACTIONS));
    }

    let whole = difference(proposal.current.as_ref(), &proposal.accepted);
    parts.push(block(t!("proposal-effect"), whole));
    if proposal.is_stale {
        let since = diff::changes(&base.content, &current.content);
        parts.push(block(t!("proposal-changed-since"), since));
    }

    // A difference leaves out what stays, and a request cannot be judged without that.
    if let Some(rule) = &proposal.current {
        parts.push(block(t!("proposal-rule-now"), whole_rule(rule)));
    }
    parts
}

/// Warns whoever edits a proposal that its fields, as they start, undo a later edit.
pub(crate) fn overlap_in_form(current: &Item, proposal: &Proposal) -> Option<AnyView> {
    if proposal.undone.is_empty() {
        return None;
    }
    let warning = t!("proposal-form-undoes", who = current.updated.who());
    Some((notice::warning(warning, NO_ACTIONS), undone(proposal)).into_any())
}

fn undone(proposal: &Proposal) -> AnyView {
    let lost = diff::changes(&proposal.with_nothing_undone, &proposal.accepted);
    section(t!("proposal-undone"), String::new(), lost)
}

/// `old` is `None` for a rule that does not exist yet.
pub(crate) fn difference(old: Option<&Content>, new: &Content) -> AnyView {
    match old {
        Some(old) => diff::changes(old, new),
        None => diff::creation(new),
    }
}

fn whole_rule(rule: &Content) -> AnyView {
    let mut facts = Vec::new();
    for field in [Field::Enforcement, Field::Paths, Field::Forbid] {
        let value = field.shown(rule);
        if !value.is_empty() {
            facts.push((field.label(), value.into_any()));
        }
    }
    view! {
        <div class="changes card whole-rule">
            {super::facts(facts)}
            {prose(&rule.body, source_file(rule).as_ref())}
        </div>
    }
    .into_any()
}

/// Says what became of each proposal that the placeholder `id` stands for, and links to it.
pub(crate) fn placeholder_notices(id: &ItemId) -> AnyView {
    proposals_for(id).show(|page| {
        if page.conflicts.is_empty() {
            return notice::info(t!("placeholder-only"), NO_ACTIONS);
        }
        let notices: Vec<_> = page.conflicts.iter().map(placeholder_notice).collect();
        notices.into_any()
    })
}

fn placeholder_notice(proposal: &Conflict) -> AnyView {
    let author = proposal.mine.updated.who();
    let open = link(
        "button small",
        links::conflict(&proposal.id),
        t!("proposal-open"),
    );
    let Some(resolution) = &proposal.resolution else {
        return notice::warning(t!("item-proposed", who = author), open);
    };
    let text = t!(
        "item-not-accepted",
        author = author,
        outcome = proposal.outcome_label(resolution),
        who = resolution.stamp.who(),
        time = resolution.stamp.at.ago(browser::now())
    );
    notice::info(text, open)
}

/// The tag of the placeholder `id`: "Proposal" while one waits, and then "Declined" or "Withdrawn".
pub(super) fn placeholder_tag(id: &ItemId) -> AnyView {
    let proposals = proposals_for(id);
    let draw = move || {
        let page = proposals.get()?;
        if page.conflicts.iter().any(|one| one.resolution.is_none()) {
            return Some(tag("accent", t!("proposal")));
        }
        let state = ProposalState::of(page.conflicts.first()?.resolution.as_ref());
        Some(tag("", state.label()))
    };
    draw.into_any()
}

fn proposals_for(id: &ItemId) -> Remote<ConflictPage> {
    let live = LiveUpdates::get();
    let id = id.clone();
    Remote::new(move || {
        live.conflicts.track();
        ListItemConflicts {
            id: id.clone(),
            page: Paging::default(),
        }
    })
}
