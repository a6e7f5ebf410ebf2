//! Turns every refusal into an error code and a response. The code decides the HTTP status.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use pathlore_core::api::{ErrorBody, ErrorCode};
use pathlore_core::team::Denial;
use pathlore_core::{limits, t};

use crate::service::Failure;
use crate::store::StoreError;

pub(super) type Result<T> = std::result::Result<T, ApiError>;

/// A refusal by the HTTP layer itself, or a [`Failure`] of the service.
#[derive(Debug, thiserror::Error)]
pub(super) enum ApiError {
    #[error("{}", unauthenticated_message(*.is_team))]
    Unauthenticated { is_team: bool },
    /// A team server was called by a name that it does not know as its own.
    #[error("{}", t!("http-unknown-host", name = .0))]
    UnknownHost(String),
    /// A write that relies on a cookie has no `Origin` header.
    #[error("{}", t!("http-no-origin"))]
    NoOrigin,
    #[error("{}", t!("http-too-many", seconds = .seconds))]
    TooManyRequests { seconds: u64 },
    #[error("{}", t!("http-timed-out", seconds = .seconds))]
    TimedOut { seconds: u64 },
    #[error("{}", t!("http-not-ready"))]
    NotReady,
    /// The checkout has joined the team whose dashboard is at this URL.
    #[error("{}", t!("http-superseded", url = .0))]
    Superseded(String),
    /// A local server was called by a name other than loopback's.
    #[error("{}", t!("http-foreign-host"))]
    ForeignHost,
    #[error("{}", t!("http-foreign-origin"))]
    ForeignOrigin,
    #[error("{}", t!("http-no-such-route"))]
    NoSuchRoute,
    #[error("{}", t!("http-wrong-method"))]
    WrongMethod,
    #[error("{}", too_large_message(*.limit))]
    TooLarge { limit: usize },
    /// The body is not JSON.
    #[error("{}", t!("http-malformed", cause = .0))]
    Malformed(String),
    /// The idempotency key was used for a different request.
    #[error("{}", t!("http-key-reused"))]
    KeyReused,
    #[error(transparent)]
    Failure(#[from] Failure),
}

fn unauthenticated_message(is_team: bool) -> String {
    if is_team {
        t!("http-team-unauthenticated")
    } else {
        t!("http-unauthenticated")
    }
}

fn too_large_message(limit: usize) -> String {
    if limit == limits::REQUEST_BYTES {
        t!("http-too-large", limit = limit)
    } else {
        t!("http-too-large-for-stranger", limit = limit)
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        Self::Failure(error.into())
    }
}

impl From<Denial> for ApiError {
    fn from(denial: Denial) -> Self {
        Self::Failure(denial.into())
    }
}

impl ApiError {
    pub(super) fn invalid(cause: impl ToString) -> Self {
        Failure::Invalid(cause.to_string()).into()
    }

    pub(super) fn code(&self) -> ErrorCode {
        match self {
            Self::Unauthenticated { .. } => ErrorCode::Unauthenticated,
            Self::ForeignHost | Self::UnknownHost(_) => ErrorCode::ForeignHost,
            Self::ForeignOrigin | Self::NoOrigin => ErrorCode::ForeignOrigin,
            Self::NoSuchRoute => ErrorCode::NotFound,
            Self::WrongMethod => ErrorCode::WrongMethod,
            Self::TooManyRequests { .. } => ErrorCode::RateLimited,
            Self::TimedOut { .. } => ErrorCode::TimedOut,
            Self::Superseded(_) => ErrorCode::Superseded,
            Self::NotReady => ErrorCode::Unavailable,
            Self::TooLarge { .. } => ErrorCode::TooLarge,
            Self::Malformed(_) => ErrorCode::Malformed,
            Self::KeyReused => ErrorCode::KeyReused,
            Self::Failure(failure) => failure_code(failure),
        }
    }

    fn retry_after_seconds(&self) -> Option<u64> {
        match self {
            Self::TooManyRequests { seconds }
            | Self::Failure(Failure::TooManyAttempts { seconds }) => Some(*seconds),
            _ => None,
        }
    }
}

fn failure_code(failure: &Failure) -> ErrorCode {
    match failure {
        Failure::Invalid(_) => ErrorCode::Invalid,
        Failure::NoSuchItem(_)
        | Failure::NoSuchRevision(..)
        | Failure::NoSuchConflict(_)
        | Failure::Missing(_)
        | Failure::Denied(Denial::Unseen) => ErrorCode::NotFound,
        Failure::VersionRequired => ErrorCode::VersionRequired,
        Failure::UnknownVersion(_) => ErrorCode::UnknownVersion,
        Failure::Deleted(_) => ErrorCode::Deleted,
        Failure::SettledAlready(_) => ErrorCode::Settled,
        Failure::StrictRule
        | Failure::ReviewFirst
        | Failure::DecisionByAgent
        | Failure::SettingsByAgent
        | Failure::OthersProposal
        | Failure::PurgeByAgent
        | Failure::PushByAgent
        | Failure::VerdictByAgent => ErrorCode::NeedsPerson,
        Failure::StaleCursor => ErrorCode::StaleCursor,
        Failure::Denied(_) => ErrorCode::Forbidden,
        Failure::Taken(_) => ErrorCode::Taken,
        Failure::LastAdministrator => ErrorCode::LastAdministrator,
        Failure::WrongPassword => ErrorCode::WrongPassword,
        Failure::TooManyAttempts { .. } => ErrorCode::RateLimited,
        Failure::LinkGone => ErrorCode::LinkGone,
        Failure::Stranger => ErrorCode::NoAccount,
        Failure::Provider(_) => ErrorCode::Provider,
        Failure::Store(StoreError::Full(_)) => ErrorCode::DiskFull,
        Failure::Store(StoreError::Away(_)) => ErrorCode::Unavailable,
        Failure::Store(_) => ErrorCode::Storage,
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let code = self.code();
        let status = StatusCode::from_u16(code.status()).expect("error codes have valid statuses");
        if status.is_server_error() {
            tracing::error!("{self}");
        }

        let body = ErrorBody::new(code, self.to_string());
        let mut response = (status, Json(body)).into_response();
        let headers = response.headers_mut();
        if let Some(seconds) = self.retry_after_seconds() {
            headers.insert(header::RETRY_AFTER, seconds.into());
        }
        if status == StatusCode::UNAUTHORIZED {
            let scheme = header::HeaderValue::from_static("Bearer");
            headers.insert(header::WWW_AUTHENTICATE, scheme);
        }
        response
    }
}
