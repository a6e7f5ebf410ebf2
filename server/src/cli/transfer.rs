//! `export` and `log`: items out, and work in.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pathlore_core::api::{Work, WorkReport};
use pathlore_core::item::{Item, Kind, Spelled};
use pathlore_core::work::{Source, WorkUnit};
use pathlore_core::{rule_files, t};

use super::json_lines::read_records;
use super::output::json_line;
use super::sync::describe_effects;
use super::{Cli, args};
use crate::checkout::{Checkout, read_text_file};
use crate::client::{LARGEST_ENTRY, batches, json_size};
use crate::{files, system};

impl Cli {
    pub(super) async fn export(&self, args::Export { dir, output }: args::Export) -> Result<()> {
        let items = self.all_items(false).await?;
        let lines = || items.iter().map(json_line).collect::<Result<String, _>>();
        let Some(target) = dir.as_ref().or(output.as_ref()) else {
            return Ok(std::io::stdout().write_all(lines()?.as_bytes())?);
        };
        let (name, target) = (target.display().to_string(), self.checkout.file(target));
        let written = match dir.is_some() || target.is_dir() {
            true => self.export_folder(&items, &target).await,
            false => Ok(std::fs::write(target, lines()?)?),
        };
        written.with_context(|| t!("cannot-write", file = name))?;
        self.out.answer(&serde_json::json!({ "exported": items.len() }), |text| {
            text.line(t!("export-done", count = items.len(), file = name))
        })
    }

    /// An earlier export's file goes once its item has a new name or is deleted, or importing would find both.
    async fn export_folder(&self, items: &[Item], folder: &Path) -> Result<()> {
        let deleted = self.all_items(true).await?;
        let known: HashMap<_, _> = items.iter().chain(&deleted).map(|item| (&item.id, item)).collect();
        let wanted: HashMap<_, _> =
            items.iter().map(rule_files::exported).map(|(name, text)| (folder.join(name), text)).collect();
        let kinds: Vec<_> = Kind::ALL.iter().map(|kind| folder.join(kind.as_str())).collect();
        ensure!(!kinds.iter().any(|folder| folder.is_symlink()), t!("link-leaves-checkout"));
        let mut outdated = Vec::new();
        for file in kinds.iter().flat_map(std::fs::read_dir).flatten().flatten().map(|entry| entry.path()) {
            let earlier = read_text_file(&file).ok().and_then(|text| rule_files::read_exported(&text)?.ok());
            let is_safe = match earlier
                .and_then(|earlier| Some((*known.get(earlier.id.as_ref()?)?, earlier.content)))
            {
                Some((item, content)) => {
                    outdated.extend((!wanted.contains_key(&file)).then(|| file.clone()));
                    item.content == content
                        || self.revisions(&item.id).await?.iter().any(|revision| revision.content == content)
                }
                None => !wanted.contains_key(&file),
            };
            ensure!(is_safe, t!("export-edited", file = file.display().to_string()));
        }
        std::fs::create_dir_all(folder)?;
        wanted.iter().try_for_each(|(file, text)| files::replace(file, text.as_bytes()))?;
        Ok(outdated.iter().try_for_each(std::fs::remove_file)?)
    }

    pub(super) async fn log(
        &self,
        args::Log { paths, from, source, summary, at, unit_id }: args::Log,
    ) -> Result<()> {
        let units = match from {
            Some(file) if self.client.is_remote() && source == Source::Agent => {
                let spelled = |unit: WorkUnit| unit.respelled(|path| self.checkout.spell(path));
                read_units(&self.checkout, &file)?.into_iter().map(spelled).collect::<Result<_, _>>()?
            }
            Some(file) => read_units(&self.checkout, &file)?,
            None => vec![WorkUnit {
                id: unit_id,
                at: at.unwrap_or_else(system::now),
                paths: self.paths(&paths)?,
                summary,
                ..WorkUnit::default()
            }],
        };
        let mut report = WorkReport::default();
        for units in batches(units) {
            report.add(self.client.post("/work", &Work { source, units }).await?);
        }
        self.out.answer(&report, |text| {
            text.line(t!("log-done", count = report.recorded));
            if report.repeated > 0 {
                text.line(t!("log-repeated", count = report.repeated));
            }
            describe_effects(&report, text);
        })
    }
}

/// A unit with no id gets one from its content, so that loading a file twice counts nothing twice.
pub(super) fn read_units(checkout: &Checkout, file: &Path) -> Result<Vec<WorkUnit>> {
    let mut seen: HashMap<String, usize> = HashMap::new();
    let now = system::now();
    read_records(checkout, file, |mut unit: WorkUnit| {
        unit.all_paths().try_for_each(|path| checkout.speller().spell(path, |_| false).map(drop))?;
        if unit.id.is_none() {
            let digest = system::digest(serde_json::to_vec(&unit)?);
            let occurrence = seen.entry(digest.clone()).and_modify(|count| *count += 1).or_insert(1);
            unit.id = Some(format!("line:{digest}:{occurrence}"));
        }
        fitting(unit.validated(now)?)
    })
}

pub(super) fn fitting<T: serde::Serialize>(record: T) -> Result<T> {
    ensure!(json_size(&record) <= LARGEST_ENTRY, t!("record-too-large"));
    Ok(record)
}
