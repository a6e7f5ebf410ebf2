//! What usually changes along with some paths.

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};

use super::role::Role;
use super::{ENOUGH_WEIGHT, FileId, View};
use crate::path::WorkspacePath;
use crate::{rounded, t};

/// How many of a path's latest changes `recent` looks at.
pub(super) const RECENT_CHANGES: usize = 20;

const WARNING_SCORE: f64 = 0.7;

/// "Changed together in `shared` of its `changes`."
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Counts {
    pub shared: u32,
    pub changes: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Partner {
    pub path: WorkspacePath,
    /// The chance, from 0 to 1, that it belongs in the next change.
    pub score: f64,
    pub shared: u32,
    pub changes: u32,
    /// The same two counts over the last 20 changes.
    pub recent: Counts,
    pub routine: bool,
    /// The asked path that the counts are about.
    pub of: WorkspacePath,
    /// Shared at least twice, and not only long ago.
    pub established: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Warning {
    pub path: WorkspacePath,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Related {
    /// Best first.
    pub related: Vec<Partner>,
    pub warning: Option<Warning>,
}

#[derive(Default)]
struct Tally {
    shared: u32,
    recent: u32,
    weight: f64,
}

impl Partner {
    /// The evidence, in words that a lead can repeat.
    pub fn in_words(&self) -> String {
        match self.recent {
            Counts { shared: 0, .. } => t!("together-ever", shared = self.shared, changes = self.changes),
            Counts { shared, changes } => t!("together-recently", shared = shared, changes = changes),
        }
    }

    fn deserves_warning(&self) -> bool {
        self.established && self.shared >= 3 && self.score >= WARNING_SCORE
    }
}

impl View<'_> {
    /// The partners of a whole change. Each of `paths` is a file or a folder; none of them is suggested.
    pub fn related(self, paths: &[WorkspacePath], limit: usize) -> Related {
        let subjects: Vec<_> = paths.iter().map(|path| self.subject(path)).collect();
        let mut asked = subjects.concat();
        asked.sort_unstable();
        let mut best: HashMap<FileId, Partner> = HashMap::new();
        for (path, subject) in paths.iter().zip(&subjects) {
            for (file, partner) in self.partners(path, subject) {
                if asked.binary_search(&file).is_err()
                    && best.get(&file).is_none_or(|known| partner.score > known.score)
                {
                    best.insert(file, partner);
                }
            }
        }
        let mut related: Vec<_> = best.into_values().collect();
        related.sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then_with(|| a.path.cmp(&b.path)));
        let warning = related.iter().find(|partner| partner.deserves_warning()).map(|partner| Warning {
            path: partner.path.clone(),
            text: t!("warning", partner = partner.path, path = partner.of, evidence = partner.in_words()),
        });
        related.truncate(limit);
        related.iter_mut().for_each(|partner| partner.score = rounded(partner.score));
        Related { related, warning }
    }

    fn partners(self, path: &WorkspacePath, subject: &[FileId]) -> Vec<(FileId, Partner)> {
        let timeline = self.timeline(subject);
        let changes = timeline.changes.len();
        let mut tallies: HashMap<FileId, Tally> = HashMap::new();
        let mut own_weight = 0.0;
        for (age, change) in timeline.changes.iter().rev().enumerate() {
            let weight = change.trust * self.fade(change.unit.at);
            own_weight += weight;
            for &file in timeline.partners(change) {
                let tally = tallies.entry(file).or_default();
                tally.shared += 1;
                tally.recent += u32::from(age < RECENT_CHANGES);
                tally.weight += weight;
            }
        }
        let role = self.role_of(subject);
        let partner = |(file, tally): (FileId, Tally)| {
            let partner = Partner {
                path: self.name(file)?.clone(),
                score: tally.weight / (own_weight + 1.0),
                shared: tally.shared,
                changes: changes as u32,
                recent: Counts { shared: tally.recent, changes: changes.min(RECENT_CHANGES) as u32 },
                routine: role.is_routine_with(self.index.files[file].role),
                of: path.clone(),
                established: tally.shared >= 2 && tally.weight >= ENOUGH_WEIGHT,
            };
            Some((file, partner))
        };
        tallies.into_iter().filter_map(partner).collect()
    }

    /// A group of files has a role only if they all share it.
    pub(super) fn role_of(self, subject: &[FileId]) -> Role {
        let mut roles = subject.iter().map(|&file| self.index.files[file].role);
        roles.next().filter(|first| roles.all(|role| role == *first)).unwrap_or(Role::Source)
    }
}
