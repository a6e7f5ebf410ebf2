//! Decides which of the changes that happened during a command are its work, and which of the lines
//! that it added break a strict rule.
//!
//! People, other agents and git write to the same working tree. Where that leaves doubt, a line is
//! held against the command only if the command's own text has the forbidden words.

use std::collections::BTreeSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::fingerprint::{Fingerprint, GuardedText, Mark, Match, Version, drop_earlier};
use crate::agents::guard;
use crate::agents::turn::Change;
use crate::path::WorkspacePath;
use crate::snapshot::Snapshot;
use crate::work::BULK_ABOVE;

/// During a longer command a person may well save a file, so only files that it names are counted.
const BRIEF_COMMAND: Duration = Duration::from_secs(30);

/// Each match may cost a search of the command's text.
const MAX_MATCHES_PER_FILE: usize = 100;

/// Each claim to a report is a file on disk. Further lines are reported without one.
const MAX_CLAIMS: usize = 100;

/// The part of a [`CommandPlan`](super::CommandPlan) that lies in one checkout.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Reach {
    /// The files and folders that the command says it writes.
    pub targets: Vec<WorkspacePath>,
    /// The files that it gives to programs which may write them.
    pub mentioned: Vec<WorkspacePath>,
    /// Whether it may write anywhere.
    pub is_open: bool,
}

impl Reach {
    pub fn named(&self) -> impl Iterator<Item = &WorkspacePath> {
        self.targets.iter().chain(&self.mentioned)
    }

    pub fn names(&self, path: &WorkspacePath) -> bool {
        self.aims_at(path) || self.mentioned.contains(path)
    }

    fn aims_at(&self, path: &WorkspacePath) -> bool {
        self.targets.iter().any(|target| target.contains(path))
    }
}

/// What is known of a command that has ended.
pub struct Circumstances<'a> {
    pub command: &'a str,
    pub reach: &'a Reach,
    pub duration: Duration,
    /// Whether git replaced files meanwhile, in a checkout, a pull, a stash or the like.
    pub has_restored: bool,
    /// Given a key for a forbidden line, returns whether no command that ran at the same time has
    /// reported it, and records that this one now does.
    pub claim_report: &'a dyn Fn(&str) -> bool,
}

/// A file that may have changed during a command.
pub struct ChangedFile {
    pub path: WorkspacePath,
    pub before: Version<Fingerprint>,
    pub after: Version<String>,
    /// Whether it was in a commit before the command.
    pub is_tracked: bool,
    /// Whether it is now as in a commit that the command did not make.
    pub is_restored: bool,
    pub rival: Rival,
}

/// Whether another tool call, of any conversation, wrote a file during the command.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rival {
    None,
    /// Another command that may write anywhere is running.
    Possible,
    Certain,
}

/// What a command did.
#[derive(Debug, Default, PartialEq)]
pub struct CommandOutcome {
    pub(in crate::agents) changes: Vec<Change>,
    /// What to tell the agent of the strict rules that it broke.
    pub(in crate::agents) report: Option<String>,
    seen: Vec<WorkspacePath>,
}

impl CommandOutcome {
    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// The changed files that it may have written, counted or not. A command that is still running
    /// must not take them for its own.
    pub fn seen(&self) -> &[WorkspacePath] {
        &self.seen
    }

    /// Adds what the command did in another checkout.
    pub fn extend(&mut self, other: Self) {
        self.changes.extend(other.changes);
        self.seen.extend(other.seen);
        if let Some(report) = other.report {
            self.report = Some(match self.report.take() {
                Some(first) => format!("{first}\n\n{report}"),
                None => report,
            });
        }
    }
}

/// A file that has changed, and that the command may have written.
struct Suspect<'a> {
    file: &'a ChangedFile,
    is_named: bool,
    /// The checksum of its text now.
    content: Option<u32>,
    /// Whether it is known which matches the file had before, and that nobody else has added any.
    is_clear: bool,
    /// The matches of forbidden patterns that it did not have before.
    matches: Vec<Match<'a>>,
}

pub fn attribute(
    files: &[ChangedFile],
    circumstances: &Circumstances,
    snapshot: Option<&Snapshot>,
) -> CommandOutcome {
    let files: Vec<_> = files
        .iter()
        .filter(|file| circumstances.may_have_written(file))
        .collect();
    let versions = files.iter().map(|file| (&file.path, &file.after));
    let (texts, mut compiler) = GuardedText::prepare(versions, snapshot);

    // A line that comes from a deleted file has only moved.
    let mut moved_marks: Vec<Mark> = Vec::new();
    for file in &files {
        if let (Version::Text(before), Version::Missing) = (&file.before, &file.after) {
            moved_marks.extend(&before.marks);
        }
    }

    let mut suspects = Vec::new();
    for (file, text) in files.into_iter().zip(&texts) {
        let (now, mut matches) = text.examine(&mut compiler);
        let is_named = circumstances.reach.names(&file.path);
        let mut is_clear = file.rival == Rival::None && !circumstances.has_restored;
        match (&file.before, &file.after) {
            (Version::Missing, Version::Missing) => continue,
            (Version::Text(before), Version::Text(_)) => {
                let is_reformatted = before.substance == now.substance && !is_named;
                if before.content == now.content || is_reformatted {
                    continue;
                }
                is_clear &= before.patterns == now.patterns;
                drop_earlier(&mut matches, &before.marks);
            }
            (Version::Missing, Version::Text(_)) => drop_earlier(&mut matches, &moved_marks),
            (Version::Unread, _) => is_clear = false,
            _ => {}
        }
        // Whatever it has now was committed before, by whoever that was.
        if file.is_restored {
            matches.clear();
        }
        suspects.push(Suspect {
            file,
            is_named,
            content: matches!(file.after, Version::Text(_)).then_some(now.content),
            is_clear,
            matches,
        });
    }

    let seen = suspects
        .iter()
        .map(|suspect| suspect.file.path.clone())
        .collect();
    let moves = take_moves(&mut suspects);
    let report = circumstances.report(&suspects);
    let changes = circumstances.count(&suspects, moves);
    CommandOutcome {
        changes,
        report,
        seen,
    }
}

/// Finds each new file that has the text of a deleted one. Returns the pairs of old and new, and
/// removes them from `suspects`.
fn take_moves<'a>(suspects: &mut Vec<Suspect<'a>>) -> Vec<(Suspect<'a>, Suspect<'a>)> {
    let mut moves = Vec::new();
    let is_deleted = |suspect: &mut Suspect| suspect.file.after == Version::Missing;
    let deleted: Vec<_> = suspects.extract_if(.., is_deleted).collect();
    for old in deleted {
        let content = match &old.file.before {
            // Empty files are all alike.
            Version::Text(before) if before.content != 0 => Some(before.content),
            _ => None,
        };
        let is_copy = |new: &Suspect| {
            content.is_some() && new.content == content && new.file.before == Version::Missing
        };
        let same_name = suspects
            .iter()
            .position(|new| is_copy(new) && new.file.path.name() == old.file.path.name());
        match same_name.or_else(|| suspects.iter().position(is_copy)) {
            Some(index) => moves.push((old, suspects.remove(index))),
            None => suspects.push(old),
        }
    }
    moves
}

impl Circumstances<'_> {
    fn may_have_written(&self, file: &ChangedFile) -> bool {
        if self.reach.aims_at(&file.path) {
            return !(self.has_restored && file.is_restored);
        }
        (self.reach.is_open || self.reach.names(&file.path))
            && !file.is_restored
            && file.rival != Rival::Certain
    }

    /// Chooses the changes that count as part of the turn.
    fn count(&self, suspects: &[Suspect], moves: Vec<(Suspect, Suspect)>) -> Vec<Change> {
        // A generator's output would make the turn a bulk unit, which pairs no files at all.
        let counts_unnamed = suspects.len() + moves.len() <= BULK_ABOVE
            && self.duration <= BRIEF_COMMAND
            && !self.has_restored;
        let counts = |suspect: &Suspect| {
            suspect.is_named || (counts_unnamed && suspect.file.rival == Rival::None)
        };

        let mut changes = Vec::new();
        for (old, new) in moves {
            if counts(&new) {
                changes.push(Change::Moved {
                    from: old.file.path.clone(),
                    to: new.file.path.clone(),
                });
            }
        }
        for suspect in suspects {
            if counts(suspect) {
                let path = suspect.file.path.clone();
                changes.push(match suspect.file.after {
                    Version::Missing if suspect.file.is_tracked => Change::Deleted(path),
                    Version::Missing => Change::Discarded(path),
                    Version::Unread | Version::Text(_) => Change::Written(path),
                });
            }
        }
        changes
    }

    fn report(&self, suspects: &[Suspect]) -> Option<String> {
        if suspects.iter().all(|suspect| suspect.matches.is_empty()) {
            return None;
        }
        // Scripts and patterns escape what they write.
        let command = self.command.replace('\\', "");
        let spells_out = |found: &Match| {
            let text = found.text.trim().replace('\\', "");
            !text.is_empty() && command.contains(&text)
        };

        let mut claims = BTreeSet::new();
        let mut violations = Vec::new();
        for suspect in suspects {
            let is_target = self.reach.aims_at(&suspect.file.path);
            for found in suspect.matches.iter().take(MAX_MATCHES_PER_FILE) {
                let is_certain = suspect.is_clear && (is_target || spells_out(found));
                if !suspect.is_clear && !spells_out(found) {
                    continue;
                }
                let key = format!("{}\n{}", suspect.file.path, found.mark.0);
                let is_claimed = claims.contains(&key)
                    || claims.len() == MAX_CLAIMS
                    || ((self.claim_report)(&key) && claims.insert(key));
                if is_claimed {
                    violations.push((found.violation, is_certain));
                }
            }
        }
        guard::describe_written(&violations)
    }
}
