//! What the agents in one checkout are doing, so that none is credited with another's changes.
//!
//! Nothing here needs a lock. A running command has a file of its own, and all else is the date of
//! an empty file.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use pathlore_core::agents::HookCall;
use pathlore_core::agents::shell::{Reach, ShellStep};
use pathlore_core::path::WorkspacePath;
use serde::{Deserialize, Serialize};

use super::scan::Baseline;
use crate::platform::{files, system};

/// A command whose end was never reported, as when it was refused, stops counting after this long.
const LONGEST_COMMAND: Duration = Duration::from_secs(10 * 60);

/// How long a checkout in which git was too slow is not listed whole again.
const PAUSE_WHEN_SLOW: Duration = Duration::from_secs(10 * 60);

const RUNNING: &str = "running";
const WRITTEN: &str = "written";
const RESTORED: &str = "restored";
const SLOW: &str = "slow";

/// One checkout's folder in its workspace's home.
pub(crate) struct Activity(pub(in crate::checkout) PathBuf);

/// What is kept while a shell command runs: paths and checksums, and none of its text.
#[derive(Serialize, Deserialize)]
pub(super) struct RunningCommand {
    pub started: SystemTime,
    pub reach: Reach,
    /// `None` if not even the files that it names could be examined.
    pub baseline: Option<Baseline>,
    /// Why the baseline covers less than the command can reach.
    pub shortfall: Option<String>,
}

impl Activity {
    /// Records that some tool call is writing `path`.
    pub(crate) fn note_written(&self, path: &WorkspacePath) {
        // Without the note, another agent's command is at worst credited with the file as well.
        let _ = files::touch(&self.written_file(path));
    }

    pub(super) fn was_written_since(&self, path: &WorkspacePath, start: SystemTime) -> bool {
        is_dated_since(&self.written_file(path), start)
    }

    /// Returns whether nobody has claimed `key` since `start`, and claims it.
    pub(super) fn claim_report(&self, key: &str, start: SystemTime) -> bool {
        let file = self.0.join(WRITTEN).join(system::digest(key));
        let is_first = !is_dated_since(&file, start);
        let _ = files::touch(&file);
        is_first
    }

    /// Records that git is replacing files.
    pub(crate) fn note_restored(&self) {
        let _ = files::touch(&self.0.join(RESTORED));
    }

    pub(super) fn was_restored_since(&self, start: SystemTime) -> bool {
        is_dated_since(&self.0.join(RESTORED), start)
    }

    pub(super) fn note_slow(&self) {
        let _ = files::touch(&self.0.join(SLOW));
    }

    pub(super) fn is_slow(&self) -> bool {
        files::age(&self.0.join(SLOW)).is_some_and(|age| age < PAUSE_WHEN_SLOW)
    }

    pub(super) fn save_command(
        &self,
        call: &HookCall,
        step: &ShellStep,
        command: &RunningCommand,
    ) -> io::Result<()> {
        files::make_private_folder(&self.0.join(RUNNING))?;
        files::replace(
            &self.command_file(call, step),
            &serde_json::to_vec(command)?,
        )
    }

    /// Removes and returns what was saved for a command. Of several hooks, only one gets it.
    pub(super) fn take_command(&self, call: &HookCall, step: &ShellStep) -> Option<RunningCommand> {
        let file = self.command_file(call, step);
        let json = fs::read(&file).ok()?;
        fs::remove_file(&file).ok()?;
        serde_json::from_slice(&json).ok()
    }

    /// Returns the reach of each command that another agent is running. The caller's own are left
    /// out, since one that the person refused would cast doubt on the rest of its turn.
    pub(super) fn commands_of_others(&self, call: &HookCall) -> Vec<Reach> {
        let own = prefix_of(call);
        let mut reaches = Vec::new();
        for (name, file) in self.running() {
            if !name.starts_with(&own)
                && files::age(&file).is_none_or(|age| age < LONGEST_COMMAND)
                && let Ok(json) = fs::read(&file)
                && let Ok(command) = serde_json::from_slice::<RunningCommand>(&json)
            {
                reaches.push(command.reach);
            }
        }
        reaches
    }

    /// Forgets the caller's commands whose end was never reported.
    pub(crate) fn forget_commands_of(&self, call: &HookCall) {
        let own = prefix_of(call);
        for (name, file) in self.running() {
            if name.starts_with(&own) {
                let _ = fs::remove_file(file);
            }
        }
    }

    pub(in crate::checkout) fn remove_older_than(&self, limit: Duration) {
        // A folder is removed only once it is empty, as that of a deleted worktree ends up.
        for folder in [self.0.join(RUNNING), self.0.join(WRITTEN), self.0.clone()] {
            files::remove_older_than(&folder, limit);
            if files::age(&folder).is_some_and(|age| age > limit) {
                let _ = fs::remove_dir(folder);
            }
        }
    }

    fn running(&self) -> impl Iterator<Item = (String, PathBuf)> {
        files::entries_of(&self.0.join(RUNNING))
            .filter_map(|file| Some((file.file_name()?.to_str()?.to_owned(), file)))
    }

    fn command_file(&self, call: &HookCall, step: &ShellStep) -> PathBuf {
        let name = format!("{}-{}.json", prefix_of(call), system::digest(step.id));
        self.0.join(RUNNING).join(name)
    }

    fn written_file(&self, path: &WorkspacePath) -> PathBuf {
        self.0.join(WRITTEN).join(system::digest(path.as_str()))
    }
}

fn is_dated_since(file: &Path, start: SystemTime) -> bool {
    files::modified(file).is_some_and(|time| time >= start)
}

/// What the files of one agent's commands begin with.
fn prefix_of(call: &HookCall) -> String {
    system::digest(format!("{}\n{}", call.conversation(), call.agent()))
}
