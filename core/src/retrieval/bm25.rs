//! Scores every item by the words that it shares with a query, with BM25F.
//!
//! BM25F is BM25 over several fields: here an item's title, body and scopes.

use super::query::{Query, QueryKind, Term, TermSet};
use crate::index::{Knowledge, Totals};
use crate::text::Familiarity;

/// BM25's `k1`. It is low because an item names its subject once, and repeating a word adds little.
const SATURATION: f32 = 0.8;

/// The weight of a word in each field, beside one in the body.
const TITLE_WEIGHT: f32 = 1.5;
const SCOPE_WEIGHT: f32 = 0.5;

/// BM25's `b` for each field. They are low because a long item is usually a thorough one.
const TITLE_LENGTH_PENALTY: f32 = 0.3;
const BODY_LENGTH_PENALTY: f32 = 0.2;

/// An everyday word says less than its rarity in the workspace suggests, by this factor.
const EVERYDAY_DISCOUNT: f32 = 0.7;

/// An item is expected to cover all of a query of up to this many words, and less of a longer one.
const USUAL_QUERY_WORDS: f32 = 8.0;

/// How the items match a query. Each list is indexed by
/// [`IndexedItem::number`](crate::index::IndexedItem::number).
///
/// Most matches are in a body alone, so separate lists leave most of the memory untouched.
pub(super) struct Hits {
    pub scores: Vec<f32>,
    /// The highest share of the query's words that an item has, with rare words counting for more.
    pub best_coverage: f32,
    in_title: Vec<TermSet>,
    in_body: Vec<TermSet>,
    in_scopes: Vec<TermSet>,
}

impl Hits {
    pub(super) fn shared_terms(&self, number: usize) -> SharedTerms {
        SharedTerms {
            title: self.in_title[number],
            body: self.in_body[number],
            scopes: self.in_scopes[number],
        }
    }
}

/// The terms of a query that occur in each field of an item.
#[derive(Clone, Copy, Default)]
pub(super) struct SharedTerms {
    /// In the title or the description.
    pub title: TermSet,
    pub body: TermSet,
    pub scopes: TermSet,
}

impl SharedTerms {
    /// The terms in the title, description or body.
    pub(super) fn in_text(self) -> TermSet {
        self.title | self.body
    }
}

/// BM25's length normalization for one field.
struct LengthNorm {
    penalty: f32,
    /// `penalty` divided by the field's average length in words.
    penalty_per_word: f32,
}

impl LengthNorm {
    fn new(penalty: f32, item_count: u32, total_words: u64) -> Self {
        Self {
            penalty,
            penalty_per_word: penalty * item_count as f32 / total_words.max(1) as f32,
        }
    }

    /// What to divide a word's count by: 1 for a field of average length.
    fn divisor(&self, words: u32) -> f32 {
        1.0 - self.penalty + self.penalty_per_word * words as f32
    }
}

pub(super) fn score_items(knowledge: &Knowledge, query: &Query) -> Hits {
    let Totals {
        items,
        title_words,
        body_words,
        ..
    } = knowledge.totals();
    let title_norm = LengthNorm::new(TITLE_LENGTH_PENALTY, items, title_words);
    let body_norm = LengthNorm::new(BODY_LENGTH_PENALTY, items, body_words);

    let slots = knowledge.slots();
    let mut scores = vec![0.0_f32; slots];
    let mut coverages = vec![0.0_f32; slots];
    let mut in_title = vec![TermSet::EMPTY; slots];
    let mut in_body = in_title.clone();
    let mut in_scopes = in_title.clone();
    let mut total_rarity = 0.0;

    // These two describe one term at a time, and are cleared after each.
    let mut frequencies = vec![0.0_f32; slots];
    let mut items_with_term = vec![0_u32; slots + 1];

    for (position, term) in query.terms.iter().enumerate() {
        let mut item_count = 0;
        for form in &term.forms {
            // A skill's body mentions every tool and file that its procedure touches, so a task is
            // matched against its name and description alone.
            let skips_skill_bodies = query.kind == QueryKind::Task;
            let only_in_portuguese = form.only_in_portuguese;
            form.word.each_holder(|number, traits, posting| {
                let mut counts = posting.counts();
                if skips_skill_bodies && traits.is_skill() {
                    counts.body = 0;
                }
                let is_absent = counts.title + counts.body + counts.scopes == 0;
                if is_absent || (only_in_portuguese && !traits.is_portuguese()) {
                    return;
                }

                let mut frequency = counts.body as f32 / body_norm.divisor(traits.body_words());
                in_body[number].insert_if(counts.body > 0, position);
                if counts.title + counts.scopes > 0 {
                    let divisor = title_norm.divisor(traits.title_words());
                    frequency += TITLE_WEIGHT * counts.title as f32 / divisor;
                    frequency += SCOPE_WEIGHT * counts.scopes as f32;
                    in_title[number].insert_if(counts.title > 0, position);
                    in_scopes[number].insert_if(counts.scopes > 0, position);
                }

                // Whether another form has listed the item is a branch that nothing can predict. So
                // the item is always written down, and counted only the first time.
                items_with_term[item_count] = number as u32;
                item_count += usize::from(frequencies[number] == 0.0);
                frequencies[number] += frequency;
            });
        }

        let rarity = rarity(term, item_count, items);
        let weight = term.confidence * rarity;
        let mut coverage = 0.0;
        if !term.is_small_talk() {
            total_rarity += rarity;
            coverage = weight;
        }
        for &number in &items_with_term[..item_count] {
            let number = number as usize;
            let frequency = std::mem::take(&mut frequencies[number]);
            scores[number] += weight * frequency / (frequency + SATURATION);
            coverages[number] += coverage;
        }
    }

    let full_coverage = (total_rarity * expected_share(query)).max(f32::MIN_POSITIVE);
    Hits {
        scores,
        best_coverage: highest(&coverages) / full_coverage,
        in_title,
        in_body,
        in_scopes,
    }
}

/// The highest of `values`, none of which is negative, or 0 if there are none.
pub(super) fn highest(values: &[f32]) -> f32 {
    // Such numbers are ordered as their bits are, and integers can be compared many at a time.
    let bits = values.iter().map(|value| value.to_bits() as i32);
    f32::from_bits(bits.fold(0, i32::max) as u32)
}

/// BM25's inverse document frequency, discounted for an everyday word.
fn rarity(term: &Term, items_with_term: usize, item_count: u32) -> f32 {
    // A word that no item has counts as much as a word that one item has.
    let with_term = items_with_term.max(1) as f32;
    let without_term = item_count as f32 - with_term;
    let rarity = libm::logf(1.0 + (without_term + 0.5).max(0.5) / (with_term + 0.5));
    if term.familiarity == Familiarity::Distinctive {
        rarity
    } else {
        rarity * EVERYDAY_DISCOUNT
    }
}

/// The share of the query that a good match is expected to have: all of 8 words, half of 32.
fn expected_share(query: &Query) -> f32 {
    let subject_words = query.terms.iter().filter(|term| !term.is_small_talk());
    libm::sqrtf(USUAL_QUERY_WORDS / subject_words.count().max(1) as f32).min(1.0)
}
