//! Replays a history as a series of questions, for testing and for fitting the model.
//!
//! Each of the latest units is a question: given one of its files, are the others suggested? The
//! question is asked as of the unit's time, after its renames have been recorded but before its
//! changes have. So the answer cannot draw on the unit itself, or on anything later.

use std::cell::RefCell;

use foldhash::{HashMap, HashSet, HashSetExt};

use super::omissions::omissions;
use super::{CoChange, Model, Omission, Related, Shortlist, View, WorkFilter};
use crate::path::WorkspacePath;
use crate::time::Timestamp;
use crate::work::{Source, WorkUnit};

/// A question asks for this many suggestions.
pub(super) const RANKS: usize = 10;

/// A unit with more existing files than this is not judged as a whole.
const MAX_JUDGED_FILES: usize = 12;

/// One file of a unit, from which the unit's other files are to be predicted.
pub struct Question<'a> {
    pub asked: &'a WorkspacePath,
    /// The unit's other files that existed before it.
    pub answers: Vec<&'a WorkspacePath>,
    at: Timestamp,
    /// The index as it was just before the unit's changes.
    pub(super) index: &'a CoChange,
}

impl<'a> Question<'a> {
    /// Returns the model's input for this question.
    pub fn shortlist(&self) -> Shortlist<'a> {
        let view = self.view();
        let subject = view.subject(self.asked);
        view.shortlist(self.asked, &subject, &subject.files, RANKS)
    }

    /// Returns the unit's files that existed before it, or `None` if they are too many to judge.
    pub fn whole_change(&self) -> Option<Vec<WorkspacePath>> {
        let files = self.answers.iter().copied().chain([self.asked]);
        (self.answers.len() < MAX_JUDGED_FILES).then(|| files.cloned().collect())
    }

    /// Returns a function that lists what a change may have left out, with the same code that serves
    /// [`View::forgotten`]. It ranks each file once, however often it is called.
    pub fn judge(&self, model: &Model) -> impl Fn(&[WorkspacePath]) -> Vec<Omission> {
        let known = RefCell::new(HashMap::default());
        move |paths| {
            omissions(paths, |path| {
                let mut known = known.borrow_mut();
                let entry = known.entry(path.clone());
                let history = entry.or_insert_with(|| self.view().file_history(model, path));
                history.clone()
            })
        }
    }

    /// Answers the question with the same code that serves [`View::related`].
    pub(super) fn ask(&self, model: &Model) -> Related {
        self.view()
            .related_with_model(model, std::slice::from_ref(self.asked), RANKS)
    }

    fn view(&self) -> View<'a> {
        self.index.view(WorkFilter {
            at: Some(self.at),
            source: None,
        })
    }
}

/// Feeds `history` to a fresh index, and calls `ask` about each of the last `max_questions` units
/// that are neither empty nor bulk.
///
/// Returns the number of questions. That includes units whose files are all new, although `ask` is
/// not called for them. It excludes the commits of logged tasks, which leave nothing to predict.
pub fn replay(
    history: &[(Source, WorkUnit)],
    max_questions: usize,
    mut ask: impl FnMut(&Question),
) -> usize {
    let eligible: Vec<usize> = history
        .iter()
        .enumerate()
        .filter(|(_, (_, unit))| !unit.is_empty() && !unit.is_bulk())
        .map(|(position, _)| position)
        .collect();
    let questioned = &eligible[eligible.len().saturating_sub(max_questions)..];

    let mut index = CoChange::default();
    let mut existing = HashSet::new();
    // The paths that a task has touched since their last commit.
    let mut uncommitted = HashSet::new();
    let mut skipped = 0;
    for (position, (source, unit)) in history.iter().enumerate() {
        index.record_moves(*source, unit);
        apply_moves(&mut existing, unit);

        if questioned.binary_search(&position).is_ok()
            && let Some(question) = question_about(unit, position, &existing, &index)
        {
            if *source == Source::Git && uncommitted.contains(question.asked) {
                skipped += 1;
            } else {
                ask(&question);
            }
        }

        index.record_changes(*source, unit);
        for path in &unit.paths {
            existing.insert(path);
            match source {
                Source::Agent => uncommitted.insert(path),
                Source::Git => uncommitted.remove(path),
            };
        }
    }
    questioned.len() - skipped
}

/// Updates the set of existing paths with the unit's renames and deletions.
fn apply_moves<'a>(existing: &mut HashSet<&'a WorkspacePath>, unit: &'a WorkUnit) {
    let new_paths: Vec<_> = unit
        .renamed
        .iter()
        .filter(|(old, _)| existing.contains(old))
        .map(|(_, new)| new)
        .collect();
    for path in unit.deleted.iter().chain(unit.renamed.keys()) {
        existing.remove(path);
    }
    existing.extend(new_paths);
}

/// Makes a question of a unit, or returns `None` if all of its files are new. The unit's `position`
/// in the history picks the file to ask about, which varies the choice and keeps it repeatable.
fn question_about<'a>(
    unit: &'a WorkUnit,
    position: usize,
    existing: &HashSet<&WorkspacePath>,
    index: &'a CoChange,
) -> Option<Question<'a>> {
    let mut answers: Vec<_> = unit
        .paths
        .iter()
        .filter(|path| existing.contains(path))
        .collect();
    if answers.is_empty() {
        return None;
    }
    answers.sort_unstable();
    answers.dedup();
    let asked = answers.remove(position % answers.len());
    Some(Question {
        asked,
        answers,
        at: unit.at,
        index,
    })
}
