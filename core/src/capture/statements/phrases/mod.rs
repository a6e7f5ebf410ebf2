//! Finds phrases in a sentence.
//!
//! A pattern is a list of slots with spaces between them, in lower case and without accents or
//! apostrophes. It is read as it is matched, so nothing has to be built when a process starts.
//!
//! | Slot | Matches |
//! |---|---|
//! | `never\|not_ever` | One of the choices, where `_` joins the words of a choice |
//! | `decid*`, `*ing` | A word that starts or ends so |
//! | `*` | Any word |
//! | `<must>` | One of the choices of the language's class `must` |
//! | `that?` | The slot, or nothing |
//! | `!mind` | Nothing, and only where the slot does not match |
//! | `..` | Up to [`MAX_GAP`] words |
//! | `~` | A noun phrase: a few words, none of them in the class `grammar` |
//! | `^` | Where a clause starts, and after its "and", "ok" or "please" |
//! | `$` | Where a clause ends |
//! | `:` | Where a clause ends in a colon |
//!
//! A phrase stays within one clause, unless it goes on after `$` or `:`.

#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::ops::Range;

use super::words::Word;

const MAX_GAP: usize = 5;

/// The most words that one choice may have.
const MAX_CHOICE_WORDS: usize = 5;

/// Named lists of choices.
pub(super) type Classes = &'static [(&'static str, &'static str)];

/// A set of places in a sentence. Each bit is the place before a word, and stands for that word.
type Places = u128;

/// Where the choices of a slot start: first those of one word, then those of two, and so on.
type Starts = [Places; MAX_CHOICE_WORDS];

/// Matches patterns against the words of one sentence.
///
/// It follows a pattern from all places at once, so a long sentence costs little more.
pub(super) struct Matcher<'a> {
    words: &'a [Word],
    classes: Classes,
    class_starts: Vec<OnceCell<Starts>>,
    /// The words, by the low bits of their first byte.
    by_initial: [Places; 32],
    every_word: Places,
    clause_starts: Places,
    openings: Places,
    after_colons: Places,
}

/// How far the matches of a pattern have come.
#[derive(Clone, Copy)]
struct Progress {
    reached: Places,
    /// Those of `reached` from which a match may take the next word.
    open: Places,
}

impl Progress {
    fn at(places: Places) -> Self {
        Self {
            reached: places,
            open: places,
        }
    }

    fn only(self, places: Places) -> Self {
        Self {
            reached: self.reached & places,
            open: self.open & places,
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            reached: self.reached | other.reached,
            open: self.open | other.open,
        }
    }
}

impl<'a> Matcher<'a> {
    /// There must be no more `words` than [`super::words::MAX_SENTENCE_WORDS`].
    pub(super) fn new(words: &'a [Word], classes: Classes) -> Self {
        let mut matcher = Self {
            words,
            classes,
            class_starts: vec![OnceCell::new(); classes.len()],
            by_initial: [0; 32],
            every_word: (1 << words.len()) - 1,
            clause_starts: 0,
            openings: 0,
            after_colons: 0,
        };
        for (index, word) in words.iter().enumerate() {
            matcher.by_initial[initial(&word.text)] |= 1 << index;
            matcher.clause_starts |= Places::from(word.starts_clause) << index;
            matcher.openings |= Places::from(word.may_open) << index;
            matcher.after_colons |= Places::from(word.ends_in_colon) << (index + 1);
        }
        matcher
    }

    /// The words of the longest match of each of `patterns`, from each word where it has one.
    pub(super) fn find_all(&self, patterns: &[&str]) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        for pattern in patterns {
            self.search(pattern, 0..self.words.len(), &mut found);
        }
        found
    }

    /// Halves the range of `starts` for as long as it holds a match, which it seldom does.
    fn search(&self, pattern: &str, starts: Range<usize>, found: &mut Vec<Range<usize>>) {
        let ends = self.ends(pattern, (1 << starts.end) - (1 << starts.start));
        if ends == 0 {
            return;
        }
        if starts.len() == 1 {
            found.push(starts.start..ends.ilog2() as usize);
            return;
        }
        let middle = starts.start.midpoint(starts.end);
        self.search(pattern, starts.start..middle, found);
        self.search(pattern, middle..starts.end, found);
    }

    fn ends(&self, mut pattern: &str, starts: Places) -> Places {
        let mut progress = Progress::at(starts);
        while !pattern.is_empty() && progress.reached != 0 {
            let (slot, rest) = split_off(pattern, b' ');
            progress = self.advance(progress, slot);
            pattern = rest;
        }
        progress.reached
    }

    fn advance(&self, progress: Progress, slot: &str) -> Progress {
        let clause_ends = (self.clause_starts & !1) | (1 << self.words.len());
        match slot {
            "^" => progress.only(self.openings),
            "$" => Progress::at(progress.reached & clause_ends),
            ":" => Progress::at(progress.reached & self.after_colons),
            ".." => self.after_gap(progress, self.every_word),
            "~" => {
                let nouns = self.every_word & !self.class("grammar")[0];
                self.after_gap(self.after(progress.open & nouns, 1), nouns)
            }
            _ => {
                if let Some(unwanted) = slot.strip_prefix('!') {
                    let starts = self
                        .starts(unwanted)
                        .iter()
                        .fold(0, |all, starts| all | starts);
                    progress.only(!(starts & progress.open))
                } else if let Some(optional) = slot.strip_suffix('?') {
                    progress.or(self.after_choices(progress, optional))
                } else {
                    self.after_choices(progress, slot)
                }
            }
        }
    }

    fn after(&self, starts: Places, length: usize) -> Progress {
        let reached = starts << length;
        Progress {
            reached,
            open: reached & !self.clause_starts,
        }
    }

    fn after_gap(&self, mut progress: Progress, allowed: Places) -> Progress {
        for _ in 0..MAX_GAP {
            progress = progress.or(self.after(progress.open & allowed, 1));
        }
        progress
    }

    fn after_choices(&self, progress: Progress, choices: &str) -> Progress {
        let mut advanced = Progress::at(0);
        for (length, starts) in (1..).zip(self.starts(choices)) {
            advanced = advanced.or(self.after(starts & progress.open, length));
        }
        advanced
    }

    fn starts(&self, mut choices: &str) -> Starts {
        let mut starts = Starts::default();
        while !choices.is_empty() {
            let (choice, others) = split_off(choices, b'|');
            choices = others;
            if let Some(name) = choice.strip_prefix('<') {
                for (all, more) in starts.iter_mut().zip(self.class(&name[..name.len() - 1])) {
                    *all |= more;
                }
                continue;
            }

            let (first, mut rest) = split_off(choice, b'_');
            let mut places = self.places_of(first);
            let mut offset = 0;
            while places != 0 && !rest.is_empty() {
                let (next, others) = split_off(rest, b'_');
                offset += 1;
                places &= (self.places_of(next) & !self.clause_starts) >> offset;
                rest = others;
            }
            starts[offset] |= places;
        }
        starts
    }

    fn class(&self, name: &str) -> &Starts {
        let index = self.classes.iter().position(|(known, _)| *known == name);
        let index = index.expect("patterns name only classes that exist");
        self.class_starts[index].get_or_init(|| self.starts(self.classes[index].1))
    }

    fn places_of(&self, wanted: &str) -> Places {
        let mut candidates = match wanted.as_bytes() {
            [b'*'] => return self.every_word,
            [b'*', ..] => self.every_word,
            _ => self.by_initial[initial(wanted)],
        };
        let mut places = 0;
        while candidates != 0 {
            let index = candidates.trailing_zeros() as usize;
            candidates &= candidates - 1;
            if fits(wanted, &self.words[index].text) {
                places |= 1 << index;
            }
        }
        places
    }
}

fn initial(word: &str) -> usize {
    word.bytes().next().map_or(0, |byte| usize::from(byte % 32))
}

/// Whether `word` is one of `choices`, which are single words.
pub(super) fn is_among(word: &str, mut choices: &str) -> bool {
    while !choices.is_empty() {
        let (choice, others) = split_off(choices, b'|');
        if fits(choice, word) {
            return true;
        }
        choices = others;
    }
    false
}

fn fits(wanted: &str, word: &str) -> bool {
    match wanted.as_bytes() {
        [b'*'] => true,
        // Two letters must come first, or "is" would be a plural and "red" a past tense.
        [b'*', ending @ ..] => word.len() >= ending.len() + 2 && word.as_bytes().ends_with(ending),
        [stem @ .., b'*'] => word.as_bytes().starts_with(stem),
        _ => wanted == word,
    }
}

/// What comes before the first `separator` and what comes after it. For parts this short, it is
/// several times faster than `str::split_once`.
fn split_off(text: &str, separator: u8) -> (&str, &str) {
    match text.bytes().position(|byte| byte == separator) {
        Some(position) => (&text[..position], &text[position + 1..]),
        None => (text, ""),
    }
}
