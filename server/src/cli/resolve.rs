//! `resolve`: settles a conflict or a proposal as its arguments say. Without a choice, it asks.

use anyhow::{Result, bail, ensure};
use pathlore_core::api::{ErrorBody, ErrorCode, ReadConflict};
use pathlore_core::item::{Edit, Item};
use pathlore_core::merge::Field;
use pathlore_core::merge::conflict::{Choice, Conflict, Unsettled};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::args::{self, Decision};
use super::history::describe_changes;
use super::input::is_interactive;
use super::items::{describe_saved, edit_from_flags, keep_unsent_edit};
use super::output::{Text, comma_list};
use super::proposals::describe_difference;
use super::settling::{
    Waiting, ask_and_resolve, ask_while_in_conflict, merge_in_editor, resolution,
};
use super::{Env, Exit};
use crate::client::Refusal;

pub(super) async fn resolve(env: &Env, args: args::Resolve) -> Result<()> {
    let client = &env.client;
    let edit = edit_from_flags(&env.checkout, args.fields)?;
    let keep_edit = |error| keep_unsent_edit(client, &edit, error);

    let call = ReadConflict { id: args.conflict };
    let conflict = client.call(&call).await.map_err(keep_edit)?;
    let choice = match args.choice {
        Some(decision) => Some(choice_for(decision, &conflict)?),
        None => None,
    };
    ensure!(
        edit == Edit::default() || choice == Some(Choice::Merge),
        Exit::Misuse(t!("resolve-fields-need-merge"))
    );

    let can_ask = is_interactive(env.out) && conflict.resolution.is_none();
    let has_open_clashes = edit == Edit::default() && !conflict.clashes.is_empty();
    let outcome = match choice {
        None if can_ask => ask_and_resolve(client, &conflict, Waiting::Anyones).await,
        None if conflict.proposal => bail!(Exit::Misuse(t!("resolve-needs-verdict"))),
        None => bail!(Exit::Misuse(t!("resolve-needs-choice"))),
        Some(Choice::Merge) if can_ask && has_open_clashes => {
            merge_in_editor(client, &conflict).await
        }
        Some(choice) => {
            let send = async {
                let (choice, edit) = what_to_send(&conflict, choice, &edit, args.overwrite)?;
                let mut call = resolution(&conflict, choice, edit);
                if args.base_version.is_some() {
                    call.body.base_version = args.base_version;
                }
                client.call(&call).await.map(Some)
            };
            send.await.map_err(keep_edit)
        }
    };
    let Some(outcome) = outcome.transpose() else {
        bail!(Exit::Conflicts(t!("conflict-left-open", id = conflict.id)));
    };

    let item = ask_while_in_conflict(env, outcome, Waiting::Anyones).await?;
    env.out.answer(&item, |text| {
        describe_result(&conflict, choice, &item, text)
    })
}

fn choice_for(decision: Decision, conflict: &Conflict) -> Result<Choice> {
    Ok(match decision {
        Decision::Accept | Decision::Decline if !conflict.proposal => {
            bail!(Exit::Misuse(t!("resolve-not-proposal", id = conflict.id)));
        }
        Decision::Reload | Decision::Decline => Choice::Reload,
        Decision::KeepMine | Decision::Accept => Choice::KeepMine,
        Decision::Merge => Choice::Merge,
    })
}

/// Refuses what the server would refuse, but in terms of commands and flags. It also protects later
/// edits from a server of the first release, which would overwrite them.
fn what_to_send(
    conflict: &Conflict,
    choice: Choice,
    edit: &Edit,
    may_overwrite: bool,
) -> Result<(Choice, Edit), Refusal> {
    if conflict.resolution.is_some() {
        return Ok((choice, edit.clone()));
    }

    if choice == Choice::KeepMine
        && let Some(proposal) = conflict.as_proposal()
    {
        if proposal.undone.is_empty() || may_overwrite {
            return Ok(proposal.acceptance());
        }
        let mut refusal = refusal(
            conflict,
            &Unsettled::WouldUndo(proposal.undone),
            ErrorCode::Conflict,
        );
        refusal.body.conflict = Some(Box::new(conflict.clone()));
        return Err(refusal);
    }

    if choice == Choice::Merge
        && let Err(unsettled) = conflict.merged_with(edit)
    {
        return Err(refusal(conflict, &unsettled, ErrorCode::Invalid));
    }
    Ok((choice, edit.clone()))
}

fn refusal(conflict: &Conflict, unsettled: &Unsettled, code: ErrorCode) -> Refusal {
    let id = &conflict.id;
    let labels =
        |fields: &[Field]| comma_list(fields.iter().map(|field| field.label())).to_lowercase();
    let message = match unsettled {
        Unsettled::Fields(fields) => match fields
            .iter()
            .copied()
            .map(flag_for)
            .collect::<Option<Vec<_>>>()
        {
            Some(flags) => t!(
                "resolve-needs-flags",
                fields = labels(fields),
                flags = comma_list(flags),
                id = id
            ),
            None => t!("resolve-needs-terminal", fields = labels(fields), id = id),
        },
        Unsettled::Deletion => t!("resolve-deleted", id = id),
        Unsettled::ProposedDeletion => t!("resolve-proposed-deletion", id = id),
        Unsettled::WouldUndo(fields) => {
            let who = conflict.current.updated.who();
            t!(
                "resolve-would-undo",
                who = who,
                fields = labels(fields),
                id = id
            )
        }
    };
    Refusal {
        body: ErrorBody::new(code, message),
    }
}

/// The flag of `resolve` that sets `field`, if it has one.
fn flag_for(field: Field) -> Option<String> {
    match field {
        Field::Kind | Field::Paths | Field::Deleted => None,
        Field::Title
        | Field::Body
        | Field::Description
        | Field::Priority
        | Field::Enforcement
        | Field::Forbid
        | Field::Requires
        | Field::Activation
        | Field::Supersedes => Some(format!("--{}", field.as_str())),
    }
}

/// `choice` is `None` if the user was asked, and so has seen the difference already.
fn describe_result(conflict: &Conflict, choice: Option<Choice>, item: &Item, text: &mut Text) {
    let before = &conflict.current;
    let was_written = item.number > before.number;
    if conflict.proposal && !was_written {
        text.line(t!(
            "proposal-closed",
            id = conflict.id,
            title = item.content.title
        ));
        return;
    }

    describe_saved(item, text);
    if choice.is_none() || !was_written {
        return;
    }
    if let Some(proposal) = conflict.as_proposal() {
        describe_difference(proposal.current.as_ref(), &item.content, text);
    } else if choice == Some(Choice::KeepMine) {
        let who = before.updated.who();
        text.line(t!("conflict-overwrote", who = who, number = before.number));
        describe_changes(&before.content, &item.content, text);
    }
}
