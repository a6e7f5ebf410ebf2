//! Finds the few items that a task needs, by scope, meaning and co-change.

mod knowledge;
mod pack;
mod rank;
mod terms;
mod text_index;

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use self::knowledge::Knowledge;
pub(crate) use self::terms::{identifier_parts, is_cjk};
use crate::cochange::{CoChange, Lens, Partner, Warning};
use crate::item::{ItemId, Kind, Mention, spelled};
use crate::limits::{self, LimitPassed};
use crate::path::WorkspacePath;
use crate::t;

const SMALLEST_BUDGET: usize = 500;

/// More than are used, since one large commit can fill a short list with partners that are not established.
const PARTNERS_ASKED: usize = 64;

spelled!(#[derive(Default)] Depth, "depth" { Minimal = "minimal", #[default] Focused = "focused", Deep = "deep" });
spelled!(Signal, "signal" { Scope = "scope", Meaning = "meaning", CoChange = "co_change" });

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ContextRequest {
    #[serde(default)]
    pub paths: Vec<WorkspacePath>,
    #[serde(default)]
    pub intent: Option<String>,
    #[serde(default)]
    pub depth: Option<Depth>,
    /// A ceiling on the Unicode scalars of `text`; at least 500.
    #[serde(default)]
    pub budget: Option<usize>,
}

#[derive(Debug, thiserror::Error)]
pub enum InvalidRequest {
    #[error("{}", t!("budget-too-small", budget = .0, least = SMALLEST_BUDGET))]
    Budget(usize),
    #[error(transparent)]
    Limit(#[from] LimitPassed),
}

/// Why an item came.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Reason {
    pub signal: Signal,
    /// This signal's part of the item's score. The shares add up to 1.
    pub share: f64,
    /// The path that brought it: its scope, or the partner that it is pinned on.
    pub via: Option<WorkspacePath>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ContextItem {
    pub id: ItemId,
    pub kind: Kind,
    pub title: String,
    /// As much of the body as `text` holds.
    pub body: String,
    pub truncated: bool,
    pub reasons: Vec<Reason>,
}

/// A folder that changes with the asked paths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct CoupledArea {
    pub path: WorkspacePath,
    pub score: f64,
    pub items: Vec<Mention>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Context {
    /// Best first.
    pub items: Vec<ContextItem>,
    /// Relevant items that did not fit, and near misses.
    pub more: Vec<Mention>,
    pub warning: Option<Warning>,
    pub related: Vec<Partner>,
    pub areas: Vec<CoupledArea>,
    /// The signals that could not be had.
    pub degraded: Vec<Signal>,
    /// What an agent reads.
    pub text: String,
}

impl Depth {
    pub(crate) fn default_budget(self) -> usize {
        match self {
            Self::Minimal => 2000,
            Self::Focused => 6000,
            Self::Deep => 9000,
        }
    }
}

impl ContextRequest {
    fn budget(&self) -> Result<usize, InvalidRequest> {
        limits::within("limit-question", self.paths.len(), limits::QUESTION_PATHS)?;
        let budget = self.budget.unwrap_or(self.depth.unwrap_or_default().default_budget());
        if budget < SMALLEST_BUDGET { Err(InvalidRequest::Budget(budget)) } else { Ok(budget) }
    }

    fn intent(&self) -> Option<&str> {
        self.intent.as_deref().map(str::trim).filter(|intent| !intent.is_empty())
    }
}

/// `cochange` is `None` when it could not be loaded; the items still come.
pub fn context(
    knowledge: &Knowledge,
    cochange: Option<&CoChange>,
    request: &ContextRequest,
) -> Result<Context, InvalidRequest> {
    let budget = request.budget()?;
    let mut related = cochange
        .map(|index| index.view(Lens::default()).related(&request.paths, PARTNERS_ASKED))
        .unwrap_or_default();
    related.related.retain(|partner| partner.established);
    let ranked = rank::rank(knowledge, cochange, request, &related.related);
    let mut context =
        pack::pack(knowledge, &ranked, related.clone(), request.depth.unwrap_or_default(), budget);
    context.degraded.extend(cochange.is_none().then_some(Signal::CoChange));
    Ok(context)
}
