//! Finds what an agent's shell command has changed in a checkout.

mod activity;
mod scan;
mod status;

use std::io;
use std::time::SystemTime;

use anyhow::Result;
use pathlore_core::agents::HookCall;
use pathlore_core::agents::shell::{
    self, ChangedFile, Circumstances, CommandOutcome, Reach, Rival, ShellStep,
};
use pathlore_core::snapshot::Snapshot;

pub(crate) use self::activity::Activity;
use self::activity::RunningCommand;
use self::scan::Scan;
use self::status::TooSlow;
use super::Checkout;

/// Watches one command in one checkout.
pub(crate) struct Watch<'a> {
    pub checkout: &'a Checkout,
    pub activity: Activity,
    pub snapshot: Option<&'a Snapshot>,
    pub call: &'a HookCall,
    pub step: &'a ShellStep<'a>,
}

impl Watch<'_> {
    /// Takes stock of the files that the command can reach, before it runs.
    pub(crate) fn begin(&self, reach: Reach) -> io::Result<()> {
        let started = SystemTime::now();
        let is_whole = reach.is_open && self.checkout.git().is_some();
        let (baseline, shortfall) = self.scan(&reach, is_whole, |scan| scan.baseline());
        let command = RunningCommand {
            started,
            reach,
            baseline,
            shortfall,
        };
        self.activity.save_command(self.call, self.step, &command)
    }

    /// Returns what the command did, if it was watched here. If that may not be all that it did,
    /// also returns why.
    pub(crate) fn end(&self) -> (Option<CommandOutcome>, Option<String>) {
        let Some(command) = self.activity.take_command(self.call, self.step) else {
            return (None, None);
        };
        let Some(baseline) = &command.baseline else {
            return (None, command.shortfall);
        };
        let plan = &self.step.plan;
        let (comparison, shortfall) = self.scan(&command.reach, baseline.is_whole, |scan| {
            scan.compare(baseline, command.started, plan.commits)
        });
        let Some(mut comparison) = comparison else {
            return (None, shortfall);
        };

        self.find_rivals(&mut comparison.files, &command);
        if comparison.has_switched {
            self.activity.note_restored();
        }
        let circumstances = Circumstances {
            command: self.step.text,
            reach: &command.reach,
            duration: command.started.elapsed().unwrap_or_default(),
            has_restored: plan.restores
                || comparison.has_switched
                || self.activity.was_restored_since(command.started),
            claim_report: &|key| self.activity.claim_report(key, command.started),
        };
        let outcome = shell::attribute(&comparison.files, &circumstances, self.snapshot);
        for path in outcome.seen() {
            self.activity.note_written(path);
        }
        (Some(outcome), shortfall.or(command.shortfall))
    }

    /// Runs `look` on all files if `is_whole`. If not, or if that fails, runs it on those that the
    /// command names. Also returns the cause of any failure.
    fn scan<T>(
        &self,
        reach: &Reach,
        is_whole: bool,
        look: impl Fn(&Scan) -> Result<T>,
    ) -> (Option<T>, Option<String>) {
        let mut scan = Scan {
            checkout: self.checkout,
            snapshot: self.snapshot,
            reach,
            is_whole,
        };
        let mut shortfall = None;
        if is_whole && self.activity.is_slow() {
            shortfall = Some(TooSlow.to_string());
        } else if is_whole {
            match look(&scan) {
                Ok(found) => return (Some(found), None),
                Err(error) => {
                    if error.is::<TooSlow>() {
                        self.activity.note_slow();
                    }
                    shortfall = Some(format!("{error:#}"));
                }
            }
        }

        if reach.named().next().is_none() {
            return (None, shortfall);
        }
        scan.is_whole = false;
        match look(&scan) {
            Ok(found) => (Some(found), shortfall),
            Err(error) => (None, Some(format!("{error:#}"))),
        }
    }

    /// Says of each file whether another tool call wrote it during `command`.
    fn find_rivals(&self, files: &mut [ChangedFile], command: &RunningCommand) {
        if files.is_empty() {
            return;
        }
        let others = self.activity.commands_of_others(self.call);
        for file in files {
            let path = &file.path;
            if self.activity.was_written_since(path, command.started)
                || others.iter().any(|other| other.names(path))
            {
                file.rival = Rival::Certain;
            } else if others.iter().any(|other| other.is_open) && !command.reach.names(path) {
                file.rival = Rival::Possible;
            }
        }
    }
}
