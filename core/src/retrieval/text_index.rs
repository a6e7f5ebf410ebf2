//! BM25 over items, updated in place as they are saved.

use foldhash::{HashMap, HashMapExt};

use super::knowledge::Slot;
use super::terms::{terms, words};
use crate::item::Content;

const K1: f64 = 1.2;
const B: f64 = 0.75;
const TITLE_WEIGHT: u32 = 2;

/// A pasted log is a poor question; its beginning will do.
const QUESTION_WORDS: usize = 256;

const SHORTEST_BEGINNING: usize = 2;

type TermId = u32;

#[derive(Debug, Default)]
pub(super) struct TextIndex {
    term_ids: HashMap<Box<str>, TermId>,
    /// Stemming is the slow step, and most words recur.
    word_terms: HashMap<Box<str>, Box<[TermId]>>,
    /// For each term, the items that have it and how often, by rising slot.
    postings: Vec<Vec<(Slot, u32)>>,
    lengths: Vec<u32>,
    total_length: u64,
    documents: u32,
}

/// How well one item answers a question.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Match {
    pub score: f64,
    /// The share of the question's words that the item has, rare words counting for more.
    pub coverage: f64,
}

impl TextIndex {
    /// `slot` is higher than any added before.
    pub(super) fn add(&mut self, slot: Slot, content: &Content) {
        let counts = self.count_terms(content);
        let length = counts.values().sum();
        for (term, count) in counts {
            self.postings[term as usize].push((slot, count));
        }
        self.lengths.resize(slot as usize, 0);
        self.lengths.push(length);
        self.total_length += u64::from(length);
        self.documents += 1;
    }

    pub(super) fn remove(&mut self, slot: Slot, content: &Content) {
        for term in self.count_terms(content).into_keys() {
            let postings = &mut self.postings[term as usize];
            if let Ok(position) = postings.binary_search_by_key(&slot, |&(slot, _)| slot) {
                postings.remove(position);
            }
        }
        self.total_length -= u64::from(self.lengths[slot as usize]);
        self.documents -= 1;
    }

    /// Every item that has a word of `question`, by rising slot.
    pub(super) fn search(&self, question: &str) -> Vec<(Slot, Match)> {
        let mut wanted: Vec<_> = words(question).take(QUESTION_WORDS).flat_map(terms).collect();
        wanted.sort_unstable();
        wanted.dedup();
        let documents = f64::from(self.documents);
        let mean_length = self.total_length as f64 / documents.max(1.0);
        let mut matches = vec![Match::default(); self.lengths.len()];
        let mut total_rarity = 0.0;
        for term in wanted {
            let postings =
                self.term_ids.get(term.as_str()).map_or(&[][..], |&id| &self.postings[id as usize]);
            // A word that no item has is no rarer than the rarest that one has.
            let holders = postings.len().max(1) as f64;
            let rarity = libm::log(1.0 + (documents - holders + 0.5).max(0.5) / (holders + 0.5));
            total_rarity += rarity;
            for &(slot, count) in postings {
                let (count, length) = (f64::from(count), f64::from(self.lengths[slot as usize]));
                let found = &mut matches[slot as usize];
                found.score +=
                    rarity * count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * length / mean_length));
                found.coverage += rarity;
            }
        }
        let found = (0..).zip(matches).filter(|(_, found)| found.score > 0.0);
        found
            .map(|(slot, found)| (slot, Match { coverage: found.coverage / total_rarity, ..found }))
            .collect()
    }

    /// `question` with its last word finished, if that is no word of any item but begins some. The commonest wins.
    pub(super) fn completed(&self, question: &str) -> Option<String> {
        let begun = words(question)
            .last()
            .filter(|word| question.ends_with(word) && word.chars().count() >= SHORTEST_BEGINNING)?;
        let holders = |id: &TermId| self.postings[*id as usize].len();
        if terms(begun).iter().all(|term| self.term_ids.get(term.as_str()).is_some_and(|id| holders(id) > 0))
        {
            return None;
        }
        let begins =
            |word: &str| word.get(..begun.len()).is_some_and(|start| start.eq_ignore_ascii_case(begun));
        let endings = self.word_terms.iter().filter(|(word, _)| begins(word));
        let (_, word) = endings
            .filter_map(|(word, ids)| {
                Some((ids.iter().map(holders).min().filter(|holders| *holders > 0)?, word))
            })
            .max()?;
        Some([&question[..question.len() - begun.len()], word].concat())
    }

    fn count_terms(&mut self, content: &Content) -> HashMap<TermId, u32> {
        let fields = [(content.title.as_str(), TITLE_WEIGHT), (content.body.as_str(), 1)]
            .into_iter()
            .chain(content.description.as_deref().map(|text| (text, TITLE_WEIGHT)))
            .chain(content.paths.iter().map(|scope| (scope.as_str(), 1)));
        let mut counts = HashMap::new();
        for (text, weight) in fields {
            for word in words(text) {
                let mut count =
                    |ids: &[TermId]| ids.iter().for_each(|&id| *counts.entry(id).or_default() += weight);
                match self.word_terms.get(word) {
                    Some(ids) => count(ids),
                    None => {
                        let ids: Box<[_]> = terms(word).into_iter().map(|term| self.intern(term)).collect();
                        count(&ids);
                        self.word_terms.insert(word.into(), ids);
                    }
                }
            }
        }
        counts
    }

    fn intern(&mut self, term: String) -> TermId {
        *self.term_ids.entry(term.into()).or_insert_with(|| {
            self.postings.push(Vec::new());
            (self.postings.len() - 1) as TermId
        })
    }
}
