//! Live updates: the workspace's log, and changes to its members, as server-sent events.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::response::sse;
use futures_util::{StreamExt, stream};
use pathlore_core::api::{self, Event, Member, Topic};
use tokio::sync::watch;

use crate::http::error::Result;
use crate::http::handler::{Handler, Incoming};
use crate::http::reply::{Handled, Reply};
use crate::http::{Host, Pass, TeamServer, headers};
use crate::service::Workspace;
use crate::store::Position;

/// How often a local server looks for writes by other processes. Every command is such a process.
const LOCAL_POLL_INTERVAL: Duration = Duration::from_millis(200);

/// How often a team server looks for writes by other replicas, in case no notification arrives.
const TEAM_POLL_INTERVAL: Duration = Duration::from_secs(2);

/// How long a client waits before it reconnects.
const RECONNECT_DELAY: Duration = Duration::from_secs(1);

/// A client that is more events behind than this is better off loading everything again.
const MAX_REPLAYED_EVENTS: i64 = 10_000;

impl Handler for api::FollowEvents {
    async fn handle(self, request: &Incoming) -> Handled<Self> {
        let workspace = request.workspace()?;
        let cursor = headers::text(request.headers(), "last-event-id").or(self.cursor.as_deref());
        let position = match cursor {
            // The default position is in no epoch, so an invalid cursor leads to a reset.
            Some(cursor) => Position::parse(cursor).unwrap_or_default(),
            None => request.begin_read().await?.store.head().await?,
        };

        // An id with no data fires no event, but gives the client a position to resume from.
        let greeting = sse::Event::default()
            .id(position.to_string())
            .retry(RECONNECT_DELAY);

        let (poll_interval, stopping) = match request.host() {
            Host::Local(_) => (LOCAL_POLL_INTERVAL, None),
            Host::Team(server) => (TEAM_POLL_INTERVAL, Some(server.stopping.subscribe())),
        };
        let members = match request.host() {
            Host::Local(_) => None,
            Host::Team(server) => Some(MemberWatch::new(server.clone(), &workspace.id).await?),
        };
        let follower = LogFollower {
            members,
            written: workspace.watch(),
            workspace,
            position,
            pass: request.pass()?.clone(),
            poll_interval,
        };
        // Any failure ends the stream. The client learns why when it reconnects.
        let batches = stream::unfold(follower, |mut follower| async {
            let batch = follower.next_batch().await.ok()?;
            Some((stream::iter(batch), follower))
        });

        let events = stream::iter([greeting]).chain(batches.flatten());
        Ok(Reply::events(events.take_until(shutdown(stopping))))
    }
}

/// Completes when a team server starts to stop. On a local server it never does.
async fn shutdown(stopping: Option<watch::Receiver<bool>>) {
    let Some(mut stopping) = stopping else {
        return std::future::pending().await;
    };
    let _ = stopping.wait_for(|is_stopping| *is_stopping).await;
}

/// Follows the log on behalf of one client.
struct LogFollower {
    workspace: Arc<Workspace>,
    /// Signals a write, so that it is seen before the next poll.
    written: watch::Receiver<()>,
    /// How far the log has been read.
    position: Position,
    pass: Pass,
    poll_interval: Duration,
    /// `None` on a local server, which has no members.
    members: Option<MemberWatch>,
}

impl LogFollower {
    /// Waits until there are new events, and returns them.
    async fn next_batch(&mut self) -> Result<Vec<sse::Event>> {
        loop {
            let mut events = self.read_new_events().await?;
            if let Some(members) = &mut self.members
                && members.have_changed(&self.workspace.id).await?
            {
                // This is no entry of the log, so it has no id and leaves the client's cursor alone.
                let event = Event {
                    topic: Topic::Members,
                    item: None,
                };
                events.extend(sse::Event::default().json_data(event));
            }
            // Checked after reading, so that no write which followed a revocation is sent.
            self.pass.check_again().await?;
            if !events.is_empty() {
                return Ok(events);
            }
            let _ = tokio::time::timeout(self.poll_interval, self.written.changed()).await;
        }
    }

    /// Reads the log up to its head. If the client cannot catch up that way, it gets a reset.
    async fn read_new_events(&mut self) -> Result<Vec<sse::Event>> {
        let mut reader = self.workspace.read().await?;
        let head = reader.store.head().await?;

        let behind = head.seq.saturating_sub(self.position.seq);
        let can_replay =
            head.epoch == self.position.epoch && (0..=MAX_REPLAYED_EVENTS).contains(&behind);
        let entries = if can_replay {
            reader.store.events(self.position.seq, head.seq).await?
        } else {
            let reset = Event {
                topic: Topic::Reset,
                item: None,
            };
            vec![(head.seq, reset)]
        };

        let mut events = Vec::new();
        for (seq, event) in entries {
            let id = Position {
                seq,
                ..head.clone()
            }
            .to_string();
            if let Ok(event) = sse::Event::default().id(id).json_data(event) {
                events.push(event);
            }
        }
        self.position = head;
        Ok(events)
    }
}

/// Notices changes to a workspace's members. They are not in its log, since one change to an
/// account can affect every workspace.
struct MemberWatch {
    server: Arc<TeamServer>,
    members: Vec<Member>,
    read_at: Instant,
    /// The team's count of changes to access, from just before `members` was read.
    access_changes: u64,
}

impl MemberWatch {
    async fn new(server: Arc<TeamServer>, workspace: &str) -> Result<Self> {
        let access_changes = server.team.access_changes();
        Ok(Self {
            members: server.team.members(workspace).await?,
            read_at: Instant::now(),
            access_changes,
            server,
        })
    }

    async fn have_changed(&mut self, workspace: &str) -> Result<bool> {
        // A stream wakes for every write, which is too often to read the members. But the count
        // alone would miss `pathlore admin` on SQLite, which cannot notify a server.
        let is_announced = self.server.team.access_changes() != self.access_changes;
        if !is_announced && self.read_at.elapsed() < TEAM_POLL_INTERVAL {
            return Ok(false);
        }
        let latest = Self::new(self.server.clone(), workspace).await?;
        let have_changed = latest.members != self.members;
        *self = latest;
        Ok(have_changed)
    }
}
