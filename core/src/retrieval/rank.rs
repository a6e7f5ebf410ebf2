//! Fuses scope, meaning and co-change into one order.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::meaning::{Match, Matches, leaders};
use super::{Reason, Signal, Sources};
use crate::cochange::Partner;
use crate::index::{Note, Pin};
use crate::item::{Activation, Kind, Priority};
use crate::path::WorkspacePath;
use crate::rounded;

/// How many partners may bring their knowledge along.
const PARTNERS: usize = 20;

/// How many items meaning alone may bring, and how many are kept besides the rules in scope.
const CONTENDERS: usize = 100;

/// What scope and co-change can add to the best match by words. They reorder; they don't override.
const SCOPE_WEIGHT: f64 = 0.3;
const CO_CHANGE_WEIGHT: f64 = 0.2;

/// The closeness of an item pinned below the folder that was asked about.
const BELOW: f64 = 0.4;

/// A scope or partner weaker than this gets its item named, but no body.
const WEAKEST_PULL: f64 = 0.08;

/// Weaker matches are not even near misses.
const NEAR_MISS: f64 = 0.1;

/// How firm an item's claim to the budget is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// A strict or high-priority rule in scope.
    Binding,
    RuleInScope,
    Relevant,
    NearMiss,
}

pub(super) struct Ranked<'a> {
    pub note: Note<'a>,
    pub standing: Standing,
    pub score: f64,
    /// Strict rules, then other binding ones, then the rest.
    precedence: u8,
    signals: Signals<'a>,
}

/// A signal's strength from 0 to 1, and the path that it came through.
#[derive(Clone, Copy, Default)]
struct Pull<'a> {
    strength: f64,
    via: &'a str,
}

#[derive(Clone, Copy, Default)]
struct Signals<'a> {
    scope: Pull<'a>,
    reach: Reach,
    meaning: Match,
    co_change: Pull<'a>,
}

/// Where an item's scope lies, seen from the asked paths.
#[derive(Clone, Copy, Default, PartialEq)]
enum Reach {
    #[default]
    Elsewhere,
    Below,
    Covers,
}

/// The items that some signal has brought.
struct Candidates<'a> {
    /// By [`Note::number`]: one past the item's place in `all`.
    places: Vec<u32>,
    all: Vec<(Note<'a>, Signals<'a>)>,
}

impl<'a> Candidates<'a> {
    fn signals(&mut self, note: Note<'a>) -> &mut Signals<'a> {
        let place = &mut self.places[note.number()];
        if *place == 0 {
            self.all.push((note, Signals::default()));
            *place = self.all.len() as u32;
        }
        &mut self.all[*place as usize - 1].1
    }
}

pub(super) fn rank<'a>(
    sources: &Sources<'a>,
    paths: &[WorkspacePath],
    partners: &'a [Partner],
    matches: Option<&Matches>,
) -> Vec<Ranked<'a>> {
    let knowledge = sources.knowledge;
    let mut candidates = Candidates { places: vec![0; knowledge.slots()], all: Vec::new() };
    let root = [WorkspacePath::root()];
    let asked = if paths.is_empty() { &root[..] } else { paths };
    for (pin, pull) in strongest_pins(sources, asked.iter().map(|path| (path, 1.0, None))) {
        for note in pin.notes() {
            let signals = candidates.signals(note);
            signals.reach = Reach::Covers;
            signals.scope.raise(pull);
        }
    }
    for pin in paths.iter().flat_map(|path| knowledge.pins_within(path)) {
        for note in pin.notes() {
            let signals = candidates.signals(note);
            if signals.reach != Reach::Covers {
                signals.reach = Reach::Below;
                signals.scope.raise(Pull { strength: BELOW, via: pin.anchor });
            }
        }
    }
    let partners = partners.iter().filter(|partner| !partner.routine).take(PARTNERS);
    let partners = partners.map(|partner| (&partner.path, partner.score, Some(partner.path.as_str())));
    for (pin, pull) in strongest_pins(sources, partners) {
        for note in pin.notes() {
            let signals = candidates.signals(note);
            if signals.reach == Reach::Elsewhere {
                signals.co_change.raise(pull);
            }
        }
    }
    if let Some(matches) = matches {
        for note in matches
            .best(knowledge, CONTENDERS)
            .into_iter()
            .filter(|note| matches.of(*note).score >= NEAR_MISS)
        {
            candidates.signals(note).scope.raise(beside(note, paths));
        }
    }

    let judged = |&(note, signals): &(Note<'a>, Signals<'a>)| {
        let meaning = matches.map(|matches| matches.of(note));
        Ranked::new(note, Signals { meaning: meaning.unwrap_or_default(), ..signals }, meaning.is_some())
    };
    // Every rule in scope, and the best of each other standing.
    let standings: Vec<_> = candidates
        .all
        .iter()
        .map(|candidate| judged(candidate).map(|entry| (entry.standing, entry.score)))
        .collect();
    let kept = [
        (Standing::Binding, usize::MAX),
        (Standing::RuleInScope, usize::MAX),
        (Standing::Relevant, CONTENDERS),
        (Standing::NearMiss, CONTENDERS),
    ];
    let kept = kept.into_iter().flat_map(|(standing, most)| {
        leaders(
            standings
                .iter()
                .map(|entry| entry.filter(|entry| entry.0 == standing).map_or(0.0, |entry| entry.1)),
            most,
        )
    });
    let mut ranked: Vec<_> = kept.filter_map(|position| judged(&candidates.all[position])).collect();
    ranked.sort_unstable_by(Ranked::order);
    ranked
}

/// The pins that cover any of the `subjects`, each once, with its strongest pull. A subject is a path, its weight,
/// and what to name in place of the scope.
fn strongest_pins<'a, 's>(
    sources: &Sources<'a>,
    subjects: impl Iterator<Item = (&'s WorkspacePath, f64, Option<&'a str>)>,
) -> impl Iterator<Item = (Pin<'a>, Pull<'a>)> {
    let mut strongest: HashMap<*const u8, (Pin, Pull)> = HashMap::default();
    for (path, weight, via) in subjects {
        for name in [path].into_iter().chain(&sources.surroundings.aliases(path)) {
            for pin in sources.knowledge.pins_covering(name) {
                let pull = Pull { strength: weight * closeness(pin, name), via: via.unwrap_or(pin.spelling) };
                strongest.entry(pin.spelling.as_ptr()).or_insert((pin, pull)).1.raise(pull);
            }
        }
    }
    strongest.into_values()
}

fn segments(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|segment| !segment.is_empty())
}

/// 1 for the path itself, falling with each folder between the two, and least for the whole workspace.
fn closeness(pin: Pin, path: &WorkspacePath) -> f64 {
    match (pin.is_glob(), pin.anchor == "/") {
        _ if pin.spelling == path.as_str() && !path.is_root() => 1.0,
        (false, true) => 0.15,
        (true, true) => 0.4,
        (_, false) => {
            let distance = path.depth().saturating_sub(segments(pin.anchor).count()).max(1);
            (1.0 / (1.0 + 0.4 * distance as f64)).max(0.2)
        }
    }
}

/// Of two items that match a task, the one pinned nearer in the tree is the likelier.
fn beside<'a>(note: Note<'a>, paths: &[WorkspacePath]) -> Pull<'a> {
    let mut nearest = Pull::default();
    for (scope, path) in note.scopes().flat_map(|scope| paths.iter().map(move |path| (scope, path))) {
        let common = segments(scope).zip(path.segments()).take_while(|(ours, theirs)| ours == theirs).count();
        let depth = segments(scope).count().max(path.depth()).max(1);
        nearest.raise(Pull { strength: common as f64 / depth as f64, via: scope });
    }
    nearest
}

impl Pull<'_> {
    /// The outcome does not depend on the order in which pulls are met.
    fn raise(&mut self, other: Self) {
        if other.strength > self.strength || (other.strength == self.strength && other.via < self.via) {
            *self = other;
        }
    }
}

impl<'a> Signals<'a> {
    fn parts(&self) -> [(Signal, f64, &'a str); 3] {
        [
            (Signal::Scope, SCOPE_WEIGHT * self.scope.strength, self.scope.via),
            (Signal::Meaning, self.meaning.score, ""),
            (Signal::CoChange, CO_CHANGE_WEIGHT * self.co_change.strength, self.co_change.via),
        ]
    }

    fn total(&self) -> f64 {
        self.parts().iter().map(|(_, part, _)| part).sum()
    }
}

impl<'a> Ranked<'a> {
    fn new(note: Note<'a>, signals: Signals<'a>, has_intent: bool) -> Option<Self> {
        let traits = note.traits();
        let signals = match traits.activation() {
            Activation::Auto => signals,
            // Hooks enforce it whatever its activation.
            _ if traits.is_strict_rule() && signals.reach == Reach::Covers => signals,
            Activation::Intent if signals.meaning.score >= NEAR_MISS => {
                Signals { meaning: signals.meaning, ..Signals::default() }
            }
            Activation::Intent | Activation::Manual => return None,
        };
        let is_rule = traits.kind() == Kind::Rule;
        let pull = if signals.reach == Reach::Elsewhere { signals.co_change } else { signals.scope };
        // Given a task, being nearby is not enough for a note that has nothing to do with it.
        let is_apt = is_rule || !has_intent || signals.meaning.score >= NEAR_MISS;
        let (standing, precedence) = match (is_rule, signals.reach) {
            (true, Reach::Covers) if traits.is_strict_rule() => (Standing::Binding, 0),
            (true, Reach::Covers) if traits.priority() == Priority::High => (Standing::Binding, 1),
            (true, Reach::Covers) => (Standing::RuleInScope, 2),
            _ if signals.meaning.answers || (pull.strength >= WEAKEST_PULL && is_apt) => {
                (Standing::Relevant, 2)
            }
            _ => (Standing::NearMiss, 2),
        };
        let emphasis = match traits.priority() {
            Priority::High => 1.1,
            Priority::Medium => 1.0,
            Priority::Low => 0.9,
        };
        Some(Self { note, standing, score: emphasis * signals.total(), precedence, signals })
    }

    fn order(&self, other: &Self) -> Ordering {
        let tie = || self.note.kind().cmp(&other.note.kind()).then_with(|| self.note.by_age(other.note));
        self.precedence.cmp(&other.precedence).then(other.score.total_cmp(&self.score)).then_with(tie)
    }

    /// The largest share first.
    pub(super) fn reasons(&self) -> Vec<Reason> {
        let total = self.signals.total();
        let mut reasons: Vec<_> = (self.signals.parts().into_iter().filter(|(_, part, _)| *part > 0.0))
            .map(|(signal, part, via)| Reason { signal, share: rounded(part / total), via: via.parse().ok() })
            .collect();
        reasons.sort_by(|a, b| b.share.total_cmp(&a.share));
        reasons
    }
}
