//! The state that the tabs share, and the buttons with which they change things on the server.

use leptos::prelude::*;
use pathlore_core::api::NoContent;

use crate::data::call::Call;
use crate::data::live::LiveUpdates;
use crate::ui::controls::button;
use crate::ui::form::Submitter;

#[derive(Clone, Copy)]
pub(super) struct Page {
    pub submitter: Submitter,
    /// Notified after any change, here or to the members elsewhere, to fetch the lists again.
    pub changed: Trigger,
    /// The dialog that is open, if any.
    pub dialog: RwSignal<Option<Dialog>>,
}

#[derive(Clone)]
pub(super) enum Dialog {
    Secret(Secret),
    Confirmation(Confirmation),
}

/// A new token or one-time link, which the server gives out only once.
#[derive(Clone)]
pub(super) struct Secret {
    pub title: String,
    pub help: String,
    pub value: String,
}

/// A change that is made only after the user has agreed to it.
#[derive(Clone)]
pub(super) struct Confirmation {
    /// The text of the button that asks, and of the one that agrees.
    pub verb: String,
    pub question: String,
    pub help: String,
    pub call: Call<NoContent>,
}

impl Page {
    pub(super) fn new() -> Self {
        let changed = Trigger::new();
        // There are live updates only while a workspace is open.
        if let Some(live) = use_context::<LiveUpdates>() {
            Effect::watch(
                move || live.members.track(),
                move |_, _, _| changed.notify(),
                false,
            );
        }
        Self {
            submitter: Submitter::new(),
            changed,
            dialog: RwSignal::new(None),
        }
    }

    /// Sends a change, and refreshes the lists if it succeeds.
    pub(super) fn send(self, call: Call<NoContent>) {
        self.submitter
            .send(call, move |NoContent| self.changed.notify());
    }

    /// Shows a secret that was just made, and refreshes the lists.
    pub(super) fn show_secret(self, secret: Secret) {
        self.changed.notify();
        self.dialog.set(Some(Dialog::Secret(secret)));
    }

    /// A button that sends a change at once.
    pub(super) fn button(self, verb: String, call: Call<NoContent>) -> AnyView {
        button("small", verb, move || self.send(call.clone()))
    }

    /// A button that asks first, for a change that another click cannot undo.
    pub(super) fn confirming_button(self, confirmation: Confirmation) -> AnyView {
        let verb = confirmation.verb.clone();
        button("small", verb, move || self.ask(confirmation.clone()))
    }

    pub(super) fn ask(self, confirmation: Confirmation) {
        self.dialog.set(Some(Dialog::Confirmation(confirmation)));
    }

    pub(super) fn close_dialog(self) {
        self.dialog.set(None);
    }
}
