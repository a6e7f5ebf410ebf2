//! The commands that write an item: `add`, `edit`, `move`, `rm` and `restore`.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use pathlore_core::api::{CreateItem, ErrorBody, ErrorCode, SaveItem};
use pathlore_core::audit::{Plan, PlannedChange};
use pathlore_core::item::{Content, Edit, Item, ItemId, Save};
use pathlore_core::path::Scope;
use pathlore_core::t;

use super::args::{self, Fields, Target};
use super::browse::{kind_label, succession_to_show};
use super::editor::DraftFile;
use super::input::{is_interactive, read_text};
use super::output::{Text, comma_list, json_line, note};
use super::plan::approve;
use super::settling::{Waiting, ask_while_in_conflict};
use super::{Env, Exit};
use crate::checkout::Checkout;
use crate::client::{Refusal, Unsent, WorkspaceClient};

pub(super) async fn add(env: &Env, args: args::Add) -> Result<()> {
    let edit = edit_from_flags(&env.checkout, args.fields)?;
    let scopes = resolve_scopes(&env.checkout, &args.paths)?;
    let blank = Content::new(args.kind, String::new(), String::new(), scopes);
    let content = edit.applied_to(&blank);

    let create = async |body| env.client.call(&CreateItem { body }).await;
    let item = if edit.body.is_some() {
        let line = json_line(&content)?;
        let created = create(content).await;
        created.map_err(|error| env.client.keep_unsent(error, Unsent::Item(&line)))?
    } else if is_interactive(env.out) {
        DraftFile::edit(&content)?.save_with(create).await?
    } else {
        bail!(Exit::Misuse(t!("add-needs-body")));
    };

    if !item.content.forbid.is_empty() && !item.content.is_strict_rule() {
        note(&t!("forbid-needs-strict"));
    }
    warn_if_requires_was_dropped(&edit, &item);
    warn_of_items_not_superseded(env, &item).await;
    env.out.answer(&item, |text| {
        text.line(t!(
            "item-added",
            kind = kind_label(&item.content),
            title = item.content.title,
            id = item.id,
            paths = comma_list(&item.content.paths)
        ));
    })
}

/// Saves the fields that the flags set. With no such flag, it opens the user's editor.
pub(super) async fn edit(env: &Env, args: args::Edit) -> Result<()> {
    let mut edit = edit_from_flags(&env.checkout, args.fields)?;
    edit.kind = args.kind;
    if edit == Edit::default() {
        return edit_in_editor(env, args.target).await;
    }
    let saved = save(env, args.target, edit.clone()).await;
    saved.map_err(|error| keep_unsent_edit(&env.client, &edit, error))
}

async fn edit_in_editor(env: &Env, mut target: Target) -> Result<()> {
    let item = env.client.item(&target.id, None).await?;
    ensure!(!item.content.deleted, t!("item-is-deleted", id = item.id));

    // Someone else may save while the editor is open, and that must show as a conflict.
    target.base_version.get_or_insert(item.version);
    DraftFile::edit(&item.content)?
        .save_with(async |edited| save(env, target, Edit::between(&item.content, &edited)).await)
        .await
}

/// Undeletes an item and, with `--revision`, gives it that revision's content again.
pub(super) async fn restore_one(
    env: &Env,
    mut target: Target,
    revision: Option<u32>,
    dry_run: bool,
) -> Result<()> {
    let mut edit = Edit::default();
    if revision.is_some() {
        let earlier = env.client.item(&target.id, revision).await?;
        edit = Edit::replacing_with(&earlier.content);
    }
    edit.deleted = Some(false);

    let before = env.client.item(&target.id, None).await?;
    // If someone saves while the user reads the plan, this save conflicts with theirs.
    target
        .base_version
        .get_or_insert_with(|| before.version.clone());
    let after = edit.applied_to(&before.content);
    if before.is_placeholder_restored_by(&after) {
        let message = t!("restore-placeholder", id = before.id);
        let body = ErrorBody::new(ErrorCode::Invalid, message);
        return Err(Refusal { body }.into());
    }
    let changes = vec![PlannedChange { before, after }];
    if !approve(&Plan { changes }, dry_run, env.out)? {
        return Ok(());
    }
    save(env, target, edit).await
}

/// Saves `edit` and prints the result. Without a base version, it edits the item as it is now.
pub(super) async fn save(env: &Env, target: Target, edit: Edit) -> Result<()> {
    let id = target.id;
    let base_version = match target.base_version {
        Some(version) => version,
        None => env.client.item(&id, None).await?.version,
    };
    let body = Save {
        base_version: Some(base_version.clone()),
        resolves: None,
        edit: edit.clone(),
    };
    let saved = env.client.call(&SaveItem { id, body }).await;
    if let Ok(item) = &saved {
        warn_if_requires_was_dropped(&edit, item);
    }
    let item = ask_while_in_conflict(env, saved, Waiting::Own).await?;

    warn_of_items_not_superseded(env, &item).await;
    env.out.answer(&item, |text| {
        if item.version == base_version {
            text.line(t!("item-unchanged", title = item.content.title));
        } else {
            describe_saved(&item, text);
        }
    })
}

pub(super) fn describe_saved(item: &Item, text: &mut Text) {
    let key = if item.content.deleted {
        "item-deleted"
    } else {
        "item-saved"
    };
    text.line(t!(
        key,
        title = item.content.title,
        id = item.id,
        number = item.number,
        paths = comma_list(&item.content.paths)
    ));
}

/// A server of an earlier release passes over a field that it does not know.
fn warn_if_requires_was_dropped(edit: &Edit, saved: &Item) {
    let was_sent = edit
        .requires
        .as_ref()
        .is_some_and(|scopes| !scopes.is_empty());
    if was_sent && saved.content.requires.is_empty() {
        note(&t!("requires-dropped"));
    }
}

/// Warns of each item that `item` claims to supersede, but cannot.
async fn warn_of_items_not_superseded(env: &Env, item: &Item) {
    if item.content.supersedes.is_empty() {
        return;
    }
    for older in succession_to_show(env, &item.id).await.still_current {
        note(&t!(
            "item-still-current",
            title = older.title,
            id = older.id
        ));
    }
}

/// If `error` means that a team's server did not store `edit`, saves its body and its other fields
/// to files. See [`WorkspaceClient::keep_unsent`].
pub(super) fn keep_unsent_edit(
    client: &WorkspaceClient,
    edit: &Edit,
    mut error: anyhow::Error,
) -> anyhow::Error {
    let other_fields = Edit {
        body: None,
        ..edit.clone()
    };
    if other_fields != Edit::default()
        && let Ok(json) = json_line(&other_fields)
    {
        error = client.keep_unsent(error, Unsent::Fields(&json));
    }
    if let Some(body) = &edit.body {
        error = client.keep_unsent(error, Unsent::Body(body));
    }
    error
}

pub(super) fn resolve_scopes(
    checkout: &Checkout,
    typed: &[impl AsRef<Path>],
) -> Result<Vec<Scope>> {
    let resolve = |path: &Path| Scope::try_from(checkout.resolve(path)?);
    let scopes = typed.iter().map(|path| resolve(path.as_ref()));
    let scopes: Vec<_> = scopes.collect::<Result<_, _>>()?;

    // A missing path may be a typo, or a file that is yet to be written, so this only warns.
    for scope in &scopes {
        if !checkout.has(scope.anchor()) {
            note(&t!("scope-not-found", path = scope.anchor()));
        }
    }
    Ok(scopes)
}

/// The edit that the flags describe.
pub(super) fn edit_from_flags(checkout: &Checkout, fields: Fields) -> Result<Edit> {
    let body = match &fields.body_file {
        Some(file) => Some(read_text(checkout, file)?),
        None => fields.body,
    };
    let requires = fields.requires.map(without_blanks);
    let requires = requires.map(|typed| resolve_scopes(checkout, &typed));
    let supersedes = fields.supersedes.map(without_blanks).map(parse_ids);

    // Every field is named, so that the compiler asks whether a new one gets a flag.
    Ok(Edit {
        title: fields.title,
        body,
        description: fields.description.map(Some),
        priority: fields.priority,
        enforcement: fields.enforcement,
        forbid: fields.forbid.map(without_blanks),
        requires: requires.transpose()?,
        activation: fields.activation,
        supersedes: supersedes.transpose()?,
        // These are set by other arguments or by other commands.
        kind: None,
        paths: None,
        source: None,
        deleted: None,
    })
}

/// Drops empty values, so that a flag such as `--forbid ''` clears its list.
fn without_blanks(mut values: Vec<String>) -> Vec<String> {
    values.retain(|value| !value.is_empty());
    values
}

fn parse_ids(ids: Vec<String>) -> Result<Vec<ItemId>> {
    ids.iter().map(|id| Ok(id.parse()?)).collect()
}
