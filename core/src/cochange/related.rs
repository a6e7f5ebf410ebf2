//! Answers the main question: what usually changes along with these paths?

use std::borrow::Cow;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::file_history::{ChangeSet, FileHistory};
use super::model::Model;
use super::role::Shown;
use super::shortlist::Shortlist;
use super::subject::Subject;
use super::tally::Sums;
use super::{ESTABLISHED_WEIGHT, FileId, UnitId, View, is_established};
use crate::path::WorkspacePath;
use crate::work::Source;
use crate::{rounded, t};

/// When several asked paths have the same partner, each one after the best counts this much. Files
/// that change together have seen mostly the same commits, so their evidence is not independent.
pub(super) const SECOND_OPINION_WEIGHT: f64 = 0.25;

/// A listed partner always shows some chance, so rounding stops here and not at zero.
const MIN_SCORE: f64 = 0.001;

/// A partner needs this score, and this many shared changes, to be warned about.
const WARNING_SCORE: f64 = 0.58;
const WARNING_SHARED_CHANGES: u32 = 3;

/// The warning is chosen from this many of the best partners, even if fewer are listed.
const WARNING_RANKS: usize = 10;

/// Established partners are chosen from this many candidates. One large commit could fill a
/// shorter list with partners that are not established.
pub(super) const ESTABLISHED_CANDIDATES: usize = 64;
const MAX_ESTABLISHED: usize = 24;

/// Of a path's `changes`, `shared` also touched the other path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Counts {
    pub shared: u32,
    pub changes: u32,
}

/// A file that has changed together with a requested path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Partner {
    pub path: WorkspacePath,
    /// The probability, from 0 to 1, that this file belongs in the next change.
    pub score: f64,
    pub shared: u32,
    pub changes: u32,
    /// The same two counts over the last 20 changes.
    pub recent: Counts,
    pub routine: bool,
    /// The requested path that the counts are about.
    pub of: WorkspacePath,
    /// Whether the two changed together at least twice, and not only long ago.
    pub established: bool,
}

/// A reminder about a file that usually changes with the requested paths.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Warning {
    pub path: WorkspacePath,
    pub text: String,
}

/// The files that change together with some paths.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Related {
    /// Best first.
    pub related: Vec<Partner>,
    pub warning: Option<Warning>,
}

impl Counts {
    /// Describes these recent counts, or those of the whole history if nothing recent is shared.
    pub(super) fn in_words_among(self, shared: u32, changes: u32) -> String {
        if self.shared == 0 {
            t!("together-ever", shared = shared, changes = changes)
        } else {
            t!(
                "together-recently",
                shared = self.shared,
                changes = self.changes
            )
        }
    }
}

impl Partner {
    /// Describes the evidence, as in "changed together in 14 of its last 20 changes".
    pub fn in_words(&self) -> String {
        self.recent.in_words_among(self.shared, self.changes)
    }

    /// Whether leaving this partner out of a change is likely enough to be a mistake.
    pub(crate) fn deserves_warning(&self) -> bool {
        self.established && self.shared >= WARNING_SHARED_CHANGES && self.score >= WARNING_SCORE
    }

    fn to_warning(&self) -> Warning {
        Warning {
            path: self.path.clone(),
            text: t!(
                "warning",
                partner = self.path,
                path = self.of,
                evidence = self.in_words()
            ),
        }
    }
}

impl Related {
    /// Combines the known partners of each of `paths` into the partners of the whole change.
    pub(crate) fn of_all(
        paths: &[WorkspacePath],
        partners_of: impl Fn(&WorkspacePath) -> Vec<Partner>,
    ) -> Self {
        let partners = paths
            .iter()
            .flat_map(partners_of)
            .filter(|partner| !paths.iter().any(|path| path.contains(&partner.path)))
            .collect();
        Self::rank(partners, paths.len(), usize::MAX)
    }

    /// Ranks the partners that were gathered from `asked_paths` paths, and chooses the warning.
    fn rank(mut partners: Vec<Partner>, asked_paths: usize, limit: usize) -> Self {
        if asked_paths > 1 {
            partners = merge_duplicates(partners);
        }
        partners.sort_unstable_by(best_first);
        let warning = partners
            .iter()
            .take(WARNING_RANKS)
            .find(|partner| partner.deserves_warning())
            .map(Partner::to_warning);

        partners.truncate(limit);
        round_scores(&mut partners);
        Self {
            related: partners,
            warning,
        }
    }
}

fn best_first(a: &Partner, b: &Partner) -> Ordering {
    b.score
        .total_cmp(&a.score)
        .then_with(|| a.path.cmp(&b.path))
}

/// Keeps the best entry for each partner, and raises its score a little for each other entry.
fn merge_duplicates(mut partners: Vec<Partner>) -> Vec<Partner> {
    partners.sort_by(|a, b| a.path.cmp(&b.path).then_with(|| best_first(a, b)));
    let mut merged: Vec<Partner> = Vec::with_capacity(partners.len());
    for partner in partners {
        if let Some(best) = merged.last_mut()
            && best.path == partner.path
        {
            best.score += (1.0 - best.score) * partner.score * SECOND_OPINION_WEIGHT;
        } else {
            merged.push(partner);
        }
    }
    merged
}

fn round_scores(partners: &mut [Partner]) {
    for partner in partners {
        partner.score = rounded(partner.score).max(MIN_SCORE);
    }
}

impl<'a> View<'a> {
    /// Returns the partners of a whole change. Each of `paths` is a file or a folder, and nothing
    /// among them is suggested.
    pub fn related(self, paths: &[WorkspacePath], limit: usize) -> Related {
        self.related_with_model(&Model::FITTED, paths, limit)
    }

    pub(super) fn related_with_model(
        self,
        model: &Model,
        paths: &[WorkspacePath],
        limit: usize,
    ) -> Related {
        let paths: BTreeSet<_> = paths.iter().collect();
        let subjects: Vec<_> = paths.iter().map(|path| self.subject(path)).collect();
        let mut asked_files = Vec::new();
        for subject in &subjects {
            asked_files.extend(&subject.files);
        }
        asked_files.sort_unstable();

        let wanted = limit.max(WARNING_RANKS);
        // With several paths, a partner far down one list can still add to its score in another.
        let kept_per_path = if paths.len() == 1 { wanted } else { usize::MAX };
        let mut partners = Vec::new();
        for (path, subject) in paths.iter().zip(&subjects) {
            let shortlist = self.shortlist(path, subject, &asked_files, wanted);
            let (best, _) = self.best_partners(model, path, subject, &shortlist, kept_per_path);
            partners.extend(best);
        }
        Related::rank(partners, paths.len(), limit)
    }

    /// Returns the established partners of one file or folder, best first. Only these are used to
    /// choose an agent's context.
    pub(crate) fn established(self, path: &WorkspacePath) -> Vec<Partner> {
        self.history_of(&Model::FITTED, path, &self.subject(path))
            .partners
    }

    /// Returns `None` unless `path` is a file that has been worked on.
    pub(super) fn file_history(self, model: &Model, path: &WorkspacePath) -> Option<FileHistory> {
        let file = self.find_file(path)?;
        if self.touches(file).is_empty() {
            return None;
        }
        Some(self.history_of(model, path, &Subject::of_files(vec![file])))
    }

    /// Returns [`Self::established`] for every file and folder, as part of a [`FileHistory`].
    pub(crate) fn all_established(self) -> impl Iterator<Item = (WorkspacePath, FileHistory)> {
        // One pass collects the files below all folders. `files_of` would take a pass for each.
        let mut files_below: BTreeMap<&str, Vec<FileId>> = BTreeMap::new();
        for (file, path) in self.existing_files() {
            for ancestor in path.ancestors() {
                files_below.entry(ancestor).or_default().push(file);
            }
            // The default branch may still know the file by an earlier path.
            for alias in &self.index.files[file].aliases {
                files_below.entry(alias.as_str()).or_default();
            }
        }

        let folders = self.folder_finder();
        files_below.into_iter().filter_map(move |(path, files)| {
            let path = path.parse().ok()?;
            let subject = match self.find_file(&path) {
                Some(file) => Subject::of_files(vec![file]),
                None => folders.subject(&path, files, Shown::ALL),
            };
            let history = self.history_of(&Model::FITTED, &path, &subject);
            Some((path, history))
        })
    }

    fn history_of(self, model: &Model, path: &WorkspacePath, subject: &Subject) -> FileHistory {
        if path.is_root() {
            return FileHistory::default();
        }
        // A pair needs two shared changes to be established.
        let touches = subject.files.iter().flat_map(|&file| self.touches(file));
        if subject.folder.is_none() && touches.count() < 2 {
            return FileHistory::default();
        }

        let tally = self.tally_candidates(subject, &subject.files, ESTABLISHED_CANDIDATES);
        // Measuring the candidates is the slow part, and is of no use if none is established.
        let is_recent = |(_, shared): &(_, Sums)| shared.weight >= ESTABLISHED_WEIGHT;
        if !tally.partners.iter().any(is_recent) {
            return FileHistory::default();
        }

        let shortlist = self.measure(path, subject, tally);
        let (partners, shared) =
            self.best_partners(model, path, subject, &shortlist, ESTABLISHED_CANDIDATES);
        let mut history = FileHistory {
            partners,
            shared,
            sizes: shortlist.sizes,
            uncommitted: self.uncommitted_tasks(&subject.files),
        };
        history.retain(|partner| partner.established);
        history.partners.truncate(MAX_ESTABLISHED);
        history.shared.truncate(MAX_ESTABLISHED);
        round_scores(&mut history.partners);
        history
    }

    /// Counts the tasks on a file since its last commit. Without any commit, git may not be in use.
    fn uncommitted_tasks(self, subject: &[FileId]) -> u8 {
        let &[file] = subject else {
            return 0;
        };
        let mut latest = self.touches(file).iter().rev().take(u8::MAX.into());
        let last_commit = latest.position(|&id| self.unit(id).source == Source::Git);
        last_commit.unwrap_or(0) as u8
    }

    /// Scores the shortlist, and returns the best `limit` with their counts over the whole history,
    /// and for each the latest changes that included it.
    fn best_partners(
        self,
        model: &Model,
        path: &WorkspacePath,
        subject: &Subject,
        shortlist: &Shortlist,
        limit: usize,
    ) -> (Vec<Partner>, Vec<ChangeSet>) {
        let scores = model.chances(shortlist);
        let mut ranked: Vec<_> = shortlist.candidates.iter().zip(scores).collect();
        ranked.sort_unstable_by(|(a, a_score), (b, b_score)| {
            b_score.total_cmp(a_score).then_with(|| a.path.cmp(b.path))
        });
        ranked.truncate(limit);

        let Shortlist { own, earlier, .. } = shortlist;
        let subject_role = self.common_role_of(&subject.files);
        let mut partners = Vec::with_capacity(ranked.len());
        let latest = ranked.iter().map(|(one, _)| one.shared.latest).collect();
        for (candidate, score) in ranked {
            let file = candidate.file;
            let touches = self.touches_outside(subject, file);
            let shared = candidate.shared.count + earlier.shared_with(file, &touches);
            partners.push(Partner {
                path: candidate.path.clone(),
                score,
                shared,
                changes: own.count + earlier.count,
                recent: Counts {
                    shared: candidate.shared.recent,
                    changes: own.recent,
                },
                routine: subject_role.is_routine_with(self.role_of(file)),
                of: path.clone(),
                established: is_established(shared, candidate.shared.weight),
            });
        }
        (partners, latest)
    }

    /// The units that touched `file`, except while it was inside the folder that is the subject.
    fn touches_outside(self, subject: &Subject, file: FileId) -> Cow<'a, [UnitId]> {
        let touches = self.touches(file);
        if subject.folder.is_none() || !self.index.files[file].was_renamed() {
            return touches.into();
        }
        let was_outside = |&id: &UnitId| {
            let mut touches = self.index.units.touches(id);
            touches.any(|touch| touch.file == file && !self.is_in(touch, subject))
        };
        touches.iter().copied().filter(was_outside).collect()
    }
}
