//! A question's words, each with the indexed words that can stand for it.

use std::collections::BTreeMap;

use crate::index::{Knowledge, Word};
use crate::text::{self, Language};

/// A pasted log is a poor question; its beginning will do.
const MOST_WORDS: usize = 64;
const MOST_CORRECTIONS: usize = 6;
const SHORTEST_BEGINNING: usize = 2;

/// How much a word counts that the asker may not have meant.
const CORRECTED: f32 = 0.7;

/// The stems of words with which people talk to an agent about anything. They rank items, but bring none.
const SMALL_TALK: &str = "add after again agora all also any before bom chang continu did don entao ficou fix get go good great just \
                          let like look make need new no not now obrigada obrigado ok okay out pode s sim some sure t thank thing tri \
                          up updat use valeu want wrong yes";

pub(super) struct Question<'a> {
    pub terms: Vec<Term<'a>>,
    /// The question as positions in `terms`.
    pub sequence: Vec<usize>,
}

pub(super) struct Term<'a> {
    stem: String,
    pub forms: Vec<Form<'a>>,
    pub trust: f32,
    pub is_small_talk: bool,
}

pub(super) struct Form<'a> {
    pub word: Word<'a>,
    /// To the Portuguese stemmer `data` is a form of `date`, so it has a say only where the language is in doubt.
    pub only_in_portuguese: bool,
}

impl<'a> Question<'a> {
    pub(super) fn is_small_talk(&self) -> bool {
        !self.terms.is_empty() && self.terms.iter().all(|term| term.is_small_talk)
    }

    /// With `is_being_typed`, the last word may be the beginning of one.
    pub(super) fn new(knowledge: &'a Knowledge, text: &str, is_being_typed: bool) -> Self {
        let language = Language::of(text);
        let words: Vec<_> =
            text::words(text).filter(|word| !language.is_filler(word)).take(4 * MOST_WORDS).collect();
        let unfinished = words.last().filter(|word| {
            is_being_typed
                && text.ends_with(char::is_alphanumeric)
                && word.chars().count() >= SHORTEST_BEGINNING
        });
        let (mut question, mut corrections) =
            (Self { terms: Vec::new(), sequence: Vec::new() }, 0..MOST_CORRECTIONS);
        for word in &words {
            let stem = Language::English.stem(word);
            let position = question.terms.iter().position(|term| term.stem == stem);
            if position.is_none() && question.terms.len() == MOST_WORDS {
                break;
            }
            question.sequence.push(position.unwrap_or(question.terms.len()));
            if position.is_some() {
                continue;
            }
            let is_small_talk =
                !is_being_typed && SMALL_TALK.split(' ').any(|talk| talk == stem || talk == word);
            let mut term = Term { stem, forms: forms(knowledge, word, language), trust: 1.0, is_small_talk };
            if term.forms.is_empty() && Some(word) == unfinished {
                term.forms = held(knowledge.words_starting_with(word, |_| true));
            }
            if term.forms.is_empty()
                && !is_small_talk
                && let Some(meant) = may_be_mistyped(word)
                    .then(|| corrections.next().and_then(|_| corrected(knowledge, word)))
                    .flatten()
            {
                (term.forms, term.trust) = (forms(knowledge, meant, language), CORRECTED);
            }
            question.terms.push(term);
        }
        question
    }
}

/// None, unless a living item has one of them.
fn held<'a>(words: impl IntoIterator<Item = Word<'a>>) -> Vec<Form<'a>> {
    let words: Vec<_> = words.into_iter().collect();
    let is_held = words.iter().any(|word| word.holders() > 0);
    words.into_iter().filter(|_| is_held).map(|word| Form { word, only_in_portuguese: false }).collect()
}

fn forms<'a>(knowledge: &'a Knowledge, word: &str, language: Language) -> Vec<Form<'a>> {
    let mut forms = held(knowledge.forms_of(word, Language::English));
    let mut portuguese = knowledge.forms_of(word, Language::Portuguese);
    portuguese.retain(|word| forms.iter().all(|form| form.word.text != word.text));
    let only_in_portuguese = language == Language::English && !forms.is_empty();
    forms.extend(held(portuguese).into_iter().map(|form| Form { only_in_portuguese, ..form }));
    forms
}

fn may_be_mistyped(word: &str) -> bool {
    word.len() >= 5 && word.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// The nearest indexed word, and of those the commonest. A long word may be two slips away.
fn corrected<'a>(knowledge: &'a Knowledge, typed: &str) -> Option<&'a str> {
    let allowed = if typed.len() >= 9 { 2 } else { 1 };
    let letters = |word: &[u8]| word.iter().fold(0_u32, |letters, byte| letters | 1 << (byte % 32));
    let typed_letters = letters(typed.as_bytes());
    let is_likely = |word: &[u8]| {
        let differences = (letters(word) ^ typed_letters).count_ones() as usize;
        // One letter for another turns most short words into other words, as `paint` into `point`.
        let is_substitution = typed.len() == 5 && word.len() == 5 && differences > 0;
        word.len().abs_diff(typed.len()) <= allowed && differences <= 2 * allowed && !is_substitution
    };
    let mut near: Vec<_> = knowledge.words_starting_with(&typed[..1], is_likely).collect();
    // The first letter is seldom wrong, so only its likeliest slips are tried: one too many, and two swapped.
    for meant in [typed[1..].to_owned(), [&typed[1..2], &typed[..1], &typed[2..]].concat()] {
        near.extend(
            knowledge.word(&meant).filter(|word| !word.text.starts_with(&typed[..1])).collect::<Vec<_>>(),
        );
    }
    let mut holders: BTreeMap<(usize, &str), usize> = BTreeMap::new();
    for word in near {
        let distance = strsim::osa_distance(typed, word.text);
        if distance <= allowed {
            *holders.entry((distance, word.text)).or_default() += word.holders();
        }
    }
    let held = holders.into_iter().filter(|(_, holders)| *holders > 0);
    held.min_by_key(|&((distance, _), holders)| (distance, std::cmp::Reverse(holders)))
        .map(|((_, word), _)| word)
}
