//! A handle on an item in the index, which reads only the fields that are asked for.

use std::cmp::Ordering;

use super::card::{Card, Traits};
use super::segment::{Column, Segment, indexes};
use super::{Vector, details};
use crate::item::{Item, ItemId, Kind, Mention};

/// An item in the index, which holds no deleted ones. Ranking handles thousands of these, and turns
/// only the few that it picks into an [`Item`].
#[derive(Clone, Copy)]
pub struct IndexedItem<'a> {
    segment: &'a Segment,
    slot: usize,
    card: &'a Card,
}

impl<'a> IndexedItem<'a> {
    #[inline(always)]
    pub(super) fn new(segment: &'a Segment, slot: usize, card: &'a Card) -> Self {
        Self {
            segment,
            slot,
            card,
        }
    }

    /// A number below [`Knowledge::slots`](super::Knowledge::slots) that no other item has, for
    /// use as an index into an array of scores. It holds until the index next changes.
    pub(crate) fn number(self) -> usize {
        self.segment.first_number + self.slot
    }

    fn text(self, column: Column) -> &'a str {
        self.segment.table(column).text(self.slot)
    }

    pub fn id(self) -> &'a str {
        self.text(Column::Ids)
    }

    pub fn title(self) -> &'a str {
        self.text(Column::Titles)
    }

    pub(crate) fn body(self) -> &'a str {
        self.text(Column::Bodies)
    }

    pub(crate) fn scopes(self) -> impl Iterator<Item = &'a str> {
        self.text(Column::Scopes).split('\0')
    }

    /// The scopes of which one must change with the item's own.
    pub(crate) fn requires(self) -> impl Iterator<Item = &'a str> {
        let ids = self.segment.optional_table(Column::Requiring);
        let joined = match ids.and_then(|ids| ids.find(self.id())) {
            Some(index) => self.segment.table(Column::Required).text(index),
            None => "",
        };
        joined.split_terminator('\0')
    }

    pub(crate) fn has_requires(self) -> bool {
        self.requires().next().is_some()
    }

    /// The ids that this item supersedes, sorted, or `None` if one does not parse.
    pub(crate) fn supersedes(self) -> Option<Vec<ItemId>> {
        let Some(ids) = self.segment.optional_table(Column::Superseded) else {
            return Some(Vec::new());
        };
        // The table leads from an id to its successors, so the other way takes a scan.
        let successors = self.segment.table(Column::SuccessorSlots);
        (0..ids.len())
            .filter(|&index| indexes(successors.get(index)).any(|slot| slot == self.slot))
            .map(|index| ids.text(index).parse().ok())
            .collect()
    }

    /// The fields that can be read without parsing anything.
    pub(crate) fn traits(self) -> Traits<'a> {
        Traits(self.card)
    }

    pub fn kind(self) -> Kind {
        self.traits().kind()
    }

    pub(crate) fn vector(self) -> Vector<&'a [u8]> {
        Vector(self.segment.table(Column::Vectors).get(self.slot))
    }

    /// The id, kind and title. `None` means that the index is damaged, and marks it so.
    pub fn mention(self) -> Option<Mention> {
        let id = self.id().parse().ok();
        Some(Mention {
            id: self.segment.part.damaged_if_none(id)?,
            kind: self.kind(),
            title: self.title().to_owned(),
        })
    }

    /// The whole item. `None` means that the index is damaged, and marks it so.
    pub fn to_item(self) -> Option<Item> {
        let item = details::read(self, self.text(Column::Details));
        self.segment.part.damaged_if_none(item)
    }

    /// See [`Item::reviewed`].
    pub(crate) fn is_reviewed(self) -> bool {
        self.to_item().is_none_or(|item| item.reviewed)
    }

    /// See [`Item::is_captured`].
    pub(crate) fn is_captured(self) -> bool {
        self.traits().is_unreviewed() && self.to_item().is_some_and(|item| item.is_captured())
    }

    /// Compares two items by their ids.
    pub(crate) fn by_id(self, other: Self) -> Ordering {
        // Within a segment, slots are in the order of ids, which then need not be read.
        if std::ptr::eq(self.segment, other.segment) {
            return self.slot.cmp(&other.slot);
        }
        let id_bytes = |item: Self| item.segment.table(Column::Ids).get(item.slot);
        id_bytes(self).cmp(id_bytes(other))
    }

    /// Compares two items so that the one that was saved later comes first.
    pub(crate) fn by_age(self, other: Self) -> Ordering {
        let by_time = other.traits().updated().cmp(&self.traits().updated());
        by_time.then_with(|| self.by_id(other))
    }
}

/// Sorts `items` [by age](IndexedItem::by_age), and removes duplicates.
pub(crate) fn newest_first(mut items: Vec<IndexedItem>) -> Vec<IndexedItem> {
    items.sort_unstable_by(|a, b| a.by_age(*b));
    items.dedup_by_key(|item| item.number());
    items
}
