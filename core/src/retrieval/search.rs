//! Finds items by their text alone, for the search box and `pathlore search`.

use foldhash::HashSet;

use super::Matching;
use super::meaning::Matches;
use super::query::{Query, QueryKind};
use crate::index::{Embedding, IndexedItem, Knowledge};
use crate::text;

/// What a search is answered from.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub knowledge: &'a Knowledge,
    /// The query's embedding. It is ignored unless the items' vectors came from the same model.
    pub embedding: Option<&'a Embedding>,
}

/// How a title compares with what was typed, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum TitleMatch {
    Exact,
    Prefix,
}

impl<'a> Search<'a> {
    /// Finds the item whose id is `query`, then those whose title it is, then those that match it,
    /// best first. The query's last word may be half typed.
    pub fn find(&self, query: &str) -> Vec<IndexedItem<'a>> {
        let mut found = Vec::new();
        if let Ok(id) = query.trim().parse() {
            found.extend(self.knowledge.find(&id));
        }
        found.extend(self.find_by_title(query));
        found.extend(self.matches(query, QueryKind::Search).best(usize::MAX));

        let mut seen = HashSet::default();
        found.retain(|item| seen.insert(item.number()));
        found
    }

    /// The `count` items that best match a text of any length.
    pub(crate) fn closest_to(&self, text: &str, count: usize) -> Vec<IndexedItem<'a>> {
        self.match_task(text).best(count)
    }

    /// Whether an embedding model takes part in matching.
    pub fn matching(&self) -> Matching {
        if self.usable_embedding().is_some() {
            Matching::Model
        } else {
            Matching::Words
        }
    }

    /// Scores every item against an agent's task.
    pub(super) fn match_task(&self, task: &str) -> Matches<'a> {
        self.matches(task, QueryKind::Task)
    }

    fn matches(&self, text: &str, kind: QueryKind) -> Matches<'a> {
        let query = Query::parse(self.knowledge, text, kind);
        Matches::new(self.knowledge, query, self.usable_embedding())
    }

    /// Finds the items with exactly this title, and then those whose title starts with it if it has
    /// several words. Case, accents and punctuation are ignored.
    ///
    /// Ranking by words would miss such titles: of "How To Work", only one word is indexed.
    fn find_by_title(&self, query: &str) -> Vec<IndexedItem<'a>> {
        let typed: Vec<_> = plain_words(query).collect();
        let mut found = Vec::new();
        for item in self.knowledge.items() {
            let Some(title_match) = compare_title(item.title(), &typed) else {
                continue;
            };
            let is_wanted = match title_match {
                TitleMatch::Exact => true,
                TitleMatch::Prefix => typed.len() > 1 && self.knowledge.successor(item).is_none(),
            };
            if is_wanted {
                found.push((title_match, item));
            }
        }
        found.sort_by(|(a_match, a), (b_match, b)| {
            a_match
                .cmp(b_match)
                .then(a.title().len().cmp(&b.title().len()))
                .then_with(|| a.by_age(*b))
        });
        found.into_iter().map(|(_, item)| item).collect()
    }

    fn usable_embedding(&self) -> Option<&'a Embedding> {
        self.embedding
            .filter(|embedding| Some(&embedding.model) == self.knowledge.model.as_ref())
    }
}

/// Every word of `text`, in lower case and without accents.
fn plain_words(text: &str) -> impl Iterator<Item = String> {
    text::runs(text).map(|run| text::without_marks(run).to_lowercase())
}

/// Compares a title with the `typed` words, the last of which may be unfinished.
fn compare_title(title: &str, typed: &[String]) -> Option<TitleMatch> {
    let (last_typed, earlier_typed) = typed.split_last()?;
    let mut title_words = plain_words(title);
    for typed_word in earlier_typed {
        if title_words.next()? != *typed_word {
            return None;
        }
    }

    let word = title_words.next()?;
    if word == *last_typed && title_words.next().is_none() {
        Some(TitleMatch::Exact)
    } else if word.starts_with(last_typed) {
        Some(TitleMatch::Prefix)
    } else {
        None
    }
}
