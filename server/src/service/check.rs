//! Questions about what a change must include.

use pathlore_core::api::Requirement;
use pathlore_core::cochange::{RuleBacktest, WorkFilter};

use super::{Result, WorkspaceReader};

impl WorkspaceReader {
    pub(crate) async fn backtest_rule(&mut self, rule: Requirement) -> Result<RuleBacktest> {
        let cochange = self.unlocked_cochange().await?.index;
        let backtest = move || {
            let view = cochange.view(WorkFilter::default());
            view.backtest_rule(&rule.paths, &rule.requires)
        };
        Ok(self.on_a_thread(backtest).await)
    }
}
