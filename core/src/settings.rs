//! What a workspace's admins have chosen for everyone who works in it.

use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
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
    #[derive(Copy, Default)]
    #[serde(default)]
    pub struct Settings {
        pub agent_writes: AgentWrites,
        /// Whether hooks keep what a prompt says is meant to last.
        pub capture: Switch,
        /// Whether hooks and MCP record what agents are told and denied.
        pub usage: Switch,
    }

    /// A setting that is left out keeps its value.
    #[derive(Copy, Default)]
    #[serde(deny_unknown_fields)]
    pub struct SettingsChange {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub agent_writes: Option<AgentWrites>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub capture: Option<Switch>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub usage: Option<Switch>,
    }
}

impl Settings {
    pub fn changed_by(self, change: SettingsChange) -> Self {
        Self {
            agent_writes: change.agent_writes.unwrap_or(self.agent_writes),
            capture: change.capture.unwrap_or(self.capture),
            usage: change.usage.unwrap_or(self.usage),
        }
    }

    /// Each setting's name and value, as JSON spells them.
    pub fn values(self) -> [(&'static str, &'static str); 3] {
        let Self {
            agent_writes,
            capture,
            usage,
        } = self;
        [
            ("agent_writes", agent_writes.as_str()),
            ("capture", capture.as_str()),
            ("usage", usage.as_str()),
        ]
    }

    /// Whether everything that an agent saves has to wait for a person.
    pub fn holds_agents(self) -> bool {
        self.agent_writes == AgentWrites::ReviewFirst
    }
}
