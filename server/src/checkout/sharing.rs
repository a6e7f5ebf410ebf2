//! Which of a checkout's files teammates share, and which stay on this machine.

use std::path::PathBuf;

use super::Checkout;

/// Where a repository keeps the scripts that run at an install or a build.
const SCRIPTS: [&str; 6] = [
    "scripts",
    "package.json",
    "Makefile",
    "justfile",
    ":!*.md",
    ":!*test*",
];

impl Checkout {
    /// The main checkout of a linked worktree. Any other checkout is its own.
    pub(crate) fn main(&self) -> Self {
        if let Some(common_dir) = &self.common_dir
            && let Ok(common_dir) = dunce::canonicalize(common_dir)
            && common_dir.ends_with(".git")
            && let Some(Ok(main)) = common_dir.parent().map(Self::find)
        {
            return main;
        }
        self.clone()
    }

    /// The list of what git ignores in this clone alone, in all of its worktrees.
    pub(crate) fn exclude_file(&self) -> Option<PathBuf> {
        let common_dir = dunce::canonicalize(self.common_dir.as_ref()?).ok()?;
        Some(common_dir.join("info").join("exclude"))
    }

    /// `file` is a path from the root.
    pub(crate) fn tracks(&self, file: &str) -> bool {
        self.first_line_of(&["ls-files", "--", file]).is_some()
    }

    /// Whether git would pass over `file`, which need not exist.
    pub(crate) fn ignores(&self, file: &str) -> bool {
        self.first_line_of(&["check-ignore", "--", file]).is_some()
    }

    /// Returns one of the repository's scripts that has `text` in it.
    pub(crate) fn script_with(&self, text: &str) -> Option<String> {
        let search = ["grep", "--no-color", "-lIF", "-e", text, "--"];
        self.first_line_of(&[&search[..], &SCRIPTS].concat())
    }

    fn first_line_of(&self, arguments: &[&str]) -> Option<String> {
        let mut command = self.git()?.command(arguments);
        // `check-ignore` refuses literal paths, and these are all Pathlore's own.
        let output = command.env_remove("GIT_LITERAL_PATHSPECS").output().ok()?;
        let text = String::from_utf8_lossy(&output.stdout);
        text.lines().next().map(str::to_owned)
    }
}
