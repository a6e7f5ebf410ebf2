//! Judges a finished change as a whole: has it left out a file that belongs in it?

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Counts, Partner, Related, View};
use crate::path::WorkspacePath;
use crate::t;
use crate::work::BULK_ABOVE;

/// A change is told of at most this many files.
const MAX_NAMED: usize = 3;

/// A file that a finished change has probably left out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Forgotten {
    pub path: WorkspacePath,
    /// From 0 to 1: how strongly the history says that this file belongs in the change.
    pub score: f64,
    /// The changed file that it goes with most. The counts are about that file's changes.
    pub of: WorkspacePath,
    pub shared: u32,
    pub changes: u32,
    /// The same two counts over the last 20 changes.
    pub recent: Counts,
    pub routine: bool,
}

impl Forgotten {
    /// Judges the change of `paths`, given each file's established partners.
    pub(crate) fn in_change(
        paths: &[WorkspacePath],
        partners_of: impl Fn(&WorkspacePath) -> Vec<Partner>,
    ) -> Vec<Self> {
        let paths: BTreeSet<_> = paths.iter().cloned().collect();
        if paths.len() > BULK_ABOVE {
            return Vec::new();
        }
        let partners = Related::of_all(&Vec::from_iter(paths), partners_of).related;
        partners
            .into_iter()
            .filter(Partner::deserves_warning)
            .take(MAX_NAMED)
            .map(|partner| Self {
                path: partner.path,
                score: partner.score,
                of: partner.of,
                shared: partner.shared,
                changes: partner.changes,
                recent: partner.recent,
                routine: partner.routine,
            })
            .collect()
    }

    /// Describes the evidence, as in "changed together in 14 of its last 20 changes".
    pub fn evidence(&self) -> String {
        self.recent.in_words_among(self.shared, self.changes)
    }

    /// The whole sentence, as in "/a.rs usually changes with /b.rs: changed together in…".
    pub fn in_words(&self) -> String {
        t!(
            "warning",
            partner = self.path,
            path = self.of,
            evidence = self.evidence()
        )
    }
}

impl View<'_> {
    /// Returns the files that a finished change of `paths` has probably left out, best first. Most
    /// changes have none, and a bulk change never has any.
    pub fn forgotten(&self, paths: &[WorkspacePath]) -> Vec<Forgotten> {
        Forgotten::in_change(paths, |path| self.established(path))
    }
}
