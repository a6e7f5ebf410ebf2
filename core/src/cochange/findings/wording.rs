//! Says a finding in sentences that a lead can repeat.

use std::collections::BTreeSet;

use super::{CouplingFinding, FindingKind};
use crate::path::{WorkspacePath, short_names};
use crate::spelled::Spelled;
use crate::t;

impl CouplingFinding {
    /// How many of a spread's `files` a change must touch to count: more than half, and at least 3.
    pub(super) fn most_of(files: usize) -> usize {
        (files / 2 + 1).max(3)
    }

    /// A name for each of the paths, and then for the partner, that is just long enough to tell them
    /// apart.
    pub fn names(&self) -> Vec<String> {
        let paths: Vec<_> = self.paths.iter().chain(&self.partner).collect();
        short_names(&paths)
    }

    /// Whether a pair's second path has followed the first in at least two changes out of three, both
    /// lately and with the year before.
    pub fn could_be_a_rule(&self) -> bool {
        let Self {
            recent, earlier, ..
        } = self;
        recent.shared * 3 >= recent.changes * 2
            && (recent.shared + earlier.shared) * 3 >= (recent.changes + earlier.changes) * 2
    }

    /// The folder that holds all of the paths, unless that is the root.
    pub fn common_folder(&self) -> Option<WorkspacePath> {
        let first = self.paths.first()?.folder();
        let depth = self
            .paths
            .iter()
            .map(|path| path.common_depth(&first))
            .min()?;
        (depth > 0).then(|| first.truncated(depth))
    }

    /// What was found. Paths are between backticks.
    pub fn headline(&self) -> String {
        self.sentence("finding-headline")
    }

    /// The figures behind it.
    pub fn evidence(&self) -> String {
        let mut evidence = self.sentence("finding-evidence");
        if self.kind == FindingKind::Rising && self.earlier.changes > 0 {
            let before = t!(
                "finding-before",
                shared = self.earlier.shared,
                changes = self.earlier.changes
            );
            evidence = format!("{evidence} {before}");
        }
        evidence
    }

    fn sentence(&self, message: &str) -> String {
        let names = self.names();
        let name = |position: usize| names.get(position).map_or("", String::as_str);
        let folders: BTreeSet<_> = self.paths.iter().map(|path| path.folder()).collect();
        t!(
            &format!("{message}.{}", self.kind.as_str()),
            a = name(0),
            b = name(1),
            files = self.paths.len(),
            most = Self::most_of(self.paths.len()),
            folders = folders.len(),
            shared = self.recent.shared,
            changes = self.recent.changes
        )
    }
}
