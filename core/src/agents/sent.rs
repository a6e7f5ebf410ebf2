//! Remembers what one agent has been sent in a conversation, so that nothing is sent twice.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::loaded::AgentFiles;
use crate::capture::Saying;
use crate::index::IndexedItem;
use crate::item::ItemId;
use crate::path::WorkspacePath;
use crate::retrieval::{
    Context, ContextAnswer, ContextRequest, Depth, Recipient, START_BUDGET, Sources, Withheld,
};
use crate::snapshot::Snapshot;
use crate::t;

/// What one agent has been sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SentItems {
    /// The checksum of each item that was sent, by id. An item is sent again once it changes.
    items: BTreeMap<String, u32>,
    /// The checksum of each general item that was due but did not fit the budget, by id.
    passed_over: BTreeMap<String, u32>,
    /// The budget under which each strict rule was cut short, by id. The rule is sent again under
    /// a larger budget.
    cut: BTreeMap<String, usize>,
    /// The ids and paths that were only mentioned.
    names: BTreeSet<String>,
    /// For each file that caused a warning, the partner that the warning named. Opening that
    /// partner does not repeat the warning the other way round.
    warnings: BTreeMap<String, WorkspacePath>,
}

/// What is known of an agent, apart from what it has been sent.
pub(super) struct AgentState<'a> {
    pub files: &'a AgentFiles<'a>,
    /// The summary of the last prompt that had a subject.
    pub task: Option<&'a str>,
    /// The files that the agent has edited in this turn.
    pub edited: &'a [WorkspacePath],
}

/// What a hook asks when a conversation starts. `paths` holds the folder that the agent runs in.
pub(super) fn start_request(paths: Vec<WorkspacePath>) -> ContextRequest {
    ContextRequest {
        paths,
        budget: Some(START_BUDGET),
        ..ContextRequest::default()
    }
}

/// What a hook asks for a user's prompt.
pub(super) fn prompt_request(paths: Vec<WorkspacePath>, prompt: String) -> ContextRequest {
    ContextRequest {
        paths,
        intent: Some(prompt),
        depth: Some(Depth::Focused),
        budget: None,
    }
}

/// What a hook asks when the agent reads or edits files.
pub(super) fn files_request(paths: Vec<WorkspacePath>) -> ContextRequest {
    ContextRequest {
        paths,
        depth: Some(Depth::Minimal),
        ..ContextRequest::default()
    }
}

impl SentItems {
    /// Answers `request` without what the agent knows already, and remembers the answer. The text
    /// is empty if there is nothing new to send. Also returns the general items that did not fit,
    /// which the answer may not even name.
    pub(super) fn tell(
        &mut self,
        request: &ContextRequest,
        snapshot: &Snapshot,
        agent: &AgentState,
    ) -> (Context, Vec<ItemId>) {
        let depth = request.depth.unwrap_or_default();
        let budget = request.budget.unwrap_or(depth.default_budget());
        let recipient = AgentRecipient {
            sent: self,
            paths: &request.paths,
            budget,
            agent,
        };
        let sources = Sources {
            recipient: &recipient,
            ..Sources::new(&snapshot.knowledge, &snapshot.path_facts)
        };

        // The recipient borrows `self`, so the newly sent items are collected apart and merged
        // afterwards.
        let mut news = Self::default();
        let answer = sources.answer(request, |answer| {
            news.record(&answer, snapshot, budget);
            answer.context
        });
        let passed_over = news.passed_over.keys().filter_map(|id| id.parse().ok());
        let passed_over = passed_over.collect();
        self.merge(news);

        let mut context = answer.unwrap_or_default();
        if let [file] = request.paths.as_slice()
            && let Some(warning) = &context.warning
            && context.text.contains(&warning.text)
        {
            self.warnings.insert(file.to_string(), warning.path.clone());
        }
        if !context.text.is_empty() {
            context.text = format!("{}\n\n{}", t!("hook-preface"), context.text);
        }
        (context, passed_over)
    }

    /// Whether the agent has been sent no item yet.
    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Records that the agent has been given `item` in some other way.
    pub(super) fn add(&mut self, item: IndexedItem) {
        self.items.insert(item.id().to_owned(), checksum(item));
    }

    /// Records that the agent has heard `saying` from the person.
    pub(super) fn add_saying(&mut self, saying: &Saying) {
        let checksum = checksum_of_text(&saying.title, &saying.text);
        self.items.insert(saying.id.to_string(), checksum);
    }

    /// Records all that `answer` tells or mentions.
    fn record(&mut self, answer: &ContextAnswer, snapshot: &Snapshot, budget: usize) {
        let context = &answer.context;
        for item in &context.items {
            let Some(indexed) = snapshot.knowledge.find(&item.id) else {
                continue;
            };
            let id = indexed.id().to_owned();
            if answer.offered.iter().any(|skill| skill.id() == id) {
                self.names.insert(id);
                continue;
            }
            if item.truncated && indexed.traits().is_strict_rule() {
                self.cut.insert(id.clone(), budget);
            }
            self.items.insert(id, checksum(indexed));
        }

        for &indexed in &answer.passed_over {
            self.passed_over
                .insert(indexed.id().to_owned(), checksum(indexed));
        }

        // Only printed paths count. A partner that was too weak for that may deserve a warning
        // later.
        let partners = context.related.iter().map(|partner| &partner.path);
        let warnings = context.warning.iter().map(|warning| &warning.path);
        for path in partners.chain(warnings) {
            if context.text.contains(path.as_str()) {
                self.names.insert(path.to_string());
            }
        }

        for item in &context.more {
            self.names.insert(item.id.to_string());
        }
    }

    fn merge(&mut self, news: Self) {
        // A rule that was sent again counts as cut only if it was cut again.
        self.cut.retain(|id, _| !news.items.contains_key(id));
        self.cut.extend(news.cut);
        self.items.extend(news.items);
        self.passed_over.extend(news.passed_over);
        self.names.extend(news.names);
    }
}

/// A number that changes when the item's title, body, strictness or `requires` does.
fn checksum(item: IndexedItem) -> u32 {
    let strictness = u32::from(item.traits().is_strict_rule());
    // With no scopes this is 0, which keeps the checksums that conversations have stored.
    let required = crc32fast::hash(item.requires().collect::<String>().as_bytes());
    checksum_of_text(item.title(), item.body()) ^ strictness ^ required
}

fn checksum_of_text(title: &str, body: &str) -> u32 {
    // The rotation keeps an equal title and body from cancelling out.
    crc32fast::hash(title.as_bytes()) ^ crc32fast::hash(body.as_bytes()).rotate_left(1)
}

/// Whether `checksums` lists `item` as it is at present.
fn has_current(checksums: &BTreeMap<String, u32>, item: IndexedItem) -> bool {
    checksums
        .get(item.id())
        .is_some_and(|&recorded| recorded == checksum(item))
}

/// Tells retrieval what the agent knows already.
struct AgentRecipient<'a> {
    sent: &'a SentItems,
    /// The paths and the budget of the request that is being answered.
    paths: &'a [WorkspacePath],
    budget: usize,
    agent: &'a AgentState<'a>,
}

impl Recipient for AgentRecipient<'_> {
    fn withheld(&self, item: IndexedItem) -> Option<Withheld> {
        self.agent.files.withheld(item)
    }

    fn remembers(&self) -> bool {
        true
    }

    fn has_read(&self, item: IndexedItem) -> bool {
        if let Some(&earlier_budget) = self.sent.cut.get(item.id())
            && self.budget > earlier_budget
        {
            return false;
        }
        has_current(&self.sent.items, item)
    }

    fn has_passed_over(&self, item: IndexedItem) -> bool {
        has_current(&self.sent.passed_over, item)
    }

    fn has_heard_of(&self, name: &str) -> bool {
        let was_edited = self.agent.edited.iter().any(|path| path.as_str() == name);
        let warned_partner = self.sent.warnings.get(name);
        let has_mirror_warning = warned_partner.is_some_and(|partner| self.paths.contains(partner));
        self.sent.names.contains(name) || was_edited || has_mirror_warning
    }

    fn task(&self) -> Option<&str> {
        self.agent.task
    }
}
