//! Sends the default branch's tracked files and new commits to the workspace.

use anyhow::Result;
use indicatif::ProgressBar;
use pathlore_core::api::{
    ChangePaths, GitUpdate, ListRenames, PathChanges, ReadGitProgress, RecordGit, WorkReport,
};
use pathlore_core::path::Tree;
use pathlore_core::t;
use pathlore_core::team::{HoldBack, batches};
use pathlore_core::work::git::{Earlier, Resend, Resume, TreeChanges};
use pathlore_core::work::{Forge, GitState};

use super::Syncer;
use super::standing::Tips;
use crate::checkout::{Git, Tip};
use crate::platform::system::blocking;

/// Whether this clone's history replaces the workspace's, whatever that has read.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Force {
    Yes,
    No,
}

/// What [`Syncer::sync_history`] did.
pub(crate) struct HistoryReport {
    /// How many files the workspace tracks.
    pub files: usize,
    pub work: WorkReport,
    pub outcome: HistoryOutcome,
}

/// Whether git's history was read, and if not, why.
pub(crate) enum HistoryOutcome {
    Read(Tip),
    /// The team was sent nothing, not even the list of files.
    HeldBack(HoldBack),
    /// The user chose `--no-git`.
    Ignored,
    NoGitProgram,
    NoRepository,
    NoCommits,
}

/// What a reading has to do.
struct Plan {
    resume: Resume,
    stored_commits: Vec<String>,
    /// The commits that the workspace counts as read, but does not have.
    missing: Vec<String>,
}

/// Which commits a reading sends.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    NewCommits,
    FromFirstGap,
    Everything,
}

/// The tracked files as the workspace had them, and as they are at the tip.
struct Trees {
    before: Tree,
    after: Tree,
}

impl Syncer {
    /// Brings the workspace's files and commits up to date with the default branch.
    pub(crate) async fn sync_history(
        &self,
        force: Force,
        progress: ProgressBar,
    ) -> Result<HistoryReport> {
        let _lock = self.lock("commits").await?;
        let before = self.client.tracked_files().await?;
        let git = self.usable_git();
        let Tips { stored, tip } = self.tips(git.as_ref()).await?;

        if force == Force::No {
            let clone = if self.checkout.ignores_history() {
                None
            } else {
                git.as_ref().zip(tip.as_ref())
            };
            if let Some(reason) = self.reason_to_hold_back(clone, stored.as_ref()).await? {
                return Ok(HistoryReport {
                    files: before.files().len(),
                    work: WorkReport::default(),
                    outcome: HistoryOutcome::HeldBack(reason),
                });
            }
        }

        let after = self.list_files(git.clone(), tip.clone()).await?;
        let files = after.files().len();
        self.send_paths(TreeChanges::between(&before, &after))
            .await?;

        let mut work = WorkReport::default();
        let outcome = match (git, tip) {
            _ if self.checkout.ignores_history() => {
                if self.client.may_forget_history() {
                    let stored_commits = self.client.stored_commits().await?;
                    work = self.send_commits(stored_commits, Resend::default()).await?;
                }
                HistoryOutcome::Ignored
            }
            (None, _) if self.checkout.git().is_some() => HistoryOutcome::NoGitProgram,
            (None, _) => HistoryOutcome::NoRepository,
            (Some(_), None) => HistoryOutcome::NoCommits,
            (Some(git), Some(tip)) => {
                let trees = Trees { before, after };
                work = self
                    .read_commits(git, &tip, stored, trees, force, progress)
                    .await?;
                HistoryOutcome::Read(tip)
            }
        };
        Ok(HistoryReport {
            files,
            work,
            outcome,
        })
    }

    /// Syncs the history if the default branch has moved since it was last read.
    pub(super) async fn sync_history_if_behind(&self) -> Result<()> {
        if self.is_behind().await? {
            self.sync_history(Force::No, ProgressBar::hidden()).await?;
        }
        Ok(())
    }

    /// Syncs the history if it was never read, since deep context rests on it. A failure is only
    /// reported, because the items can be given without the history.
    pub(crate) async fn sync_history_if_unread(&self) {
        let is_unread = matches!(self.client.git_state().await, Ok(None));
        if is_unread && let Err(error) = self.sync_history_if_behind().await {
            (self.notify)(&t!("watch-failed", cause = format!("{error:#}")));
        }
    }

    async fn list_files(&self, git: Option<Git>, tip: Option<Tip>) -> Result<Tree> {
        match git {
            Some(git) => blocking(move || git.tracked(tip.as_ref())).await,
            None => Ok(self.checkout.walk()),
        }
    }

    async fn send_paths(&self, changes: TreeChanges) -> Result<()> {
        for added in batches::split(changes.added) {
            let removed = Vec::new();
            let body = PathChanges { added, removed };
            self.client.call(&ChangePaths { body }).await?;
        }
        for removed in batches::split(changes.removed) {
            let added = Vec::new();
            let body = PathChanges { added, removed };
            self.client.call(&ChangePaths { body }).await?;
        }
        Ok(())
    }

    /// Reads the commits between what is `stored` and `tip`, and sends them. If earlier ones have
    /// gone missing, or with `force`, it reads the whole history.
    async fn read_commits(
        &self,
        git: Git,
        tip: &Tip,
        stored: Option<GitState>,
        trees: Trees,
        force: Force,
        progress: ProgressBar,
    ) -> Result<WorkReport> {
        let closing_update = GitUpdate {
            branch: tip.branch.clone(),
            tip: Some(tip.commit.clone()),
            committed_at: git.committed_at(&tip.commit),
            shallow: tip.shallow,
            forge: git.origin().and_then(|url| Forge::of_remote(&url)),
            ..GitUpdate::default()
        };
        let Plan {
            resume:
                Resume {
                    retract,
                    mut already_read,
                },
            stored_commits,
            missing,
        } = self.plan(&git, tip, stored).await?;

        let extent = self.extent(force, &missing).await?;
        if extent != Extent::NewCommits && !missing.is_empty() {
            (self.notify)(&t!("history-missing", count = missing.len()));
        }

        let mut earlier = Earlier {
            tree: trees.before,
            ..Earlier::default()
        };
        if extent == Extent::NewCommits {
            earlier.renamed = self.client.call(&ListRenames {}).await?.renamed;
        } else {
            already_read.clear();
        }

        let tip = tip.clone();
        let reading = blocking(move || {
            let reading = git.read(&tip, &already_read, earlier, &trees.after, &progress);
            progress.finish_and_clear();
            reading
        })
        .await?;
        if reading.unreadable > 0 {
            (self.notify)(&t!("history-partial", count = reading.unreadable));
        }

        let resend = match extent {
            Extent::Everything => Resend::everything(reading.commits, &stored_commits),
            Extent::FromFirstGap => Resend::filling(&missing, reading.commits, &stored_commits),
            Extent::NewCommits => Resend {
                replaced: Vec::new(),
                commits: reading.commits,
            },
        };

        // The tip is sent last, so that a reading which is cut short is done again.
        let mut report = self.send_commits(retract, resend).await?;
        report.add(self.send_update(closing_update).await?);
        Ok(report)
    }

    async fn extent(&self, force: Force, missing: &[String]) -> Result<Extent> {
        let wanted = match force {
            Force::Yes => Extent::Everything,
            Force::No if missing.is_empty() => return Ok(Extent::NewCommits),
            Force::No => Extent::FromFirstGap,
        };
        let progress = self.client.call(&ReadGitProgress {}).await?;
        if progress.accepts_resending {
            Ok(wanted)
        } else {
            Ok(Extent::NewCommits)
        }
    }

    async fn plan(&self, git: &Git, tip: &Tip, stored: Option<GitState>) -> Result<Plan> {
        let stored_commits = self.client.stored_commits().await?;
        let git = git.clone();
        let tip = tip.clone();
        blocking(move || {
            let resume = match &stored {
                Some(stored) if !git.continues(&tip, stored) => {
                    let dropped = git.dropped(&tip, stored, &stored_commits)?;
                    Resume::after_rewrite(stored_commits.clone(), &dropped)
                }
                continued => Resume::after(continued.as_ref()),
            };
            // A retraction clears the stored tip. Then only the commits show what has been read.
            let already_read = match &stored {
                Some(_) => &resume.already_read,
                None => &stored_commits,
            };
            let missing = git.missing(&tip, already_read, &stored_commits)?;
            Ok(Plan {
                resume,
                stored_commits,
                missing,
            })
        })
        .await
    }

    /// Takes back the commits with the ids in `retract`, and then sends those of `resend`.
    async fn send_commits(&self, retract: Vec<String>, resend: Resend) -> Result<WorkReport> {
        let mut report = WorkReport::default();
        for retract in batches::split(retract) {
            let update = GitUpdate {
                retract,
                ..GitUpdate::default()
            };
            report.add(self.send_update(update).await?);
        }
        for retract in batches::split(resend.replaced) {
            let update = GitUpdate {
                retract,
                resending: true,
                ..GitUpdate::default()
            };
            report.add(self.send_update(update).await?);
        }
        for commits in batches::split(resend.commits) {
            let update = GitUpdate {
                commits,
                ..GitUpdate::default()
            };
            report.add(self.send_update(update).await?);
        }
        Ok(report)
    }

    async fn send_update(&self, update: GitUpdate) -> Result<WorkReport> {
        self.client.call(&RecordGit { body: update }).await
    }
}
