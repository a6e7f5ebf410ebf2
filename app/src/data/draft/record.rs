//! What a draft remembers besides its text, and how that lets it follow a purge.

use pathlore_core::item::{Erasure, Item};
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::time::Timestamp;
use serde::{Deserialize, Serialize};

use super::Draft;
use crate::data::purges::{PurgeNews, Sources};

/// A draft remembers this many of its refused saves. Each is as large as the draft itself.
const MAX_REFUSED: usize = 3;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DraftRecord {
    /// The draft's latest refused saves, as its conflict holds them.
    refused: Vec<Item>,
    /// How many of the item's purges the draft has caught up with.
    pub(super) purges_seen: Option<usize>,
    pub purge: PurgeEffect,
    pub stored_at: Option<Timestamp>,
}

/// What purges have meant for a draft. A later variant outweighs an earlier one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum PurgeEffect {
    #[default]
    None,
    /// The secret has been taken out.
    Erased,
    /// The secret may still be there, and the author has asked to see the text and look for it.
    BeingChecked,
    /// The secret may still be there, so the text must be neither shown nor saved.
    Hidden,
}

impl Draft {
    /// Remembers that a save of this draft now waits in `conflict`.
    pub(crate) fn note_refusal(&mut self, conflict: &Conflict) {
        let refused = &mut self.record.refused;
        // Only one conflict is asked about, so the texts of an earlier one would never be erased.
        if self.conflict.replace(conflict.id.clone()).as_ref() != Some(&conflict.id) {
            refused.clear();
        }
        // The conflict keeps only the latest of several saves with the same text.
        refused.retain(|earlier| earlier.content != conflict.mine.content);
        refused.insert(0, conflict.mine.clone());
        refused.truncate(MAX_REFUSED);
    }

    /// Makes this a draft of `saved`, which an earlier state of it has become.
    pub(crate) fn note_save(&mut self, saved: Item) {
        self.base = Some(saved);
        self.conflict = None;
        self.record.refused.clear();
    }

    /// The server's texts that this draft was made from. A new item has none.
    pub(crate) fn sources(&self) -> Option<Sources> {
        let mut texts = vec![self.base.clone()?];
        texts.extend_from_slice(&self.record.refused);
        Some(Sources {
            texts,
            conflict: self.conflict.clone(),
            purges_seen: self.record.purges_seen,
        })
    }

    /// Whether [`Self::catch_up`] would change anything.
    pub(crate) fn is_behind(&self, news: &PurgeNews) -> bool {
        let texts = self.base.iter().chain(&self.record.refused);
        self.record.purges_seen != Some(news.count) || !texts.eq(&news.texts)
    }

    /// Takes the server's texts as they are now, and erases from the fields what it has erased.
    pub(crate) fn catch_up(&mut self, news: PurgeNews) {
        let was_untouched = self
            .base
            .as_ref()
            .is_some_and(|base| self.says(&base.content));
        let mut texts = news.texts.into_iter();
        let Some(base) = texts.next() else {
            return;
        };
        self.record.refused = texts.collect();
        self.record.purges_seen = Some(news.count);

        if let Some(erasure) = news.erasure {
            let mut effect = PurgeEffect::Erased;
            if was_untouched {
                self.fill_with(base.content.clone());
            } else {
                self.erase(&erasure);
                // No field shows the source, so it holds nothing that was typed.
                self.content.source.clone_from(&base.content.source);
                if !erasure.is_complete() {
                    effect = PurgeEffect::Hidden;
                }
            }
            self.record.purge = self.record.purge.max(effect);
        }
        self.base = Some(base);
    }

    /// Erases from all the fields.
    pub(crate) fn erase(&mut self, erasure: &Erasure) {
        erasure.apply(&mut self.content);
        erasure.apply_to_text(&mut self.paths);
        erasure.apply_to_text(&mut self.requires);
        // As on the server, a pattern goes whole. The placeholder would be a character class.
        let patterns: Vec<_> = self
            .forbid
            .lines()
            .filter(|line| !erasure.changes(line))
            .collect();
        self.forbid = patterns.join("\n");
    }
}
