//! Finds the workspaces that an event concerns, and the checkout that holds each of its files.
//!
//! An editor can have several checkouts open, and an agent can work on files in a worktree or a
//! repository in which it does not stand. Each workspace gets the event once, and heeds only its
//! own files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pathlore_core::agents::{HookCall, HookWarning};
use pathlore_core::path::WorkspacePath;
use pathlore_core::time::Timestamp;

use super::{report, visits};
use crate::checkout::{Checkout, Home};
use crate::sync::Notify;

pub(super) struct Workspace {
    pub home: Home,
    /// Never empty. The first is the one that the agent stands in, unless it is visiting.
    pub checkouts: Vec<Checkout>,
    /// Whether the agent stands in none of the checkouts.
    pub is_visiting: bool,
    /// For each file as the client spelled it, the index of its checkout and its path there.
    files: HashMap<String, (usize, WorkspacePath)>,
    /// The same, by path.
    holders: HashMap<WorkspacePath, usize>,
}

impl Workspace {
    pub(super) fn checkout(&self) -> &Checkout {
        &self.checkouts[0]
    }

    /// Returns where a file of the event is, unless it is outside this workspace.
    pub(super) fn locate(&self, file: &str) -> Option<(&Checkout, &WorkspacePath)> {
        let (index, path) = self.files.get(file)?;
        Some((&self.checkouts[*index], path))
    }

    /// Reads a text file, from the checkout in which the event names it, if it does.
    pub(super) fn read(&self, path: &WorkspacePath) -> Option<String> {
        let index = self.holders.get(path).copied().unwrap_or_default();
        self.checkouts[index].read(path).ok()
    }

    /// See [`Git::unmerged`](crate::checkout::Git::unmerged). Returns `None` if git fails, or cannot
    /// list them in time.
    pub(super) fn unmerged(&self, edited_at: Timestamp) -> Option<Vec<WorkspacePath>> {
        let mut files = Vec::new();
        for git in self.checkouts.iter().filter_map(Checkout::git) {
            files.extend(git.unmerged(edited_at).ok()?);
        }
        Some(files)
    }
}

pub(super) struct Workspaces {
    pub found: Vec<Workspace>,
    /// The root of each checkout whose workspace is out of reach, and why it is.
    pub faults: Vec<(PathBuf, HookWarning)>,
    /// For each root seen so far, the indexes of its workspace and of its checkout in that.
    seen: HashMap<PathBuf, Option<(usize, usize)>>,
    notify: Notify,
}

impl Workspaces {
    /// `directory` stands in for the agent's folders if none of them has a workspace.
    pub(super) fn find(call: &HookCall, files: &[&str], directory: &Path, notify: Notify) -> Self {
        let mut all = Self {
            found: Vec::new(),
            faults: Vec::new(),
            seen: HashMap::new(),
            notify,
        };
        let mut bases = Vec::new();
        for folder in call.folders() {
            bases.extend(all.add_folder(Path::new(folder), false));
        }
        if all.found.is_empty() {
            bases.extend(all.add_folder(directory, false));
        }

        for file in files {
            all.add_file(file, &bases);
        }
        if call.concerns_whole_conversation() {
            for root in visits::roots(call.conversation()) {
                if !all.seen.contains_key(&root) {
                    all.add_folder(&root, true);
                }
            }
        }
        all
    }

    /// Adds the checkout that holds `folder`, and returns it even if it has no workspace.
    fn add_folder(&mut self, folder: &Path, is_visiting: bool) -> Option<Checkout> {
        match Checkout::find(folder) {
            Ok(checkout) => {
                self.add_checkout(&checkout, is_visiting);
                Some(checkout)
            }
            Err(error) => {
                // A hook in the user's own settings runs in every folder, however broken.
                if folder.is_dir() && Checkout::had_workspace(folder) {
                    self.add_fault(folder, &error);
                }
                None
            }
        }
    }

    /// Gives `file` to the checkout that holds it. If that has no workspace, as a submodule seldom
    /// has, the file counts as part of the checkout around it.
    fn add_file(&mut self, file: &str, bases: &[Checkout]) {
        for base in bases {
            if let Some((holder, path)) = base.locate_elsewhere(file.as_ref())
                && self.place(file, &holder, path)
            {
                return;
            }
            if let Ok(path) = base.resolve_here(file.as_ref())
                && self.place(file, base, path)
            {
                return;
            }
        }
    }

    /// Returns false if `checkout` has no workspace.
    fn place(&mut self, file: &str, checkout: &Checkout, path: WorkspacePath) -> bool {
        let Some((workspace, index)) = self.add_checkout(checkout, true) else {
            return false;
        };
        let workspace = &mut self.found[workspace];
        workspace.holders.entry(path.clone()).or_insert(index);
        workspace.files.insert(file.to_owned(), (index, path));
        true
    }

    fn add_checkout(&mut self, checkout: &Checkout, is_visiting: bool) -> Option<(usize, usize)> {
        if let Some(known) = self.seen.get(checkout.root()) {
            return *known;
        }
        let home = Home::expected_by(checkout).unwrap_or_else(|error| {
            self.add_fault(checkout.root(), &error);
            None
        });
        let indexes = home.map(|home| {
            let index = self.index_of(home, is_visiting);
            let checkouts = &mut self.found[index].checkouts;
            checkouts.push(checkout.clone());
            (index, checkouts.len() - 1)
        });
        self.seen.insert(checkout.root().to_owned(), indexes);
        indexes
    }

    fn index_of(&mut self, home: Home, is_visiting: bool) -> usize {
        if let Some(index) = self.found.iter().position(|known| known.home == home) {
            return index;
        }
        self.found.push(Workspace {
            home,
            checkouts: Vec::new(),
            is_visiting,
            files: HashMap::new(),
            holders: HashMap::new(),
        });
        self.found.len() - 1
    }

    fn add_fault(&mut self, root: &Path, error: &anyhow::Error) {
        let warning = HookWarning::Unguarded {
            cause: format!("{error:#}"),
        };
        if !self.faults.iter().any(|(_, earlier)| *earlier == warning) {
            report(error, self.notify);
            self.faults.push((root.to_owned(), warning));
        }
    }
}
