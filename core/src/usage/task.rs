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
        /// Missing for a captured note that has not been approved.
        pub item: Option<Mention>,
    }
}

spelled!(
    /// Why a task's agent had an item, or did not.
    Explanation, "explanation" {
        Told = "told",
        ToldEarlier = "told_earlier",
        Loaded = "loaded",
        CrowdedOut = "crowded_out",
        WrittenLater = "written_later",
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
        let unnamed = |one| TaskUse { one, item: None };
        for (by, event) in events {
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
        let [now, earlier] = [fates_of(&item.id, own), fates_of(&item.id, &self.earlier)];
        let had = |fate: &Fate| fate.is_delivery() || matches!(fate, Fate::Read | Fate::Denied);
        let ever = |fate| now.contains(&fate) || earlier.contains(&fate);

        let content = &item.content;
        let is_covered =
            |path: &WorkspacePath| content.paths.iter().any(|scope| scope.covers(path));
        let opened = self.steps.iter().flat_map(|step| &step.paths);
        if now.iter().any(had) {
            Explanation::Told
        } else if earlier.iter().any(had) {
            Explanation::ToldEarlier
        } else if ever(Fate::Loaded) {
            Explanation::Loaded
        } else if ever(Fate::CrowdedOut) {
            Explanation::CrowdedOut
        } else if item.created.at > self.at {
            Explanation::WrittenLater
        } else if content.activation == Activation::Manual {
            Explanation::Manual
        } else if content.activation == Activation::Intent {
            Explanation::Intent
        } else if opened.chain(&self.files).any(is_covered) || is_covered(&WorkspacePath::root()) {
            Explanation::Outranked
        } else {
            Explanation::Elsewhere
        }
    }
}

fn fates_of<'a>(id: &ItemId, uses: impl IntoIterator<Item = &'a TaskUse>) -> Vec<Fate> {
    let own = uses.into_iter().filter(|known| known.one.item == *id);
    own.map(|known| known.one.fate).collect()
}

impl Explanation {
    /// Whether a pin on one of the task's files would bring the item next time.
    pub fn is_helped_by_a_pin(self) -> bool {
        matches!(self, Self::CrowdedOut | Self::Elsewhere | Self::Outranked)
    }
}
