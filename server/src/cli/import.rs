//! `import`: rule files, Markdown and JSON Lines.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pathlore_core::api::{Import, ImportReport, ImportedItem, Status};
use pathlore_core::rule_files::{self, Format, Provenance};
use pathlore_core::t;
use pathlore_core::team::Role;
use serde::Serialize;

use super::json_lines::{fitting, read_records};
use super::output::Text;
use super::{Cli, Exit};
use crate::checkout::{RuleFiles, SkippedFile, Wanted};

#[derive(Default, Serialize)]
pub(super) struct Imported {
    #[serde(flatten)]
    report: ImportReport,
    /// The rule files and Markdown files that were read.
    files: Vec<String>,
    skipped: Vec<SkippedFile>,
}

impl Imported {
    fn describe(&self, text: &mut Text) {
        let ImportReport { created, updated, unchanged, removed, purged, .. } = &self.report;
        text.line(t!("import-done", created = created, updated = updated, unchanged = unchanged));
        (*removed > 0).then(|| text.line(t!("import-removed", count = removed)));
        purged.iter().for_each(|id| text.line(t!("import-left-purged", id = id)));
        let (generated, others): (Vec<_>, Vec<_>) =
            self.skipped.iter().partition(|skipped| skipped.is_generated);
        (!generated.is_empty()).then(|| text.aside(t!("import-skipped-generated", count = generated.len())));
        others
            .iter()
            .for_each(|skipped| text.line(t!("import-skipped", file = skipped.file, cause = skipped.cause)));
    }

    /// Says nothing of a checkout that has no rule files.
    pub(super) fn describe_found(&self, text: &mut Text) {
        if !self.files.is_empty() || !self.skipped.is_empty() {
            text.line(t!("import-found", count = self.files.len()));
            self.describe(text);
            self.conflicts().inspect(|conflicts| text.line(conflicts));
        }
    }

    pub(super) fn describe_found_on_stderr(&self) {
        let mut text = Text::default();
        self.describe_found(&mut text);
        text.to_stderr();
    }

    fn conflicts(&self) -> Option<String> {
        let ids = &self.report.conflicts;
        (!ids.is_empty()).then(|| t!("import-conflicts", count = ids.len(), ids = ids.join(", ")))
    }
}

impl Cli {
    /// With no `paths`, the checkout's rule files. JSON Lines are checked to their end before anything is sent.
    pub(super) async fn import(&self, paths: &[PathBuf]) -> Result<()> {
        let (mut wanted, mut records) =
            (if paths.is_empty() { self.checkout.rule_files() } else { Vec::new() }, Vec::new());
        for typed in paths {
            let file = self.checkout.file(typed);
            let has_format = file
                .to_string_lossy()
                .replace('\\', "/")
                .parse()
                .is_ok_and(|path| Format::of(&path).is_some());
            let is_there = || {
                file.symlink_metadata().with_context(|| t!("cannot-read", file = typed.display().to_string()))
            };
            match (file.is_dir(), has_format) {
                (true, _) => wanted.extend(self.checkout.files_in(&file)?),
                (false, true) => {
                    wanted.push(is_there().and_then(|_| Wanted::named(&self.checkout, file.clone()))?)
                }
                (false, false) => {
                    records.extend(read_records(&self.checkout, typed, |item| self.checked(item))?)
                }
            }
        }
        let imported = self.take_in(wanted, records).await?;
        self.out.answer(&imported, |text| imported.describe(text))?;
        if let Some(conflicts) = imported.conflicts() {
            return Err(Exit::Conflicts(conflicts).into());
        }
        let named =
            paths.iter().filter_map(|typed| Wanted::named(&self.checkout, self.checkout.file(typed)).ok());
        match { named }.find_map(|file| imported.skipped.iter().find(|skipped| skipped.file == file.name)) {
            Some(SkippedFile { file, cause, .. }) => {
                Err(Exit::Reported(t!("import-refused", file = file, cause = cause)).into())
            }
            None => Ok(()),
        }
    }

    /// Imports the checkout's rule files unasked, if that is `wanted`, and notes that the question has been settled.
    /// Not into a team that has items: this clone's files may be older than those that they came from.
    pub(super) async fn import_found(&self, wanted: bool) -> Result<Option<Imported>> {
        let wanted = wanted
            && (!self.client.is_remote()
                || (self.client.role().await? >= Role::Editor
                    && self.client.get::<Status>("/status").await?.recent.is_empty()));
        let imported =
            if wanted { Some(self.take_in(self.checkout.rule_files(), Vec::new()).await?) } else { None };
        self.home()?.note_imported(Default::default())?;
        Ok(imported)
    }

    /// The rule files that would give other items than at their last import.
    pub(super) fn changed_rule_files(&self) -> Result<Vec<String>> {
        let known = self.home()?.imported().unwrap_or_default();
        let found = if known.is_empty() { Vec::new() } else { self.checkout.rule_files() };
        let digests = RuleFiles::of(&self.checkout, found).digests.into_iter();
        Ok(digests.filter(|(file, digest)| known.get(file) != Some(digest)).map(|(file, _)| file).collect())
    }

    fn checked(&self, mut item: ImportedItem) -> Result<ImportedItem> {
        for scope in &mut item.content.paths {
            let spelled = self.checkout.spell(scope.spelling())?;
            if self.client.is_remote() {
                *scope = spelled.try_into()?;
            }
        }
        fitting(ImportedItem { content: item.content.validated()?, ..item })
    }

    async fn take_in(&self, wanted: Vec<Wanted>, mut items: Vec<ImportedItem>) -> Result<Imported> {
        let (mut files, mut read) = (RuleFiles::of(&self.checkout, wanted), Vec::new());
        for item in std::mem::take(&mut files.items) {
            let file = Provenance::of(&item.content)
                .map_or_else(|| item.content.title.clone(), |source| source.file);
            read.extend(self.checked(item).inspect_err(|error| files.skip(&file, error)));
        }
        let RuleFiles { digests, skipped, .. } = files;
        let mut imported =
            Imported { files: digests.keys().cloned().collect(), skipped, report: ImportReport::default() };
        if !imported.files.is_empty() {
            let existing = self.living_and_deleted().await?;
            let is_on_disk = |name: &str| {
                name.parse().is_ok_and(|path| self.checkout.has(&path)) || Path::new(name).exists()
            };
            let is_whole = |file: &&String| imported.skipped.iter().all(|skipped| skipped.file != **file);
            let whole: Vec<_> = imported.files.iter().filter(is_whole).cloned().collect();
            items.extend(rule_files::reconciled(read, &whole, &existing, is_on_disk));
        }
        for items in self.client.item_batches(items) {
            imported.report.add(self.client.post("/import", &Import { items }).await?);
        }
        if !digests.is_empty() {
            self.home()?.note_imported(digests)?;
        }
        Ok(imported)
    }
}
