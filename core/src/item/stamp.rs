//! Attribution: who made a change, when, and with which tool.

use serde::{Deserialize, Serialize};

use crate::spelled::spelled;
use crate::t;
use crate::time::Timestamp;

/// This prefix keeps a claimed author's id apart from every account's.
const CLAIMED: &str = "claimed:";

/// A claimed id or name is cut to this length.
const CLAIM_CHARS: usize = 64;

spelled!(
    /// What kind of writer made a change.
    Origin, "origin" {
        #[default]
        Person = "person",
        Agent = "agent",
        /// The import of a rule file or of an export.
        Import = "import",
        /// Pathlore itself, when it moves an item's scopes after a rename.
        System = "system",
    }
);

/// The person behind a change. For an agent's change, it is the person whom the agent works for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Author {
    pub id: String,
    pub name: String,
}

/// Who made a change, when, and with which program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Stamp {
    pub by: Author,
    pub at: Timestamp,
    pub origin: Origin,
    /// The program that sent the change, such as `codex`.
    pub client: Option<String>,
    /// Who pushed the change from a local workspace. If this is set, the server has not verified
    /// `by`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pushed_by: Option<Author>,
}

impl Stamp {
    /// Whether one person made both changes, by their own hand and on this server.
    pub fn is_same_person(&self, other: &Self) -> bool {
        let is_personal =
            |stamp: &Self| stamp.origin == Origin::Person && stamp.pushed_by.is_none();
        is_personal(self) && is_personal(other) && self.by.id == other.by.id
    }

    /// Marks the author as only claimed. The server cannot know who wrote something elsewhere, only
    /// who pushed it.
    pub fn claimed_by(&mut self, pusher: &Stamp) {
        let shorten = |text: &str| text.chars().take(CLAIM_CHARS).collect::<String>();
        self.by = Author {
            id: format!("{CLAIMED}{}", shorten(&self.by.id)),
            name: shorten(&self.by.name),
        };
        self.client = self.client.as_deref().map(shorten);
        self.at = self.at.min(pusher.at);
        self.pushed_by = Some(pusher.by.clone());
    }

    /// The author as a sentence names them: "Ada", or "codex for Ada".
    pub fn who(&self) -> String {
        let mut who = match (self.origin, &self.client) {
            (Origin::Agent | Origin::System, Some(client)) => {
                t!("who-agent", client = client, name = self.by.name)
            }
            _ => self.by.name.clone(),
        };
        if self.origin == Origin::System {
            who = t!("who-system", who = who);
        }
        match &self.pushed_by {
            Some(pusher) => t!("who-pushed", who = who, pusher = pusher.name),
            None => who,
        }
    }
}
