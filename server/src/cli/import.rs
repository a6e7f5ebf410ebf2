//! `import`: rule files, Markdown and JSON Lines.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pathlore_core::api::{Import, ImportReport, ImportedItem};
use pathlore_core::path::WorkspacePath;
use pathlore_core::rule_files::{self, Format, RuleFile};
use pathlore_core::t;
use serde::Serialize;

use super::json_lines::read_records;
use super::output::Text;
use super::transfer::fitting;
use super::{Cli, Exit};
use crate::checkout::{Checkout, read_text_file};
use crate::client::batches;

/// As far as Claude Code follows `@` imports.
const IMPORT_HOPS: usize = 4;

#[derive(Default, Serialize)]
pub(super) struct Imported {
    #[serde(flatten)]
    report: ImportReport,
    /// The rule files and Markdown files that were read.
    files: Vec<String>,
    skipped: Vec<SkippedFile>,
}

#[derive(Serialize)]
struct SkippedFile {
    file: String,
    cause: String,
}

/// A file to read.
struct Wanted {
    /// Its path in the checkout, or else its absolute path.
    name: String,
    /// Set for a file outside the checkout, which only the user can name.
    outside: Option<PathBuf>,
    /// Decides its format and scope.
    read_as: WorkspacePath,
    /// The files whose `@` imports led to it.
    through: Vec<String>,
}

impl Wanted {
    fn inside(path: WorkspacePath) -> Self {
        Self { name: path.to_string(), outside: None, read_as: path, through: Vec::new() }
    }

    fn named(checkout: &Checkout, file: PathBuf) -> Result<Self> {
        let folder = dunce::canonicalize(file.parent().unwrap_or(&file))?;
        let file = folder.join(file.file_name().unwrap_or_default());
        if let Some(path) = checkout.relative(&file) {
            return Ok(Self::inside(path));
        }
        let name = file.to_string_lossy().replace('\\', "/");
        Ok(Self { read_as: Format::placed(&name.parse()?), name, outside: Some(file), through: Vec::new() })
    }

    /// A rule file that is imported is still itself. Any other speaks for its importer.
    fn import(&self, written: &str) -> Result<Self> {
        ensure!(self.outside.is_none() && !written.starts_with(['~', '/']), t!("link-leaves-checkout"));
        let path = self.name.parse::<WorkspacePath>()?.folder().join(written)?;
        let through = self.through.iter().chain([&self.name]).cloned().collect();
        let is_itself = Format::is_found_at(&path);
        let imported = Self { through, ..Self::inside(path) };
        Ok(if is_itself { imported } else { Self { read_as: self.read_as.clone(), ..imported } })
    }
}

/// Whether `file` belongs to a skill at or below `top`. A whole checkout can be one skill, and have rules of its own.
fn is_reference(file: &Path, top: &Path) -> bool {
    let mut folders =
        file.ancestors().take_while(|folder| folder.starts_with(top) && !folder.join(".git").exists());
    !file.ends_with("SKILL.md") && folders.any(|folder| folder.join("SKILL.md").is_file())
}

impl Imported {
    fn skip(&mut self, file: &str, error: &anyhow::Error) {
        if self.skipped.iter().all(|skipped| skipped.file != file) {
            self.skipped.push(SkippedFile { file: file.to_owned(), cause: format!("{error:#}") });
        }
    }

    fn read_all(&mut self, checkout: &Checkout, mut wanted: Vec<Wanted>) -> Vec<ImportedItem> {
        // Of files that say the same, the first becomes the source, and that should not be a link.
        wanted.sort_by_cached_key(|file| (checkout.is_link(&file.read_as), file.name.clone()));
        let (mut queue, mut items, mut seen) = (VecDeque::from(wanted), Vec::new(), BTreeSet::new());
        while let Some(file) = queue.pop_front() {
            if !seen.insert((file.name.clone(), file.through.first().cloned())) {
                continue;
            }
            let read = || {
                let text = match &file.outside {
                    Some(outside) => read_text_file(outside)?,
                    None => checkout.read(&file.name.parse()?)?,
                };
                anyhow::Ok(
                    RuleFile { name: &file.name, path: &file.read_as, text: &text }
                        .read()?
                        .through(&file.through),
                )
            };
            match read() {
                Ok(reading) => {
                    for written in reading.imports.iter().filter(|_| file.through.len() < IMPORT_HOPS) {
                        match file.import(written) {
                            Ok(imported) => queue.push_back(imported),
                            Err(error) => self.skip(written, &error),
                        }
                    }
                    items.extend(reading.items);
                    self.files.push(file.name);
                }
                Err(error) => self.skip(&file.name, &error),
            }
        }
        self.files.sort();
        self.files.dedup();
        items
    }

    fn describe(&self, text: &mut Text) {
        let ImportReport { created, updated, unchanged, removed, purged, .. } = &self.report;
        text.line(t!("import-done", created = created, updated = updated, unchanged = unchanged));
        (*removed > 0).then(|| text.line(t!("import-removed", count = removed)));
        purged.iter().for_each(|id| text.line(t!("import-left-purged", id = id)));
        self.skipped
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
            (if paths.is_empty() { self.rule_files() } else { Vec::new() }, Vec::new());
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
                (true, _) => wanted.extend(self.files_in(&file)?),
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
        let is_refused = |typed: &&PathBuf| {
            let file = self.checkout.file(typed);
            !file.is_dir()
                && Wanted::named(&self.checkout, file)
                    .is_ok_and(|file| imported.skipped.iter().any(|skipped| skipped.file == file.name))
        };
        paths.iter().find(is_refused).map_or(Ok(()), |file| {
            Err(Exit::Reported(t!("import-refused", file = file.display().to_string())).into())
        })
    }

    /// Imports the checkout's rule files unasked, if that is `wanted`, and notes that the question has been settled.
    pub(super) async fn import_found(&self, wanted: bool) -> Result<Option<Imported>> {
        let imported = if wanted { Some(self.take_in(self.rule_files(), Vec::new()).await?) } else { None };
        self.home()?.mark_imported()?;
        Ok(imported)
    }

    fn rule_files(&self) -> Vec<Wanted> {
        let root = self.checkout.root();
        let is_found = |path: &&WorkspacePath| {
            Format::is_found_at(path)
                && !self.checkout.is_nested(path)
                && !is_reference(&root.join(path.relative()), root)
        };
        self.checkout.walk().files().filter(is_found).cloned().map(Wanted::inside).collect()
    }

    /// The checkout's own folder stands for its rule files. Any other gives its Markdown too, but for a skill's references.
    fn files_in(&self, folder: &Path) -> Result<Vec<Wanted>> {
        let folder = dunce::canonicalize(folder)?;
        if folder == self.checkout.root() {
            return Ok(self.rule_files());
        }
        let mut walk = ignore::WalkBuilder::new(&folder);
        walk.hidden(false).parents(false).git_global(false).filter_entry(|entry| entry.file_name() != ".git");
        let files = walk
            .build()
            .flatten()
            .map(ignore::DirEntry::into_path)
            .filter(|file| !file.is_dir() && !is_reference(file, &folder));
        let mut wanted = files.map(|file| Wanted::named(&self.checkout, file)).collect::<Result<Vec<_>>>()?;
        // Outside the checkout only what the user named is read, and not what that links to.
        wanted.retain(|file| {
            Format::of(&file.read_as).is_some() && !file.outside.as_deref().is_some_and(Path::is_symlink)
        });
        Ok(wanted)
    }

    fn checked(&self, item: ImportedItem) -> Result<ImportedItem> {
        item.content
            .paths
            .iter()
            .try_for_each(|scope| self.checkout.speller().spell(scope.spelling(), |_| false).map(drop))?;
        fitting(ImportedItem { content: item.content.validated()?, ..item })
    }

    async fn take_in(&self, wanted: Vec<Wanted>, mut items: Vec<ImportedItem>) -> Result<Imported> {
        let mut imported = Imported::default();
        let mut read = Vec::new();
        for item in imported.read_all(&self.checkout, wanted) {
            let file = rule_files::Provenance::of(&item.content)
                .map_or_else(|| item.content.title.clone(), |source| source.file);
            read.extend(self.checked(item).inspect_err(|error| imported.skip(&file, error)));
        }
        if !imported.files.is_empty() {
            let existing = [self.all_items(false).await?, self.all_items(true).await?].concat();
            let is_on_disk = |name: &str| {
                name.parse().is_ok_and(|path| self.checkout.has(&path)) || Path::new(name).exists()
            };
            let whole: Vec<_> = imported
                .files
                .iter()
                .filter(|file| imported.skipped.iter().all(|skipped| skipped.file != **file))
                .cloned()
                .collect();
            items.extend(rule_files::reconciled(read, &whole, &existing, is_on_disk));
        }
        for items in batches(items) {
            imported.report.add(self.client.post("/import", &Import { items }).await?);
        }
        Ok(imported)
    }
}
