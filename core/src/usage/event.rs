//! One moment of an agent's work, as a hook or an MCP tool reports it.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
use crate::item::ItemId;
use crate::limits::{self, LimitPassed};
use crate::path::WorkspacePath;
use crate::retrieval::{Context, Omission, Reason, Signal, Withheld};
use crate::spelled::spelled;
use crate::text::shortened;
use crate::time::Timestamp;

spelled!(
    /// What an agent was doing.
    Moment, "moment" {
        /// A conversation or a subagent started.
        Start = "start",
        Prompt = "prompt",
        /// It read, edited or named some files.
        File = "file",
        /// It called an MCP tool.
        #[default]
        Request = "request",
        /// Its turn ended. The event's paths are the files that it had edited.
        End = "end",
    }
);

spelled!(
    /// What became of an item.
    Fate, "fate" {
        Given = "given",
        /// It was given, but not all of it.
        Cut = "cut",
        /// It applied, and there was no room for it.
        #[default]
        CrowdedOut = "crowded_out",
        /// It was left out, since the client loads the same text itself.
        Loaded = "loaded",
        /// The agent fetched it in full.
        Read = "read",
        /// It is a strict rule, and it stopped an edit.
        Denied = "denied",
        /// The agent added, changed, deleted or flagged it.
        Written = "written",
    }
);

bodies! {
    /// One moment of an agent's work. It holds neither source nor prompts.
    #[derive(Default)]
    pub struct UsageEvent {
        /// Chosen by the sender, so that it sorts by time. An event counts once, however often it is sent.
        pub id: String,
        /// The conversation's id, a `-`, and the number of its turn.
        pub task: String,
        pub at: Timestamp,
        /// The agent's client.
        pub client: String,
        pub moment: Moment,
        /// The files that the moment was about.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub paths: Vec<WorkspacePath>,
        /// The length of all that the agent was sent.
        #[serde(default)]
        pub characters: u32,
        /// At the end of a turn, how many of `paths` have knowledge that is specific to them.
        #[serde(default)]
        pub covered: u32,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub uses: Vec<Use>,
    }

    /// What became of one item at one moment.
    pub struct Use {
        pub item: ItemId,
        pub fate: Fate,
        /// The strongest reason for which it was chosen.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub signal: Option<Signal>,
        /// The scope or the partner that led to it, or the file whose edit it denied.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pub path: Option<WorkspacePath>,
        /// How much of its title and body was sent.
        #[serde(default)]
        pub characters: u32,
        /// Whether the conversation had been given it before. That is no further delivery.
        #[serde(default, skip_serializing_if = "Not::not")]
        pub again: bool,
    }
}

impl Fate {
    pub fn is_delivery(self) -> bool {
        matches!(self, Self::Given | Self::Cut)
    }
}

impl Use {
    pub fn new(item: ItemId, fate: Fate) -> Self {
        Self {
            item,
            fate,
            signal: None,
            path: None,
            characters: 0,
            again: false,
        }
    }

    /// What became of each item that applied to the request which `context` answers.
    pub fn all_in(context: &Context) -> Vec<Self> {
        let mut uses = Vec::new();
        for item in &context.items {
            let fate = if item.truncated {
                Fate::Cut
            } else {
                Fate::Given
            };
            uses.push(Self {
                characters: (item.title.chars().count() + item.body.chars().count()) as u32,
                ..Self::chosen(&item.id, fate, &item.reasons)
            });
        }
        for item in &context.more {
            if item.why != Omission::Weak {
                uses.push(Self::chosen(&item.id, Fate::CrowdedOut, &item.reasons));
            }
        }
        for item in &context.withheld {
            if item.why == Withheld::Loaded {
                uses.push(Self::new(item.id.clone(), Fate::Loaded));
            }
        }
        uses
    }

    fn chosen(id: &ItemId, fate: Fate, reasons: &[Reason]) -> Self {
        let strongest = reasons.iter().max_by(|a, b| a.share.total_cmp(&b.share));
        Self {
            signal: strongest.map(|reason| reason.signal),
            path: strongest.and_then(|reason| reason.via.clone()),
            ..Self::new(id.clone(), fate)
        }
    }

    /// Whether this adds one to the item's deliveries.
    pub fn is_new_delivery(&self) -> bool {
        self.fate.is_delivery() && !self.again
    }
}

impl UsageEvent {
    /// Checks an event that has arrived at `now`, and returns it as it is stored.
    pub fn received(mut self, now: Timestamp) -> Result<Self, LimitPassed> {
        let longest_id = self.id.len().max(self.task.len());
        limits::within("limit-usage-id", longest_id, limits::USAGE_ID_BYTES)?;
        // PostgreSQL cannot store a NUL in a key.
        self.id.retain(|character| character != '\0');
        self.task.retain(|character| character != '\0');
        self.uses.truncate(limits::USES);
        self.paths.truncate(limits::USAGE_PATHS);
        self.covered = self.covered.min(self.paths.len() as u32);
        self.client = shortened(&self.client, limits::CLIENT_CHARS);
        self.at = self.at.min(now);
        Ok(self)
    }
}
