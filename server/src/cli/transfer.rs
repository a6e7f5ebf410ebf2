//! `import`, `export` and `log`: items and work, to and from JSON Lines.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pathlore_core::api::{Import, ImportReport, ImportedItem, Work, WorkReport};
use pathlore_core::t;
use pathlore_core::work::WorkUnit;

use super::client::{LARGEST_ENTRY, batches, json_size};
use super::json_lines::read_records;
use super::output::json_line;
use super::sync::describe_effects;
use super::{Cli, Exit, args};
use crate::checkout::Checkout;
use crate::system;

impl Cli {
    /// Every file is checked to its end before anything is sent.
    pub(super) async fn import(&self, files: &[PathBuf]) -> Result<()> {
        let check = |item: ImportedItem| {
            item.content
                .paths
                .iter()
                .try_for_each(|scope| self.checkout.speller().spell(scope.spelling(), |_| false).map(drop))?;
            fitting(ImportedItem { content: item.content.validated()?, ..item })
        };
        let items = files
            .iter()
            .map(|file| read_records(&self.checkout, file, check))
            .collect::<Result<Vec<_>>>()?
            .concat();
        let mut report = ImportReport::default();
        for items in batches(items) {
            report.add(self.client.post("/import", &Import { items }).await?);
        }
        self.out.answer(&report, |text| {
            text.line(t!(
                "import-done",
                created = report.created,
                updated = report.updated,
                unchanged = report.unchanged
            ))
        })?;
        ensure!(
            report.conflicts.is_empty(),
            Exit::Conflicts(t!(
                "import-conflicts",
                count = report.conflicts.len(),
                ids = report.conflicts.join(", ")
            ))
        );
        Ok(())
    }

    pub(super) async fn export(&self, args::Export { output }: args::Export) -> Result<()> {
        let items = self.all_items(false).await?;
        let lines = items.iter().map(json_line).collect::<Result<String, _>>()?;
        let Some(file) = output else { return Ok(std::io::stdout().write_all(lines.as_bytes())?) };
        let name = file.display().to_string();
        std::fs::write(self.checkout.file(&file), lines).with_context(|| t!("cannot-write", file = name))?;
        self.out.answer(&serde_json::json!({ "exported": items.len() }), |text| {
            text.line(t!("export-done", count = items.len(), file = name))
        })
    }

    pub(super) async fn log(
        &self,
        args::Log { paths, from, source, summary, at, unit_id }: args::Log,
    ) -> Result<()> {
        let units = match from {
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

fn fitting<T: serde::Serialize>(record: T) -> Result<T> {
    ensure!(json_size(&record) <= LARGEST_ENTRY, t!("record-too-large"));
    Ok(record)
}
