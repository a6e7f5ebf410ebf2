//! Endpoints that take in work, commits and the list of tracked files.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::EmptyObject;
use super::endpoint::endpoints;
use super::paging::{Paging, paged};
use super::route::{EDITOR, VIEWER};
use crate::bodies::bodies;
use crate::item::Mention;
use crate::path::WorkspacePath;
use crate::time::Timestamp;
use crate::work::git::Commit;
use crate::work::{Forge, GitState, Source, WorkUnit};

endpoints! {
    /// Recording and listing work, commits and tracked files.
    group WorkEndpoints;

    /// List all work units, from git too
    ListWork {
        operation: "list_work",
        route: Get Workspace("/work"),
        needs: VIEWER,
        shared_query: { page: Paging },
        answer: 200 WorkPage,
    }

    /// Record work units, all or none
    RecordWork {
        operation: "record_work",
        route: Post Workspace("/work"),
        needs: EDITOR,
        body: Work,
        answer: 200 WorkReport,
    }

    /// How far git's history has been read
    ReadGitProgress {
        operation: "git_progress",
        route: Get Workspace("/git"),
        needs: VIEWER,
        answer: 200 GitProgress,
    }

    /// Record commits of the default branch, and retract dropped ones
    RecordGit {
        operation: "record_git",
        route: Post Workspace("/git"),
        needs: EDITOR,
        body: GitUpdate,
        answer: 200 WorkReport,
    }

    /// List the commits that were read
    ListCommits {
        operation: "list_commits",
        route: Get Workspace("/git/commits"),
        needs: VIEWER,
        answer: 200 CommitIds,
    }

    /// List the renames that were read
    ListRenames {
        operation: "list_renames",
        route: Get Workspace("/git/renames"),
        needs: VIEWER,
        answer: 200 Renames,
    }

    /// List the tracked files
    ListPaths {
        operation: "list_paths",
        route: Get Workspace("/paths"),
        needs: VIEWER,
        answer: 200 PathList,
    }

    /// Add and remove tracked files
    ChangePaths {
        operation: "change_paths",
        route: Patch Workspace("/paths"),
        needs: EDITOR,
        body: PathChanges,
        answer: 200 EmptyObject,
    }
}

paged!(ListWork, units: SourcedUnit);

bodies! {
    pub struct SourcedUnit {
        pub source: Source,
        pub unit: WorkUnit,
    }

    pub struct WorkPage {
        /// In the order of their arrival.
        pub units: Vec<SourcedUnit>,
        pub next: Option<String>,
    }

    pub struct Work {
        pub source: Source,
        pub units: Vec<WorkUnit>,
    }

    #[derive(Default)]
    pub struct WorkReport {
        pub recorded: usize,
        /// How many of the recorded units touched too many files to count as co-change.
        pub bulk: usize,
        /// Units whose id was known already.
        pub repeated: usize,
        /// Commits that a force-push dropped.
        pub retracted: usize,
        /// Items whose scopes followed a rename.
        pub moved: Vec<Mention>,
        /// Strict rules whose move waits as a proposal, because an agent reported the rename.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub proposed: Vec<Mention>,
    }

    pub struct GitProgress {
        pub git: Option<GitState>,
        /// Whether the server heeds `resending` in an update. An older one would move pins back.
        #[serde(default)]
        pub accepts_resending: bool,
    }

    /// One step of reading git's history. The last step carries the tip.
    #[derive(Default)]
    #[serde(default)]
    pub struct GitUpdate {
        /// The ids of commits to remove from the recorded work.
        pub retract: Vec<String>,
        /// Set if the retracted commits are about to be sent again, so that no pin moves back.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        pub resending: bool,
        /// Oldest first.
        pub commits: Vec<Commit>,
        pub branch: Option<String>,
        pub tip: Option<String>,
        pub committed_at: Option<Timestamp>,
        pub shallow: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub forge: Option<Forge>,
    }

    pub struct CommitIds {
        pub commits: Vec<String>,
    }

    pub struct Renames {
        /// Each old path on the default branch, with the path that it was renamed to.
        pub renamed: BTreeMap<WorkspacePath, WorkspacePath>,
    }

    pub struct PathList {
        pub paths: Vec<WorkspacePath>,
    }

    #[derive(Default)]
    #[serde(default)]
    pub struct PathChanges {
        pub added: Vec<WorkspacePath>,
        pub removed: Vec<WorkspacePath>,
    }
}

impl WorkReport {
    /// Adds the report of a further batch to this one.
    pub fn add(&mut self, other: Self) {
        self.recorded += other.recorded;
        self.bulk += other.bulk;
        self.repeated += other.repeated;
        self.retracted += other.retracted;
        self.moved.extend(other.moved);
        self.proposed.extend(other.proposed);
    }
}
