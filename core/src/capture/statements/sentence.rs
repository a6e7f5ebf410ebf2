//! One sentence of a prompt, and what can be told from it alone.

use std::ops::Range;

use super::cues::Cue;
use super::evidence::Evidence;
use super::language::{Language, Patterns};
use super::phrases::{Matcher, is_among};
use super::prose::follows_blank_line;
use super::words::{QUOTED, Word};

const MAX_LABEL_WORDS: usize = 2;

/// More words than this before a statement are talk about something else.
const MAX_PREAMBLE_WORDS: usize = 16;

/// Later clauses with this many words of substance are taken to say what a "that" is.
const SELF_EXPLANATORY: usize = 3;

pub(super) struct Sentence<'a> {
    pub(super) prompt: &'a str,
    /// Its bytes in the prompt, with its punctuation.
    pub(super) span: Range<usize>,
    /// Never empty.
    pub(super) words: Vec<Word>,
    pub(super) language: &'static Language,
    pub(super) is_list_item: bool,
    pub(super) evidence: Evidence,
}

impl<'a> Sentence<'a> {
    pub(super) fn new(
        prompt: &'a str,
        span: Range<usize>,
        mut words: Vec<Word>,
        is_list_item: bool,
        previous: Option<&Self>,
    ) -> Self {
        let language = Language::of(&words, previous.map(|previous| previous.language));
        language.prepare(&mut words);
        let evidence = Evidence::find(&words, language);
        let mut sentence = Self {
            prompt,
            span,
            words,
            language,
            is_list_item,
            evidence,
        };
        if let Some(words) = sentence.label() {
            sentence.evidence.add(Cue::Label, words);
        }
        if let Some(words) = sentence.question() {
            sentence.evidence.add(Cue::Question, words);
        }
        sentence
    }

    /// The "parser:" of "parser: always skip comments". A "note:" is no label.
    fn label(&self) -> Option<Range<usize>> {
        let mut opening = self.words.iter().take(MAX_LABEL_WORDS);
        let label = 0..opening.position(|word| word.ends_in_colon)? + 1;
        let is_cue = self.has_in(label.clone(), |cue| cue.weight() >= 0);
        (!is_cue && self.substance(label.clone()) > 0).then_some(label)
    }

    /// The words that a question mark applies to.
    fn question(&self) -> Option<Range<usize>> {
        if !self.is_question() {
            return None;
        }
        // Only the last clause asks in "we use pnpm, can you redo it?", but not in "…, right?".
        let last = self.clauses().pop()?;
        let asks_alone = self.has_in(last.clone(), |cue| matches!(cue, Cue::Task | Cue::Question));
        Some(if asks_alone { last } else { self.all_words() })
    }

    pub(super) fn all_words(&self) -> Range<usize> {
        0..self.words.len()
    }

    fn last_word(&self) -> &Word {
        &self.words[self.words.len() - 1]
    }

    pub(super) fn clauses(&self) -> Vec<Range<usize>> {
        let mut clauses: Vec<Range<usize>> = Vec::new();
        for (index, word) in self.words.iter().enumerate() {
            match clauses.last_mut() {
                Some(clause) if !word.starts_clause => clause.end = index + 1,
                _ => clauses.push(index..index + 1),
            }
        }
        clauses
    }

    pub(super) fn find_all(&self, patterns: Patterns) -> Vec<Range<usize>> {
        Matcher::new(&self.words, self.language.classes).find_all(patterns)
    }

    /// The first word, not before `start`, at which one of `patterns` matches.
    pub(super) fn find(&self, patterns: Patterns, start: usize) -> Option<usize> {
        let starts = self.find_all(patterns).into_iter().map(|words| words.start);
        starts.filter(|word| *word >= start).min()
    }

    pub(super) fn has(&self, is_wanted: impl Fn(Cue) -> bool) -> bool {
        self.has_in(self.all_words(), is_wanted)
    }

    pub(super) fn has_in(&self, words: Range<usize>, is_wanted: impl Fn(Cue) -> bool) -> bool {
        self.evidence.first(words, is_wanted).is_some()
    }

    /// Whether it ends in a question mark that is more than polite.
    pub(super) fn is_question(&self) -> bool {
        let last = self.last_word();
        self.prompt[last.span.end..self.span.end].contains('?')
            && !is_among(&last.text, self.language.tags)
            && !self.has(|cue| cue == Cue::Plea)
    }

    pub(super) fn ends_in_colon(&self) -> bool {
        self.last_word().ends_in_colon
    }

    pub(super) fn starts_with_reason(&self) -> bool {
        self.find(self.language.reasons, 0) == Some(0)
    }

    /// Whether nothing but a list marker lies between this sentence and the `next`.
    pub(super) fn adjoins(&self, next: &Self) -> bool {
        let gap = &self.prompt[self.span.end..next.span.start];
        !gap.contains(|c: char| c.is_alphabetic() || matches!(c, '`' | '>'))
    }

    /// Whether this says that someone else's text follows, and `next` is a part of that text.
    pub(super) fn introduces_paste(&self, next: &Self) -> bool {
        // A paste in quotation marks or in a fence has ended before `next`.
        if self.last_word().text == QUOTED || !self.adjoins(next) {
            return false;
        }
        // Most lines that end in a colon announce a paste, unless a list of things to do follows.
        let announces_own =
            next.is_list_item || self.has(|cue| cue.is_lead() || cue == Cue::Agenda);
        self.has(|cue| cue == Cue::Paste) || (self.ends_in_colon() && !announces_own)
    }

    /// Whether this starts a paragraph that treats those before it as someone else's text.
    pub(super) fn looks_back_on_paste(&self) -> bool {
        self.has(|cue| cue == Cue::LookBack) && follows_blank_line(self.prompt, self.span.start)
    }

    /// The word at which a statement starts, if the cues of some clause add up to `needed`.
    pub(super) fn statement_start(&self, needed: i32) -> Option<usize> {
        let is_lasting = |clause: &Range<usize>| {
            self.evidence.score(clause.clone()) >= needed && !self.only_opens_a_doubt(clause.end)
        };
        let clause = self.clauses().into_iter().find(is_lasting)?;
        let start = self.start_after_one_offs(clause);
        if self.points_elsewhere(start) {
            return Some(0);
        }
        Some(start)
    }

    /// Whether the words before `end` are like the opening of "going forward, should we squash?".
    fn only_opens_a_doubt(&self, end: usize) -> bool {
        let is_doubt = |cue| matches!(cue, Cue::Question | Cue::Hedge);
        let doubt = self.evidence.first(end..self.words.len(), is_doubt);
        doubt.is_some_and(|doubt| self.substance(0..doubt) == 0)
    }

    /// Where the statement in `clause` starts, leaving out a request or a remark that comes first.
    fn start_after_one_offs(&self, clause: Range<usize>) -> usize {
        let starts_lead =
            |word: &usize| self.words[*word].may_open && self.has_in(*word..word + 1, Cue::is_lead);
        let lead = clause.clone().find(starts_lead).unwrap_or(clause.start);
        // The "it" of "tag it v2, our tags start with a v" is the work in hand.
        let pointer = self.find(self.language.pointers, 0);
        let follows_one_off = self.has_in(0..lead, Cue::is_one_off)
            || pointer.is_some_and(|pointer| pointer < clause.start);
        if lead <= MAX_PREAMBLE_WORDS && !follows_one_off {
            return 0;
        }

        // A condition in the clause before belongs to the statement.
        let earlier = self.words[..lead]
            .iter()
            .rposition(|word| word.starts_clause);
        let condition = self.find(self.language.conditions, earlier.unwrap_or(0));
        condition.map_or(lead, |condition| condition.min(lead))
    }

    /// Whether the words from `start` on leave open what they are about: "never do that again".
    pub(super) fn points_elsewhere(&self, start: usize) -> bool {
        let end = self.words.len();
        let Some(pointer) = self.first_pointer(start) else {
            return self.substance(start..end) == 0;
        };
        let follows_its_noun = self.substance(start..pointer) > 1;
        let is_announced = self.words[pointer..end - 1]
            .iter()
            .any(|word| word.ends_in_colon);
        if follows_its_noun || is_announced {
            return false;
        }

        let next_clause = (pointer + 1..end).find(|word| self.words[*word].starts_clause);
        let next_clause = next_clause.unwrap_or(end);
        let reason = self.find(self.language.reasons, next_clause).unwrap_or(end);
        self.substance(next_clause..reason) < SELF_EXPLANATORY
    }

    fn first_pointer(&self, start: usize) -> Option<usize> {
        // What comes before "we decided" or "we never" is not what they are about.
        let starts_afresh = |cue| matches!(cue, Cue::Decision | Cue::Habit);
        let subject = self.evidence.first(start..self.words.len(), starts_afresh);
        let pointer = self.find(self.language.pointers, subject.unwrap_or(start))?;
        // The "it" of "make it a rule" stands for nothing.
        let is_dummy = self
            .evidence
            .covers(pointer, |cue| matches!(cue, Cue::Decision | Cue::Policy));
        (!is_dummy).then_some(pointer)
    }

    /// Whether this is like "New rule." or "Remember this.", which may come before the statement.
    pub(super) fn is_only_a_cue(&self) -> bool {
        self.has(Cue::is_explicit)
            && self.substance(self.all_words()) == 0
            && !self.denies(self.all_words())
    }

    /// How many of `words` say what the sentence is about.
    pub(super) fn substance(&self, words: Range<usize>) -> usize {
        let has_substance = |word: &&str| {
            !is_among(word, self.language.empty_words) && !is_among(word, self.language.fillers)
        };
        self.outside_frames(words).filter(has_substance).count()
    }

    pub(super) fn denies(&self, words: Range<usize>) -> bool {
        self.outside_frames(words)
            .any(|word| is_among(word, self.language.negations))
    }

    fn outside_frames(&self, words: Range<usize>) -> impl Iterator<Item = &str> {
        let outside = words.filter(|word| !self.evidence.covers(*word, Cue::is_frame));
        outside.map(|word| self.words[word].text.as_str())
    }
}
