//! `inbox`: lists what waits for a person, and decides on it. And `first-notes`, which fills it.

mod args;
mod printing;
mod seen;

use std::path::PathBuf;
use std::{fs, slice};

use anyhow::{Context, Result, ensure};
use pathlore_core::api::{
    DecideOnEntries, Decisions, InboxPage, ListInbox, Paging, ReadInboxEntry, Undo, UndoChanges,
};
use pathlore_core::capture::Said;
use pathlore_core::inbox::{Action, Decision, InboxEntry};
use pathlore_core::item::{Edit, ItemId};
use pathlore_core::t;
use serde_json::json;

pub(super) use self::args::InboxAction;
use self::args::{Approve, Chosen};
use self::seen::Seen;
use super::editor::DraftFile;
use super::items::{edit_from_flags, resolve_scopes};
use super::{Env, Exit};
use crate::platform::files;

pub(super) async fn inbox(env: &Env, action: Option<InboxAction>) -> Result<()> {
    // A hook names a note to the person at once, and sends it only when its turn ends.
    env.syncer().deliver_sayings().await?;

    match action {
        None => list(env).await,
        Some(InboxAction::Show { entry }) => {
            let entry = env.client.call(&ReadInboxEntry { id: entry }).await?;
            Seen::load(env)?.add(slice::from_ref(&entry))?;
            env.out
                .answer(&entry, |text| printing::describe_entry(&entry, text))
        }
        Some(InboxAction::Approve(args)) => approve(env, *args).await,
        Some(InboxAction::Decline(chosen)) => {
            let entries = find(env, chosen).await?;
            decide(env, &entries, |entry| Decision::on(entry, Action::Decline)).await
        }
        Some(InboxAction::Merge { entries, into }) => {
            decide_with_target(env, entries, Action::Merge, &into).await
        }
        Some(InboxAction::Supersede { entry, older }) => {
            decide_with_target(env, vec![entry], Action::Supersede, &older).await
        }
        Some(InboxAction::Undo) => undo(env).await,
    }
}

async fn all_entries(env: &Env) -> Result<Vec<InboxEntry>> {
    let page = Paging::default();
    env.client.all_pages(ListInbox { page }).await
}

async fn list(env: &Env) -> Result<()> {
    let entries = all_entries(env).await?;
    Seen::load(env)?.only(&entries)?;
    let all = InboxPage {
        total: entries.len(),
        entries,
        next: None,
    };
    env.out
        .answer(&all, |text| printing::describe_list(&all.entries, text))
}

/// The entries that the user chose, by id or by kind.
async fn find(env: &Env, chosen: Chosen) -> Result<Vec<InboxEntry>> {
    if chosen.every.is_empty() {
        return with_ids(env, chosen.entries).await;
    }
    let mut entries = all_entries(env).await?;
    entries.retain(|entry| chosen.every.contains(&entry.kind));
    // The rest stay for the next run, so that one undo takes back all that this one does.
    entries.truncate(Decisions::MAX);
    Ok(entries)
}

async fn with_ids(env: &Env, ids: Vec<String>) -> Result<Vec<InboxEntry>> {
    let mut entries: Vec<InboxEntry> = Vec::new();
    for id in ids {
        let mut entry = env.client.call(&ReadInboxEntry { id: id.clone() }).await?;
        // Declining by this id takes back only a teammate's repeat.
        if Said::repeat_by_another(&entry.repeats, &entry.by, &id).is_some() {
            entry.id = id;
        }
        if entries.iter().all(|known| known.id != entry.id) {
            entries.push(entry);
        }
    }
    Ok(entries)
}

async fn approve(env: &Env, args: Approve) -> Result<()> {
    let mut edit = edit_from_flags(&env.checkout, args.fields)?;
    edit.kind = args.kind;
    if !args.paths.is_empty() {
        edit.paths = Some(resolve_scopes(&env.checkout, &args.paths)?);
    }
    let is_by_kind = !args.chosen.every.is_empty();
    let entries = find(env, args.chosen).await?;
    if is_by_kind && edit == Edit::default() {
        check_deletions(env, &entries)?;
    }
    let sets_text = args.edit || edit.title.is_some() || edit.body.is_some();
    ensure!(
        entries.len() == 1 || !sets_text,
        Exit::Misuse(t!("inbox-edit-one"))
    );

    let approve_with = async |edit: Edit| {
        let decision = |entry: &InboxEntry| Decision {
            edit: edit.clone(),
            ..Decision::on(entry, Action::Approve)
        };
        decide(env, &entries, decision).await
    };
    if !args.edit {
        return approve_with(edit).await;
    }
    let content = &entries[0].item.content;
    let approve_edited = async |edited| {
        let edit = Edit::between(content, &edited);
        // Approving feedback with no correction deletes its item.
        let would_delete = entries[0].retires_its_item() && edit == Edit::default();
        ensure!(!would_delete, t!("feedback-unchanged"));
        approve_with(edit).await
    };
    DraftFile::edit(&edit.applied_to(content))?
        .save_with(approve_edited)
        .await
}

/// Any agent can flag an item, so approving a whole kind must not delete one unawares.
fn check_deletions(env: &Env, entries: &[InboxEntry]) -> Result<()> {
    let seen = Seen::load(env)?;
    for entry in entries.iter().filter(|entry| entry.retires_its_item()) {
        let title = &entry.item.content.title;
        ensure!(
            seen.state_of(&entry.id).is_some(),
            t!("feedback-unseen", title = title)
        );
        ensure!(
            !entry.item.content.is_strict_rule(),
            t!("feedback-on-strict", title = title, id = entry.id)
        );
    }
    Ok(())
}

async fn decide_with_target(
    env: &Env,
    ids: Vec<String>,
    action: Action,
    target: &ItemId,
) -> Result<()> {
    let entries = with_ids(env, ids).await?;
    let target = env.client.item(target, None).await?;
    let decision = |entry: &InboxEntry| Decision::on(entry, action).with_target(&target);
    decide(env, &entries, decision).await
}

/// Sends a decision on each entry, prints what was done, and keeps what `inbox undo` needs.
async fn decide(
    env: &Env,
    entries: &[InboxEntry],
    decision: impl Fn(&InboxEntry) -> Decision,
) -> Result<()> {
    let seen = Seen::load(env)?;
    let mut decisions: Vec<_> = entries.iter().map(decision).collect();
    for decision in &mut decisions {
        if let Some(state) = seen.state_of(&decision.id)
            && decision.action != Action::Decline
        {
            decision.state = Some(state.clone());
        }
    }
    let call = DecideOnEntries {
        body: Decisions { decisions },
    };
    let decided = env.client.call(&call).await?;
    seen.forget(entries)?;
    if !decided.undo.is_empty() {
        let file = env.client.home()?.inbox_undo();
        files::replace(&file, &serde_json::to_vec(&decided.undo)?)?;
    }
    env.out.answer(&decided, |text| {
        printing::describe_decisions(entries, &call.body.decisions, text);
    })
}

async fn undo(env: &Env) -> Result<()> {
    let file = env.client.home()?.inbox_undo();
    let json = files::read_if_there(&file)?.with_context(|| t!("inbox-nothing-to-undo"))?;
    let body: Undo = serde_json::from_slice(&json)?;
    let undone = env.client.call(&UndoChanges { body }).await?;
    fs::remove_file(file)?;
    env.out
        .answer(&undone, |text| text.line(t!("inbox-undone")))
}

/// Prints the prompt that MCP offers as `first_notes`, for a client that shows no such prompts.
pub(super) async fn first_notes(env: &Env, path: Option<PathBuf>) -> Result<()> {
    let only = env.resolve_paths(path.as_slice())?.pop();
    let prompt = env.client.first_notes_prompt(only.as_ref()).await?;
    env.out
        .answer(&json!({ "prompt": prompt }), |text| text.lines(&prompt))
}
