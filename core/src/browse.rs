//! The workspace as a lead walks through it: folders, their counts, and what is known at each path.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::index::{Knowledge, Note};
use crate::item::{Enforcement, Item, ItemId, Kind, Origin, Priority, Stamp};
use crate::markdown;
use crate::path::{Scope, WorkspacePath};

/// By one search.
pub const FOUND_PATHS: usize = 8;

const EXCERPT_CHARS: usize = 180;

/// An item as a list shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Summary {
    pub id: ItemId,
    pub kind: Kind,
    pub title: String,
    pub excerpt: String,
    pub paths: Vec<Scope>,
    pub priority: Priority,
    pub enforcement: Enforcement,
    pub deleted: bool,
    pub number: u32,
    pub updated: Stamp,
}

/// The first part of a list that may be long.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Listing {
    pub items: Vec<Summary>,
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Entry {
    pub path: WorkspacePath,
    pub folder: bool,
    /// Items pinned on it or below it.
    pub items: usize,
}

/// What is known at one path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Place {
    pub own: Listing,
    /// Pinned above it, or by a glob. Nearest first.
    pub inherited: Listing,
    pub below: Listing,
}

impl From<&Item> for Summary {
    fn from(item: &Item) -> Self {
        let content = &item.content;
        Self {
            id: item.id.clone(),
            kind: content.kind,
            title: content.title.clone(),
            excerpt: markdown::excerpt(content.description.as_ref().unwrap_or(&content.body), EXCERPT_CHARS),
            paths: content.paths.clone(),
            priority: content.priority,
            enforcement: content.enforcement,
            deleted: content.deleted,
            number: item.number,
            updated: item.updated.clone(),
        }
    }
}

impl Summary {
    /// An agent's new strict rule, which exists only as a proposal until a person accepts it.
    pub fn is_proposed(&self) -> bool {
        self.deleted && self.number == 1 && self.updated.origin == Origin::Agent
    }
}

impl Listing {
    pub fn of(notes: &[Note], limit: usize) -> Self {
        let items = notes.iter().take(limit).filter_map(|note| note.item());
        Self { total: notes.len(), items: items.map(|item| Summary::from(&item)).collect() }
    }
}

impl Place {
    pub fn at(path: &WorkspacePath, knowledge: &Knowledge, limit: usize) -> Self {
        let covering = knowledge.covering(path);
        let applying: foldhash::HashSet<_> = covering.iter().map(|(note, _)| note.number()).collect();
        let (own, inherited): (Vec<_>, Vec<_>) =
            covering.into_iter().partition(|(_, pin)| pin.spelling == path.as_str());
        let [mut own, inherited] =
            [own, inherited].map(|found| found.into_iter().map(|(note, _)| note).collect::<Vec<_>>());
        let mut below = knowledge.pinned_in(path);
        below.retain(|note| !applying.contains(&note.number()));
        for notes in [&mut own, &mut below] {
            notes
                .sort_by_key(|note| (note.kind(), !note.traits().is_strict_rule(), note.traits().priority()));
        }
        let [own, inherited, below] = [own, inherited, below].map(|notes| Listing::of(&notes, limit));
        Self { own, inherited, below }
    }
}

/// What `folder` holds, folders first. A path that has only knowledge is listed too.
pub fn entries<'a>(
    folder: &WorkspacePath,
    files: impl Iterator<Item = &'a WorkspacePath>,
    knowledge: &Knowledge,
) -> Vec<Entry> {
    let depth = folder.depth();
    let pins = knowledge.pins_within(folder).filter(|pin| pin.notes().next().is_some());
    let pinned: Vec<WorkspacePath> = pins.filter_map(|pin| pin.anchor.parse().ok()).collect();
    let mut children: BTreeMap<&str, (&WorkspacePath, bool)> = BTreeMap::new();
    for path in
        pinned.iter().chain(files.map(|file| file as &WorkspacePath)).filter(|path| folder.contains(path))
    {
        let mut rest = path.segments().skip(depth);
        if let Some(name) = rest.next() {
            children.entry(name).or_insert((path, false)).1 |= rest.next().is_some();
        }
    }
    let entry = |(inside, folder): (&WorkspacePath, bool)| {
        let path = inside.truncated(depth + 1);
        Entry { items: knowledge.pinned_in(&path).len(), path, folder }
    };
    let mut entries: Vec<_> = children.into_values().map(entry).collect();
    entries.sort_by_cached_key(|entry| (!entry.folder, entry.path.name().to_lowercase()));
    entries
}

/// Whether `name` has every word of `typed`, whatever their case and accents.
pub fn has_words(name: &str, typed: &str) -> bool {
    let [name, typed] = [name, typed].map(|text| crate::text::without_marks(text).to_lowercase());
    typed.split_whitespace().all(|word| name.contains(word))
}

/// The files and folders whose path has every word of `typed`, the likeliest first.
pub fn find_paths<'a>(
    typed: &str,
    files: impl Iterator<Item = &'a WorkspacePath>,
    limit: usize,
) -> Vec<WorkspacePath> {
    let typed = typed.to_lowercase();
    let words: Vec<_> = typed.split_whitespace().collect();
    let Some(last) = words.last().and_then(|word| word.trim_end_matches('/').rsplit('/').next()) else {
        return Vec::new();
    };
    // A folder has no word that the files in it lack.
    let likely = files.filter(|file| words.iter().all(|word| file.as_str().to_lowercase().contains(word)));
    let all: std::collections::BTreeSet<_> = likely.flat_map(WorkspacePath::lineage).collect();
    let mut found: Vec<_> = (all.into_iter())
        .filter_map(|path| {
            let lower = path.to_lowercase();
            let name = lower.rsplit('/').next()?;
            let likeliness = (!name.starts_with(last), !name.contains(last), path.len(), path);
            words.iter().all(|word| lower.contains(word)).then_some(likeliness)
        })
        .collect();
    found.sort_unstable();
    found.into_iter().take(limit).filter_map(|(.., path)| path.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{item, path, paths};

    fn knowledge() -> Knowledge {
        let mut knowledge = Knowledge::default();
        for (title, scopes) in
            [("Root", "/"), ("Own", "src src/a.rs"), ("Glob", "src/*.rs"), ("Planned", "docs/plan.md")]
        {
            knowledge.put([item(Kind::Memory, title, "", scopes)]);
        }
        knowledge
    }

    #[test]
    fn a_folder_lists_its_folders_first_and_counts_an_item_once() {
        let (files, knowledge) = (paths("README.md src/a.rs src/b.rs"), knowledge());
        let listed: Vec<_> = entries(&path("/"), files.iter(), &knowledge)
            .into_iter()
            .map(|e| (e.path, e.folder, e.items))
            .collect();
        assert_eq!(listed, [(path("docs"), true, 1), (path("src"), true, 2), (path("README.md"), false, 0)]);
    }

    #[test]
    fn a_place_tells_own_from_inherited_and_below() {
        let titles = |at| {
            let Place { own, inherited, below } = Place::at(&path(at), &knowledge(), 9);
            [own, inherited, below]
                .map(|list| list.items.into_iter().map(|item| item.title).collect::<Vec<_>>().join(" "))
        };
        assert_eq!(titles("src/a.rs"), ["Own", "Glob Root", ""]);
        assert_eq!(titles("src"), ["Own", "Root", "Glob"]);
    }

    #[test]
    fn a_name_that_starts_with_the_word_is_found_first() {
        let files = paths("tsdb/head.go a/overhead.go head/x.go");
        assert_eq!(find_paths("HEAD", files.iter(), 3), paths("head tsdb/head.go a/overhead.go"));
    }
}
