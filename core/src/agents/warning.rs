//! What a hook tells the person when strict rules are not enforced, or knowledge is not refreshing.

use super::HookCall;
use crate::t;
use crate::text::shortened;
use crate::time::Timestamp;

/// A cause can quote a server's answer, or a file of the checkout, of any length.
const MAX_CAUSE_CHARS: usize = 600;

/// What a hook found out about the snapshot while it handled an event.
#[derive(Default)]
pub struct SnapshotHealth {
    /// When the snapshot was written, or `None` if there is none that can be used.
    pub written_at: Option<Timestamp>,
    /// Whether a save was cut short, after which the snapshot may lack it.
    pub is_behind: bool,
    /// Why the last attempt to refresh it failed. This is empty if the cause is not known.
    pub failure: Option<String>,
}

/// A fault that the person should know of. Each `cause` says what to do about it.
#[derive(Debug, PartialEq)]
pub enum HookWarning {
    /// No rule is enforced, and that will last until the person does something.
    Unguarded { cause: String },
    /// No rule is enforced until the new snapshot that is being made is ready.
    Rebuilding,
    /// The latest save is not enforced until the new snapshot that is being made is ready.
    CatchingUp,
    /// The rules are enforced as they were at `written_at`.
    NotRefreshing {
        cause: String,
        written_at: Timestamp,
    },
    /// The event could not be parsed, so an edit in it goes unchecked.
    Unreadable { cause: String },
    /// Not all that a shell command changed could be found.
    Unwatched { cause: String },
}

impl SnapshotHealth {
    /// Returns `None` if all is well.
    pub fn warning(self) -> Option<HookWarning> {
        match (self.written_at, self.failure) {
            (None, Some(cause)) => Some(HookWarning::Unguarded { cause }),
            (None, None) => Some(HookWarning::Rebuilding),
            (Some(written_at), Some(cause)) => {
                Some(HookWarning::NotRefreshing { cause, written_at })
            }
            (Some(_), None) if self.is_behind => Some(HookWarning::CatchingUp),
            (Some(_), None) => None,
        }
    }
}

impl HookWarning {
    /// A conversation gets one warning of each kind.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Unguarded { .. } => "unguarded",
            Self::Rebuilding => "rebuilding",
            Self::CatchingUp => "catching-up",
            Self::NotRefreshing { .. } => "not-refreshing",
            Self::Unreadable { .. } => "unreadable",
            Self::Unwatched { .. } => "unwatched",
        }
    }

    /// Whether to give the warning in the answer to `call`, and not wait for a later one.
    pub fn suits(&self, call: &HookCall) -> bool {
        // No later event would know of this one.
        if matches!(self, Self::Unreadable { .. }) {
            return true;
        }
        // A start tries the refresh again, so last night's outage may be over in a moment.
        if call.is_start() && matches!(self, Self::NotRefreshing { .. }) {
            return false;
        }
        call.reaches_person()
    }

    /// The warning as one line of text.
    pub fn describe(&self, now: Timestamp) -> String {
        match self {
            Self::Unguarded { cause } => t!("hook-unguarded", cause = quoted(cause)),
            Self::Rebuilding => t!("hook-rebuilding"),
            Self::CatchingUp => t!("hook-catching-up"),
            Self::NotRefreshing { cause, written_at } => t!(
                "hook-not-refreshing",
                time = written_at.ago(now),
                cause = quoted(cause)
            ),
            Self::Unreadable { cause } => t!("hook-unreadable", cause = quoted(cause)),
            Self::Unwatched { cause } => t!("hook-unwatched", cause = quoted(cause)),
        }
    }
}

/// Makes `cause` one short line, with nothing in it that a terminal would act on.
fn quoted(cause: &str) -> String {
    let words: Vec<_> = cause
        .split(|character: char| character.is_whitespace() || character.is_control())
        .filter(|word| !word.is_empty())
        .collect();
    if words.is_empty() {
        return t!("hook-cause-unknown");
    }
    shortened(words.join(" ").trim_end_matches('.'), MAX_CAUSE_CHARS)
}
