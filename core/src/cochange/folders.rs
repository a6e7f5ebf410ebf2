//! Tracks each folder's identity across its moves, and where each change was made at the time.
//!
//! A folder's history is what happened in it. So it keeps the changes of a file that has since been
//! deleted or moved out, and does not gain the earlier changes of one that has moved in. Git knows
//! only files, so a folder counts as moved when most of its files go to one new folder, and none
//! stays behind.
//!
//! That can be wrong. The index knows only the files that some unit has edited, and a move that an
//! agent logged may never be merged. So a doubtful move is undone if a commit edits the old folder.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::UnitId;
use super::files::PathChange;
use crate::path::{FOLDER_MOVE_DAYS, WorkspacePath};
use crate::time::Timestamp;
use crate::work::Source;

/// A move of fewer files than this is doubtful, since the folder may have others.
const FILES_TO_BE_SURE: u32 = 3;

type FolderId = u32;
pub(super) type LocationId = u32;

#[derive(Clone, Debug)]
struct Folder {
    first_path: WorkspacePath,
    /// Each later path, with the time since which the folder has had it.
    moves: Vec<(Timestamp, WorkspacePath)>,
}

impl Folder {
    /// The folder's path at a time, or by default its latest.
    fn path_at(&self, at: Option<Timestamp>) -> &WorkspacePath {
        let mut moves = self.moves.iter();
        let latest = moves.rfind(|(since, _)| at.is_none_or(|at| *since <= at));
        latest.map_or(&self.first_path, |(_, path)| path)
    }
}

/// A folder, within the folders that held it for a time. A folder that moves gets another location,
/// so its earlier changes stay in the history of the folders that it has left.
#[derive(Clone, Debug)]
pub(super) struct Location {
    folder: FolderId,
    /// Always a lower id than this location's own.
    parent: Option<LocationId>,
    /// The units that edited a file directly inside it, in the order of recording.
    pub units: Vec<UnitId>,
}

/// The files of one folder that have gone to another, which was empty until then.
#[derive(Clone, Debug)]
struct MoveUnderWay {
    to: WorkspacePath,
    since: Timestamp,
    files_at_start: u32,
    files_moved: u32,
}

/// A folder's move that is undone if the default branch goes on editing the old path.
#[derive(Clone, Debug)]
struct DoubtfulMove {
    from: WorkspacePath,
    at: Timestamp,
    files_moved: u32,
    /// The folder and those below it, each with the number of moves that it has made with this one.
    folders: Vec<(FolderId, usize)>,
    /// The locations from this one on were made after the move.
    next_location: usize,
}

/// Every folder that the index has seen, including those that are gone.
#[derive(Clone, Debug, Default)]
pub(super) struct Folders {
    all: Vec<Folder>,
    /// A path has several folders if one has moved to where another once was.
    by_path: BTreeMap<WorkspacePath, Vec<FolderId>>,
    locations: Vec<Location>,
    current_locations: HashMap<WorkspacePath, LocationId>,
    /// For each path that a folder has left: when it did, and its location until then.
    former_locations: HashMap<WorkspacePath, Vec<(Timestamp, LocationId)>>,
    /// How many files there are below each folder.
    file_counts: HashMap<Box<str>, u32>,
    /// By the path that the files are leaving.
    moves_under_way: HashMap<WorkspacePath, Vec<MoveUnderWay>>,
    doubtful_moves: Vec<DoubtfulMove>,
}

impl Folders {
    pub(super) fn location(&self, id: LocationId) -> &Location {
        &self.locations[id as usize]
    }

    pub(super) fn location_count(&self) -> usize {
        self.locations.len()
    }

    /// Returns the location of a change that was made in `folder` at the given time.
    pub(super) fn locate(&mut self, folder: &WorkspacePath, at: Timestamp) -> LocationId {
        // Work can arrive after the commit that moved its folder.
        let mut former = self.former_locations.get(folder).into_iter().flatten();
        match former.find(|(until, _)| at < *until) {
            Some(&(_, location)) => location,
            None => self.current_location(folder),
        }
    }

    pub(super) fn add_unit(&mut self, location: LocationId, unit: UnitId) {
        let units = &mut self.locations[location as usize].units;
        if units.last() != Some(&unit) {
            units.push(unit);
        }
    }

    /// Returns, for each path that a folder had at a time, that folder's locations and those below
    /// them, sorted.
    pub(super) fn locations_below(&self, at: Option<Timestamp>) -> HashMap<&str, Vec<LocationId>> {
        let mut below: HashMap<&str, Vec<LocationId>> = HashMap::default();
        for id in 0..self.locations.len() as LocationId {
            let holders = std::iter::successors(Some(id), |&inner| self.location(inner).parent);
            for holder in holders {
                let path = self.path_of(holder, at).as_str();
                let locations = below.entry(path).or_default();
                if locations.last() != Some(&id) {
                    locations.push(id);
                }
            }
        }
        below
    }

    /// The path that a location's folder had at a time, or by default its latest.
    pub(super) fn path_of(&self, location: LocationId, at: Option<Timestamp>) -> &WorkspacePath {
        self.all[self.location(location).folder as usize].path_at(at)
    }

    /// Returns the path that the folder which is now at `path` had at an earlier time.
    pub(super) fn earlier_path(
        &self,
        path: &WorkspacePath,
        at: Timestamp,
    ) -> Option<&WorkspacePath> {
        let &folder = self.by_path.get(path)?.first()?;
        Some(self.all[folder as usize].path_at(Some(at)))
    }

    /// Takes in the files that one unit created, renamed and deleted, and moves the folders that it
    /// finished moving.
    pub(super) fn follow(&mut self, changes: &[PathChange], source: Source, at: Timestamp) {
        for change in changes {
            if let (Some(old), Some(new)) = (&change.old, &change.new) {
                self.note_rename(old, new, at);
            }
        }

        let mut emptied = Vec::new();
        for change in changes {
            for folder in change.new.iter().flat_map(|new| new.ancestors().skip(1)) {
                *self.file_counts.entry(folder.into()).or_default() += 1;
            }
        }
        for old in changes.iter().filter_map(|change| change.old.as_ref()) {
            for depth in 0..old.depth() {
                let folder = old.truncated(depth);
                let count = self.file_counts.entry(folder.as_str().into()).or_default();
                *count = count.saturating_sub(1);
                if *count == 0 {
                    emptied.push(folder);
                }
            }
        }

        // A subfolder goes first, since it may be going elsewhere than the folder around it.
        emptied.sort_by_key(|folder| Reverse(folder.depth()));
        for from in emptied {
            let moves = self.moves_under_way.remove(&from).unwrap_or_default();
            let finished = moves.into_iter().find(|one| {
                one.files_moved * 2 > one.files_at_start
                    && at.days_since(one.since) <= FOLDER_MOVE_DAYS
                    && self.file_count(&one.to) > 0
            });
            let Some(MoveUnderWay {
                to, files_moved, ..
            }) = finished
            else {
                continue;
            };

            let folders = self.move_folder(&from, &to, at);
            if source == Source::Agent || files_moved < FILES_TO_BE_SURE {
                self.doubtful_moves.push(DoubtfulMove {
                    from,
                    at,
                    files_moved,
                    folders,
                    next_location: self.locations.len(),
                });
            }
        }
    }

    /// Notes that a commit has renamed the file at `old`, which settles a logged move of its folder.
    pub(super) fn confirm_move(&mut self, old: &WorkspacePath) {
        self.doubtful_moves
            .retain(|one| one.files_moved < FILES_TO_BE_SURE || !one.from.contains(old));
    }

    /// Notes that a commit has edited `file`, which undoes the doubtful moves of its folders.
    pub(super) fn undo_moves_around(&mut self, file: &WorkspacePath, at: Timestamp) {
        let is_wrong = |one: &DoubtfulMove| one.at < at && one.from.contains(file);
        while let Some(position) = self.doubtful_moves.iter().rposition(is_wrong) {
            let wrong = self.doubtful_moves.remove(position);
            for &(folder, moves) in &wrong.folders {
                // One that has moved on since stays where it is.
                if self.all[folder as usize].moves.len() == moves {
                    self.move_back(folder, wrong.next_location);
                }
            }
        }
    }

    /// Takes back a folder's last move. What has happened at its new path since goes to another.
    fn move_back(&mut self, folder: FolderId, next_location: usize) {
        let Some((_, new)) = self.all[folder as usize].moves.pop() else {
            return;
        };
        let successor = self.add_folder(&new);
        for location in &mut self.locations[next_location..] {
            if location.folder == folder {
                location.folder = successor;
            }
        }
        self.by_path
            .entry(new)
            .or_default()
            .retain(|&other| other != folder);
        let old = self.all[folder as usize].path_at(None).clone();
        self.by_path.entry(old).or_default().insert(0, folder);
    }

    fn add_folder(&mut self, path: &WorkspacePath) -> FolderId {
        let id = self.all.len() as FolderId;
        self.all.push(Folder {
            first_path: path.clone(),
            moves: Vec::new(),
        });
        self.by_path.entry(path.clone()).or_default().push(id);
        id
    }

    /// Counts a rename toward each folder's move that it may be part of. That of `a/b/x` to
    /// `c/b/x` may be part of a move of `a/b` to `c/b`, and of `a` to `c`.
    fn note_rename(&mut self, old: &WorkspacePath, new: &WorkspacePath, at: Timestamp) {
        let mut from = old.folder();
        let mut to = new.folder();
        while from != to && !from.is_root() && !to.is_root() {
            let files_at_start = self.file_count(&from);
            let is_vacant = self.file_count(&to) == 0;
            let moves = self.moves_under_way.entry(from.clone()).or_default();
            moves.retain(|one| at.days_since(one.since) <= FOLDER_MOVE_DAYS);
            if let Some(known) = moves.iter_mut().find(|one| one.to == to) {
                known.files_moved += 1;
            } else if is_vacant {
                moves.push(MoveUnderWay {
                    to: to.clone(),
                    since: at,
                    files_at_start,
                    files_moved: 1,
                });
            }

            if from.name() != to.name() {
                break;
            }
            from = from.folder();
            to = to.folder();
        }
    }

    fn file_count(&self, folder: &WorkspacePath) -> u32 {
        self.file_counts.get(folder.as_str()).copied().unwrap_or(0)
    }

    /// Moves a folder with all that are below it, whether or not they still hold files. Returns them
    /// as [`DoubtfulMove::folders`] has them.
    fn move_folder(
        &mut self,
        from: &WorkspacePath,
        to: &WorkspacePath,
        at: Timestamp,
    ) -> Vec<(FolderId, usize)> {
        let mut moved = Vec::new();
        let moving: Vec<_> = self
            .by_path
            .range(from.clone()..)
            .map(|(path, _)| path)
            .take_while(|path| path.as_str().starts_with(from.as_str()))
            .filter(|path| from.contains(path))
            .cloned()
            .collect();
        for old in moving {
            let Ok(new) = to.join(&old.as_str()[from.as_str().len()..]) else {
                continue;
            };
            let mut folders = self.by_path.remove(&old).unwrap_or_default();
            for &folder in &folders {
                let moves = &mut self.all[folder as usize].moves;
                moves.push((at, new.clone()));
                moved.push((folder, moves.len()));
            }
            folders.extend(self.by_path.remove(&new).unwrap_or_default());
            self.current_locations.remove(&new);
            self.by_path.insert(new, folders);

            if let Some(location) = self.current_locations.remove(&old) {
                let former = self.former_locations.entry(old).or_default();
                former.push((at, location));
            }
        }
        moved
    }

    fn current_location(&mut self, path: &WorkspacePath) -> LocationId {
        if let Some(&location) = self.current_locations.get(path) {
            return location;
        }

        let mut parent = None;
        if !path.is_root() {
            parent = Some(self.current_location(&path.folder()));
        }
        let known = self.by_path.get(path).and_then(|folders| folders.first());
        let folder = known.copied().unwrap_or_else(|| self.add_folder(path));

        let id = self.locations.len() as LocationId;
        self.locations.push(Location {
            folder,
            parent,
            units: Vec::new(),
        });
        self.current_locations.insert(path.clone(), id);
        id
    }
}
