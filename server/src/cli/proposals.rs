//! Proposals in a terminal: who asks for what, and all that accepting would do.

use pathlore_core::api::{ListItemConflicts, Paging};
use pathlore_core::item::{Content, Item};
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::merge::{Difference, Proposal, ProposalKind};
use pathlore_core::t;

use super::conflicts::state_label;
use super::output::Text;
use super::{Env, plan};

/// An open proposal is shown against the rule as it is now, and a closed one as it was made.
pub(super) fn describe_proposal(conflict: &Conflict, proposal: &Proposal, text: &mut Text) {
    let Conflict {
        base,
        current,
        mine,
        ..
    } = conflict;
    let request = ProposalKind::request(base, mine);
    text.line(format!("{request}, {}", mine.updated.at));

    if conflict.resolution.is_some() {
        text.line(state_label(conflict));
        text.heading(t!("proposal-as-made"));
        let old = (proposal.kind != ProposalKind::Create).then_some(&base.content);
        describe_difference(old, &mine.content, text);
        return;
    }

    text.heading(t!("proposal-effect"));
    describe_difference(proposal.current.as_ref(), &proposal.accepted, text);
    if proposal.kind == ProposalKind::Delete {
        text.gap();
        text.lines(&current.content.body);
    }

    let who = current.updated.who();
    if !proposal.undone.is_empty() {
        text.heading(t!("proposal-later-edit", who = who));
        describe_difference(Some(&base.content), &current.content, text);
        text.heading(t!("proposal-undoes"));
        describe_difference(
            Some(&proposal.with_nothing_undone),
            &proposal.accepted,
            text,
        );
    } else if proposal.is_stale {
        text.heading(t!("proposal-keeps", who = who));
        describe_difference(Some(&base.content), &current.content, text);
    }
}

/// `old` is `None` for an item that is new.
pub(super) fn describe_difference(old: Option<&Content>, new: &Content, text: &mut Text) {
    plan::describe_difference(&Difference::between(old, new), text);
}

/// The proposals that `item` holds a place for, if it is a placeholder. There are none with
/// `--json`, which does not print them, or from a server of an earlier release.
pub(super) async fn proposals_to_show(env: &Env, item: &Item) -> Vec<Conflict> {
    if env.out.json || !item.is_placeholder() {
        return Vec::new();
    }
    let call = ListItemConflicts {
        id: item.id.clone(),
        page: Paging::default(),
    };
    env.client.all_pages(call).await.unwrap_or_default()
}
