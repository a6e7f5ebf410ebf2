//! Decides which items of the workspace a reading of rule files is about.

use foldhash::{HashMap, HashSet};

use super::Provenance;
use crate::api::ImportedItem;
use crate::conflict::Collision;
use crate::digest;
use crate::item::{Content, Item, ItemId, Origin, Outcome, distinct};

/// What reading a rule file again does to one of its items. A file has no version to say what it has seen.
pub enum Rereading<'a> {
    /// As a save from this revision would.
    From(&'a Item, Outcome),
    /// The file may still hold text that was purged from the item.
    Purged,
}

impl<'a> Rereading<'a> {
    /// `revisions` are all of the item's, oldest first.
    pub fn of(
        read: &Content,
        revisions: &'a [Item],
        collisions: &[Collision],
        was_purged: bool,
    ) -> Option<Self> {
        let hash = |content: &Content| Provenance::of(content).map(|source| source.hash);
        let is_as_read = |revision: &Item| {
            let is_unedited = Provenance::of(&revision.content)
                .is_some_and(|source| source.still_describes(&revision.content));
            is_unedited && (!revision.content.deleted || revision.updated.origin == Origin::Import)
        };
        let (current, last_read) = (revisions.last()?, revisions.iter().rposition(is_as_read));
        let is_settled = |collision: &Collision| {
            collision.settled.is_some() && hash(&collision.mine.content) == hash(read)
        };
        let is_old_news = hash(&current.content) == hash(read) || collisions.iter().any(is_settled);
        Some(match last_read {
            _ if was_purged && *read != current.content => Self::Purged,
            _ if !is_as_read(current) && (current.content.deleted || is_old_news) => {
                Self::From(current, Outcome::Unchanged)
            }
            Some(base) => Self::From(
                &revisions[base],
                Outcome::of_saving(read, &revisions[base], &revisions[base + 1..]),
            ),
            // It was edited in the workspace that exported it.
            None => Self::From(&revisions[0], Outcome::Collision),
        })
    }
}

fn place(source: &Provenance) -> (&str, Option<&str>) {
    (&source.file, source.section.as_deref())
}

/// Gives each of `read` the id that it had last time, and adds a deletion for each section that has left one of
/// `files`. `existing` includes deleted items. Of two files that say the same, the first is the source.
pub fn reconciled(
    read: Vec<ImportedItem>,
    files: &[String],
    existing: &[Item],
    is_on_disk: impl Fn(&str) -> bool,
) -> Vec<ImportedItem> {
    let (mut items, fresh): (Vec<_>, Vec<_>) =
        read.into_iter().partition(|item| item.version.is_some() || item.id.is_some());
    let mut fresh = without_twins(fresh, &mut items);
    let imported: Vec<_> =
        existing.iter().filter_map(|item| Some((Provenance::of(&item.content)?, item))).collect();
    let by_place: HashMap<_, _> = imported.iter().map(|(source, item)| (place(source), *item)).collect();
    // An item that was purged whole has lost its source, and must be met again under its id.
    let taken: HashSet<_> = imported.iter().map(|(_, item)| &item.id).collect();

    // A file that an `@` import has split into rules is not taken again as one note.
    let split: HashSet<_> = imported
        .iter()
        .map(|(source, _)| source)
        .chain(fresh.iter().map(|(source, _)| source))
        .filter(|source| source.section.is_some())
        .map(|source| source.file.clone())
        .collect();
    let read_whole: HashSet<_> = fresh
        .extract_if(.., |(source, _)| source.section.is_none() && split.contains(&source.file))
        .map(|(source, _)| source.file)
        .collect();
    let still_there: HashSet<_> = fresh.iter().map(|(source, _)| place(source)).collect();
    let was_read = |source: &Provenance| files.contains(&source.file) && !read_whole.contains(&source.file);
    let mut orphans: Vec<_> =
        imported.iter().filter(|(source, _)| !still_there.contains(&place(source))).collect();
    for (source, content) in &fresh {
        // A heading was reworded, a file was moved, or a copy of the first source was read alone.
        let is_predecessor = |(old, item): &&(Provenance, &Item)| {
            let has_left = || was_read(old) || !is_on_disk(&old.file);
            old.hash == source.hash
                || (item.content.body == content.body && !content.body.is_empty() && has_left())
        };
        let predecessor = || orphans.iter().position(is_predecessor);
        let (id, source) = match by_place.get(&place(source)).ok_or_else(predecessor) {
            Ok(item) => (Some(item.id.clone()), source.clone()),
            Err(Some(position)) => {
                let (old, item) = orphans.swap_remove(position);
                let is_copy = !was_read(old) && is_on_disk(&old.file);
                let also = || distinct(old.also.iter().chain([&source.file]).cloned());
                (
                    Some(item.id.clone()),
                    if is_copy { Provenance { also: also(), ..old.clone() } } else { source.clone() },
                )
            }
            Err(None) => (new_id(source, &taken), source.clone()),
        };
        items.push(ImportedItem { id, ..source.attached_to(content.clone()) });
    }
    let is_abandoned = |(source, item): &&(Provenance, &Item)| {
        let is_unedited = source.still_describes(&item.content) && item.updated.origin != Origin::Person;
        was_read(source) && is_unedited && !item.content.deleted
    };
    items.extend(orphans.into_iter().filter(is_abandoned).map(|(_, item)| ImportedItem {
        id: Some(item.id.clone()),
        version: Some(item.version.clone()),
        content: Content { deleted: true, ..item.content.clone() },
    }));
    items
}

/// Items that did not come from a rule file go to `others`.
fn without_twins(read: Vec<ImportedItem>, others: &mut Vec<ImportedItem>) -> Vec<(Provenance, Content)> {
    let (mut kept, mut first_with): (Vec<(Provenance, Content)>, HashMap<String, usize>) = Default::default();
    for item in read {
        let Some(source) = Provenance::of(&item.content) else {
            others.push(item);
            continue;
        };
        // Two folders can import one file, whose rules then apply to both.
        let keys = [source.hash.clone(), format!("{:?}", place(&source))];
        let first = keys.iter().find_map(|key| first_with.get(key).copied()).unwrap_or(kept.len());
        first_with.extend(keys.map(|key| (key, first)));
        match kept.get_mut(first) {
            None => kept.push((source, item.content)),
            Some((first, content)) => {
                content.paths = distinct(content.paths.drain(..).chain(item.content.paths));
                let names = first.also.drain(..).chain([source.file]).chain(source.also);
                first.also = distinct(names.filter(|name| *name != first.file));
            }
        }
    }
    kept
}

/// The same in every workspace, so that two teammates' imports of one file are one item.
fn new_id(source: &Provenance, taken: &HashSet<&ItemId>) -> Option<ItemId> {
    let ids = (0..).filter_map(|attempt: u32| {
        digest::<10>(serde_json::to_vec(&(place(source), attempt)).ok()?).parse().ok()
    });
    { ids }.find(|id| !taken.contains(id))
}
