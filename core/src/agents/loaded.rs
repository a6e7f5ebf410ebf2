//! Decides which imported items an agent must not be sent: those that its client loads by itself,
//! and those whose text has left their rule file.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::Client;
use super::clients::{Condition, Loading};
use crate::index::IndexedItem;
use crate::item::{Content, Kind};
use crate::path::WorkspacePath;
use crate::retrieval::{PathFacts, Recipient, Withheld};
use crate::rule_files::{self, Provenance};
use crate::text;

/// Two texts count as copies of one rule if they share at least this part of their words.
const MIN_SHARED_WORDS: f64 = 0.7;

/// Reads one of the checkout's files, following links.
type Read<'a> = &'a dyn Fn(&WorkspacePath) -> Option<String>;

/// Finds the bodies of the items in a rule file.
type Parse = fn(&WorkspacePath, Read) -> Vec<String>;

/// How much can be seen of the agent's files.
#[derive(Clone, Copy)]
pub(super) enum FileAccess<'a> {
    /// The checkout is at hand. Make this with [`Self::checkout`].
    Checkout { read: Read<'a>, parse: Parse },
    /// A server or a browser knows only which files are tracked, and what their import recorded.
    Tracked(&'a dyn PathFacts),
}

impl<'a> FileAccess<'a> {
    /// The parser is named only here, so the dashboard, which has no checkout, is built without it.
    pub(super) fn checkout(read: Read<'a>) -> Self {
        let parse: Parse = rule_files::bodies_in;
        Self::Checkout { read, parse }
    }
}

/// The rule files around an agent, for the length of one request.
pub(super) struct AgentFiles<'a> {
    /// What the agent's client loads by itself, if the client is known.
    loading: Option<&'static Loading>,
    /// The folder that the agent runs in.
    current: &'a WorkspacePath,
    /// The paths that the agent asks about.
    asked: &'a [WorkspacePath],
    access: FileAccess<'a>,
    /// Caches the bodies of the items that each rule file holds at present.
    body_cache: RefCell<HashMap<WorkspacePath, Rc<[String]>>>,
    /// The same, for those that a client gets by loading the file.
    loaded_body_cache: RefCell<HashMap<WorkspacePath, Rc<[String]>>>,
    /// Caches whether each file exists.
    existence_cache: RefCell<HashMap<WorkspacePath, bool>>,
}

/// An item that came from rule files.
struct ImportedRule<'a> {
    content: &'a Content,
    /// The files in which the import found the item.
    sources: Vec<WorkspacePath>,
    /// Whether the body is still as it was imported.
    is_unedited: bool,
}

impl Recipient for AgentFiles<'_> {
    fn withheld(&self, item: IndexedItem) -> Option<Withheld> {
        // A strict rule is enforced and a requirement is checked, so they are sent to the agent
        // even if it has read the same words elsewhere.
        if !item.traits().is_imported() || item.traits().is_strict_rule() || item.has_requires() {
            return None;
        }

        let content = item.to_item()?.content;
        let provenance = Provenance::of(&content)?;
        let rule = ImportedRule {
            content: &content,
            sources: source_files(&provenance).collect(),
            is_unedited: provenance.still_describes_body(&content),
        };

        if provenance.followed && rule.is_unedited && self.has_left_sources(&rule) {
            Some(Withheld::Stale)
        } else if self.is_loaded(self.loading?, &rule) {
            Some(Withheld::Loaded)
        } else {
            None
        }
    }
}

impl<'a> AgentFiles<'a> {
    pub(super) fn new(
        client: Option<Client>,
        current: &'a WorkspacePath,
        asked: &'a [WorkspacePath],
        access: FileAccess<'a>,
    ) -> Self {
        Self {
            loading: client.map(|client| &client.profile().loading),
            current,
            asked,
            access,
            body_cache: RefCell::default(),
            loaded_body_cache: RefCell::default(),
            existence_cache: RefCell::default(),
        }
    }

    /// Whether the checkout is known to hold the rule's body in none of its source files.
    fn has_left_sources(&self, rule: &ImportedRule) -> bool {
        let FileAccess::Checkout { read, parse } = self.access else {
            return false;
        };
        let body = &rule.content.body;
        let mut sources = rule.sources.iter();
        if sources.any(|file| self.bodies_in(file).contains(body)) {
            return false;
        }

        // Git can check a link out as a text file. An import follows such a link, though no client
        // does.
        let read_linked = |file: &WorkspacePath| rule_files::read_through_text_links(file, read);
        let mut sources = rule.sources.iter();
        !sources.any(|file| parse(file, &read_linked).contains(body))
    }

    /// Whether the client has the rule's text, from one of its source files or from another file.
    fn is_loaded(&self, loading: &Loading, rule: &ImportedRule) -> bool {
        let content = rule.content;
        let has_loaded = |file: &WorkspacePath| {
            self.loads_file(loading, file) && self.has_entered_folder_of(file, content)
        };
        if let FileAccess::Tracked(_) = self.access {
            return rule.is_unedited && rule.sources.iter().any(has_loaded);
        }

        let is_copy = |body: &String| {
            *body == content.body || (rule.is_unedited && is_same_rule(body, &content.body))
        };
        for file in &rule.sources {
            if has_loaded(file) && self.loaded_bodies_in(file).iter().any(is_copy) {
                return true;
            }
        }

        // No import records an ignored link or a personal file, since those differ from one
        // checkout to the next.
        candidate_files(loading, rule)
            .iter()
            .any(|file| has_loaded(file) && self.loaded_bodies_in(file).contains(&content.body))
    }

    /// Whether the client reads `file` by itself. In doubt the answer is no, because telling an
    /// agent twice does less harm than never telling it.
    fn loads_file(&self, loading: &Loading, file: &WorkspacePath) -> bool {
        if loading.owns(file) {
            return true;
        }
        match file.name() {
            "SKILL.md" => self.loads_skill(loading, file),
            _ => self.loads_file_above(loading, file),
        }
    }

    /// A client loads a skill from `PROJECT/SKILL_FOLDER/NAME/SKILL.md`.
    fn loads_skill(&self, loading: &Loading, file: &WorkspacePath) -> bool {
        let all_skills = file.folder().folder();
        loading
            .skill_folders
            .iter()
            .filter_map(|skill_folder| all_skills.as_str().strip_suffix(skill_folder))
            .filter_map(|project| project.parse::<WorkspacePath>().ok())
            .any(|project| loading.finds_nested_skills || project.contains(self.current))
    }

    fn loads_file_above(&self, loading: &Loading, file: &WorkspacePath) -> bool {
        let mut known_files = loading.files_above.iter();
        let Some((name, condition)) = known_files.find(|(name, _)| *name == file.name()) else {
            return false;
        };
        let folder = file.folder();
        if !folder.contains(self.current) {
            return false;
        }
        match condition {
            Condition::Always => true,
            Condition::UnlessBeside(names) => !self.has_any(folder.as_str(), names),
            Condition::UnlessInOrAbove(names) => {
                let mut folders = self.current.ancestors();
                !folders.any(|folder| self.has_any(folder, names))
            }
            Condition::IfNamedIn(settings) => {
                let FileAccess::Checkout { read, .. } = self.access else {
                    return false;
                };
                let text = path_in(self.current.as_str(), settings).and_then(|file| read(&file));
                text.is_some_and(|text| text.contains(&format!("\"{name}\"")))
            }
        }
    }

    /// Whether the agent can be taken to have entered the folder that `file` governs, which is when
    /// its client loads that file. It may not have if the item is also pinned outside that folder,
    /// and the agent asks only about paths out there.
    fn has_entered_folder_of(&self, file: &WorkspacePath, content: &Content) -> bool {
        let folder = governed_folder(file);
        if folder.contains(self.current) {
            return true;
        }
        let mut asked_in_scope = self
            .asked
            .iter()
            .filter(|path| content.paths.iter().any(|scope| scope.covers(path)))
            .peekable();
        asked_in_scope.peek().is_none() || asked_in_scope.any(|path| folder.contains(path))
    }

    /// Whether `folder` has a file with one of `names`.
    fn has_any(&self, folder: &str, names: &[&str]) -> bool {
        names
            .iter()
            .filter_map(|name| path_in(folder, name))
            .any(|file| self.exists(file))
    }

    fn exists(&self, file: WorkspacePath) -> bool {
        let mut cache = self.existence_cache.borrow_mut();
        let entry = cache.entry(file);
        *entry.or_insert_with_key(|file| match self.access {
            FileAccess::Checkout { read, .. } => read(file).is_some(),
            FileAccess::Tracked(tracked) => tracked.named(file.name()).contains(file),
        })
    }

    /// Returns the bodies of the items in a rule file, or none if the file cannot be read.
    fn bodies_in(&self, file: &WorkspacePath) -> Rc<[String]> {
        let FileAccess::Checkout { read, parse } = self.access else {
            return Rc::default();
        };
        let mut cache = self.body_cache.borrow_mut();
        cache
            .entry(file.clone())
            .or_insert_with(|| parse(file, read).into())
            .clone()
    }

    /// Like [`Self::bodies_in`], without `@` imports from outside the agent's folder. Claude Code
    /// follows those only if a person approves, so it may lack the root's `AGENTS.md`.
    fn loaded_bodies_in(&self, file: &WorkspacePath) -> Rc<[String]> {
        let FileAccess::Checkout { read, parse } = self.access else {
            return Rc::default();
        };
        if self.current.is_root() {
            return self.bodies_in(file);
        }
        let read_inside = |other: &WorkspacePath| {
            let is_reached = other == file || self.current.contains(other);
            if is_reached { read(other) } else { None }
        };
        let mut cache = self.loaded_body_cache.borrow_mut();
        cache
            .entry(file.clone())
            .or_insert_with(|| parse(file, &read_inside).into())
            .clone()
    }
}

/// Returns the files of the checkout in which an import found an item.
pub(super) fn source_files(provenance: &Provenance) -> impl Iterator<Item = WorkspacePath> {
    std::iter::once(&provenance.file)
        .chain(&provenance.also)
        .filter_map(|name| name.parse().ok())
}

/// Lists the files in which the client would look for such a rule: in the folder of each of its
/// scopes, and in the folders above.
fn candidate_files(loading: &Loading, rule: &ImportedRule) -> Vec<WorkspacePath> {
    let mut names = Vec::new();
    if rule.content.kind != Kind::Skill {
        names.extend(loading.folder_files.iter().map(ToString::to_string));
    } else if let Some(source) = rule.sources.first() {
        let skill = source.folder();
        for skill_folder in loading.skill_folders {
            names.push(format!("{skill_folder}/{}/SKILL.md", skill.name()));
        }
    }

    let scopes = rule.content.paths.iter();
    let folders: HashSet<_> = scopes
        .flat_map(|scope| scope.anchor().ancestors())
        .collect();

    let mut files = Vec::new();
    for folder in folders {
        files.extend(names.iter().filter_map(|name| path_in(folder, name)));
    }
    files
}

/// Returns the folder that a rule file speaks for: `web` for both `web/CLAUDE.md` and
/// `web/.claude/rules/style.md`.
fn governed_folder(file: &WorkspacePath) -> WorkspacePath {
    let folder = file.folder();
    let hidden_depth = folder.segments().position(|name| name.starts_with('.'));
    match hidden_depth {
        Some(depth) => file.truncated(depth),
        None => folder,
    }
}

fn path_in(folder: &str, name: &str) -> Option<WorkspacePath> {
    format!("{folder}/{name}").parse().ok()
}

/// Whether two texts are alike enough to be copies of one rule.
fn is_same_rule(one: &str, other: &str) -> bool {
    // Comparing lengths first spares most texts from being split into words.
    if one.len() > 2 * other.len() || other.len() > 2 * one.len() {
        return false;
    }
    let one: HashSet<_> = text::words(one).collect();
    let other: HashSet<_> = text::words(other).collect();
    let shared = one.intersection(&other).count();
    let total = one.union(&other).count().max(1);
    shared as f64 >= MIN_SHARED_WORDS * total as f64
}
