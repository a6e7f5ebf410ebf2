//! The commands for an item's past: `info`, `history`, `diff`, `blame` and `purge`.

use anyhow::{Context, Result};
use pathlore_core::api::{ListPurges, Purge, PurgeItem, RevisionPage};
use pathlore_core::item::{Content, Eraser, ItemId, Purged, Stamp};
use pathlore_core::merge::{self, Difference, Field, Side};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use serde_json::json;

use super::input::text_to_purge;
use super::output::Text;
use super::{Env, args};
use crate::agents::instructions;
use crate::checkout::Home;

pub(super) async fn info(env: &Env, id: ItemId) -> Result<()> {
    let item = env.client.item(&id, None).await?;
    let purges = env.client.call(&ListPurges { id }).await?.purges;

    let mut answer = serde_json::to_value(&item)?;
    answer["purges"] = json!(purges);
    env.out.answer(&answer, |text| {
        let mut rows = vec![
            [t!("info.id"), item.id.to_string()],
            [t!("info.revision"), item.number.to_string()],
            [t!("info.version"), item.version.clone()],
            [Field::Deleted.label(), Field::Deleted.shown(&item.content)],
            [t!("info.created"), signature(&item.created)],
            [t!("info.updated"), signature(&item.updated)],
        ];
        for purge in &purges {
            rows.push([t!("info.purged"), signature(&purge.stamp)]);
        }
        text.heading(&item.content.title);
        text.table(rows);
    })
}

fn signature(stamp: &Stamp) -> String {
    t!(
        "signature",
        who = stamp.who(),
        origin = stamp.origin.as_str(),
        time = stamp.at.to_string()
    )
}

pub(super) async fn history(env: &Env, id: ItemId) -> Result<()> {
    let all = RevisionPage {
        revisions: env.client.revisions(&id).await?,
        next: None,
    };
    env.out.answer(&all, |text| {
        text.table(all.revisions.iter().enumerate().map(|(index, revision)| {
            // The list has the newest revision first.
            let previous = all.revisions.get(index + 1);
            let stamp = &revision.updated;
            [
                revision.number.to_string(),
                stamp.at.to_string(),
                stamp.who(),
                stamp.origin.as_str().into(),
                revision.change_since(previous),
            ]
        }));
    })
}

/// Compares two revisions: by default, the latest and the one before it.
pub(super) async fn diff(env: &Env, args: args::Diff) -> Result<()> {
    let new = env.client.item(&args.id, args.to).await?;
    let from = args.from.unwrap_or((new.number - 1).max(1));
    let old = env.client.item(&args.id, Some(from)).await?;

    let answer = json!({
        "from": old,
        "to": new,
        "fields": Field::changed(&old.content, &new.content),
        "lines": merge::diff_lines(&old.content.body, &new.content.body),
    });
    env.out.answer(&answer, |text| {
        text.heading(t!(
            "diff-heading",
            title = new.content.title,
            from = old.number,
            to = new.number
        ));
        describe_changes(&old.content, &new.content, text);
    })
}

/// Writes a line for each consequence and each changed field, and then a diff of the body.
pub(super) fn describe_changes(old: &Content, new: &Content, text: &mut Text) {
    let fields = Field::changed(old, new);
    if fields.is_empty() {
        text.line(t!("diff-none"));
        return;
    }

    for consequence in Difference::between(Some(old), new).consequences {
        text.line(consequence.to_string());
    }
    for &field in &fields {
        if field != Field::Body {
            let before = field.shown(old);
            let after = field.shown(new);
            text.line(format!("{}: {before} → {after}", field.label()));
        }
    }

    if fields.contains(&Field::Body) {
        let lines = merge::diff_lines(&old.body, &new.body);
        if lines.iter().all(|line| line.side == Side::Same) {
            text.line(t!("diff-line-ends"));
        } else {
            text.diff(&lines);
        }
    }
}

/// Shows, for each line of the body, the revision that wrote it.
pub(super) async fn blame(env: &Env, id: ItemId) -> Result<()> {
    let mut revisions = env.client.revisions(&id).await?;
    revisions.reverse();
    let lines = merge::blame(&revisions);

    let mut entries = Vec::new();
    for (line, revision) in &lines {
        entries.push(json!({
            "text": line,
            "number": revision.number,
            "updated": revision.updated,
        }));
    }
    env.out.answer(&json!({ "lines": entries }), |text| {
        text.table(lines.iter().map(|&(line, revision)| {
            [
                revision.number.to_string(),
                revision.updated.who(),
                revision.updated.at.date(),
                line.to_owned(),
            ]
        }));
    })
}

pub(super) async fn purge(env: &Env, args: args::Purge) -> Result<()> {
    let text = text_to_purge(args.text)?;
    // A hook names a captured note at once, and sends it only when its turn ends.
    env.syncer().deliver_sayings().await?;
    let call = PurgeItem {
        id: args.id,
        body: Purge { text },
    };
    let purged = env.client.call(&call).await?;

    // A team's server cannot reach what hooks keep on this machine.
    if let Some(text) = call.body.text
        && let Some(home) = Home::for_checkout(&env.checkout)?
        && !home.is_local()
    {
        let erased = home.spool().erase(&Eraser::Text(text));
        erased.with_context(|| t!("purge-prompts-failed"))?;
    }

    // The instruction files in the checkout may hold the text too.
    instructions::refresh(&env.syncer()).await?;
    env.out
        .answer(&purged, |text| describe_purged(&purged, text))
}

pub(super) fn describe_purged(purged: &Purged, text: &mut Text) {
    text.line(t!(
        "purge-done",
        revisions = purged.revisions,
        conflicts = purged.conflicts
    ));
    if purged.captures > 0 {
        text.line(t!("purge-captures", count = purged.captures));
    }
    if purged.flags > 0 {
        text.line(t!("purge-flags", count = purged.flags));
    }
    for id in &purged.also_in {
        text.line(t!("purge-also-in", id = id));
    }
}
