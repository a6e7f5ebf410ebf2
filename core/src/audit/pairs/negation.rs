//! Finds sentences of which one forbids what the other asks for: "Use X" and "Do not use X".
//!
//! The lists of words below are in lower case and without accents, in English and Portuguese.

use std::collections::BTreeSet;

use crate::audit::sentences::{sentences, without_example};
use crate::index::IndexedItem;
use crate::text::{self, Language};

/// Only this many clauses of an item are compared, since each is compared with each.
const MAX_CLAUSES: usize = 200;

/// These turn a clause into a denial, or back again.
const NEGATIONS: &[&str] = &[
    "not", "never", "cannot", "dont", "without", "neither", "nao", "nunca", "jamais", "sem",
    "nenhum", "nenhuma",
];

/// These mean "do not use".
const PROHIBITIONS: &[&str] = &[
    "avoid",
    "avoided",
    "forbidden",
    "prohibited",
    "banned",
    "disallowed",
    "discouraged",
    "stop",
    "evite",
    "evitar",
    "evitem",
    "proibido",
    "proibida",
    "vedado",
];

/// These mean "use".
const PERMISSIONS: &[&str] = &[
    "use",
    "uses",
    "used",
    "using",
    "prefer",
    "preferred",
    "allowed",
    "permitted",
    "usar",
    "usem",
    "usa",
    "usamos",
    "utilize",
    "utilizar",
    "prefira",
    "permitido",
    "permitida",
];

/// These only say how firmly something is meant. `don` and `t` are what `text::words` makes of
/// "don't".
const MODALS: &[&str] = &[
    "must", "shall", "may", "always", "ever", "longer", "anymore", "any", "all", "here", "too",
    "instead", "don", "doesn", "shouldn", "mustn", "t", "no", "sempre", "deve", "devem", "pode",
    "podem", "aqui",
];

/// "No" denies after one of these, or at the start. Elsewhere it is likely the Portuguese "in the".
const BEFORE_NO: &[&str] = &[
    "is", "are", "be", "has", "have", "with", "use", "add", "allow", "we", "should", "must",
];

/// A clause that starts with one of these says when the next one holds.
const CONDITIONS: &[&str] = &[
    "if", "when", "unless", "for", "in", "on", "se", "quando", "para", "em",
];

/// What follows one of these gives a reason or an alternative.
const BREAKS: &[&str] = &["because", "since", "but", "so", "porque", "pois", "mas"];

/// These only say that something holds everywhere and for good. None is a part of a later one.
const GENERALITIES: [&str; 12] = [
    "in this repository",
    "in this repo",
    "in this project",
    "in this codebase",
    "from now on",
    "going forward",
    "neste repositorio",
    "neste repo",
    "nesse repo",
    "neste projeto",
    "nesse projeto",
    "de agora em diante",
];

/// Replacements, applied in order, that leave one way to write each denial: `not`, after a comma if
/// it starts a new part of the sentence.
const REWRITES: [(&str, &str); 14] = [
    ("’", "'"),
    ("can't", "not"),
    ("won't", "not"),
    ("n't", " not"),
    (" (not ", ", not "),
    // "It is an app, not a package" forbids nothing.
    (", not a ", ", unlike a "),
    (", not an ", ", unlike an "),
    (" instead of ", ", not "),
    (" rather than ", ", not "),
    (" em vez de ", ", nao "),
    (" and not ", ", not "),
    (" and never ", ", never "),
    (" and do not ", ", not "),
    (" - ", ", "),
];

/// The part of a sentence that asks for one thing, or forbids it.
pub(super) struct Clause<'a> {
    pub sentence: &'a str,
    /// What it is about: the stems of its words, without any of those listed above.
    pub words: BTreeSet<String>,
    /// Whether it speaks of using something, which makes one word a whole statement.
    says_use: bool,
    pub is_denial: bool,
}

/// Whether the word only affirms or denies.
pub(super) fn is_negation_or_modal(word: &str) -> bool {
    NEGATIONS.contains(&word) || MODALS.contains(&word)
}

/// Whether the first clause of `sentence` forbids something.
pub(super) fn is_denial(sentence: &str) -> bool {
    let clauses = clauses_of(sentence, Language::English);
    clauses.first().is_some_and(|clause| clause.is_denial)
}

/// The words of each part of a sentence. A condition stays with the part that it governs.
pub(super) fn split_into_parts(sentence: &str) -> Vec<Vec<String>> {
    let mut plain = text::without_marks(without_example(sentence)).to_lowercase();
    if plain.contains('\n') {
        plain = plain.split_whitespace().collect::<Vec<_>>().join(" ");
    }
    for generality in GENERALITIES {
        plain = plain.replace(generality, "");
    }
    for (from, to) in REWRITES {
        plain = plain.replace(from, to);
    }

    let mut parts = Vec::new();
    let mut words: Vec<String> = Vec::new();
    for piece in plain.split([',', ';', '—']) {
        let first_word = text::runs(piece).next();
        let is_condition = first_word.is_some_and(|word| CONDITIONS.contains(&word));
        let is_whole_sentence = piece.len() == plain.len();

        for word in text::runs(piece) {
            if BREAKS.contains(&word) {
                parts.push(std::mem::take(&mut words));
            } else if is_condition && !is_whole_sentence && NEGATIONS.contains(&word) {
                // "If it is not set, retry" forbids nothing. The suffix makes it an ordinary word.
                words.push(format!("{word}_"));
            } else {
                words.push(word.to_owned());
            }
        }
        if !is_condition {
            parts.push(std::mem::take(&mut words));
        }
    }
    parts.push(words);
    parts
}

fn clauses_of(sentence: &str, language: Language) -> Vec<Clause<'_>> {
    let mut clauses: Vec<Clause> = Vec::new();
    for part in split_into_parts(sentence) {
        let mut clause = Clause::parse(sentence, &part, language);
        if clause.words.is_empty() {
            continue;
        }

        // "Use tabs, not spaces" leaves out its second "use".
        let is_contrast = NEGATIONS.contains(&part[0].as_str());
        if is_contrast && clauses.last().is_some_and(|before| before.says_use) {
            clause.says_use = true;
            // "…, not npm or yarn" rules out each of them.
            for alternative in part.split(|word| word == "or" || word == "ou") {
                let words = Clause::parse(sentence, alternative, language).words;
                if !words.is_empty() {
                    clauses.push(Clause { words, ..clause });
                }
            }
        } else {
            clauses.push(clause);
        }
    }
    clauses
}

impl<'a> Clause<'a> {
    /// The clauses of an item. Read both items of a pair in one `language`, so that their stems
    /// match.
    pub(super) fn all_in(item: IndexedItem<'a>, language: Language) -> Vec<Self> {
        sentences(item)
            .flat_map(|sentence| clauses_of(sentence, language))
            .take(MAX_CLAUSES)
            .collect()
    }

    /// Reads the words of one `part` of `sentence`.
    pub(super) fn parse(sentence: &'a str, part: &[String], language: Language) -> Self {
        let mut clause = Self {
            sentence,
            words: BTreeSet::new(),
            says_use: false,
            is_denial: false,
        };
        for (index, word) in part.iter().enumerate() {
            let word = word.as_str();
            let is_english_no = word == "no"
                && language == Language::English
                && (index == 0 || BEFORE_NO.contains(&part[index - 1].as_str()));
            let is_filler =
                Language::English.is_filler(word) || Language::Portuguese.is_filler(word);

            if is_english_no || NEGATIONS.contains(&word) {
                clause.is_denial = !clause.is_denial;
            } else if PROHIBITIONS.contains(&word) {
                clause.is_denial = !clause.is_denial;
                clause.says_use = true;
            } else if PERMISSIONS.contains(&word) {
                clause.says_use = true;
            } else if !is_filler && !MODALS.contains(&word) {
                clause.words.insert(language.stem(word));
            }
        }
        clause
    }

    /// Whether this speaks of all that `other` does, in at least half as many words.
    ///
    /// "Don't use X" covers "Use X in tests", while "Don't use X in tests" is only an exception to
    /// "Use X".
    fn covers(&self, other: &Self) -> bool {
        let is_statement = self.words.len() > 1 || (self.says_use && other.says_use);
        is_statement
            && self.words.is_subset(&other.words)
            && self.words.len() * 2 >= other.words.len()
    }

    /// Whether the two have at least half of their words in common.
    fn resembles(&self, other: &Self) -> bool {
        let shared = self.words.intersection(&other.words).count();
        let all = self.words.union(&other.words).count();
        shared * 2 >= all
    }
}

/// A sentence of `ours` and one of `theirs`, in that order, of which one forbids what the other
/// asks for.
pub(super) fn find_opposites<'a>(
    ours: &[Clause<'a>],
    theirs: &[Clause<'a>],
) -> Option<[&'a str; 2]> {
    if let Some((denial, request)) = find_forbidden_request(ours, theirs) {
        return Some([denial, request]);
    }
    let (denial, request) = find_forbidden_request(theirs, ours)?;
    Some([request, denial])
}

/// A sentence of `clauses` that forbids something, and the sentence of `others` that asks for it.
fn find_forbidden_request<'a>(
    clauses: &[Clause<'a>],
    others: &[Clause<'a>],
) -> Option<(&'a str, &'a str)> {
    for denial in clauses.iter().filter(|clause| clause.is_denial) {
        // The other item's title may name what its body goes on to forbid too.
        let agrees =
            |other: &Clause| other.is_denial && (denial.covers(other) || other.covers(denial));
        if others.iter().any(agrees) {
            continue;
        }

        let request = others
            .iter()
            .find(|other| !other.is_denial && denial.covers(other));
        if let Some(request) = request {
            return Some((denial.sentence, request.sentence));
        }
    }
    None
}

/// Whether one item denies something that the other speaks of and never denies. Such items are no
/// duplicates, even where they can both be right.
pub(super) fn differ_in_sense(ours: &[Clause], theirs: &[Clause]) -> bool {
    has_unshared_denial(ours, theirs) || has_unshared_denial(theirs, ours)
}

fn has_unshared_denial(clauses: &[Clause], others: &[Clause]) -> bool {
    for denial in clauses.iter().filter(|clause| clause.is_denial) {
        let similar: Vec<_> = others
            .iter()
            .filter(|other| denial.resembles(other))
            .collect();
        if !similar.is_empty() && similar.iter().all(|other| !other.is_denial) {
            return true;
        }
    }
    false
}
