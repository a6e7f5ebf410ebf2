//! What the user has entered. It is kept in the address, so that an answer can be linked to.

use std::time::Duration;

use leptos::prelude::*;
use pathlore_core::agents::Client;
use pathlore_core::retrieval::{ContextRequest, Depth};
use pathlore_core::spelled::Spelled;

use crate::platform::router::Navigator;
use crate::platform::{links, router};

/// The address and the debounced task are updated once the inputs have not changed for this long.
const DEBOUNCE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub(super) struct Inputs {
    pub request: RwSignal<ContextRequest>,
    /// The client whose hook is shown. Without one, the answer is that of `get_context`.
    pub client: RwSignal<Option<Client>>,
    /// The request's task as it was when typing last paused.
    pub debounced_intent: RwSignal<Option<String>>,
}

impl Inputs {
    /// Reads the inputs from the address, and from then on writes their changes back to it.
    pub(super) fn from_address() -> Self {
        let parameter = |name| router::query(name).get_untracked();
        let paths = router::query_values("path");
        let request = ContextRequest {
            paths: paths.iter().filter_map(|path| path.parse().ok()).collect(),
            intent: parameter("intent"),
            depth: parameter("depth").and_then(|depth| Depth::from_spelling(&depth)),
            budget: parameter("budget").and_then(|budget| budget.parse().ok()),
        };
        let client = parameter("client")
            .and_then(|name| Client::from_spelling(&name))
            .filter(|client| client.takes_hook_context());

        let inputs = Self {
            debounced_intent: RwSignal::new(request.intent().map(str::to_owned)),
            request: RwSignal::new(request),
            client: RwSignal::new(client),
        };
        inputs.debounce_changes();
        inputs
    }

    /// Updates the debounced task and the address shortly after each change.
    fn debounce_changes(self) {
        let navigator = Navigator::get();
        Effect::new(move |previous_run: Option<Option<TimeoutHandle>>| {
            let request = self.request.get();
            let address = address_of(&request, self.client.get());

            // The first run only subscribes, since nothing has changed yet.
            let previous_timer = previous_run?;
            if let Some(timer) = previous_timer {
                timer.clear();
            }

            let update = move || {
                let intent = request.intent().map(str::to_owned);
                // `try_set` hands the value back if the view has been removed. The address then
                // belongs to another view.
                let is_view_open = self.debounced_intent.try_set(intent).is_none();
                if is_view_open {
                    navigator.replace(address);
                }
            };
            set_timeout_with_handle(update, DEBOUNCE).ok()
        });
    }
}

fn address_of(request: &ContextRequest, client: Option<Client>) -> String {
    let address = links::agent_view(request);
    let Some(client) = client else {
        return address;
    };
    let separator = if address.ends_with('?') { "" } else { "&" };
    format!("{address}{separator}client={}", client.as_str())
}
