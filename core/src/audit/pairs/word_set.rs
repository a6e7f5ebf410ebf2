//! Measures how similar two texts are, by the words that they share.

use super::{negation, values};
use crate::text;

/// Words are compared by their first five bytes, which is enough stemming for this purpose.
const STEM_BYTES: usize = 5;

/// The distinct words of a text.
pub(super) struct WordSet {
    /// A checksum of each word's stem, sorted.
    pub hashes: Vec<u32>,
}

impl WordSet {
    /// Values and negations are left out, so that two texts which differ only in those are similar.
    pub(super) fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut hashes = Vec::new();
        for word in texts.into_iter().flat_map(text::words) {
            if values::is_value(&word) || negation::is_negation_or_modal(&word) {
                continue;
            }
            let start = &word[..word.floor_char_boundary(STEM_BYTES)];
            let stem = start.trim_end_matches(['s', 'y', 'e']);
            hashes.push(crc32fast::hash(stem.as_bytes()));
        }

        hashes.sort_unstable();
        hashes.dedup();
        Self { hashes }
    }

    /// The share of all their words that both have (the Jaccard index), from 0 to 1.
    pub(super) fn similarity(&self, other: &Self) -> f64 {
        let shared = self.shared_with(other);
        let all = self.hashes.len() + other.hashes.len() - shared;
        shared as f64 / all.max(1) as f64
    }

    /// The share of these words that `other` has too, however many more it has.
    pub(super) fn share_in(&self, other: &Self) -> f64 {
        self.shared_with(other) as f64 / self.hashes.len().max(1) as f64
    }

    /// How many words both have. A single word in common counts as none.
    fn shared_with(&self, other: &Self) -> usize {
        let is_shared = |hash: &&u32| other.hashes.binary_search(hash).is_ok();
        let shared = self.hashes.iter().filter(is_shared).count();
        if shared < 2 { 0 } else { shared }
    }
}
