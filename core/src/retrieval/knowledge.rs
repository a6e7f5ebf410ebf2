//! The living items of a workspace, findable by path and by text.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::text_index::TextIndex;
use crate::item::{Item, ItemId};
use crate::path::{Scope, WorkspacePath};

/// A revision's place in the index. Slots are never reused, which keeps every list of them sorted.
pub(super) type Slot = u32;

#[derive(Debug, Default)]
pub struct Knowledge {
    slots: Vec<Option<Box<Item>>>,
    slot_of: HashMap<ItemId, Slot>,
    /// By each scope's anchor.
    pins: BTreeMap<WorkspacePath, Vec<Slot>>,
    /// Built on first use: a question with no intent never needs it.
    text: OnceLock<TextIndex>,
}

impl Knowledge {
    /// Takes an item's newest revision. A deleted one leaves the index.
    pub fn put(&mut self, item: Item) {
        self.remove(&item.id);
        if item.content.deleted {
            return;
        }
        let slot = self.slots.len() as Slot;
        for scope in &item.content.paths {
            let pinned = self.pins.entry(scope.anchor().clone()).or_default();
            if pinned.last() != Some(&slot) {
                pinned.push(slot);
            }
        }
        if let Some(text) = self.text.get_mut() {
            text.add(slot, &item.content);
        }
        self.slot_of.insert(item.id.clone(), slot);
        self.slots.push(Some(Box::new(item)));
    }

    fn remove(&mut self, id: &ItemId) {
        let Some(slot) = self.slot_of.remove(id) else { return };
        let Some(item) = self.slots[slot as usize].take() else { return };
        for scope in &item.content.paths {
            self.pins.entry(scope.anchor().clone()).or_default().retain(|&other| other != slot);
        }
        if let Some(text) = self.text.get_mut() {
            text.remove(slot, &item.content);
        }
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.slots.iter().flatten().map(Box::as_ref)
    }

    /// The items that apply to `path`, each with its narrowest scope that does, nearest first.
    pub fn covering(&self, path: &WorkspacePath) -> Vec<(&Item, &Scope)> {
        self.slots_covering(path)
            .into_iter()
            .filter_map(|(slot, scope)| Some((self.at(slot)?, scope)))
            .collect()
    }

    /// The items pinned on `path` or below it. The latest saved come first.
    pub(crate) fn pinned_in(&self, path: &WorkspacePath) -> Vec<&Item> {
        let mut slots: Vec<_> = self.slots_within(path).map(|(slot, _)| slot).collect();
        slots.sort_unstable();
        slots.dedup();
        slots.into_iter().rev().filter_map(|slot| self.at(slot)).collect()
    }

    /// Items by how well their text answers `question`, best first. Its last word may be half typed.
    pub fn search(&self, question: &str) -> Vec<(&Item, f64)> {
        let completed = self.text().completed(question);
        let matches = self.text().search(completed.as_deref().unwrap_or(question)).into_iter();
        let mut found: Vec<_> =
            matches.filter_map(|(slot, found)| Some((self.at(slot)?, found.score))).collect();
        found.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then_with(|| a.0.id.cmp(&b.0.id)));
        found
    }

    pub(super) fn at(&self, slot: Slot) -> Option<&Item> {
        self.slots[slot as usize].as_deref()
    }

    pub(super) fn slots_covering(&self, path: &WorkspacePath) -> Vec<(Slot, &Scope)> {
        let mut found = Vec::new();
        for anchor in path.lineage() {
            for &slot in self.pins.get(anchor).into_iter().flatten().rev() {
                let scopes = self.at(slot).into_iter().flat_map(|item| &item.content.paths);
                let narrowest = scopes
                    .filter(|scope| scope.covers(path))
                    .max_by_key(|scope| scope.anchor().as_str().len());
                // An item with several scopes is met at each anchor, and taken at its narrowest.
                found.extend(
                    narrowest.filter(|scope| scope.anchor().as_str() == anchor).map(|scope| (slot, scope)),
                );
            }
        }
        found
    }

    /// Each pin at or below `path`, with its anchor.
    pub(super) fn slots_within(&self, path: &WorkspacePath) -> impl Iterator<Item = (Slot, &WorkspacePath)> {
        (self.pins.range::<str, _>((Bound::Included(path.as_str()), Bound::Unbounded)))
            .take_while(|(anchor, _)| anchor.as_str().starts_with(path.as_str()))
            .filter(|(anchor, _)| path.contains(anchor))
            .flat_map(|(anchor, slots)| slots.iter().map(move |&slot| (slot, anchor)))
    }

    pub(super) fn text(&self) -> &TextIndex {
        self.text.get_or_init(|| {
            let mut text = TextIndex::default();
            for (slot, item) in (0..).zip(&self.slots) {
                item.iter().for_each(|item| text.add(slot, &item.content));
            }
            text
        })
    }
}
