//! One turn of an agent, step by step, and why it did not get some item.

use serde::{Deserialize, Serialize};

use super::{Fate, Moment, UsageEvent, Use};
use crate::bodies::bodies;
use crate::item::{Activation, Item, ItemId, Mention};
use crate::path::WorkspacePath;
use crate::spelled::spelled;
use crate::time::Timestamp;
use crate::work::WorkUnit;

const UNIT_PREFIX: &str = "turn:";

/// The id of the work unit that holds a task's edits.
pub fn unit_of_task(task: &str) -> String {
    format!("{UNIT_PREFIX}{task}")
}

/// The task that a unit of work is from, if a hook logged it.
pub fn task_of_unit(unit: &WorkUnit) -> Option<&str> {
    unit.id.as_deref()?.strip_prefix(UNIT_PREFIX)
}

/// What the ids of all tasks of one conversation start with.
pub fn conversation_of(task: &str) -> &str {
    task.split_inclusive('-').next().unwrap_or_default()
}

bodies! {
    /// One turn of an agent: from a prompt until it stopped.
    #[derive(Default)]
    pub struct Task {
        pub id: String,
        /// The first line of the prompt, if the turn edited a file and summaries are kept.
        pub summary: Option<String>,
        /// The name of the person whose agent it was, and its client. Known only while there are `steps`.
        pub by: Option<String>,
        pub client: Option<String>,
        pub at: Timestamp,
        /// The files that it edited.
        pub files: Vec<WorkspacePath>,
        /// In order. They are kept for 30 days.
        pub steps: Vec<Step>,
        /// What earlier turns of the conversation had been given, or had no room for.
        pub earlier: Vec<TaskUse>,
    }

    pub struct Step {
        pub at: Timestamp,
        pub moment: Moment,
        pub paths: Vec<WorkspacePath>,
        pub characters: u32,
        pub uses: Vec<TaskUse>,
    }

    pub struct TaskUse {
        #[serde(rename = "use")]
        pub one: Use,
        pub at: Timestamp,
        /// Missing for a captured note that has not been approved.
        pub item: Option<Mention>,
    }
}

spelled!(
    /// Why a task's agent had an item, or did not.
    Explanation, "explanation" {
        Told = "told",
        ToldEarlier = "told_earlier",
        /// What it was told is an earlier revision.
        ToldOlder = "told_older",
        Loaded = "loaded",
        CrowdedOut = "crowded_out",
        WrittenLater = "written_later",
        /// No usage is kept for the task.
        Unknown = "unknown",
        /// It covers the task's files now, but may not have then.
        ChangedLater = "changed_later",
        /// It is pinned on one of the task's very files, so a hook that had it would have chosen it.
        NotReceived = "not_received",
        Manual = "manual",
        Intent = "intent",
        /// None of the task's files is in its scope.
        Elsewhere = "elsewhere",
        #[default]
        Outranked = "outranked",
    }
);

impl Task {
    /// `events` are those of the whole conversation in order, each after the name of its sender.
    /// Returns `None` if nothing is known of the task.
    pub fn new(
        id: &str,
        events: Vec<(String, UsageEvent)>,
        unit: Option<WorkUnit>,
    ) -> Option<Self> {
        let mut task = Self {
            id: id.to_owned(),
            ..Self::default()
        };
        for (by, event) in events {
            let at = event.at;
            let unnamed = |one| TaskUse {
                one,
                at,
                item: None,
            };
            if event.task != id {
                if task.by.is_none() {
                    task.earlier.extend(event.uses.into_iter().map(unnamed));
                }
                continue;
            }
            if task.by.is_none() {
                (task.by, task.client, task.at) = (Some(by), Some(event.client), event.at);
            }
            if event.moment == Moment::End {
                task.files = event.paths;
                continue;
            }
            task.steps.push(Step {
                at: event.at,
                moment: event.moment,
                paths: event.paths,
                characters: event.characters,
                uses: event.uses.into_iter().map(unnamed).collect(),
            });
        }
        task.earlier.retain(|earlier| !earlier.one.again);

        if task.by.is_none() {
            task.at = unit.as_ref()?.at;
            task.earlier.clear();
        }
        if let Some(unit) = unit {
            (task.summary, task.files) = (unit.summary, unit.paths);
        }
        Some(task)
    }

    pub fn uses_mut(&mut self) -> impl Iterator<Item = &mut TaskUse> {
        let own = self.steps.iter_mut().flat_map(|step| &mut step.uses);
        own.chain(&mut self.earlier)
    }

    /// Why the agent had `item` or did not. It is judged by the item as it is now.
    pub fn explain(&self, item: &Item) -> Explanation {
        let own = self.steps.iter().flat_map(|step| &step.uses);
        let [now, earlier] = [uses_of(&item.id, own), uses_of(&item.id, &self.earlier)];
        let ever = |fate| {
            now.iter()
                .chain(&earlier)
                .any(|known| known.one.fate == fate)
        };
        let last_had = last_told(&now).or(last_told(&earlier));

        let content = &item.content;
        let is_covered =
            |path: &WorkspacePath| content.paths.iter().any(|scope| scope.covers(path));
        let is_pinned =
            |path: &WorkspacePath| content.paths.iter().any(|scope| scope.spelling() == path);
        let opened = self.steps.iter().flat_map(|step| &step.paths);
        let files = || opened.clone().chain(&self.files);
        if last_had.is_some_and(|at| at < item.updated.at) {
            Explanation::ToldOlder
        } else if last_told(&now).is_some() {
            Explanation::Told
        } else if last_had.is_some() {
            Explanation::ToldEarlier
        } else if ever(Fate::Loaded) {
            Explanation::Loaded
        } else if ever(Fate::CrowdedOut) && item.updated.at <= self.at {
            Explanation::CrowdedOut
        } else if item.created.at > self.at {
            Explanation::WrittenLater
        } else if self.by.is_none() {
            Explanation::Unknown
        } else if content.activation == Activation::Manual {
            Explanation::Manual
        } else if content.activation == Activation::Intent {
            Explanation::Intent
        } else if !files().any(is_covered) && !is_covered(&WorkspacePath::root()) {
            Explanation::Elsewhere
        } else if item.updated.at > self.at {
            Explanation::ChangedLater
        } else if files().any(is_pinned) {
            Explanation::NotReceived
        } else {
            Explanation::Outranked
        }
    }
}

fn uses_of<'a>(id: &ItemId, uses: impl IntoIterator<Item = &'a TaskUse>) -> Vec<&'a TaskUse> {
    uses.into_iter()
        .filter(|known| known.one.item == *id)
        .collect()
}

/// When the agent last had the item's text, by any of `uses`.
fn last_told(uses: &[&TaskUse]) -> Option<Timestamp> {
    let tells = |fate: Fate| fate.is_delivery() || matches!(fate, Fate::Read | Fate::Denied);
    uses.iter()
        .filter(|known| tells(known.one.fate))
        .map(|known| known.at)
        .max()
}

impl Explanation {
    /// Whether a pin on one of the task's files would bring the item next time.
    pub fn is_helped_by_a_pin(self) -> bool {
        matches!(self, Self::CrowdedOut | Self::Elsewhere | Self::Outranked)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{day, item};
    use crate::item::Kind;

    /// A task on day 5 that opened `/web/a.ts`, where the item met `fate`.
    fn task(item: &Item, fate: Option<Fate>) -> Task {
        let event = UsageEvent {
            task: "a-1".into(),
            at: day(5),
            paths: vec!["web/a.ts".parse().unwrap()],
            uses: Vec::from_iter(fate.map(|fate| Use::new(item.id.clone(), fate))),
            ..UsageEvent::default()
        };
        Task::new("a-1", vec![("Lead".into(), event)], None).unwrap()
    }

    #[test]
    fn an_explanation_claims_only_what_the_record_shows() {
        for (scope, saved_on, fate, expected) in [
            ("web", 1, Some(Fate::Given), Explanation::Told),
            ("web", 9, Some(Fate::Given), Explanation::ToldOlder),
            ("web", 1, Some(Fate::CrowdedOut), Explanation::CrowdedOut),
            (
                "web/a.ts",
                9,
                Some(Fate::CrowdedOut),
                Explanation::ChangedLater,
            ),
            ("web/a.ts", 9, None, Explanation::ChangedLater),
            ("web/a.ts", 1, None, Explanation::NotReceived),
            ("web", 1, None, Explanation::Outranked),
            ("api", 9, None, Explanation::Elsewhere),
        ] {
            let mut note = item(Kind::Memory, "Note", "Text.", scope);
            (note.created.at, note.updated.at) = (day(1), day(saved_on));
            let mut task = task(&note, fate);
            assert_eq!(task.explain(&note), expected, "{scope} {saved_on} {fate:?}");

            (task.by, task.steps) = (None, Vec::new());
            assert_eq!(task.explain(&note), Explanation::Unknown);
        }
    }
}
