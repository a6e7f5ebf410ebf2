//! Judges a finished change as a whole: has it left out a file that belongs in it?

use serde::{Deserialize, Serialize};

use super::omissions::{Omission, omissions};
use super::{Counts, FileHistory, Forest, Model, Partner, Related, View};
use crate::path::WorkspacePath;
use crate::work::BULK_ABOVE;
use crate::{rounded, t};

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
    /// Judges the change of `paths`. `history_of` gives `None` for a new file.
    pub(crate) fn in_change(
        paths: &[WorkspacePath],
        history_of: impl Fn(&WorkspacePath) -> Option<FileHistory>,
    ) -> Vec<Self> {
        Self::among(omissions(paths, history_of), &Forest::FITTED)
    }

    pub(super) fn among(omissions: Vec<Omission>, forest: &Forest) -> Vec<Self> {
        let mut named = Vec::new();
        for omission in omissions {
            let score = forest.score(&omission.signals);
            if score >= forest.threshold || omission.is_unbroken {
                let score = rounded(score.max(forest.threshold));
                named.push(Self::new(omission.partner, score));
            }
        }
        named.sort_by(|a, b| b.score.total_cmp(&a.score));
        named.truncate(MAX_NAMED);
        named
    }

    /// Judges by each file's partners alone, which is all that an earlier release's snapshot has.
    pub(crate) fn by_partners(
        paths: &[WorkspacePath],
        partners_of: impl Fn(&WorkspacePath) -> Vec<Partner>,
    ) -> Vec<Self> {
        if paths.len() > BULK_ABOVE {
            return Vec::new();
        }
        let mut partners = Related::of_all(paths, partners_of).related;
        partners.retain(Partner::deserves_warning);
        partners.truncate(MAX_NAMED);
        let name = |partner: Partner| {
            let score = partner.score;
            Self::new(partner, score)
        };
        partners.into_iter().map(name).collect()
    }

    fn new(partner: Partner, score: f64) -> Self {
        Self {
            path: partner.path,
            score,
            of: partner.of,
            shared: partner.shared,
            changes: partner.changes,
            recent: partner.recent,
            routine: partner.routine,
        }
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
        Forgotten::in_change(paths, |path| self.file_history(&Model::FITTED, path))
    }
}
