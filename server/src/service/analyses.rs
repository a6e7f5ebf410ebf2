//! Heavy work on a whole workspace, such as its graph or its audit.
//!
//! An analysis runs on a thread of low priority and holds neither a lock on an index nor a
//! connection, so no other request waits for it. Callers who ask the same question share one run,
//! and its result is kept until something that it depends on is written.

use std::sync::{Arc, PoisonError};

use pathlore_core::api::Topic;
use pathlore_core::audit::{SuggestedPin, Suggestion};
use pathlore_core::cochange::backtest::Backtest;
use pathlore_core::cochange::{
    Areas, Evidence, EvidenceQuery, Findings, Graph, GraphQuery, Shown, WorkFilter,
};
use pathlore_core::messages::Language;
use pathlore_core::retrieval::Outgrown;
use tokio::sync::Mutex;

use super::indexes::{Cached, Writes};
use super::{Result, WorkspaceReader};
use crate::platform::threads::{self, HEAVY};
use crate::store::Position;

/// How many different questions of each kind keep their results.
const QUESTIONS_KEPT: usize = 8;

/// After more writes than this, a result counts as outdated without a look at what they touched.
const MAX_WRITES_CHECKED: i64 = 1000;

/// The latest results of each kind of analysis, by the question that they answer.
#[derive(Default)]
pub(super) struct Analyses {
    /// The number is the limit.
    pub areas: Results<(WorkFilter, Shown, usize), Areas>,
    pub findings: Results<(WorkFilter, Shown), Findings>,
    pub graphs: Results<GraphQuery, Graph>,
    pub evidence: Results<EvidenceQuery, Evidence>,
    pub backtest: Results<(), Backtest>,
    /// By date, since deadlines pass.
    pub suggestions: Results<String, Vec<Suggestion>>,
    /// By date, and by the latest batch of usage and the number of tasks.
    pub usage_suggestions: Results<(String, i64, u64), Vec<Suggestion>>,
    pub pins: Results<(), Vec<SuggestedPin>>,
    pub outgrown: Results<(), Vec<Outgrown>>,
}

impl Analyses {
    pub(super) fn clear(&self) {
        let Self {
            areas,
            findings,
            graphs,
            evidence,
            backtest,
            suggestions,
            usage_suggestions,
            pins,
            outgrown,
        } = self;
        areas.clear();
        findings.clear();
        graphs.clear();
        evidence.clear();
        backtest.clear();
        suggestions.clear();
        usage_suggestions.clear();
        pins.clear();
        outgrown.clear();
    }
}

/// The place for one question's result. It is locked while the result is worked out.
type Slot<T> = Arc<Mutex<Option<Cached<Arc<T>>>>>;

/// A slot for each recent question, the latest last. Results include text, so language counts too.
pub(super) struct Results<Question, T>(std::sync::Mutex<Vec<(Question, Language, Slot<T>)>>);

impl<Question, T> Default for Results<Question, T> {
    fn default() -> Self {
        Self(std::sync::Mutex::default())
    }
}

impl<Question: PartialEq, T> Results<Question, T> {
    pub(super) fn slot_for(&self, question: Question) -> Slot<T> {
        let language = Language::current();
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = slots
            .iter()
            .position(|(asked, asked_in, _)| *asked == question && *asked_in == language);
        let slot = match known {
            Some(position) => slots.remove(position).2,
            None => Slot::default(),
        };

        if slots.len() == QUESTIONS_KEPT {
            slots.remove(0);
        }
        slots.push((question, language, slot.clone()));
        slot
    }

    fn clear(&self) {
        let mut slots = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        slots.clear();
    }
}

impl WorkspaceReader {
    pub(super) fn analyses(&self) -> &Analyses {
        &self.workspace.use_indexes().analyses
    }

    /// Returns the result in `slot`, after working it out if it is missing or if any of the topics
    /// that it `depends_on` has been written since.
    ///
    /// `prepare` loads the inputs, and returns the computation. Once that has begun, its result is
    /// kept even if this caller leaves.
    pub(super) async fn analyze<T, Loading, Computation>(
        &mut self,
        slot: Slot<T>,
        depends_on: &[Topic],
        prepare: impl FnOnce(Self) -> Loading,
    ) -> Result<Arc<T>>
    where
        T: Send + Sync + 'static,
        Loading: Future<Output = Result<Computation>> + Send + 'static,
        Computation: FnOnce() -> T + Send,
    {
        let head = self.head().await?;
        self.store.release();
        let mut slot = slot.lock_owned().await;
        if let Some(kept) = &mut *slot
            && self.holds_until(&kept.position, &head, depends_on).await?
        {
            kept.position.seq = kept.position.seq.max(head.seq);
            return Ok(kept.index.clone());
        }

        self.store.release();
        let turn = HEAVY.turn().await;
        // The head is read again, so that the result also serves those who have asked meanwhile.
        let mut reader = self.workspace.read().await?;
        let position = reader.store.head().await?;
        let loading = prepare(reader);

        threads::to_the_end(async move {
            let _turn = turn;
            let result = Arc::new(threads::with_low_priority(loading.await?));
            *slot = Some(Cached {
                index: result.clone(),
                position,
            });
            Ok(result)
        })
        .await
    }

    /// Whether a result that was worked out at `position` is still right at `head`.
    async fn holds_until(
        &mut self,
        position: &Position,
        head: &Position,
        depends_on: &[Topic],
    ) -> Result<bool> {
        if head.seq - position.seq > MAX_WRITES_CHECKED {
            return Ok(false);
        }
        let writes = Writes::between(&mut self.store, position, head).await?;
        Ok(!writes.touch_any(depends_on))
    }
}
