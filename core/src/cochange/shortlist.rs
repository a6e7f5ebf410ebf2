//! Picks a subject's likeliest partners with a cheap measure, and measures their signals.
//!
//! The small constants that are added to divisors and inside logarithms smooth out thin evidence.
//! The model's weights were fitted with them, so changing one calls for a new fit.

use foldhash::{HashMap, HashMapExt};
use libm::{exp2, log, sqrt};

use super::names::{WeightedWords, folder_and_extension};
use super::signals::{ChanceSignals, PartnerSignals};
use super::subject::Subject;
use super::tally::{EarlierChanges, Sums, Tally};
use super::units::UnitSet;
use super::{FileId, FolderTouch, UnitId, View};
use crate::path::WorkspacePath;

/// The model sees this many of the subject's latest changes, so a busy file is as quick to rank as
/// any other.
const SUBJECT_WINDOW: usize = 128;

/// The model sees this many of the latest changes of each partner.
pub(super) const PARTNER_WINDOW: usize = 16;

/// The model sees this many of the latest changes in the subject's folder.
const FOLDER_WINDOW: usize = 48;

/// A shortlist has room for at least this many candidates, even if fewer are wanted.
const MIN_CANDIDATES: usize = 24;

/// Each of a partner's changes weighs this much of the one after it.
const PARTNER_DECAY: f64 = 0.89;

/// The half-lives of the signals `hot` and `active_when_thin`. Past its cut-off, a change weighs
/// too little to be worth computing.
const HOT_HALF_LIFE_DAYS: f64 = 0.5;
const HOT_CUTOFF_DAYS: f64 = 8.0;
const ACTIVE_HALF_LIFE_DAYS: f64 = 30.0;
const ACTIVE_CUTOFF_DAYS: f64 = 400.0;

/// The likeliest partners of one subject, ready for the model.
pub struct Shortlist<'a> {
    pub candidates: Vec<Candidate<'a>>,
    /// The signals that describe the subject itself. The model fills in the others.
    pub(super) subject_signals: ChanceSignals,
    /// The sums over all of the subject's tallied changes.
    pub(super) own: Sums,
    /// See [`Tally::sizes`].
    pub(super) sizes: Vec<u8>,
    pub(super) earlier: EarlierChanges,
}

/// A partner on the shortlist.
pub struct Candidate<'a> {
    pub path: &'a WorkspacePath,
    pub signals: PartnerSignals,
    pub(super) file: FileId,
    /// The sums over the tallied changes that it shared with the subject.
    pub(super) shared: Sums,
    /// The time since its own last change.
    pub(super) idle_days: f64,
}

/// The facts about a subject that each of its candidates is compared with.
struct SubjectFacts<'a> {
    folder: &'a str,
    extension: &'a str,
    units: UnitSet,
    own: Sums,
    words: WeightedWords,
    /// See [`View::folder_shares`].
    folder_shares: HashMap<FileId, f64>,
}

/// Sums over a partner's own latest changes, whether or not the subject took part in them.
#[derive(Default)]
struct PartnerActivity {
    /// Changes in about the last half day.
    hot: f64,
    /// Changes in about the last month.
    active: f64,
    /// Changes that included the subject. Recent and small ones count for more.
    with_subject: f64,
    /// Changes that included no other file.
    alone: f64,
}

impl<'a> View<'a> {
    /// Lists enough candidates to choose the best `wanted` partners of `path` from.
    ///
    /// `subject` is what `path` stands for. No file in `excluded`, which must be sorted,
    /// becomes a candidate.
    pub(super) fn shortlist(
        self,
        path: &WorkspacePath,
        subject: &Subject,
        excluded: &[FileId],
        wanted: usize,
    ) -> Shortlist<'a> {
        self.measure(
            path,
            subject,
            self.tally_candidates(subject, excluded, wanted),
        )
    }

    /// The first half of [`Self::shortlist`], which chooses the candidates.
    pub(super) fn tally_candidates(
        self,
        subject: &Subject,
        excluded: &[FileId],
        wanted: usize,
    ) -> Tally {
        let mut tally = self.tally_eligible(subject, excluded, SUBJECT_WINDOW);
        if tally.partners.len() < wanted && tally.earlier.count > 0 {
            // The latest changes have too few partners, so look through the whole history.
            tally = self.tally_eligible(subject, excluded, usize::MAX);
        }
        keep_most_promising(&mut tally.partners, wanted.max(MIN_CANDIDATES));
        tally
    }

    /// The second half of [`Self::shortlist`], which measures their signals.
    pub(super) fn measure(
        self,
        path: &WorkspacePath,
        subject: &Subject,
        tally: Tally,
    ) -> Shortlist<'a> {
        let vocabulary = &self.index.files.vocabulary;
        let (folder, extension) = folder_and_extension(path);
        let facts = SubjectFacts {
            folder,
            extension,
            units: self.unit_set(subject),
            own: tally.own,
            words: vocabulary.weigh(&vocabulary.known_words(path), self.filter.at),
            folder_shares: self.folder_shares(folder, &subject.files, &tally.partners),
        };
        let candidates = tally
            .partners
            .iter()
            .filter_map(|&(file, shared)| self.candidate(&facts, file, shared))
            .collect();
        Shortlist {
            candidates,
            subject_signals: subject_signals(&tally),
            own: tally.own,
            sizes: tally.sizes,
            earlier: tally.earlier,
        }
    }

    /// Tallies the last `window` changes, leaving out excluded and deleted partners.
    fn tally_eligible(self, subject: &Subject, excluded: &[FileId], window: usize) -> Tally {
        let mut tally = self.tally(subject, window);
        tally.partners.retain(|&(file, _)| {
            excluded.binary_search(&file).is_err() && self.path_of(file).is_some()
        });
        tally
    }

    /// Measures the signals of one partner.
    fn candidate(
        self,
        subject: &SubjectFacts,
        file: FileId,
        shared: Sums,
    ) -> Option<Candidate<'a>> {
        let name = self.index.files[file].name_at(self.filter.at)?;
        let touches = self.touches(file);
        let first_change = self.unit(*touches.first()?).at;
        let activity = self.partner_activity(touches, &subject.units);
        let (folder, extension) = folder_and_extension(&name.path);
        let folder_share = subject.folder_shares.get(&file).copied().unwrap_or(0.0);
        let words = self
            .index
            .files
            .vocabulary
            .weigh(&name.words, self.filter.at);
        let likeness = subject.words.likeness(&words);
        // Starts at 1, and falls toward 0 as the two files share more changes.
        let thinness = 1.0 / (1.0 + shared.focused_habit);

        let own = &subject.own;
        let signals = PartnerSignals {
            habit: shared.habit / (own.habit + 0.3),
            focused_habit: shared.focused_habit / (own.focused_habit + 0.3),
            amount: log(shared.focused_habit + 0.01),
            lasting: log(shared.lasting + 0.01),
            shared: log(f64::from(shared.count)),
            burst: shared.burst / (own.burst + 0.3),
            loosest: -log(shared.tightest),
            returned: log(activity.with_subject + 0.02),
            loner: activity.alone / (touches.len().min(PARTNER_WINDOW) + 1) as f64,
            hot: log(activity.hot + 0.2),
            active_when_thin: log(activity.active + 0.2) * thinness,
            age: log(self.age_in_days(first_change) + 1.0),
            with_folder: log(folder_share + 0.01),
            likeness,
            likeness_when_thin: likeness * thinness,
            likeness_when_young: likeness / log(f64::from(own.count) + 2.0),
            same_extension: indicator(subject.extension == extension),
            same_folder: indicator(subject.folder == folder),
            same_top_folder: indicator(top_folder(subject.folder) == top_folder(folder)),
        };
        Some(Candidate {
            path: &name.path,
            signals,
            file,
            shared,
            idle_days: self.age_in_days(self.unit(*touches.last()?).at),
        })
    }

    fn partner_activity(self, touches: &[UnitId], subject_units: &UnitSet) -> PartnerActivity {
        let mut activity = PartnerActivity::default();
        let mut recency = 1.0;
        for &id in touches.iter().rev().take(PARTNER_WINDOW) {
            let unit = self.unit(id);
            let age = self.age_in_days(unit.at);
            if age < HOT_CUTOFF_DAYS {
                activity.hot += exp2(-age / HOT_HALF_LIFE_DAYS);
            }
            if age < ACTIVE_CUTOFF_DAYS {
                activity.active += exp2(-age / ACTIVE_HALF_LIFE_DAYS);
            }
            if unit.files.len() == 1 {
                activity.alone += 1.0;
            }
            if subject_units.contains(id) {
                activity.with_subject += recency / unit.files.len() as f64;
            }
            recency *= PARTNER_DECAY;
        }
        activity
    }

    /// For each partner, returns its share of the latest changes to the subject's neighbours, that
    /// is, to the other files in `folder`.
    fn folder_shares(
        self,
        folder: &str,
        subject: &[FileId],
        partners: &[(FileId, Sums)],
    ) -> HashMap<FileId, f64> {
        let mut shares = HashMap::with_capacity(partners.len());
        for &(file, _) in partners {
            shares.insert(file, 0.0);
        }

        let neighbours_touches = self
            .folder_touches(folder)
            .iter()
            .rev()
            .filter(|touch| touch.only_file.is_none_or(|file| subject != [file]))
            .take(FOLDER_WINDOW);
        let mut total = 1.0;
        for touch in neighbours_touches {
            let unit = self.unit(touch.unit);
            let weight = self.faded_weight(unit.at) / sqrt(unit.files.len() as f64);
            total += weight;
            for file in unit.files {
                if let Some(share) = shares.get_mut(file) {
                    *share += weight;
                }
            }
        }

        for share in shares.values_mut() {
            *share /= total;
        }
        shares
    }

    /// Returns the units that touched the folder's own files up to the filter's time, oldest first.
    fn folder_touches(self, folder: &str) -> &'a [FolderTouch] {
        let Some(touches) = self.index.folder_touches.get(folder) else {
            return &[];
        };
        match self.filter.at {
            Some(at) => &touches[..touches.partition_point(|touch| self.unit(touch.unit).at <= at)],
            None => touches,
        }
    }
}

/// Keeps the `limit` partners that look best by a cheap estimate, and sorts them by id.
fn keep_most_promising(partners: &mut Vec<(FileId, Sums)>, limit: usize) {
    if partners.len() > limit {
        let estimate = |sums: &Sums| sums.focused_habit + sums.lasting;
        partners.select_nth_unstable_by(limit, |(a_file, a), (b_file, b)| {
            estimate(b).total_cmp(&estimate(a)).then(a_file.cmp(b_file))
        });
        partners.truncate(limit);
    }
    // Floating-point sums depend on the order of their terms, so that order must be the same on
    // every platform.
    partners.sort_unstable_by_key(|&(file, _)| file);
}

fn subject_signals(tally: &Tally) -> ChanceSignals {
    let own = &tally.own;
    ChanceSignals {
        alone: tally.alone / (own.habit + 0.5),
        usual_size: log((own.habit + 0.01) / (own.focused_habit + 0.01)),
        changes: log(f64::from(own.count.clamp(1, SUBJECT_WINDOW as u32))),
        burst: log(1.0 + own.burst),
        constant: 1.0,
        ..ChanceSignals::default()
    }
}

/// Returns `src` for `/src/api`, and `None` for the root.
fn top_folder(folder: &str) -> Option<&str> {
    folder.split('/').nth(1)
}

/// Encodes a yes-or-no signal as a number.
fn indicator(holds: bool) -> f64 {
    if holds { 1.0 } else { 0.0 }
}
