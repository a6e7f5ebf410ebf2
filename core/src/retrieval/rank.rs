//! Fuses scope, meaning and co-change into one order.

use foldhash::{HashMap, HashMapExt};

use super::knowledge::{Knowledge, Slot};
use super::text_index::Match;
use super::{ContextRequest, Reason, Signal};
use crate::cochange::{CoChange, Partner};
use crate::item::{Activation, Item, Kind, Priority};
use crate::path::{Scope, WorkspacePath};
use crate::rounded;

/// How many partners may bring their knowledge along.
const PARTNERS: usize = 20;

/// What scope and co-change can add to a perfect text match. They reorder; they don't override.
const SCOPE_WEIGHT: f64 = 0.25;
const CO_CHANGE_WEIGHT: f64 = 0.25;

/// The closeness of an item pinned below the folder that was asked about.
const BELOW: f64 = 0.4;

/// Floors under which an item is named but gets no body.
const WEAKEST_PULL: f64 = 0.08;
const WEAKEST_COVERAGE: f64 = 0.2;
const WEAKEST_MATCH: f64 = 0.35;

/// Text matches this far behind the best are not even near misses.
const NEAR_MISS: f64 = 0.2;

/// How firm an item's claim to the budget is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// A strict or high-priority rule in scope.
    Binding,
    RuleInScope,
    Relevant,
    NearMiss,
}

pub(super) struct Ranked<'a> {
    pub item: &'a Item,
    pub standing: Standing,
    score: f64,
    signals: Signals<'a>,
}

/// A signal's strength from 0 to 1, and the path that it came through.
type Via<'a> = Option<(f64, &'a WorkspacePath)>;

#[derive(Clone, Copy, Default)]
struct Signals<'a> {
    scope: Via<'a>,
    /// Whether the scope covers an asked path, rather than lying below one.
    applies: bool,
    /// Its score is relative to the best match.
    meaning: Match,
    co_change: Via<'a>,
}

pub(super) fn rank<'a>(
    knowledge: &'a Knowledge,
    cochange: Option<&CoChange>,
    request: &ContextRequest,
    partners: &'a [Partner],
) -> Vec<Ranked<'a>> {
    let covering = |path: &WorkspacePath| {
        let aliases = cochange.map(|index| index.aliases(path)).unwrap_or_default();
        let for_name = |name| {
            knowledge
                .slots_covering(name)
                .into_iter()
                .map(move |(slot, scope)| (slot, scope, closeness(scope, name)))
        };
        [path].into_iter().chain(aliases).flat_map(for_name).collect::<Vec<_>>()
    };
    let mut candidates: HashMap<Slot, Signals> = HashMap::new();
    let root = [WorkspacePath::root()];
    for path in if request.paths.is_empty() { &root[..] } else { &request.paths } {
        for (slot, scope, closeness) in covering(path) {
            let signals = candidates.entry(slot).or_default();
            signals.applies = true;
            raise(&mut signals.scope, closeness, scope.spelling());
        }
    }
    for (slot, anchor) in request.paths.iter().flat_map(|path| knowledge.slots_within(path)) {
        candidates.entry(slot).or_default().scope.get_or_insert((BELOW, anchor));
    }
    for partner in partners.iter().filter(|partner| !partner.routine).take(PARTNERS) {
        for (slot, _, closeness) in covering(&partner.path) {
            let signals = candidates.entry(slot).or_default();
            if signals.scope.is_none() {
                raise(&mut signals.co_change, partner.score * closeness, &partner.path);
            }
        }
    }
    if let Some(intent) = request.intent() {
        let matches = knowledge.text().search(intent);
        let best = matches.iter().map(|(_, found)| found.score).fold(0.0, f64::max);
        for (slot, found) in matches {
            let found = Match { score: found.score / best, ..found };
            if found.score >= NEAR_MISS || candidates.contains_key(&slot) {
                candidates.entry(slot).or_default().meaning = found;
            }
        }
    }

    let has_intent = request.intent().is_some();
    let judged = |(slot, signals)| Ranked::new(knowledge.at(slot)?, signals, has_intent);
    let mut ranked: Vec<_> = candidates.into_iter().filter_map(judged).collect();
    ranked.sort_unstable_by(|a, b| {
        let first = |entry: &Ranked| {
            (
                entry.standing != Standing::Binding,
                entry.standing == Standing::Binding && !entry.item.content.is_strict_rule(),
            )
        };
        let tie = |entry: &Ranked<'a>| {
            (entry.item.content.kind, std::cmp::Reverse(entry.item.updated.at), &entry.item.id)
        };
        first(a).cmp(&first(b)).then(b.score.total_cmp(&a.score)).then_with(|| tie(a).cmp(&tie(b)))
    });
    ranked
}

/// 1 for the path itself, falling with each folder between the two, and least for the whole workspace.
fn closeness(scope: &Scope, path: &WorkspacePath) -> f64 {
    match (scope.is_glob(), scope.anchor().is_root()) {
        _ if scope.spelling() == path && !path.is_root() => 1.0,
        (false, true) => 0.15,
        (true, true) => 0.4,
        (_, false) => {
            let distance = path.depth().saturating_sub(scope.anchor().depth()).max(1);
            (1.0 / (1.0 + 0.4 * distance as f64)).max(0.2)
        }
    }
}

fn raise<'a>(signal: &mut Via<'a>, strength: f64, via: &'a WorkspacePath) {
    if signal.is_none_or(|(known, _)| strength > known) {
        *signal = Some((strength, via));
    }
}

impl<'a> Signals<'a> {
    fn parts(&self) -> [(Signal, f64, Option<&'a WorkspacePath>); 3] {
        let part = |signal, weight: f64, via: Via<'a>| {
            (signal, via.map_or(0.0, |(strength, _)| weight * strength), via.map(|(_, path)| path))
        };
        [
            part(Signal::Scope, SCOPE_WEIGHT, self.scope),
            (Signal::Meaning, self.meaning.score, None),
            part(Signal::CoChange, CO_CHANGE_WEIGHT, self.co_change),
        ]
    }
}

impl<'a> Ranked<'a> {
    fn new(item: &'a Item, signals: Signals<'a>, has_intent: bool) -> Option<Self> {
        let content = &item.content;
        let signals = match content.activation {
            Activation::Auto => signals,
            Activation::Intent if signals.meaning.score > 0.0 => {
                Signals { meaning: signals.meaning, ..Signals::default() }
            }
            Activation::Intent | Activation::Manual => return None,
        };
        let is_rule = content.kind == Kind::Rule;
        let pull = [signals.scope, signals.co_change]
            .into_iter()
            .flatten()
            .map(|(strength, _)| strength)
            .fold(0.0, f64::max);
        let answers = signals.meaning.coverage >= WEAKEST_COVERAGE && signals.meaning.score >= WEAKEST_MATCH;
        let standing = match () {
            () if is_rule
                && signals.applies
                && (content.is_strict_rule() || content.priority == Priority::High) =>
            {
                Standing::Binding
            }
            () if is_rule && signals.applies => Standing::RuleInScope,
            () if answers => Standing::Relevant,
            // Given a task, being nearby is not enough for a note that has nothing to do with it.
            () if pull >= WEAKEST_PULL && (is_rule || !has_intent || signals.meaning.score > 0.0) => {
                Standing::Relevant
            }
            () => Standing::NearMiss,
        };
        let emphasis = match content.priority {
            Priority::High => 1.1,
            Priority::Medium => 1.0,
            Priority::Low => 0.9,
        };
        let score = emphasis * signals.parts().iter().map(|(_, part, _)| part).sum::<f64>();
        Some(Self { item, standing, score, signals })
    }

    /// The largest share first.
    pub(super) fn reasons(&self) -> Vec<Reason> {
        let parts = self.signals.parts();
        let total: f64 = parts.iter().map(|(_, part, _)| part).sum();
        let mut reasons: Vec<_> = (parts.into_iter().filter(|(_, part, _)| *part > 0.0))
            .map(|(signal, part, via)| Reason { signal, share: rounded(part / total), via: via.cloned() })
            .collect();
        reasons.sort_by(|a, b| b.share.total_cmp(&a.share));
        reasons
    }
}
