//! A conversation's part in the record of usage.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::HookEnvironment;
use crate::item::ItemId;
use crate::limits;
use crate::path::WorkspacePath;
use crate::retrieval::has_specific_items;
use crate::spelled::Spelled;
use crate::time::Timestamp;
use crate::usage::{Fate, Moment, UsageEvent, Use};

/// An event other than the end of a turn names at most this many files.
const MAX_PATHS: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Recording {
    /// A random name for the conversation. The client's own is not ours to pass on.
    name: Option<ItemId>,
    turns_ended: u32,
    /// The turn that is under way, if usage is being recorded.
    turn: Option<Turn>,
    /// For each fate that counts once in a conversation, the items that have met it.
    counted: BTreeMap<Fate, BTreeSet<ItemId>>,
    /// What the current event has to send to the workspace. Their ids are the caller's to give.
    #[serde(skip)]
    pub outgoing: Vec<UsageEvent>,
}

/// What the event for the end of a turn needs. A turn can end when no hook is running.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Turn {
    client: String,
    at: Timestamp,
    /// Each edited file, with whether it has specific knowledge.
    edited: BTreeMap<WorkspacePath, bool>,
}

impl Recording {
    pub(super) fn is_unused(&self) -> bool {
        self.name.is_none()
    }

    /// The id of the task that is under way.
    pub(super) fn task(&self) -> Option<String> {
        self.turn.as_ref().and(self.next_task())
    }

    /// What happens between two turns, such as the start, belongs to the next one.
    fn next_task(&self) -> Option<String> {
        Some(format!("{}-{}", self.name.as_ref()?, self.turns_ended + 1))
    }

    /// Notes that a turn is under way, and has `edited` these files so far.
    pub(super) fn note_work(&mut self, edited: &[WorkspacePath], hook: &HookEnvironment) {
        let Some(snapshot) = hook.snapshot.filter(|_| hook.records_usage()) else {
            return;
        };
        self.name.get_or_insert_with(hook.new_id);
        let turn = self.turn.get_or_insert_default();
        turn.client = hook.client.as_str().to_owned();
        turn.at = hook.now;
        for path in edited.iter().take(limits::USAGE_PATHS) {
            if !turn.edited.contains_key(path) {
                let is_covered =
                    has_specific_items(path, &snapshot.knowledge, &snapshot.path_facts);
                turn.edited.insert(path.clone(), is_covered);
            }
        }
    }

    /// Records what became of some items, and that the agent was `sent` a text.
    pub(super) fn record(
        &mut self,
        moment: Moment,
        paths: &[WorkspacePath],
        mut uses: Vec<Use>,
        sent: &str,
        hook: &HookEnvironment,
    ) {
        if !hook.records_usage() {
            return;
        }
        uses.retain_mut(|one| self.is_worth_recording(one));
        if uses.is_empty() && sent.is_empty() {
            return;
        }
        self.name.get_or_insert_with(hook.new_id);
        self.outgoing.push(UsageEvent {
            task: self.next_task().unwrap_or_default(),
            at: hook.now,
            client: hook.client.as_str().to_owned(),
            moment,
            paths: paths.iter().take(MAX_PATHS).cloned().collect(),
            characters: sent.chars().count() as u32,
            uses,
            ..UsageEvent::default()
        });
    }

    /// An item that is sent again costs its characters again. That it was left out again is no news.
    fn is_worth_recording(&mut self, one: &mut Use) -> bool {
        let fate = match one.fate {
            Fate::Given | Fate::Cut => Fate::Given,
            Fate::CrowdedOut | Fate::Loaded => one.fate,
            Fate::Read | Fate::Denied | Fate::Written => return true,
        };
        one.again = !self
            .counted
            .entry(fate)
            .or_default()
            .insert(one.item.clone());
        fate == Fate::Given || !one.again
    }

    /// Returns the id of the task that has ended, if one was being recorded.
    pub(super) fn end_turn(&mut self) -> Option<String> {
        let task = self.task()?;
        let Turn { client, at, edited } = self.turn.take()?;
        self.turns_ended += 1;
        self.outgoing.push(UsageEvent {
            task: task.clone(),
            at,
            client,
            moment: Moment::End,
            covered: edited.values().filter(|&&covered| covered).count() as u32,
            paths: edited.into_keys().collect(),
            ..UsageEvent::default()
        });
        Some(task)
    }
}

impl HookEnvironment<'_> {
    /// Without a snapshot it is not known whether the workspace allows it.
    fn records_usage(&self) -> bool {
        self.snapshot
            .is_some_and(|snapshot| snapshot.own_notes.records_usage)
    }
}
