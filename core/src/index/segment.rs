//! A segment: some items, and the tables that find them by id, word and scope, in one [`Part`].
//!
//! An item's position in its segment is its *slot*. A part never changes, so when an item is saved
//! again or deleted, its old slot is only marked as *hidden*. The other slots are *visible*.

use std::sync::{Arc, OnceLock};

use super::IndexedItem;
use super::card::{Card, Posting, Traits};
use super::part::{Part, Table, numbers};
use crate::path::{Scope, WorkspacePath};
use crate::text::Language;

/// A segment's tables, in the order in which they are written.
///
/// A new table goes at the end, where older readers ignore it. Older segments lack it, so it must
/// be read with [`Segment::optional_table`].
#[derive(Clone, Copy)]
pub(super) enum Column {
    /// The items' ids, sorted. An id's index is the item's slot.
    Ids,
    /// A single entry, which holds a [`Card`] for each slot.
    Cards,
    /// By slot.
    Titles,
    /// By slot, with a NUL between two scopes.
    Scopes,
    /// By slot.
    Bodies,
    /// By slot, the remaining fields: see [`details`](super::details).
    Details,
    /// By slot. Empty for an item that has not been embedded.
    Vectors,
    /// Every word, sorted.
    Words,
    /// For each of `Words`, a [`Posting`] for each item that has it.
    Postings,
    /// Every [`stem_key`], sorted.
    Stems,
    /// For each of `Stems`, the indexes in `Words` of its forms.
    StemWords,
    /// Every [`pin_key`], sorted.
    Pins,
    /// For each of `Pins`, the slots of the items that have that scope.
    PinSlots,
    /// Optional: the ids that items here supersede, sorted.
    Superseded,
    /// For each of `Superseded`, the slots of the items that supersede it.
    SuccessorSlots,
    /// Optional: the ids of the items that have `requires`, sorted.
    Requiring,
    /// For each of `Requiring`, the scopes that it requires, with a NUL between two.
    Required,
}

#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub(crate) part: Part,
    /// The [`IndexedItem::number`] of slot 0, which is the number of slots in earlier segments.
    pub(super) first_number: usize,
    /// By slot.
    hidden: Vec<bool>,
    /// How many slots are not hidden.
    visible: usize,
    /// A cache with an element for each of `Column::Pins`. It is allocated at the first glob.
    globs: Arc<OnceLock<Box<[CachedGlob]>>>,
}

/// A glob that is parsed when it is first needed. `None` if it does not parse.
type CachedGlob = OnceLock<Option<Box<Scope>>>;

/// One scope, and the items of one segment that have it.
#[derive(Clone, Copy)]
pub(crate) struct Pin<'a> {
    /// See [`Scope::anchor`].
    pub anchor: &'a str,
    /// The whole scope, which is longer than the anchor if it is a glob.
    pub spelling: &'a str,
    segment: &'a Segment,
    index: usize,
}

/// One word, and the items of one segment that have it.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub text: &'a str,
    segment: &'a Segment,
    index: usize,
}

/// A stem with a letter in front for its language, so that one table serves both.
pub(super) fn stem_key(language: Language, stem: &str) -> String {
    let letter = match language {
        Language::English => "e",
        Language::Portuguese => "p",
    };
    [letter, stem].concat()
}

/// A scope's anchor and a NUL, followed by the whole scope if it is a glob. With the anchor first,
/// the scopes on one path, or below it, are neighbours in a sorted table.
pub(super) fn pin_key(scope: &Scope) -> String {
    let glob = if scope.is_glob() { scope.as_str() } else { "" };
    format!("{}\0{glob}", scope.anchor())
}

/// Reads an entry that is a list of slots, or of indexes into another table.
pub(super) fn indexes(entry: &[u8]) -> impl Iterator<Item = usize> {
    numbers(entry).map(|number| number as usize)
}

impl Segment {
    pub(crate) fn new(part: Part) -> Self {
        let slots = part.table(Column::Ids as usize).len();
        Self {
            part,
            first_number: 0,
            hidden: vec![false; slots],
            visible: slots,
            globs: Arc::default(),
        }
    }

    pub(super) fn table(&self, column: Column) -> Table<'_> {
        self.part.table(column as usize)
    }

    pub(super) fn optional_table(&self, column: Column) -> Option<Table<'_>> {
        self.part.optional_table(column as usize)
    }

    /// How many items it was written with.
    pub(crate) fn slots(&self) -> usize {
        self.hidden.len()
    }

    /// How many of its items are not hidden.
    pub(super) fn visible(&self) -> usize {
        self.visible
    }

    pub(crate) fn hidden_slots(&self) -> Vec<usize> {
        let slots = 0..self.slots();
        slots.filter(|&slot| self.hidden[slot]).collect()
    }

    /// False for a slot that is out of range, which a damaged table can name.
    #[inline(always)]
    fn is_visible(&self, slot: usize) -> bool {
        matches!(self.hidden.get(slot), Some(false))
    }

    pub(crate) fn hide(&mut self, slot: usize) {
        if self.is_visible(slot) {
            self.hidden[slot] = true;
            self.visible -= 1;
        }
    }

    /// The slot of the item with this id, even if it is hidden.
    pub(super) fn slot_of(&self, id: &str) -> Option<usize> {
        self.table(Column::Ids).find(id)
    }

    /// The visible items among `slots`.
    pub(super) fn items_at(
        &self,
        slots: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = IndexedItem<'_>> {
        let cards = self.cards();
        slots.into_iter().filter_map(move |slot| {
            if !self.is_visible(slot) {
                return None;
            }
            let card = self.part.damaged_if_none(cards.get(slot))?;
            Some(IndexedItem::new(self, slot, card))
        })
    }

    /// The visible items, in the order of their ids.
    pub(super) fn items(&self) -> impl Iterator<Item = IndexedItem<'_>> {
        self.items_at(0..self.slots())
    }

    fn cards(&self) -> &[Card] {
        let (cards, _) = self.table(Column::Cards).get(0).as_chunks();
        cards
    }

    pub(super) fn word(&self, text: &str) -> Option<Word<'_>> {
        let index = self.table(Column::Words).find(text)?;
        Some(self.word_at(index))
    }

    fn word_at(&self, index: usize) -> Word<'_> {
        Word {
            text: self.table(Column::Words).text(index),
            segment: self,
            index,
        }
    }

    /// The words that start with `prefix` and pass `is_likely`. That sees a word's bytes, which
    /// spares decoding the many that it rejects.
    pub(super) fn words_starting_with(
        &self,
        prefix: &str,
        is_likely: impl Fn(&[u8]) -> bool,
    ) -> impl Iterator<Item = Word<'_>> {
        let words = self.table(Column::Words);
        words
            .starting_with(prefix)
            .filter(move |&index| is_likely(words.get(index)))
            .map(|index| self.word_at(index))
    }

    /// The words whose [`stem_key`] is `key`.
    pub(super) fn words_with_stem(&self, key: &str) -> impl Iterator<Item = Word<'_>> + use<'_> {
        let words = match self.table(Column::Stems).find(key) {
            Some(index) => self.table(Column::StemWords).get(index),
            None => &[],
        };
        indexes(words).map(|index| self.word_at(index))
    }

    /// Whether any item here, visible or hidden, supersedes another.
    pub(super) fn has_successors(&self) -> bool {
        let superseded = self.optional_table(Column::Superseded);
        superseded.is_some_and(|ids| ids.len() > 0)
    }

    /// The visible items that supersede the one with this id.
    pub(super) fn successors(&self, id: &str) -> impl Iterator<Item = IndexedItem<'_>> + use<'_> {
        let superseded = self.optional_table(Column::Superseded);
        let slots = match superseded.and_then(|ids| ids.find(id)) {
            Some(index) => self.table(Column::SuccessorSlots).get(index),
            None => &[],
        };
        self.items_at(indexes(slots))
    }

    /// The visible items that have `requires`.
    pub(super) fn requiring(&self) -> impl Iterator<Item = IndexedItem<'_>> {
        let mut slots = Vec::new();
        if let Some(ids) = self.optional_table(Column::Requiring) {
            for index in 0..ids.len() {
                slots.extend(self.part.damaged_if_none(self.slot_of(ids.text(index))));
            }
        }
        self.items_at(slots)
    }

    /// The items of [`pins`](Self::pins), without the cost of reading those. An item comes once for
    /// each of its pins.
    pub(super) fn pinned_items(
        &self,
        prefix: &str,
    ) -> impl Iterator<Item = IndexedItem<'_>> + use<'_> {
        let slots = self.table(Column::PinSlots);
        let pins = self.table(Column::Pins).starting_with(prefix);
        self.items_at(pins.flat_map(move |index| indexes(slots.get(index))))
    }

    /// The pins whose [`pin_key`] starts with `prefix`.
    pub(super) fn pins(&self, prefix: &str) -> impl Iterator<Item = Pin<'_>> + use<'_> {
        let keys = self.table(Column::Pins);
        keys.starting_with(prefix).filter_map(move |index| {
            let halves = keys.text(index).split_once('\0');
            let (anchor, glob) = self.part.damaged_if_none(halves)?;
            Some(Pin {
                anchor,
                spelling: if glob.is_empty() { anchor } else { glob },
                segment: self,
                index,
            })
        })
    }
}

impl<'a> Pin<'a> {
    pub(crate) fn is_glob(self) -> bool {
        self.anchor.len() != self.spelling.len()
    }

    /// Whether the scope covers `path`, which must be at or below the anchor.
    pub(crate) fn covers(self, path: &WorkspacePath) -> bool {
        !self.is_glob() || self.parsed_glob().is_some_and(|glob| glob.covers(path))
    }

    fn parsed_glob(self) -> Option<&'a Scope> {
        let cache = self.segment.globs.get_or_init(|| {
            let pin_count = self.segment.table(Column::Pins).len();
            vec![CachedGlob::new(); pin_count].into()
        });
        let glob = cache[self.index].get_or_init(|| self.spelling.parse().ok().map(Box::new));
        self.segment.part.damaged_if_none(glob.as_deref())
    }

    /// The visible items that have this scope.
    pub(crate) fn items(self) -> impl Iterator<Item = IndexedItem<'a>> {
        let slots = self.segment.table(Column::PinSlots).get(self.index);
        self.segment.items_at(indexes(slots))
    }
}

impl<'a> Word<'a> {
    fn postings(self) -> impl ExactSizeIterator<Item = Posting> {
        numbers(self.segment.table(Column::Postings).get(self.index)).map(Posting)
    }

    /// Calls `visit` for each visible item that has the word, with the item's
    /// [number](IndexedItem::number), its traits, and the word's counts in it.
    pub(crate) fn each_holder(self, mut visit: impl FnMut(usize, Traits, Posting)) {
        let segment = self.segment;
        let cards = segment.cards();
        for posting in self.postings() {
            let slot = posting.slot();
            if segment.is_visible(slot)
                && let Some(card) = cards.get(slot)
            {
                visit(segment.first_number + slot, Traits(card), posting);
            }
        }
    }

    /// How many visible items have the word.
    pub(crate) fn holders(self) -> usize {
        let is_nothing_hidden = self.segment.visible == self.segment.slots();
        if is_nothing_hidden {
            return self.postings().len();
        }
        let is_visible = |posting: &Posting| self.segment.is_visible(posting.slot());
        self.postings().filter(is_visible).count()
    }

    /// Whether any visible item has the word.
    pub(crate) fn has_holders(self) -> bool {
        self.postings()
            .any(|posting| self.segment.is_visible(posting.slot()))
    }
}
