//! Lists the work behind one link, so that a person can judge it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::subject::Subject;
use super::tally::RECENT_CHANGES;
use super::timeline::SubjectChange;
use super::trend::Activity;
use super::{Counts, FileId, Shown, Unit, UnitId, View, WorkFilter};
use crate::path::WorkspacePath;
use crate::time::{DAY, Timestamp};
use crate::work::Source;

/// The history of a link is shown as twelve quarters of a year.
const PERIODS: i64 = 12;
const PERIOD_SECONDS: i64 = 91 * DAY;

const WITNESSES_PER_PAGE: usize = 20;
const MAX_FILE_PAIRS: usize = 8;

/// Says which link's evidence to list.
#[derive(Clone, Debug, PartialEq)]
pub struct EvidenceQuery {
    pub ends: [WorkspacePath; 2],
    /// As in the graph, this says which of a folder's files are part of it.
    pub shown: Shown,
    pub filter: WorkFilter,
    /// How many of the newest shared changes to pass over.
    pub skip: usize,
}

/// How often two paths changed together in one quarter of a year.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Period {
    pub until: Timestamp,
    pub shared: u32,
    /// The changes that touched either path.
    pub changes: u32,
}

/// A commit or task that touched both paths.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Witness {
    pub source: Source,
    pub id: Option<String>,
    pub at: Timestamp,
    pub summary: Option<String>,
    pub files: usize,
}

/// A file from each end of a link between folders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct FilePair {
    pub a: WorkspacePath,
    pub b: WorkspacePath,
    /// How many of the link's shared changes touched both files.
    pub shared: u32,
    /// Whether either file has been deleted since.
    pub gone: bool,
}

/// The history behind the link between two paths, `a` and `b`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Evidence {
    /// Over all of `a`'s changes.
    pub a: Counts,
    pub b: Counts,
    /// Over `a`'s last 20 changes.
    pub a_recent: Counts,
    pub b_recent: Counts,
    /// The last three years, oldest first.
    pub periods: Vec<Period>,
    /// The first change of the younger path. Before it, the two could not have changed together.
    #[serde(default)]
    pub since: Option<Timestamp>,
    /// Up to 20 work units that touched both paths, newest first.
    pub units: Vec<Witness>,
    /// The `skip` that gives the next units, if there are more.
    #[serde(default)]
    pub next: Option<usize>,
    /// If either path is a folder, the pairs of files that shared the most changes.
    #[serde(default)]
    pub pairs: Vec<FilePair>,
}

/// A change of one end of a link.
pub(super) struct EndChange<'a> {
    pub unit: Unit<'a>,
    commit: Option<UnitId>,
    pub activity: Activity,
    /// Whether the other end changed with it.
    pub is_shared: bool,
}

impl<'a> View<'a> {
    /// Returns the evidence for a link between two files or folders.
    pub fn evidence(self, query: &EvidenceQuery) -> Evidence {
        let shown = self.shown_with(&query.ends, query.shown);
        let [a, b] = query
            .ends
            .each_ref()
            .map(|end| self.subject_showing(end, shown));
        let a_changes = self.changes_of_end(&a, &b);
        let b_changes = self.changes_of_end(&b, &a);

        let shared: Vec<_> = a_changes.iter().filter(|change| change.is_shared).collect();
        let page = shared.iter().skip(query.skip).take(WITNESSES_PER_PAGE);
        let next = query.skip.saturating_add(WITNESSES_PER_PAGE);
        let first_change = |changes: &[EndChange]| changes.last().map(|change| change.unit.at);
        Evidence {
            a: count(a_changes.iter()),
            b: count(b_changes.iter()),
            a_recent: count(a_changes.iter().take(RECENT_CHANGES)),
            b_recent: count(b_changes.iter().take(RECENT_CHANGES)),
            periods: self.periods(&a_changes, &b_changes),
            since: first_change(&a_changes).max(first_change(&b_changes)),
            units: page.map(|change| self.witness(change.unit)).collect(),
            next: (next < shared.len()).then_some(next),
            pairs: self.file_pairs(&shared, &a, &b),
        }
    }

    /// Returns the changes of `end`, newest first.
    pub(super) fn changes_of_end(self, end: &Subject, other_end: &Subject) -> Vec<EndChange<'a>> {
        let timeline = self.timeline(end);
        let is_shared = |change: &SubjectChange| {
            let mut partners = self.partner_touches(&timeline, change);
            partners.any(|touch| self.is_in(touch, other_end))
                && self.has_own_part(change, end, other_end)
        };
        timeline
            .changes
            .iter()
            .rev()
            .map(|change| EndChange {
                unit: change.unit,
                commit: change.commit,
                activity: self.activity_of(change),
                is_shared: is_shared(change),
            })
            .collect()
    }

    pub(super) fn periods(self, a_changes: &[EndChange], b_changes: &[EndChange]) -> Vec<Period> {
        (0..PERIODS)
            .rev()
            .map(|periods_ago| self.period(periods_ago, a_changes, b_changes))
            .collect()
    }

    fn period(self, periods_ago: i64, a_changes: &[EndChange], b_changes: &[EndChange]) -> Period {
        let until = self.now.seconds() - periods_ago * PERIOD_SECONDS;
        let is_in_period = |change: &&EndChange| {
            let seconds_before_end = until - change.unit.at.seconds();
            (0..PERIOD_SECONDS).contains(&seconds_before_end)
        };
        let a = count(a_changes.iter().filter(is_in_period));
        let b = count(b_changes.iter().filter(is_in_period));
        Period {
            until: Timestamp::from_seconds(until),
            shared: a.shared,
            // A shared change is in both lists, and must be counted once.
            changes: a.changes + b.changes - b.shared,
        }
    }

    fn file_pairs(self, shared: &[&EndChange], a: &Subject, b: &Subject) -> Vec<FilePair> {
        if a.folder.is_none() && b.folder.is_none() {
            return Vec::new();
        }

        let mut counts: BTreeMap<[FileId; 2], u32> = BTreeMap::new();
        for change in shared {
            let b_files = self.own_files(change, b, a);
            for a_file in self.own_files(change, a, b) {
                for &b_file in &b_files {
                    *counts.entry([a_file, b_file]).or_default() += 1;
                }
            }
        }

        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, shared)| Reverse(shared));
        counts.truncate(MAX_FILE_PAIRS);
        let path_of = |file: FileId| self.index.files[file].last_path_by(self.filter.at).cloned();
        let pairs = counts.into_iter().filter_map(|(files, shared)| {
            Some(FilePair {
                a: path_of(files[0])?,
                b: path_of(files[1])?,
                shared,
                gone: files.iter().any(|&file| self.path_of(file).is_none()),
            })
        });
        pairs.collect()
    }

    /// The files of `change` that were in `end`, and not in `other_end`.
    fn own_files(self, change: &EndChange, end: &Subject, other_end: &Subject) -> BTreeSet<FileId> {
        std::iter::once(change.unit.id)
            .chain(change.commit)
            .flat_map(|id| self.index.units.touches(id))
            .filter(|&touch| self.is_in(touch, end) && !self.is_in(touch, other_end))
            .map(|touch| touch.file)
            .collect()
    }

    pub(super) fn witness(self, unit: Unit) -> Witness {
        let label = self.index.units.label(unit.id);
        Witness {
            source: unit.source,
            id: label.id.as_deref().map(str::to_owned),
            at: unit.at,
            summary: label.summary.as_deref().map(str::to_owned),
            files: unit.files.len(),
        }
    }
}

pub(super) fn count<'a>(changes: impl Iterator<Item = &'a EndChange<'a>>) -> Counts {
    let mut counts = Counts::default();
    for change in changes {
        counts.changes += 1;
        if change.is_shared {
            counts.shared += 1;
        }
    }
    counts
}
