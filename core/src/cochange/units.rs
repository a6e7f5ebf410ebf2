//! Compact storage for units.
//!
//! A question visits hundreds of units and spends most of its time fetching them from memory. So
//! the records are small, and the file lists of all units share one vector.

use super::FileId;
use super::folders::LocationId;
use crate::time::Timestamp;
use crate::work::{Source, WorkUnit};

/// A unit's position in the order of recording, which may differ from the order of time.
pub(super) type UnitId = u32;

/// A commit or a logged task, borrowed from [`Units`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit<'a> {
    pub id: UnitId,
    pub at: Timestamp,
    pub source: Source,
    pub files: &'a [FileId],
}

impl Unit<'_> {
    /// Orders units by time. At equal times, a task comes before the commit that it became.
    pub(super) fn sort_key(self) -> (Timestamp, Source, UnitId) {
        (self.at, self.source, self.id)
    }
}

/// One file of a unit, with where it was at the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Touch {
    pub file: FileId,
    pub location: LocationId,
}

/// The stored form of a [`Unit`].
#[derive(Clone, Debug)]
struct PackedUnit {
    at: Timestamp,
    /// Where the unit's files begin in [`Units::files`].
    start: u32,
    file_count: u8,
    source: Source,
}

/// How the sender described a unit. Ranking never reads this, so it is stored apart.
#[derive(Clone, Debug)]
pub(super) struct Label {
    pub id: Option<Box<str>>,
    pub summary: Option<Box<str>>,
}

/// All units that pair files, which excludes empty and bulk ones.
#[derive(Clone, Debug, Default)]
pub(super) struct Units {
    packed: Vec<PackedUnit>,
    files: Vec<FileId>,
    /// One for each of `files`. Ranking a file never reads these, so they are stored apart.
    locations: Vec<LocationId>,
    labels: Vec<Label>,
    /// Whether any unit has a summary. Commits that are read from git have none.
    pub has_summaries: bool,
}

impl Units {
    pub(super) fn len(&self) -> usize {
        self.packed.len()
    }

    /// Appends a unit. It must not be bulk, so that its number of files fits in a byte.
    pub(super) fn push(&mut self, source: Source, unit: &WorkUnit, touches: &[Touch]) -> UnitId {
        let id = self.len() as UnitId;
        self.packed.push(PackedUnit {
            at: unit.at,
            start: self.files.len() as u32,
            file_count: touches.len() as u8,
            source,
        });
        for touch in touches {
            self.files.push(touch.file);
            self.locations.push(touch.location);
        }
        self.has_summaries |= unit.summary.is_some();
        self.labels.push(Label {
            id: unit.id.as_deref().map(Box::from),
            summary: unit.summary.as_deref().map(Box::from),
        });
        id
    }

    pub(super) fn get(&self, id: UnitId) -> Unit<'_> {
        let packed = &self.packed[id as usize];
        Unit {
            id,
            at: packed.at,
            source: packed.source,
            files: &self.files[packed.start as usize..][..packed.file_count.into()],
        }
    }

    pub(super) fn touches(&self, id: UnitId) -> impl Iterator<Item = Touch> {
        let count = self.packed[id as usize].file_count.into();
        (0..count).map(move |position| self.touch(id, position))
    }

    /// `position` counts among the unit's files.
    pub(super) fn touch(&self, id: UnitId, position: usize) -> Touch {
        let index = self.packed[id as usize].start as usize + position;
        Touch {
            file: self.files[index],
            location: self.locations[index],
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Unit<'_>> {
        (0..self.len() as UnitId).map(|id| self.get(id))
    }

    pub(super) fn label(&self, id: UnitId) -> &Label {
        &self.labels[id as usize]
    }

    /// Replaces `old` with `new` among the unit's files, without listing `new` twice. The unit must
    /// contain `old`, so the list never grows and can be rewritten in place.
    pub(super) fn replace_file(&mut self, id: UnitId, old: FileId, new: FileId) {
        let (replaced, mut touches): (Vec<Touch>, Vec<Touch>) = self
            .touches(id)
            .partition(|touch| touch.file == old || touch.file == new);
        if let Some(&Touch { location, .. }) = replaced.first() {
            touches.push(Touch {
                file: new,
                location,
            });
        }

        let packed = &mut self.packed[id as usize];
        packed.file_count = touches.len() as u8;
        for (position, touch) in (packed.start as usize..).zip(touches) {
            self.files[position] = touch.file;
            self.locations[position] = touch.location;
        }
    }
}

/// A set of units, stored as one bit for each unit in the index.
#[derive(Debug, Default)]
pub(super) struct UnitSet(Vec<u64>);

impl UnitSet {
    pub(super) fn new(units: &Units, members: impl IntoIterator<Item = UnitId>) -> Self {
        let mut words = vec![0; units.len().div_ceil(64)];
        for unit in members {
            words[unit as usize / 64] |= 1 << (unit % 64);
        }
        Self(words)
    }

    /// The units, in the order of recording.
    pub(super) fn members(&self) -> Vec<UnitId> {
        let mut members = Vec::new();
        for (position, &word) in self.0.iter().enumerate() {
            let mut rest = word;
            while rest != 0 {
                members.push(position as UnitId * 64 + rest.trailing_zeros());
                rest &= rest - 1;
            }
        }
        members
    }

    pub(super) fn contains(&self, unit: UnitId) -> bool {
        self.0
            .get(unit as usize / 64)
            .is_some_and(|word| (word >> (unit % 64)) & 1 == 1)
    }
}
