//! Measures how alike two paths are, by the words that they share.
//!
//! Words are weighted by rarity (inverse document frequency), because sharing `refund` says more
//! about two files than sharing `src`.

use foldhash::HashMap;

use crate::path::WorkspacePath;
use crate::text::identifier_parts;
use crate::time::Timestamp;

/// Even a word that occurs in every path has this much weight.
const MIN_RARITY: f64 = 0.1;

type WordId = u32;

/// The distinct words of a path, sorted.
pub(super) type Words = Box<[WordId]>;

/// The words of every path that a file has had. Times are stored in place of counts, so that
/// rarity can be judged as of any moment.
#[derive(Clone, Debug, Default)]
pub(super) struct Vocabulary {
    ids: HashMap<String, WordId>,
    /// For each word, the times at which a path with that word appeared, sorted.
    word_times: Vec<Vec<Timestamp>>,
    /// The times at which any path appeared, sorted.
    path_times: Vec<Timestamp>,
    /// Set if these are only some of a workspace's paths. Rarity is then judged among all of them.
    whole: Option<WholeCounts>,
}

#[derive(Clone, Debug)]
struct WholeCounts {
    paths: u32,
    /// For each word, the number of paths that have it.
    by_word: Vec<u32>,
}

impl Vocabulary {
    /// Records that `path` appeared at the given time, and returns its words.
    pub(super) fn learn(&mut self, path: &WorkspacePath, at: Timestamp) -> Words {
        let mut ids = Vec::new();
        for word in split_into_words(path) {
            let next_id = self.ids.len() as WordId;
            ids.push(*self.ids.entry(word).or_insert(next_id));
        }
        let words = sort_and_dedup(ids);

        self.word_times.resize_with(self.ids.len(), Vec::new);
        for &id in &words {
            insert_sorted(&mut self.word_times[id as usize], at);
        }
        insert_sorted(&mut self.path_times, at);
        words
    }

    /// Returns those words of `path` that have been learned before.
    pub(super) fn known_words(&self, path: &WorkspacePath) -> Words {
        let ids = split_into_words(path).filter_map(|word| self.ids.get(&word).copied());
        sort_and_dedup(ids.collect())
    }

    /// Returns each word, with the number of paths that have it.
    pub(super) fn counts(&self) -> impl Iterator<Item = (&str, u32)> {
        self.ids
            .iter()
            .map(|(word, &id)| (word.as_str(), self.word_times[id as usize].len() as u32))
    }

    pub(super) fn path_count(&self) -> u32 {
        self.path_times.len() as u32
    }

    /// Judges rarity from now on by the counts of a larger vocabulary, which may lack the newest
    /// paths. Call this after the last path has been learned.
    pub(super) fn count_as_part_of(&mut self, paths: u32, paths_with_word: impl Fn(&str) -> u32) {
        let mut by_word = vec![0; self.ids.len()];
        for (word, &id) in &self.ids {
            by_word[id as usize] = paths_with_word(word).max(1);
        }
        self.whole = Some(WholeCounts { paths, by_word });
    }

    /// Weighs each word by how rare it was at the given time (by default, the latest).
    pub(super) fn weigh(&self, words: &[WordId], at: Option<Timestamp>) -> WeightedWords {
        let count = |times: &[Timestamp]| match at {
            Some(at) => times.partition_point(|&time| time <= at) as f64,
            None => times.len() as f64,
        };
        let all_paths = match &self.whole {
            Some(whole) => f64::from(whole.paths),
            None => count(&self.path_times),
        };
        let weighted = words.iter().map(|&id| {
            let paths_with_word = match &self.whole {
                Some(whole) => f64::from(whole.by_word[id as usize]),
                None => count(&self.word_times[id as usize]),
            };
            let rarity = libm::log(all_paths / (1.0 + paths_with_word));
            (id, rarity.max(MIN_RARITY))
        });
        WeightedWords(weighted.collect())
    }
}

/// A path's words, each with its rarity.
pub(super) struct WeightedWords(Vec<(WordId, f64)>);

impl WeightedWords {
    /// Returns 0 if the paths have no word in common, and up to 1 if they have the same words.
    pub(super) fn likeness(&self, other: &Self) -> f64 {
        let shared_rarity: f64 = self
            .0
            .iter()
            .filter(|(id, _)| other.contains(*id))
            .map(|(_, rarity)| rarity)
            .sum();
        let mean_rarity = libm::sqrt(self.total_rarity() * other.total_rarity());
        shared_rarity / mean_rarity.max(MIN_RARITY)
    }

    fn contains(&self, word: WordId) -> bool {
        self.0.iter().any(|&(id, _)| id == word)
    }

    fn total_rarity(&self) -> f64 {
        self.0.iter().map(|(_, rarity)| rarity).sum()
    }
}

/// Splits `/src/lib.rs` into `/src` and `rs`. The folder of a file at the root is the empty string.
pub(super) fn folder_and_extension(path: &WorkspacePath) -> (&str, &str) {
    let (folder, name) = path.as_str().rsplit_once('/').unwrap_or_default();
    let (_, extension) = name.rsplit_once('.').unwrap_or_default();
    (folder, extension)
}

/// Splits a path into lower-case words without a plural `s`, so that `Refunds` matches `refund`.
fn split_into_words(path: &WorkspacePath) -> impl Iterator<Item = String> {
    path.as_str()
        .split(|c: char| !c.is_alphanumeric())
        .flat_map(identifier_parts)
        .map(|part| part.to_lowercase().trim_end_matches('s').to_owned())
}

fn sort_and_dedup(mut ids: Vec<WordId>) -> Words {
    ids.sort_unstable();
    ids.dedup();
    ids.into()
}

fn insert_sorted(times: &mut Vec<Timestamp>, at: Timestamp) {
    let position = times.partition_point(|&time| time <= at);
    times.insert(position, at);
}
