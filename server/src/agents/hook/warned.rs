//! Remembers which warnings each conversation has had, as an empty file for each.
//!
//! The files are not in a workspace's folder, since the fault may be that there is none. They are
//! empty so that a full disk can still take them, and of several hooks only one can create each.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;
use std::{env, io};

use pathlore_core::agents::HookWarning;

use crate::checkout::Home;
use crate::platform::{files, system};

const FORGOTTEN_AFTER: Duration = Duration::from_secs(30 * 24 * 3600);

/// Whether `conversation` has yet to get this kind of warning about the checkout at `root`. Records
/// that it now has. If that cannot be recorded, a warning is repeated rather than lost.
pub(super) fn is_first_time(conversation: &str, root: &Path, warning: &HookWarning) -> bool {
    if conversation.is_empty() {
        return true;
    }
    let key = format!("{conversation}\n{}\n{}", root.display(), warning.kind());
    let name = system::digest(key);

    if let Ok(home) = Home::root()
        && let Ok(is_new) = record_in(&home.join("warned"), &name)
    {
        return is_new;
    }
    create(&env::temp_dir().join(format!("pathlore-warned-{name}"))).unwrap_or(true)
}

fn record_in(folder: &Path, name: &str) -> io::Result<bool> {
    files::make_private_folder(folder)?;
    let is_new = create(&folder.join(name))?;
    if is_new {
        files::remove_older_than(folder, FORGOTTEN_AFTER);
    }
    Ok(is_new)
}

/// Returns false if the file exists already.
fn create(file: &Path) -> io::Result<bool> {
    match File::create_new(file) {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error),
    }
}
