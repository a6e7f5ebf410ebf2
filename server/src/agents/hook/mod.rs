//! Answers one event of a coding agent, from the snapshot on disk.
//!
//! A hook runs on every prompt and every file, so it starts no async runtime and opens no database
//! unless a turn has ended. No fault of its own may get in the agent's way: a fault is reported,
//! and the agent still gets an answer. If the fault leaves strict rules unenforced or out of date,
//! that answer has a warning for the person.

mod commands;
mod visits;
mod warned;
mod workspaces;

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, panic};

use anyhow::{Context, Result, anyhow};
use pathlore_core::agents::shell::{CommandOutcome, ShellStep};
use pathlore_core::agents::{
    self, Conversation, HookCall, HookEnvironment, HookPayload, HookReply, HookWarning,
    SnapshotHealth,
};
use pathlore_core::snapshot::Snapshot;
use pathlore_core::t;

use self::commands::Watched;
use self::workspaces::{Workspace, Workspaces};
use super::instructions;
use crate::checkout::{Checkout, Home};
use crate::client::{Access, WorkspaceClient};
use crate::platform::system;
use crate::sync::{Notify, Syncer};

/// If the database is busy for longer than this, a turn's work waits on disk.
const DELIVERY_TIMEOUT: Duration = Duration::from_millis(700);

/// How often teammates' saves are fetched while an agent works, and a failed refresh is retried.
const REFRESH_INTERVAL: Duration = Duration::from_secs(30);

/// Each note that has not been sent is indexed at every event, so only the latest are.
const MAX_UNSENT_NOTES: usize = 30;

/// Reads an event from `input`, and returns what to print for the agent, which may be nothing.
///
/// `configured` is the client that the hook was set up for. `directory` stands in for the agent's
/// folders if none of them has a workspace.
pub(crate) fn answer(
    input: impl BufRead,
    configured: agents::Client,
    directory: &Path,
    notify: Notify,
) -> String {
    let mut unreadable = None;
    let call = parse(input, configured).unwrap_or_else(|error| {
        report(&error, notify);
        unreadable = Some(format!("{error:#}"));
        HookCall::parse(&HookPayload::default(), configured)
    });

    let step = panic::catch_unwind(|| call.shell_step()).unwrap_or_default();
    let mut files = call.files();
    files.extend(step.iter().flat_map(|step| step.plan.paths()));
    let Workspaces {
        found, mut faults, ..
    } = Workspaces::find(&call, &files, directory, notify);

    let mut reply = HookReply::Nothing;
    let mut messages = Vec::new();
    for (index, workspace) in found.iter().enumerate() {
        let hook = WorkspaceHook {
            workspace,
            checkout: workspace.checkout(),
            home: &workspace.home,
            answers_prompts: index == 0 || !workspace.is_visiting,
            notify,
        };
        let handle = || hook.handle(&call, step.as_ref());
        let (answer, warnings) = panic::catch_unwind(handle).unwrap_or_else(|_| {
            let cause = t!("hook-crashed");
            (Answer::default(), vec![HookWarning::Unguarded { cause }])
        });
        reply = reply.and(answer.reply);
        messages.extend(answer.notice);

        let root = workspace.checkout().root();
        faults.extend(warnings.into_iter().map(|fault| (root.to_owned(), fault)));
        if let Some(cause) = unreadable.take() {
            faults.push((root.to_owned(), HookWarning::Unreadable { cause }));
        }
    }

    if call.ends_conversation() {
        visits::forget(call.conversation());
    } else if call.is_start() {
        visits::tidy();
    }
    messages.extend(describe_new_faults(&call, &faults));
    let message = (!messages.is_empty()).then(|| messages.join("\n"));
    call.answer(&reply, message.as_deref())
}

/// Words the warnings that the conversation has not had yet.
fn describe_new_faults(call: &HookCall, faults: &[(PathBuf, HookWarning)]) -> Vec<String> {
    let mut lines = Vec::new();
    for (root, warning) in faults {
        if warning.suits(call) && warned::is_first_time(call.conversation(), root, warning) {
            lines.push(warning.describe(system::now()));
        }
    }
    lines
}

fn parse(input: impl BufRead, configured: agents::Client) -> Result<HookCall> {
    let payload = HookPayload::read(input).with_context(|| t!("hook-bad-input"))?;
    // A fault of ours must never stop the agent, so not even a panic ends the hook.
    panic::catch_unwind(|| HookCall::parse(&payload, configured))
        .map_err(|_| anyhow!(t!("hook-crashed")))
}

fn report(error: &anyhow::Error, notify: Notify) {
    notify(&t!("error", message = format!("{error:#}")));
}

/// What one workspace has to say to the agent, and to the person.
#[derive(Default)]
struct Answer {
    reply: HookReply,
    notice: Option<String>,
}

/// The hook's work for one workspace.
struct WorkspaceHook<'a> {
    workspace: &'a Workspace,
    checkout: &'a Checkout,
    home: &'a Home,
    answers_prompts: bool,
    notify: Notify,
}

impl WorkspaceHook<'_> {
    fn handle(&self, call: &HookCall, step: Option<&ShellStep>) -> (Answer, Vec<HookWarning>) {
        let files = self.home.snapshot_files();
        let mut failure = files.failure();
        let abandoned = files.pending_writes().abandoned();
        let snapshot = if abandoned.include_purge() {
            None
        } else {
            files.read().and_then(Result::ok)
        };
        let snapshot = snapshot.map(|snapshot| self.with_captured_notes(snapshot));
        let snapshot = snapshot.as_ref();

        let watched = self.watch(call, step, snapshot);
        let command = watched.outcome.as_ref();
        let (answer, recorded) = self.converse(call, command, snapshot);
        self.leave_traces(call, command);

        let has_finished_work = matches!(recorded, Ok(true));
        // A team's server is only ever called in the background.
        if has_finished_work
            && self.home.is_local()
            && let Err(error) = self.deliver_work()
        {
            report(&error, self.notify);
        }

        let is_usable = is_intact(snapshot);
        let is_due = (failure.is_some() || !self.home.is_local())
            && self.home.is_due_to_refresh(REFRESH_INTERVAL);
        let is_behind = !abandoned.is_empty();
        let needs_repair = failure.is_none() && (is_behind || !is_usable);
        if (has_finished_work || call.is_start() || is_due || needs_repair)
            && let Err(error) = self.sync_in_background()
        {
            failure.get_or_insert(t!("hook-cannot-sync", cause = error.to_string()));
        }
        // Where a hook cannot write, a sync can neither refresh nor say that it has failed to.
        if let Err(error) = recorded
            && error.kind() != io::ErrorKind::TimedOut
        {
            failure.get_or_insert(t!("hook-cannot-record", cause = error.to_string()));
        }

        let mut warnings = Vec::new();
        if let Some(cause) = watched.shortfall {
            warnings.push(HookWarning::Unwatched { cause });
        }
        if is_usable && !is_behind && failure.is_none() {
            return (answer, warnings);
        }
        let mut health = SnapshotHealth {
            written_at: None,
            is_behind,
            failure,
        };
        if is_usable {
            health.written_at = files.written_at().map(system::timestamp);
        }
        warnings.extend(health.warning());
        (answer, warnings)
    }

    /// Adds the user's own waiting notes, and those that have not even been sent yet.
    fn with_captured_notes(&self, snapshot: Snapshot) -> Snapshot {
        let mut snapshot = snapshot.with_own_notes();
        let unsent = self.home.spool().sayings();
        for (_, saying) in &unsent[unsent.len().saturating_sub(MAX_UNSENT_NOTES)..] {
            saying.add_to(&mut snapshot);
        }
        snapshot
    }

    /// This can take a while, and so is done without the conversation's lock.
    fn watch(
        &self,
        call: &HookCall,
        step: Option<&ShellStep>,
        snapshot: Option<&Snapshot>,
    ) -> Watched {
        let Some(step) = step else {
            commands::note_activity(self.workspace, call);
            return Watched::default();
        };
        commands::watch(self.workspace, call, step, snapshot).unwrap_or_else(|error| Watched {
            outcome: None,
            shortfall: Some(t!("hook-cannot-record", cause = error.to_string())),
        })
    }

    /// Records what `doctor` and later events need to know of this one. Where that fails, so does
    /// saving the conversation, which is reported.
    fn leave_traces(&self, call: &HookCall, command: Option<&CommandOutcome>) {
        let is_visiting = self.workspace.is_visiting;
        if !is_visiting && !call.is_unreadable() {
            let _ = self.home.note_hook_run(call.client());
        }
        if is_visiting || call.has_edited() || command.is_some_and(CommandOutcome::has_changes) {
            let _ = visits::add(call.conversation(), self.checkout.root());
        }
        if call.is_start() {
            self.checkout.note_workspace();
        }
    }

    /// Passes the event to its conversation. Returns the answer, and either whether a turn has ended
    /// with something to record, or why the conversation could not be saved.
    fn converse(
        &self,
        call: &HookCall,
        command: Option<&CommandOutcome>,
        snapshot: Option<&Snapshot>,
    ) -> (Answer, io::Result<bool>) {
        let current_folder = self.checkout.current_folder();
        let environment = HookEnvironment {
            client: call.client(),
            snapshot,
            current: &current_folder,
            is_visiting: self.workspace.is_visiting,
            answers_prompts: self.answers_prompts,
            command,
            now: system::now(),
            keeps_summaries: is_on("PATHLORE_SUMMARIES"),
            reminds: is_on("PATHLORE_REMINDERS"),
            new_id: &system::random_id,
            locate: &|file| {
                let (_, path) = self.workspace.locate(file)?;
                (!path.is_root()).then(|| path.clone())
            },
            read: &|path| self.workspace.read(path),
            unmerged: &|edited_at| self.workspace.unmerged(edited_at),
            instructions: &|| match &self.workspace.checkouts[..] {
                [only] => instructions::texts(only, call.client()),
                // They are not attached to the files of another worktree.
                _ => Vec::new(),
            },
        };

        let spool = self.home.spool();
        let outcome = spool.update_conversation(call.conversation(), |conversation| Answer {
            reply: reply_unless_damaged(conversation, call, &environment),
            notice: conversation.take_notice(call),
        });
        match outcome {
            Ok((answer, has_finished_work)) => (answer, Ok(has_finished_work)),
            Err(error) => {
                // With a full disk the conversation is not remembered, but its rules still apply.
                (self.notify)(&t!("error", message = error.to_string()));
                let reply = reply_unless_damaged(&mut Conversation::default(), call, &environment);
                let notice = None;
                (Answer { reply, notice }, Err(error))
            }
        }
    }

    /// Records the work that is waiting on disk, unless that takes too long.
    fn deliver_work(&self) -> Result<()> {
        let deliver = async {
            let client =
                WorkspaceClient::open(self.checkout, Access::to_deliver(self.home)).await?;
            let syncer = Syncer::new(self.checkout.clone(), client, self.notify);
            syncer.deliver_work().await
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let outcome =
            runtime.block_on(async { tokio::time::timeout(DELIVERY_TIMEOUT, deliver).await });
        runtime.shutdown_background();

        match outcome {
            Ok(Err(error)) => Err(error),
            // After a time-out, the work is still on disk for the next sync.
            Ok(Ok(_)) | Err(_) => Ok(()),
        }
    }

    /// Starts `pathlore sync --for-hooks`, and does not wait for it.
    fn sync_in_background(&self) -> io::Result<()> {
        let mut command = Command::new(env::current_exe()?);
        command
            .arg("-C")
            .arg(self.checkout.root())
            .args(["sync", "--for-hooks"])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        // In a process group of its own, the sync outlives a client that ends the hook's group.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn()?;
        Ok(())
    }
}

fn is_on(variable: &str) -> bool {
    env::var_os(variable).is_none_or(|value| value != "off")
}

/// Handles the event. If the snapshot then turns out to be damaged, handles it again without one.
fn reply_unless_damaged(
    conversation: &mut Conversation,
    call: &HookCall,
    environment: &HookEnvironment,
) -> HookReply {
    let before = conversation.clone();
    let reply = conversation.handle(call, environment);
    if environment.snapshot.is_none() || is_intact(environment.snapshot) {
        return reply;
    }

    *conversation = before;
    let without_snapshot = HookEnvironment {
        snapshot: None,
        ..*environment
    };
    conversation.handle(call, &without_snapshot)
}

/// Whether there is a snapshot, with no damage found so far. Its parts are checked as they are
/// read, so ask this after using it.
fn is_intact(snapshot: Option<&Snapshot>) -> bool {
    snapshot.is_some_and(|snapshot| snapshot.check().is_ok())
}
