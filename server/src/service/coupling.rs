//! Questions about which files change together.

use std::sync::Arc;

use pathlore_core::api::{Episodes, Topic};
use pathlore_core::cochange::backtest::Backtest;
use pathlore_core::cochange::{
    Areas, Evidence, EvidenceQuery, Findings, Graph, GraphQuery, Related, Shown, WorkFilter,
};
use pathlore_core::path::WorkspacePath;

use super::queries::Files;
use super::{Result, WorkspaceReader};

const WORK: &[Topic] = &[Topic::Work, Topic::Retraction];
const WORK_AND_ITEMS: &[Topic] = &[Topic::Work, Topic::Retraction, Topic::Item];

impl WorkspaceReader {
    /// The files that tend to change together with `paths`.
    pub(crate) async fn related(
        &mut self,
        mut paths: Vec<WorkspacePath>,
        filter: WorkFilter,
        limit: usize,
    ) -> Result<Related> {
        self.respell(&mut paths, Files::AlsoWorkedOn).await?;
        let cochange = self.unlocked_cochange().await?.index;
        let related = move || cochange.view(filter).related(&paths, limit);
        Ok(self.on_a_thread(related).await)
    }

    pub(crate) async fn episodes(&mut self, limit: usize) -> Result<Episodes> {
        let cochange = self.unlocked_cochange().await?.index;
        let latest = move || Episodes::latest(&cochange, limit);
        Ok(self.on_a_thread(latest).await)
    }

    pub(crate) async fn areas(
        &mut self,
        filter: WorkFilter,
        shown: Shown,
        limit: usize,
    ) -> Result<Areas> {
        let slot = self.analyses().areas.slot_for((filter, shown, limit));
        let areas = self.analyze(slot, WORK_AND_ITEMS, |mut reader| async move {
            let knowledge = reader.knowledge().await?;
            let cochange = reader.unlocked_cochange().await?.index;
            Ok(move || cochange.view(filter).areas(&*knowledge, shown, limit))
        });
        Ok(Arc::unwrap_or_clone(areas.await?))
    }

    pub(crate) async fn findings(&mut self, filter: WorkFilter, shown: Shown) -> Result<Findings> {
        let slot = self.analyses().findings.slot_for((filter, shown));
        let findings = self.analyze(slot, WORK_AND_ITEMS, |mut reader| async move {
            let knowledge = reader.knowledge().await?;
            let cochange = reader.unlocked_cochange().await?.index;
            Ok(move || cochange.view(filter).findings(&*knowledge, shown))
        });
        Ok(Arc::unwrap_or_clone(findings.await?))
    }

    pub(crate) async fn graph(&mut self, mut query: GraphQuery) -> Result<Graph> {
        self.respell(query.around.as_mut_slice(), Files::AlsoWorkedOn)
            .await?;
        let slot = self.analyses().graphs.slot_for(query.clone());
        let graph = self.analyze(slot, WORK_AND_ITEMS, |mut reader| async move {
            let knowledge = reader.knowledge().await?;
            let cochange = reader.unlocked_cochange().await?.index;
            Ok(move || cochange.view(query.filter()).graph(&query, &*knowledge))
        });
        Ok(Arc::unwrap_or_clone(graph.await?))
    }

    /// The work behind a link in the graph.
    pub(crate) async fn evidence(&mut self, mut query: EvidenceQuery) -> Result<Evidence> {
        self.respell(&mut query.ends, Files::AlsoWorkedOn).await?;
        let slot = self.analyses().evidence.slot_for(query.clone());
        let evidence = self.analyze(slot, WORK, |mut reader| async move {
            let cochange = reader.unlocked_cochange().await?.index;
            Ok(move || cochange.view(query.filter).evidence(&query))
        });
        Ok(Arc::unwrap_or_clone(evidence.await?))
    }

    /// How well co-change would have predicted the workspace's own history.
    pub(crate) async fn backtest(&mut self) -> Result<Backtest> {
        let slot = self.analyses().backtest.slot_for(());
        let backtest = self.analyze(slot, WORK, |mut reader| async move {
            let head = reader.head().await?;
            let no_limit = i64::MAX as usize;
            let units = reader.store.units((0, 0), head.seq, no_limit).await?;
            let history: Vec<_> = units
                .into_iter()
                .map(|(_, source, unit)| (source, unit))
                .collect();
            Ok(move || Backtest::of(&history))
        });
        Ok(Arc::unwrap_or_clone(backtest.await?))
    }
}
