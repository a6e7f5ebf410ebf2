//! The index's units, stored so that those of one file can be read without the rest.
//!
//! Loading the whole index takes a second or two. After a turn of three files, an
//! [`Excerpt`](super::excerpt::Excerpt) reads what it needs from here instead.

use super::units::UnitId;
use super::{CoChange, FolderTouch, WorkFilter};
use crate::index::part::{Part, PartWriter, Table, numbers, packed};
use crate::path::{Scope, WorkspacePath};
use crate::settings::Marks;
use crate::time::Timestamp;
use crate::work::Source;

/// This many of a folder's latest units are stored. The model sees half as many, after leaving out
/// those that touched only its subject.
const FOLDER_UNITS: usize = 96;

/// The tables, in the order in which they are written.
#[derive(Clone, Copy)]
enum Column {
    /// A single entry of text.
    Label,
    /// The path of each file that exists, sorted. A path's index is its file's number, and deleted
    /// files have the numbers after those.
    Files,
    /// For each of those files, its units, oldest first.
    FileUnits,
    /// The folders that directly hold a changed file, sorted. The root is the empty string.
    Folders,
    /// For each folder, its latest units, oldest first.
    FolderUnits,
    /// For each unit: its time (8 bytes), 1 for a commit or 0 for a task (1 byte), and its files.
    Units,
    /// The words that occur in paths, sorted.
    Words,
    /// For each word, the number of paths that have it. A last entry counts all paths.
    WordCounts,
    /// A single entry of JSON: the index's marks, with the files that are routine by habit.
    Marks,
}

/// A [`CoChange`] as bytes that are read in place. It holds paths and times, and no summaries.
#[derive(Clone, Debug)]
pub struct StoredHistory(Part);

/// A commit or a task, with its files by number.
pub(super) struct StoredUnit {
    pub at: Timestamp,
    pub source: Source,
    pub files: Vec<u32>,
}

impl StoredHistory {
    /// `label` is the writer's record of what this was made from. It is stored, not interpreted.
    pub fn new(index: &CoChange, label: &str) -> Self {
        let view = index.view(WorkFilter::default());
        let mut existing: Vec<_> = view.existing_files().collect();
        existing.sort_unstable_by_key(|&(_, path)| path);

        let first_deleted = existing.len() as u32;
        let mut file_numbers: Vec<_> = index.files.ids().map(|id| first_deleted + id).collect();
        for (number, &(file, _)) in existing.iter().enumerate() {
            file_numbers[file as usize] = number as u32;
        }
        let file_units = existing
            .iter()
            .map(|&(file, _)| packed(view.touches(file).iter().copied()));

        let mut folders: Vec<_> = index.folder_touches.iter().collect();
        folders.sort_unstable_by_key(|&(folder, _)| folder);

        let mut units = Vec::new();
        for unit in index.units.iter() {
            let mut entry = unit.at.seconds().to_le_bytes().to_vec();
            entry.push(u8::from(unit.source == Source::Git));
            for &file in unit.files {
                entry.extend(file_numbers[file as usize].to_le_bytes());
            }
            units.push(entry);
        }

        let vocabulary = &index.files.vocabulary;
        let mut words: Vec<_> = vocabulary.counts().collect();
        words.sort_unstable();
        let mut counts: Vec<_> = words.iter().map(|&(_, count)| count).collect();
        counts.push(vocabulary.path_count());

        let mut marks = index.files.marks.clone();
        for &(file, path) in &existing {
            if index.files[file].has_routine_habits {
                marks.routine.extend(Scope::try_from(path.clone()));
            }
        }

        let mut part = PartWriter::default();
        part.table([label]);
        part.table(existing.iter().map(|(_, path)| path.as_str()));
        part.table(file_units);
        part.table(folders.iter().map(|(folder, _)| folder.as_bytes()));
        part.table(folders.iter().map(|(_, touches)| latest_units(touches)));
        part.table(units);
        part.table(words.iter().map(|&(word, _)| word));
        part.table(counts.into_iter().map(|count| packed([count])));
        part.table([serde_json::to_vec(&marks).unwrap_or_default()]);
        Self(part.finish())
    }

    /// Reads only the end of `bytes`. Damage is found when its page is read.
    pub fn open(bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Option<Self> {
        Part::open(bytes).map(Self)
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.bytes()
    }

    pub fn label(&self) -> &str {
        self.table(Column::Label).text(0)
    }

    pub(super) fn marks(&self) -> Marks {
        let marks = serde_json::from_slice(self.table(Column::Marks).get(0)).ok();
        self.0.damaged_if_none(marks).unwrap_or_default()
    }

    pub(crate) fn unit_count(&self) -> usize {
        self.table(Column::Units).len()
    }

    /// Whether any read so far has failed.
    pub(super) fn is_damaged(&self) -> bool {
        self.0.is_damaged()
    }

    /// Returns `None` for a file that has been deleted.
    pub(super) fn path_of(&self, file: u32) -> Option<WorkspacePath> {
        let files = self.table(Column::Files);
        if file as usize >= files.len() {
            return None;
        }
        let path = files.text(file as usize).parse().ok();
        self.0.damaged_if_none(path)
    }

    /// The file's units, oldest first.
    pub(super) fn units_of(&self, file: &WorkspacePath) -> Vec<UnitId> {
        self.numbers_for(file.as_str(), Column::Files, Column::FileUnits)
    }

    /// The latest units that touched a file directly inside `folder`, oldest first.
    pub(super) fn units_in(&self, folder: &str) -> Vec<UnitId> {
        self.numbers_for(folder, Column::Folders, Column::FolderUnits)
    }

    pub(super) fn unit(&self, id: UnitId) -> Option<StoredUnit> {
        let entry = self.table(Column::Units).get(id as usize);
        self.0.damaged_if_none(parse_unit(entry))
    }

    pub(super) fn paths_with_word(&self, word: &str) -> u32 {
        let count = self.numbers_for(word, Column::Words, Column::WordCounts);
        count.first().copied().unwrap_or(0)
    }

    /// How many paths there have ever been.
    pub(super) fn path_count(&self) -> u32 {
        let words = self.table(Column::Words).len();
        let entry = self.table(Column::WordCounts).get(words);
        numbers(entry).next().unwrap_or(0)
    }

    fn table(&self, column: Column) -> Table<'_> {
        self.0.table(column as usize)
    }

    /// The entry of `values` that goes with `key` among `keys`. An unknown key has no numbers.
    fn numbers_for(&self, key: &str, keys: Column, values: Column) -> Vec<u32> {
        match self.table(keys).find(key) {
            Some(index) => numbers(self.table(values).get(index)).collect(),
            None => Vec::new(),
        }
    }
}

fn latest_units(touches: &[FolderTouch]) -> Vec<u8> {
    let start = touches.len().saturating_sub(FOLDER_UNITS);
    packed(touches[start..].iter().map(|touch| touch.unit))
}

fn parse_unit(entry: &[u8]) -> Option<StoredUnit> {
    let (seconds, rest) = entry.split_first_chunk()?;
    let (source, files) = rest.split_first()?;
    Some(StoredUnit {
        at: Timestamp::from_seconds(i64::from_le_bytes(*seconds)),
        source: if *source == 1 {
            Source::Git
        } else {
            Source::Agent
        },
        files: numbers(files).collect(),
    })
}
