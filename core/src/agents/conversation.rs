//! What an agent has been told and has edited so far, and so what a hook does next.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::edits::FileEdit;
use super::event::{Call, Event};
use super::{Client, guard};
use crate::index::{Note, Snapshot};
use crate::path::WorkspacePath;
use crate::retrieval::{Context, ContextRequest, Depth, Reader, Sources};
use crate::rule_files::{Provenance, RuleFile};
use crate::time::Timestamp;
use crate::work::WorkUnit;
use crate::{limits, t};

const START_BUDGET: usize = 4000;
const INTENT_BYTES: usize = 4000;
const SUMMARY_CHARS: usize = 120;

/// A word of letters and digits that is longer than this may be a key.
const LONGEST_PLAIN_WORD: usize = 19;

#[derive(Debug, Default, PartialEq)]
pub enum Reply {
    #[default]
    Nothing,
    Context(String),
    Deny(String),
}

impl Reply {
    /// A denial outweighs any context.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (denial @ Self::Deny(_), _) | (_, denial @ Self::Deny(_)) => denial,
            (Self::Context(first), Self::Context(second)) => Self::Context(format!("{first}\n\n{second}")),
            (Self::Nothing, reply) | (reply, Self::Nothing) => reply,
        }
    }
}

/// The hook's surroundings.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub client: Client,
    /// Without one, edits are still collected.
    pub snapshot: Option<&'a Snapshot>,
    /// The folder that the agent runs in.
    pub current: &'a WorkspacePath,
    pub now: Timestamp,
    /// Whether a prompt's first line may be kept as the summary of its work.
    pub keeps_summaries: bool,
    /// `None` outside the checkout.
    pub locate: &'a dyn Fn(&str) -> Option<WorkspacePath>,
    /// `None` if it is not a text file in the checkout.
    pub read: &'a dyn Fn(&WorkspacePath) -> Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conversation {
    /// By subagent; the main one has the empty name.
    told: BTreeMap<String, Told>,
    turn: WorkUnit,
    /// A prompt that waits for an event at which its client takes context.
    unanswered: Option<String>,
    /// Work that is ready to be logged.
    #[serde(skip)]
    pub finished: Option<WorkUnit>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Told {
    /// By id, with a checksum of the text, so that an item is told again once it changes.
    items: BTreeMap<String, u32>,
    /// The strict rules that were cut short, with the budget. A larger one tells them again.
    cut: BTreeMap<String, usize>,
    /// Ids and paths that were only mentioned.
    names: BTreeSet<String>,
}

impl Conversation {
    pub fn hear(&mut self, call: &Call, setting: &Setting) -> Reply {
        let here = || Some(setting.current.clone()).filter(|folder| !folder.is_root()).into_iter().collect();
        let located =
            |files: &[String]| files.iter().filter_map(|file| (setting.locate)(file)).collect::<Vec<_>>();
        let mut request = ContextRequest { depth: Some(Depth::Minimal), ..ContextRequest::default() };
        match call.event() {
            Event::Start { forgets } => {
                self.told.retain(|_, _| !forgets);
                request =
                    ContextRequest { paths: here(), budget: Some(START_BUDGET), ..ContextRequest::default() };
            }
            Event::Prompt(prompt) => {
                // A turn that the user interrupted has had no stop.
                self.end_turn();
                self.turn.summary = summary(&prompt).filter(|_| setting.keeps_summaries);
                self.unanswered = Some(prompt[..prompt.floor_char_boundary(INTENT_BYTES)].to_owned());
                request.paths = here();
            }
            Event::Read(files) => request.paths = located(&files),
            Event::Run(words) => {
                request.paths = located(&words);
                request.paths.retain(|path| (setting.read)(path).is_some());
            }
            Event::WillEdit(edits) => {
                if let Some(reason) = objection(&edits, setting) {
                    return Reply::Deny(reason);
                }
                request.paths = edits.iter().filter_map(|edit| (setting.locate)(&edit.file)).collect();
            }
            Event::Edited(edits) => {
                request.paths = edits.iter().filter_map(|edit| self.record(edit, setting)).collect()
            }
            Event::Compact => drop(self.told.remove(call.agent())),
            Event::Stop => self.end_turn(),
            Event::Other => {}
        }
        let has_subject = !request.paths.is_empty() || self.unanswered.is_some() || call.is_start();
        let Some(snapshot) = setting.snapshot.filter(|_| has_subject && call.takes_context()) else {
            return Reply::Nothing;
        };
        request.paths.truncate(limits::QUESTION_PATHS);
        if let Some(prompt) = self.unanswered.take() {
            request = ContextRequest { intent: Some(prompt), depth: Some(Depth::Focused), ..request };
        }
        self.tell(call.agent(), &request, snapshot, setting)
    }

    /// Makes one unit of the files edited since the last.
    pub fn end_turn(&mut self) {
        self.unanswered = None;
        if self.turn.all_paths().next().is_some() {
            let next = WorkUnit { summary: self.turn.summary.clone(), ..WorkUnit::default() };
            self.finished = Some(std::mem::replace(&mut self.turn, next));
        }
    }

    /// Returns where the file now is.
    fn record(&mut self, edit: &FileEdit, setting: &Setting) -> Option<WorkspacePath> {
        let (turn, mut path) = (&mut self.turn, (setting.locate)(&edit.file)?);
        turn.at = setting.now;
        turn.paths.retain(|other| *other != path);
        if edit.is_deletion {
            turn.deleted.push(path);
            return None;
        }
        if let Some(new) = edit.moved_to.as_deref().and_then(setting.locate) {
            let first_name =
                turn.renamed.iter().find(|(_, latest)| **latest == path).map(|(first, _)| first.clone());
            turn.renamed.insert(first_name.unwrap_or(path), new.clone());
            path = new;
        }
        turn.deleted.retain(|other| *other != path);
        turn.paths.push(path.clone());
        Some(path)
    }

    fn tell(
        &mut self,
        agent: &str,
        request: &ContextRequest,
        snapshot: &Snapshot,
        setting: &Setting,
    ) -> Reply {
        let told = self.told.entry(agent.to_owned()).or_default();
        let budget = request.budget.unwrap_or(request.depth.unwrap_or_default().default_budget());
        let listener =
            Listener { told, budget, edited: &self.turn.paths, setting, files: RefCell::default() };
        let context = Sources { reader: &listener, ..Sources::new(&snapshot.knowledge, &snapshot.places) }
            .context(request);
        // A list of near misses is not worth an interruption.
        let is_news = |context: &Context| {
            !context.items.is_empty() || context.warning.is_some() || !context.related.is_empty()
        };
        let Some(context) = context.ok().filter(is_news) else { return Reply::Nothing };
        for (item, note) in
            context.items.iter().filter_map(|item| Some((item, snapshot.knowledge.find(&item.id)?)))
        {
            told.items.insert(note.id().to_owned(), checksum(note));
            told.cut.remove(note.id());
            told.cut.extend(
                (item.truncated && note.traits().is_strict_rule()).then(|| (note.id().to_owned(), budget)),
            );
        }
        let paths = context
            .related
            .iter()
            .map(|partner| &partner.path)
            .chain(context.warning.iter().map(|warning| &warning.path));
        told.names.extend(
            paths.map(ToString::to_string).chain(context.more.iter().map(|item| item.id.to_string())),
        );
        Reply::Context(format!("{}\n\n{}", t!("hook-preface"), context.text))
    }
}

fn objection(edits: &[FileEdit], setting: &Setting) -> Option<String> {
    let mut breaches = Vec::new();
    for edit in edits.iter().filter(|edit| !edit.is_deletion) {
        let Some(path) = (setting.locate)(edit.moved_to.as_ref().unwrap_or(&edit.file)) else { continue };
        let added_lines = || edit.added_lines(&(setting.read)(&path).unwrap_or_default());
        breaches.extend(guard::breaches(setting.snapshot?, &path, added_lines));
    }
    (!breaches.is_empty()).then(|| guard::in_words(&breaches))
}

/// The prompt's first line, without words that may be secrets.
fn summary(prompt: &str) -> Option<String> {
    let may_be_secret = |word: &str| {
        let is_key = |run: &str| {
            run.len() > LONGEST_PLAIN_WORD && run.contains(|c: char| c.is_ascii_digit()) && run.is_ascii()
        };
        word.contains("://")
            || word.contains('=')
            || word.rfind('@') > Some(0)
            || word.split(['/', '.']).any(is_key)
    };
    let words: Vec<_> = prompt.trim().lines().next()?.split_whitespace().take(SUMMARY_CHARS).collect();
    let names_secret =
        |word: &str| ["key", "password", "secret", "senha", "token"].contains(&word.to_lowercase().as_str());
    let shown = |position: usize| match words[..position] {
        [.., name, "is" | "é"] if names_secret(name) => "…",
        [.., name] if name.strip_suffix(':').is_some_and(names_secret) => "…",
        _ if may_be_secret(words[position]) => "…",
        _ => words[position],
    };
    let line = (0..words.len()).map(shown).collect::<Vec<_>>().join(" ");
    Some(crate::text::shortened(&line, SUMMARY_CHARS))
}

fn checksum(note: Note) -> u32 {
    crc32fast::hash(note.title().as_bytes())
        ^ crc32fast::hash(note.body().as_bytes()).rotate_left(1)
        ^ u32::from(note.traits().is_strict_rule())
}

struct Listener<'a> {
    told: &'a Told,
    budget: usize,
    edited: &'a [WorkspacePath],
    setting: &'a Setting<'a>,
    /// For each rule file that has been looked at, the bodies that it holds now.
    files: RefCell<BTreeMap<String, Vec<String>>>,
}

impl Listener<'_> {
    /// Whether the client reads the very same text from a rule file.
    fn loads_itself(&self, note: Note) -> Option<bool> {
        let Setting { client, current, read, .. } = self.setting;
        let content = note.item()?.content;
        let source = Provenance::of(&content).filter(|source| source.still_describes(&content))?;
        let names = [&source.file].into_iter().chain(&source.also).filter_map(|name| name.parse().ok());
        let loaded = { names }.find(|file| client.loads(file, current))?;
        let mut files = self.files.borrow_mut();
        let bodies = files.entry(source.file.clone()).or_insert_with(|| {
            let text = source.file.parse().ok().and_then(|file| read(&file)).unwrap_or_default();
            let reading =
                RuleFile { name: &source.file, path: &loaded, text: &text }.read().unwrap_or_default();
            reading.items.into_iter().map(|item| item.content.body).collect()
        });
        Some(bodies.contains(&content.body) && (loaded.as_str() == source.file || read(&loaded).is_some()))
    }
}

impl Reader for Listener<'_> {
    fn has_read(&self, note: Note) -> bool {
        let had_room = self.told.cut.get(note.id()).is_none_or(|budget| self.budget <= *budget);
        (had_room && self.told.items.get(note.id()).is_some_and(|told| *told == checksum(note)))
            || (note.traits().is_imported() && self.loads_itself(note) == Some(true))
    }

    fn has_heard_of(&self, name: &str) -> bool {
        self.told.names.contains(name) || self.edited.iter().any(|path| path.as_str() == name)
    }
}
