//! Adds what an agent does to files to the work unit of its turn.

use super::HookEnvironment;
use super::protocol::FileEdit;
use crate::path::WorkspacePath;
use crate::work::WorkUnit;

/// What has happened to one file.
#[derive(Debug, PartialEq)]
pub(super) enum Change {
    Written(WorkspacePath),
    Moved {
        from: WorkspacePath,
        to: WorkspacePath,
    },
    Deleted(WorkspacePath),
    /// A file that was never committed has been deleted, which leaves nothing to record.
    Discarded(WorkspacePath),
}

impl Change {
    /// Returns `None` for a file outside the checkout.
    pub(super) fn of_edit(edit: &FileEdit, environment: &HookEnvironment) -> Option<Self> {
        let path = (environment.locate)(&edit.file)?;
        if edit.is_deletion {
            return Some(Self::Deleted(path));
        }
        Some(
            match edit.moved_to.as_deref().and_then(environment.locate) {
                Some(to) => Self::Moved { from: path, to },
                None => Self::Written(path),
            },
        )
    }

    /// Adds the change to `turn`. Returns the file's path afterwards, if there still is a file.
    pub(super) fn record_in(&self, turn: &mut WorkUnit) -> Option<WorkspacePath> {
        let path = match self {
            Self::Written(path) => path,
            Self::Moved { from, to } => {
                // Moves from `a` to `b` and from `b` to `c` make one rename from `a` to `c`.
                let origin = forget(turn, from).unwrap_or_else(|| from.clone());
                turn.renamed.insert(origin, to.clone());
                to
            }
            Self::Deleted(path) => {
                let origin = forget(turn, path).unwrap_or_else(|| path.clone());
                turn.deleted.push(origin);
                return None;
            }
            Self::Discarded(path) => {
                let origin = forget(turn, path);
                turn.deleted.extend(origin);
                return None;
            }
        };

        // A file that is written again after a move was only copied, and keeps its pins.
        if !turn.renamed.values().any(|latest| latest == path) {
            turn.renamed.remove(path);
        }
        turn.deleted.retain(|other| other != path);
        turn.paths.retain(|other| other != path);
        turn.paths.push(path.clone());
        Some(path.clone())
    }
}

/// Takes `path` out of `turn`. If a file was moved there, returns where from.
fn forget(turn: &mut WorkUnit, path: &WorkspacePath) -> Option<WorkspacePath> {
    turn.paths.retain(|other| other != path);
    let (origin, _) = turn.renamed.iter().find(|(_, latest)| *latest == path)?;
    let origin = origin.clone();
    turn.renamed.remove(&origin);
    Some(origin)
}
