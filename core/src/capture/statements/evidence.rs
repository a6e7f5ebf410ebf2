//! Finds the cues in a sentence and weighs them against each other.

use std::ops::Range;

use super::cues::{Cue, ENOUGH, Reach};
use super::language::Language;
use super::phrases::Matcher;
use super::words::Word;

/// The cues of one sentence.
pub(super) struct Evidence {
    hits: Vec<Hit>,
}

/// A cue, and the words in which it was found.
struct Hit {
    cue: Cue,
    words: Range<usize>,
}

impl Evidence {
    pub(super) fn find(words: &[Word], language: &Language) -> Self {
        let matcher = Matcher::new(words, language.classes);
        let mut evidence = Self { hits: Vec::new() };
        for &(cue, patterns) in language.cues.into_iter().flatten() {
            for words in matcher.find_all(patterns) {
                if !(cue.yields() && evidence.covers(words.start, Cue::prevails)) {
                    evidence.add(cue, words);
                }
            }
        }
        evidence.drop_tasks_of_rules(words.len());
        evidence
    }

    /// In "whenever you add a flag, update the docs", the order is no task but the rule itself.
    fn drop_tasks_of_rules(&mut self, end: usize) {
        if let Some(condition) = self.first(0..end, |cue| cue == Cue::Recurring)
            && let Some(order) = self.first(condition..end, |cue| cue == Cue::Task)
        {
            self.hits
                .retain(|hit| hit.words.start != order || hit.cue.weight() >= 0);
        }
    }

    pub(super) fn add(&mut self, cue: Cue, words: Range<usize>) {
        self.hits.push(Hit { cue, words });
    }

    /// The first of `words` at which a wanted cue starts.
    pub(super) fn first(
        &self,
        words: Range<usize>,
        is_wanted: impl Fn(Cue) -> bool,
    ) -> Option<usize> {
        let wanted = self.hits.iter().filter(|hit| is_wanted(hit.cue));
        let starts = wanted.map(|hit| hit.words.start);
        starts.filter(|start| words.contains(start)).min()
    }

    /// Whether `word` is a part of a wanted cue.
    pub(super) fn covers(&self, word: usize, is_wanted: impl Fn(Cue) -> bool) -> bool {
        let mut around = self.hits.iter().filter(|hit| hit.words.contains(&word));
        around.any(|hit| is_wanted(hit.cue))
    }

    /// What the cues that reach `clause` add up to. Each kind counts once.
    pub(super) fn score(&self, clause: Range<usize>) -> i32 {
        if self.first(clause.clone(), Cue::is_lead).is_none() {
            return 0;
        }

        // In "add a queue, we never call them inline", the request takes nothing from the habit.
        let is_personal = self.first(clause.clone(), Cue::is_personal).is_some();
        let is_request = |cue| matches!(cue, Cue::Task | Cue::NewWork | Cue::Feature);
        let is_left_behind =
            |hit: &Hit| is_personal && is_request(hit.cue) && hit.words.start < clause.start;

        let mut counted = Vec::new();
        let mut strongest = 0;
        let mut others = 0;
        for hit in &self.hits {
            if !hit.reaches(&clause) || is_left_behind(hit) || counted.contains(&hit.cue) {
                continue;
            }
            counted.push(hit.cue);
            // Strong cues often rest on the same words, so they are not added to each other.
            let weight = hit.cue.weight();
            if weight >= ENOUGH {
                strongest = strongest.max(weight);
            } else {
                others += weight;
            }
        }
        strongest + others
    }
}

impl Hit {
    fn reaches(&self, clause: &Range<usize>) -> bool {
        match self.cue.reach() {
            Reach::Clause => self.words.start < clause.end && clause.start < self.words.end,
            Reach::Onward => self.words.start < clause.end,
            Reach::Sentence => true,
        }
    }
}
