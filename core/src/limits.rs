//! The sizes past which input is refused.

// Of an item.
pub(crate) const TITLE_CHARS: usize = 200;
pub(crate) const DESCRIPTION_CHARS: usize = 1024;
pub(crate) const BODY_BYTES: usize = 256 * 1024;
pub(crate) const SCOPES: usize = 64;
/// How many globs the braces of all of an item's scopes may expand to.
pub(crate) const ITEM_GLOBS: usize = 2000;
pub(crate) const FORBID_PATTERNS: usize = 64;
pub(crate) const FORBID_PATTERN_BYTES: usize = 1024;
/// The classes and repeated characters in all of an item's patterns, with repetitions written out.
pub(crate) const FORBID_SIZE: usize = 10_000;
pub(crate) const SUPERSEDED_ITEMS: usize = 64;

/// How many globs the braces of one scope may expand to.
pub(crate) const GLOB_ALTERNATIVES: usize = 1000;
pub(crate) const PATH_BYTES: usize = 4 * 1024;

// Of a unit of work.
pub(crate) const UNIT_PATHS: usize = 100_000;
pub(crate) const UNIT_ID_BYTES: usize = 256;
pub(crate) const SUMMARY_CHARS: usize = 2000;

// Of something that was captured.
pub(crate) const SAYING_CHARS: usize = 2000;
/// A longer task or client's name is cut, and not refused.
pub(crate) const TASK_CHARS: usize = 200;
pub(crate) const CLIENT_CHARS: usize = 64;

/// How many inbox entries one request may decide on.
pub(crate) const DECISIONS: usize = 1000;
/// How many paths one request may ask about.
pub(crate) const QUESTION_PATHS: usize = 1000;
/// How many paths may be marked as routine, and how many as ignored.
pub(crate) const MARKED_PATHS: usize = 200;
/// The body of an HTTP request.
pub const REQUEST_BYTES: usize = 8 * 1024 * 1024;

/// Some input was larger than its limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", crate::t!(.what, size = .size, limit = .limit))]
pub struct LimitPassed {
    /// The key of the message that describes this limit.
    what: &'static str,
    size: usize,
    limit: usize,
}

/// Fails, with the message whose key is `what`, if `size` is more than `limit`.
pub(crate) fn within(what: &'static str, size: usize, limit: usize) -> Result<(), LimitPassed> {
    if size <= limit {
        Ok(())
    } else {
        Err(LimitPassed { what, size, limit })
    }
}

/// How many items one request may save or fetch.
pub const SAVES: usize = 1000;

/// How many events of usage one request may hold.
pub const USAGE_EVENTS: usize = 1000;
pub(crate) const USAGE_ID_BYTES: usize = 64;
// An event's further items and paths are dropped, and not refused.
pub(crate) const USES: usize = 500;
pub(crate) const USAGE_PATHS: usize = 200;

/// Of the reason for which an item is flagged.
pub(crate) const REASON_CHARS: usize = 2000;
