//! The endpoint for live updates.

use serde::{Deserialize, Serialize};

use super::EventStream;
use super::endpoint::endpoints;
use super::route::VIEWER;
use crate::bodies::bodies;
use crate::item::ItemId;

endpoints! {
    /// Following a workspace's log.
    group EventEndpoints;

    /// Follow the workspace's writes
    FollowEvents {
        operation: "events",
        route: Get Workspace("/events"),
        needs: VIEWER,
        query: {
            /// The id of the last event seen, for clients that cannot send `Last-Event-ID`.
            cursor: Option<String>,
        },
        answer: 200 EventStream<Event>,
    }
}

bodies! {
    /// One entry of the workspace's log, as the event stream sends it.
    pub struct Event {
        pub topic: Topic,
        /// The item, for `item` and `conflict`, unless the write touched many.
        pub item: Option<ItemId>,
    }

    /// What an event is about.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Topic {
        Item,
        Conflict,
        Work,
        /// Recorded work was removed, or counts differently because paths were marked.
        Retraction,
        Paths,
        /// Git was read, whether or not it had anything new.
        Git,
        /// A suggestion was given a verdict.
        Verdict,
        /// A review was stored.
        Review,
        /// Items were embedded.
        Vectors,
        /// The embedding model was changed, or turned off.
        Model,
        /// A note was captured, or was decided on.
        Capture,
        Settings,
        /// An item was flagged, or that was decided on.
        Feedback,
        /// Someone joined or left the workspace, or was given another role.
        Members,
        /// The log was rewritten, or says something that this client doesn't know: load everything
        /// again.
        #[serde(other)]
        Reset,
    }
}
