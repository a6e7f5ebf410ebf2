//! The *meaning* signal: how well each item matches a query.
//!
//! The score starts from BM25, and is then adjusted for phrases, for an embedding model if there is
//! one, for decision records that are cited by number, and for superseded items.

use foldhash::HashMap;

use super::bm25::{self, Hits, SharedTerms};
use super::candidates::MAX_CONTENDERS;
use super::query::Query;
use super::relevance::{self, Relevance};
use super::top::top_positions;
use crate::index::{Embedding, IndexedItem, Knowledge};
use crate::item::{Kind, distinct};
use crate::rule_files::Provenance;
use crate::text;

/// Scores are scaled down unless the best item covers this share of the query.
const CONVINCING_COVERAGE: f64 = 0.5;

/// What a title adds to the score if it has every pair of adjacent words of the query.
const PHRASE_WEIGHT: f64 = 0.5;

/// The index has no word positions, so phrases are found by reading text: the titles of this many
/// of the best items, and the bodies of this many.
const TITLES_READ: usize = 48;
const BODIES_READ: usize = 6;

/// A body with more words than this is not searched for phrases, since it has many by chance.
const MAX_PHRASE_BODY_WORDS: u32 = 120;

/// The score of an item whose embedding is identical to the query's.
const SIMILARITY_WEIGHT: f64 = 0.6;

/// Below this similarity, the model does not consider an item related to the query.
const MIN_SIMILARITY: f64 = 0.35;

/// The model takes an item for an answer if it has this share of the best item's similarity.
const MIN_SHARE_OF_BEST_SIMILARITY: f64 = 0.8;

/// The score of a decision record that is cited by its number. It beats any match by words, even
/// after [`SUPERSEDED_DISCOUNT`].
const CITED_SCORE: f64 = 4.0;

/// A superseded item's score is multiplied by this, so that a search lists it below its successor.
const SUPERSEDED_DISCOUNT: f64 = 0.5;

/// How every item matches one query. Each collection is keyed by [`IndexedItem::number`].
pub(super) struct Matches<'a> {
    knowledge: &'a Knowledge,
    query: Query<'a>,
    hits: Hits,
    /// About 1 for the best match by words, and 0 for an item that is unrelated to the query.
    scores: Vec<f64>,
    /// Relevance that does not come from an item's own words: from the model, from a citation, or
    /// from an item that it supersedes.
    granted_relevance: HashMap<usize, Relevance>,
    /// For the very best items, how many pairs of adjacent words they share with the query.
    phrase_counts: HashMap<usize, usize>,
}

impl<'a> Matches<'a> {
    pub(super) fn new(
        knowledge: &'a Knowledge,
        query: Query<'a>,
        embedding: Option<&Embedding>,
    ) -> Self {
        let hits = bm25::score_items(knowledge, &query);

        let best_score = bm25::highest(&hits.scores).max(f32::MIN_POSITIVE);
        let best_coverage = f64::from(hits.best_coverage);
        let scale = (best_coverage / CONVINCING_COVERAGE).min(1.0);
        let scores = hits
            .scores
            .iter()
            .map(|score| f64::from(score / best_score) * scale)
            .collect();

        let mut matches = Self {
            knowledge,
            query,
            hits,
            scores,
            granted_relevance: HashMap::default(),
            phrase_counts: HashMap::default(),
        };
        matches.add_phrases();
        if let Some(embedding) = embedding
            && !matches.query.is_small_talk()
        {
            let uncovered_share = (1.0 - best_coverage).max(0.0);
            matches.add_similarity(embedding, uncovered_share);
        }
        matches.add_cited_records();
        matches.pass_on_to_successors();
        matches
    }

    pub(super) fn query(&self) -> &Query<'a> {
        &self.query
    }

    pub(super) fn score(&self, item: IndexedItem) -> f64 {
        self.scores[item.number()]
    }

    pub(super) fn shared_terms(&self, item: IndexedItem) -> SharedTerms {
        self.hits.shared_terms(item.number())
    }

    pub(super) fn relevance(&self, item: IndexedItem) -> Relevance {
        if item.kind() == Kind::Skill && self.query.names_skill(item.title()) {
            return Relevance::Answers;
        }
        let phrase_count = self.phrase_counts.get(&item.number()).copied().unwrap_or(0);
        let by_words = relevance::judge(&self.query, self.shared_terms(item), phrase_count, item);
        match self.granted_relevance.get(&item.number()) {
            Some(&granted) => by_words.max(granted),
            None => by_words,
        }
    }

    /// Whether the query has every word of the item's title.
    pub(super) fn has_whole_title(&self, item: IndexedItem) -> bool {
        text::runs(item.title()).all(|run| {
            let has_no_words = text::words(run).next().is_none();
            has_no_words || !self.query.found_in(run).is_empty()
        })
    }

    /// The `count` items with the highest scores, best first.
    pub(super) fn best(&self, count: usize) -> Vec<IndexedItem<'a>> {
        let mut items: Vec<_> = top_positions(self.scores.iter().copied(), count)
            .into_iter()
            .filter_map(|number| self.knowledge.numbered(number))
            .collect();
        items.sort_unstable_by(|&a, &b| {
            let by_score = self.score(b).total_cmp(&self.score(a));
            by_score.then_with(|| a.by_id(b))
        });
        items.truncate(count);
        items
    }

    /// Rewards the best items for having words of the query next to each other, in the same order.
    fn add_phrases(&mut self) {
        let pairs = distinct(self.query.sequence.windows(2));
        if pairs.is_empty() {
            return;
        }
        let finder = PhraseFinder::new(&self.query);

        for (rank, item) in self.best(TITLES_READ).into_iter().enumerate() {
            let title = finder.read(item.title());
            let pairs_in_title = pairs.iter().filter(|pair| title.has_pair(pair)).count();
            self.scores[item.number()] +=
                PHRASE_WEIGHT * pairs_in_title as f64 / pairs.len() as f64;

            let is_short = item.traits().body_words() <= MAX_PHRASE_BODY_WORDS;
            if rank < BODIES_READ && is_short && item.kind() != Kind::Skill {
                let body = finder.read(item.body());
                let mut phrase_count = 0;
                for pair in &pairs {
                    let has_weight = pair.iter().any(|&term| self.query.terms[term].weight > 0.0);
                    if has_weight && (title.has_pair(pair) || body.has_pair(pair)) {
                        phrase_count += 1;
                    }
                }
                self.phrase_counts.insert(item.number(), phrase_count);
            }
        }
    }

    /// Lets the embedding model find the items that words missed.
    ///
    /// Words are better than the model at telling similar items apart. So the model reorders the
    /// matches by words only in proportion to `uncovered_share`, the share of the query that even
    /// the best of them lacks.
    fn add_similarity(&mut self, embedding: &Embedding, uncovered_share: f64) {
        let mut similarities = Vec::new();
        let mut best_similarity = 0.0_f64;
        for item in self.knowledge.items() {
            let similarity = embedding.likeness(&item.vector());
            best_similarity = best_similarity.max(similarity);
            similarities.push((item.number(), similarity));
        }

        for (number, similarity) in similarities {
            let by_words = self.scores[number];
            if by_words > 0.0 || similarity >= MIN_SIMILARITY {
                let by_model = SIMILARITY_WEIGHT * similarity;
                self.scores[number] = by_model.max(by_words + uncovered_share * by_model);
            }
            if similarity >= MIN_SIMILARITY {
                let relevance = if similarity >= best_similarity * MIN_SHARE_OF_BEST_SIMILARITY {
                    Relevance::Answers
                } else {
                    Relevance::Related
                };
                self.granted_relevance.insert(number, relevance);
            }
        }
    }

    /// Finds the decision records that the query cites by number. A record's own text seldom has
    /// its number, so words would not find it.
    fn add_cited_records(&mut self) {
        let cited_numbers = self.query.record_numbers();
        if cited_numbers.is_empty() {
            return;
        }
        for item in self.knowledge.items() {
            if let Some(record_number) = record_number(item)
                && cited_numbers.contains(&record_number)
            {
                self.scores[item.number()] = CITED_SCORE;
                self.granted_relevance
                    .insert(item.number(), Relevance::Answers);
            }
        }
    }

    /// Gives a superseded item's score to its successor: a query in the words of an old decision is
    /// about the decision that replaced it.
    fn pass_on_to_successors(&mut self) {
        if !self.knowledge.has_successors() {
            return;
        }
        for item in self.best(MAX_CONTENDERS) {
            let Some(successor) = self.knowledge.successor(item) else {
                continue;
            };
            let relevance = self.relevance(item).max(self.relevance(successor));
            self.granted_relevance.insert(successor.number(), relevance);
            self.scores[successor.number()] = self.score(item).max(self.score(successor));
            self.scores[item.number()] *= SUPERSEDED_DISCOUNT;
        }
    }
}

/// The number of the decision record that `item` was imported from, if it was.
fn record_number(item: IndexedItem) -> Option<u64> {
    // Parsing the whole item is slow, so most items are ruled out by their flags.
    if item.kind() != Kind::Memory || !item.traits().is_imported() {
        return None;
    }
    Provenance::of(&item.to_item()?.content)?.record_number()
}

/// Reads texts as sequences of a query's terms.
struct PhraseFinder<'a> {
    term_by_word: HashMap<&'a str, usize>,
}

/// For each word of a text, its position among the query's terms if it is one of them.
struct TermSequence(Vec<Option<usize>>);

impl<'a> PhraseFinder<'a> {
    fn new(query: &Query<'a>) -> Self {
        let mut term_by_word = HashMap::default();
        for (position, term) in query.terms.iter().enumerate() {
            for form in term.forms.iter().filter(|form| !form.only_in_portuguese) {
                term_by_word.entry(form.word.text).or_insert(position);
            }
        }
        Self { term_by_word }
    }

    fn read(&self, text: &str) -> TermSequence {
        let mut terms = Vec::new();
        text::each_word(text, |word| {
            terms.push(self.term_by_word.get(word).copied())
        });
        TermSequence(terms)
    }
}

impl TermSequence {
    /// Whether the first term of `pair` is somewhere followed directly by the second.
    fn has_pair(&self, pair: &[usize]) -> bool {
        let wanted = [Some(pair[0]), Some(pair[1])];
        self.0.windows(2).any(|words| words == wanted)
    }
}
