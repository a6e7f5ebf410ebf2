//! A file's established partners, and which of its latest changes each took part in.
//!
//! This is all that [`Forgotten`](super::Forgotten) needs, and it is small enough for a snapshot.
//! So a hook judges a change exactly as the index does.

use super::Partner;
use crate::index::part::{numbers, packed};

/// This many of a file's latest changes are kept: one for each bit of a [`ChangeSet`].
pub(super) const LATEST_CHANGES: usize = 32;

/// Some of a file's latest changes. The lowest bit stands for the newest.
pub(super) type ChangeSet = u32;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FileHistory {
    /// Best first.
    pub partners: Vec<Partner>,
    /// For each partner, the changes that included it.
    pub(super) shared: Vec<ChangeSet>,
    /// The number of files in each of the latest changes, newest first.
    pub(super) sizes: Vec<u8>,
    /// How many of the newest changes are tasks that were logged since the file's last commit.
    pub(super) uncommitted: u8,
}

impl FileHistory {
    /// Writes all but the partners: two bytes for `uncommitted` and the number of sizes, the sizes,
    /// and then `shared`.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let counts = [self.uncommitted, self.sizes.len() as u8];
        [
            &counts[..],
            &self.sizes,
            &packed(self.shared.iter().copied()),
        ]
        .concat()
    }

    pub(crate) fn from_bytes(bytes: &[u8], partners: Vec<Partner>) -> Option<Self> {
        let (&[uncommitted, count], rest) = bytes.split_first_chunk()?;
        let (sizes, shared) = rest.split_at_checked(count.into())?;
        let shared: Vec<_> = numbers(shared).collect();
        let is_sound = shared.len() == partners.len() && sizes.len() <= LATEST_CHANGES;
        is_sound.then(|| Self {
            partners,
            shared,
            sizes: sizes.to_vec(),
            uncommitted,
        })
    }

    /// Keeps only the partners that `is_kept` picks.
    pub(crate) fn retain(&mut self, mut is_kept: impl FnMut(&Partner) -> bool) {
        let partners = std::mem::take(&mut self.partners);
        let pairs = partners.into_iter().zip(std::mem::take(&mut self.shared));
        (self.partners, self.shared) = pairs.filter(|(partner, _)| is_kept(partner)).unzip();
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&Partner, ChangeSet)> {
        self.partners.iter().zip(self.shared.iter().copied())
    }

    /// Leaves out the newest uncommitted tasks that touched no partner outside a change. They are
    /// probably that very change, as a hook logged it, and must not vouch for it.
    pub(super) fn leave_out_own_tasks(&mut self, is_in_change: impl Fn(&Partner) -> bool) {
        let outside = self.iter().filter(|(partner, _)| !is_in_change(partner));
        let with_others = outside.fold(0, |all, (_, shared)| all | shared);
        let count = with_others
            .trailing_zeros()
            .min(self.uncommitted.into())
            .min(self.sizes.len().saturating_sub(1) as u32);

        self.sizes.drain(..count as usize);
        for (partner, shared) in self.partners.iter_mut().zip(&mut self.shared) {
            *shared >>= count;
            partner.changes = partner.changes.saturating_sub(count);
            partner.recent.changes = partner.recent.changes.saturating_sub(count);
        }
    }
}

pub(super) fn includes(changes: ChangeSet, position: usize) -> bool {
    (changes >> position) & 1 == 1
}
