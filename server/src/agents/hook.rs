//! Answers one event of a coding agent, from the snapshot on disk.
//!
//! A hook runs on every prompt and every file, so it starts no async runtime and opens no database
//! unless a turn has ended. No fault of its own may get in the agent's way: a fault is reported,
//! and the agent still gets an answer. If the fault leaves strict rules unenforced or out of date,
//! that answer has a warning for the person.

use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, panic};

use anyhow::{Context, Result};
use pathlore_core::agents::{
    self, Conversation, HookCall, HookEnvironment, HookPayload, HookReply, HookWarning,
    SnapshotHealth,
};
use pathlore_core::path::WorkspacePath;
use pathlore_core::snapshot::Snapshot;
use pathlore_core::t;

use super::warned;
use crate::checkout::{Checkout, Home};
use crate::client::{Access, WorkspaceClient};
use crate::platform::system;
use crate::sync::{Notify, Syncer};

/// If the database is busy for longer than this, a turn's work waits on disk.
const DELIVERY_TIMEOUT: Duration = Duration::from_millis(700);

/// How often teammates' saves are fetched while an agent works, and a failed refresh is retried.
const REFRESH_INTERVAL: Duration = Duration::from_secs(30);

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
    let payload = read_payload(input).unwrap_or_else(|error| {
        report(&error, notify);
        HookPayload::default()
    });
    // A fault of ours must never stop the agent, so a panic leaves the hook with nothing to say.
    let call = panic::catch_unwind(|| HookCall::parse(&payload, configured))
        .unwrap_or_else(|_| HookCall::parse(&HookPayload::default(), configured));

    let Checkouts { hooks, mut faults } = Checkouts::find(&call, directory, notify);
    let mut reply = HookReply::Nothing;
    for hook in hooks {
        let (own_reply, warning) =
            panic::catch_unwind(|| hook.handle(&call)).unwrap_or_else(|_| {
                let cause = t!("hook-crashed");
                (HookReply::Nothing, Some(HookWarning::Unguarded { cause }))
            });
        reply = reply.and(own_reply);
        if let Some(warning) = warning {
            faults.push((hook.root().to_owned(), warning));
        }
    }
    call.answer(&reply, describe_new_faults(&call, &faults).as_deref())
}

/// Words the warnings that the conversation has not had yet, one to a line.
fn describe_new_faults(call: &HookCall, faults: &[(PathBuf, HookWarning)]) -> Option<String> {
    let mut lines = Vec::new();
    for (root, warning) in faults {
        if warning.suits(call) && warned::is_first_time(call.conversation(), root, warning) {
            lines.push(warning.describe(system::now()));
        }
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn read_payload(input: impl BufRead) -> Result<HookPayload> {
    HookPayload::read(input).with_context(|| t!("hook-bad-input"))
}

fn report(error: &anyhow::Error, notify: Notify) {
    notify(&t!("error", message = format!("{error:#}")));
}

/// An editor can have several checkouts open. Each gets the event, and heeds only its own files.
#[derive(Default)]
struct Checkouts {
    hooks: Vec<CheckoutHook>,
    /// The root of each checkout whose workspace is out of reach, and why it is.
    faults: Vec<(PathBuf, HookWarning)>,
}

impl Checkouts {
    fn find(call: &HookCall, directory: &Path, notify: Notify) -> Self {
        let mut found = Self::default();
        for folder in call.folders() {
            found.add(Path::new(folder), notify);
        }
        if found.hooks.is_empty() {
            found.add(directory, notify);
        }
        found
    }

    /// Adds the checkout that holds `folder`, if it has a workspace.
    fn add(&mut self, folder: &Path, notify: Notify) {
        let checkout = match Checkout::find(folder) {
            Ok(checkout) => checkout,
            Err(_) if !folder.is_dir() => return,
            Err(error) => return self.add_fault(folder, &error, notify),
        };
        if self.hooks.iter().any(|hook| hook.root() == checkout.root()) {
            return;
        }
        match Home::expected_by(&checkout) {
            Ok(Some(home)) => self.hooks.push(CheckoutHook {
                checkout,
                home,
                notify,
            }),
            Ok(None) => {}
            Err(error) => self.add_fault(checkout.root(), &error, notify),
        }
    }

    fn add_fault(&mut self, root: &Path, error: &anyhow::Error, notify: Notify) {
        let warning = HookWarning::Unguarded {
            cause: format!("{error:#}"),
        };
        if !self.faults.iter().any(|(_, earlier)| *earlier == warning) {
            report(error, notify);
            self.faults.push((root.to_owned(), warning));
        }
    }
}

/// The hook's work for one checkout that has a workspace.
struct CheckoutHook {
    checkout: Checkout,
    home: Home,
    notify: Notify,
}

impl CheckoutHook {
    fn root(&self) -> &Path {
        self.checkout.root()
    }

    fn handle(&self, call: &HookCall) -> (HookReply, Option<HookWarning>) {
        let files = self.home.snapshot_files();
        let mut failure = files.failure();
        let abandoned = files.pending_writes().abandoned();
        let snapshot = if abandoned.include_purge() {
            None
        } else {
            files.read().and_then(Result::ok)
        };
        let snapshot = snapshot.as_ref();

        let (reply, recorded) = self.converse(call, snapshot);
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

        if is_usable && !is_behind && failure.is_none() {
            return (reply, None);
        }
        let mut health = SnapshotHealth {
            written_at: None,
            is_behind,
            failure,
        };
        if is_usable {
            health.written_at = files.written_at().map(system::timestamp);
        }
        (reply, health.warning())
    }

    /// Passes the event to its conversation. Returns the reply, and either whether a turn has ended
    /// with work to record, or why the conversation could not be saved.
    fn converse(
        &self,
        call: &HookCall,
        snapshot: Option<&Snapshot>,
    ) -> (HookReply, io::Result<bool>) {
        let checkout = &self.checkout;
        let current_folder = checkout
            .resolve(".".as_ref())
            .unwrap_or_else(|_| WorkspacePath::root());
        let environment = HookEnvironment {
            client: call.client(),
            snapshot,
            current: &current_folder,
            now: system::now(),
            keeps_summaries: env::var_os("PATHLORE_SUMMARIES").is_none_or(|value| value != "off"),
            locate: &|file| {
                let path = checkout.resolve(file.as_ref()).ok();
                path.filter(|path| !path.is_root())
            },
            read: &|path| checkout.read(path).ok(),
        };

        let spool = self.home.spool();
        let outcome = spool.update_conversation(call.conversation(), |conversation| {
            reply_unless_damaged(conversation, call, &environment)
        });
        match outcome {
            Ok((reply, has_finished_work)) => (reply, Ok(has_finished_work)),
            Err(error) => {
                // With a full disk the conversation is not remembered, but its rules still apply.
                (self.notify)(&t!("error", message = error.to_string()));
                let reply = reply_unless_damaged(&mut Conversation::default(), call, &environment);
                (reply, Err(error))
            }
        }
    }

    /// Records the work that is waiting on disk, unless that takes too long.
    fn deliver_work(&self) -> Result<()> {
        let deliver = async {
            let client = WorkspaceClient::open(&self.checkout, Access::Read).await?;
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
            .arg(self.root())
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
