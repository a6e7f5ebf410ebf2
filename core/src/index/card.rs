//! The fixed-size records that ranking reads by the thousand: a card for each item, and a posting
//! for each word of each item.
//!
//! The hottest accessors are `#[inline(always)]`, because the dashboard is optimised for size and
//! would otherwise call each of them.

use super::part::packed;
use crate::item::{Activation, Item, Kind, Priority};
use crate::spelled::Spelled;
use crate::text::Language;

/// What ranking needs to know about an item: four single bytes, then four little-endian `u32`s.
pub(super) type Card = [u8; 20];

// The positions of the single bytes.
const KIND: usize = 0;
const PRIORITY: usize = 1;
const ACTIVATION: usize = 2;
const FLAGS: usize = 3;

// The positions of the numbers, counted in `u32`s from the start of the card.
const TITLE_WORDS: usize = 1;
const BODY_WORDS: usize = 2;
const CHARACTERS: usize = 3;
const UPDATED: usize = 4;

// The bits of the `FLAGS` byte. Older readers ignore the four that are spare.
const STRICT_RULE: u8 = 1;
const PORTUGUESE: u8 = 2;
const IMPORTED: u8 = 4;
const UNREVIEWED: u8 = 8;

/// An item's language is judged from its title and this much of its body.
const LANGUAGE_SAMPLE_BYTES: usize = 400;

/// Reads the fields of a [`Card`].
#[derive(Clone, Copy)]
pub(crate) struct Traits<'a>(pub(super) &'a Card);

/// Says that an item has some word, and how often. From the highest bit down: the item's slot (16
/// bits), then the word's count in the title (4), the scopes (4) and the body (8).
#[derive(Clone, Copy)]
pub(crate) struct Posting(pub(super) u32);

/// A count for each searchable field: of all its words, or of one word's occurrences.
#[derive(Clone, Copy, Default)]
pub(crate) struct FieldCounts {
    /// The description counts as part of the title.
    pub title: u32,
    pub scopes: u32,
    pub body: u32,
}

/// Writes the card of an item whose fields have `word_counts` words.
pub(super) fn card(item: &Item, word_counts: FieldCounts) -> Card {
    let content = &item.content;
    let characters = content.title.chars().count() + content.body.chars().count();
    let updated = u32::try_from(item.updated.at.seconds()).unwrap_or(u32::MAX);
    let numbers = [
        word_counts.title,
        word_counts.body,
        characters as u32,
        updated,
    ];

    let mut card: Card = [0; _];
    card[KIND] = content.kind as u8;
    card[PRIORITY] = content.priority as u8;
    card[ACTIVATION] = content.activation as u8;
    card[FLAGS] = flags(item);
    card[FLAGS + 1..].copy_from_slice(&packed(numbers));
    card
}

fn flags(item: &Item) -> u8 {
    let content = &item.content;
    let opening = &content.body[..content.body.floor_char_boundary(LANGUAGE_SAMPLE_BYTES)];
    let language = Language::of(&format!("{} {opening}", content.title));

    let mut flags = 0;
    if content.is_strict_rule() {
        flags |= STRICT_RULE;
    }
    if language == Language::Portuguese {
        flags |= PORTUGUESE;
    }
    if content.source.is_some() {
        flags |= IMPORTED;
    }
    if !item.reviewed {
        flags |= UNREVIEWED;
    }
    flags
}

impl Traits<'_> {
    /// Reads an enum from its position among the variants. An unknown one reads as the first.
    #[inline(always)]
    fn variant<T: Spelled>(self, byte: usize) -> T {
        let position = usize::from(self.0[byte]);
        *T::ALL.get(position).unwrap_or(&T::ALL[0])
    }

    #[inline(always)]
    fn number(self, position: usize) -> u32 {
        let (numbers, _) = self.0.as_chunks();
        u32::from_le_bytes(numbers[position])
    }

    #[inline(always)]
    fn has_flag(self, flag: u8) -> bool {
        self.0[FLAGS] & flag != 0
    }

    pub(crate) fn kind(self) -> Kind {
        self.variant(KIND)
    }

    #[inline(always)]
    pub(crate) fn is_skill(self) -> bool {
        self.0[KIND] == Kind::Skill as u8
    }

    pub(crate) fn priority(self) -> Priority {
        self.variant(PRIORITY)
    }

    pub(crate) fn activation(self) -> Activation {
        self.variant(ACTIVATION)
    }

    pub(crate) fn is_strict_rule(self) -> bool {
        self.has_flag(STRICT_RULE)
    }

    #[inline(always)]
    pub(crate) fn is_portuguese(self) -> bool {
        self.has_flag(PORTUGUESE)
    }

    pub(crate) fn is_imported(self) -> bool {
        self.has_flag(IMPORTED)
    }

    pub(crate) fn is_unreviewed(self) -> bool {
        self.has_flag(UNREVIEWED)
    }

    #[inline(always)]
    pub(crate) fn title_words(self) -> u32 {
        self.number(TITLE_WORDS)
    }

    #[inline(always)]
    pub(crate) fn body_words(self) -> u32 {
        self.number(BODY_WORDS)
    }

    /// The length of the title and the body together.
    pub(crate) fn characters(self) -> u32 {
        self.number(CHARACTERS)
    }

    /// When the item was last saved, in seconds since 1970.
    pub(crate) fn updated(self) -> u32 {
        self.number(UPDATED)
    }
}

impl Posting {
    /// A count that is too large for its bits is stored as the largest that fits.
    pub(super) fn new(slot: usize, counts: FieldCounts) -> Self {
        let title = counts.title.min(0xF);
        let scopes = counts.scopes.min(0xF);
        let body = counts.body.min(0xFF);
        Self(((slot as u32) << 16) | (title << 12) | (scopes << 8) | body)
    }

    #[inline(always)]
    pub(super) fn slot(self) -> usize {
        (self.0 >> 16) as usize
    }

    #[inline(always)]
    pub(crate) fn counts(self) -> FieldCounts {
        FieldCounts {
            title: (self.0 >> 12) & 0xF,
            scopes: (self.0 >> 8) & 0xF,
            body: self.0 & 0xFF,
        }
    }
}
