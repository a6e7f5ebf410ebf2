//! What the audit reports. The doc comments on these types are part of the OpenAPI description.

use serde::{Deserialize, Serialize};

use crate::item::{Edit, Item, ItemId, Mention, Save};
use crate::spelled::spelled;

spelled!(
    /// The kind of problem that the audit found. The most urgent kind is listed first.
    Concern, "concern" {
        Disagreement = "disagreement",
        MissingScope = "missing_scope",
        NotHolding = "not_holding",
        PassedDate = "passed_date",
        #[default]
        Outdated = "outdated",
        Duplicate = "duplicate",
        OftenDenied = "often_denied",
        Costly = "costly",
        Undelivered = "undelivered",
        CrowdedOut = "crowded_out",
    }
);

impl Concern {
    pub(super) fn comes_from_usage(self) -> bool {
        matches!(
            self,
            Self::OftenDenied | Self::Costly | Self::Undelivered | Self::CrowdedOut
        )
    }
}

/// A possible problem with one or two items, found by the audit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Suggestion {
    /// Stays the same from one audit to the next, for the same problem.
    pub id: String,
    pub concern: Concern,
    pub items: Vec<Mention>,
    /// What was found, in a sentence.
    pub evidence: String,
    /// The passages that show the problem, one for each item.
    pub quotes: Vec<String>,
    /// A token that changes when any of the items does. A verdict quotes it, to say which state of
    /// the items was judged.
    pub state: String,
    /// Whether someone has asked for an agent to check the items against the code.
    pub task: bool,
    /// An automatic fix. Missing if only the items' author can tell what is right.
    pub fix: Option<Fix>,
}

/// The saves that would resolve a suggestion.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Fix {
    pub label: String,
    /// To be sent in order, each as a `PATCH` of its item.
    pub saves: Vec<ItemSave>,
}

/// A save, with the id of the item to apply it to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ItemSave {
    pub id: ItemId,
    pub save: Save,
}

impl ItemSave {
    pub(super) fn editing(item: &Item, edit: Edit) -> Self {
        Self {
            id: item.id.clone(),
            save: Save::of(item, edit),
        }
    }

    pub(super) fn deleting(item: &Item) -> Self {
        let edit = Edit {
            deleted: Some(true),
            ..Edit::default()
        };
        Self::editing(item, edit)
    }
}
