//! Suggests narrow pins for items that are pinned broadly.
//!
//! The evidence is paths alone, never a file's text: the paths that an item mentions, and the files
//! that were committed together with a decision record.

mod mentions;
mod records;
mod resolver;

#[cfg(test)]
mod tests;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::names::FileNames;
use super::{Rulings, Verdict};
use crate::index::{IndexedItem, Knowledge};
use crate::item::{Activation, Content, Item, Mention, distinct};
use crate::merge::Field;
use crate::path::{FileFinder, Scope, Tree, WorkspacePath};
use crate::retrieval::LivePathFacts;
use crate::rule_files::Provenance;
use crate::{digest, limits, t};

/// A scope is broad if it has this many files, or a quarter of all files.
const MANY_FILES: usize = 50;

/// No more pins than this are suggested for one item.
const MAX_PINS: usize = 6;

/// A record with one of these statuses decides nothing.
const VOID_STATUSES: [&str; 5] = [
    "rejected",
    "deprecated",
    "superseded",
    "withdrawn",
    "obsolete",
];

/// A suggestion to pin a broadly scoped item on a specific path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SuggestedPin {
    /// Stays the same from one audit to the next, for the same item and path.
    pub id: String,
    pub item: Mention,
    /// The version of the item that `effect` was computed for.
    pub version: String,
    pub path: WorkspacePath,
    /// Why it is suggested, in a sentence.
    pub evidence: String,
    /// The sentence of the item that names the path.
    pub quote: Option<String>,
    /// All that accepting does to the item, in a sentence.
    pub effect: String,
}

/// A path that an item might be pinned on, and why.
struct Candidate {
    path: WorkspacePath,
    evidence: String,
    quote: Option<String>,
}

/// `content` with `paths` pinned.
///
/// An `auto` item keeps its scopes, so that a rule for everything stays one. An `intent` item has
/// to become `auto` for a pin to count. It gives up its broad scopes, which would then match every
/// path.
pub fn with_pins(content: &Content, paths: &[Scope]) -> Content {
    let mut pinned = content.clone();
    if content.activation == Activation::Intent {
        pinned.activation = Activation::Auto;
        pinned.paths.clear();
    }
    pinned.paths = distinct(pinned.paths.into_iter().chain(paths.iter().cloned()));
    pinned
}

/// Describes what [`with_pins`] would do to `content`.
fn effect(content: &Content) -> String {
    let paths = Field::Paths.shown(content);
    if content.activation == Activation::Intent {
        t!("pin-effect-instead", paths = paths)
    } else {
        t!("pin-effect-beside", paths = paths)
    }
}

/// The pins that nobody has accepted or dismissed yet. Those of one item come together, the best
/// first.
pub fn suggested_pins(
    knowledge: &Knowledge,
    live: LivePathFacts,
    rulings: &Rulings,
) -> Vec<SuggestedPin> {
    let names = FileNames::new(live.tree);
    let mut items = broadly_pinned(knowledge, live.tree);
    items.sort_by_key(|indexed| (indexed.kind(), indexed.title(), indexed.id()));

    let mut suggestions = Vec::new();
    for indexed in items {
        let Some(item) = indexed.to_item() else {
            continue;
        };
        let scopes = &item.content.paths;
        let mut candidates = candidates(indexed, &item, live, &names);
        candidates.truncate(limits::SCOPES.saturating_sub(scopes.len()));

        for candidate in candidates {
            let id = digest::<10>(["pin", indexed.id(), candidate.path.as_str()].join("\n"));
            let ruling = rulings.get(&id);
            let is_dismissed = ruling.is_some_and(|ruling| ruling.verdict == Verdict::Dismiss);
            let is_pinned = scopes
                .iter()
                .any(|scope| *scope.spelling() == candidate.path);
            if is_dismissed || is_pinned {
                continue;
            }

            suggestions.push(SuggestedPin {
                id,
                item: item.mention(),
                version: item.version.clone(),
                path: candidate.path,
                evidence: candidate.evidence,
                quote: candidate.quote,
                effect: effect(&item.content),
            });
        }
    }
    suggestions
}

/// The current items that would gain from a narrow pin.
fn broadly_pinned<'a>(knowledge: &'a Knowledge, tree: &Tree) -> Vec<IndexedItem<'a>> {
    let finder = FileFinder::new(tree);
    let mut cache = HashMap::default();
    let mut is_broad = |scope| {
        *cache
            .entry(scope)
            .or_insert_with(|| is_broad_scope(scope, &finder))
    };

    let mut items = Vec::new();
    for item in knowledge.items() {
        // A strict rule always comes first anyway, and a pin could widen what it forbids. The paths
        // of a requirement say when it applies.
        if item.traits().is_strict_rule() || item.has_requires() {
            continue;
        }
        let would_gain = match item.traits().activation() {
            Activation::Auto => item.scopes().any(&mut is_broad),
            Activation::Intent => item.scopes().all(&mut is_broad),
            Activation::Manual => false,
        };
        if would_gain && knowledge.successor(item).is_none() {
            items.push(item);
        }
    }
    items
}

fn is_broad_scope(scope: &str, finder: &FileFinder) -> bool {
    if scope == "/" {
        return true;
    }
    let Ok(scope) = scope.parse::<Scope>() else {
        return false;
    };
    let files = finder.files_in(&scope).len();
    files >= MANY_FILES || (files > 1 && files * 4 >= finder.tree().files().len())
}

/// The best paths for one item. They do not depend on what has been accepted or dismissed, so
/// settling some reveals no others.
fn candidates(
    indexed: IndexedItem,
    item: &Item,
    live: LivePathFacts,
    names: &FileNames,
) -> Vec<Candidate> {
    let source = Provenance::of(&item.content);

    let mut found = Vec::new();
    if let Some(source) = &source
        && let Some(decision) = &source.decision
    {
        let status = decision.status.as_deref().unwrap_or_default();
        if VOID_STATUSES.iter().any(|void| status.starts_with(void)) {
            return Vec::new();
        }
        found = records::changed_with(indexed, source, live);
    }

    for mention in mentions::mentioned(&item.content, source.as_ref(), live.tree, names) {
        if found.iter().all(|earlier| earlier.path != mention.path) {
            found.push(mention);
        }
    }
    found.truncate(MAX_PINS);
    found
}

/// Whether a pin on `path` would be read as a glob, as one on `what?.md` would.
fn looks_like_a_glob(path: &WorkspacePath) -> bool {
    path.as_str().contains(['*', '?', '{'])
}
