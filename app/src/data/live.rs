//! Follows the workspace's event stream, so that views refresh when anyone writes.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{
    Endpoint, ErrorCode, Event, FollowEvents, ReadSession, Topic, read_response,
};
use wasm_bindgen::prelude::*;
use web_sys::{EventSource, MessageEvent};

use super::call::send;
use crate::platform::{browser, workspace};

/// Events that arrive within this time of the first cause a single refresh.
const BATCH_WINDOW: Duration = Duration::from_millis(80);

const RECONNECT_DELAY: Duration = Duration::from_secs(3);

/// A trigger for each kind of data on the server. A [`Remote`](super::remote::Remote) tracks those
/// that its response depends on, as in `live.items.track()`.
#[derive(Clone, Copy)]
pub(crate) struct LiveUpdates {
    pub items: Trigger,
    pub conflicts: Trigger,
    /// Items, conflicts, captured notes and feedback.
    pub inbox: Trigger,
    pub settings: Trigger,
    /// Work units and tracked files.
    pub work: Trigger,
    /// Embeddings, and the choice of model.
    pub vectors: Trigger,
    /// Verdicts on suggestions.
    pub verdicts: Trigger,
    pub reviews: Trigger,
    /// Who is in the workspace, and with which role.
    pub members: Trigger,
    pub is_disconnected: RwSignal<bool>,
    /// The topics of the events since the last refresh.
    pending: StoredValue<Vec<Topic>>,
    source: StoredValue<Option<EventSource>, LocalStorage>,
}

impl LiveUpdates {
    /// Connects to the stream, and provides the triggers as context.
    pub(crate) fn provide() -> Self {
        let live = Self {
            items: Trigger::new(),
            conflicts: Trigger::new(),
            inbox: Trigger::new(),
            settings: Trigger::new(),
            work: Trigger::new(),
            vectors: Trigger::new(),
            verdicts: Trigger::new(),
            reviews: Trigger::new(),
            members: Trigger::new(),
            is_disconnected: RwSignal::new(false),
            pending: StoredValue::default(),
            source: StoredValue::new_local(None),
        };
        window_event_listener_untyped("visibilitychange", move |_| live.connect());
        live.connect();
        provide_context(live);
        live
    }

    pub(crate) fn get() -> Self {
        expect_context()
    }

    /// Replaces the connection. After a network error the browser reconnects by itself, and
    /// resumes from the last event's id.
    fn connect(self) {
        if let Some(previous) = self.source.write_value().take() {
            previous.close();
        }
        // A browser allows six connections to a server. Hidden tabs would use them up, and block
        // every request.
        if document().hidden() || browser::is_report() {
            return;
        }

        let request = FollowEvents { cursor: None }.request(workspace::id());
        let Ok(source) = EventSource::new(&super::call::url_with_page_keys(&request)) else {
            return;
        };
        source.set_onopen(Some(&listener(move |_| self.on_open())));
        source.set_onmessage(Some(&listener(move |event| self.on_message(event))));
        let failed_source = source.clone();
        source.set_onerror(Some(&listener(move |_| self.on_error(&failed_source))));
        self.source.set_value(Some(source));
    }

    fn on_open(self) {
        self.is_disconnected.set(false);
        // Refreshing everything covers a write between a view's first fetch and the stream's
        // start, and views that failed to load while the server was unreachable.
        self.schedule_refresh(Topic::Reset);
    }

    fn on_message(self, message: web_sys::Event) {
        let json = message.unchecked_into::<MessageEvent>().data().as_string();
        let event = json.and_then(|json| read_response::<Event>(&json).ok());
        self.schedule_refresh(event.map_or(Topic::Reset, |event| event.topic));
    }

    fn on_error(self, source: &EventSource) {
        self.is_disconnected.set(true);
        // The browser gives up after an error status, such as a proxy's while the server restarts.
        if source.ready_state() == EventSource::CLOSED {
            set_timeout(move || self.connect(), RECONNECT_DELAY);
            spawn_local(reload_if_access_lost());
        }
    }

    fn schedule_refresh(self, topic: Topic) {
        let mut pending = self.pending.write_value();
        if pending.is_empty() {
            set_timeout(move || self.refresh(), BATCH_WINDOW);
        }
        pending.push(topic);
    }

    fn refresh(self) {
        let pending = std::mem::take(&mut *self.pending.write_value());
        let is_reset = pending.contains(&Topic::Reset);
        let notify_for = |trigger: Trigger, topics: &[Topic]| {
            if is_reset || topics.iter().any(|topic| pending.contains(topic)) {
                trigger.notify();
            }
        };

        notify_for(self.items, &[Topic::Item]);
        // A conflict is shown against its item's current version.
        notify_for(self.conflicts, &[Topic::Item, Topic::Conflict]);
        notify_for(
            self.work,
            &[Topic::Work, Topic::Retraction, Topic::Paths, Topic::Git],
        );
        notify_for(
            self.inbox,
            &[
                Topic::Item,
                Topic::Conflict,
                Topic::Capture,
                Topic::Feedback,
            ],
        );
        notify_for(self.settings, &[Topic::Settings]);
        notify_for(self.vectors, &[Topic::Vectors, Topic::Model]);
        notify_for(self.verdicts, &[Topic::Verdict]);
        notify_for(self.reviews, &[Topic::Review]);
        notify_for(self.members, &[Topic::Members]);
    }
}

/// Wraps `handle` as a JavaScript function, which the garbage collector then owns.
fn listener(handle: impl Fn(web_sys::Event) + 'static) -> js_sys::Function {
    let closure = Closure::<dyn Fn(web_sys::Event)>::new(handle);
    closure.into_js_value().unchecked_into()
}

/// Reloads the page if the user has been signed out or removed from the workspace. The new page
/// shows the way back in, and nothing more of the workspace. Drafts are kept.
async fn reload_if_access_lost() {
    let is_lost = match send(ReadSession {}).await {
        Ok(session) => !session.workspaces.iter().any(|w| w.id == workspace::id()),
        Err(error) => error.is(ErrorCode::Unauthenticated),
    };
    if is_lost {
        browser::reload();
    }
}
