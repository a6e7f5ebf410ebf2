//! Fills the room with the items of each tier. The tiers differ in what gives way when room is
//! short.

use super::lists::{omission_notice, omission_notice_size, title_list_size};
use super::room::Room;
use super::{Packer, has_entry_for};
use crate::index::IndexedItem;
use crate::item::Kind;
use crate::retrieval::entry::{ShownItem, size};
use crate::retrieval::rank::Ranked;
use crate::retrieval::relevance::Relevance;
use crate::retrieval::rule_book;

/// After this many specific items in a row have not fitted, no more are tried.
const MAX_MISFITS: usize = 20;

/// No entry is shorter than this, so there is no point in trying with less room.
const MIN_ENTRY_SIZE: usize = 30;

/// The room that a long specific item leaves for each of the ones after it.
const SHORT_ENTRY_SIZE: usize = 700;

/// A general rule is cut to fit only if there is at least this much room for it.
const MIN_CUT_RULE_SIZE: usize = 600;

/// The usual size of an entry's heading, for estimates.
const USUAL_HEADING_SIZE: usize = 100;

impl<'a> Packer<'_, 'a> {
    /// Every binding rule matters, so as many as fit get their heading first. What room is left is
    /// then shared among their bodies.
    pub(super) fn binding_entries<'r>(
        &self,
        rules: &[&'r Ranked<'a>],
        room: &mut Room,
    ) -> Vec<ShownItem<'a, 'r>> {
        let mut notice_room = room.reserve(omission_notice_size("text-omitted", rules.len()));
        let mut entries = Vec::new();
        for rule in rules {
            let mut entry = ShownItem::new(rule);
            entry.shrink();
            if !room.try_take(&entry.text()) {
                break;
            }
            entries.push(entry);
        }
        let omitted_count = rules.len() - entries.len();
        notice_room.try_take(&omission_notice("text-omitted", omitted_count));
        room.release(notice_room);

        // The shortest go first, so that what they don't need of an equal share goes to the others.
        let mut cut_entries: Vec<_> = entries.iter_mut().filter(|entry| entry.is_cut()).collect();
        cut_entries.sort_by_key(|entry| entry.whole_size());
        let mut entries_left = cut_entries.len();
        for entry in cut_entries {
            let old_size = size(&entry.text());
            let equal_share = room.free() / entries_left;
            entry.fill(old_size + equal_share, self.focus);
            room.resize(old_size, size(&entry.text()));
            entries_left -= 1;
        }
        entries
    }

    /// Specific items come best first, as many as fit. A long one is cut, so that the short ones
    /// after it have room.
    pub(super) fn specific_entries<'r>(
        &self,
        items: &[&'r Ranked<'a>],
        room: &mut Room,
    ) -> Vec<ShownItem<'a, 'r>> {
        let mut entries = Vec::new();
        let mut misfits = 0;
        for (position, item) in items.iter().enumerate() {
            if misfits == MAX_MISFITS || room.free() < MIN_ENTRY_SIZE {
                break;
            }

            let needed_later: usize = items[position + 1..]
                .iter()
                .take(MAX_MISFITS)
                .map(|later| estimated_size(later.indexed).min(SHORT_ENTRY_SIZE))
                .sum();
            let guaranteed = if position == 0 {
                (room.free() / 2).max(SHORT_ENTRY_SIZE)
            } else {
                SHORT_ENTRY_SIZE
            };
            let allowed = room.free().saturating_sub(needed_later).max(guaranteed);

            let mut entry = ShownItem::new(item);
            entry.fill(allowed.min(room.free()), self.focus);
            if entry.says_more_than_title() && room.try_take(&entry.text()) {
                entries.push(entry);
                misfits = 0;
            } else {
                misfits += 1;
            }
        }
        entries
    }

    /// General items get what is left, one scope at a time and the narrowest scope first. They come
    /// whole or not at all, because part of a rule can mislead.
    pub(super) fn general_entries<'r>(
        &self,
        items: &[&'r Ranked<'a>],
        room: &mut Room,
    ) -> Vec<ShownItem<'a, 'r>> {
        let mut items = items.to_vec();
        items.sort_by(|a, b| {
            let closest_first = b.scope_strength().total_cmp(&a.scope_strength());
            closest_first.then(a.scope().cmp(b.scope()))
        });

        // If some will not fit, room is kept to list their titles.
        let mut titles_size = 0;
        if estimated_total_size(&items) > room.free() {
            let max_size = self.max_omitted_titles_size().min(room.free() / 3);
            titles_size = title_list_size(&items, max_size);
        }
        let titles_room = room.reserve(titles_size);

        let mut entries = Vec::new();
        let mut first_oversized = None;
        for same_scope in items.chunk_by(|a, b| a.scope() == b.scope()) {
            if estimated_total_size(same_scope) <= room.free() {
                entries.extend(self.whole_entries(same_scope, room));
                continue;
            }

            let mut rules = rule_book::most_useful(same_scope, self.focus, self.recipient);
            // Outside a conversation, an arbitrary part of a long rule file would come again with
            // every request and bury its answer. So only the related rules come, in a small share.
            if self.focus.has_intent() && !self.recipient.remembers() && rules.len() > 1 {
                rules.retain(|rule| rule.relevance > Relevance::Unrelated);
                let mut share = room.reserve(self.budget / 8);
                entries.extend(self.whole_entries(&rules, &mut share));
                room.release(share);
                continue;
            }

            entries.extend(self.best_entries(&rules, room));
            if first_oversized.is_none() {
                first_oversized = rules.into_iter().find(|rule| {
                    estimated_size(rule.indexed) > self.budget / 2 && !has_entry_for(&entries, rule)
                });
            }
        }

        // The exception: a rule that can hardly ever fit is cut, if the room would go unused.
        if let Some(rule) = first_oversized
            && room.free() >= MIN_CUT_RULE_SIZE
        {
            let mut entry = ShownItem::new(rule);
            entry.fill(room.free(), self.focus);
            if entry.says_more_than_title() && room.try_take(&entry.text()) {
                entries.push(entry);
            }
        }
        room.release(titles_room);
        entries
    }

    /// Entries for as many of `rules` as fit. Unreviewed ones must not crowd out the team's, nor
    /// wait unseen behind them, so they have a third of the room and whatever the others leave.
    fn best_entries<'r>(
        &self,
        rules: &[&'r Ranked<'a>],
        room: &mut Room,
    ) -> Vec<ShownItem<'a, 'r>> {
        let (reviewed, mut unreviewed): (Vec<_>, Vec<_>) = rules
            .iter()
            .copied()
            .partition(|rule| !rule.indexed.traits().is_unreviewed());
        // The user's own words come before an agent's, and of each the newest.
        unreviewed.sort_by(|a, b| a.indexed.by_age(b.indexed));
        unreviewed.sort_by_cached_key(|rule| !rule.indexed.is_captured());

        let mut share = room.reserve(room.free() / 3);
        let newest = self.whole_entries(&unreviewed, &mut share);
        room.release(share);
        unreviewed.retain(|rule| !has_entry_for(&newest, rule));

        let mut entries = self.whole_entries(&reviewed, room);
        entries.extend(newest);
        entries.extend(self.whole_entries(&unreviewed, room));
        entries
    }

    /// Entries for those of `items` that fit without being cut for lack of room, in order.
    fn whole_entries<'r>(
        &self,
        items: &[&'r Ranked<'a>],
        room: &mut Room,
    ) -> Vec<ShownItem<'a, 'r>> {
        let mut entries = Vec::new();
        for item in items {
            // Making an entry parses the item, so those that are plainly too long are skipped. A
            // skill's length says nothing, since it is offered in one line.
            let is_too_long = item.indexed.traits().characters() as usize > room.free();
            if is_too_long && item.indexed.kind() != Kind::Skill {
                continue;
            }
            let mut entry = ShownItem::new(item);
            entry.fill(usize::MAX, self.focus);
            if room.try_take(&entry.text()) {
                entries.push(entry);
            }
        }
        entries
    }
}

/// About the size of an item's whole entry, found without reading the item.
fn estimated_size(item: IndexedItem) -> usize {
    item.traits().characters() as usize + USUAL_HEADING_SIZE
}

fn estimated_total_size(items: &[&Ranked]) -> usize {
    items.iter().map(|item| estimated_size(item.indexed)).sum()
}
