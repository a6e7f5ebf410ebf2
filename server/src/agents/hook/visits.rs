//! Remembers the checkouts that a conversation has worked in, as a file with a root on each line.
//!
//! The end of a turn names only the folder that the agent stands in, and has to reach them all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::checkout::Home;
use crate::platform::{files, system};

const FORGOTTEN_AFTER: Duration = Duration::from_secs(30 * 24 * 3600);

pub(super) fn roots(conversation: &str) -> Vec<PathBuf> {
    let text = file_of(conversation).and_then(|file| fs::read_to_string(file).ok());
    text.unwrap_or_default()
        .lines()
        .map(PathBuf::from)
        .collect()
}

pub(super) fn add(conversation: &str, root: &Path) -> io::Result<()> {
    if let Some(file) = file_of(conversation)
        && let (Some(folder), Some(line)) = (file.parent(), root.to_str())
        && !roots(conversation).iter().any(|known| known == root)
    {
        files::make_private_folder(folder)?;
        // One write to a file that is open for appending does not mix with another hook's.
        let mut list = File::options().create(true).append(true).open(&file)?;
        list.write_all(format!("{line}\n").as_bytes())?;
    }
    Ok(())
}

/// Forgets a conversation that has ended.
pub(super) fn forget(conversation: &str) {
    if let Some(file) = file_of(conversation) {
        let _ = fs::remove_file(file);
    }
}

/// Forgets the conversations whose end was never reported.
pub(super) fn tidy() {
    if let Some(folder) = folder() {
        files::remove_older_than(&folder, FORGOTTEN_AFTER);
    }
}

fn folder() -> Option<PathBuf> {
    Some(Home::root().ok()?.join("visits"))
}

fn file_of(conversation: &str) -> Option<PathBuf> {
    if conversation.is_empty() {
        return None;
    }
    Some(folder()?.join(system::digest(conversation)))
}
