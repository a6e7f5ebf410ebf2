//! Keeps a workspace's snapshot on disk, for hooks and short commands to map into memory.
//!
//! There is a manifest, and a file for each part. Parts are named by their content and the manifest
//! is replaced last, so a save writes little and a reader needs no lock. Nothing is flushed to
//! disk: what a crash damages is detected and made again.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use pathlore_core::cochange::StoredHistory;
use pathlore_core::index::Part;
use pathlore_core::snapshot::{Snapshot, Unreadable};

use super::files;
use super::pending_writes::PendingWrites;

const MANIFEST: &str = "snapshot";

/// A writer can remove a part after a reader has read the manifest that names it, so a failed read
/// is retried this many times.
const READ_RETRIES: usize = 2;

/// The folder that holds one workspace's snapshot.
#[derive(Clone)]
pub(crate) struct SnapshotFiles(pub PathBuf);

impl SnapshotFiles {
    /// Maps the snapshot, without checking all of its bytes. Returns `None` if there is none yet.
    pub(crate) fn read(&self) -> Option<Result<Snapshot, Unreadable>> {
        for _ in 0..READ_RETRIES {
            if let Some(Ok(snapshot)) = self.read_once() {
                return Some(Ok(snapshot));
            }
        }
        self.read_once()
    }

    /// Maps the snapshot and checks it. Returns `None` if there is none, or if it is damaged.
    pub(crate) fn read_whole(&self) -> Option<Snapshot> {
        self.read()?.ok()?.checked().ok()
    }

    pub(crate) fn written_at(&self) -> Option<SystemTime> {
        files::modified(&self.0.join(MANIFEST))
    }

    pub(crate) fn pending_writes(&self) -> PendingWrites {
        PendingWrites(self.0.with_extension("pending"))
    }

    /// Why the last attempt to refresh the snapshot, or to take in the checkout's changes, failed.
    pub(crate) fn failure(&self) -> Option<String> {
        let cause = fs::read(self.failure_file());
        let cause = cause.or_else(|_| fs::read(self.unread_file())).ok()?;
        Some(String::from_utf8_lossy(&cause).into_owned())
    }

    /// Records how an attempt to refresh the snapshot ended. Most attempts are made in the
    /// background, so only a hook can tell the user.
    pub(crate) fn note_refresh(&self, failure: Option<&anyhow::Error>) {
        note_outcome(&self.failure_file(), failure);
    }

    /// Records how an attempt to take in the checkout's changes ended. That has a file of its own,
    /// since a good snapshot does not put it right.
    pub(crate) fn note_take_in(&self, failure: Option<&anyhow::Error>) {
        note_outcome(&self.unread_file(), failure);
    }

    /// Waits for the lock that a writer must hold.
    pub(crate) fn lock(&self) -> io::Result<File> {
        files::lock(&self.0.with_extension("lock"))
    }

    /// Waits for the lock that lets one process at a time bring the path facts up to date. Take it
    /// before [`Self::lock`], if both are needed.
    pub(crate) fn lock_path_facts(&self) -> io::Result<File> {
        files::lock(&self.0.with_extension("facts-lock"))
    }

    /// Maps the history that path facts were last computed from. Hooks do not need it.
    pub(crate) fn history(&self) -> Option<StoredHistory> {
        StoredHistory::open(files::map(&self.history_file()).ok()?)
    }

    pub(crate) fn write_history(&self, history: &StoredHistory) -> io::Result<()> {
        files::replace(&self.history_file(), history.bytes())
    }

    /// Saves `snapshot`. The caller must hold the [lock](Self::lock). The parts of `on_disk` are
    /// known to be there and undamaged, and are not written again.
    ///
    /// If this fails, the snapshot that was there stays.
    pub(crate) fn write(&self, snapshot: &Snapshot, on_disk: Option<&Snapshot>) -> io::Result<()> {
        let written = self.write_files(snapshot, on_disk);
        // After a failure it is the new parts that go, or each attempt would fill the disk further.
        let in_use = if written.is_ok() {
            Some(snapshot)
        } else {
            on_disk
        };
        if let Some(in_use) = in_use {
            self.remove_all_but(|name| name == MANIFEST || has_part(in_use, name));
        }
        written
    }

    /// Removes the snapshot.
    pub(crate) fn discard(&self) {
        self.remove_all_but(|_| false);
    }

    fn history_file(&self) -> PathBuf {
        self.0.with_extension("history")
    }

    fn failure_file(&self) -> PathBuf {
        self.0.with_extension("failed")
    }

    fn unread_file(&self) -> PathBuf {
        self.0.with_extension("unread")
    }

    fn write_files(&self, snapshot: &Snapshot, on_disk: Option<&Snapshot>) -> io::Result<()> {
        for part in snapshot.parts() {
            if !on_disk.is_some_and(|on_disk| has_part(on_disk, part.name())) {
                files::replace(&self.0.join(part.name()), part.bytes())?;
            }
        }

        let includes_part = |_: &Part| false;
        let (manifest, _) = snapshot.written(includes_part);
        files::replace(&self.0.join(MANIFEST), &manifest)
    }

    fn read_once(&self) -> Option<Result<Snapshot, Unreadable>> {
        let manifest = fs::read(self.0.join(MANIFEST)).ok()?;
        Some(Snapshot::read(&manifest, |name| {
            Part::open(files::map(&self.0.join(name)).ok()?)
        }))
    }

    fn remove_all_but(&self, is_kept: impl Fn(&str) -> bool) {
        for file in files::entries_of(&self.0) {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            if !is_kept(&name) {
                // Windows cannot remove a file that is mapped. A later write tries again.
                let _ = fs::remove_file(&file);
            }
        }
    }
}

fn note_outcome(file: &Path, failure: Option<&anyhow::Error>) {
    // The file is written in place, since a full disk usually has room for an empty one.
    let _ = match failure {
        Some(error) => fs::write(file, format!("{error:#}")),
        None => fs::remove_file(file),
    };
}

fn has_part(snapshot: &Snapshot, name: &str) -> bool {
    snapshot.parts().any(|part| part.name() == name)
}
