//! What hooks keep on disk: each conversation's state, and the finished work, captured notes and
//! usage that wait to be sent.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use pathlore_core::agents::{Client, Conversation};
use pathlore_core::capture::Saying;
use pathlore_core::item::Eraser;
use pathlore_core::usage::unit_of_task;
use pathlore_core::work::WorkUnit;
use serde::de::DeserializeOwned;

use super::{Activity, Checkout, UsageQueue};
use crate::platform::{files, system};

// The hooks of one conversation can run at the same time, each for a few milliseconds. One waits
// about 2 seconds for the others.
const LOCK_RETRIES: usize = 1000;
const LOCK_RETRY_DELAY: Duration = Duration::from_millis(2);

/// A turn that has been silent for this long is taken to have ended.
const ABANDONED_AFTER: Duration = Duration::from_secs(12 * 3600);

/// A conversation that has been silent for longer is not the one whose agent is writing.
const AT_WORK_FOR: Duration = Duration::from_secs(1800);

/// A conversation that has been silent for this long is deleted.
const FORGOTTEN_AFTER: Duration = Duration::from_secs(30 * 24 * 3600);

/// The folders that hooks write to.
pub(crate) struct Spool {
    /// Holds a [`Conversation`] for each conversation.
    pub(super) conversations: PathBuf,
    /// Holds a [`WorkUnit`] for each finished turn.
    pub(super) outbox: PathBuf,
    /// Holds a [`Saying`] for each thing that was captured.
    pub(super) captured: PathBuf,
    pub usage: UsageQueue,
    /// Holds an [`Activity`] for each checkout.
    pub(super) activity: PathBuf,
}

impl Spool {
    /// Runs `update` on the state of the conversation `id`, under a lock, and saves the state.
    /// Returns the result of `update`, and whether a turn has ended that left something to send.
    pub(crate) fn update_conversation<T>(
        &self,
        id: &str,
        update: impl FnOnce(&mut Conversation) -> T,
    ) -> io::Result<(T, bool)> {
        let file = self.conversations.join(system::digest(id) + ".json");
        self.update_file(&file, update)
    }

    pub(crate) fn activity_in(&self, checkout: &Checkout) -> Activity {
        let root = checkout.root().as_os_str().as_encoded_bytes();
        Activity(self.activity.join(system::digest(root)))
    }

    /// Returns the work in the outbox, oldest first, each with the file to remove once it has been
    /// delivered.
    pub(crate) fn waiting(&self) -> Vec<(PathBuf, WorkUnit)> {
        let mut waiting = documents_in::<WorkUnit>(&self.outbox);
        waiting.sort_by_cached_key(|(file, unit)| (unit.at, files::modified(file)));
        waiting
    }

    /// Like [`Self::waiting`], for what has been captured.
    pub(crate) fn sayings(&self) -> Vec<(PathBuf, Saying)> {
        let mut sayings = documents_in::<Saying>(&self.captured);
        sayings.sort_by_cached_key(|(file, one)| (one.at, one.rescoped, files::modified(file)));
        sayings
    }

    /// The conversation in which an agent of `client` is at work, unless there are several.
    pub(crate) fn conversation_at_work(&self, client: Client) -> Option<Conversation> {
        let mut found = Vec::new();
        for file in json_files_in(&self.conversations) {
            if files::age(&file).is_some_and(|age| age < AT_WORK_FOR)
                && let Some(conversation) = read_document::<Conversation>(&file)
                && conversation.is_at_work_in(client)
            {
                found.push(conversation);
            }
        }
        if found.len() == 1 { found.pop() } else { None }
    }

    /// Returns when a hook last changed the state of any conversation.
    pub(crate) fn last_heard(&self) -> Option<SystemTime> {
        json_files_in(&self.conversations)
            .filter_map(|file| files::modified(&file))
            .max()
    }

    /// Ends the turns of agents that exited without a stop event, and deletes old conversations.
    pub(crate) fn tidy(&self) -> io::Result<()> {
        self.usage.remove_old();
        for folder in files::entries_of(&self.activity) {
            Activity(folder).remove_older_than(ABANDONED_AFTER);
        }
        for file in json_files_in(&self.conversations) {
            let Some(age) = files::age(&file) else {
                continue;
            };
            if age > ABANDONED_AFTER {
                self.update_file(&file, Conversation::end_turn)?;
            }
            if age > FORGOTTEN_AFTER {
                fs::remove_file(file)?;
            }
        }
        Ok(())
    }

    /// Erases purged text from the prompts in conversations, and from the summaries of work and the
    /// captured notes that are waiting or were refused.
    pub(crate) fn erase(&self, eraser: &Eraser) -> io::Result<()> {
        // Conversations come first, since a turn that ends meanwhile moves to the outbox.
        for file in json_files_in(&self.conversations) {
            self.update_file(&file, |conversation| conversation.erase(eraser))?;
        }
        for file in files::entries_of(&self.outbox) {
            if let Some(json) = files::read_if_there(&file)?
                && let Ok(mut unit) = serde_json::from_slice::<WorkUnit>(&json)
                && let Some(summary) = &mut unit.summary
                && eraser.erase_in_text(summary)
            {
                files::replace_durably(&file, &serde_json::to_vec(&unit)?)?;
            }
        }
        for file in files::entries_of(&self.captured) {
            if let Some(mut saying) = read_document::<Saying>(&file)
                && saying.erase(eraser)
            {
                files::replace_durably(&file, &serde_json::to_vec(&saying)?)?;
            }
        }
        Ok(())
    }

    fn update_file<T>(
        &self,
        file: &Path,
        update: impl FnOnce(&mut Conversation) -> T,
    ) -> io::Result<(T, bool)> {
        let mut state = lock_with_retries(file)?;
        let mut before = Vec::new();
        state.read_to_end(&mut before)?;

        // Starting afresh from a damaged state only means that the agent is sent some things again.
        let mut conversation: Conversation = serde_json::from_slice(&before).unwrap_or_default();
        let outcome = update(&mut conversation);

        let has_finished_turn =
            conversation.finished.is_some() || conversation.has_finished_capturing;
        for saying in conversation.take_sayings() {
            // This is not flushed, since the person's prompt is waiting.
            let file = self.captured.join(system::random_text::<16>() + ".json");
            files::replace(&file, &serde_json::to_vec(&saying)?)?;
        }
        for event in conversation.take_usage() {
            // The agent's work matters more than a count.
            let _ = self.usage.add(event);
        }
        if let Some(unit) = conversation.finished.take() {
            self.add_to_outbox(unit)?;
        }

        // The file is rewritten in place, because the lock is held on this very file.
        let after = serde_json::to_vec(&conversation)?;
        if after != before {
            state.rewind()?;
            state.write_all(&after)?;
            state.set_len(after.len() as u64)?;
        }
        Ok((outcome, has_finished_turn))
    }

    fn add_to_outbox(&self, mut unit: WorkUnit) -> io::Result<()> {
        let name = system::random_text::<16>();
        unit.id.get_or_insert_with(|| unit_of_task(&name));
        let file = self.outbox.join(name + ".json");
        files::replace_durably(&file, &serde_json::to_vec(&unit)?)
    }
}

fn lock_with_retries(file: &Path) -> io::Result<File> {
    for _ in 0..LOCK_RETRIES {
        if let Some(locked) = files::try_lock(file)? {
            return Ok(locked);
        }
        thread::sleep(LOCK_RETRY_DELAY);
    }
    Err(io::ErrorKind::TimedOut.into())
}

fn documents_in<T: DeserializeOwned>(folder: &Path) -> Vec<(PathBuf, T)> {
    let mut documents = Vec::new();
    for file in json_files_in(folder) {
        if let Some(document) = read_document(&file) {
            documents.push((file, document));
        }
    }
    documents
}

fn read_document<T: DeserializeOwned>(file: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}

fn json_files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    files::entries_of(folder).filter(|file| file.extension() == Some("json".as_ref()))
}
