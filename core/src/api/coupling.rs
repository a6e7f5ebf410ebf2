//! Endpoints about which files change together.

use serde::{Deserialize, Serialize};

use super::endpoint::{endpoints, flag};
use super::route::VIEWER;
use crate::bodies::bodies;
use crate::cochange::backtest::Backtest;
use crate::cochange::{
    Areas, CoChange, Episode, Evidence, EvidenceQuery, Findings, Graph, GraphQuery, Related, Shown,
    WorkFilter,
};
use crate::limits::{self, LimitPassed};
use crate::path::WorkspacePath;

endpoints! {
    /// Questions to the co-change index.
    group CouplingEndpoints;

    /// What usually changes with some paths
    ReadRelated {
        operation: "related",
        route: Get Workspace("/related"),
        needs: VIEWER,
        query: {
            /// A file or a folder. Repeat it to ask about a whole change.
            #[serde(default)]
            path: Vec<WorkspacePath>,
        },
        default_limit: 10,
        shared_query: { filter: WorkFilter },
        answer: 200 Related,
    }

    /// What usually changes with more paths than a URL can hold
    ReadRelatedToMany {
        operation: "related_to_many",
        route: Post Workspace("/related"),
        needs: VIEWER,
        default_limit: 10,
        shared_query: { filter: WorkFilter },
        body: ManyPaths,
        answer: 200 Related,
    }

    /// Coupled areas, top pairs and clusters
    ReadAreas {
        operation: "areas",
        route: Get Workspace("/areas"),
        needs: VIEWER,
        query: {
            /// Includes lockfiles, changelogs, version bumps and generated files.
            #[serde(default, deserialize_with = "flag")]
            routine: bool,
            /// Leaves out tests, and their changes.
            #[serde(default, deserialize_with = "flag")]
            hide_tests: bool,
        },
        default_limit: 20,
        shared_query: { filter: WorkFilter },
        answer: 200 Areas,
    }

    /// What is worth acting on in the coupling
    ReadFindings {
        operation: "findings",
        route: Get Workspace("/findings"),
        needs: VIEWER,
        query: {
            /// Includes tests, and their changes.
            #[serde(default, deserialize_with = "flag")]
            tests: bool,
        },
        shared_query: { filter: WorkFilter },
        answer: 200 Findings,
    }

    /// A map of the coupling, or one path's neighbourhood
    ReadGraph {
        operation: "graph",
        route: Get Workspace("/graph"),
        needs: VIEWER,
        shared_query: { query: GraphQuery },
        answer: 200 Graph,
    }

    /// The work behind one link
    ReadEvidence {
        operation: "evidence",
        route: Get Workspace("/evidence"),
        needs: VIEWER,
        query: {
            a: WorkspacePath,
            b: WorkspacePath,
            /// Includes lockfiles, changelogs, version bumps and generated files.
            #[serde(default, deserialize_with = "flag")]
            routine: bool,
            /// Leaves out a folder's tests.
            #[serde(default, deserialize_with = "flag")]
            hide_tests: bool,
            /// The `next` of the page before.
            skip: Option<usize>,
        },
        shared_query: { filter: WorkFilter },
        answer: 200 Evidence,
    }

    /// How often the ranking was right on this workspace's own history
    ReadBacktest {
        operation: "backtest",
        route: Get Workspace("/backtest"),
        needs: VIEWER,
        answer: 200 Backtest,
    }

    /// The latest work, grouped into episodes
    ListEpisodes {
        operation: "list_episodes",
        route: Get Workspace("/episodes"),
        needs: VIEWER,
        default_limit: 50,
        answer: 200 Episodes,
    }
}

bodies! {
    pub struct ManyPaths {
        /// Up to 1,000 files or folders.
        pub paths: Vec<WorkspacePath>,
    }

    pub struct Episodes {
        /// The latest first.
        pub episodes: Vec<Episode>,
        pub total: usize,
    }
}

impl ReadAreas {
    pub fn shown(&self) -> Shown {
        Shown {
            routine: self.routine,
            tests: !self.hide_tests,
        }
    }
}

impl ReadFindings {
    pub fn shown(&self) -> Shown {
        Shown {
            routine: false,
            tests: self.tests,
        }
    }
}

impl ReadEvidence {
    pub fn into_query(self) -> EvidenceQuery {
        EvidenceQuery {
            ends: [self.a, self.b],
            shown: Shown {
                routine: self.routine,
                tests: !self.hide_tests,
            },
            filter: self.filter,
            skip: self.skip.unwrap_or(0),
        }
    }
}

impl ManyPaths {
    pub fn validated(self) -> Result<Vec<WorkspacePath>, LimitPassed> {
        limits::within("limit-question", self.paths.len(), limits::QUESTION_PATHS)?;
        Ok(self.paths)
    }
}

impl Episodes {
    /// The latest `limit` episodes.
    pub fn latest(cochange: &CoChange, limit: usize) -> Self {
        let all = cochange.episodes();
        Self {
            episodes: all.iter().take(limit).cloned().collect(),
            total: all.len(),
        }
    }
}
