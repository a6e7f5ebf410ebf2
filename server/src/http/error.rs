//! The one place that chooses HTTP statuses and error codes.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use pathlore_core::api::{ErrorBody, ErrorDetail};
use pathlore_core::{limits, t};

use crate::service::Failure;
use crate::store::StoreError;

pub(super) type Result<T> = std::result::Result<T, ApiError>;

#[derive(Debug, thiserror::Error)]
pub(super) enum ApiError {
    #[error("{}", t!("http-unauthenticated"))]
    Unauthenticated,
    #[error("{}", t!("http-foreign-host"))]
    ForeignHost,
    #[error("{}", t!("http-foreign-origin"))]
    ForeignOrigin,
    #[error("{}", t!("http-no-such-route"))]
    NoSuchRoute,
    #[error("{}", t!("http-wrong-method"))]
    WrongMethod,
    #[error("{}", t!("http-no-such-workspace"))]
    NoSuchWorkspace,
    #[error("{}", t!("http-too-large", limit = limits::REQUEST_BYTES))]
    TooLarge,
    #[error("{}", t!("http-malformed", cause = .0))]
    Malformed(String),
    #[error("{}", t!("http-key-reused"))]
    KeyReused,
    #[error(transparent)]
    Failure(#[from] Failure),
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> Self {
        Self::Failure(error.into())
    }
}

impl ApiError {
    pub(super) fn invalid(cause: impl ToString) -> Self {
        Failure::Invalid(cause.to_string()).into()
    }

    fn status_and_code(&self) -> (StatusCode, &'static str) {
        match self {
            Self::Unauthenticated => (StatusCode::UNAUTHORIZED, "unauthenticated"),
            Self::ForeignHost => (StatusCode::FORBIDDEN, "foreign_host"),
            Self::ForeignOrigin => (StatusCode::FORBIDDEN, "foreign_origin"),
            Self::NoSuchRoute | Self::NoSuchWorkspace => (StatusCode::NOT_FOUND, "not_found"),
            Self::WrongMethod => (StatusCode::METHOD_NOT_ALLOWED, "wrong_method"),
            Self::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too_large"),
            Self::Malformed(_) => (StatusCode::BAD_REQUEST, "malformed"),
            Self::KeyReused => (StatusCode::UNPROCESSABLE_ENTITY, "key_reused"),
            Self::Failure(failure) => match failure {
                Failure::Invalid(_) => (StatusCode::BAD_REQUEST, "invalid"),
                Failure::NoSuchItem(_) | Failure::NoSuchRevision(..) | Failure::NoSuchConflict(_) => {
                    (StatusCode::NOT_FOUND, "not_found")
                }
                Failure::VersionRequired => (StatusCode::PRECONDITION_REQUIRED, "version_required"),
                Failure::UnknownVersion(_) => (StatusCode::CONFLICT, "unknown_version"),
                Failure::Deleted(_) => (StatusCode::CONFLICT, "deleted"),
                Failure::SettledAlready(_) => (StatusCode::CONFLICT, "settled"),
                Failure::StrictRule | Failure::PurgeByAgent | Failure::VerdictByAgent => {
                    (StatusCode::FORBIDDEN, "needs_person")
                }
                Failure::StaleCursor => (StatusCode::GONE, "stale_cursor"),
                Failure::Store(_) => (StatusCode::INTERNAL_SERVER_ERROR, "storage"),
            },
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let (status, code) = self.status_and_code();
        if status.is_server_error() {
            tracing::error!("{self}");
        }
        let challenge =
            matches!(self, Self::Unauthenticated).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        let error = ErrorDetail { code: code.into(), message: self.to_string() };
        (status, challenge, Json(ErrorBody { error, conflict: None })).into_response()
    }
}
