//! Tells whether two short statements say the same, however they are introduced.

use std::collections::BTreeSet;

use super::negation::{Clause, split_into_parts};
use crate::audit::sentences::split_sentences;
use crate::text::{self, Language};

/// One statement says the same as another if it has nothing but the other's words, and at least
/// this share of them. A word in place of another, as "tabs" for "spaces", makes a new statement.
const MIN_SHARE: f64 = 0.75;

/// Words that only say that something is meant to last, without accents.
const INTRODUCTIONS: &str = "\
    actually again agreed also already btw codebase convention decided decision every forget \
    forward future fyi going hey just keep let lets mind moving note now ok okay oh onward onwards \
    please pls policy project remember reminder repo repository rule said starting sure team time \
    today told ve ll re s anywhere everywhere \
    agora adiante beleza combinado combinamos convencao daqui decidido decidimos decisao diante \
    disse equipe esqueca favor ficou frente futuro gente hoje ja lembra lembre lembrete nesse \
    neste novamente novo partir pra projeto regra repositorio";

/// Words that fill a sentence out: "money values" says no more than "money".
const FILLERS: &str = "\
    kind kinds really simply sort stuff thing things value values \
    coisa coisas mesmo simplesmente valor valores";

/// What follows one of these is a reason, which people word differently each time.
const REASONS: [&str; 4] = [" because ", " since ", " porque ", " pois "];

/// These rule out what follows them, so that "A over B" differs from "B over A".
const CONTRASTS: [&str; 3] = [" over ", " ao inves de ", " no lugar de "];

/// What a statement is about: the stems of its words, each with whether it is ruled out.
#[derive(Debug, PartialEq)]
pub(crate) struct Gist(BTreeSet<(String, bool)>);

impl Gist {
    pub(crate) fn of(statement: &str) -> Self {
        let language = Language::of(statement);
        let mut plain = text::without_marks(statement).to_lowercase();
        for reason in REASONS {
            if let Some(start) = plain.find(reason) {
                plain.truncate(start);
            }
        }
        for contrast in CONTRASTS {
            plain = plain.replace(contrast, ", not ");
        }

        let mut words = BTreeSet::new();
        for sentence in plain.split([':', '\n']).flat_map(split_sentences) {
            for mut part in split_into_parts(sentence) {
                part.retain(|word| says_something(word));
                let clause = Clause::parse(sentence, &part, language);
                for word in clause.words {
                    words.insert((word, clause.is_denial));
                }
            }
        }
        Self(words)
    }

    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let (shorter, longer) = if self.0.len() <= other.0.len() {
            (&self.0, &other.0)
        } else {
            (&other.0, &self.0)
        };
        !shorter.is_empty()
            && shorter.is_subset(longer)
            && shorter.len() as f64 >= MIN_SHARE * longer.len() as f64
    }

    /// A number that is equal for equal gists, or `None` if this one has no words.
    pub(crate) fn fingerprint(&self) -> Option<u32> {
        let mut checksum = crc32fast::Hasher::new();
        for (word, is_ruled_out) in &self.0 {
            checksum.update(word.as_bytes());
            checksum.update(&[u8::from(*is_ruled_out)]);
        }
        (!self.0.is_empty()).then(|| checksum.finalize())
    }
}

fn says_something(word: &str) -> bool {
    let mut empty_words = INTRODUCTIONS.split(' ').chain(FILLERS.split(' '));
    empty_words.all(|empty| empty != word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_the_same([one, other]: [&str; 2]) -> bool {
        Gist::of(one).is_same_as(&Gist::of(other))
    }

    #[test]
    fn the_introduction_and_the_reason_make_no_difference() {
        for pair in [
            [
                "From now on, use pnpm instead of npm.",
                "remember: we always use pnpm, not npm",
            ],
            [
                "Never use floats for money in this repo.",
                "I told you already, don't use floats for money because they round",
            ],
            [
                "Always run the linter before committing",
                "Going forward, please run the linter before you commit.",
            ],
            [
                "De agora em diante, nunca use float para dinheiro",
                "lembre: não use float para dinheiro neste projeto",
            ],
        ] {
            assert!(are_the_same(pair), "{pair:?}");
        }
    }

    #[test]
    fn a_reversal_or_another_value_is_a_new_statement() {
        for pair in [
            ["Use pnpm, not npm.", "Use npm, not pnpm."],
            ["Prefer zod over yup", "Prefer yup over zod"],
            ["Always mock the clock", "Never mock the clock"],
            [
                "Always indent the Go files of the billing tools with tabs",
                "Always indent the Go files of the billing tools with spaces",
            ],
            [
                "Webhook requests time out after 30 seconds",
                "Webhook requests time out after 60 seconds",
            ],
            ["Always run the tests", "Always run the tests in Docker"],
            ["Remember this", "Remember that"],
        ] {
            assert!(!are_the_same(pair), "{pair:?}");
        }
    }
}
