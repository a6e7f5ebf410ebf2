//! Finds the few items that a task needs, and writes the text that an agent reads.
//!
//! [`Sources::context`] takes these steps:
//!
//! 1. `query` parses the task into terms, and `meaning` scores every item against them.
//! 2. `candidates` gathers the items that any of three signals points to: *scope* (pinned on or
//!    above an asked path), *meaning* (matches the task) and *co-change* (pinned on a *partner*,
//!    a path that usually changes together with an asked one).
//! 3. `rank` fuses the signals into a score, and puts each item in a tier. `relevance` decides
//!    whether a match is good in itself, and not merely the best there is.
//! 4. `pack` shares the budget of characters among the tiers, and writes the text.

mod answer;
mod bm25;
mod breadth;
mod candidates;
mod deep;
mod entry;
mod focus;
mod meaning;
mod named_paths;
mod pack;
mod passage;
mod path_facts;
mod pinned_items;
mod query;
mod rank;
mod recipient;
mod relevance;
mod request;
mod rule_book;
mod search;
mod top;
mod typos;

#[cfg(test)]
mod tests;

pub use self::answer::{
    Context, ContextItem, CoupledArea, LeftOut, Matching, Omission, Reason, Signal, Withheld,
    WithheldItem,
};
pub use self::breadth::{Outgrown, outgrown};
pub(crate) use self::breadth::{has_specific_items, is_large};
use self::candidates::{Candidates, GeneralItems};
use self::focus::FocusWords;
use self::pack::Packer;
pub(crate) use self::path_facts::{COUNTED_FILES, MAX_EPISODES};
pub use self::path_facts::{LivePathFacts, PathFacts};
use self::recipient::NewRecipient;
pub use self::recipient::Recipient;
pub use self::request::{ContextRequest, Depth, InvalidRequest, SMALLEST_BUDGET, START_BUDGET};
pub use self::search::Search;
use crate::cochange::Related;
use crate::index::{Embedding, IndexedItem, Knowledge};
use crate::path::WorkspacePath;

/// A [`Context`], with what a conversation has to remember about it.
pub(crate) struct ContextAnswer<'a> {
    pub context: Context,
    /// Skills that were offered in one line, without their body.
    pub offered: Vec<IndexedItem<'a>>,
    /// General items that did not fit.
    pub passed_over: Vec<IndexedItem<'a>>,
}

/// Everything that a request for context is answered from.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub knowledge: &'a Knowledge,
    pub path_facts: &'a dyn PathFacts,
    /// The task's embedding. It is ignored unless the items' vectors came from the same model.
    pub embedding: Option<&'a Embedding>,
    pub recipient: &'a dyn Recipient,
}

impl<'a> Sources<'a> {
    /// Sources without an embedding, for a recipient who has been sent nothing.
    pub fn new(knowledge: &'a Knowledge, path_facts: &'a dyn PathFacts) -> Self {
        Self {
            knowledge,
            path_facts,
            embedding: None,
            recipient: &NewRecipient,
        }
    }

    /// Answers a request for context.
    pub fn context(&self, request: &ContextRequest) -> Result<Context, InvalidRequest> {
        self.answer(request, |answer| answer.context)
    }

    /// The workspace's paths that `text` names.
    pub(crate) fn paths_named_in(&self, text: &str) -> Vec<WorkspacePath> {
        named_paths::find(text, self)
    }

    /// Answers a request and passes the answer to `take`. It cannot be returned, because it borrows
    /// from this function's locals.
    pub(crate) fn answer<T>(
        &self,
        request: &ContextRequest,
        take: impl FnOnce(ContextAnswer) -> T,
    ) -> Result<T, InvalidRequest> {
        let budget = request.validate()?;
        let depth = request.depth.unwrap_or_default();
        let intent = request.intent();

        let search = Search {
            knowledge: self.knowledge,
            embedding: self.embedding,
        };
        let matches = intent.map(|intent| search.match_task(intent));
        let is_pasted = matches
            .as_ref()
            .is_some_and(|matches| matches.query().is_pasted);

        let mut named_paths = match intent {
            Some(intent) => named_paths::find(intent, self),
            None => Vec::new(),
        };
        named_paths.retain(|path| !request.paths.contains(path));
        let asked_paths = normalize(&request.paths);
        let all_paths = normalize(request.paths.iter().chain(&named_paths));

        // The frames of a stack trace are not files to be changed, so their partners don't matter.
        let is_stack_trace = is_pasted && named_paths.len() > 1;
        let changing_paths = if is_stack_trace {
            &asked_paths
        } else {
            &all_paths
        };
        let related = Related::of_all(changing_paths, |path| self.path_facts.partners(path));

        let mut candidates = Candidates::new(self);
        if asked_paths.is_empty() {
            candidates.add_covering(&[WorkspacePath::root()], GeneralItems::Include);
        } else {
            candidates.add_covering(&asked_paths, GeneralItems::Include);
        }
        // A conversation gets a folder's general rules when it opens a file there, and not already
        // when a prompt mentions the folder.
        if self.recipient.remembers() || is_pasted {
            candidates.add_covering(&named_paths, GeneralItems::Exclude);
        } else {
            candidates.add_covering(&named_paths, GeneralItems::Include);
        }
        for path in &all_paths {
            candidates.add_below(path);
        }
        candidates.add_partners(&related.related, depth);
        if let Some(matches) = &matches {
            candidates.add_matches(matches, &all_paths);
        }
        let ranked = rank::rank(self, &candidates.all, matches.as_ref());

        let mut context = Context {
            related: related.related.clone(),
            named_paths,
            everything: self.knowledge.totals().characters,
            ..Context::default()
        };
        if let Some(warning) = &related.warning
            && !self.recipient.has_heard_of(warning.path.as_str())
        {
            context.warning = Some(warning.clone());
        }
        if intent.is_some() {
            context.matching = search.matching();
        }
        if !self.path_facts.has_cochange() {
            context.degraded.push(Signal::CoChange);
        }
        if depth == Depth::Deep {
            context.areas = deep::coupled_areas(self, &related.related);
            context.episodes = deep::similar_episodes(self, &all_paths, intent);
        }

        let packer = Packer {
            recipient: self.recipient,
            focus: &FocusWords::new(self, matches.as_ref(), &all_paths),
            depth,
            budget,
        };
        Ok(take(packer.pack(context, &ranked)))
    }
}

/// Sorts the paths, drops duplicates, and reads `src/*` as `src`.
fn normalize<'p>(paths: impl IntoIterator<Item = &'p WorkspacePath>) -> Vec<WorkspacePath> {
    let mut normalized = Vec::new();
    for path in paths {
        if path.name() == "*" {
            normalized.push(path.folder());
        } else {
            normalized.push(path.clone());
        }
    }
    normalized.sort_unstable();
    normalized.dedup();
    normalized
}
