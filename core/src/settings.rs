//! What a workspace's admins have chosen for everyone who works in it.

use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
use crate::item::distinct;
use crate::limits::{self, LimitPassed};
use crate::path::{Scope, WorkspacePath};
use crate::spelled::{Spelled, spelled};

spelled!(
    /// What becomes of an item that an agent writes.
    AgentWrites, "agent-writes" {
        /// It is in force at once, marked as unreviewed.
        #[default]
        Live = "live",
        /// It waits until a person approves it.
        ReviewFirst = "review_first",
    }
);

spelled!(
    Switch, "switch" {
        #[default]
        On = "on",
        Off = "off",
    }
);

bodies! {
    /// A workspace's settings.
    #[derive(Default)]
    #[serde(default)]
    pub struct Settings {
        pub agent_writes: AgentWrites,
        /// Whether hooks keep what a prompt says is meant to last.
        pub capture: Switch,
        /// Whether hooks and MCP record what agents are told and denied.
        pub usage: Switch,
        /// Paths that change with others for mechanical reasons, as a lockfile does.
        pub routine: Vec<Scope>,
        /// Paths that take no part in co-change.
        pub ignored: Vec<Scope>,
    }

    /// A setting that is left out keeps its value.
    #[derive(Default)]
    #[serde(deny_unknown_fields)]
    pub struct SettingsChange {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub agent_writes: Option<AgentWrites>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub capture: Option<Switch>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub usage: Option<Switch>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub routine: Option<Vec<Scope>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ignored: Option<Vec<Scope>>,
    }
}

/// The settings that co-change heeds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub routine: Vec<Scope>,
    pub ignored: Vec<Scope>,
}

impl Marks {
    pub(crate) fn is_routine(&self, path: &WorkspacePath) -> bool {
        self.routine.iter().any(|scope| scope.covers(path))
    }

    pub(crate) fn ignores(&self, path: &WorkspacePath) -> bool {
        self.ignored.iter().any(|scope| scope.covers(path))
    }
}

impl Settings {
    pub fn changed_by(&self, change: SettingsChange) -> Result<Self, LimitPassed> {
        for list in change.routine.iter().chain(&change.ignored) {
            limits::within("limit-marks", list.len(), limits::MARKED_PATHS)?;
        }
        Ok(Self {
            agent_writes: change.agent_writes.unwrap_or(self.agent_writes),
            capture: change.capture.unwrap_or(self.capture),
            usage: change.usage.unwrap_or(self.usage),
            routine: change
                .routine
                .map_or_else(|| self.routine.clone(), distinct),
            ignored: change
                .ignored
                .map_or_else(|| self.ignored.clone(), distinct),
        })
    }

    /// Each setting's name and value, as the command line spells them.
    pub fn values(&self) -> [(&'static str, String); 5] {
        let Self {
            agent_writes,
            capture,
            usage,
            routine,
            ignored,
        } = self;
        let list = |scopes: &[Scope]| {
            let spellings: Vec<_> = scopes.iter().map(Scope::as_str).collect();
            spellings.join(" ")
        };
        [
            ("agent_writes", agent_writes.as_str().to_owned()),
            ("capture", capture.as_str().to_owned()),
            ("usage", usage.as_str().to_owned()),
            ("routine", list(routine)),
            ("ignored", list(ignored)),
        ]
    }

    pub fn marks(&self) -> Marks {
        Marks {
            routine: self.routine.clone(),
            ignored: self.ignored.clone(),
        }
    }

    /// Whether everything that an agent saves has to wait for a person.
    pub fn holds_agents(&self) -> bool {
        self.agent_writes == AgentWrites::ReviewFirst
    }
}
