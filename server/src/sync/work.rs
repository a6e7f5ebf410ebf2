//! Sends logged work to the workspace, including the units, captured notes and usage that hooks
//! have left on disk.

use std::fs;
use std::path::Path;

use anyhow::Result;
use pathlore_core::api::{
    ErrorCode, RecordSaying, RecordUsage, RecordWork, UsageBatch, Work, WorkReport,
};
use pathlore_core::t;
use pathlore_core::team::batches;
use pathlore_core::work::{Source, WorkUnit};

use super::{JsonLines, Syncer};
use crate::checkout::{Home, UsageQueue};
use crate::client::Refusal;

/// Saves wait while a request is stored, so each is kept short.
const EVENTS_PER_REQUEST: usize = 100;

impl Syncer {
    /// Records `units`, in as many requests as they need.
    pub(crate) async fn log_work(
        &self,
        source: Source,
        units: Vec<WorkUnit>,
    ) -> Result<WorkReport> {
        let mut report = WorkReport::default();
        for units in batches::split(units) {
            let body = Work { source, units };
            report.add(self.client.call(&RecordWork { body }).await?);
        }
        Ok(report)
    }

    /// Records the units in a file of JSON Lines. It sends nothing unless all of them are valid.
    pub(crate) async fn log_work_from_file(
        &self,
        source: Source,
        file: &JsonLines,
    ) -> Result<WorkReport> {
        let mut units = file.work_units(&self.checkout)?;
        // An agent may give absolute paths, which git never does.
        if source == Source::Agent && self.client.needs_respelled_paths() {
            let respell = |unit: WorkUnit| unit.respelled(|path| self.checkout.spell(path));
            units = units.into_iter().map(respell).collect::<Result<_, _>>()?;
        }
        self.log_work(source, units).await
    }

    /// Ends the turns of agents that stopped without saying so, and delivers all waiting work.
    pub(crate) async fn tidy_and_deliver_work(&self) -> Result<usize> {
        self.home()?.spool().tidy()?;
        let delivered = self.deliver_work().await?;
        // Figures can wait for the next sync. History and rule files must not wait for them.
        if let Err(error) = self.deliver_usage().await {
            (self.notify)(&t!("usage-not-sent", cause = format!("{error:#}")));
        }
        Ok(delivered)
    }

    /// Records what hooks and MCP have told agents. Each event has an id, so two processes may do
    /// this at once.
    pub(crate) async fn deliver_usage(&self) -> Result<()> {
        for files in self
            .home()?
            .spool()
            .usage
            .files()
            .chunks(EVENTS_PER_REQUEST)
        {
            let events = UsageQueue::read(files);
            let call = RecordUsage {
                body: UsageBatch { events },
            };
            if let Err(error) = self.client.call(&call).await {
                match Refusal::code_of(&error) {
                    // A server of an earlier release has no such route. They wait for its upgrade.
                    Some(ErrorCode::NotFound) => return Ok(()),
                    Some(ErrorCode::Invalid | ErrorCode::TooLarge) => {
                        (self.notify)(&error.to_string())
                    }
                    _ => return Err(error),
                }
            }
            for file in files {
                let _ = fs::remove_file(file);
            }
        }
        Ok(())
    }

    /// Records the work that hooks left on disk, and returns how many units were new. Each unit has
    /// an id, so two processes may do this at once.
    pub(crate) async fn deliver_work(&self) -> Result<usize> {
        self.deliver_work_from(self.home()?).await
    }

    pub(super) async fn deliver_work_from(&self, home: &Home) -> Result<usize> {
        let mut delivered = 0;
        for (file, unit) in home.spool().waiting() {
            match self.log_work(Source::Agent, vec![unit]).await {
                Ok(report) => delivered += report.recorded,
                Err(error) => self.set_aside(&file, error)?,
            }
            // Another process may have delivered and removed it already.
            let _ = fs::remove_file(file);
        }
        self.deliver_sayings_from(home).await?;
        Ok(delivered)
    }

    /// Records what hooks have captured and left on disk.
    pub(crate) async fn deliver_sayings(&self) -> Result<()> {
        self.deliver_sayings_from(self.home()?).await
    }

    async fn deliver_sayings_from(&self, home: &Home) -> Result<()> {
        let mut files = Vec::new();
        for (file, body) in home.spool().sayings() {
            if let Err(error) = self.client.call(&RecordSaying { body }).await {
                // A server of an earlier release has no such route. They wait for its upgrade.
                if Refusal::code_of(&error) == Some(ErrorCode::NotFound) {
                    break;
                }
                self.set_aside(&file, error)?;
            }
            files.push(file);
        }

        // Hooks give agents these notes from their files, until the snapshot has them.
        if !files.is_empty() {
            self.client.fetch_own_writes().await?;
        }
        for file in files {
            let _ = fs::remove_file(file);
        }
        Ok(())
    }

    /// Deals with a `file` that the workspace will never accept, so that it does not hold up the
    /// rest. Any other `error` is returned.
    fn set_aside(&self, file: &Path, error: anyhow::Error) -> Result<()> {
        match Refusal::code_of(&error) {
            // Nothing is recorded for a viewer, so it is discarded.
            Some(ErrorCode::Forbidden) => Ok(()),
            Some(ErrorCode::Invalid) => {
                let kept = file.with_extension("refused");
                (self.notify)(&t!(
                    "work-refused",
                    file = kept.display().to_string(),
                    cause = error.to_string()
                ));
                Ok(fs::rename(file, kept)?)
            }
            _ => Err(error),
        }
    }
}
