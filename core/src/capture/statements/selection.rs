//! Chooses the sentences that are meant to last, each with those that it needs to make sense.

use std::ops::Range;

use super::cues::{Cue, ENOUGH};
use super::language::{Language, Patterns};
use super::sentence::Sentence;
use super::{prose, words};

pub(super) const MAX_TEXT_CHARS: usize = 600;

/// In a prompt with more prose than this, a few hints are likely to meet by chance.
const SHORT_PROMPT_BYTES: usize = 400;

/// With more than this, "always" and "never" are most likely the terms of one task.
const LONG_PROMPT_BYTES: usize = 1000;

/// A prompt with more prose than this is pasted or machine-written, but for a line at either end.
const DOCUMENT_BYTES: usize = 2500;

/// No more than this are read, which bounds the time that a prompt can take.
const MAX_SENTENCES: usize = 40;

/// A sentence needs this many words of substance to explain another.
const MIN_EXPLANATION: usize = 2;

/// Adjacent sentences that make one statement.
pub(super) struct Selection<'a> {
    /// Never empty.
    pub(super) sentences: &'a [Sentence<'a>],
    /// The word of the first sentence at which the statement starts.
    pub(super) first_word: usize,
}

impl Selection<'_> {
    pub(super) fn text(&self) -> &str {
        let first = &self.sentences[0];
        let last = &self.sentences[self.sentences.len() - 1];
        let start = match self.first_word {
            0 => first.span.start,
            word => first.words[word].span.start,
        };
        first.prompt[start..last.span.end].trim()
    }

    /// Each sentence, with the word at which the statement's part of it starts.
    pub(super) fn parts(&self) -> impl Iterator<Item = (&Sentence<'_>, usize)> {
        let starts = std::iter::once(self.first_word).chain(std::iter::repeat(0));
        self.sentences.iter().zip(starts)
    }

    pub(super) fn has(&self, is_wanted: impl Fn(Cue) -> bool) -> bool {
        self.parts()
            .any(|(sentence, start)| sentence.has_in(start..sentence.words.len(), &is_wanted))
    }

    pub(super) fn says(&self, patterns: impl Fn(&Language) -> Patterns) -> bool {
        self.parts()
            .any(|(sentence, start)| sentence.find(patterns(sentence.language), start).is_some())
    }
}

/// The sentences that a person wrote in a prompt.
pub(super) struct Prose<'a> {
    sentences: Vec<Sentence<'a>>,
    /// How long the prose was before any of it was passed over.
    bytes: usize,
}

impl<'a> Prose<'a> {
    pub(super) fn of(prompt: &'a str) -> Self {
        let mut passages = prose::passages(prompt);
        let bytes = passages.iter().map(|passage| passage.span.len()).sum();
        if bytes > DOCUMENT_BYTES {
            if passages.len() > 2 {
                passages.drain(1..passages.len() - 1);
            }
            passages
                .retain(|passage| !passage.is_list_item && passage.span.len() <= LONG_PROMPT_BYTES);
        }

        let mut sentences: Vec<Sentence> = Vec::new();
        let mut unread = MAX_SENTENCES;
        let mut in_paste = false;
        for passage in passages {
            if in_paste && !passage.is_afterword {
                continue;
            }
            for (span, words) in words::sentences(prompt, passage.span) {
                let previous = sentences.last();
                let sentence = Sentence::new(prompt, span, words, passage.is_list_item, previous);
                in_paste = previous.is_some_and(|previous| previous.introduces_paste(&sentence));
                if in_paste {
                    break;
                }
                if sentence.looks_back_on_paste() {
                    sentences.clear();
                }
                sentences.push(sentence);
                unread -= 1;
                if unread == 0 {
                    return Self { sentences, bytes };
                }
            }
        }
        Self { sentences, bytes }
    }

    pub(super) fn select(&self) -> Vec<Selection<'_>> {
        // The sentences of each statement, and the word at which it starts.
        let mut chosen: Vec<(Range<usize>, usize)> = Vec::new();
        for (index, sentence) in self.sentences.iter().enumerate() {
            let is_taken = chosen
                .last()
                .is_some_and(|(earlier, _)| earlier.contains(&index));
            if is_taken || (self.bytes > LONG_PROMPT_BYTES && !sentence.has(Cue::is_explicit)) {
                continue;
            }
            let Some(first_word) = sentence.statement_start(self.needed_score(index)) else {
                continue;
            };
            let Some(range) = self.with_context(index, first_word) else {
                continue;
            };

            match chosen.last_mut() {
                // What explains this sentence is a statement itself, so the two are one.
                Some((earlier, _)) if earlier.contains(&range.start) => earlier.end = range.end,
                _ if range.start < index => chosen.push((range, 0)),
                _ => chosen.push((range, first_word)),
            }
        }

        let selection = |(range, first_word)| Selection {
            sentences: &self.sentences[range],
            first_word,
        };
        chosen.into_iter().map(selection).collect()
    }

    /// What the cues of a sentence must add up to, given what surrounds it.
    fn needed_score(&self, index: usize) -> i32 {
        let earlier = &self.sentences[..index];
        let sets_task =
            |sentence: &Sentence| sentence.has(|cue| matches!(cue, Cue::NewWork | Cue::ThisTime));
        let corrects = |sentence: &Sentence| {
            sentence.has(|cue| matches!(cue, Cue::Correction | Cue::Reproach))
        };

        let mut needed = ENOUGH;
        // It may only be one of the terms of a task.
        if earlier.iter().any(sets_task)
            || self.sentences[index].is_list_item
            || self.bytes > SHORT_PROMPT_BYTES
        {
            needed += 1;
        }
        if earlier.last().is_some_and(corrects) {
            needed -= 1;
        }
        needed
    }

    /// The sentence at `index` with those that it needs, or nothing if they are not there.
    fn with_context(&self, index: usize, first_word: usize) -> Option<Range<usize>> {
        let sentence = &self.sentences[index];
        let following = &self.sentences[index + 1..];
        let mut range = index..index + 1;

        if sentence.ends_in_colon() {
            match announced(sentence, following) {
                0 => return None,
                count => range.end += count,
            }
        } else if sentence.points_elsewhere(first_word) {
            let previous = self.sentences[..index].last();
            if previous.is_some_and(|previous| are_near(previous, sentence) && explains(previous)) {
                range.start -= 1;
            } else if sentence.is_only_a_cue()
                && following
                    .first()
                    .is_some_and(|next| are_near(sentence, next) && explains(next))
            {
                range.end += 1;
            } else {
                return None;
            }
        }

        if let Some(next) = self.sentences.get(range.end)
            && gives_reason(next, &self.sentences[range.end - 1])
            && fit_together(&self.sentences[range.start], next)
        {
            range.end += 1;
        }
        Some(range)
    }
}

/// How many of the `following` sentences make up the list or the line that `lead` announces.
fn announced(lead: &Sentence, following: &[Sentence]) -> usize {
    let mut last = lead;
    let mut count = 0;
    for sentence in following {
        let gap = &lead.prompt[last.span.end..sentence.span.start];
        let is_same_paragraph = gap.matches('\n').count() < 2;
        let belongs = match count {
            0 => true,
            _ if last.is_list_item => sentence.is_list_item,
            _ => is_same_paragraph && !sentence.has(Cue::is_one_off),
        };
        if !belongs
            || !last.adjoins(sentence)
            || !fit_together(lead, sentence)
            || sentence.is_question()
        {
            break;
        }
        last = sentence;
        count += 1;
    }
    count
}

/// Whether `sentence` can be what another one calls "that".
fn explains(sentence: &Sentence) -> bool {
    let substance = sentence.substance(sentence.all_words());
    let is_refusal = substance > 0 && sentence.denies(0..1); // "Not lodash."
    (substance >= MIN_EXPLANATION || is_refusal || sentence.has(Cue::gives_order))
        && !sentence.points_elsewhere(0)
        && !sentence.has(|cue| matches!(cue, Cue::Hedge | Cue::Mention))
}

/// Whether `next` gives the reason for `last`.
fn gives_reason(next: &Sentence, last: &Sentence) -> bool {
    next.prompt[last.span.end..next.span.start]
        .trim_matches(' ')
        .is_empty()
        && next.starts_with_reason()
        && !next.has(|cue| cue.is_one_off() || cue.is_explicit())
}

fn are_near(first: &Sentence, next: &Sentence) -> bool {
    first.adjoins(next) && fit_together(first, next)
}

fn fit_together(first: &Sentence, last: &Sentence) -> bool {
    first.prompt[first.span.start..last.span.end]
        .chars()
        .nth(MAX_TEXT_CHARS)
        .is_none()
}
