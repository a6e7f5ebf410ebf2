//! Endpoints about knowledge that may have gone wrong, or that is pinned too broadly.

use serde::{Deserialize, Serialize};

use super::Undo;
use super::endpoint::endpoints;
use super::route::{EDITOR, VIEWER};
use crate::audit::{Judgement, SuggestedPin, Suggestion, Verdict};
use crate::bodies::bodies;
use crate::item::{Item, ItemId};
use crate::path::WorkspacePath;
use crate::retrieval::Outgrown;

endpoints! {
    /// Suggestions, suggested pins and outgrown scopes.
    group AuditEndpoints;

    /// Knowledge that may be stale, doubled or contradictory
    ListSuggestions {
        operation: "list_suggestions",
        route: Get Workspace("/suggestions"),
        needs: VIEWER,
        default_limit: 50,
        answer: 200 Suggestions,
    }

    /// Confirm a suggestion's items, dismiss it, or leave it for an agent
    JudgeSuggestion {
        operation: "judge_suggestion",
        route: Post Workspace("/suggestions/{id}/verdict"),
        needs: EDITOR,
        id: ItemId,
        body: Judgement,
        answer: 200 Judgement,
    }

    /// Narrow pins for items that are pinned broadly
    ListSuggestedPins {
        operation: "list_suggested_pins",
        route: Get Workspace("/suggested-pins"),
        needs: VIEWER,
        default_limit: 500,
        answer: 200 SuggestedPins,
    }

    /// Accept or dismiss suggested pins, all or none
    SettleSuggestedPins {
        operation: "settle_suggested_pins",
        route: Post Workspace("/suggested-pins"),
        needs: EDITOR,
        body: PinChoices,
        answer: 200 PinReport,
    }

    /// The scopes whose general rules are more than a hook can give
    ListOutgrown {
        operation: "list_outgrown",
        route: Get Workspace("/outgrown"),
        needs: VIEWER,
        answer: 200 OutgrownScopes,
    }
}

bodies! {
    pub struct Suggestions {
        /// Those that were left for an agent come first, then the most urgent.
        pub suggestions: Vec<Suggestion>,
        pub total: usize,
    }

    pub struct SuggestedPins {
        /// Grouped by item.
        pub pins: Vec<SuggestedPin>,
        pub total: usize,
        /// How many items the pins are for.
        pub items: usize,
    }

    /// What to do with some suggested pins.
    #[derive(Default)]
    #[serde(default)]
    pub struct PinChoices {
        pub accept: Vec<AcceptedPin>,
        /// The ids of suggested pins that should never come back.
        pub dismiss: Vec<ItemId>,
    }

    pub struct AcceptedPin {
        pub item: ItemId,
        /// The suggestion's `version`. If the item has changed since, nothing is done.
        pub version: String,
        pub path: WorkspacePath,
    }

    pub struct PinReport {
        pub accepted: usize,
        pub dismissed: usize,
        /// The new revisions, one for each item.
        pub items: Vec<Item>,
    }

    pub struct OutgrownScopes {
        /// The largest first.
        pub scopes: Vec<Outgrown>,
    }
}

impl SuggestedPins {
    /// The first `limit` pins, with totals for all of them.
    pub fn first(all: &[SuggestedPin], limit: usize) -> Self {
        let items = all.chunk_by(|a, b| a.item.id == b.item.id).count();
        Self {
            pins: all.iter().take(limit).cloned().collect(),
            total: all.len(),
            items,
        }
    }
}

impl PinChoices {
    /// Accepts all of `pins`.
    pub fn accepting<'a>(pins: impl IntoIterator<Item = &'a SuggestedPin>) -> Self {
        let accepted = |pin: &SuggestedPin| AcceptedPin {
            item: pin.item.id.clone(),
            version: pin.version.clone(),
            path: pin.path.clone(),
        };
        Self {
            accept: pins.into_iter().map(accepted).collect(),
            dismiss: Vec::new(),
        }
    }

    /// What takes back these choices, which were answered with `report`.
    pub fn undo(&self, report: &PinReport) -> Undo {
        let mut undo = Undo::default();
        for item in &report.items {
            if let Some(pin) = self.accept.iter().find(|pin| pin.item == item.id) {
                undo.add_save(&pin.version, item);
            }
        }
        for id in &self.dismiss {
            undo.add_verdict(id.clone(), Verdict::Dismiss);
        }
        undo
    }

    /// Dismisses all of `pins`.
    pub fn dismissing<'a>(pins: impl IntoIterator<Item = &'a SuggestedPin>) -> Self {
        Self {
            accept: Vec::new(),
            dismiss: pins
                .into_iter()
                .filter_map(|pin| pin.id.parse().ok())
                .collect(),
        }
    }
}
