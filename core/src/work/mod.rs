//! Work units: the files that one task or one commit touched. Co-change is built from these.

mod forge;
pub mod git;
mod git_state;
mod line_ids;
mod tree;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::forge::Forge;
pub use self::git_state::GitState;
pub use self::line_ids::LineIds;
use crate::limits::{self, LimitPassed};
use crate::path::{PathError, WorkspacePath};
use crate::spelled::spelled;
use crate::time::Timestamp;

/// A unit with more paths than this is a reformat or an import, and says nothing about coupling.
pub const BULK_ABOVE: usize = 30;

spelled!(
    /// Where a work unit came from.
    Source, "source" {
        /// A task that an agent or a person logged.
        #[default]
        Agent = "agent",
        /// A commit.
        Git = "git",
    }
);

/// A set of paths that changed together: a commit, or a logged task.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct WorkUnit {
    /// An idempotency key: a unit whose id is already known is not recorded again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub at: Timestamp,
    pub paths: Vec<WorkspacePath>,
    /// Old names, each with its new one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub renamed: BTreeMap<WorkspacePath, WorkspacePath>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub deleted: Vec<WorkspacePath>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub summary: Option<String>,
    /// Marks a bulk unit whose paths were left out to save space.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bulk: bool,
}

impl WorkUnit {
    /// Returns the form that is stored: within every limit, with no path twice, and not dated in
    /// the future.
    pub fn validated(mut self, now: Timestamp) -> Result<Self, LimitPassed> {
        let longest_list = self
            .paths
            .len()
            .max(self.renamed.len())
            .max(self.deleted.len());
        let id_bytes = self.id.as_ref().map_or(0, String::len);
        let summary_chars = self.summary.as_ref().map_or(0, |text| text.chars().count());
        limits::within("limit-unit", longest_list, limits::UNIT_PATHS)?;
        limits::within("limit-unit-id", id_bytes, limits::UNIT_ID_BYTES)?;
        limits::within("limit-summary", summary_chars, limits::SUMMARY_CHARS)?;

        self.id = self.id.filter(|id| !id.is_empty());
        self.at = self.at.min(now);
        self.paths.retain(|path| !path.is_root());
        self.paths.sort_unstable();
        self.paths.dedup();
        self.renamed
            .retain(|old, new| old != new && !old.is_root() && !new.is_root());
        Ok(self)
    }

    /// Whether the unit is too large to pair any files. See [`BULK_ABOVE`].
    pub fn is_bulk(&self) -> bool {
        self.bulk || self.paths.len() > BULK_ABOVE
    }

    /// Whether the unit changed no file's content, though it may have renamed or deleted files.
    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && !self.bulk
    }

    /// Whether it only holds further renames or deletions of a commit that has a unit of its own.
    /// Its id is then that commit's, with a suffix such as `:2`.
    pub fn continues_a_commit(&self) -> bool {
        self.is_empty() && self.id.as_ref().is_some_and(|id| id.contains(':'))
    }

    /// Every path that the unit mentions, with old names and deleted files.
    pub fn all_paths(&self) -> impl Iterator<Item = &WorkspacePath> {
        self.paths
            .iter()
            .chain(self.renamed.keys())
            .chain(self.renamed.values())
            .chain(&self.deleted)
    }

    /// Whether the unit renames or deletes any file.
    pub fn moves_files(&self) -> bool {
        !self.renamed.is_empty() || !self.deleted.is_empty()
    }

    /// Passes every path of the unit through `spell`.
    pub fn respelled(
        self,
        spell: impl Fn(&WorkspacePath) -> Result<WorkspacePath, PathError>,
    ) -> Result<Self, PathError> {
        let renamed = self
            .renamed
            .iter()
            .map(|(old, new)| Ok((spell(old)?, spell(new)?)));
        Ok(Self {
            paths: self.paths.iter().map(&spell).collect::<Result<_, _>>()?,
            renamed: renamed.collect::<Result<_, PathError>>()?,
            deleted: self.deleted.iter().map(&spell).collect::<Result<_, _>>()?,
            ..self
        })
    }
}
