//! The events of usage that wait on this machine to be sent.
//!
//! Each has a file of its own, so that hooks need no lock. None is flushed: losing a few to a
//! power cut matters less than the wait would.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use pathlore_core::time::DAY;
use pathlore_core::usage::{DETAIL_DAYS, UsageEvent};

use crate::platform::{files, system};

/// The workspace would no longer take an event that has waited for this long.
const KEPT_FOR: Duration = Duration::from_secs((DETAIL_DAYS * DAY) as u64);

pub(crate) struct UsageQueue(pub(super) PathBuf);

/// An id that sorts after those made earlier on this machine, and is no other machine's.
pub(crate) fn new_event_id() -> String {
    static LAST: AtomicU64 = AtomicU64::new(0);
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    let micros = (now.as_micros() as u64).max(LAST.load(Ordering::Relaxed) + 1);
    LAST.store(micros, Ordering::Relaxed);
    format!("{micros:014x}{}", system::random_text::<8>())
}

impl UsageQueue {
    /// Gives the event its id.
    pub(crate) fn add(&self, mut event: UsageEvent) -> io::Result<()> {
        event.id = new_event_id();
        let file = self.0.join(&event.id).with_extension("json");
        files::replace(&file, &serde_json::to_vec(&event)?)
    }

    /// The files that wait, oldest first.
    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = files::entries_of(&self.0).collect();
        files.retain(|file| file.extension() == Some("json".as_ref()));
        files.sort_unstable();
        files
    }

    /// The events in `files`, without any that is damaged or that another process has sent.
    pub(crate) fn read(files: &[PathBuf]) -> Vec<UsageEvent> {
        let read = |file| serde_json::from_slice(&fs::read(file).ok()?).ok();
        files.iter().filter_map(read).collect()
    }

    pub(crate) fn remove_old(&self) {
        files::remove_older_than(&self.0, KEPT_FOR);
    }
}
