//! `rm`, `restore` and `move`, which take one item or many.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use pathlore_core::api::{BulkReport, BulkSave, ExportItems, ItemIds, SaveMany, SeenItem};
use pathlore_core::audit::{Plan, PlannedChange};
use pathlore_core::item::{Edit, Item, ItemId, distinct};
use pathlore_core::t;

use super::args::Target;
use super::items::{resolve_scopes, restore_one, save};
use super::output::Text;
use super::plan::approve;
use super::{Env, Exit};

#[derive(Args)]
pub(super) struct Targets {
    #[arg(value_name = "ID", required = true)]
    ids: Vec<ItemId>,
    #[arg(long, value_name = "VERSION")]
    base_version: Option<String>,
}

#[derive(Args)]
pub(super) struct Restore {
    #[command(flatten)]
    targets: Targets,
    #[arg(long, value_name = "N")]
    revision: Option<u32>,
    #[arg(long)]
    dry_run: bool,
}

#[derive(Args)]
pub(super) struct Move {
    id: ItemId,
    #[arg(required_unless_present = "to")]
    paths: Vec<PathBuf>,
    #[arg(long, value_name = "PATH")]
    to: Vec<PathBuf>,
    #[arg(long, value_name = "VERSION")]
    base_version: Option<String>,
}

impl Targets {
    /// The only target, or `None` if there are several.
    fn only(&self) -> Result<Option<Target>> {
        if let [id] = &self.ids[..] {
            return Ok(Some(Target {
                id: id.clone(),
                base_version: self.base_version.clone(),
            }));
        }
        ensure!(
            self.base_version.is_none(),
            Exit::Misuse(t!("many-one-version"))
        );
        Ok(None)
    }

    async fn load(self, env: &Env) -> Result<Vec<Item>> {
        let body = ItemIds {
            ids: distinct(self.ids),
        };
        Ok(env.client.call(&ExportItems { body }).await?.items)
    }

    async fn change(self, env: &Env, edit: Edit) -> Result<()> {
        match self.only()? {
            Some(target) => save(env, target, edit).await,
            None => save_all(env, &self.load(env).await?, edit).await,
        }
    }
}

pub(super) async fn remove(env: &Env, targets: Targets) -> Result<()> {
    let edit = Edit {
        deleted: Some(true),
        ..Edit::default()
    };
    targets.change(env, edit).await
}

pub(super) async fn move_to(env: &Env, mut args: Move) -> Result<()> {
    let mut ids = vec![args.id];
    if args.to.is_empty() {
        // Otherwise a forgotten `--to` would pin the first item on the second one's id.
        for path in &args.paths {
            if let Ok(id) = path.to_string_lossy().parse()
                && !path.exists()
                && env.client.item(&id, None).await.is_ok()
            {
                anyhow::bail!(Exit::Misuse(t!("move-needs-to", id = id)));
            }
        }
        args.to = args.paths;
    } else {
        // With `--to`, every other argument is an id.
        for id in args.paths {
            ids.push(id.to_string_lossy().parse()?);
        }
    }
    let edit = Edit {
        paths: Some(resolve_scopes(&env.checkout, &args.to)?),
        ..Edit::default()
    };
    let base_version = args.base_version;
    Targets { ids, base_version }.change(env, edit).await
}

pub(super) async fn restore(env: &Env, args: Restore) -> Result<()> {
    if let Some(target) = args.targets.only()? {
        return restore_one(env, target, args.revision, args.dry_run).await;
    }
    ensure!(
        args.revision.is_none(),
        Exit::Misuse(t!("many-one-version"))
    );

    let edit = Edit {
        deleted: Some(false),
        ..Edit::default()
    };
    let items = args.targets.load(env).await?;
    let plan = |item: &Item| PlannedChange {
        before: item.clone(),
        after: edit.applied_to(&item.content),
    };
    let changes = items.iter().map(plan).collect();
    if approve(&Plan { changes }, args.dry_run, env.out)? {
        save_all(env, &items, edit).await?;
    }
    Ok(())
}

async fn save_all(env: &Env, items: &[Item], edit: Edit) -> Result<()> {
    let seen = |item: &Item| SeenItem {
        id: item.id.clone(),
        version: item.version.clone(),
    };
    let body = BulkSave {
        items: items.iter().map(seen).collect(),
        edit,
        approve: false,
    };
    let report = env.client.call(&SaveMany { body }).await?;
    env.out.answer(&report, |text| describe(&report, text))?;
    ensure!(
        report.conflicts.is_empty(),
        Exit::Conflicts(t!("many-conflicts", count = report.conflicts.len()))
    );
    Ok(())
}

fn describe(report: &BulkReport, text: &mut Text) {
    text.table(
        report
            .saved
            .iter()
            .map(|item| [item.id.to_string(), item.title.clone()]),
    );
    text.line(t!(
        "many-done",
        saved = report.saved.len(),
        unchanged = report.unchanged
    ));
    for id in &report.conflicts {
        text.line(t!("many-conflict", id = id));
    }
}
