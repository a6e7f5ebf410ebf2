//! Recording and listing units of work: the files that one commit or one agent's task touched.

use pathlore_core::api::{GitUpdate, PathChanges, SourcedUnit, Topic, Work, WorkPage, WorkReport};
use pathlore_core::cochange::WorkFilter;
use pathlore_core::item::Origin;
use pathlore_core::path::Tree;
use pathlore_core::review::redacted_summary;
use pathlore_core::t;
use pathlore_core::work::{Forge, GitState, Source, WorkUnit};

use super::{Failure, Page, Result, WorkspaceReader, WorkspaceWriter};
use crate::store::StoredUnit;

impl WorkspaceReader {
    /// Lists units in the order in which they were recorded.
    pub(crate) async fn work(&mut self, page: Page) -> Result<WorkPage> {
        let window = page.window(&mut self.store).await?;
        let after = match &window.after {
            Some(key) => parse_unit_key(key).ok_or(Failure::StaleCursor)?,
            None => (0, 0),
        };

        let mut rows = self.store.units(after, i64::MAX, window.size + 1).await?;
        let next = window.close(&mut rows, |((seq, ordinal), ..)| format!("{seq}.{ordinal}"));
        let units = rows
            .into_iter()
            .map(|(_, source, unit)| SourcedUnit { source, unit })
            .collect();
        Ok(WorkPage { units, next })
    }
}

impl WorkspaceWriter {
    /// Records units that a client reports, as opposed to commits that it read from a checkout.
    pub(crate) async fn record_work(&mut self, work: Work) -> Result<WorkReport> {
        // Work goes on arriving when usage is switched off, and what is left must still expire.
        self.expire_usage().await?;

        let Work { source, mut units } = work;
        // Git's paths are exact, but an agent's were typed.
        if source == Source::Agent {
            units = self.respell_units(units).await?;
        }

        let has_renames = source == Source::Git && units.iter().any(WorkUnit::moves_files);
        let tree_after_renames = if has_renames {
            Some(self.tree_after(&units).await?)
        } else {
            None
        };

        let units = units.into_iter().map(|unit| StoredUnit {
            source,
            landed: unit.at,
            commit: None,
            unit,
        });
        let mut report = self.store_units(units).await?;
        if has_renames {
            report.add(self.follow_new_moves(tree_after_renames).await?);
        }
        Ok(report)
    }

    /// Spells the units' paths as the repository spells them.
    async fn respell_units(&mut self, units: Vec<WorkUnit>) -> Result<Vec<WorkUnit>> {
        let corrector = self.workspace.environment.corrector.clone();
        let may_change = units
            .iter()
            .flat_map(WorkUnit::all_paths)
            .any(|path| corrector.may_change(path));
        if !may_change {
            return Ok(units);
        }

        let tree = self.tree().await?;
        let mut respelled = Vec::with_capacity(units.len());
        for unit in units {
            respelled.push(unit.respelled(|path| corrector.spell(path, |known| tree.has(known)))?);
        }
        Ok(respelled)
    }

    /// Works out which files exist after `units`. Commits that are reported as work come without a
    /// new list of tracked files.
    async fn tree_after(&mut self, units: &[WorkUnit]) -> Result<Tree> {
        let tracked = self.tree().await?;
        let cochange = self.cochange_before_writing().await?;
        let mut tree: Tree = tracked
            .files()
            .chain(cochange.view(WorkFilter::default()).paths())
            .cloned()
            .collect();
        for unit in units {
            tree.apply(unit);
        }
        Ok(tree)
    }

    /// Records what a client read from git: commits that left the branch, new ones, and the new
    /// tip.
    pub(crate) async fn record_git(&mut self, update: GitUpdate) -> Result<WorkReport> {
        let GitUpdate {
            retract,
            resending,
            commits,
            branch,
            tip,
            committed_at,
            shallow,
            forge,
        } = update;
        for id in commits.iter().map(|commit| &commit.id).chain(&tip) {
            check_commit_id(id)?;
        }

        let mut report = WorkReport {
            retracted: if resending { 0 } else { retract.len() },
            ..WorkReport::default()
        };
        if !retract.is_empty() {
            self.store.log(Topic::Retraction, None).await?;
            let retracted_moves = self.store.retract_commits(&retract).await?;
            self.store.set_git_state(None).await?;
            if !resending {
                report.add(self.undo_moves(retracted_moves).await?);
            }
        }
        // Otherwise a unit that has taken a commit's id would keep that commit out for good.
        if self.store.remove_stand_ins(&commits).await? {
            self.store.log(Topic::Retraction, None).await?;
        }

        let units = commits.into_iter().map(|commit| StoredUnit {
            source: Source::Git,
            unit: commit.unit,
            commit: Some(commit.id),
            landed: commit.landed,
        });
        report.add(self.store_units(units).await?);

        if let Some(tip) = tip {
            let now = self.stamp.at;
            // A client of an earlier release sends no forge.
            let known_forge = self.store.git_state().await?.and_then(|state| state.forge);
            let state = GitState {
                branch,
                tip,
                // A date in the future would make every other clone seem behind.
                committed_at: committed_at.map(|at| at.min(now)),
                shallow,
                read_at: now,
                forge: forge.and_then(Forge::checked).or(known_forge),
            };
            self.store.log(Topic::Git, None).await?;
            self.store.set_git_state(Some(&state)).await?;
            report.add(self.follow_new_moves(None).await?);
        }
        Ok(report)
    }

    /// Updates the list of tracked files.
    pub(crate) async fn track(&mut self, changes: &PathChanges) -> Result<()> {
        self.store.log(Topic::Paths, None).await?;
        self.store.change_paths(changes).await?;
        Ok(())
    }

    /// Validates the units, and stores those that the workspace does not have yet.
    async fn store_units(&mut self, units: impl Iterator<Item = StoredUnit>) -> Result<WorkReport> {
        let now = self.stamp.at;
        let mut valid = Vec::new();
        for (index, mut stored) in units.enumerate() {
            stored.unit = stored.unit.validated(now).map_err(|limit| {
                Failure::Invalid(t!("at-unit", number = index + 1, cause = limit.to_string()))
            })?;
            stored.unit.summary = stored.unit.summary.as_deref().map(redacted_summary);
            stored.landed = stored.landed.min(now);
            valid.push(stored);
        }
        if valid.is_empty() {
            return Ok(WorkReport::default());
        }

        self.store.log(Topic::Work, None).await?;
        let agent = (self.stamp.origin == Origin::Agent).then_some(&self.stamp);
        let added = self.store.add_units(&valid, agent).await?;

        let mut report = WorkReport {
            repeated: valid.len() - added.len(),
            ..WorkReport::default()
        };
        for index in added {
            let stored = &valid[index];
            // A huge commit is split into several units. Count only the first, which has its id.
            if stored.commit.is_none() || stored.commit == stored.unit.id {
                report.recorded += 1;
            }
            if stored.unit.is_bulk() {
                report.bulk += 1;
            }
        }
        Ok(report)
    }
}

/// Parses a cursor's key. For example, `12.3` is the unit with ordinal 3 in write number 12.
fn parse_unit_key(key: &str) -> Option<(i64, i64)> {
    let (seq, ordinal) = key.split_once('.')?;
    Some((seq.parse().ok()?, ordinal.parse().ok()?))
}

/// Allows only letters and digits. Other clones pass these ids to git, which would take `--all`
/// for an option and `a..b` for a range.
fn check_commit_id(id: &str) -> Result<()> {
    if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return Err(Failure::Invalid(t!("commit-id-invalid", id = id)));
    }
    Ok(())
}
