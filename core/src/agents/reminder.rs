//! Tells an agent, at the end of its turn, what its change has left out.
//!
//! A reminder makes the turn longer, so a turn has at most one, and a conversation hears of each
//! file and each item once.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::HookEnvironment;
use crate::check::{Omissions, unmet};
use crate::item::{ItemId, distinct};
use crate::path::WorkspacePath;
use crate::snapshot::Snapshot;
use crate::t;
use crate::text::shortened;
use crate::usage::{Fate, Use};
use crate::work::{BULK_ABOVE, WorkUnit};

/// Begins every reminder, in any language. Some clients send a reminder back as a prompt.
pub(super) const REMINDER_TAG: &str = "[Pathlore: end of turn]";

// These limits keep a reminder short enough for every client to show it whole.
const MAX_ITEMS: usize = 5;
const MAX_SENTENCE_CHARS: usize = 600;
const MAX_BODY_CHARS: usize = 600;

/// This many of the files of earlier turns are remembered.
const MAX_EARLIER_FILES: usize = 100;

/// A conversation's memory of its reminders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Reminders {
    /// Whether the current turn has had its reminder.
    pub is_given: bool,
    named_files: BTreeSet<WorkspacePath>,
    named_items: BTreeSet<ItemId>,
    /// What earlier turns changed, oldest first. One change often takes several turns.
    earlier_files: VecDeque<WorkspacePath>,
    /// A reminder for the next prompt, in a client that cannot keep its agent at work.
    pub waiting: Option<String>,
}

pub(super) struct Reminder {
    pub text: String,
    /// One for each item that it quotes.
    pub uses: Vec<Use>,
}

impl Reminders {
    pub(super) fn is_unused(&self) -> bool {
        *self == Self::default()
    }

    /// Returns what there is to say of `turn`, and remembers having said it.
    pub(super) fn about(&mut self, turn: &WorkUnit, hook: &HookEnvironment) -> Option<Reminder> {
        let snapshot = hook.snapshot?;
        let changed = distinct(turn.all_paths().cloned());
        if self.is_given || changed.is_empty() {
            return None;
        }

        let unmet_by =
            |paths: &[WorkspacePath]| unmet(&snapshot.knowledge, &snapshot.path_facts, paths);
        let mut items = unmet_by(&changed);
        let mut files = snapshot.path_facts.forgotten(&changed);
        items.retain(|item| !self.named_items.contains(&item.id));
        // The history may be that of a branch with other files.
        files.retain(|file| {
            !self.named_files.contains(&file.path) && (hook.read)(&file.path).is_some()
        });
        if items.is_empty() && files.is_empty() {
            return None;
        }

        // Only now is it worth running git.
        let mut all_changed = (hook.unmerged)(turn.at)?;
        all_changed.extend(changed.iter().chain(&self.earlier_files).cloned());
        let all_changed = distinct(all_changed);
        let still_unmet = unmet_by(&all_changed);
        items.retain(|item| still_unmet.iter().any(|other| other.id == item.id));
        files.retain(|file| !all_changed.contains(&file.path));
        // The turn may lack a file that the whole change has no need of.
        if all_changed.len() <= BULK_ABOVE {
            let still_missing = snapshot.path_facts.forgotten(&all_changed);
            files.retain(|file| still_missing.iter().any(|other| other.path == file.path));
        }
        if items.is_empty() && files.is_empty() {
            return None;
        }

        items.truncate(MAX_ITEMS);
        self.is_given = true;
        for item in &items {
            self.named_items.insert(item.id.clone());
        }
        for file in &files {
            self.named_files.insert(file.path.clone());
        }
        let omissions = Omissions {
            missing: files,
            unmet: items,
        };
        Some(Reminder::of(&omissions, snapshot))
    }

    pub(super) fn end_turn(&mut self, turn: &WorkUnit) {
        self.is_given = false;
        for path in turn.all_paths() {
            self.earlier_files.retain(|earlier| earlier != path);
            if self.earlier_files.len() == MAX_EARLIER_FILES {
                self.earlier_files.pop_front();
            }
            self.earlier_files.push_back(path.clone());
        }
    }
}

impl Reminder {
    fn of(omissions: &Omissions, snapshot: &Snapshot) -> Self {
        let mut lines = vec![format!("{REMINDER_TAG} {}", t!("reminder-preface"))];
        let mut uses = Vec::new();
        for item in &omissions.unmet {
            let sentence = shortened(&item.in_words(), MAX_SENTENCE_CHARS);
            let mut line = if item.strict {
                t!("reminder-strict", unmet = sentence, id = item.id)
            } else {
                t!("reminder-item", unmet = sentence, id = item.id)
            };
            let indexed = snapshot.knowledge.find(&item.id);
            let body = indexed.map_or("", |indexed| indexed.body().trim());
            for body_line in shortened(body, MAX_BODY_CHARS).lines() {
                line += &format!("\n  {body_line}");
            }
            uses.push(Use {
                path: Some(item.changed.clone()),
                characters: line.chars().count() as u32,
                ..Use::new(item.id.clone(), Fate::Given)
            });
            lines.push(format!("- {line}"));
        }

        for file in &omissions.missing {
            // An item that asks for this very file has said it all.
            let mut required = omissions.unmet.iter().flat_map(|item| &item.requires);
            if required.any(|scope| scope.to_string() == file.path.as_str()) {
                continue;
            }
            let line = t!(
                "reminder-file",
                partner = file.path.relative(),
                path = file.of.relative(),
                evidence = file.evidence()
            );
            lines.push(format!("- {line}"));
        }

        lines.push(t!("reminder-closing"));
        Self {
            text: lines.join("\n"),
            uses,
        }
    }
}
