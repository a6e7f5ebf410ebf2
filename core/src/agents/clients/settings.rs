//! Where a client keeps its settings, and what `setup` writes in them.

use serde_json::Value;

/// Where a client keeps some of its settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingsFile {
    /// A path from the checkout's root. Teammates share such a file.
    InCheckout(&'static str),
    /// A path from the root of the main checkout, for all of its worktrees. Such a file is one
    /// person's, and must not be committed.
    Personal(&'static str),
    /// A path from the user's home folder.
    InHome(&'static str),
}

/// Which checkouts a setup is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingsLevel {
    Checkout,
    /// Every checkout of the user's that has a workspace.
    User,
}

/// The files that hold one kind of setting.
#[derive(Clone, Copy)]
pub struct SettingsFiles {
    pub for_checkout: &'static [SettingsFile],
    pub for_user: &'static [SettingsFile],
}

/// From where a client finds the settings that teammates share.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    AnyFolder,
    /// A client that starts in a subfolder has only personal settings and the user's.
    RootOnly,
}

/// How `setup` installs hooks.
pub struct HookSettings {
    pub files: SettingsFiles,
    /// The arguments with which the client runs `pathlore`.
    pub arguments: &'static [&'static str],
    pub format: HookFormat,
    /// Whether the client skips a hook until the user has trusted it, as Codex records that.
    pub needs_trust: bool,
}

/// The syntax of a file that holds hooks.
pub enum HookFormat {
    /// Lists, by event, under the key `hooks`.
    Json {
        allows_comments: bool,
        /// Whether the file needs `"version": 1` at its top.
        needs_version: bool,
        subscriptions: &'static [Subscription],
        /// Builds the list entry that runs a shell command for one subscription.
        entry: fn(command: &str, &Subscription) -> Value,
    },
    /// A plugin for OpenCode, which runs the hook.
    Plugin,
}

/// An event at which a client is asked to run Pathlore's hook.
pub struct Subscription {
    /// The client's name for the event.
    pub event: &'static str,
    /// A regular expression for the tools that should trigger the hook, if the event concerns
    /// tools.
    pub matcher: Option<&'static str>,
    pub timeout_seconds: u32,
    /// Whether a client would block the agent if the command failed, as it does for a teammate who
    /// has not installed Pathlore.
    pub must_succeed: bool,
}

/// How `setup` registers Pathlore's MCP server.
pub struct McpSettings {
    pub files: SettingsFiles,
    pub format: McpFormat,
    /// The top-level key that holds the servers by name.
    pub section: &'static str,
    pub checkout: CheckoutSource,
}

/// The syntax of a file that lists MCP servers.
pub enum McpFormat {
    Json {
        /// Whether the client accepts comments and trailing commas.
        allows_comments: bool,
        /// Builds the server's entry.
        entry: fn(program: &str, arguments: &[&str]) -> Value,
    },
    /// A table for each server, with `command`, `args`, and in `env_vars` the variables that the
    /// server gets.
    Toml,
}

/// How the MCP server that a client starts finds its checkout.
pub enum CheckoutSource {
    /// The client starts the server inside the checkout.
    WorkingFolder,
    /// The client replaces this variable, such as `${workspaceFolder}`, with the checkout's path.
    Variable(&'static str),
    /// One file serves all of the user's checkouts, so each gets a server with its path written in.
    ServerPerCheckout,
}

/// Where a client lists the tools that it calls without asking.
pub struct PermissionSettings {
    pub files: SettingsFiles,
    pub allows_comments: bool,
    /// The top-level key, and the key of the list within it.
    pub keys: [&'static str; 2],
    /// What the client puts before the name of one of Pathlore's tools.
    pub tool_prefix: &'static str,
}

impl SettingsFiles {
    pub fn at(&self, level: SettingsLevel) -> &'static [SettingsFile] {
        match level {
            SettingsLevel::Checkout => self.for_checkout,
            SettingsLevel::User => self.for_user,
        }
    }
}

impl Subscription {
    /// The words after a command that make it succeed. Unlike `|| exit 0`, they mean the same to
    /// `sh` and to every PowerShell. `cmd.exe` passes them on to the hook, which ignores them.
    pub const SUCCEED: [&str; 3] = [";", "exit", "0"];

    /// A hook answers within milliseconds, so this leaves ample room for a busy machine.
    const USUAL_TIMEOUT_SECONDS: u32 = 10;

    /// Subscribes to every occurrence of `event`.
    pub(super) const fn to(event: &'static str) -> Self {
        Self {
            event,
            matcher: None,
            timeout_seconds: Self::USUAL_TIMEOUT_SECONDS,
            must_succeed: false,
        }
    }

    pub(super) const fn for_tools(mut self, matcher: &'static str) -> Self {
        self.matcher = Some(matcher);
        self
    }

    pub(super) const fn with_timeout(mut self, seconds: u32) -> Self {
        self.timeout_seconds = seconds;
        self
    }

    pub(super) const fn never_failing(mut self) -> Self {
        self.must_succeed = true;
        self
    }

    /// Returns the shell command for this event, given the one that runs the hook.
    pub fn command(&self, hook: &str) -> String {
        if self.must_succeed {
            format!("{hook} {}", Self::SUCCEED.join(" "))
        } else {
            hook.to_owned()
        }
    }

    /// Adds the matcher, if there is one, to a list entry.
    pub(super) fn matching(&self, mut entry: Value) -> Value {
        if let Some(matcher) = self.matcher {
            entry["matcher"] = matcher.into();
        }
        entry
    }
}
