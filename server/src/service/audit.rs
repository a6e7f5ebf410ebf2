//! Running the audit, which finds stale, duplicated or contradictory items and narrower scopes for
//! broad ones, and recording what people decide about its suggestions.

use std::collections::BTreeMap;
use std::sync::Arc;

use pathlore_core::api::{
    OutgrownScopes, PinChoices, PinReport, SuggestedPins, Suggestions, Topic,
};
use pathlore_core::audit::{self, Judgement, Month, Ruling, Rulings, Suggestion, Verdict};
use pathlore_core::cochange::CoChange;
use pathlore_core::index::Knowledge;
use pathlore_core::item::{Item, ItemId, Origin};
use pathlore_core::path::{Scope, Tree};
use pathlore_core::retrieval::{self, LivePathFacts};
use pathlore_core::t;
use pathlore_core::time::Timestamp;
use pathlore_core::usage::{self, Day};

use super::items::load_item;
use super::save::new_version;
use super::{Failure, Result, WorkspaceReader, WorkspaceWriter};
use crate::platform::system;

/// What the audit's results depend on.
const AUDITED: &[Topic] = &[
    Topic::Item,
    Topic::Vectors,
    Topic::Model,
    Topic::Work,
    Topic::Retraction,
    Topic::Paths,
    Topic::Verdict,
];

/// Where agents have worked is judged from this many of the latest tasks.
const AUDITED_TASKS: usize = 5000;

impl WorkspaceReader {
    /// The items that may need a person's attention.
    pub(crate) async fn suggestions(&mut self, limit: usize) -> Result<Suggestions> {
        let now = system::now();
        let slot = self.analyses().suggestions.slot_for(now.date());
        let all = self.analyze(slot, AUDITED, |mut reader| async move {
            let inputs = reader.audit_inputs().await?;
            Ok(move || audit::audit(&inputs.knowledge, inputs.live(), &inputs.rulings, now))
        });
        let lists = [all.await?, self.usage_suggestions(now).await?];

        let mut all: Vec<_> = lists.iter().flat_map(|list| list.iter()).collect();
        all.sort_by_key(|suggestion| !suggestion.task);
        Ok(Suggestions {
            total: all.len(),
            suggestions: all.into_iter().take(limit).cloned().collect(),
        })
    }

    async fn usage_suggestions(&mut self, now: Timestamp) -> Result<Arc<Vec<Suggestion>>> {
        let start = usage::detail_start(now);
        let days = self.store.usage_days(usage::day_of(start)).await?;
        let totals = Day::sum(&days.into_values().collect::<Vec<_>>());
        if totals.tasks == 0 {
            return Ok(Arc::default());
        }

        let question = (
            now.date(),
            self.store.last_usage_batch().await?,
            totals.tasks,
        );
        let slot = self.analyses().usage_suggestions.slot_for(question);
        let depends_on = [Topic::Item, Topic::Paths, Topic::Verdict];
        let analysis = self.analyze(slot, &depends_on, move |mut reader| async move {
            let items = reader.loaded_usage().await?.index;
            let tasks = reader.store.ended_tasks(start, AUDITED_TASKS).await?;
            let tasks: Vec<_> = tasks.into_iter().map(|(_, event)| event).collect();
            let inputs = reader.audit_inputs().await?;
            Ok(move || {
                let month = Month {
                    items: &items,
                    totals,
                    tasks: &tasks,
                };
                audit::usage_suggestions(&inputs.knowledge, &inputs.live(), &month, &inputs.rulings)
            })
        });
        analysis.await
    }

    /// The scopes whose general rules no longer fit in what a hook may say.
    pub(crate) async fn outgrown(&mut self) -> Result<OutgrownScopes> {
        let slot = self.analyses().outgrown.slot_for(());
        let depends_on = [Topic::Item, Topic::Paths];
        let scopes = self.analyze(slot, &depends_on, |mut reader| async move {
            let knowledge = reader.knowledge().await?;
            let tree = reader.tree().await?;
            Ok(move || {
                let live = LivePathFacts {
                    cochange: None,
                    tree: &tree,
                };
                retrieval::outgrown(&knowledge, &live)
            })
        });
        let scopes = Arc::unwrap_or_clone(scopes.await?);
        Ok(OutgrownScopes { scopes })
    }

    /// The files and folders that broad items could be pinned to.
    pub(crate) async fn suggested_pins(&mut self, limit: usize) -> Result<SuggestedPins> {
        let slot = self.analyses().pins.slot_for(());
        let pins = self.analyze(slot, AUDITED, |mut reader| async move {
            let inputs = reader.audit_inputs().await?;
            Ok(move || audit::suggested_pins(&inputs.knowledge, inputs.live(), &inputs.rulings))
        });
        Ok(SuggestedPins::first(&pins.await?, limit))
    }

    async fn audit_inputs(&mut self) -> Result<AuditInputs> {
        Ok(AuditInputs {
            rulings: self.store.rulings().await?,
            knowledge: self.knowledge().await?,
            tree: self.tree().await?,
            cochange: self.unlocked_cochange_if_possible().await,
        })
    }
}

struct AuditInputs {
    rulings: Rulings,
    knowledge: Arc<Knowledge>,
    tree: Arc<Tree>,
    cochange: Option<Arc<CoChange>>,
}

impl AuditInputs {
    fn live(&self) -> LivePathFacts<'_> {
        LivePathFacts {
            cochange: self.cochange.as_deref(),
            tree: &self.tree,
        }
    }
}

impl WorkspaceWriter {
    /// Accepts and dismisses suggested pins. Each item gets one revision, however many pins it
    /// gains. If any choice fails, none is stored.
    pub(crate) async fn settle_pins(&mut self, choices: PinChoices) -> Result<PinReport> {
        if self.stamp.origin == Origin::Agent {
            return Err(Failure::VerdictByAgent);
        }
        let PinChoices { accept, dismiss } = choices;
        let mut report = PinReport {
            accepted: accept.len(),
            dismissed: dismiss.len(),
            items: Vec::new(),
        };

        let mut paths_by_item: BTreeMap<(ItemId, String), Vec<Scope>> = BTreeMap::new();
        for pin in accept {
            let paths = paths_by_item.entry((pin.item, pin.version)).or_default();
            paths.push(pin.path.try_into()?);
        }
        for ((id, version), paths) in paths_by_item {
            let item = self.add_pins(&id, &version, &paths).await?;
            report.items.push(item);
        }

        if !dismiss.is_empty() {
            self.store.log(Topic::Verdict, None).await?;
        }
        let rulings = self.store.rulings().await?;
        let dismissal = Ruling {
            verdict: Verdict::Dismiss,
            state: String::new(),
            stamp: self.stamp.clone(),
            confirmed: None,
            replaced: None,
        };
        for id in dismiss {
            // An earlier dismissal stays its author's, or this caller could undo it.
            let earlier = rulings.get(id.as_str());
            if earlier.is_none_or(|ruling| ruling.verdict != Verdict::Dismiss) {
                self.store.put_ruling(id.as_str(), &dismissal).await?;
            }
        }
        Ok(report)
    }

    /// Pins an item to `paths`, provided that it is still at `version`.
    async fn add_pins(&mut self, id: &ItemId, version: &str, paths: &[Scope]) -> Result<Item> {
        let current = load_item(&mut self.store, id).await?;
        if current.content.deleted {
            return Err(Failure::Deleted(id.clone()));
        }
        if current.version != version {
            let message = t!("pins-item-changed", title = current.content.title, id = id);
            return Err(Failure::Invalid(message));
        }

        let content = audit::with_pins(&current.content, paths).validated()?;
        if content == current.content {
            return Ok(current);
        }
        let mut item = current.next(content, new_version(), self.stamp.clone());
        // Someone who ticks a pin in a list has not read the text that an agent wrote.
        item.reviewed = current.reviewed;
        self.log_and_append(&item).await?;
        Ok(item)
    }

    /// Records a verdict on a suggestion. `id` is the suggestion's, which has the form of an
    /// item's.
    pub(crate) async fn judge(&mut self, id: &ItemId, judgement: Judgement) -> Result<()> {
        if self.stamp.origin == Origin::Agent && judgement.verdict != Verdict::Confirm {
            return Err(Failure::VerdictByAgent);
        }
        let earlier = self.store.rulings().await?.remove(id.as_str());
        if let Some(ruling) = Ruling::after(earlier, judgement, self.stamp.clone()) {
            self.store.log(Topic::Verdict, None).await?;
            self.store.put_ruling(id.as_str(), &ruling).await?;
        }
        Ok(())
    }
}
