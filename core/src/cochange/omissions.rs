//! Lists the files that a change may have left out, and measures their signals.
//!
//! The small constants that are added to divisors smooth out thin evidence. The trees were fitted
//! with them, so changing one calls for a new fit.

use std::collections::{BTreeMap, BTreeSet};

use super::Partner;
use super::file_history::{ChangeSet, FileHistory, includes};
use super::related::SECOND_OPINION_WEIGHT;
use super::role::Role;
use super::signals::OmissionSignals;
use crate::path::WorkspacePath;
use crate::work::BULK_ABOVE;

/// At most this many candidates are measured, and none with a lower joined score than this.
const MAX_CANDIDATES: usize = 6;
const MIN_JOINED_SCORE: f64 = 0.25;

/// A file is always named if it was in every change of a changed file, and there were this many.
const UNBROKEN_CHANGES: u32 = 8;

/// In a comparison with the whole change, each past change weighs this much of the one after it.
const LIKENESS_DECAY: f64 = 0.93;

/// A file that a change may have left out.
pub struct Omission {
    /// The file, as a partner of the changed file that it goes with most.
    pub partner: Partner,
    pub signals: OmissionSignals,
    /// Whether a changed file has a long history, and has never changed without this one.
    pub is_unbroken: bool,
}

/// The files of a change that have a history.
struct Change<'a> {
    paths: BTreeSet<&'a WorkspacePath>,
    files: Vec<ChangedFile>,
}

struct ChangedFile {
    history: FileHistory,
    /// For each of its latest changes, how many of its files are in the change that is judged.
    overlaps: Vec<f64>,
}

/// What one changed file says of a candidate.
#[derive(Clone, Copy)]
struct Opinion<'a> {
    history: &'a FileHistory,
    partner: &'a Partner,
    shared: ChangeSet,
}

struct Candidate<'a> {
    /// Never empty, and the best first.
    opinions: Vec<Opinion<'a>>,
    joined_score: f64,
}

/// Weighted counts of past changes.
#[derive(Default)]
struct Share {
    with_candidate: f64,
    all: f64,
}

/// Returns the candidates for a change of `paths`. `history_of` gives `None` for a new file.
pub(super) fn omissions(
    paths: &[WorkspacePath],
    history_of: impl Fn(&WorkspacePath) -> Option<FileHistory>,
) -> Vec<Omission> {
    let paths: BTreeSet<_> = paths.iter().collect();
    if paths.len() > BULK_ABOVE {
        return Vec::new();
    }
    let change = Change::new(paths, &history_of);
    let candidates = change.candidates();

    let mut omissions = Vec::new();
    for (rank, candidate) in candidates.iter().enumerate() {
        let unbroken = candidate.opinions.iter().find(|one| one.is_unbroken());
        let is_likely = rank < MAX_CANDIDATES && candidate.joined_score >= MIN_JOINED_SCORE;
        if !is_likely && unbroken.is_none() {
            continue;
        }

        let partner = unbroken.unwrap_or(&candidate.opinions[0]).partner;
        let mut signals = candidate.own_signals(&change);
        change.compare_with_past(&partner.path, &mut signals);
        change.look_from(&history_of(&partner.path).unwrap_or_default(), &mut signals);
        for (other_rank, other) in candidates.iter().enumerate() {
            if other_rank != rank {
                signals.best_rival = signals.best_rival.max(other.joined_score);
                signals.rivals += other.joined_score * other.joined_score;
            }
        }
        omissions.push(Omission {
            partner: partner.clone(),
            signals,
            is_unbroken: unbroken.is_some(),
        });
    }
    omissions
}

impl<'a> Change<'a> {
    fn new(
        paths: BTreeSet<&'a WorkspacePath>,
        history_of: impl Fn(&WorkspacePath) -> Option<FileHistory>,
    ) -> Self {
        let is_inside = |partner: &Partner| paths.contains(&partner.path);
        let mut files = Vec::new();
        for mut history in paths.iter().filter_map(|path| history_of(path)) {
            history.leave_out_own_tasks(is_inside);
            let mut overlaps = vec![1.0; history.sizes.len()];
            for (_, shared) in history.iter().filter(|(partner, _)| is_inside(partner)) {
                for (position, overlap) in overlaps.iter_mut().enumerate() {
                    *overlap += f64::from(includes(shared, position));
                }
            }
            files.push(ChangedFile { history, overlaps });
        }
        Self { paths, files }
    }

    fn has(&self, partner: &Partner) -> bool {
        self.paths.contains(&partner.path)
    }

    fn size(&self) -> f64 {
        self.files.len() as f64
    }

    /// The partners outside the change, the likeliest first.
    fn candidates(&self) -> Vec<Candidate<'_>> {
        let mut by_path: BTreeMap<_, Vec<Opinion>> = BTreeMap::new();
        for ChangedFile { history, .. } in &self.files {
            for (partner, shared) in history.iter().filter(|(partner, _)| !self.has(partner)) {
                by_path.entry(&partner.path).or_default().push(Opinion {
                    history,
                    partner,
                    shared,
                });
            }
        }
        let mut candidates: Vec<_> = by_path.into_values().map(Candidate::new).collect();
        candidates.sort_by(|a, b| b.joined_score.total_cmp(&a.joined_score));
        candidates
    }

    /// Measures how often the past changes that resemble this one included `candidate`.
    fn compare_with_past(&self, candidate: &WorkspacePath, signals: &mut OmissionSignals) {
        let mut alike = Share::default();
        let mut overlapping = Share::default();
        let mut containing = Share::default();
        let mut same = Share::default();
        for ChangedFile { history, overlaps } in &self.files {
            let found = history.iter().find(|(other, _)| other.path == *candidate);
            let shared = found.map_or(0, |(_, shared)| shared);

            let mut recency = 1.0;
            for (position, (&size, &overlap)) in history.sizes.iter().zip(overlaps).enumerate() {
                let has_candidate = includes(shared, position);
                let others = (f64::from(size) - f64::from(has_candidate)).max(overlap);
                let jaccard = overlap / (self.size() + others - overlap);
                // A past change is met once for each file that it has in common with this one.
                let weight = recency / overlap;

                alike.add(weight * jaccard * jaccard * jaccard, has_candidate);
                overlapping.add(weight * jaccard, has_candidate);
                if overlap == self.size() {
                    containing.add(weight, has_candidate);
                    if others == overlap {
                        same.add(weight, has_candidate);
                    }
                }
                recency *= LIKENESS_DECAY;
            }
        }
        signals.alike_share = alike.smoothed(0.02, 0.08);
        signals.alike_amount = alike.with_candidate;
        signals.overlapping_share = overlapping.smoothed(0.05, 0.2);
        signals.overlapping_amount = overlapping.with_candidate;
        signals.containing_share = containing.smoothed(0.2, 0.8);
        signals.same_with = same.with_candidate;
        signals.same_without = same.all - same.with_candidate;
    }

    /// Measures how well the change suits a candidate, given the candidate's own `history`.
    fn look_from(&self, history: &FileHistory, signals: &mut OmissionSignals) {
        for partner in &history.partners {
            if self.has(partner) {
                signals.returned += partner.score / self.size();
            } else {
                signals.wants_another = signals.wants_another.max(partner.score);
            }
        }
    }
}

impl<'a> Candidate<'a> {
    fn new(mut opinions: Vec<Opinion<'a>>) -> Self {
        opinions.sort_by(|a, b| b.partner.score.total_cmp(&a.partner.score));
        let best = opinions[0].partner.score;
        let rest: f64 = opinions[1..].iter().map(|one| one.partner.score).sum();
        Self {
            joined_score: best + (1.0 - best) * rest * SECOND_OPINION_WEIGHT,
            opinions,
        }
    }

    /// The signals that come from the changed files one by one.
    fn own_signals(&self, change: &Change) -> OmissionSignals {
        let Opinion {
            history,
            partner,
            shared,
        } = self.opinions[0];

        let mut latest = Share::default();
        let mut focused = Share::default();
        let mut quick_recency = 1.0;
        let mut slow_recency = 1.0;
        for (position, &size) in history.sizes.iter().enumerate() {
            let has_candidate = includes(shared, position);
            latest.add(quick_recency, has_candidate);
            focused.add(slow_recency / f64::from(size.max(1)), has_candidate);
            quick_recency *= 0.6;
            slow_recency *= 0.9;
        }

        let scores = self.opinions.iter().map(|one| one.partner.score);
        let present = history.partners.iter().filter(|other| change.has(other));
        OmissionSignals {
            files: change.size(),
            joined_score: self.joined_score,
            best_score: partner.score,
            second_score: scores.clone().nth(1).unwrap_or(0.0),
            mean_score: scores.sum::<f64>() / change.size(),
            changes: partner.changes.into(),
            lifetime_share: (f64::from(partner.shared) + 0.3) / (f64::from(partner.changes) + 1.3),
            latest_share: latest.smoothed(0.0, 0.3),
            focused_share: focused.smoothed(0.05, 0.2),
            streak: shared.trailing_ones().into(),
            accompanied: present.map(|other| other.score).fold(0.0, f64::max),
            of_test: f64::from(Role::of(&partner.of) == Role::Test),
            ..OmissionSignals::default()
        }
    }
}

impl Opinion<'_> {
    fn is_unbroken(&self) -> bool {
        self.partner.shared >= UNBROKEN_CHANGES && self.partner.shared == self.partner.changes
    }
}

impl Share {
    fn add(&mut self, weight: f64, has_candidate: bool) {
        self.all += weight;
        if has_candidate {
            self.with_candidate += weight;
        }
    }

    fn smoothed(&self, prior_with_candidate: f64, prior_all: f64) -> f64 {
        (self.with_candidate + prior_with_candidate) / (self.all + prior_all)
    }
}
