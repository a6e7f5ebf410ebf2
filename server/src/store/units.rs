//! Stores units of work, and how far git's history has been read.

use pathlore_core::item::{ReportedMoves, Stamp};
use pathlore_core::path::Moves;
use pathlore_core::spelled::Spelled;
use pathlore_core::time::Timestamp;
use pathlore_core::work::git::Commit;
use pathlore_core::work::{GitState, Source, WorkUnit};
use serde::{Deserialize, Serialize};
use sqlx::Row;
use sqlx::any::AnyRow;

use super::connection::Columns;
use super::{ROWS_PER_STATEMENT, Reader, Result, Writer, decode, encode};

/// How many commits one `DELETE` names. Each has one parameter, where an inserted unit has seven.
const COMMITS_PER_STATEMENT: usize = 8 * ROWS_PER_STATEMENT;

pub(crate) struct StoredUnit {
    pub source: Source,
    pub unit: WorkUnit,
    /// Set if the unit was read from a checkout. Only those can be retracted.
    pub commit: Option<String>,
    /// When it reached the default branch.
    pub landed: Timestamp,
}

/// What the column `document` holds. It can also be read as a plain [`WorkUnit`].
#[derive(Serialize, Deserialize)]
struct UnitDocument<Unit> {
    #[serde(flatten)]
    unit: Unit,
    /// The agent that reported the unit. Kept only for units that move pins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    agent: Option<Stamp>,
}

/// Sorts units by arrival: the number of the write that added one, and its index in that write.
type UnitPosition = (i64, i64);

/// Reads a row that starts with `landed, document`. Only units that move files have a `landed`.
fn moves(row: &AnyRow) -> Result<Option<ReportedMoves>> {
    let Some(landed) = row.time(0)? else {
        return Ok(None);
    };
    let UnitDocument::<WorkUnit> { unit, agent } = decode(row.try_get(1)?)?;
    let moves = Moves {
        landed,
        renamed: unit.renamed,
        deleted: unit.deleted,
    };
    Ok(Some(ReportedMoves { moves, agent }))
}

/// Reads a row of `seq, ordinal, source, document`.
fn positioned_unit(row: &AnyRow) -> Result<(UnitPosition, Source, WorkUnit)> {
    let position = (row.try_get(0)?, row.try_get(1)?);
    let source = row.choice(2)?.unwrap_or_default();
    Ok((position, source, decode(row.try_get(3)?)?))
}

impl Reader {
    /// Up to `limit` units in the order of their arrival, from `after` up to write `to`.
    pub(crate) async fn units(
        &mut self,
        after: UnitPosition,
        to: i64,
        limit: usize,
    ) -> Result<Vec<(UnitPosition, Source, WorkUnit)>> {
        let sql = "SELECT seq, ordinal, source, document FROM units \
                   WHERE workspace = $1 AND (seq, ordinal) > ($2, $3) AND seq <= $4 \
                   ORDER BY seq, ordinal LIMIT $5";
        let (after_seq, after_ordinal) = after;
        let query = self
            .query(sql)
            .bind(after_seq)
            .bind(after_ordinal)
            .bind(to)
            .bind(limit as i64);
        self.rows(query, positioned_unit).await
    }

    /// The units that were not read from a checkout, in the order of their arrival.
    pub(crate) async fn logged_units(&mut self) -> Result<Vec<(UnitPosition, Source, WorkUnit)>> {
        let sql = "SELECT seq, ordinal, source, document FROM units \
                   WHERE workspace = $1 AND commit_id IS NULL ORDER BY seq, ordinal";
        let query = self.query(sql);
        self.rows(query, positioned_unit).await
    }

    /// The last `limit` units to arrive, in the order of their arrival.
    pub(crate) async fn latest_units(&mut self, limit: usize) -> Result<Vec<(Source, WorkUnit)>> {
        let sql = "SELECT seq, ordinal, source, document FROM units \
                   WHERE workspace = $1 ORDER BY seq DESC, ordinal DESC LIMIT $2";
        let query = self.query(sql).bind(limit as i64);
        let units = self.rows(query, positioned_unit).await?.into_iter().rev();
        Ok(units.map(|(_, source, unit)| (source, unit)).collect())
    }

    pub(crate) async fn unit(&mut self, source: Source, id: &str) -> Result<Option<WorkUnit>> {
        let sql = "SELECT document FROM units WHERE workspace = $1 AND source = $2 AND id = $3";
        self.document(self.query(sql).bind(source.as_str()).bind(id))
            .await
    }

    /// Every commit that has been read from a checkout.
    pub(crate) async fn commit_ids(&mut self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT commit_id FROM units \
                   WHERE workspace = $1 AND commit_id IS NOT NULL";
        let query = self.query(sql);
        self.rows(query, |row| Ok(row.try_get(0)?)).await
    }

    /// All of git's renames and deletions, oldest first.
    pub(crate) async fn all_moves(&mut self) -> Result<Vec<ReportedMoves>> {
        self.moves(false).await
    }

    /// The renames and deletions that pins have yet to follow, oldest first.
    pub(crate) async fn unfollowed_moves(&mut self) -> Result<Vec<ReportedMoves>> {
        self.moves(true).await
    }

    async fn moves(&mut self, only_unfollowed: bool) -> Result<Vec<ReportedMoves>> {
        // `$2` is 1 or 0, so the product is `followed` or the start of the log.
        let sql = "SELECT landed, document FROM units WHERE workspace = $1 AND landed IS NOT NULL \
                   AND seq > $2 * (SELECT followed FROM workspaces WHERE id = $1) \
                   ORDER BY seq, ordinal";
        let query = self.query(sql).bind(only_unfollowed);
        let moves = self.rows(query, moves).await?;
        Ok(moves.into_iter().flatten().collect())
    }

    pub(crate) async fn git_state(&mut self) -> Result<Option<GitState>> {
        let sql = "SELECT git FROM workspaces WHERE id = $1 AND git IS NOT NULL";
        self.document(self.query(sql)).await
    }
}

impl Writer {
    /// Adds the units whose ids are new, and returns their indexes in `units`. `agent` is
    /// the one that reports them, unless a person does.
    pub(crate) async fn add_units(
        &mut self,
        units: &[StoredUnit],
        agent: Option<&Stamp>,
    ) -> Result<Vec<usize>> {
        let sql = "INSERT INTO units \
                   (workspace, seq, ordinal, source, id, commit_id, landed, document) \
                   VALUES {} ON CONFLICT DO NOTHING RETURNING ordinal";
        let mut added = Vec::new();
        let mut ordinal = 0_i64;
        for batch in units.chunks(ROWS_PER_STATEMENT) {
            let mut query = self.query_for_rows(sql, batch.len(), 7);
            for stored in batch {
                let moves_pins = stored.source == Source::Git && stored.unit.moves_files();
                let document = UnitDocument {
                    unit: &stored.unit,
                    agent: if moves_pins { agent.cloned() } else { None },
                };
                query = query
                    .bind(self.head)
                    .bind(ordinal)
                    .bind(stored.source.as_str())
                    .bind(stored.unit.id.as_ref())
                    .bind(stored.commit.as_ref())
                    .bind(moves_pins.then_some(stored.landed))
                    .bind(encode(&document)?);
                ordinal += 1;
            }

            let index = |row: &AnyRow| Ok(row.try_get::<i64, _>(0)? as usize);
            added.extend(self.rows(query, index).await?);
        }
        Ok(added)
    }

    /// Removes the units of `commits`. Returns their renames and deletions, oldest first.
    pub(crate) async fn retract_commits(
        &mut self,
        commits: &[String],
    ) -> Result<Vec<ReportedMoves>> {
        let sql = "DELETE FROM units WHERE (workspace, commit_id) IN (VALUES {}) \
                   RETURNING landed, document, seq, ordinal";
        let read = |row: &AnyRow| {
            let position: UnitPosition = (row.try_get(2)?, row.try_get(3)?);
            Ok((position, moves(row)?))
        };

        let mut dropped = Vec::new();
        for batch in commits.chunks(COMMITS_PER_STATEMENT) {
            let mut query = self.query_for_rows(sql, batch.len(), 1);
            for commit in batch {
                query = query.bind(commit);
            }
            dropped.extend(self.rows(query, read).await?);
        }

        dropped.sort_by_key(|(position, _)| *position);
        Ok(dropped.into_iter().filter_map(|(_, moves)| moves).collect())
    }

    /// Removes the git units that have the id of one of `commits` but were not stored as that
    /// commit, such as those that were logged as work. Returns whether there were any.
    pub(crate) async fn remove_stand_ins(&mut self, commits: &[Commit]) -> Result<bool> {
        let sql = "DELETE FROM units WHERE (workspace, source, id) IN (VALUES {}) \
                   AND (commit_id IS NULL OR commit_id <> id)";
        let mut removed = 0;
        for batch in commits.chunks(ROWS_PER_STATEMENT) {
            let mut query = self.query_for_rows(sql, batch.len(), 2);
            for commit in batch {
                query = query.bind(Source::Git.as_str()).bind(&commit.id);
            }
            removed += self.execute(query).await?;
        }
        Ok(removed > 0)
    }

    /// Passes every summary to `erase`, and stores those that it says it changed. Only a purge may
    /// change a unit.
    pub(crate) async fn erase_in_summaries(
        &mut self,
        erase: impl Fn(&mut String) -> bool,
    ) -> Result<()> {
        let select = "SELECT seq, ordinal, document FROM units \
                      WHERE workspace = $1 AND document LIKE '%\"summary\":%'";
        let update = "UPDATE units SET document = $4 \
                      WHERE workspace = $1 AND seq = $2 AND ordinal = $3";

        let read = |row: &AnyRow| {
            let position: UnitPosition = (row.try_get(0)?, row.try_get(1)?);
            let document: UnitDocument<WorkUnit> = decode(row.try_get(2)?)?;
            Ok((position, document))
        };

        let query = self.query(select);
        let documents = self.rows(query, read).await?;
        for ((seq, ordinal), mut document) in documents {
            if let Some(summary) = &mut document.unit.summary
                && erase(summary)
            {
                let query = self.query(update).bind(seq).bind(ordinal);
                self.execute(query.bind(encode(&document)?)).await?;
            }
        }
        Ok(())
    }

    /// Records that pins have followed every rename so far.
    pub(crate) async fn mark_moves_followed(&mut self) -> Result<()> {
        let sql = "UPDATE workspaces SET followed = head WHERE id = $1";
        self.execute(self.query(sql)).await?;
        Ok(())
    }

    pub(crate) async fn set_git_state(&mut self, state: Option<&GitState>) -> Result<()> {
        let sql = "UPDATE workspaces SET git = $2 WHERE id = $1";
        let document = state.map(encode).transpose()?;
        self.execute(self.query(sql).bind(document)).await?;
        Ok(())
    }
}
