//! Cuts a title to length without turning a denial into its opposite.

use super::language::Language;
use super::phrases::{Matcher, is_among};
use super::words::{self, MAX_SENTENCE_WORDS, Word};
use crate::text;

pub(super) const MAX_TITLE_CHARS: usize = 90;

/// A title is cut at the end of a clause if that leaves this much of it.
const MIN_CLAUSE_BYTES: usize = 30;

/// How much of its start a title keeps when it skips ahead to a negation.
const HEAD_CHARS: usize = 32;

pub(super) fn fitted(title: &str, language: &Language) -> String {
    let limit = end_of_chars(title, MAX_TITLE_CHARS);
    if limit == title.len() {
        return title.to_owned();
    }

    let mut words = Vec::new();
    for (_, sentence) in words::sentences(title, 0..title.len()) {
        words.extend(sentence);
    }
    words.truncate(MAX_SENTENCE_WORDS);
    language.prepare(&mut words);
    let fitting = words.partition_point(|word| word.span.end <= limit);

    if let Some(count) = whole_clauses(&words, fitting, language) {
        return title[..words[count - 1].span.end].to_owned();
    }
    let is_negation = |word: &Word| is_among(&word.text, language.negations);
    match words.iter().position(is_negation) {
        // A negation needs the word after it too.
        Some(negation) if negation > 1 && negation + 2 >= fitting => {
            // The "must" of "must not" comes along.
            let first = negation - usize::from(!words[negation].starts_clause);
            let (head, denial) = title.split_at(words[first].span.start);
            let head = cut(head.trim_end(), HEAD_CHARS);
            let room = MAX_TITLE_CHARS - head.chars().count() - 1;
            format!("{head} {}", cut(denial, room))
        }
        _ => cut(title, MAX_TITLE_CHARS),
    }
}

/// How many of the first `fitting` words make whole clauses that hold without the rest.
fn whole_clauses(words: &[Word], fitting: usize, language: &Language) -> Option<usize> {
    let conditions = Matcher::new(words, language.classes).find_all(language.conditions);
    if conditions.iter().any(|condition| condition.start == 0) {
        return None;
    }
    for count in (1..=fitting).rev() {
        // What follows a "but" or a colon is needed.
        if let Some(next) = words.get(count)
            && next.starts_clause
            && next.span.start >= MIN_CLAUSE_BYTES
            && !is_among(&next.text, language.conjunctions)
            && !words[count - 1].ends_in_colon
        {
            return Some(count);
        }
    }
    None
}

/// `text` if it fits in `max_chars`, or else its first words and an ellipsis.
fn cut(text: &str, max_chars: usize) -> String {
    let limit = end_of_chars(text, max_chars);
    if limit == text.len() {
        return text.to_owned();
    }
    match text[..limit].rsplit_once(' ') {
        Some((words, _)) => format!("{}…", words.trim_end_matches([',', ';', ':', '.'])),
        None => text::shortened(text, max_chars - 1),
    }
}

fn end_of_chars(text: &str, count: usize) -> usize {
    let next = text.char_indices().nth(count);
    next.map_or(text.len(), |(end, _)| end)
}
