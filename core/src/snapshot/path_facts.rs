//! What context needs to know about each file and folder, worked out in advance and stored as one
//! part. A hook could not load the tree and the co-change history in the time that it has.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::recent_facts::{RecentFacts, RecentWork};
use crate::cochange::{CoChange, Counts, Episode, FileHistory, Forgotten, Partner, WorkFilter};
use crate::index::part::{Part, PartWriter, Table, numbers, packed};
use crate::path::{Tree, WorkspacePath, is_within, name_of};
use crate::retrieval::{COUNTED_FILES, LivePathFacts, MAX_EPISODES, PathFacts};
use crate::time::Timestamp;

/// The tables, in the order in which they are written.
#[derive(Clone, Copy)]
enum Column {
    /// The [`key`] of every file and folder, sorted. A key's index stands for its path below.
    Paths,
    /// For each path, a [`PartnerRecord`] for each of its partners.
    Partners,
    /// For each path, its earlier names, with a NUL after each.
    Aliases,
    /// A single entry of JSON, or no entry if co-change could not be loaded.
    Episodes,
    /// Optional: for each path, the number of files below it.
    FileCounts,
    /// Optional: for each file that has been worked on, the rest of its [`FileHistory`].
    FileHistories,
}

/// The [`PathFacts`] of a snapshot. Clones share their bytes.
#[derive(Clone, Debug)]
pub struct StoredPathFacts {
    part: Part,
    /// What has changed since `part` was computed.
    recent: Option<RecentFacts>,
}

/// A path's last segment, a NUL, and the path: `a.rs\0/src/a.rs`. With the name first, files of the
/// same name are neighbours in a sorted table.
fn key(path: &str) -> String {
    [name_of(path), path].join("\0")
}

fn path_in_key(key: &str) -> Option<&str> {
    let (_name, path) = key.split_once('\0')?;
    Some(path)
}

/// A partner as four numbers: the index of its path, `shared`, `changes`, and the rest. From the
/// highest bit down, that is the score in thousandths (15 bits), `routine` (1), `recent.shared` (8)
/// and `recent.changes` (8).
type PartnerRecord = [u32; 4];

fn partner_record(partner: &Partner, path_index: usize) -> PartnerRecord {
    let score = libm::round(partner.score * 1000.0) as u32;
    let routine = u32::from(partner.routine);
    let recent = &partner.recent;
    let rest = (score << 17) | (routine << 16) | (recent.shared << 8) | recent.changes;
    [path_index as u32, partner.shared, partner.changes, rest]
}

impl Default for StoredPathFacts {
    fn default() -> Self {
        Self::new(None, &Tree::default())
    }
}

impl StoredPathFacts {
    /// Works out the answers for every path. `cochange` is `None` if it could not be loaded.
    pub fn new(cochange: Option<&CoChange>, tree: &Tree) -> Self {
        let live = LivePathFacts { cochange, tree };
        let paths: BTreeSet<_> = live.files().flat_map(WorkspacePath::ancestors).collect();
        let mut keys: Vec<_> = paths.into_iter().map(key).collect();
        keys.sort_unstable();
        let episodes = cochange
            .map(|_| serde_json::to_vec(&live.episodes()).expect("episodes are always valid JSON"));

        let (partners, history) = cochange_tables(&keys, cochange);

        let mut part = PartWriter::default();
        part.table(&keys);
        part.table(partners);
        part.table(aliases_table(&keys, live));
        part.table(episodes);
        part.table(keys.iter().map(|key| file_count_entry(key, live)));
        part.table(history);
        Self::from_parts(part.finish(), None)
    }

    /// Takes in a few tasks at a cost that does not depend on the workspace's size. Returns `None`
    /// if the facts have to be computed again instead.
    pub fn updated(&self, work: RecentWork, now: Timestamp) -> Option<Self> {
        if !work.is_slight(self.table(Column::Paths).len()) {
            return None;
        }
        Some(Self {
            part: self.part.clone(),
            recent: Some(RecentFacts::new(work, self.recent.as_ref(), now)?),
        })
    }

    /// False if these facts have been [updated](Self::updated) since they were computed.
    pub fn is_exact(&self) -> bool {
        self.recent.is_none()
    }

    /// The facts as they were computed, which an update leaves alone.
    pub fn part(&self) -> &Part {
        &self.part
    }

    pub(super) fn recent_part(&self) -> Option<&Part> {
        self.recent.as_ref().map(|recent| &recent.0)
    }

    pub(super) fn from_parts(part: Part, recent: Option<Part>) -> Self {
        let recent = recent.map(RecentFacts);
        Self { part, recent }
    }

    /// Answers [`View::forgotten`](crate::cochange::View::forgotten) without the history.
    pub fn forgotten(&self, paths: &[WorkspacePath]) -> Vec<Forgotten> {
        if self
            .part
            .optional_table(Column::FileHistories as usize)
            .is_none()
        {
            return Forgotten::by_partners(paths, |path| self.partners(path));
        }
        Forgotten::in_change(paths, |path| self.file_history(path))
    }

    fn file_history(&self, path: &WorkspacePath) -> Option<FileHistory> {
        if let Some(history) = self
            .recent
            .as_ref()
            .and_then(|recent| recent.file_history(path))
        {
            return Some(history);
        }
        let bytes = self.table(Column::FileHistories).get(self.index_of(path)?);
        if bytes.is_empty() {
            return None;
        }
        let history = FileHistory::from_bytes(bytes, self.computed_partners(path));
        self.part.damaged_if_none(history)
    }

    fn computed_partners(&self, path: &WorkspacePath) -> Vec<Partner> {
        let numbers = self.numbers_of(Column::Partners, path);
        let (records, _) = numbers.as_chunks();
        records
            .iter()
            .filter_map(|record| self.read_partner(*record, path))
            .collect()
    }

    /// Every file and folder.
    pub fn paths(&self) -> Vec<WorkspacePath> {
        let indexes = 0..self.table(Column::Paths).len();
        let mut paths: Vec<_> = indexes.filter_map(|index| self.path_at(index)).collect();
        paths.extend(self.new_paths(|_| true));
        paths
    }

    /// The files and folders that the latest tasks have created, as far as `is_wanted` picks them.
    fn new_paths(&self, is_wanted: impl Fn(&str) -> bool) -> BTreeSet<WorkspacePath> {
        let files = self.recent.iter().flat_map(RecentFacts::files);
        let mut paths = BTreeSet::new();
        for file in files {
            let wanted = file.ancestors().filter(|path| is_wanted(path));
            paths.extend(wanted.filter_map(|path| path.parse::<WorkspacePath>().ok()));
        }
        paths.retain(|path| self.index_of(path).is_none());
        paths
    }

    fn table(&self, column: Column) -> Table<'_> {
        self.part.table(column as usize)
    }

    fn path_at(&self, index: usize) -> Option<WorkspacePath> {
        let key = self.table(Column::Paths).text(index);
        let path = path_in_key(key).and_then(|path| path.parse().ok());
        self.part.damaged_if_none(path)
    }

    fn index_of(&self, path: &WorkspacePath) -> Option<usize> {
        self.table(Column::Paths).find(&key(path.as_str()))
    }

    /// The numbers that `column` has for `path`. An unknown path has none.
    fn numbers_of(&self, column: Column, path: &WorkspacePath) -> Vec<u32> {
        match self.index_of(path) {
            Some(index) => numbers(self.table(column).get(index)).collect(),
            None => Vec::new(),
        }
    }

    fn read_partner(&self, record: PartnerRecord, of: &WorkspacePath) -> Option<Partner> {
        let [path_index, shared, changes, rest] = record;
        Some(Partner {
            path: self.path_at(path_index as usize)?,
            score: f64::from(rest >> 17) / 1000.0,
            shared,
            changes,
            recent: Counts {
                shared: (rest >> 8) & 0xFF,
                changes: rest & 0xFF,
            },
            routine: (rest >> 16) & 1 == 1,
            of: of.clone(),
            established: true,
        })
    }

    /// For path facts from an earlier release, which have no counts. This is slower than reading a
    /// count, and includes folders.
    fn count_paths_below(&self, folder: &WorkspacePath) -> usize {
        let keys = self.table(Column::Paths);
        (0..keys.len())
            .filter_map(|index| path_in_key(keys.text(index)))
            .filter(|path| *path != folder.as_str() && is_within(path, folder.as_str()))
            .take(COUNTED_FILES)
            .count()
    }
}

fn index_among(keys: &[String], path: &WorkspacePath) -> Option<usize> {
    keys.binary_search(&key(path.as_str())).ok()
}

/// Returns the entries of [`Column::Partners`] and of [`Column::FileHistories`].
fn cochange_tables(keys: &[String], cochange: Option<&CoChange>) -> (Vec<Vec<u8>>, Vec<Vec<u8>>) {
    let mut partner_entries = vec![Vec::new(); keys.len()];
    let mut history_entries = partner_entries.clone();
    let Some(cochange) = cochange else {
        return (partner_entries, history_entries);
    };
    let view = cochange.view(WorkFilter::default());
    for (path, mut history) in view.all_established() {
        let Some(index) = index_among(keys, &path) else {
            continue;
        };
        let mut records = Vec::new();
        history.retain(|partner| {
            let path_index = index_among(keys, &partner.path);
            records.extend(path_index.map(|path_index| partner_record(partner, path_index)));
            path_index.is_some()
        });
        partner_entries[index] = packed(records.into_iter().flatten());
        if view.has_file(&path) {
            history_entries[index] = history.to_bytes();
        }
    }
    (partner_entries, history_entries)
}

fn aliases_table(keys: &[String], live: LivePathFacts) -> Vec<String> {
    let mut entries = vec![String::new(); keys.len()];
    for file in live.files() {
        if let Some(index) = index_among(keys, file) {
            let aliases = live.aliases(file);
            entries[index] = aliases.iter().map(|alias| format!("{alias}\0")).collect();
        }
    }
    entries
}

fn file_count_entry(key: &str, live: LivePathFacts) -> Vec<u8> {
    let path = path_in_key(key).and_then(|path| path.parse().ok());
    let count = path.map_or(0, |path| live.files_in(&path));
    packed([count as u32])
}

impl PathFacts for StoredPathFacts {
    fn has_cochange(&self) -> bool {
        self.table(Column::Episodes).len() > 0
    }

    fn partners(&self, path: &WorkspacePath) -> Vec<Partner> {
        if let Some(recent) = &self.recent
            && let Some(partners) = recent.partners(path)
        {
            return partners;
        }
        self.computed_partners(path)
    }

    fn aliases(&self, path: &WorkspacePath) -> Vec<WorkspacePath> {
        let Some(index) = self.index_of(path) else {
            return Vec::new();
        };
        let aliases = self.table(Column::Aliases).text(index);
        aliases
            .split_terminator('\0')
            .filter_map(|alias| self.part.damaged_if_none(alias.parse().ok()))
            .collect()
    }

    fn named(&self, name: &str) -> Vec<WorkspacePath> {
        let prefix = [name, "\0"].concat();
        let indexes = self.table(Column::Paths).starting_with(&prefix);
        let mut paths = self.new_paths(|path| name_of(path) == name);
        paths.extend(indexes.filter_map(|index| self.path_at(index)));
        paths.into_iter().collect()
    }

    fn files_in(&self, folder: &WorkspacePath) -> usize {
        if self
            .part
            .optional_table(Column::FileCounts as usize)
            .is_none()
        {
            return self.count_paths_below(folder);
        }
        let numbers = self.numbers_of(Column::FileCounts, folder);
        numbers.first().map_or(0, |&count| count as usize)
    }

    fn episodes(&self) -> Cow<'_, [Episode]> {
        if !self.has_cochange() {
            return Cow::default();
        }
        let json = self.table(Column::Episodes).text(0);
        let earlier = serde_json::from_str::<Vec<Episode>>(json).ok();
        let earlier = self.part.damaged_if_none(earlier).unwrap_or_default();
        let latest = self.recent.iter().flat_map(RecentFacts::episodes);
        latest.chain(earlier).take(MAX_EPISODES).collect()
    }
}
