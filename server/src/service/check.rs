//! Questions about what a change must include.

use pathlore_core::api::{FinishedChange, Requirement};
use pathlore_core::check::Omissions;
use pathlore_core::cochange::{RuleBacktest, WorkFilter};

use super::queries::Files;
use super::{Result, WorkspaceReader};

impl WorkspaceReader {
    pub(crate) async fn check(&mut self, change: FinishedChange) -> Result<Omissions> {
        let FinishedChange { mut paths, at } = change;
        self.respell(&mut paths, Files::AlsoWorkedOn).await?;
        let knowledge = self.knowledge().await?;
        let cochange = self.unlocked_cochange().await?.index;
        let check = move || Omissions::of(&paths, at, &knowledge, &cochange);
        Ok(self.on_a_thread(check).await)
    }

    pub(crate) async fn backtest_rule(&mut self, rule: Requirement) -> Result<RuleBacktest> {
        let cochange = self.unlocked_cochange().await?.index;
        let backtest = move || {
            let view = cochange.view(WorkFilter::default());
            view.backtest_rule(&rule.paths, &rule.requires)
        };
        Ok(self.on_a_thread(backtest).await)
    }
}
