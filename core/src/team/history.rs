//! Decides whether a clone may send its git history to a team.
//!
//! Every teammate's clone has its own view of the default branch, and most views are stale. Only a
//! clone that is at least as current as the team's server may speak for the repository.

use crate::time::Timestamp;
use crate::work::GitState;

/// What git says about a clone's default branch, compared with the tip that the team last read.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub is_same_branch: bool,
    pub has_teams_tip: bool,
    /// The clone has at least one of the commits that the team has read.
    pub is_related: bool,
    /// The clone's tip is the team's, or descends from it.
    pub is_descendant: bool,
    /// The team's tip is the clone's, or descends from it.
    pub is_ancestor: bool,
    pub is_shallow: bool,
    /// When the clone's tip was committed.
    pub committed_at: Option<Timestamp>,
}

/// How a clone's history stands to the team's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// The clone has everything that the team has read.
    Current,
    /// A force-push replaced some of what the team has read.
    Rewritten,
    /// Someone else has sent newer commits.
    Behind,
    /// The clone lacks the commits between the team's tip and its own.
    TooShallow,
    /// The clone takes another branch for the default one, as a clone of a pull request does.
    OtherBranch,
    /// The clone is most likely of another repository.
    Unrelated,
}

/// Why a clone sends none of its history to the team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HoldBack {
    /// The user may only read the workspace.
    Viewer,
    /// The team has a history, and this checkout has none or ignores it.
    NoHistory,
    Behind,
    TooShallow,
    /// The team reads this branch, and the clone would send another.
    OtherBranch(String),
    Unrelated,
}

impl Comparison {
    /// Judges the clone. `team` is how far the team has read.
    pub fn standing(self, team: &GitState) -> Standing {
        if !self.is_related && !self.is_ancestor && !self.is_shallow {
            return Standing::Unrelated;
        }
        if !self.is_same_branch {
            return Standing::OtherBranch;
        }
        if self.is_descendant {
            return Standing::Current;
        }

        // A clone that has seen a force-push looks like one that has yet to fetch it. Only the
        // times of the two tips tell them apart.
        let is_older = self.committed_at < team.committed_at;
        let may_be_older = self.committed_at == team.committed_at && !self.has_teams_tip;
        if self.is_ancestor || is_older || may_be_older {
            Standing::Behind
        } else if self.is_shallow && !team.shallow {
            Standing::TooShallow
        } else {
            Standing::Rewritten
        }
    }
}

impl Standing {
    /// Why a clone with this standing must not send its history, or `None` if it may.
    pub fn reason_to_hold_back(self, team: &GitState) -> Option<HoldBack> {
        match self {
            Self::Current | Self::Rewritten => None,
            Self::Behind => Some(HoldBack::Behind),
            Self::TooShallow => Some(HoldBack::TooShallow),
            Self::OtherBranch => {
                let branch = team.branch.as_deref().unwrap_or("HEAD");
                Some(HoldBack::OtherBranch(branch.to_owned()))
            }
            Self::Unrelated => Some(HoldBack::Unrelated),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::day;

    /// Compares with a team that has read `main` up to a commit of day 5. The clone has forked
    /// from that branch and has a tip of day 6, unless `adjust` says otherwise.
    #[track_caller]
    fn check(adjust: impl FnOnce(&mut Comparison), expected: Option<HoldBack>) {
        let team = GitState {
            forge: None,
            branch: Some("main".into()),
            tip: "abc".into(),
            committed_at: Some(day(5)),
            read_at: day(5),
            shallow: false,
        };
        let mut clone = Comparison {
            is_same_branch: true,
            has_teams_tip: false,
            is_related: true,
            is_descendant: false,
            is_ancestor: false,
            is_shallow: false,
            committed_at: Some(day(6)),
        };
        adjust(&mut clone);
        assert_eq!(clone.standing(&team).reason_to_hold_back(&team), expected);
    }

    #[test]
    fn a_clone_that_is_ahead_or_has_seen_a_force_push_sends_its_history() {
        check(|clone| clone.is_descendant = true, None);
        check(|_| {}, None);
    }

    #[test]
    fn a_clone_that_may_be_stale_holds_back() {
        let behind = || Some(HoldBack::Behind);
        check(|clone| clone.is_ancestor = true, behind());
        check(|clone| clone.committed_at = Some(day(4)), behind());
        check(|clone| clone.committed_at = Some(day(5)), behind());
        check(|clone| clone.is_shallow = true, Some(HoldBack::TooShallow));
    }

    #[test]
    fn a_clone_of_something_else_holds_back() {
        check(|clone| clone.is_related = false, Some(HoldBack::Unrelated));
        check(
            |clone| clone.is_same_branch = false,
            Some(HoldBack::OtherBranch("main".into())),
        );
    }
}
