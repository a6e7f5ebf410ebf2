//! `conflicts`: lists the saves that clashed with another, or shows one of them.

use anyhow::Result;
use pathlore_core::api::{ConflictPage, ListConflicts, Paging, ReadConflict};
use pathlore_core::browse::SideNames;
use pathlore_core::merge::ProposalKind;
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::history::describe_changes;
use super::output::Text;
use super::proposals::describe_proposal;
use super::{Env, args};

pub(super) async fn conflicts(env: &Env, args: args::Conflicts) -> Result<()> {
    match args.conflict {
        Some(id) => show(env, id).await,
        None => list(env, args.settled).await,
    }
}

async fn show(env: &Env, id: String) -> Result<()> {
    let conflict = env.client.call(&ReadConflict { id }).await?;
    env.out.answer(&conflict, |text| {
        text.heading(&conflict.current.content.title);
        let Some(proposal) = conflict.as_proposal() else {
            text.line(state_label(&conflict));
            describe_sides(&conflict, text);
            return;
        };
        describe_proposal(&conflict, &proposal, text);
        if conflict.resolution.is_none() {
            text.gap();
            text.aside(if proposal.undone.is_empty() {
                t!("proposal-next", id = conflict.id)
            } else {
                t!("proposal-next-overwrite", id = conflict.id)
            });
        }
    })
}

async fn list(env: &Env, settled: bool) -> Result<()> {
    let call = ListConflicts {
        settled,
        page: Paging::default(),
    };
    let all = ConflictPage {
        conflicts: env.client.all_pages(call).await?,
        next: None,
    };
    env.out.answer(&all, |text| {
        if !all.conflicts.is_empty() {
            text.table(all.conflicts.iter().map(conflict_row));
            if !settled {
                text.aside(t!("conflicts-next"));
            }
        } else if settled {
            text.line(t!("conflicts-none-settled"));
        } else {
            text.line(t!("conflicts-none"));
        }
    })
}

fn conflict_row(conflict: &Conflict) -> [String; 5] {
    let refused_save = &conflict.mine.updated;
    [
        conflict.id.clone(),
        conflict.current.content.title.clone(),
        SideNames::name_of(&conflict.mine),
        refused_save.at.date(),
        state_label(conflict),
    ]
}

pub(super) fn state_label(conflict: &Conflict) -> String {
    if let Some(resolution) = &conflict.resolution {
        t!(
            "conflict-settled",
            choice = conflict.outcome_label(resolution),
            who = resolution.stamp.who()
        )
    } else if conflict.proposal && !conflict.concerns_strict_rule() {
        t!("conflict-awaits-review")
    } else if conflict.proposal {
        let kind = ProposalKind::of(&conflict.base, &conflict.mine.content);
        t!("conflict-proposal", kind = kind.as_str())
    } else if conflict.merged.is_some() {
        t!("conflict-mergeable")
    } else {
        t!("conflict-overlapping")
    }
}

/// Shows what each side changed in the revision that both started from.
pub(super) fn describe_sides(conflict: &Conflict, text: &mut Text) {
    let sides = [
        ("conflict-theirs", &conflict.current),
        ("conflict-mine", &conflict.mine),
    ];
    for (key, side) in sides {
        let who = SideNames::name_of(side);
        text.heading(t!(key, who = who, time = side.updated.at.to_string()));
        describe_changes(&conflict.base.content, &side.content, text);
    }
}
