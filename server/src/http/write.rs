//! Requests that change a workspace.
//!
//! Each runs in one transaction. If the request has an idempotency key, its response is stored in
//! the same transaction, so that a retry gets that answer and changes nothing twice.

use std::ops::{Deref, DerefMut};

use axum::http::StatusCode;
use pathlore_core::api::{
    Endpoint, ErrorBody, ErrorCode, IDEMPOTENCY_KEY_HEADER, TASK_HEADER, task_from_header,
};
use pathlore_core::item::Item;
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::t;
use serde::Serialize;

use super::error::{ApiError, Result};
use super::handler::Incoming;
use super::headers;
use super::reply::{EarlyExit, Handled, Reply, declared_status};
use crate::platform::system;
use crate::service::{Saved, WorkspaceWriter};
use crate::store::{StoreError, StoredReply};

/// A write in progress. Dropping it without a commit rolls it back.
pub(super) struct Transaction {
    writer: WorkspaceWriter,
    idempotency: Option<Idempotency>,
}

/// The digests by which a retry is recognised.
struct Idempotency {
    /// Of the account and its key, so that two accounts' keys cannot collide.
    key: String,
    /// Of the method, the URL and the body.
    request: String,
}

impl Idempotency {
    fn of(request: &Incoming, account_id: &str) -> Option<Self> {
        let key = request.headers().get(IDEMPOTENCY_KEY_HEADER)?;
        let method = request.parts.method.as_str();
        let url = request.parts.uri.to_string();
        Some(Self {
            key: system::digest([account_id.as_bytes(), key.as_bytes()].join(&b' ')),
            request: system::digest([method.as_bytes(), url.as_bytes(), &request.body].join(&b' ')),
        })
    }
}

impl Transaction {
    /// Takes the workspace's write lock, or exits early if the request is a retry. The body has
    /// arrived by now, so a slow client cannot hold the lock.
    pub(super) async fn begin(request: &Incoming) -> std::result::Result<Self, EarlyExit> {
        let pass = request.pass()?;
        let idempotency = Idempotency::of(request, &pass.caller.account.id);

        let mut writer = pass.workspace()?.write(request.stamp()?).await?;
        writer.task = headers::text(request.headers(), TASK_HEADER).and_then(task_from_header);

        if let Some(idempotency) = &idempotency
            && let Some(stored) = writer.store.reply(&idempotency.key).await?
        {
            if stored.request != idempotency.request {
                return Err(ApiError::KeyReused.into());
            }
            return Err(EarlyExit::AlreadyAnswered(stored));
        }
        Ok(Self {
            writer,
            idempotency,
        })
    }

    /// Commits, and only then responds: a client never sees a success for a write that was not
    /// stored.
    pub(super) async fn commit<E>(self, answer: E::Answer) -> Handled<E>
    where
        E: Endpoint<Answer: Serialize>,
    {
        let body = to_json(&answer)?;
        let stored = self.commit_with(declared_status::<E>(), body).await?;
        Ok(Reply::committed(stored))
    }

    /// Commits the outcome of a save. A refused save is committed too, since its text is kept as a
    /// conflict.
    pub(super) async fn commit_save<E: Endpoint<Answer = Item>>(self, saved: Saved) -> Handled<E> {
        let (status, body) = match saved {
            Saved::Created(item) => (StatusCode::CREATED, to_json(&item)?),
            Saved::Written(item) | Saved::Unchanged(item) => (StatusCode::OK, to_json(&item)?),
            Saved::Refused(conflict) => {
                let message = refusal_message(&conflict);
                return self.commit_refusal(conflict, message).await;
            }
        };
        Ok(Reply::committed(self.commit_with(status, body).await?))
    }

    /// Commits a write whose text waits in `conflict`, and answers with that.
    pub(super) async fn commit_refusal<E: Endpoint<Answer = Item>>(
        self,
        conflict: Box<Conflict>,
        message: String,
    ) -> Handled<E> {
        let body = to_json(&ErrorBody {
            conflict: Some(conflict),
            ..ErrorBody::new(ErrorCode::Conflict, message)
        })?;
        Ok(Reply::committed(
            self.commit_with(StatusCode::CONFLICT, body).await?,
        ))
    }

    async fn commit_with(mut self, status: StatusCode, body: String) -> Result<StoredReply> {
        let mut reply = StoredReply {
            request: String::new(),
            status: status.as_u16(),
            body,
        };
        if let Some(Idempotency { key, request }) = self.idempotency {
            reply.request = request;
            let store = &mut self.writer.store;
            store.add_reply(&key, &reply, system::now()).await?;
        }

        self.writer.commit().await?;
        Ok(reply)
    }
}

fn to_json(answer: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(answer).map_err(StoreError::Damaged)?)
}

fn refusal_message(conflict: &Conflict) -> String {
    let key = if !conflict.proposal {
        "conflict-opened"
    } else if conflict.concerns_strict_rule() {
        "conflict-proposed"
    } else {
        "conflict-held"
    };
    t!(key, who = conflict.current.updated.who(), id = conflict.id)
}

impl Deref for Transaction {
    type Target = WorkspaceWriter;

    fn deref(&self) -> &WorkspaceWriter {
        &self.writer
    }
}

impl DerefMut for Transaction {
    fn deref_mut(&mut self) -> &mut WorkspaceWriter {
        &mut self.writer
    }
}
