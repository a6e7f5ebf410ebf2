//! Tells whether two short statements say the same, however they are introduced.

use super::negation::{Clause, split_into_parts};
use crate::audit::sentences::split_sentences;
use crate::item::distinct;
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
const REASONS: [&str; 6] = [
    " because ",
    " since ",
    ", so ",
    " porque ",
    " pois ",
    ", entao ",
];

/// A clause with one of these is a rule, even where a reason was expected: "it is slow, so never…".
const ORDERS: [&str; 10] = [
    "always", "never", "must", "use", "don", "prefer", "sempre", "nunca", "deve", "nao",
];

/// These rule out what follows them, so that "A over B" differs from "B over A".
const CONTRASTS: [&str; 3] = [" over ", " ao inves de ", " no lugar de "];

/// These are what a statement is about, although a search passes them over.
const SEQUENCES: [&str; 4] = ["before", "after", "antes", "depois"];

/// What a statement is about: the stems of its words in order, each with whether it is ruled out.
#[derive(Debug, PartialEq)]
pub(crate) struct Gist(Vec<(String, bool)>);

impl Gist {
    pub(crate) fn of(statement: &str) -> Self {
        let language = Language::of(statement);
        let mut plain = without_reason(&text::without_marks(statement).to_lowercase());
        for contrast in CONTRASTS {
            plain = plain.replace(contrast, ", not ");
        }

        let mut words = Vec::new();
        for sentence in plain.split([':', '\n']).flat_map(split_sentences) {
            for mut part in split_into_parts(sentence) {
                part.retain(|word| says_something(word));
                let clause = Clause::parse(sentence, &part, language);
                for word in &part {
                    let stem = language.stem(word);
                    if clause.words.contains(&stem) || SEQUENCES.contains(&word.as_str()) {
                        words.push((stem, clause.is_denial));
                    }
                }
            }
        }
        Self(distinct(words))
    }

    pub(crate) fn is_said_by(&self, statement: &str) -> bool {
        self.may_be_said_by(statement) && self.is_same_as(&Self::of(statement))
    }

    /// A quick test that rules out most statements which are about something else.
    pub(crate) fn may_be_said_by(&self, statement: &str) -> bool {
        let plain = text::without_marks(statement).to_lowercase();
        let may_occur = |(stem, _): &&(String, bool)| {
            // Stemming can change a stem's last letters.
            plain.contains(&stem[..stem.floor_char_boundary(2.max(stem.len() / 2))])
        };
        self.0.iter().filter(may_occur).count() * 2 >= self.0.len()
    }

    /// A phrase may have moved from the end to the front: "For money, never use floats". Any other
    /// order is another statement: "Run the seeds before the migrations".
    fn is_same_as(&self, other: &Self) -> bool {
        let (shorter, longer) = if self.0.len() <= other.0.len() {
            (&self.0, &other.0)
        } else {
            (&other.0, &self.0)
        };
        if (shorter.len() as f64) < MIN_SHARE * longer.len() as f64 {
            return false;
        }
        (0..shorter.len()).any(|start| {
            let mut rest = longer.iter();
            let mut turned = shorter[start..].iter().chain(&shorter[..start]);
            turned.all(|word| rest.any(|other| other == word))
        })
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

/// `plain` up to its reason, and then only the clauses that are rules themselves.
fn without_reason(plain: &str) -> String {
    let starts = REASONS.iter().filter_map(|reason| plain.find(reason));
    let (rule, rest) = plain.split_at(starts.min().unwrap_or(plain.len()));

    let mut kept = rule.to_owned();
    // "Because we use Redis" gives no order. After ", so" the first piece is empty.
    for clause in rest.split([',', ';']).skip(1) {
        if text::runs(clause).any(|word| ORDERS.contains(&word)) {
            kept = format!("{kept},{clause}");
        }
    }
    kept
}

fn says_something(word: &str) -> bool {
    let mut empty_words = INTRODUCTIONS.split(' ').chain(FILLERS.split(' '));
    empty_words.all(|empty| empty != word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn are_the_same([one, other]: [&str; 2]) -> bool {
        Gist::of(one).is_said_by(other)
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
            [
                "From now on, use undici for HTTP calls, so proxies work.",
                "For HTTP calls, use undici",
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
            [
                "Always run migrations before seeding",
                "Always run seeding before migrations",
            ],
            [
                "We use Postgres for orders and Redis for sessions",
                "We use Redis for orders and Postgres for sessions",
            ],
            [
                "In billing, since refunds are async, always poll the ledger",
                "In billing, because the bank rounds, never use floats",
            ],
            ["It is small, so never shard", "It is small, so never cache"],
            ["Remember this", "Remember that"],
        ] {
            assert!(!are_the_same(pair), "{pair:?}");
        }
    }
}
