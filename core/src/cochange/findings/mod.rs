//! Turns a workspace's coupling into a short, ranked list of things that a lead could act on.
//!
//! Each kind of finding puts its candidates in order of its own measure. The list then takes them in
//! turn, so that no kind crowds out the others, and skips any that repeats what it already says.

mod wording;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::evidence::{EndChange, count};
use super::links::{STRONG, are_far_apart};
use super::pinned_items::MAX_MENTIONS;
use super::role::Role;
use super::subject::Subject;
use super::{Area, Cluster, Counts, Link, PinSelector, PinnedItems, Shown, Trend, View};
use crate::bodies::bodies;
use crate::item::Mention;
use crate::path::WorkspacePath;
use crate::spelled::spelled;

const MAX_FINDINGS: usize = 9;
const MAX_PER_KIND: usize = 3;

/// A finding rests on at least this many changes in the last half year.
const MIN_RECENT_CHANGES: u32 = 3;

/// Busy folders are never as tightly linked as two files can be, so less is asked of them.
const STRONG_AREAS: f64 = 0.2;

/// A change is spread if it keeps touching this many files.
const MIN_SPREAD_FILES: usize = 4;

/// Such a change must have been made this often in the last half year.
const MIN_SPREAD_CHANGES: u32 = 5;

/// The items about a pair are sought among this many of the latest on each path.
const ITEMS_COMPARED: usize = 200;

/// A finding's picture shows this many changes.
const PICTURED_CHANGES: usize = 24;

spelled!(
    /// What a finding says.
    FindingKind, "finding-kind" {
        /// Two paths that are far apart change together.
        #[default]
        Entangled = "entangled",
        /// Two paths have begun to change together.
        New = "new",
        /// Two paths change together more often than they did.
        Rising = "rising",
        /// One kind of change keeps touching the same many files.
        Spread = "spread",
        /// A busy area has no knowledge.
        Gap = "gap",
    }
);

bodies! {
    /// Something about the coupling that is worth acting on.
    pub struct CouplingFinding {
        pub kind: FindingKind,
        /// For a pair, the first is the one whose changes more often include the other, or if
        /// the pair is rising, the one for which that share has risen more.
        pub paths: Vec<WorkspacePath>,
        /// The last half year. For a pair: the first path's changes, and those that included the
        /// second. For a spread: the changes to any file, and those to most of them. For a gap: the
        /// area's changes, and those that it shared with its most frequent partner.
        pub recent: Counts,
        /// The same, for the year before.
        pub earlier: Counts,
        /// A gap's most frequent partner.
        pub partner: Option<WorkspacePath>,
        /// The latest changes to any of the paths, oldest first. Bit `n` is set if path `n` took part.
        /// A spread has only those in which two or more did.
        pub latest: Vec<u8>,
        /// For each of the last twelve quarters, the changes that a pair shared or that a gap had.
        pub quarters: Vec<u32>,
        /// Where to pin an item about it.
        pub pins: Vec<WorkspacePath>,
        /// The first few items that are pinned in both of its first two paths.
        pub items: Vec<Mention>,
    }

    pub struct Findings {
        /// The most telling first.
        pub findings: Vec<CouplingFinding>,
    }
}

impl CouplingFinding {
    fn new(kind: FindingKind, paths: Vec<WorkspacePath>) -> Self {
        Self {
            kind,
            pins: paths
                .iter()
                .map(WorkspacePath::without_loose_files)
                .collect(),
            paths,
            recent: Counts::default(),
            earlier: Counts::default(),
            partner: None,
            latest: Vec::new(),
            quarters: Vec::new(),
            items: Vec::new(),
        }
    }

    /// Whether a reader who has seen `other` would learn little from this.
    fn repeats(&self, other: &Self) -> bool {
        let is_gap = |finding: &Self| finding.kind == FindingKind::Gap;
        is_gap(self) == is_gap(other) && self.paths.iter().any(|path| other.paths.contains(path))
    }

    /// By how much the share of changes that were shared has grown since the year before.
    fn rise(&self) -> f64 {
        let share = |counts: Counts| f64::from(counts.shared) / f64::from(counts.changes.max(1));
        share(self.recent) - share(self.earlier)
    }

    /// Counts the two periods of `changes`.
    fn counted(mut self, changes: &[EndChange]) -> Self {
        self.recent = count(changes.iter().filter(|change| change.activity.recent > 0));
        self.earlier = count(changes.iter().filter(|change| change.activity.earlier > 0));
        self
    }
}

/// A candidate is only worked out if the list gets as far as it.
type Candidates<'a> = Box<dyn Iterator<Item = CouplingFinding> + 'a>;

impl View<'_> {
    pub fn findings(self, items: &impl PinnedItems, shown: Shown) -> Findings {
        let summary = self.areas(items, shown, usize::MAX);
        let packages = self.package_folders();

        let mut area_links: Vec<_> = summary.areas.iter().flat_map(|area| &area.links).collect();
        area_links.sort_by_key(|link| (&link.a, &link.b));
        area_links.dedup();
        area_links.retain(|link| link.strength >= STRONG_AREAS && are_apart(link, &packages, self));
        let mut file_links: Vec<_> = summary.pairs.iter().collect();
        file_links.retain(|link| link.strength >= STRONG && link.crosses_folders());

        let all_links = area_links.iter().chain(&file_links).copied();
        let rising = all_links
            .filter(|link| link.trend == Trend::Rising)
            .collect();
        file_links.retain(|link| link.trend != Trend::Rising && are_apart(link, &packages, self));
        area_links.retain(|link| link.trend != Trend::Rising);

        let mut findings = take_in_turn(vec![
            self.pair_candidates(area_links, shown),
            self.spread_candidates(&summary.clusters),
            self.pair_candidates(rising, shown),
            self.pair_candidates(file_links, shown),
            self.gap_candidates(&summary.areas, shown),
        ]);
        for finding in &mut findings {
            finding.items = items_on_both(&finding.pins, items);
        }
        Findings { findings }
    }

    /// The folders that have a manifest.
    fn package_folders(self) -> BTreeSet<WorkspacePath> {
        let files = self.existing_files();
        let manifests = files.filter(|&(file, _)| self.role_of(file) == Role::Manifest);
        manifests.map(|(_, path)| path.folder()).collect()
    }

    fn pair_candidates<'a>(self, mut links: Vec<&'a Link>, shown: Shown) -> Candidates<'a>
    where
        Self: 'a,
    {
        links.retain(|link| link.recent_shared >= MIN_RECENT_CHANGES);
        let measure = |link: &Link| link.strength * libm::sqrt(link.recent_shared.into());
        links.sort_by(|a, b| measure(b).total_cmp(&measure(a)));
        Box::new(
            links
                .into_iter()
                .map(move |link| self.pair_finding(link, shown)),
        )
    }

    fn pair_finding(self, link: &Link, shown: Shown) -> CouplingFinding {
        let kind = match link.trend {
            Trend::Rising if link.new => FindingKind::New,
            Trend::Rising => FindingKind::Rising,
            Trend::Steady | Trend::Fading => FindingKind::Entangled,
        };
        let subjects = [&link.a, &link.b].map(|path| self.subject_showing(path, shown));
        let a_changes = self.changes_of_end(&subjects[0], &subjects[1]);
        let b_changes = self.changes_of_end(&subjects[1], &subjects[0]);

        let from_a =
            CouplingFinding::new(kind, vec![link.a.clone(), link.b.clone()]).counted(&a_changes);
        let from_b =
            CouplingFinding::new(kind, vec![link.b.clone(), link.a.clone()]).counted(&b_changes);
        let [a, b] = &subjects;
        let starts_with_a = match kind {
            FindingKind::Rising => from_a.rise() >= from_b.rise(),
            _ => from_a.recent.changes <= from_b.recent.changes,
        };
        let (mut finding, in_order) = if starts_with_a {
            (from_a, [a, b])
        } else {
            (from_b, [b, a])
        };
        let changes = self.changes_of_any(&in_order);
        finding.latest = latest(changes.into_iter().map(|(_, members)| members));
        let periods = self.periods(&a_changes, &b_changes);
        finding.quarters = periods.iter().map(|period| period.shared).collect();
        finding
    }

    fn spread_candidates(self, clusters: &[Cluster]) -> Candidates<'static> {
        let mut findings: Vec<_> = clusters
            .iter()
            .filter(|cluster| cluster.paths.len() >= MIN_SPREAD_FILES)
            .map(|cluster| self.spread_finding(cluster))
            .filter(|finding| finding.recent.shared >= MIN_SPREAD_CHANGES)
            .collect();
        // The edits that a spread has cost count for more, the more of its files' changes they are.
        let measure = |one: &CouplingFinding| {
            let Counts { shared, changes } = one.recent;
            let edits = f64::from(shared) * one.paths.len() as f64;
            edits * libm::sqrt(f64::from(shared) / f64::from(changes))
        };
        findings.sort_by(|a, b| measure(b).total_cmp(&measure(a)));
        Box::new(findings.into_iter())
    }

    fn spread_finding(self, cluster: &Cluster) -> CouplingFinding {
        let subjects: Vec<_> = cluster
            .paths
            .iter()
            .map(|path| self.subject(path))
            .collect();
        let subjects: Vec<_> = subjects.iter().collect();
        let mut changes = self.changes_of_any(&subjects);
        let most = CouplingFinding::most_of(cluster.paths.len());
        for (change, members) in &mut changes {
            change.is_shared = members.count_ones() as usize >= most;
        }

        let mut finding = CouplingFinding::new(FindingKind::Spread, cluster.paths.clone());
        let masks = changes.iter().map(|&(_, members)| members);
        finding.latest = latest(masks.filter(|members| members.count_ones() > 1));
        let changes: Vec<_> = changes.into_iter().map(|(change, _)| change).collect();
        finding.counted(&changes)
    }

    fn gap_candidates<'a>(self, areas: &'a [Area], shown: Shown) -> Candidates<'a>
    where
        Self: 'a,
    {
        let mut gaps: Vec<_> = areas.iter().filter(|area| area.gap).collect();
        gaps.sort_by_key(|area| area.need_for_notes());
        Box::new(gaps.into_iter().filter_map(move |area| {
            let path = &area.node.path;
            let partner = area.most_often.as_ref()?.other_end(path);
            let [own, other] = [path, partner].map(|path| self.subject_showing(path, shown));
            let changes = self.changes_of_end(&own, &other);

            let mut finding = CouplingFinding::new(FindingKind::Gap, vec![path.clone()]);
            finding.partner = Some(partner.clone());
            finding.pins.clone_from(&area.node.pins);
            let periods = self.periods(&changes, &[]);
            finding.quarters = periods.iter().map(|period| period.changes).collect();
            Some(finding.counted(&changes))
        }))
    }
}

impl<'a> View<'a> {
    /// Returns the changes to any of at most eight `subjects`, oldest first, each with a bit for
    /// every subject that took part.
    fn changes_of_any(self, subjects: &[&Subject]) -> Vec<(EndChange<'a>, u8)> {
        let mut by_order = BTreeMap::new();
        for (position, subject) in subjects.iter().enumerate() {
            for change in self.changes_of_end(subject, &Subject::default()) {
                let (_, members) = by_order
                    .entry(change.unit.sort_key())
                    .or_insert((change, 0));
                *members |= 1 << position;
            }
        }
        by_order.into_values().collect()
    }
}

fn latest(changes: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut changes: Vec<_> = changes.collect();
    changes.split_off(changes.len().saturating_sub(PICTURED_CHANGES))
}

/// Whether the tree suggests that a link's ends are independent: they are in different packages or
/// top-level folders, or far apart within one. The files at the top belong to everything.
fn are_apart(link: &Link, packages: &BTreeSet<WorkspacePath>, view: View) -> bool {
    let package_of = |path: &'_ WorkspacePath| {
        let mut ancestors = path.ancestors();
        ancestors.find_map(|folder| packages.get(folder))
    };
    let Link { a, b, .. } = link;
    let is_top_level_file =
        |path: &WorkspacePath| path.depth() == 1 && (path.is_loose_files() || view.has_file(path));
    if is_top_level_file(a) || is_top_level_file(b) {
        return false;
    }
    a.common_depth(b) == 0 || package_of(a) != package_of(b) || are_far_apart(a, b)
}

fn take_in_turn(mut lists: Vec<Candidates>) -> Vec<CouplingFinding> {
    let mut findings: Vec<CouplingFinding> = Vec::new();
    for _ in 0..MAX_PER_KIND {
        for list in &mut lists {
            if findings.len() < MAX_FINDINGS {
                let next = list.find(|one| !findings.iter().any(|known| one.repeats(known)));
                findings.extend(next);
            }
        }
    }
    findings
}

/// The items that are pinned in both of the first two `paths`.
fn items_on_both(paths: &[WorkspacePath], items: &impl PinnedItems) -> Vec<Mention> {
    let [a, b, ..] = paths else {
        return Vec::new();
    };
    if a.contains(b) || b.contains(a) {
        return Vec::new();
    }
    let [mut common, in_b] =
        [a, b].map(|path| items.mentions(&PinSelector::Within(path), ITEMS_COMPARED));
    common.retain(|item| in_b.contains(item));
    common.truncate(MAX_MENTIONS);
    common
}
