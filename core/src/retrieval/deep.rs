//! What `deep` context adds: the folders that change with the asked paths, and earlier work that
//! was like this task.

use std::cmp::Reverse;

use super::{CoupledArea, Sources};
use crate::cochange::{Episode, Partner};
use crate::index::IndexedItem;
use crate::item::{Activation, distinct};
use crate::path::WorkspacePath;
use crate::text::{self, Language};

const MAX_AREAS: usize = 5;
const MAX_TITLES_PER_AREA: usize = 5;
const MAX_EPISODES: usize = 3;

/// Only this many of the task's first words are compared with the titles of episodes.
const MAX_INTENT_WORDS: usize = 32;

/// The folders that `partners` lie in, other than the asked path's own, each with the titles of
/// its newest items. The order is that of `partners`.
pub(super) fn coupled_areas(sources: &Sources, partners: &[Partner]) -> Vec<CoupledArea> {
    let mut areas: Vec<CoupledArea> = Vec::new();
    for partner in partners.iter().filter(|partner| !partner.routine) {
        if areas.len() == MAX_AREAS {
            break;
        }
        // A top-level file stands for itself, since its folder is the whole workspace.
        let path = if partner.path.depth() > 1 {
            partner.path.folder()
        } else {
            partner.path.clone()
        };
        if path == partner.of.folder() || areas.iter().any(|area| area.path == path) {
            continue;
        }

        let newest = newest_items(sources, &path);
        areas.push(CoupledArea {
            items: newest
                .into_iter()
                .filter_map(IndexedItem::mention)
                .collect(),
            path,
            score: partner.score,
        });
    }
    areas
}

/// The newest items on or below `folder` that the recipient may be sent, newest first.
fn newest_items<'a>(sources: &Sources<'a>, folder: &WorkspacePath) -> Vec<IndexedItem<'a>> {
    // A folder can hold thousands of items, so a short sorted list is kept instead of sorting all.
    let mut newest: Vec<IndexedItem> = Vec::new();
    sources.knowledge.each_item_within(folder, |item| {
        if let Some(&oldest_kept) = newest.get(MAX_TITLES_PER_AREA - 1)
            && item.by_age(oldest_kept).is_ge()
        {
            return;
        }
        let may_be_sent = item.traits().activation() != Activation::Manual
            && sources.knowledge.successor(item).is_none()
            && sources.recipient.withheld(item).is_none();
        // An item with several scopes is met more than once, and the search then finds it.
        if may_be_sent && let Err(place) = newest.binary_search_by(|kept| kept.by_age(item)) {
            newest.insert(place, item);
            newest.truncate(MAX_TITLES_PER_AREA);
        }
    });
    newest
}

/// How an episode resembles the task. A matching title counts for more than a shared path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Resemblance {
    has_matching_title: bool,
    touched_asked_path: bool,
}

/// The earlier episodes that touched `paths` or whose titles match `intent`: the most similar
/// first, and then the latest.
pub(super) fn similar_episodes(
    sources: &Sources,
    paths: &[WorkspacePath],
    intent: Option<&str>,
) -> Vec<Episode> {
    let intent_words = text::words(intent.unwrap_or_default()).take(MAX_INTENT_WORDS);
    let intent_stems = distinct(intent_words.map(|word| Language::English.stem(&word)));

    let episodes = sources.path_facts.episodes();
    let mut similar = Vec::new();
    for episode in episodes.iter() {
        let is_asked = |file: &WorkspacePath| paths.iter().any(|path| path.contains(file));
        let resemblance = Resemblance {
            has_matching_title: title_matches(episode, &intent_stems),
            touched_asked_path: episode.paths.iter().any(is_asked),
        };
        if resemblance.has_matching_title || resemblance.touched_asked_path {
            similar.push((resemblance, episode));
        }
    }
    // The sort is stable, and the episodes came latest first.
    similar.sort_by_key(|(resemblance, _)| Reverse(*resemblance));
    similar.truncate(MAX_EPISODES);
    similar
        .into_iter()
        .map(|(_, episode)| episode.clone())
        .collect()
}

/// Whether the episode's title and the task share at least half of the shorter one's words. A task
/// of three or more words has to share at least two.
fn title_matches(episode: &Episode, intent_stems: &[String]) -> bool {
    if intent_stems.is_empty() {
        return false;
    }
    let title = match episode.namesake() {
        Some(file) => file.name(),
        None => &episode.title,
    };
    let title_words: Vec<_> = text::words(title).collect();
    let shared = intent_stems
        .iter()
        .filter(|&stem| title_words.iter().any(|word| word.starts_with(stem)))
        .count();

    let min_shared = if intent_stems.len() >= 3 { 2 } else { 1 };
    let shorter_length = intent_stems.len().min(title_words.len());
    shared >= min_shared && 2 * shared >= shorter_length
}
