//! Finds the items that a new text repeats, may contradict, or is close to.
//!
//! A new note is a sentence or two, and what it repeats is often one line of a long item. So this
//! compares sentences, where the audit compares whole items.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::word_set::WordSet;
use super::{Pair, SAME_TOPIC_SIMILARITY, negation, shared_scope, values};
use crate::audit::sentences::{quote, sentences};
use crate::bodies::bodies;
use crate::index::{IndexedItem, Knowledge};
use crate::item::{Item, ItemId, Kind};
use crate::path::Scope;
use crate::retrieval::Search;
use crate::spelled::spelled;
use crate::text;

/// How many of the best matches are compared, and how many are returned.
const CANDIDATES: usize = 8;
const MAX_SIMILAR: usize = 3;

/// The title and this much of the body are searched for.
const SEARCHED_BYTES: usize = 600;

/// Only this many sentences of an item are compared, since each is compared with each.
const MAX_SENTENCES: usize = 200;

/// One sentence repeats another if they have this share of their words in common.
const REPEAT_SIMILARITY: f64 = 0.6;

/// A longer sentence is about the same thing as a short note if it has this share of its words.
const RELATED_COVERAGE: f64 = 0.6;

spelled!(
    /// How a new text stands to an existing item. The most urgent comes first.
    Relation, "relation" {
        /// One seems to rule out what the other asks for, or gives another value for it.
        Contradicts = "contradicts",
        Repeats = "repeats",
        /// It is about the same thing.
        #[default]
        Related = "related",
    }
);

bodies! {
    /// An existing item that resembles a new text.
    pub struct Similar {
        pub id: ItemId,
        pub kind: Kind,
        pub title: String,
        pub paths: Vec<Scope>,
        pub relation: Relation,
        /// The item's sentence that shows it.
        pub quote: String,
        /// Whether it is a captured note that waits in the inbox too, and no item yet.
        #[serde(default)]
        pub captured: bool,
    }
}

/// The current items that resemble `item`, other than itself and those that it supersedes.
pub fn similar_items(item: &Item, knowledge: &Knowledge) -> Vec<Similar> {
    let mut alone = Knowledge::default();
    alone.put([item.clone()]);
    let Some(new) = alone.find(&item.id) else {
        return Vec::new();
    };

    let content = &item.content;
    let opening = &content.body[..content.body.floor_char_boundary(SEARCHED_BYTES)];
    let search = Search {
        knowledge,
        embedding: None,
    };
    let mut similar = Vec::new();
    for existing in search.closest_to(&format!("{}. {opening}", content.title), CANDIDATES) {
        let mut own_ids = content.supersedes.iter().chain([&item.id]);
        if own_ids.any(|id| id.as_str() == existing.id()) || knowledge.successor(existing).is_some()
        {
            continue;
        }
        if let Some((relation, sentence)) = relate(new, existing)
            && let Some(Item { id, content, .. }) = existing.to_item()
        {
            // The title is shown anyway, and the start of the body says more.
            let is_title = sentence == content.title && !content.body.is_empty();
            let quote = quote(if is_title { &content.body } else { sentence });
            similar.push(Similar {
                id,
                kind: content.kind,
                title: content.title,
                paths: content.paths,
                relation,
                quote,
                captured: existing.is_captured(),
            });
        }
    }
    similar.sort_by_key(|similar| similar.relation);
    similar.truncate(MAX_SIMILAR);
    similar
}

/// How `new` stands to `existing`, with the sentence of `existing` that shows it.
fn relate<'a>(new: IndexedItem<'a>, existing: IndexedItem<'a>) -> Option<(Relation, &'a str)> {
    let closest = closest_sentences(new, existing);
    let best = closest.iter().max_by(|a, b| a.cmp_similarity(b))?;
    let sentence = best.theirs;
    let is_same_topic = best.similarity >= SAME_TOPIC_SIMILARITY;

    let Pair {
        clauses, claims, ..
    } = Pair::new([new, existing], [None, None]);
    if shared_scope([new, existing]).is_some() {
        if let Some([_, theirs]) = negation::find_opposites(&clauses[0], &clauses[1]) {
            return Some((Relation::Contradicts, theirs));
        }
        if is_same_topic
            && let Some([_, theirs]) = values::find_contradiction(&claims[0], &claims[1])
        {
            return Some((Relation::Contradicts, theirs.sentence));
        }
        if let Some(found) = closest.iter().find(|found| found.changes_a_number()) {
            return Some((Relation::Contradicts, found.theirs));
        }
    }

    let repeats = closest.iter().filter(|found| found.is_repeat());
    let is_mostly_repeated = repeats.count() * 2 >= closest.len();
    if is_mostly_repeated && !negation::differ_in_sense(&clauses[0], &clauses[1]) {
        return Some((Relation::Repeats, sentence));
    }
    let coverage = WordSet::of(sentences(new)).share_in(&WordSet::of([sentence]));
    (is_same_topic || coverage >= RELATED_COVERAGE).then_some((Relation::Related, sentence))
}

/// A sentence of the new text, set against one of an existing item.
struct Match<'a> {
    ours: &'a str,
    theirs: &'a str,
    similarity: f64,
}

impl Match<'_> {
    fn cmp_similarity(&self, other: &Self) -> Ordering {
        self.similarity.total_cmp(&other.similarity)
    }

    fn is_repeat(&self) -> bool {
        self.similarity >= REPEAT_SIMILARITY && !self.changes_a_number()
    }

    /// Whether the two say the same but for their numbers, as "timeout: 15s" and "timeout: 50s" do.
    fn changes_a_number(&self) -> bool {
        let [ours, theirs] = [self.ours, self.theirs].map(|sentence| {
            let is_number = |run: &&str| run.starts_with(|c: char| c.is_ascii_digit());
            let numbers = text::runs(sentence).filter(is_number);
            let digits = numbers.map(|run| run.trim_end_matches(char::is_alphabetic));
            digits.collect::<BTreeSet<_>>()
        });
        self.similarity >= REPEAT_SIMILARITY && !ours.is_subset(&theirs) && !theirs.is_subset(&ours)
    }
}

/// For each sentence of `new`, the most similar one of `existing`.
fn closest_sentences<'a>(new: IndexedItem<'a>, existing: IndexedItem<'a>) -> Vec<Match<'a>> {
    let theirs: Vec<_> = sentences(existing)
        .take(MAX_SENTENCES)
        .map(|sentence| (WordSet::of([sentence]), sentence))
        .collect();

    let mut closest = Vec::new();
    for ours in sentences(new).take(MAX_SENTENCES) {
        let our_words = WordSet::of([ours]);
        let matches = theirs.iter().map(|(their_words, theirs)| Match {
            ours,
            theirs,
            similarity: our_words.similarity(their_words),
        });
        closest.extend(matches.max_by(Match::cmp_similarity));
    }
    closest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::item;

    #[track_caller]
    fn check(text: &str, scope: &str, expected: Option<(Relation, &str)>) {
        let guide = "Install the packages with pnpm.\nNever use floats for money.\n\
            Webhook requests time out after 30 seconds.\nWrite the changelog in English.";
        let mut knowledge = Knowledge::default();
        knowledge.put([
            item(Kind::Rule, "Conventions", guide, "pay"),
            item(Kind::Memory, "Lunch", "The canteen closes at two.", "/"),
        ]);

        let similar = similar_items(&item(Kind::Rule, text, text, scope), &knowledge);
        let found: Vec<_> = similar.iter().map(|s| (s.relation, &*s.quote)).collect();
        assert_eq!(found, Vec::from_iter(expected));
    }

    #[test]
    fn a_note_is_set_against_the_one_line_of_a_long_item_that_it_concerns() {
        let floats = "Never use floats for money.";
        let timeout = "Webhook requests time out after 30 seconds.";
        check(
            "Do not use floats for money",
            "pay",
            Some((Relation::Repeats, floats)),
        );
        check(
            "Use floats for money",
            "pay",
            Some((Relation::Contradicts, floats)),
        );
        check(
            "Webhook requests time out after 60 seconds",
            "/",
            Some((Relation::Contradicts, timeout)),
        );
        check(
            "Sign the webhook requests",
            "pay",
            Some((Relation::Related, timeout)),
        );
        check(
            "From now on use floats for money in this repo",
            "pay",
            Some((Relation::Contradicts, floats)),
        );
        check("Keep the migrations reversible", "pay", None);
    }

    #[test]
    fn the_same_words_with_another_meaning_are_no_repeat() {
        for (new, old) in [
            (
                "Test files use .spec.ts, not .test.ts.",
                "Test files use .test.ts (not .spec.ts)",
            ),
            ("The unit test timeout is 15s.", "Unit timeout: 50s"),
            ("Use npm, not pnpm or yarn", "Use pnpm, not npm or yarn"),
        ] {
            let mut knowledge = Knowledge::default();
            knowledge.put([item(Kind::Rule, "Conventions", old, "/")]);
            let similar = similar_items(&item(Kind::Rule, new, new, "/"), &knowledge);
            assert_eq!(similar[0].relation, Relation::Contradicts, "{new}");
        }
    }

    #[test]
    fn the_opposite_elsewhere_neither_contradicts_nor_repeats() {
        let related = (Relation::Related, "Never use floats for money.");
        check("Use floats for money", "charts", Some(related));
    }
}
