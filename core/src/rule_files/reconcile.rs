//! Decides which items of the workspace a reading of rule files is about.

use foldhash::{HashMap, HashSet};

use super::Provenance;
use crate::api::ImportedItem;
use crate::digest;
use crate::item::{Content, Item, ItemId, Origin, distinct};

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
    let fresh = without_twins(fresh, &mut items);
    let imported: Vec<_> =
        existing.iter().filter_map(|item| Some((Provenance::of(&item.content)?, item))).collect();
    let by_place: HashMap<_, _> = imported.iter().map(|(source, item)| (place(source), *item)).collect();
    let taken: HashSet<_> = existing.iter().map(|item| &item.id).collect();

    let still_there: HashSet<_> = fresh.iter().map(|(source, _)| place(source)).collect();
    let was_read = |source: &Provenance| files.contains(&source.file);
    let mut orphans: Vec<_> =
        imported.iter().filter(|(source, _)| !still_there.contains(&place(source))).collect();
    for (source, content) in &fresh {
        // A heading was reworded, a file was moved, or a copy of the first source was read alone.
        let is_predecessor = |(old, item): &&(Provenance, &Item)| {
            let has_left = was_read(old) || !is_on_disk(&old.file);
            let same_text =
                old.hash == source.hash || (item.content.body == content.body && !content.body.is_empty());
            same_text && (has_left || old.hash == source.hash)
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
        match *first_with.entry(source.hash.clone()).or_insert(kept.len()) {
            first if first == kept.len() => kept.push((source, item.content)),
            first => {
                let first = &mut kept[first].0;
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
