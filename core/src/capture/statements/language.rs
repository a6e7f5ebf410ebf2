//! What must be known of a language, and how a sentence is read with it.

use std::cmp::Ordering;

use super::cues::Cue;
use super::english::ENGLISH;
use super::phrases::{Classes, is_among};
use super::portuguese::PORTUGUESE;
use super::words::Word;

/// Patterns in the notation of [`super::phrases`].
pub(super) type Patterns = &'static [&'static str];

pub(super) type Cues = &'static [(Cue, Patterns)];

/// A field that is one string lists single words, with `|` between them.
pub(super) struct Language {
    /// Frequent words that the other language does not have.
    pub(super) telltales: &'static str,
    /// Chat spellings, each with the word that it stands for.
    pub(super) shorthand: &'static [(&'static str, &'static str)],
    /// Cue words that are recognised in spite of a slip of the finger.
    pub(super) often_mistyped: &'static [&'static str],
    /// Words that start a clause even with no comma before them.
    pub(super) conjunctions: &'static str,
    /// Words that may start a clause or only join two nouns.
    pub(super) joiners: &'static str,
    /// After a joiner, these show that it starts a clause, as a comma would.
    pub(super) restarts: &'static str,
    /// Words that may come before a clause's subject or verb and add nothing to it.
    pub(super) fillers: &'static str,
    /// Words that say nothing of what a statement is about.
    pub(super) empty_words: &'static str,
    /// Last words that ask for a nod, and make no question of a sentence.
    pub(super) tags: &'static str,
    pub(super) negations: &'static str,
    pub(super) classes: Classes,
    /// The cues for lasting, the hints, and the cues against, in that order.
    pub(super) cues: [Cues; 3],
    /// How a clause starts that says when the next one holds.
    pub(super) conditions: Patterns,
    /// Words that stand for something said before.
    pub(super) pointers: Patterns,
    /// How a clause or a sentence starts that gives a reason.
    pub(super) reasons: Patterns,
    /// What a title leaves out at either end.
    pub(super) asides: Patterns,
    /// What shows that a statement says what to do.
    pub(super) instructions: Patterns,
    pub(super) these_files: Patterns,
}

impl Language {
    /// The language of `words`, or that of the sentence `before` if they do not show it.
    pub(super) fn of(words: &[Word], before: Option<&'static Self>) -> &'static Self {
        let count = |language: &Self| {
            let is_telltale = |word: &&Word| is_among(&word.text, language.telltales);
            words.iter().filter(is_telltale).count()
        };
        match count(&ENGLISH).cmp(&count(&PORTUGUESE)) {
            Ordering::Greater => &ENGLISH,
            Ordering::Less => &PORTUGUESE,
            Ordering::Equal => before.unwrap_or(&ENGLISH),
        }
    }

    /// Mends the spelling of a sentence's `words`, and marks where its clauses start.
    pub(super) fn prepare(&self, words: &mut [Word]) {
        for index in 1..words.len() {
            if is_among(&words[index - 1].text, self.joiners)
                && is_among(&words[index].text, self.restarts)
            {
                words[index - 1].starts_clause = true;
            }
        }

        let mut follows_opening = false;
        for word in words {
            if let Some(meant) = self.respelled(&word.text) {
                meant.clone_into(&mut word.text);
            }
            let is_conjunction = is_among(&word.text, self.conjunctions);
            if is_conjunction && !follows_opening {
                word.starts_clause = true;
            }
            word.may_open = follows_opening || word.starts_clause;
            follows_opening = is_conjunction
                || is_among(&word.text, self.joiners)
                || (word.may_open && is_among(&word.text, self.fillers));
        }
    }

    fn respelled(&self, word: &str) -> Option<&'static str> {
        if let Some((_, meant)) = self.shorthand.iter().find(|(short, _)| *short == word) {
            return Some(meant);
        }
        let mut candidates = self.often_mistyped.iter().copied();
        candidates.find(|meant| is_slip(word.as_bytes(), meant.as_bytes()))
    }
}

/// Whether `typed` is `meant` with two letters swapped, or an inner letter dropped or doubled.
/// Other slips too often give a real word, such as "newer" or "decide".
fn is_slip(typed: &[u8], meant: &[u8]) -> bool {
    let same = typed.iter().zip(meant).take_while(|(a, b)| a == b).count();
    if same == 0 {
        return false;
    }
    match (&typed[same..], &meant[same..]) {
        ([a, b, rest @ ..], [c, d, others @ ..]) if (a, b) == (d, c) && rest == others => true,
        (rest, [_, others @ ..]) if rest == others => !rest.is_empty(),
        ([extra, rest @ ..], others) => rest == others && *extra == meant[same - 1],
        _ => false,
    }
}
