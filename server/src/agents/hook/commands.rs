//! Keeps track of who writes to a workspace's checkouts, and watches shell commands in them.

use std::io;

use pathlore_core::agents::HookCall;
use pathlore_core::agents::shell::{CommandOutcome, CommandPlan, Reach, ShellStep};
use pathlore_core::path::WorkspacePath;
use pathlore_core::snapshot::Snapshot;

use super::workspaces::Workspace;
use crate::checkout::{Checkout, Watch};

/// What was found out about a shell command.
#[derive(Default)]
pub(super) struct Watched {
    pub outcome: Option<CommandOutcome>,
    /// Why some of its changes may have been missed.
    pub shortfall: Option<String>,
}

/// Leaves word of an event that is no shell command, for the commands that run beside it.
pub(super) fn note_activity(workspace: &Workspace, call: &HookCall) {
    let spool = workspace.home.spool();
    if call.is_edit() {
        for file in call.files() {
            if let Some((checkout, path)) = workspace.locate(file) {
                spool.activity_in(checkout).note_written(path);
            }
        }
    } else if call.is_between_turns() {
        for checkout in &workspace.checkouts {
            spool.activity_in(checkout).forget_commands_of(call);
        }
    }
}

/// Takes stock before a command that may write, and finds what it did afterwards.
pub(super) fn watch(
    workspace: &Workspace,
    call: &HookCall,
    step: &ShellStep,
    snapshot: Option<&Snapshot>,
) -> io::Result<Watched> {
    let mut watched = Watched::default();
    for checkout in &workspace.checkouts {
        let watch = Watch {
            checkout,
            activity: workspace.home.spool().activity_in(checkout),
            snapshot,
            call,
            step,
        };
        if step.plan.restores {
            watch.activity.note_restored();
        }

        // A command's `cd` can outlast it, so its paths are resolved only before it runs.
        if step.has_ended {
            let (outcome, shortfall) = watch.end();
            if let Some(outcome) = outcome {
                watched.outcome.get_or_insert_default().extend(outcome);
            }
            watched.shortfall = watched.shortfall.or(shortfall);
        } else if step.plan.writes() {
            let reach = reach_in(checkout, workspace, &step.plan);
            if reach.is_open || reach.named().next().is_some() {
                watch.begin(reach)?;
            }
        }
    }
    Ok(watched)
}

fn reach_in(checkout: &Checkout, workspace: &Workspace, plan: &CommandPlan) -> Reach {
    let paths_of = |files: &[String]| -> Vec<WorkspacePath> {
        let located = files.iter().filter_map(|file| workspace.locate(file));
        located
            .filter(|(holder, _)| holder.root() == checkout.root())
            .map(|(_, path)| path.clone())
            .collect()
    };

    let mut reach = Reach {
        is_open: !paths_of(&plan.open_folders).is_empty(),
        ..Reach::default()
    };
    for path in paths_of(&plan.targets) {
        if !path.is_root() {
            // Writing to a link changes the file that it leads to.
            let real = checkout.real(&path).ok();
            let real = real.and_then(|file| checkout.relative(&file));
            reach
                .targets
                .extend(real.filter(|real| *real != path && !real.is_root()));
            reach.targets.push(path);
        }
    }
    for path in paths_of(&plan.mentioned) {
        if checkout.real(&path).is_ok_and(|file| file.is_file()) {
            reach.mentioned.push(path);
        }
    }
    reach
}
