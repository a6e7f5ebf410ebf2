//! Measures the coupling between groups of files, in both directions at once.

use foldhash::{HashMap, HashMapExt};
use serde::{Deserialize, Serialize};

use super::groups::Group;
use super::role::Role;
use super::subject::Subject;
use super::timeline::SubjectChange;
use super::trend::{Activity, Trend};
use super::units::Touch;
use super::{View, is_established};
use crate::path::WorkspacePath;
use crate::rounded;

/// Each end of a link is assumed to have made this many more changes without the other. That way a
/// pair that shared 2 of 2 changes ranks below one that shared 9 of 10.
const PRIOR_CHANGES_APART: f64 = 2.0;

/// A link of at least this strength is worth pointing out.
pub(super) const STRONG: f64 = 0.25;

/// Two paths, `a` and `b`, that change together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Link {
    pub a: WorkspacePath,
    pub b: WorkspacePath,
    /// From 0 to 1: the geometric mean of the share of `a`'s changes that include `b`, and the
    /// reverse. Older changes count for less.
    pub strength: f64,
    pub shared: u32,
    pub a_changes: u32,
    pub b_changes: u32,
    /// How many of the shared changes are from the last half year.
    #[serde(default)]
    pub recent_shared: u32,
    pub trend: Trend,
    /// Whether the link is rising, and all of its changes are from the last half year.
    #[serde(default)]
    pub new: bool,
    /// Whether the two change together for mechanical reasons, like a manifest and its lockfile.
    pub routine: bool,
    /// Whether the link is strong although the paths are far apart in the tree.
    pub hidden: bool,
}

impl Link {
    /// Whether the ends are in different folders. Two entries of the root count as apart.
    pub(crate) fn crosses_folders(&self) -> bool {
        self.a.folder() != self.b.folder() || self.a.depth() == 1
    }

    pub fn other_end(&self, end: &WorkspacePath) -> &WorkspacePath {
        if self.a == *end { &self.b } else { &self.a }
    }

    /// Whether `path` is one of the two ends.
    pub fn touches(&self, path: &WorkspacePath) -> bool {
        self.a == *path || self.b == *path
    }
}

/// A group, with all of its changes.
#[derive(Clone, Copy)]
pub(super) struct ActiveGroup<'a> {
    pub group: &'a Group,
    pub activity: Activity,
    /// Of its share of all groups' changes.
    pub trend: Trend,
}

/// The result of [`View::coupling`].
pub(super) struct Coupling<'a> {
    /// Every group, busiest first.
    pub groups: Vec<ActiveGroup<'a>>,
    /// The links that are established in both directions, strongest first.
    pub links: Vec<Link>,
}

/// One end of a link.
struct End<'a> {
    group: &'a Group,
    own: Activity,
    /// The part of `own` that included the other end.
    shared: Activity,
}

impl End<'_> {
    fn share(&self) -> f64 {
        self.shared.weight / (self.own.weight + PRIOR_CHANGES_APART)
    }
}

/// Finds the groups that a change to one file belongs to. There can be several: a file that has
/// left a folder is still part of that folder's past.
struct Membership<'a> {
    groups: &'a [Group],
    by_file: Vec<Option<usize>>,
    by_location: Vec<Vec<usize>>,
}

impl<'a> Membership<'a> {
    fn new(view: View, groups: &'a [Group]) -> Self {
        let mut by_file = vec![None; view.index.files.len()];
        let mut by_location = vec![Vec::new(); view.index.folders.location_count()];
        for (index, Group { subject, .. }) in groups.iter().enumerate() {
            if let Some(folder) = &subject.folder {
                for &location in &folder.locations {
                    by_location[location as usize].push(index);
                }
            } else {
                for &file in &subject.files {
                    by_file[file as usize] = Some(index);
                }
            }
        }
        Self {
            groups,
            by_file,
            by_location,
        }
    }

    /// Returns indexes into the groups.
    fn of(&self, touch: Touch, view: View) -> impl Iterator<Item = usize> {
        let folders = self.by_location[touch.location as usize].iter().copied();
        folders
            .filter(move |&folder| view.is_in(touch, &self.groups[folder].subject))
            .chain(self.by_file[touch.file as usize])
    }
}

impl View<'_> {
    /// Measures how busy each group is, and how strongly each pair of groups is linked.
    pub(super) fn coupling(self, groups: &[Group]) -> Coupling<'_> {
        let (activities, established) = self.count_changes(groups);
        let end = |index: usize, shared: Activity| End {
            group: &groups[index],
            own: activities[index],
            shared,
        };

        let has_a_past = self.has_a_past();
        let mut links = Vec::new();
        for (&(a, b), &a_with_b) in &established {
            if let Some(&b_with_a) = established.get(&(b, a))
                && groups[a].path < groups[b].path
            {
                links.push(self.link(&end(a, a_with_b), &end(b, b_with_a), has_a_past));
            }
        }
        links.sort_unstable_by(|x, y| {
            y.strength
                .total_cmp(&x.strength)
                .then_with(|| (&x.a, &x.b).cmp(&(&y.a, &y.b)))
        });

        let mut workspace = Activity::default();
        for &activity in &activities {
            workspace.add(activity);
        }
        let mut groups: Vec<_> = groups
            .iter()
            .zip(activities)
            .map(|(group, activity)| ActiveGroup {
                group,
                activity,
                trend: Trend::of(activity, workspace, has_a_past),
            })
            .collect();
        groups.sort_by(|a, b| b.activity.weight.total_cmp(&a.activity.weight));
        Coupling { groups, links }
    }

    /// Returns the changes of each group. Also returns, for each established pair `(a, b)` of
    /// indexes into `groups`, those changes of `a` that included `b`.
    fn count_changes(self, groups: &[Group]) -> (Vec<Activity>, HashMap<(usize, usize), Activity>) {
        let membership = Membership::new(self, groups);
        let mut activities = Vec::with_capacity(groups.len());
        let mut established = HashMap::new();
        // These two are declared outside the loops to reuse their allocations.
        let mut shared_by_group: HashMap<usize, Activity> = HashMap::new();
        let mut partner_groups = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let timeline = self.timeline(&group.subject);
            let mut own = Activity::default();
            for change in &timeline.changes {
                let activity = self.activity_of(change);
                own.add(activity);

                for touch in self.partner_touches(&timeline, change) {
                    partner_groups.extend(membership.of(touch, self));
                }
                partner_groups.sort_unstable();
                partner_groups.dedup();
                for other in partner_groups.drain(..) {
                    if self.has_own_part(change, &group.subject, &groups[other].subject) {
                        shared_by_group.entry(other).or_default().add(activity);
                    }
                }
            }

            activities.push(own);
            for (other, shared) in shared_by_group.drain() {
                if is_established(shared.changes, shared.weight) {
                    established.insert((index, other), shared);
                }
            }
        }
        (activities, established)
    }

    /// Whether `change` touched something of `subject` that was not part of `other` too. Without
    /// that, it shows nothing about the two.
    pub(super) fn has_own_part(
        self,
        change: &SubjectChange,
        subject: &Subject,
        other: &Subject,
    ) -> bool {
        let are_files = subject.folder.is_none() && other.folder.is_none();
        let is_own = |touch| self.is_in(touch, subject) && !self.is_in(touch, other);
        are_files || self.touches_of_change(change).any(is_own)
    }

    fn link(self, a: &End, b: &End, has_a_past: bool) -> Link {
        let strength = rounded(libm::sqrt(a.share() * b.share()));
        let a_role = self.common_role_of(&a.group.subject.files);
        let b_role = self.common_role_of(&b.group.subject.files);
        let is_between_sources = a_role == Role::Source && b_role == Role::Source;
        let mut both_ends = a.own;
        both_ends.add(b.own);
        let trend = Trend::of(a.shared, both_ends, has_a_past);
        Link {
            a: a.group.path.clone(),
            b: b.group.path.clone(),
            strength,
            shared: a.shared.changes.min(b.shared.changes),
            a_changes: a.own.changes,
            b_changes: b.own.changes,
            recent_shared: a.shared.recent.min(b.shared.recent),
            trend,
            new: trend == Trend::Rising && a.shared.recent == a.shared.changes,
            routine: a_role.is_routine_with(b_role),
            hidden: strength >= STRONG
                && is_between_sources
                && are_far_apart(&a.group.path, &b.group.path),
        }
    }
}

/// Whether two paths are in different top-level folders, or are both at least two folders below
/// the folder that they have in common.
pub(super) fn are_far_apart(a: &WorkspacePath, b: &WorkspacePath) -> bool {
    let common_depth = a.common_depth(b);
    let segments_below = a.depth().min(b.depth()) - common_depth;
    segments_below >= 3 || (common_depth == 0 && segments_below >= 2)
}
