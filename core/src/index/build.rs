//! Indexes a batch of items, and writes them as the tables of one segment.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::card::{FieldCounts, Posting, card};
use super::part::{Part, PartWriter, packed};
use super::segment::{pin_key, stem_key};
use super::{IndexInput, details};
use crate::item::Content;
use crate::path::Scope;
use crate::text::{Language, indexed_words, runs};

/// Writes a segment. `entries` must be sorted by id, and few enough for a [`Posting`]'s slot.
pub(super) fn segment(entries: &[IndexInput]) -> Part {
    let items = || entries.iter().map(|entry| &entry.item);

    let mut cards = Vec::new();
    let mut vocabulary = Vocabulary::default();
    let mut pins = NumbersByKey::default();
    let mut successors = NumbersByKey::default();
    for (slot, item) in items().enumerate() {
        let word_counts = vocabulary.add(slot, &item.content);
        cards.extend(card(item, word_counts));
        for scope in &item.content.paths {
            pins.add(pin_key(scope), slot);
        }
        for superseded in &item.content.supersedes {
            successors.add(superseded.to_string(), slot);
        }
    }

    // The order of these tables is that of `Column`.
    let mut part = PartWriter::default();
    part.table(items().map(|item| item.id.as_str()));
    part.table([cards]);
    part.table(items().map(|item| &item.content.title));
    part.table(items().map(|item| joined(&item.content.paths)));
    part.table(items().map(|item| &item.content.body));
    part.table(items().map(details::write));
    part.table(entries.iter().map(|entry| &entry.vector.0));
    vocabulary.write(&mut part);
    pins.write(&mut part);
    successors.write(&mut part);
    let requiring: Vec<_> = items()
        .filter(|item| !item.content.requires.is_empty())
        .collect();
    part.table(requiring.iter().map(|item| item.id.as_str()));
    part.table(requiring.iter().map(|item| joined(&item.content.requires)));
    part.finish()
}

fn joined(scopes: &[Scope]) -> String {
    let spellings: Vec<_> = scopes.iter().map(Scope::as_str).collect();
    spellings.join("\0")
}

/// A word's position in the order in which words were first met.
type WordId = usize;

/// Selects the count that a text's words add to.
type Counter = fn(&mut FieldCounts) -> &mut u32;

/// The texts of an item that search looks at.
fn searchable_texts(content: &Content) -> Vec<(&str, Counter)> {
    // There is no `..` here, so that whoever adds a field decides whether search sees it.
    let Content {
        title,
        description,
        body,
        paths,
        kind: _,
        priority: _,
        enforcement: _,
        forbid: _,
        requires: _,
        activation: _,
        supersedes: _,
        source: _,
        deleted: _,
    } = content;

    let mut texts: Vec<(&str, Counter)> = vec![
        (title, |counts| &mut counts.title),
        (body, |counts| &mut counts.body),
    ];
    if let Some(description) = description {
        texts.push((description, |counts| &mut counts.title));
    }
    for scope in paths {
        texts.push((scope.as_str(), |counts| &mut counts.scopes));
    }
    texts
}

/// The inverted index while it is being built: every word, with the items that have it.
#[derive(Default)]
struct Vocabulary<'a> {
    ids: HashMap<String, WordId>,
    /// The [`Posting`]s of each word, by its id.
    postings: Vec<Vec<u32>>,
    /// A cache. Cutting a run of letters into words is the slow step, and most runs recur.
    words_by_run: HashMap<&'a str, Box<[WordId]>>,
}

impl<'a> Vocabulary<'a> {
    /// Indexes the item in `slot`. Returns how many words each of its fields has.
    fn add(&mut self, slot: usize, content: &'a Content) -> FieldCounts {
        let mut totals = FieldCounts::default();
        let mut counts_by_word: HashMap<WordId, FieldCounts> = HashMap::default();
        for (text, counter) in searchable_texts(content) {
            for run in runs(text) {
                for &word in self.words_of(run) {
                    *counter(counts_by_word.entry(word).or_default()) += 1;
                    *counter(&mut totals) += 1;
                }
            }
        }

        self.postings.resize_with(self.ids.len(), Vec::new);
        for (word, counts) in counts_by_word {
            self.postings[word].push(Posting::new(slot, counts).0);
        }
        totals
    }

    /// The ids of the words in `run`. A word that is new gets the next id.
    fn words_of(&mut self, run: &'a str) -> &[WordId] {
        self.words_by_run.entry(run).or_insert_with(|| {
            let mut ids = Vec::new();
            for word in indexed_words(run) {
                let next_id = self.ids.len();
                ids.push(*self.ids.entry(word).or_insert(next_id));
            }
            ids.into()
        })
    }

    /// Writes four tables: the words, their postings, the stems, and the words of each stem.
    fn write(self, part: &mut PartWriter) {
        let mut words: Vec<_> = self.ids.into_iter().collect();
        words.sort_unstable();
        let postings_of = |id: WordId| packed(self.postings[id].iter().copied());
        part.table(words.iter().map(|(word, _)| word));
        part.table(words.iter().map(|(_, id)| postings_of(*id)));

        // A word is stemmed both ways, since a query may be in either language.
        let mut stems = NumbersByKey::default();
        for (index, (word, _)) in words.iter().enumerate() {
            for language in [Language::English, Language::Portuguese] {
                stems.add(stem_key(language, &language.stem(word)), index);
            }
        }
        stems.write(part);
    }
}

/// A multimap that is written as two tables: the sorted keys, and the numbers of each key.
#[derive(Default)]
struct NumbersByKey(BTreeMap<String, Vec<u32>>);

impl NumbersByKey {
    fn add(&mut self, key: String, number: usize) {
        self.0.entry(key).or_default().push(number as u32);
    }

    fn write(self, part: &mut PartWriter) {
        part.table(self.0.keys());
        part.table(self.0.into_values().map(packed));
    }
}
