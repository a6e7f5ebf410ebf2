//! Asks git which files differ from a commit, quickly and without side effects.
//!
//! No lock is taken and the index is not refreshed. No filter runs either, since a checkout's
//! settings can name any program as one.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use pathlore_core::path::WorkspacePath;
use pathlore_core::t;
use pathlore_core::time::Timestamp;

use crate::checkout::Git;
use crate::checkout::git::NUL;

/// How many files may differ.
const MAX_FILES: usize = 1000;

/// How long git may take to list them.
const TIME_LIMIT: Duration = Duration::from_secs(2);

/// Files, each with the id of its blob in the commit that it differs from, if it has one.
pub(super) type Differences = BTreeMap<WorkspacePath, Option<String>>;

#[derive(Default)]
pub(super) struct Status {
    /// `None` before the first commit.
    pub head: Option<String>,
    pub uncommitted: Differences,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", t!("watch-too-slow", limit = TIME_LIMIT.as_secs()))]
pub(super) struct TooSlow;

impl Git {
    /// Lists the files of the change that is under way: those that are uncommitted, and those of the
    /// commits that the published default branch lacks. Where all commits are on that branch, the
    /// latest is part of the change if it was made after the edit at `edited_at`.
    pub(crate) fn unmerged(&self, edited_at: Timestamp) -> Result<Vec<WorkspacePath>> {
        let Status {
            head,
            uncommitted: mut files,
        } = self.status(&[])?;
        if let Some(head) = head {
            let tip = self.tip(None, true)?;
            let base = tip.and_then(|tip| self.merge_base(&tip.commit, &head));
            if base.as_ref().is_some_and(|base| *base != head) {
                files.extend(self.committed_between(base.as_deref(), &head, &[])?);
            } else if self.committed_at(&head) > Some(edited_at) {
                files.extend(self.committed_between(None, &head, &[])?);
            }
        }
        Ok(files.into_keys().collect())
    }

    /// Lists the uncommitted files that are not ignored: those in `paths`, or all if that is empty.
    pub(super) fn status(&self, paths: &[&WorkspacePath]) -> Result<Status> {
        let mut arguments = self.options_against_filters()?;
        let fixed = "status --porcelain=v2 -z --branch --no-ahead-behind --no-renames \
                     --untracked-files=all --ignore-submodules=all --";
        arguments.extend(fixed.split(' ').map(str::to_owned));
        let mut command = self.command(&[]);
        command
            .args(arguments)
            .args(paths.iter().map(|path| path.relative()));

        let mut status = Status::default();
        // Up to five records are headers.
        for record in read_records(command, "status", MAX_FILES + 5)? {
            status.add(&record);
        }
        Ok(status)
    }

    /// Lists the files that differ between two commits: those in `paths`, or all if that is empty.
    pub(super) fn committed_between(
        &self,
        old: Option<&str>,
        new: &str,
        paths: &[&WorkspacePath],
    ) -> Result<Differences> {
        let fixed = "diff-tree -r -z --raw --root --no-commit-id --no-abbrev --no-renames";
        let mut command = self.command(&[]);
        command
            .args(fixed.split(' '))
            .args(old)
            .args([new, "--"])
            .args(paths.iter().map(|path| path.relative()));

        // Each file has a header, `:OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS`, and then its name.
        let mut differences = Differences::new();
        for pair in read_records(command, "diff-tree", MAX_FILES * 2)?.chunks_exact(2) {
            let old_id = pair[0].split(|&byte| byte == b' ').nth(2);
            differences.insert(
                WorkspacePath::from_git(&pair[1])?,
                old_id.and_then(object_id),
            );
        }
        Ok(differences)
    }

    /// Returns the options that give each setting of each filter an empty value.
    fn options_against_filters(&self) -> Result<Vec<String>> {
        let command = self.command(&["config", "--list", "--name-only", "-z"]);
        let mut options = Vec::new();
        for key in read_records(command, "config", usize::MAX)? {
            if !key.starts_with(b"filter.") {
                continue;
            }
            match String::from_utf8(key) {
                Ok(key) if !key.contains('=') => options.extend(["-c".to_owned(), key + "="]),
                _ => bail!(t!("watch-odd-filter")),
            }
        }
        Ok(options)
    }
}

impl Status {
    /// Adds a record, which has one of these forms:
    ///
    /// ```text
    /// # branch.oid COMMIT
    /// 1 XY SUBMODULE MODE MODE MODE HEAD_ID INDEX_ID NAME
    /// u XY SUBMODULE MODE MODE MODE MODE BASE_ID OUR_ID THEIR_ID NAME
    /// ? NAME
    /// ```
    fn add(&mut self, record: &[u8]) {
        if let Some(commit) = record.strip_prefix(b"# branch.oid ") {
            self.head = object_id(commit);
        }
        let (id_field, name_field) = match record.first() {
            Some(b'1') => (Some(6), 8),
            Some(b'u') => (Some(8), 10),
            // A name that ends in a slash is a repository of its own.
            Some(b'?') if !record.ends_with(b"/") => (None, 1),
            _ => return,
        };
        let fields: Vec<_> = record
            .splitn(name_field + 1, |&byte| byte == b' ')
            .collect();
        if let Some(name) = fields.get(name_field)
            && let Ok(path) = WorkspacePath::from_git(name)
        {
            // After `git rm --cached` a file is listed again, as untracked.
            let id = id_field.and_then(|field| object_id(fields[field]));
            self.uncommitted.entry(path).or_insert(id);
        }
    }
}

/// Returns `None` for what git prints where there is no object.
fn object_id(field: &[u8]) -> Option<String> {
    let is_id = field.iter().all(u8::is_ascii_hexdigit) && field.iter().any(|&digit| digit != b'0');
    is_id.then(|| String::from_utf8_lossy(field).into_owned())
}

/// Runs a command with `-z`, and ends it if it is too slow or prints more than `limit` records.
fn read_records(mut command: Command, name: &str, limit: usize) -> Result<Vec<Vec<u8>>> {
    let mut child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| t!("git-cannot-run"))?;
    let stdout = child.stdout.take().expect("stdout is piped");
    let stderr = child.stderr.take().expect("stderr is piped");

    // Nothing waits for these threads, since git may be stuck on a file system that is away.
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let records = BufReader::new(stdout).split(NUL);
        let records: io::Result<Vec<_>> = records.take(limit.saturating_add(1)).collect();
        let _ = sender.send(records);
    });
    let message = thread::spawn(|| io::read_to_string(stderr).unwrap_or_default());

    let Ok(records) = receiver.recv_timeout(TIME_LIMIT) else {
        let _ = child.kill();
        bail!(TooSlow);
    };
    let records = records?;
    if records.len() > limit {
        let _ = child.kill();
        bail!(t!("watch-too-many-files", limit = MAX_FILES));
    }
    ensure!(
        child.wait()?.success(),
        t!(
            "git-failed",
            command = name,
            cause = message.join().unwrap_or_default().trim()
        )
    );
    Ok(records)
}
