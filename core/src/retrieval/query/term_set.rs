//! A set of a query's terms that fits in one machine word.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// A set of positions in [`Query::terms`](super::Query::terms), with one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::retrieval) struct TermSet(u64);

impl TermSet {
    /// The most terms that a query can have.
    pub(crate) const CAPACITY: usize = u64::BITS as usize;
    pub(crate) const EMPTY: Self = Self(0);
    pub(crate) const ALL: Self = Self(u64::MAX);

    pub(crate) fn insert(&mut self, position: usize) {
        self.0 |= 1 << position;
    }

    /// Like [`insert`](Self::insert) under an `if`, but without a branch.
    #[inline(always)]
    pub(crate) fn insert_if(&mut self, condition: bool, position: usize) {
        self.0 |= u64::from(condition) << position;
    }

    pub(crate) fn contains(self, position: usize) -> bool {
        self.0 & (1 << position) != 0
    }

    pub(crate) fn contains_all(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(crate) fn len(self) -> u32 {
        self.0.count_ones()
    }
}

impl BitOr for TermSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for TermSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for TermSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for TermSet {
    type Output = Self;

    /// The terms of `self` that are not in `other`.
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
