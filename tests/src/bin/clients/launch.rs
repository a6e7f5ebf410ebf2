//! The ways in which a person sets up a client and starts it.

use crate::steps::RULE_FILES;

pub(crate) struct Launch {
    pub name: &'static str,
    pub description: &'static str,
    /// The arguments of each `pathlore setup`, in which `CLIENT` stands for the client's.
    pub setups: &'static [&'static str],
    /// Where the client starts, from the home folder.
    pub folder: &'static str,
    /// The checkout whose files the agent works on, from the home folder.
    pub checkout: &'static str,
    /// The variable that moves Pathlore's data.
    pub data_variable: Option<&'static str>,
    pub has_pathlore: bool,
    /// Whether the checkout has rule files for every client, and not only one `AGENTS.md`.
    pub has_all_rule_files: bool,
}

pub(crate) const MAIN: &str = "shop";
const INSIDE: &str = "shop/.claude/worktrees/task";
const BESIDE: &str = "task";

pub(crate) const ROOT: Launch = Launch {
    name: "root",
    description: "in the checkout's root",
    setups: &["CLIENT"],
    folder: MAIN,
    checkout: MAIN,
    data_variable: None,
    has_pathlore: true,
    has_all_rule_files: false,
};

pub(crate) static ALL: &[Launch] = &[
    ROOT,
    Launch {
        name: "subfolder",
        description: "in a subfolder",
        folder: "shop/api",
        ..ROOT
    },
    Launch {
        name: "beside",
        description: "in a worktree beside the checkout",
        folder: BESIDE,
        checkout: BESIDE,
        ..ROOT
    },
    Launch {
        name: "inside",
        description: "in a worktree inside the checkout",
        folder: INSIDE,
        checkout: INSIDE,
        ..ROOT
    },
    Launch {
        name: "deep",
        description: "in a subfolder of a worktree",
        folder: "task/api",
        checkout: BESIDE,
        ..ROOT
    },
    Launch {
        name: "across",
        description: "in the root, working on the files of a worktree inside it",
        checkout: INSIDE,
        ..ROOT
    },
    Launch {
        name: "home",
        description: "with PATHLORE_HOME set",
        data_variable: Some("PATHLORE_HOME"),
        ..ROOT
    },
    Launch {
        name: "xdg",
        description: "with XDG_DATA_HOME set",
        data_variable: Some("XDG_DATA_HOME"),
        ..ROOT
    },
    Launch {
        name: "user",
        description: "in a subfolder of a worktree, after only `setup --user`",
        setups: &["CLIENT --user"],
        folder: "task/api",
        checkout: BESIDE,
        ..ROOT
    },
    // Some clients read each other's settings and rule files.
    Launch {
        name: "together",
        description: "with all five set up in the checkout, and this one for the user too",
        setups: &["claude codex copilot gemini opencode", "CLIENT --user"],
        has_all_rule_files: true,
        ..ROOT
    },
    Launch {
        name: "missing",
        description: "by a teammate who has the settings, but no pathlore",
        has_pathlore: false,
        ..ROOT
    },
];

impl Launch {
    pub(crate) fn rule_files(&self) -> &'static [(&'static str, &'static str)] {
        if self.has_all_rule_files {
            &RULE_FILES
        } else {
            &RULE_FILES[..1]
        }
    }

    pub(crate) fn is_in_subfolder(&self) -> bool {
        self.folder.ends_with("/api")
    }
}
