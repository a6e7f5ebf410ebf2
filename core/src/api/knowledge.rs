//! Endpoints that find knowledge: by task, by path or by words.

use serde::{Deserialize, Serialize};

use super::endpoint::endpoints;
use super::route::VIEWER;
use crate::agents::ContextQuery;
use crate::bodies::bodies;
use crate::browse::{Entry, Listing, PathReadings, PathText, Place, Summary};
use crate::cochange::Totals;
use crate::item::Kind;
use crate::path::WorkspacePath;
use crate::retrieval::{Context, Matching};
use crate::work::GitState;

endpoints! {
    /// The workspace's status, context for a task, browsing and search.
    group KnowledgeEndpoints;

    /// The workspace at a glance
    ReadStatus {
        operation: "status",
        route: Get Workspace("/status"),
        needs: VIEWER,
        answer: 200 Status,
    }

    /// The knowledge that a task needs
    ReadContext {
        operation: "context",
        route: Post Workspace("/context"),
        needs: VIEWER,
        body: ContextQuery,
        answer: 200 Context,
    }

    /// What a folder holds
    ReadFolder {
        operation: "folder",
        route: Get Workspace("/folder"),
        needs: VIEWER,
        query: {
            /// The root by default.
            path: Option<WorkspacePath>,
        },
        answer: 200 Folder,
    }

    /// The items on a path, above it and below it
    ReadPlace {
        operation: "place",
        route: Get Workspace("/place"),
        needs: VIEWER,
        query: {
            /// The root by default.
            path: Option<WorkspacePath>,
        },
        default_limit: 50,
        answer: 200 Place,
    }

    /// Search items and paths
    SearchWorkspace {
        operation: "search",
        route: Get Workspace("/search"),
        needs: VIEWER,
        query: {
            q: String,
            kind: Option<Kind>,
        },
        default_limit: 20,
        answer: 200 SearchResults,
    }

    /// The paths that some typed text names, and those that it may be meant for
    LookUpPaths {
        operation: "look_up_paths",
        route: Post Workspace("/paths/lookup"),
        needs: VIEWER,
        body: PathText,
        answer: 200 PathReadings,
    }
}

impl ReadFolder {
    /// The path that was asked about.
    pub fn path(&self) -> WorkspacePath {
        self.path.clone().unwrap_or_else(WorkspacePath::root)
    }
}

impl ReadPlace {
    /// The path that was asked about.
    pub fn path(&self) -> WorkspacePath {
        self.path.clone().unwrap_or_else(WorkspacePath::root)
    }
}

bodies! {
    /// A workspace at a glance.
    pub struct Status {
        pub rules: usize,
        pub memories: usize,
        pub skills: usize,
        /// Whether any item was written here, and not imported.
        #[serde(default)]
        pub has_written_item: bool,
        pub open_conflicts: usize,
        /// How many entries the caller's inbox has.
        #[serde(default)]
        pub inbox: usize,
        pub tracked_files: usize,
        /// Missing if co-change could not be loaded.
        pub work: Option<Totals>,
        /// Missing until git's history has been read.
        pub git: Option<GitState>,
        /// The latest revisions, newest first.
        pub recent: Vec<Summary>,
    }

    pub struct Folder {
        pub entries: Vec<Entry>,
    }

    pub struct SearchResults {
        #[serde(flatten)]
        pub found: Listing,
        pub paths: Vec<WorkspacePath>,
        pub matching: Matching,
    }
}
