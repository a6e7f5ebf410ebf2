//! Finds and reads rule files, following their `@` imports.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use pathlore_core::api::ImportedItem;
use pathlore_core::path::WorkspacePath;
use pathlore_core::rule_files::{Format, Provenance, RuleFile, Skipped};
use pathlore_core::t;
use serde::Serialize;

use super::{Checkout, read_text_file};
use crate::system;

/// As far as Claude Code follows `@` imports.
const IMPORT_HOPS: usize = 4;

/// By file, of the items that it gave.
pub(crate) type Digests = BTreeMap<String, String>;

#[derive(Default)]
pub(crate) struct RuleFiles {
    pub items: Vec<ImportedItem>,
    pub digests: Digests,
    pub skipped: Vec<SkippedFile>,
}

#[derive(Serialize)]
pub(crate) struct SkippedFile {
    pub file: String,
    pub cause: String,
    #[serde(skip)]
    pub is_generated: bool,
}

/// A file to read.
pub(crate) struct Wanted {
    /// Its path in the checkout, or else its absolute path.
    pub name: String,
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

    pub(crate) fn named(checkout: &Checkout, file: PathBuf) -> Result<Self> {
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

impl RuleFiles {
    pub(crate) fn of(checkout: &Checkout, mut wanted: Vec<Wanted>) -> Self {
        // Of files that say the same, the first becomes the source, and that should not be a link.
        wanted.sort_by_cached_key(|file| (checkout.is_link(&file.read_as), file.name.clone()));
        let (mut queue, mut all, mut seen) = (VecDeque::from(wanted), Self::default(), BTreeSet::new());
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
                            Err(error) => all.skip(written, &error),
                        }
                    }
                    let hashes = serde_json::to_vec(
                        &reading
                            .items
                            .iter()
                            .filter_map(|item| Some(Provenance::of(&item.content)?.hash))
                            .collect::<Vec<_>>(),
                    );
                    all.digests.entry(file.name).or_insert(system::digest(hashes.unwrap_or_default()));
                    all.items.extend(reading.items);
                }
                Err(error) => all.skip(&file.name, &error),
            }
        }
        all
    }

    pub(crate) fn skip(&mut self, file: &str, error: &anyhow::Error) {
        if self.skipped.iter().all(|skipped| skipped.file != file) {
            let is_generated = matches!(error.downcast_ref(), Some(Skipped::Generated));
            self.skipped.push(SkippedFile {
                file: file.to_owned(),
                cause: format!("{error:#}"),
                is_generated,
            });
        }
    }
}

impl Checkout {
    pub(crate) fn rule_files(&self) -> Vec<Wanted> {
        let root = self.root();
        let is_found = |path: &&WorkspacePath| {
            Format::is_found_at(path)
                && !self.is_nested(path)
                && !is_reference(&root.join(path.relative()), root)
        };
        self.walk().files().filter(is_found).cloned().map(Wanted::inside).collect()
    }

    /// The checkout's own folder stands for its rule files. Any other gives its Markdown too, but for a skill's references.
    pub(crate) fn files_in(&self, folder: &Path) -> Result<Vec<Wanted>> {
        let folder = dunce::canonicalize(folder)?;
        if folder == self.root() {
            return Ok(self.rule_files());
        }
        let mut walk = ignore::WalkBuilder::new(&folder);
        walk.hidden(false).parents(false).git_global(false).filter_entry(|entry| entry.file_name() != ".git");
        let files = walk
            .build()
            .flatten()
            .map(ignore::DirEntry::into_path)
            .filter(|file| !file.is_dir() && !is_reference(file, &folder));
        let mut wanted = files.map(|file| Wanted::named(self, file)).collect::<Result<Vec<_>>>()?;
        // Outside the checkout only what the user named is read, and not what that links to.
        wanted.retain(|file| {
            Format::of(&file.read_as).is_some() && !file.outside.as_deref().is_some_and(Path::is_symlink)
        });
        Ok(wanted)
    }
}
