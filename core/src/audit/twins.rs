//! Pairs of items that say the same, or the same but for a value.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::{Concern, Finding, Fix, ItemSave, quoted, sentences};
use crate::index::Note;
use crate::item::{Edit, Item, distinct};
use crate::path::Scope;
use crate::{t, text};

/// Comparing all pairs would take minutes. Two items are compared if their openings share some of their rarest words.
const OPENING_BYTES: usize = 400;
const RARE_WORDS: usize = 8;
const NEIGHBOURS: usize = 8;

/// Shares of words in common: of duplicates, of items about one thing, and of sentences that say one thing.
const DUPLICATE: f64 = 0.75;
const SIMILAR: f64 = 0.3;
const SAME_CLAIM: f64 = 0.6;

const MOST_CLAIMS: usize = 100;

/// Words that are values, with their usual spelling.
const SPELLED_VALUES: [(&str, &str); 17] = [
    ("always", "always"),
    ("never", "never"),
    ("sempre", "always"),
    ("nunca", "never"),
    ("once", "1"),
    ("twice", "2"),
    ("two", "2"),
    ("three", "3"),
    ("four", "4"),
    ("five", "5"),
    ("six", "6"),
    ("seven", "7"),
    ("eight", "8"),
    ("nine", "9"),
    ("ten", "10"),
    ("true", "true"),
    ("false", "false"),
];

/// Sorted checksums of the beginnings of words, which is stemming enough for this.
struct Bag(Vec<u32>);

/// A sentence that states a value.
struct Claim<'a> {
    sentence: &'a str,
    words: Bag,
    values: BTreeSet<String>,
}

impl Bag {
    fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let is_subject = |word: &String| {
            !word.starts_with(char::is_numeric) && SPELLED_VALUES.iter().all(|(value, _)| value != word)
        };
        let root = |word: String| {
            crc32fast::hash(word[..word.floor_char_boundary(5)].trim_end_matches(['s', 'y', 'e']).as_bytes())
        };
        let mut words: Vec<_> =
            texts.into_iter().flat_map(text::words).filter(is_subject).map(root).collect();
        words.sort_unstable();
        words.dedup();
        Self(words)
    }

    fn likeness(&self, other: &Self) -> f64 {
        let shared = self.0.iter().filter(|word| other.0.binary_search(word).is_ok()).count();
        if shared < 2 { 0.0 } else { shared as f64 / (self.0.len() + other.0.len() - shared) as f64 }
    }
}

/// `30s` and `30` are one value. `#30` and `[30]` only refer to something.
fn value_in(word: &str) -> Option<String> {
    let is_reference = word.contains('#') || word.starts_with('[');
    let word =
        Some(word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()).filter(|_| !is_reference)?;
    let number = word.trim_start_matches('v');
    if !number.starts_with(char::is_numeric) {
        return SPELLED_VALUES
            .iter()
            .find(|(spelled, _)| *spelled == word)
            .map(|(_, value)| (*value).to_owned());
    }
    let is_version = number.matches('.').count() > 1;
    let digits = number.split(|c: char| !is_version && !c.is_ascii_digit() && !".,-".contains(c)).next()?;
    Some(digits.trim_end_matches('-').replace(',', ""))
}

impl<'a> Claim<'a> {
    /// Numbers, and what is set as code.
    fn of(sentence: &'a str) -> Option<Self> {
        let prose = sentence.split('`').step_by(2);
        let mut values: BTreeSet<_> = sentence.split([' ', '`', '=']).filter_map(value_in).collect();
        let has_number = values.iter().any(|value| value.starts_with(char::is_numeric));
        values.extend(sentence.split('`').skip(1).step_by(2).filter(|_| !has_number).map(str::to_owned));
        let words = if has_number { Bag::of([sentence]) } else { Bag::of(prose) };
        (!values.is_empty()).then_some(Self { sentence, words, values })
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.values.is_subset(&other.values) || other.values.is_subset(&self.values)
    }
}

pub(super) fn findings<'a>(notes: &[Note<'a>]) -> Vec<Finding<'a>> {
    let openings: Vec<_> = notes
        .iter()
        .map(|note| Bag::of([note.title(), &note.body()[..note.body().floor_char_boundary(OPENING_BYTES)]]))
        .collect();
    let wholes: Vec<_> = notes.iter().map(|_| OnceCell::new()).collect();
    let whole = |note: usize| wholes[note].get_or_init(|| Bag::of([notes[note].title(), notes[note].body()]));
    let (mut findings, mut has_twin) = (Vec::new(), vec![false; notes.len()]);
    for (a, b) in likely_pairs(&openings) {
        let (pair, likeness) = ([notes[a], notes[b]], whole(a).likeness(whole(b)));
        let finding = |concern, subject, evidence, quotes| Finding {
            concern,
            notes: pair.into(),
            subject,
            evidence,
            quotes,
        };
        let scope = shared_scope(pair);
        let dispute = (likeness >= DUPLICATE || (likeness >= SIMILAR && scope.is_some()))
            .then(|| dispute(pair))
            .flatten();
        match (dispute, scope) {
            (Some(claims), Some(scope)) => {
                let [ours, theirs] = [(0, 1), (1, 0)].map(|(own, other): (usize, usize)| {
                    claims[own]
                        .values
                        .difference(&claims[other].values)
                        .cloned()
                        .collect::<Vec<_>>()
                        .join(", ")
                });
                let evidence = t!("audit-disagreement", path = scope, one = ours, other = theirs);
                let quotes = claims.iter().map(|claim| quoted(claim.sentence)).collect();
                findings.push(finding(Concern::Disagreement, format!("{ours} {theirs}"), evidence, quotes));
            }
            // Five copies are four suggestions, not ten.
            (None, _) if likeness >= DUPLICATE && !std::mem::replace(&mut has_twin[b], true) => {
                let evidence = t!("audit-duplicate", percent = libm::round(likeness * 100.0) as u32);
                findings.push(finding(
                    Concern::Duplicate,
                    String::new(),
                    evidence,
                    pair.iter().map(|note| quoted(note.body())).collect(),
                ));
            }
            _ => {}
        }
    }
    findings
}

fn likely_pairs(openings: &[Bag]) -> Vec<(usize, usize)> {
    let mut holders: HashMap<u32, usize> = HashMap::default();
    openings.iter().flat_map(|bag| &bag.0).for_each(|word| *holders.entry(*word).or_default() += 1);
    let (mut earlier, mut pairs) = (HashMap::<u32, Vec<usize>>::default(), Vec::new());
    for (note, bag) in openings.iter().enumerate() {
        let mut shared: Vec<_> =
            bag.0.iter().map(|word| (holders[word], *word)).filter(|(holders, _)| *holders > 1).collect();
        shared.sort_unstable();
        let mut neighbours = BTreeSet::new();
        for (_, word) in shared.into_iter().take(RARE_WORDS) {
            let others = earlier.entry(word).or_default();
            neighbours.extend(others.iter().rev().take(NEIGHBOURS).copied());
            others.push(note);
        }
        let similar = neighbours.into_iter().filter(|&other| openings[other].likeness(bag) >= SIMILAR);
        pairs.extend(similar.map(|other| (other, note)));
    }
    pairs
}

/// The narrower of two scopes that overlap.
fn shared_scope(pair: [Note; 2]) -> Option<Scope> {
    let [ours, theirs] =
        pair.map(|note| note.scopes().filter_map(|scope| scope.parse().ok()).collect::<Vec<Scope>>());
    let holds = |outer: &Scope, inner: &Scope| {
        let may_meet = outer.is_glob()
            && !inner.is_glob()
            && outer.anchor().contains(inner.anchor())
            && !inner.spelling().name().contains('.');
        outer.covers(inner.spelling()) || may_meet
    };
    let both_ways = ours.iter().flat_map(|a| theirs.iter().flat_map(move |b| [(a, b), (b, a)]));
    { both_ways }.find(|(outer, inner)| holds(outer, inner)).map(|(_, inner)| inner.clone())
}

/// Two sentences that say the same of different values, unless one item also says what the other does.
fn dispute<'a>(pair: [Note<'a>; 2]) -> Option<[Claim<'a>; 2]> {
    let [mut ours, mut theirs] =
        pair.map(|note| sentences(note).filter_map(Claim::of).take(MOST_CLAIMS).collect::<Vec<_>>());
    let rival = |claim: &Claim, others: &[Claim]| {
        let alike = || {
            others.iter().enumerate().filter(|(_, other)| claim.words.likeness(&other.words) >= SAME_CLAIM)
        };
        alike()
            .all(|(_, other)| !claim.agrees_with(other))
            .then(|| alike().next())
            .flatten()
            .map(|(position, _)| position)
    };
    let (a, b) = (0..ours.len())
        .find_map(|a| Some((a, rival(&ours[a], &theirs).filter(|&b| rival(&theirs[b], &ours).is_some())?)))?;
    Some([ours.swap_remove(a), theirs.swap_remove(b)])
}

/// Keeps the one that binds more or says more, on the paths of both.
pub(super) fn joining(a: &Item, b: &Item) -> Fix {
    let worth = |item: &Item| {
        (
            item.content.is_strict_rule(),
            std::cmp::Reverse((item.content.kind, item.content.priority)),
            item.content.body.len(),
        )
    };
    let (kept, dropped) = if worth(b) > worth(a) { (b, a) } else { (a, b) };
    let is_new =
        |scope: &&Scope| !kept.content.paths.iter().any(|own| !own.is_glob() && own.covers(scope.anchor()));
    let paths =
        distinct(kept.content.paths.iter().chain(dropped.content.paths.iter().filter(is_new)).cloned());
    let forbid = distinct(kept.content.forbid.iter().chain(&dropped.content.forbid).cloned());
    let widening = ItemSave::of(kept, Edit { paths: Some(paths), forbid: Some(forbid), ..Edit::default() });
    Fix {
        label: if kept.id == a.id { t!("fix-keep-first") } else { t!("fix-keep-second") },
        saves: vec![widening, ItemSave::deleting(dropped)],
    }
}
