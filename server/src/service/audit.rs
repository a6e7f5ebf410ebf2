//! The audit's suggestions, and verdicts on them.

use pathlore_core::api::{Judgement, Suggestions, Topic};
use pathlore_core::audit::{self, Ruling, Suggestion, Verdict};
use pathlore_core::item::{ItemId, Origin};
use pathlore_core::messages::Language;
use pathlore_core::retrieval::Live;

use super::{Change, Failure, Look, Result};
use crate::store::Position;
use crate::system::{self, blocking};

/// The last audit, which stands until the next write or the next day.
#[derive(Default)]
pub(super) struct Audited {
    at: (Position, String, Language),
    suggestions: Vec<Suggestion>,
}

impl Look {
    pub(crate) async fn suggestions(&mut self, limit: usize) -> Result<Suggestions> {
        let workspace = self.workspace.clone();
        let mut audited = workspace.audited.lock().await;
        let now = system::now();
        let at = (self.store.head().await?, now.date(), Language::current());
        if audited.at != at {
            let (knowledge, rulings) = (self.knowledge().await?.clone(), self.store.rulings().await?);
            let (cochange, tree) = (self.cochange_if_possible().await, self.tree().await?);
            let audit = move || {
                audit::audit(&knowledge, Live { cochange: cochange.as_deref(), tree: &tree }, &rulings, now)
            };
            *audited = Audited { at, suggestions: blocking(audit).await };
        }
        Ok(Suggestions {
            suggestions: audited.suggestions.iter().take(limit).cloned().collect(),
            total: audited.suggestions.len(),
        })
    }
}

impl Change {
    /// A suggestion's id has the form of an item's.
    pub(crate) async fn judge(&mut self, id: &ItemId, judgement: Judgement) -> Result<()> {
        if self.stamp.origin == Origin::Agent && judgement.verdict != Verdict::Confirm {
            return Err(Failure::VerdictByAgent);
        }
        let earlier = self.store.rulings().await?.remove(id.as_str());
        let Some(ruling) = Ruling::after(earlier, judgement, self.stamp.clone()) else { return Ok(()) };
        self.store.log(Topic::Verdict, None).await?;
        Ok(self.store.put_ruling(id.as_str(), &ruling).await?)
    }
}
