//! Endpoints about what a change must include.

use serde::{Deserialize, Serialize};

use super::endpoint::endpoints;
use super::route::VIEWER;
use crate::bodies::bodies;
use crate::check::Omissions;
use crate::cochange::RuleBacktest;
use crate::limits::{self, LimitPassed};
use crate::path::{Scope, WorkspacePath};
use crate::time::Timestamp;

endpoints! {
    /// Checks of a finished change, and of the rules that it is held to.
    group CheckEndpoints;

    /// What a finished change leaves out
    CheckChange {
        operation: "check",
        route: Post Workspace("/check"),
        needs: VIEWER,
        body: FinishedChange,
        answer: 200 Omissions,
    }

    /// How a rule with `requires` would have fared in the latest changes to its paths
    BacktestRule {
        operation: "backtest_rule",
        route: Post Workspace("/backtest/rule"),
        needs: VIEWER,
        body: Requirement,
        answer: 200 RuleBacktest,
    }
}

bodies! {
    pub struct FinishedChange {
        /// Every file that it adds, edits or deletes, and both names of a renamed one.
        pub paths: Vec<WorkspacePath>,
        /// Leaves out the history after this time.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub at: Option<Timestamp>,
    }

    /// The two fields of an item that say what a change must include.
    pub struct Requirement {
        pub paths: Vec<Scope>,
        pub requires: Vec<Scope>,
    }
}

impl FinishedChange {
    pub fn validated(self) -> Result<Self, LimitPassed> {
        limits::within("limit-change", self.paths.len(), limits::UNIT_PATHS)?;
        Ok(self)
    }
}

impl Requirement {
    /// Holds it to the limits of an item.
    pub fn validated(self) -> Result<Self, LimitPassed> {
        limits::within("limit-scopes", self.paths.len(), limits::SCOPES)?;
        limits::within("limit-requires", self.requires.len(), limits::SCOPES)?;
        let scopes = self.paths.iter().chain(&self.requires);
        let globs = scopes.map(Scope::expansions).sum();
        limits::within("limit-globs", globs, limits::ITEM_GLOBS)?;
        Ok(self)
    }
}
