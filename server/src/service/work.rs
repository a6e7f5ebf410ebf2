//! Recording work, and moving pins after git's renames.

use pathlore_core::api::{GitState, GitUpdate, PathChanges, Topic, Work, WorkReport};
use pathlore_core::cochange::{CoChange, Lens};
use pathlore_core::item::{Content, Mention, Origin, Stamp};
use pathlore_core::path::{Moves, Tree};
use pathlore_core::t;
use pathlore_core::work::{Source, WorkUnit};

use super::indexes::Index;
use super::items::new_version;
use super::{Change, Failure, Result};
use crate::store::StoredUnit;

/// How far the stored list of tracked files can be trusted to reflect the moves that were just recorded.
enum Tracked {
    UpToDate,
    /// The moves came without a new list.
    Behind,
}

impl Change {
    pub(crate) async fn record_work(&mut self, Work { source, mut units }: Work) -> Result<WorkReport> {
        // Git's names are exact. Anything else was typed.
        if source == Source::Agent
            && units.iter().flat_map(WorkUnit::all_paths).any(|path| path.has_other_spellings())
        {
            let tree = self.store.tree().await?;
            let respelled =
                units.into_iter().map(|unit| unit.respelled(|path| path.respelled(|known| tree.has(known))));
            units = respelled.collect::<std::result::Result<_, _>>()?;
        }
        let mut report = self
            .record(units.into_iter().map(|unit| StoredUnit { source, landed: unit.at, commit: None, unit }))
            .await?;
        if source == Source::Git {
            report.moved = self.follow_moves(Tracked::Behind).await?;
        }
        Ok(report)
    }

    pub(crate) async fn record_git(
        &mut self,
        GitUpdate { retract, commits, branch, tip, shallow }: GitUpdate,
    ) -> Result<WorkReport> {
        if !retract.is_empty() {
            self.store.log(Topic::Retraction, None).await?;
            self.store.retract_commits(&retract).await?;
            self.store.set_git_state(None).await?;
        }
        let units = commits.into_iter().map(|commit| StoredUnit {
            source: Source::Git,
            unit: commit.unit,
            commit: Some(commit.id),
            landed: commit.landed,
        });
        let mut report = WorkReport { retracted: retract.len(), ..self.record(units).await? };
        if let Some(tip) = tip {
            self.store
                .set_git_state(Some(&GitState { branch, tip, shallow, read_at: self.stamp.at }))
                .await?;
            report.moved = self.follow_moves(Tracked::UpToDate).await?;
        }
        Ok(report)
    }

    pub(crate) async fn track(&mut self, changes: &PathChanges) -> Result<()> {
        self.store.log(Topic::Paths, None).await?;
        Ok(self.store.change_paths(changes).await?)
    }

    async fn record(&mut self, units: impl Iterator<Item = StoredUnit>) -> Result<WorkReport> {
        let now = self.stamp.at;
        let validated = (1_usize..).zip(units).map(|(number, stored)| {
            let refuse = |limit: pathlore_core::limits::LimitPassed| {
                Failure::Invalid(t!("at-unit", number = number, cause = limit.to_string()))
            };
            Ok(StoredUnit {
                unit: stored.unit.validated(now).map_err(refuse)?,
                landed: stored.landed.min(now),
                ..stored
            })
        });
        let units: Vec<_> = validated.collect::<Result<_>>()?;
        self.store.log(Topic::Work, None).await?;
        let added = self.store.add_units(&units).await?;
        let added_units = || added.iter().map(|&position| &units[position].unit);
        Ok(WorkReport {
            recorded: added_units().filter(|unit| !unit.is_empty()).count(),
            bulk: added_units().filter(|unit| unit.is_bulk()).count(),
            repeated: units.len() - added.len(),
            ..WorkReport::default()
        })
    }

    async fn follow_moves(&mut self, tracked: Tracked) -> Result<Vec<Mention>> {
        let fresh = self.store.moves(true).await?;
        if fresh.is_empty() {
            return Ok(Vec::new());
        }
        self.store.mark_moves_followed().await?;
        let mut items = self.store.items_with_pins().await?;
        let vacated: Tree = fresh.iter().flat_map(Moves::vacated).cloned().collect();
        items.retain(|(item, _)| {
            item.content.paths.iter().any(|scope| !scope.anchor().is_root() && vacated.has(scope.anchor()))
        });
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let tree = match tracked {
            Tracked::UpToDate => self.store.tree().await?,
            Tracked::Behind => self.tree_as_work_leaves_it(&vacated).await?,
        };
        let history = self.store.moves(false).await?;
        let stamp = Stamp { origin: Origin::System, client: None, ..self.stamp.clone() };
        let mut moved = Vec::new();
        for (item, pins) in items {
            if let Some((paths, pins)) = pins.follow(&item.content.paths, &history, &tree) {
                let next = item.next(Content { paths, ..item.content.clone() }, new_version(), stamp.clone());
                self.store.log(Topic::Item, Some(&next.id)).await?;
                self.store.add_revision(&next, &pins).await?;
                moved.push(next.mention());
            }
        }
        Ok(moved)
    }

    async fn tree_as_work_leaves_it(&mut self, vacated: &Tree) -> Result<Tree> {
        let mut work = CoChange::default();
        work.catch_up(&mut self.store, 0, i64::MAX).await?;
        let tracked = self.store.tree().await?;
        Ok(tracked
            .files()
            .filter(|file| !vacated.has_file(file))
            .chain(work.view(Lens::default()).paths())
            .cloned()
            .collect())
    }
}
