//! Commits, agents' tasks and changes to knowledge, as one list in order of time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
use crate::item::{Item, Mention, Origin, Stamp};
use crate::path::WorkspacePath;
use crate::spelled::spelled;
use crate::time::Timestamp;
use crate::usage::{self, Day, UsageEvent};
use crate::work::{Source, WorkUnit};

/// An entry names at most this many of its files, or of its items.
const MAX_PATHS: usize = 30;
const MAX_CHANGES: usize = 4;

const DEFAULT_ENTRIES: usize = 50;
const MAX_ENTRIES: usize = 1000;

spelled!(
    /// What happened.
    Happening, "happening" {
        Commit = "commit",
        /// An agent's turn, or work that was logged in another way.
        #[default]
        Task = "task",
        /// Items were saved.
        Knowledge = "knowledge",
    }
);

/// Which entries to list. An entry must pass every filter that is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct ActivityFilter {
    pub kind: Option<Happening>,
    /// A person's name. Commits have none, since authors are not read from git.
    pub author: Option<String>,
    /// With `agent`, tasks pass too.
    pub origin: Option<Origin>,
    /// A file that was changed, or an item's scope, is at or below this path.
    pub path: Option<WorkspacePath>,
    /// 50 by default, 1,000 at most.
    pub limit: Option<usize>,
}

bodies! {
    #[derive(Default)]
    pub struct ActivityEntry {
        pub kind: Happening,
        pub at: Timestamp,
        /// A commit's id, or the id of a task that `/tasks/{id}` describes.
        pub id: Option<String>,
        pub summary: Option<String>,
        /// Who saved the items, or whose agent did the task.
        pub by: Option<Stamp>,
        /// Up to 30 of the files that changed.
        pub paths: Vec<WorkspacePath>,
        /// How many files or items changed. It is 0 for a `bulk` commit whose files were not stored.
        pub count: usize,
        /// Whether it changed too many files to count towards co-change.
        pub bulk: bool,
        /// Up to 10 of the items that were saved together.
        pub changes: Vec<ItemChange>,
        /// For a task with a record of usage, the items that it was given and the edits that were denied.
        pub delivered: u64,
        pub denied: u64,
    }

    pub struct ItemChange {
        pub item: Mention,
        /// The revision's number.
        pub number: u32,
        /// What the revision did, in a few words.
        pub change: String,
    }

    #[derive(Default)]
    pub struct Activity {
        /// The latest first.
        pub entries: Vec<ActivityEntry>,
        /// How many entries pass the filters, among the latest 3,000 units of work and 1,000 changed items.
        pub total: usize,
        /// The values that `author` can have.
        pub authors: Vec<String>,
    }
}

/// The latest of each kind of record.
pub struct Records {
    pub units: Vec<(Source, WorkUnit)>,
    /// The events that ended tasks, each after who sent it.
    pub tasks: Vec<(Stamp, UsageEvent)>,
    /// Revisions, with those of one item together and oldest first.
    pub revisions: Vec<Item>,
}

impl Activity {
    pub fn new(records: Records, filter: &ActivityFilter) -> Self {
        let mut entries = work_entries(records.units, records.tasks, filter);
        entries.extend(knowledge_entries(&records.revisions, filter));

        let names = entries
            .iter()
            .filter_map(|entry| Some(&entry.by.as_ref()?.by.name));
        let mut authors: Vec<_> = names.cloned().collect();
        authors.sort_unstable();
        authors.dedup();

        entries.retain(|entry| filter.admits(entry));
        // Of two in one second, the one that was recorded later comes first.
        entries.reverse();
        entries.sort_by_key(|entry| Reverse(entry.at));
        let total = entries.len();
        entries.truncate(filter.limit.unwrap_or(DEFAULT_ENTRIES).min(MAX_ENTRIES));
        Self {
            entries,
            total,
            authors,
        }
    }
}

impl ActivityEntry {
    /// Adds what a task's `events` say.
    pub fn add_usage<'a>(&mut self, events: impl IntoIterator<Item = &'a UsageEvent>) {
        let mut sum = Day::default();
        for event in events {
            sum.add(event);
        }
        (self.delivered, self.denied) = (sum.delivered, sum.denied);
    }

    fn with_paths(mut self, mut paths: Vec<WorkspacePath>) -> Self {
        self.count = paths.len();
        paths.truncate(MAX_PATHS);
        self.paths = paths;
        self
    }
}

impl ActivityFilter {
    fn admits(&self, entry: &ActivityEntry) -> bool {
        let by = entry.by.as_ref();
        let origin = match entry.kind {
            Happening::Task => Some(Origin::Agent),
            Happening::Commit | Happening::Knowledge => by.map(|stamp| stamp.origin),
        };
        let is_by = |name: &String| by.is_some_and(|stamp| stamp.by.name == *name);
        self.kind.is_none_or(|kind| kind == entry.kind)
            && self.origin.is_none_or(|wanted| origin == Some(wanted))
            && self.author.as_ref().is_none_or(is_by)
    }

    fn admits_paths<'a>(&self, mut paths: impl Iterator<Item = &'a WorkspacePath>) -> bool {
        let place = self.path.as_ref();
        place.is_none_or(|place| paths.any(|path| place.contains(path)))
    }
}

fn work_entries(
    units: Vec<(Source, WorkUnit)>,
    tasks: Vec<(Stamp, UsageEvent)>,
    filter: &ActivityFilter,
) -> Vec<ActivityEntry> {
    let mut tasks: BTreeMap<_, _> = tasks
        .into_iter()
        .map(|(sender, event)| {
            // It is the person's sync that sends what their agent did.
            let by = Stamp {
                origin: Origin::Agent,
                client: Some(event.client.clone()),
                ..sender
            };
            (event.task.clone(), (by, event))
        })
        .collect();

    let mut entries = Vec::new();
    for (source, unit) in units {
        let (kind, id) = match source {
            Source::Git => (Happening::Commit, unit.id.as_deref()),
            Source::Agent => (Happening::Task, usage::task_of_unit(&unit)),
        };
        let task = id.and_then(|id| tasks.remove(id));
        if filter.admits_paths(unit.all_paths()) {
            let entry = ActivityEntry {
                kind,
                at: unit.at,
                id: id.map(str::to_owned),
                summary: unit.summary.clone(),
                by: task.map(|(by, _)| by),
                bulk: unit.is_bulk(),
                ..ActivityEntry::default()
            };
            let mut paths = unit.paths;
            paths.extend(unit.deleted);
            entries.push(entry.with_paths(paths));
        }
    }

    // A turn that edited nothing has no unit.
    for (id, (by, event)) in tasks {
        if filter.admits_paths(event.paths.iter()) {
            let entry = ActivityEntry {
                at: event.at,
                id: Some(id),
                by: Some(by),
                ..ActivityEntry::default()
            };
            entries.push(entry.with_paths(event.paths));
        }
    }
    entries
}

/// Revisions with the same stamp, as those of an import have, make one entry.
fn knowledge_entries(revisions: &[Item], filter: &ActivityFilter) -> Vec<ActivityEntry> {
    let mut entries: BTreeMap<_, ActivityEntry> = BTreeMap::new();
    let mut previous: Option<&Item> = None;
    for revision in revisions {
        let before = previous
            .replace(revision)
            .filter(|before| before.id == revision.id);
        // The oldest that was loaded only serves for comparison.
        let is_whole = before.is_some() || revision.number == 1;
        let scopes = revision.content.paths.iter().map(|scope| scope.anchor());
        if !is_whole || revision.is_placeholder() || !filter.admits_paths(scopes) {
            continue;
        }

        let stamp = &revision.updated;
        let key = (stamp.at, &stamp.by.id, stamp.origin, &stamp.client);
        let entry = entries.entry(key).or_insert_with(|| ActivityEntry {
            kind: Happening::Knowledge,
            at: stamp.at,
            by: Some(stamp.clone()),
            ..ActivityEntry::default()
        });
        entry.count += 1;
        if entry.changes.len() < MAX_CHANGES {
            entry.changes.push(ItemChange {
                item: revision.mention(),
                number: revision.number,
                change: revision.change_since(before),
            });
        }
    }
    entries.into_values().collect()
}
