//! Reads each file of a survey into drafts, following `@` imports.

use std::collections::{BTreeSet, VecDeque};

use super::discovery::discover;
use super::{RuleFileSurvey, SkippedFile, SurveyRequest};
use crate::item::{Content, Kind};
use crate::path::WorkspacePath;
use crate::rule_files::checkout::Resolved;
use crate::rule_files::draft::{ImportDraft, Location};
use crate::rule_files::exported::unknown_keys_in;
use crate::rule_files::parse::{imports, titles};
use crate::rule_files::{
    Files, Format, ImportedItem, Provenance, Reading, RuleFile, Skipped, Unreachable, decisions,
    read_exported, resolve,
};

/// Fills in a [`RuleFileSurvey`], file by file.
pub(super) struct Surveyor<'a> {
    files: &'a dyn Files,
    request: &'a SurveyRequest,
    queue: VecDeque<Visit>,
    survey: RuleFileSurvey,
}

/// A file that is waiting to be read.
struct Visit {
    name: WorkspacePath,
    /// The path that decides its format and scope.
    read_as: WorkspacePath,
    /// The files whose `@` imports led to it, outermost first.
    importers: Vec<String>,
    importing_rule: Option<ImportingRule>,
    /// Whether its items are to follow the file from now on.
    is_followed: bool,
    is_wanted: bool,
}

/// A rule or skill that imports a file with `@`.
#[derive(Clone)]
struct ImportingRule {
    content: Content,
    /// Whether it has that one import and no text of its own.
    is_only_a_pointer: bool,
}

impl<'a> Surveyor<'a> {
    pub(super) fn new(files: &'a dyn Files, request: &'a SurveyRequest) -> Self {
        Self {
            files,
            request,
            queue: VecDeque::new(),
            survey: RuleFileSurvey {
                wanted_folders: request.folders.clone(),
                ..RuleFileSurvey::default()
            },
        }
    }

    pub(super) fn read_all(mut self) -> RuleFileSurvey {
        self.queue_first_visits();

        // A file is read once for each rule file whose imports lead to it.
        let mut seen = BTreeSet::new();
        while let Some(visit) = self.queue.pop_front() {
            if !seen.insert((visit.name.clone(), visit.importers.first().cloned())) {
                continue;
            }
            if visit.is_wanted {
                self.survey.wanted_names.insert(visit.name.to_string());
            }
            if let Err(cause) = self.read(&visit) {
                // An index among records is expected, unless the user named its folder.
                let is_reported = match cause {
                    Skipped::NoRecord => self.request.listed.contains(&visit.name),
                    _ => visit.is_wanted,
                };
                self.skip(visit.name.as_str(), &cause, is_reported);
            }
        }

        for (name, text) in &self.request.outside {
            self.survey.wanted_names.insert(name.clone());
            if let Err(cause) = self.read_outside(name, text) {
                let is_reported = true;
                self.skip(name, &cause, is_reported);
            }
        }
        self.survey
    }

    /// Queues the files that are discovered, and those that the request names.
    fn queue_first_visits(&mut self) {
        let Self { files, request, .. } = *self;
        let discovered = discover(files);
        for (link, cause) in discovered.unfollowed_links {
            self.skip(link.as_str(), &cause.into(), request.covers(&link));
        }

        let mut names: BTreeSet<_> = discovered.names.iter().collect();
        names.extend(&request.listed);
        names.extend(&request.named);

        // Of the files that say the same, the first becomes the item's source. That should be the
        // one that people edit: no link, and if possible Ruler's original or a file with sections.
        let mut names = Vec::from_iter(names);
        names.sort_by_cached_key(|name| {
            let is_link = resolve(files, name).is_ok_and(|resolved| !resolved.links.is_empty());
            let format = Format::of(name);
            let is_rulers = format == Some(Format::Ruler);
            let has_sections = format.is_some_and(Format::has_sections);
            (is_link, !is_rulers, !has_sections)
        });

        for name in names {
            self.queue.push_back(Visit {
                name: name.clone(),
                read_as: self.in_real_folder(name),
                importers: Vec::new(),
                importing_rule: None,
                is_followed: discovered.names.contains(name),
                is_wanted: request.covers(name),
            });
        }
    }

    /// Reads one file into drafts, and queues the files that it imports.
    fn read(&mut self, visit: &Visit) -> Result<(), Skipped> {
        let Resolved { real, links, .. } = resolve(self.files, &visit.name)?;
        if visit.is_wanted {
            self.survey.sources.extend(links);
            self.survey.sources.insert(real.clone());
        }
        let text = self.files.text(&real).map_err(Unreachable::Unreadable)?;
        let is_export = read_exported(&text).is_some();
        let is_record = !is_export && decisions::is_record(&visit.name, &text);

        // Any other file among records is imported only on request, as a note that is not followed.
        let is_stray =
            !is_record && visit.importers.is_empty() && decisions::is_among_records(&visit.name);
        if is_stray && !self.request.named.contains(&visit.name) {
            if !is_export && decisions::is_index_or_template(&visit.name, &text) {
                return Err(Skipped::NoRecord);
            }
            if !self.request.listed.contains(&visit.name) {
                return Ok(());
            }
        }

        let file = RuleFile {
            name: visit.name.as_str(),
            path: if is_record {
                &visit.name
            } else {
                &visit.read_as
            },
            text: &text,
        };
        let reading = file.read_in(self.files.tree())?;
        self.note_read(&file, &reading, visit.is_wanted);
        self.queue_imports(visit, &real, &reading);

        for item in reading.items {
            let draft = self.draft_or_set_aside(item, real.as_str(), file.path, visit.is_wanted);
            let Some(mut draft) = draft else {
                continue;
            };
            draft.source.also.clone_from(&visit.importers);
            draft.source.followed = visit.is_followed && !is_stray;
            if is_record {
                decisions::mark_as_decision(&mut draft);
            } else if let Some(rule) = &visit.importing_rule {
                rule.pass_on_to(&mut draft);
            }
            self.survey.drafts.push(draft);
        }
        Ok(())
    }

    /// Queues the files that `reading` imports. `real` is the file that it was read from.
    fn queue_imports(&mut self, visit: &Visit, real: &WorkspacePath, reading: &Reading) {
        if visit.importers.len() == imports::MAX_DEPTH {
            return;
        }
        let mut importers = visit.importers.clone();
        importers.push(visit.name.to_string());

        // Along a chain of imports, the outermost rule is the one that counts.
        let is_only_a_pointer = reading.items.is_empty() && reading.imports.len() == 1;
        let rule = match (&visit.importing_rule, &reading.importing_rule) {
            (Some(outer), _) => Some(ImportingRule {
                content: outer.content.clone(),
                is_only_a_pointer: outer.is_only_a_pointer && is_only_a_pointer,
            }),
            (None, Some(own)) => Some(ImportingRule {
                content: own.content.clone(),
                is_only_a_pointer,
            }),
            (None, None) => None,
        };

        for written in &reading.imports {
            let name = match self.locate_import(written, visit, real) {
                Ok(name) => name,
                Err(cause) => {
                    self.skip(written, &cause, visit.is_wanted);
                    continue;
                }
            };

            // A rule file that is imported is still itself. Any other is a part of its importer.
            let (read_as, importing_rule) = if Format::is_found_at(&name) {
                (self.in_real_folder(&name), None)
            } else {
                (visit.read_as.clone(), rule.clone())
            };
            self.queue.push_back(Visit {
                name,
                read_as,
                importers: importers.clone(),
                importing_rule,
                is_followed: visit.is_followed,
                is_wanted: visit.is_wanted,
            });
        }
    }

    /// The file that `@written` means: the first candidate that exists, or else the likeliest.
    fn locate_import(
        &self,
        written: &str,
        visit: &Visit,
        real: &WorkspacePath,
    ) -> Result<WorkspacePath, Skipped> {
        // A linked file's imports may be relative to the link or to the file itself.
        let from_name = imports::candidates(written, &visit.name, &visit.read_as);
        let from_real = imports::candidates(written, real, &visit.read_as);
        let candidates = match (from_name, from_real) {
            (Ok(from_name), Ok(from_real)) => [from_name, from_real].concat(),
            (Ok(paths), Err(_)) | (Err(_), Ok(paths)) => paths,
            (Err(cause), Err(_)) => return Err(cause),
        };

        let existing = candidates
            .iter()
            .find(|path| resolve(self.files, path).is_ok());
        Ok(existing.unwrap_or(&candidates[0]).clone())
    }

    /// Reads a file from outside the checkout, but nothing that it imports.
    fn read_outside(&mut self, name: &str, text: &Result<String, String>) -> Result<(), Skipped> {
        let text = text.clone().map_err(Unreachable::Unreadable)?;
        let file = RuleFile {
            name,
            path: &Format::placed(&name.parse()?),
            text: &text,
        };
        let reading = file.read()?;
        let is_wanted = true;
        self.note_read(&file, &reading, is_wanted);

        for written in &reading.imports {
            self.skip(written, &Unreachable::Outside.into(), is_wanted);
        }
        for item in reading.items {
            if let Some(draft) = self.draft_or_set_aside(item, name, file.path, is_wanted) {
                self.survey.drafts.push(draft);
            }
        }
        Ok(())
    }

    fn note_read(&mut self, file: &RuleFile, reading: &Reading, is_wanted: bool) {
        self.survey.read.insert(file.name.to_owned());
        if !is_wanted {
            return;
        }

        let hashes = reading
            .items
            .iter()
            .filter_map(|item| Provenance::of(&item.content))
            .map(|source| source.hash);
        let entry = self.survey.files.entry(file.name.to_owned());
        entry.or_insert_with(|| hashes.collect());

        if read_exported(file.text).is_some() {
            for key in unknown_keys_in(file.text) {
                self.survey.unknown_keys.push((file.name.to_owned(), key));
            }
        }
    }

    /// Makes a draft of `item`. An exported item needs none, and goes to `survey.exported` instead.
    fn draft_or_set_aside(
        &mut self,
        item: ImportedItem,
        real_file: &str,
        read_as: &WorkspacePath,
        is_wanted: bool,
    ) -> Option<ImportDraft> {
        let has_identity = item.id.is_some() || item.version.is_some();
        if !has_identity && let Some(source) = Provenance::of(&item.content) {
            return Some(ImportDraft {
                content: item.content,
                real_file: real_file.to_owned(),
                read_as: read_as.clone(),
                base: Format::of(read_as)?.base(read_as),
                locations: vec![Location::of(&source)],
                source,
                is_wanted,
            });
        }

        if is_wanted {
            self.survey.exported.push(item);
        }
        None
    }

    /// Notes that `file` gave no items. The user is told, once, if `is_reported`.
    fn skip(&mut self, file: &str, cause: &Skipped, is_reported: bool) {
        let survey = &mut self.survey;
        match cause {
            Skipped::Empty | Skipped::Generated => {
                survey.read.insert(file.to_owned());
            }
            Skipped::NoRecord => {
                survey.not_records.insert(file.to_owned());
            }
            Skipped::Unreachable(cause) if cause.is_absence() => {}
            _ => {
                survey.unreadable.insert(file.to_owned());
            }
        }

        if is_reported && survey.skipped.iter().all(|skipped| skipped.file != file) {
            survey.skipped.push(SkippedFile {
                file: file.to_owned(),
                cause: cause.to_string(),
                is_generated: matches!(cause, Skipped::Generated),
            });
        }
    }

    /// `name`, with any links in the folder that it governs resolved.
    ///
    /// If `web` is a link to `apps/web`, then `web/AGENTS.md` governs `apps/web`, where git knows
    /// its files to be.
    fn in_real_folder(&self, name: &WorkspacePath) -> WorkspacePath {
        let Some(format) = Format::of(name) else {
            return name.clone();
        };
        let base = format.base(name);
        if let Ok(resolved) = resolve(self.files, &base)
            && let Ok(moved) = resolved.real.join(&name.as_str()[base.as_str().len()..])
            && Format::of(&moved) == Some(format)
        {
            return moved;
        }
        name.clone()
    }
}

impl ImportingRule {
    /// Makes an imported text apply where and when this rule does. If the rule is only a pointer,
    /// the text takes its place, and so gets its description and perhaps its title too.
    fn pass_on_to(&self, draft: &mut ImportDraft) {
        // The text was read in this rule's format, so it has the same kind. No rule file sets the
        // other fields that are left out here.
        let Content {
            kind,
            title,
            paths,
            description,
            activation,
            body: _,
            priority: _,
            enforcement: _,
            forbid: _,
            requires: _,
            supersedes: _,
            source: _,
            deleted: _,
        } = &self.content;
        draft.source.folder = Provenance::of(&self.content).and_then(|source| source.folder);

        let imported = &mut draft.content;
        imported.paths.clone_from(paths);
        imported.activation = *activation;
        if description.is_some() && (self.is_only_a_pointer || imported.description.is_none()) {
            imported.description.clone_from(description);
        }

        // A skill is called by its name, whatever heading its text has.
        let has_heading = titles::opening_heading(&imported.body).is_some();
        if self.is_only_a_pointer && (*kind == Kind::Skill || !has_heading) {
            imported.title.clone_from(title);
        }
    }
}
