//! Moves an item's scopes when the default branch renames the files or folders that they name.
//!
//! A *pin* is a scope together with the time since which the item has had it. Only later renames
//! move a pin: a rule pinned on `a.rs` today is not about the `a.rs` that was renamed last year.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Scope, Tree, WorkspacePath};
use crate::time::Timestamp;

/// A folder may be moved over several commits, which can be this many days apart.
pub(crate) const FOLDER_MOVE_DAYS: f64 = 30.0;

/// The renames and deletions of one commit.
#[derive(Clone, Debug)]
pub struct Moves {
    /// When the commit reached the default branch.
    pub landed: Timestamp,
    /// From each old name to the new one.
    pub renamed: BTreeMap<WorkspacePath, WorkspacePath>,
    pub deleted: Vec<WorkspacePath>,
}

impl Moves {
    /// The moves that undo the renames of commits (oldest first) that a force-push has `dropped`.
    /// A rename is not undone if `tree` still has its new name.
    pub fn undoing(dropped: &[Self], tree: &Tree) -> Vec<Self> {
        // All are dated as the latest, which is the date of a pin that followed them to the end.
        let latest = dropped.iter().map(|moves| moves.landed).max();
        let undo = |moves: &Self| Self {
            landed: latest.unwrap_or_default(),
            renamed: moves
                .renamed
                .iter()
                .filter(|(_, new)| !tree.has_file(new))
                .map(|(old, new)| (new.clone(), old.clone()))
                .collect(),
            deleted: Vec::new(),
        };
        dropped.iter().rev().map(undo).collect()
    }

    /// The paths at which the commit left no file.
    pub fn vacated(&self) -> impl Iterator<Item = &WorkspacePath> {
        self.renamed.keys().chain(&self.deleted)
    }
}

/// For each of an item's scopes, the time since which the item has had it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PinTimes(BTreeMap<WorkspacePath, Timestamp>);

impl PinTimes {
    /// The pins after the item is saved with `scopes`. A scope that stays keeps its date.
    pub fn saved(&self, scopes: &[Scope], now: Timestamp) -> Self {
        let pin = |scope: &Scope| (scope.spelling().clone(), self.since(scope).unwrap_or(now));
        Self(scopes.iter().map(pin).collect())
    }

    /// Works out the pins that an old revision had, so that following them takes a restored
    /// revision to where its files are now.
    ///
    /// `revisions` gives the scopes and the time of each revision up to that one, oldest first.
    pub fn restored(
        revisions: impl IntoIterator<Item = (Vec<Scope>, Timestamp)>,
        tree: &Tree,
    ) -> Self {
        let mut pins = Self::default();
        let mut created = None;
        for (scopes, saved_at) in revisions {
            pins = pins.saved(&scopes, saved_at);
            created.get_or_insert(saved_at);
        }

        // A rename can land before a revision is saved, and be read only after it. So a pin on a
        // path that is gone follows every rename in the item's life.
        for (path, since) in &mut pins.0 {
            if !tree.has(path) {
                *since = created.unwrap_or(*since);
            }
        }
        pins
    }

    /// Replaces the dates that are after `now`, which a wrong clock gave and which no rename would
    /// be newer than.
    ///
    /// The true date is unknown, so the tree decides: a pin on a path that is gone follows the last
    /// rename of that path in `history`, or for a folder, the move that emptied it.
    pub fn corrected(&self, now: Timestamp, history: &[Moves], tree: &Tree) -> Self {
        let mut pins = self.clone();
        for (path, since) in &mut pins.0 {
            if *since > now && !tree.has(path) {
                let last_departure = history
                    .iter()
                    .rfind(|moves| moves.vacated().any(|file| file == path));
                *since = last_departure.map(|moves| moves.landed).unwrap_or_default();
            }
        }
        pins
    }

    /// Whether any pin is on one of the `vacated` files, or on a folder that held one. If not,
    /// there is no need to load the item and [follow](Self::follow) its scopes.
    pub fn are_near(&self, vacated: &Tree) -> bool {
        let is_near = |path: &WorkspacePath| !path.is_root() && vacated.has(path);
        self.0.keys().any(|spelling| {
            is_near(spelling)
                || Scope::try_from(spelling.clone()).is_ok_and(|scope| is_near(scope.anchor()))
        })
    }

    /// Returns where `scopes` belong after `history` (oldest first), and their new pins. Returns
    /// `None` if none has moved.
    pub fn follow(
        &self,
        scopes: &[Scope],
        history: &[Moves],
        tree: &Tree,
    ) -> Option<(Vec<Scope>, Self)> {
        let mut followed = Vec::new();
        let mut pins = BTreeMap::new();
        for scope in scopes {
            let since = self.since(scope).unwrap_or_default();
            let moved = follow_scope(scope, since, history, tree);
            let (scope, since) = moved.unwrap_or((scope.clone(), since));

            // Two scopes can end up as one.
            let is_new = pins.insert(scope.spelling().clone(), since).is_none();
            if is_new {
                followed.push(scope);
            }
        }
        (followed != scopes).then_some((followed, Self(pins)))
    }

    fn since(&self, scope: &Scope) -> Option<Timestamp> {
        self.0.get(scope.spelling()).copied()
    }
}

impl Scope {
    /// False if a pin on this scope stays where it is, whatever its date. `vacated` has every path
    /// that was ever renamed or deleted. A folder moves only once it is gone from `tree`.
    pub fn may_move(&self, vacated: &Tree, tree: &Tree) -> bool {
        let may_move = |path| vacated.has_file(path) || (vacated.has(path) && !tree.has(path));
        may_move(self.spelling()) || may_move(self.anchor())
    }
}

/// Where a file or folder went, and when it got there.
struct Destination {
    path: WorkspacePath,
    landed: Timestamp,
}

/// The scope that `scope` has become, and when, if it has moved after `since`.
fn follow_scope(
    scope: &Scope,
    since: Timestamp,
    history: &[Moves],
    tree: &Tree,
) -> Option<(Scope, Timestamp)> {
    // What looks like a glob can be the name of a real file.
    let anchor = if tree.has(scope.spelling()) {
        scope.spelling()
    } else {
        scope.anchor()
    };
    let is_gone = !tree.has(anchor);

    // Within the pin's own second the order is unknown, so the tree decides.
    let is_newer = |moves: &&Moves| moves.landed > since || (is_gone && moves.landed == since);
    let newer: Vec<_> = history.iter().filter(is_newer).collect();

    let destination = match follow_file(anchor, &newer) {
        Some(destination) => destination,
        None if is_gone => follow_folder(anchor, &newer)?,
        None => return None,
    };
    let wildcards = &scope.as_str()[anchor.as_str().len()..];
    let spelling = destination.path.join(wildcards).ok()?;
    Some((spelling.try_into().ok()?, destination.landed))
}

/// The end of the chain of renames that starts at `file`, if there is one.
fn follow_file(file: &WorkspacePath, history: &[&Moves]) -> Option<Destination> {
    let mut name = file;
    let mut last_renamed = None;
    for moves in history {
        if let Some(new_name) = moves.renamed.get(name) {
            name = new_name;
            last_renamed = Some(moves.landed);
        }
    }
    last_renamed.map(|landed| Destination {
        path: name.clone(),
        landed,
    })
}

/// How many of a folder's files went to one place, and when the last of them did.
#[derive(Default)]
struct Arrivals {
    files: usize,
    latest: Timestamp,
}

/// The one place, if there is one, that most of a vanished folder's files went to.
fn follow_folder(folder: &WorkspacePath, history: &[&Moves]) -> Option<Destination> {
    let takes_a_file = |moves: &&&Moves| moves.vacated().any(|file| folder.contains(file));
    let emptied = history.iter().rfind(takes_a_file)?.landed;

    // Files that left long before the last one are no part of the move.
    let mut history = history.to_vec();
    history.retain(|moves| emptied.days_since(moves.landed) <= FOLDER_MOVE_DAYS);

    let mut departures = 0;
    let mut arrivals_by_place: BTreeMap<WorkspacePath, Arrivals> = BTreeMap::new();
    for (index, moves) in history.iter().enumerate() {
        let deleted = moves.deleted.iter().filter(|file| folder.contains(file));
        departures += deleted.count();

        for (old, new) in &moves.renamed {
            if !folder.contains(old) || folder.contains(new) {
                continue;
            }
            departures += 1;

            let file = follow_file(new, &history[index + 1..]).unwrap_or(Destination {
                path: new.clone(),
                landed: moves.landed,
            });
            let place = implied_place(folder, old, &file.path);
            let arrivals = arrivals_by_place.entry(place).or_default();
            arrivals.files += 1;
            arrivals.latest = arrivals.latest.max(file.landed);
        }
    }

    // Files scattered into the root don't make a folder's rule a rule for everything.
    let (path, arrivals) = arrivals_by_place
        .into_iter()
        .find(|(place, arrivals)| arrivals.files * 2 > departures && !place.is_root())?;
    Some(Destination {
        path,
        landed: arrivals.latest,
    })
}

/// Where `folder` went, judging by one file of it that went from `old` to `new`.
///
/// If `/a/x/f` became `/b/x/f`, then `/a` became `/b`. If it became `/c/f`, the inner folders were
/// not kept, and `/a` became `/c`.
fn implied_place(
    folder: &WorkspacePath,
    old: &WorkspacePath,
    new: &WorkspacePath,
) -> WorkspacePath {
    let levels = old.depth() - folder.depth();
    let old_folder = old.folder();
    if new.depth() >= levels && old_folder.relative().ends_with(inner_folders(new, levels)) {
        new.truncated(new.depth() - levels)
    } else {
        new.folder()
    }
}

/// The folders among the last `count` segments of `file`: `b/c` for 3 of `/a/b/c/d.rs`.
fn inner_folders(file: &WorkspacePath, count: usize) -> &str {
    let outer = file.truncated(file.depth() - count);
    let inner = file.as_str()[outer.as_str().len()..].trim_start_matches('/');
    inner.rsplit_once('/').map_or("", |(folders, _)| folders)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{day, paths, unit};

    /// A move is `old>new`, or a bare name for a deletion.
    fn moves(&(at, words): &(i64, &str)) -> Moves {
        let unit = unit(at, words);
        Moves {
            landed: unit.at,
            renamed: unit.renamed,
            deleted: unit.paths,
        }
    }

    /// Pins `scope` on day 10, and follows the moves of each day in `history`.
    #[track_caller]
    fn check(scope: &str, history: &[(i64, &str)], tree: &str, expected: &str) {
        let history: Vec<_> = history.iter().map(moves).collect();
        let tree = paths(tree).into_iter().collect();
        let scopes = vec![scope.parse().unwrap()];
        let pins = PinTimes::default().saved(&scopes, day(10));

        let followed = pins.follow(&scopes, &history, &tree);
        let (scopes, pins) = followed.unwrap_or((scopes, pins));
        assert_eq!(scopes[0].as_str(), expected);
        assert_eq!(
            pins.follow(&scopes, &history, &tree),
            None,
            "following again must change nothing"
        );
    }

    #[test]
    fn a_file_follows_a_chain_of_newer_renames() {
        check("a", &[(11, "a>b"), (12, "b>c")], "c", "/c");
        check("a", &[(11, "b>c"), (12, "a>b")], "b c", "/b");
        // Deleted and brought back: the pin was on the path all along.
        check("a", &[(11, "a>b"), (12, "b"), (13, "b>c")], "c", "/c");
    }

    #[test]
    fn a_rename_older_than_the_pin_moves_nothing() {
        check("a", &[(9, "a>b")], "a b", "/a");
        check("a", &[(10, "a>b")], "a b", "/a");
        check("a", &[(10, "a>b")], "b", "/b");
    }

    #[test]
    fn a_pin_from_the_future_follows_only_the_last_rename_of_a_path_that_is_gone() {
        let history = [(1, "a>z"), (2, "a>b d/x>e/x"), (3, "kept>other")].map(|step| moves(&step));
        let tree = paths("z b e/x kept other").into_iter().collect();
        let scopes = |names: [&str; 4]| names.map(|name| name.parse::<Scope>().unwrap());
        let before = scopes(["a", "d", "d/*.rs", "kept"]);

        let pins = PinTimes::default().saved(&before, day(10));
        let pins = pins.corrected(day(4), &history, &tree);
        let (after, _) = pins.follow(&before, &history, &tree).unwrap();
        assert_eq!(after, scopes(["b", "e", "e/*.rs", "kept"]));
    }

    #[test]
    fn a_folder_follows_most_of_its_files_once_it_is_gone() {
        check(
            "old",
            &[(11, "old/a>new/a old/x/b>new/x/b old/c")],
            "new/a new/x/b",
            "/new",
        );
        check(
            "old",
            &[(11, "old/a>mid/a"), (12, "mid/a>lib/new/a")],
            "lib/new/a",
            "/lib/new",
        );
        check(
            "old",
            &[(11, "old/x old/y old/z"), (200, "old/a>new/a")],
            "new/a",
            "/new",
        );
        check(
            "old/**/*.rs",
            &[(11, "old/x/a.rs>new/x/a.rs")],
            "new/x/a.rs",
            "/new/**/*.rs",
        );
        check(
            "old",
            &[(11, "old/x/a>new/a old/y/b>new/b")],
            "new/a new/b",
            "/new",
        );
    }

    #[test]
    fn a_folder_that_remains_or_scatters_keeps_its_knowledge() {
        check(
            "old",
            &[(11, "old/a>new/a old/b>new/b")],
            "new/a new/b old/c",
            "/old",
        );
        check("old", &[(11, "old/a>x/a old/b>y/b")], "x/a y/b", "/old");
        check("old", &[(11, "old/a>a")], "a", "/old");
    }
}
