//! Finds the few items that a task needs, by scope, meaning and co-change.

mod meaning;
mod named_paths;
mod pack;
mod question;
mod rank;
mod recall;
mod surroundings;

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use self::meaning::Matches;
use self::question::Question;
pub use self::surroundings::{Live, Surroundings};
use crate::cochange::{Episode, Partner, Related, Warning};
use crate::index::{Embedding, Knowledge, Note};
use crate::item::{ItemId, Kind, Mention, spelled};
use crate::limits::{self, LimitPassed};
use crate::path::WorkspacePath;
use crate::t;
use crate::time::Timestamp;

pub const SMALLEST_BUDGET: usize = 500;

spelled!(Depth, "depth" { Minimal = "minimal", #[default] Focused = "focused", Deep = "deep" });
spelled!(Signal, "signal" { Scope = "scope", #[default] Meaning = "meaning", CoChange = "co_change" });
spelled!(Matching, "matching" { #[default] Words = "words", Model = "model" });
spelled!(Omission, "omission" {
    /// It is relevant, and the budget ran out.
    Budget = "budget",
    /// It is relevant, and this depth holds no more items.
    #[default]
    Depth = "depth",
    /// It is a near miss.
    Weak = "weak",
});

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ContextRequest {
    #[serde(default)]
    pub paths: Vec<WorkspacePath>,
    #[serde(default)]
    pub intent: Option<String>,
    #[serde(default)]
    pub depth: Option<Depth>,
    /// A ceiling on the Unicode scalars of `text`; at least 500.
    #[serde(default)]
    pub budget: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
pub enum InvalidRequest {
    #[error("{}", t!("budget-too-small", budget = .0, least = SMALLEST_BUDGET))]
    Budget(usize),
    #[error(transparent)]
    Limit(#[from] LimitPassed),
}

/// Why an item came.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Reason {
    pub signal: Signal,
    /// This signal's part of the item's score. The shares add up to 1.
    pub share: f64,
    /// The path that brought it: its scope, or the partner that it is pinned on.
    pub via: Option<WorkspacePath>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ContextItem {
    pub id: ItemId,
    pub kind: Kind,
    pub title: String,
    /// As much of the body as `text` holds.
    pub body: String,
    pub truncated: bool,
    /// Comparable only within one answer.
    pub score: f64,
    pub reasons: Vec<Reason>,
}

/// An item that is only named.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct LeftOut {
    pub id: ItemId,
    pub kind: Kind,
    pub title: String,
    pub why: Omission,
    pub reasons: Vec<Reason>,
}

/// A folder that changes with the asked paths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CoupledArea {
    pub path: WorkspacePath,
    pub score: f64,
    pub items: Vec<Mention>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Context {
    /// Best first.
    pub items: Vec<ContextItem>,
    /// Relevant items that did not fit, and near misses.
    pub more: Vec<LeftOut>,
    pub warning: Option<Warning>,
    pub related: Vec<Partner>,
    pub areas: Vec<CoupledArea>,
    /// Earlier work like this task.
    pub episodes: Vec<Episode>,
    /// Paths that the intent named, which counted as asked.
    pub named_paths: Vec<WorkspacePath>,
    /// Whether an embedding model had a part in matching the intent.
    pub matching: Matching,
    /// The characters in all of the workspace's titles and bodies, for comparison with `text`.
    pub everything: u64,
    /// The signals that could not be had.
    pub degraded: Vec<Signal>,
    /// Only from a client that could not reach its server: when the copy that answered instead was made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub prepared_at: Option<Timestamp>,
    /// What an agent reads.
    pub text: String,
}

impl Depth {
    pub fn default_budget(self) -> usize {
        match self {
            Self::Minimal => 2000,
            Self::Focused => 6000,
            Self::Deep => 9000,
        }
    }
}

impl ContextRequest {
    fn budget(&self) -> Result<usize, InvalidRequest> {
        limits::within("limit-question", self.paths.len(), limits::QUESTION_PATHS)?;
        let budget = self.budget.unwrap_or(self.depth.unwrap_or_default().default_budget());
        if budget < SMALLEST_BUDGET { Err(InvalidRequest::Budget(budget)) } else { Ok(budget) }
    }

    pub fn intent(&self) -> Option<&str> {
        self.intent.as_deref().map(str::trim).filter(|intent| !intent.is_empty())
    }
}

/// What a reader has had already, and is not told again.
pub trait Reader {
    fn has_read(&self, note: Note) -> bool;

    /// `name` is an item's id or a path.
    fn has_heard_of(&self, name: &str) -> bool;
}

struct Newcomer;

impl Reader for Newcomer {
    fn has_read(&self, _: Note) -> bool {
        false
    }

    fn has_heard_of(&self, _: &str) -> bool {
        false
    }
}

/// What a question is answered from.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub knowledge: &'a Knowledge,
    pub surroundings: &'a dyn Surroundings,
    /// Of the intent. It is ignored unless the items' vectors came from the same model.
    pub embedding: Option<&'a Embedding>,
    pub reader: &'a dyn Reader,
}

impl<'a> Sources<'a> {
    pub fn new(knowledge: &'a Knowledge, surroundings: &'a dyn Surroundings) -> Self {
        Self { knowledge, surroundings, embedding: None, reader: &Newcomer }
    }

    pub fn context(&self, request: &ContextRequest) -> Result<Context, InvalidRequest> {
        let (budget, depth, intent) =
            (request.budget()?, request.depth.unwrap_or_default(), request.intent());
        let mut named_paths = intent.map(|intent| named_paths::named_paths(intent, self)).unwrap_or_default();
        named_paths.retain(|path| !request.paths.contains(path));
        let as_place = |path: &WorkspacePath| if path.name() == "*" { path.folder() } else { path.clone() };
        let mut paths: Vec<_> = request.paths.iter().chain(&named_paths).map(as_place).collect();
        paths.sort_unstable();
        paths.dedup();

        let related = Related::of_all(&paths, |path| self.surroundings.partners(path));
        let search = Search { knowledge: self.knowledge, embedding: self.embedding };
        let matches = intent.map(|intent| search.matches(intent, false));
        let ranked = rank::rank(self, &paths, &related.related, matches.as_ref());
        let mut context = Context {
            prepared_at: None,
            warning: related
                .warning
                .clone()
                .filter(|warning| !self.reader.has_heard_of(warning.path.as_str())),
            related: related.related.clone(),
            named_paths,
            matching: intent.map(|_| search.matching()).unwrap_or_default(),
            everything: self.knowledge.totals().characters,
            degraded: [Signal::CoChange].into_iter().filter(|_| !self.surroundings.has_cochange()).collect(),
            ..Context::default()
        };
        if depth == Depth::Deep {
            context.areas = recall::coupled_areas(self, &related.related);
            context.episodes = recall::episodes(self, &paths, intent);
        }
        pack::pack(&mut context, &ranked, self.reader, depth, budget);
        Ok(context)
    }
}

/// Meaning by itself, as the search box uses it.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub knowledge: &'a Knowledge,
    pub embedding: Option<&'a Embedding>,
}

impl<'a> Search<'a> {
    /// The items that match `question`, best first, after the one whose id it is. Its last word may be half typed.
    pub fn find(&self, question: &str) -> Vec<Note<'a>> {
        let named = question.trim().parse().ok().and_then(|id| self.knowledge.find(&id));
        let mut found = self.matches(question, true).best(self.knowledge, usize::MAX);
        found.retain(|note| named.is_none_or(|named| named.number() != note.number()));
        named.into_iter().chain(found).collect()
    }

    pub fn matching(&self) -> Matching {
        if self.usable_embedding().is_some() { Matching::Model } else { Matching::Words }
    }

    fn usable_embedding(&self) -> Option<&'a Embedding> {
        self.embedding.filter(|embedding| Some(&embedding.model) == self.knowledge.model.as_ref())
    }

    fn matches(&self, question: &str, is_being_typed: bool) -> Matches {
        let question = Question::new(self.knowledge, question, is_being_typed);
        Matches::new(self.knowledge, &question, self.usable_embedding())
    }
}
