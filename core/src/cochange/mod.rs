//! Learns which files change together.
//!
//! A *unit* is one commit or one logged task. The index, [`CoChange`], stores only the units and,
//! for each file, the units that touched it. Pairs are counted when a question is asked. Recording
//! a unit therefore takes a few appends, and a question can be asked about any moment in the past.
//!
//! Every question goes through a [`View`]. The file or folder that is asked about is the *subject*,
//! and a file that has changed along with it is a *partner*.
//!
//! - Storage: `record` adds work to `units`, `files` and `folders`. `stored` writes them as bytes,
//!   from which `excerpt` ranks a few files without loading the rest.
//! - Routine files are known by their name (`role`), by their behaviour (`habits`), or by an
//!   admin's [marks](crate::settings::Marks).
//! - Ranking: `timeline` lists the subject's changes, `tally` adds them up for each partner,
//!   `shortlist` measures the `signals` of the likeliest partners, `model` turns those into
//!   chances, and `related` puts the answer together. [`backtest`] measures how often it is right.
//! - Whole changes: from each changed file's `file_history`, `omissions` measures the files that
//!   may be missing, the `forest` scores them, and `forgotten` names the likely ones.
//! - Pictures and summaries: `groups` divides the tree and `links` measures the coupling between
//!   groups, for `graph`, `areas` and `findings`. `evidence` lists the work behind one link.
//! - Other questions: `episodes`, `churn` and `companions`.

mod areas;
pub mod backtest;
mod choice;
mod churn;
mod clusters;
mod companions;
mod episodes;
mod evidence;
mod excerpt;
mod file_history;
mod files;
mod findings;
mod folders;
mod forest;
mod forgotten;
mod graph;
mod groups;
mod habits;
mod links;
mod model;
mod names;
mod omissions;
mod pinned_items;
mod record;
mod related;
mod replay;
mod role;
mod rule_backtest;
mod shortlist;
mod signals;
mod stored;
mod subject;
mod tally;
mod timeline;
mod trend;
mod units;
mod view;

#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use foldhash::HashMap;

pub use self::areas::{Area, Areas};
pub(crate) use self::churn::Churn;
pub use self::clusters::Cluster;
pub(crate) use self::companions::Companion;
pub use self::episodes::Episode;
pub use self::evidence::{Evidence, EvidenceQuery, FilePair, Period, Witness};
pub(crate) use self::file_history::FileHistory;
use self::files::{FileId, Files};
pub use self::findings::{CouplingFinding, FindingKind, Findings};
use self::folders::Folders;
pub use self::forest::{DecisionTree, Forest};
pub use self::forgotten::Forgotten;
pub use self::graph::{Graph, GraphQuery, Node, Shape};
pub use self::links::Link;
pub use self::model::Model;
pub use self::omissions::Omission;
pub use self::pinned_items::{PinSelector, PinnedItems};
pub use self::record::Totals;
pub use self::related::{Counts, Partner, Related, Warning};
pub use self::role::Shown;
pub use self::rule_backtest::{RuleBacktest, RuleException, RuleOutcome};
pub use self::shortlist::Shortlist;
pub use self::signals::{ChanceSignals, OmissionSignals, PartnerSignals};
pub use self::stored::StoredHistory;
pub use self::trend::Trend;
use self::units::{Unit, UnitId, Units};
pub use self::view::{View, WorkFilter};
use crate::path::WorkspacePath;

/// A unit loses half of its weight as evidence in this many days.
const HALF_LIFE_DAYS: f64 = 180.0;

/// A pair needs this much faded weight to be established. Two shared units that are a year old
/// weigh about this much.
const ESTABLISHED_WEIGHT: f64 = 0.5;

/// Whether a pair has changed together often enough, and recently enough, to be relied on.
fn is_established(shared_changes: u32, faded_weight: f64) -> bool {
    shared_changes >= 2 && faded_weight >= ESTABLISHED_WEIGHT
}

/// The co-change index of one workspace.
#[derive(Clone, Debug, Default)]
pub struct CoChange {
    files: Files,
    folders: Folders,
    units: Units,
    /// For each folder, the units that touched a file directly inside it, oldest first.
    folder_touches: HashMap<Box<str>, Vec<FolderTouch>>,
    /// The unit that last deleted each path, if that unit was small and changed other files too.
    deletions: HashMap<WorkspacePath, UnitId>,
    totals: Totals,
    /// These two are caches, which are cleared whenever work is recorded.
    episodes: OnceLock<Vec<Episode>>,
    summarized_episodes: OnceLock<Vec<Episode>>,
}

/// A unit that touched one or more files directly inside a folder.
#[derive(Clone, Debug)]
struct FolderTouch {
    unit: UnitId,
    /// The file that was touched, or `None` if the unit touched several files of the folder.
    only_file: Option<FileId>,
}

impl CoChange {
    pub fn totals(&self) -> &Totals {
        &self.totals
    }

    /// Returns the earlier names of `path` that logged work has renamed, but that the default
    /// branch still uses.
    pub(crate) fn aliases(&self, path: &WorkspacePath) -> &[WorkspacePath] {
        match self.files.find(path, None) {
            Some(file) => &self.files[file].aliases,
            None => &[],
        }
    }

    /// Returns those of [`View::paths`] and [`Self::renamed`] that may have a segment `name`.
    pub(crate) fn paths_through(&self, name: &str) -> impl Iterator<Item = &WorkspacePath> {
        self.files
            .once_through(name)
            .iter()
            .map(|&file| &self.files[file])
            .filter(|file| !file.touches.is_empty() || !file.aliases.is_empty())
            .filter_map(|file| file.current_path())
    }

    /// Returns the files that have [aliases](Self::aliases), even if no unit has edited them.
    pub(crate) fn renamed(&self) -> impl Iterator<Item = &WorkspacePath> {
        self.files
            .ids()
            .map(|file| &self.files[file])
            .filter(|file| !file.aliases.is_empty())
            .filter_map(|file| file.current_path())
    }
}
