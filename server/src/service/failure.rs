//! Why the service did not carry out a request. The HTTP layer maps each reason to an error code.

use pathlore_core::inbox::Undecidable;
use pathlore_core::item::{InvalidItem, ItemId};
use pathlore_core::limits::LimitPassed;
use pathlore_core::merge::conflict::Unsettled;
use pathlore_core::path::PathError;
use pathlore_core::retrieval::InvalidRequest;
use pathlore_core::t;
use pathlore_core::team::{self, Denial};

use crate::store::StoreError;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// A value in the request is not allowed. Holds the message.
    #[error("{0}")]
    Invalid(String),
    #[error("{}", t!("no-such-item", id = .0))]
    NoSuchItem(ItemId),
    #[error("{}", t!("no-such-revision", id = .0, number = .1.to_string()))]
    NoSuchRevision(ItemId, u32),
    #[error("{}", t!("no-such-conflict", id = .0))]
    NoSuchConflict(String),
    /// A save did not say which version it was based on.
    #[error("{}", t!("version-required"))]
    VersionRequired,
    #[error("{}", t!("version-unknown", version = .0))]
    UnknownVersion(String),
    #[error("{}", t!("item-is-deleted", id = .0))]
    Deleted(ItemId),
    /// Holds the name of whoever resolved the conflict.
    #[error("{}", t!("conflict-settled-already", who = .0))]
    SettledAlready(String),
    /// An agent tried to change a strict rule in a way that only a person may.
    #[error("{}", t!("strict-rule-needs-person"))]
    StrictRule,
    /// An agent tried to put text in force while the settings make its writes wait.
    #[error("{}", t!("review-first-needs-person"))]
    ReviewFirst,
    #[error("{}", t!("decision-needs-person"))]
    DecisionByAgent,
    #[error("{}", t!("settings-need-person"))]
    SettingsByAgent,
    /// An agent tried to close a conflict about a strict rule that is not its own.
    #[error("{}", t!("proposal-needs-person"))]
    OthersProposal,
    #[error("{}", t!("purge-needs-person"))]
    PurgeByAgent,
    #[error("{}", t!("verdict-needs-person"))]
    VerdictByAgent,
    /// The cursor is from before a purge or a restore.
    #[error("{}", t!("cursor-stale"))]
    StaleCursor,
    #[error("{}", t!("push-needs-person"))]
    PushByAgent,
    /// Something without a variant of its own was not found, such as an account. Holds the message.
    #[error("{0}")]
    Missing(String),
    /// A name or an id is in use. Holds the message.
    #[error("{0}")]
    Taken(String),
    /// The change would leave the server without an administrator.
    #[error("{}", t!("last-administrator"))]
    LastAdministrator,
    #[error("{}", t!("wrong-password"))]
    WrongPassword,
    #[error("{}", t!("too-many-attempts", minutes = .seconds.div_ceil(60)))]
    TooManyAttempts { seconds: u64 },
    /// The one-time link has been used or withdrawn, or has expired.
    #[error("{}", t!("link-gone"))]
    LinkGone,
    /// The OpenID Connect provider knows the user, but this server has no account for them.
    #[error("{}", t!("provider-stranger"))]
    Stranger,
    #[error("{}", t!("provider-failed", cause = .0))]
    Provider(String),
    #[error(transparent)]
    Denied(#[from] Denial),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Lets `?` turn each of core's validation errors into [`Failure::Invalid`].
macro_rules! invalid {
    ($($error:ty),+) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self::Invalid(error.to_string())
            }
        }
    )+};
}

invalid!(
    InvalidItem,
    InvalidRequest,
    LimitPassed,
    PathError,
    Undecidable,
    Unsettled,
    team::Invalid
);
