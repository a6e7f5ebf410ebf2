//! Cuts text into the terms that are indexed and searched.

use std::borrow::Cow;

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Longer runs are hashes and encoded data.
const LONGEST_WORD: usize = 64;

/// Words that say nothing about a subject. Sorted.
const STOP_WORDS: &[&str] = &[
    "a", "about", "an", "and", "are", "as", "at", "be", "been", "but", "by", "can", "do", "does", "for",
    "from", "has", "have", "how", "i", "if", "in", "into", "is", "it", "its", "me", "my", "of", "on", "or",
    "our", "should", "so", "that", "the", "their", "then", "there", "these", "this", "to", "was", "we",
    "were", "what", "when", "where", "which", "why", "will", "with", "would", "you",
];

/// Scripts written without spaces between words, and Hangul, which attaches its particles.
pub(crate) fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30FF}' | '\u{3400}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{F900}'..='\u{FAFF}' | '\u{20000}'..='\u{2FA1F}')
}

/// Runs of letters, digits and underscores, as written.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| !(c.is_alphanumeric() || c == '_' || (!c.is_ascii() && is_combining_mark(c)));
    text.split(separates).filter(|word| !word.is_empty())
}

/// The terms of one word. `pollWrite` and `poll_write` both give `poll`, `write` and `pollwrite`.
pub(super) fn terms(word: &str) -> Vec<String> {
    let word: Cow<str> = if word.is_ascii() { word.into() } else { word.nfkc().collect::<String>().into() };
    let parts = identifier_parts(&word);
    let mut terms = Vec::new();
    for part in &parts {
        if part.starts_with(is_cjk) {
            let characters: Vec<_> = part.chars().collect();
            terms.extend(characters.windows(characters.len().min(2)).map(String::from_iter));
        } else {
            terms.extend(stem(part));
        }
    }
    if parts.len() > 1 && !word.contains(is_cjk) {
        terms.extend(stem(&parts.concat()));
    }
    terms
}

fn stem(part: &str) -> Option<String> {
    let folded: String = part.to_lowercase().nfd().filter(|c| !is_combining_mark(*c)).collect();
    let useful = folded.len() <= LONGEST_WORD && STOP_WORDS.binary_search(&folded.as_str()).is_err();
    useful.then(|| Stemmer::create(Algorithm::English).stem(&folded).into_owned())
}

/// Splits at underscores, at changes of case as in `parseHTTPHeader`, and where the script changes.
pub(crate) fn identifier_parts(word: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for piece in word.split('_').filter(|piece| !piece.is_empty()) {
        let characters: Vec<_> = piece.char_indices().collect();
        let mut start = 0;
        for (position, pair) in characters.windows(2).enumerate() {
            let ((_, before), (index, here)) = (pair[0], pair[1]);
            // Two small letters must follow, or `URLs` would split.
            let word_follows = characters
                .get(position + 2..position + 4)
                .is_some_and(|next| next.iter().all(|(_, c)| c.is_lowercase()));
            if is_cjk(before) != is_cjk(here)
                || (here.is_uppercase() && (before.is_lowercase() || word_follows))
            {
                parts.push(&piece[start..index]);
                start = index;
            }
        }
        parts.push(&piece[start..]);
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(text: &str, expected: &str) {
        assert_eq!(words(text).flat_map(terms).collect::<Vec<_>>().join(" "), expected);
    }

    #[test]
    fn identifiers_split_and_stay_whole() {
        check("pollWrite", "poll write pollwrit");
        check("poll_write", "poll write pollwrit");
        check("parseHTTPHeader URLs", "pars http header parsehttphead url");
    }

    #[test]
    fn endings_accents_and_filler_fall_away() {
        check("The refunds are refunded", "refund refund");
        check("Café cafe\u{301}", "cafe cafe");
        assert!(STOP_WORDS.is_sorted());
    }

    #[test]
    fn unspaced_scripts_become_overlapping_pairs() {
        check("返金処理API", "返金 金処 処理 api");
    }
}
