//! Live updates: the sequence log as server-sent events.

use std::sync::Arc;
use std::time::Duration;

use axum::http::HeaderMap;
use axum::response::sse::{self, KeepAlive, Sse};
use futures_util::{Stream, TryStreamExt, stream};
use pathlore_core::api::{Event, Topic};
use serde::Deserialize;
use tokio::sync::watch;
use utoipa::IntoParams;
use utoipa_axum::routes;

use super::Routes;
use super::access::text;
use super::error::Result;
use super::extract::{Named, Query};
use crate::service::{self, Workspace};
use crate::store::Position;

/// How soon a write by another process is noticed.
const POLL: Duration = Duration::from_millis(200);
const RECONNECT: Duration = Duration::from_secs(1);

/// A client further behind than this is better off loading everything again.
const LONGEST_REPLAY: i64 = 10_000;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(events))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Resume {
    /// The id of the last event seen, for clients that cannot send `Last-Event-ID`.
    cursor: Option<String>,
}

/// Follow the workspace's writes
#[utoipa::path(get, path = "/events", params(Resume), responses((status = OK, body = Event, content_type = "text/event-stream")))]
async fn events(
    Named(workspace): Named,
    Query(resume): Query<Resume>,
    headers: HeaderMap,
) -> Result<Sse<impl Stream<Item = service::Result<sse::Event>>>> {
    let position = match text(&headers, "last-event-id").or(resume.cursor.as_deref()) {
        Some(cursor) => Position::parse(cursor).unwrap_or_default(),
        None => workspace.look().await?.store.head().await?,
    };
    // An id with no data: it is no event, yet gives the client a place to resume from.
    let greeting = sse::Event::default().id(position.to_string()).retry(RECONNECT);
    let tail = Tail { written: workspace.watch(), workspace, position };
    let batches = stream::try_unfold(tail, |mut tail| async {
        service::Result::Ok(Some((stream::iter(tail.next().await?.into_iter().map(Ok)), tail)))
    });
    let events = futures_util::StreamExt::chain(stream::iter([Ok(greeting)]), batches.try_flatten());
    Ok(Sse::new(events).keep_alive(KeepAlive::default()))
}

struct Tail {
    workspace: Arc<Workspace>,
    written: watch::Receiver<()>,
    position: Position,
}

impl Tail {
    async fn next(&mut self) -> service::Result<Vec<sse::Event>> {
        loop {
            let mut look = self.workspace.look().await?;
            let head = look.store.head().await?;
            let behind = head.seq.saturating_sub(self.position.seq);
            let events = match head.epoch == self.position.epoch && (0..=LONGEST_REPLAY).contains(&behind) {
                true => look.store.events(self.position.seq, head.seq).await?,
                false => vec![(head.seq, Event { topic: Topic::Reset, item: None })],
            };
            drop(look);
            self.position = head;
            if !events.is_empty() {
                let id = |seq| Position { seq, ..self.position.clone() }.to_string();
                return Ok(events
                    .into_iter()
                    .filter_map(|(seq, event)| sse::Event::default().id(id(seq)).json_data(event).ok())
                    .collect());
            }
            let _ = tokio::time::timeout(POLL, self.written.changed()).await;
        }
    }
}
