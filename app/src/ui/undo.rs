//! A notice that says what was just done, and offers to take it back.
//!
//! There is one for the whole dashboard. It has no time limit: it stays, from view to view, until
//! it is used, closed or replaced. Ctrl-Z does the same as its button.
//!
//! ```ignore
//! let mut undo = Undo::default();
//! undo.add_save(&item.version, &saved);
//! undo_notice.offer(t!("fix-deleted", title = title), undo);
//! ```

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{ErrorCode, Undo, UndoChanges};
use pathlore_core::t;

use super::controls::icon_button;
use super::icon::Icon;
use super::notice;
use crate::data;
use crate::data::call::Call;
use crate::platform::{browser, keyboard};

/// How long the notice says that an undo has worked.
const CONFIRMATION_TIME: Duration = Duration::from_secs(5);

/// The shell provides this as context. Get it while drawing, since a response may arrive after the
/// view that asked for it is gone.
#[derive(Clone, Copy)]
pub(crate) struct UndoNotice {
    state: RwSignal<State>,
}

#[derive(Clone)]
enum State {
    Hidden,
    Offered(String, Reversal),
    /// The server has been asked.
    Undoing,
    Undone,
    /// Why the undo failed, and the reversal if trying again may help.
    Failed(String, Option<Reversal>),
}

/// How to take an action back.
#[derive(Clone)]
enum Reversal {
    /// The key makes it safe to send again after a lost response.
    OnServer {
        undo: Undo,
        idempotency_key: String,
    },
    InBrowser(fn()),
}

impl UndoNotice {
    pub(crate) fn provide() -> Self {
        let notice = Self {
            state: RwSignal::new(State::Hidden),
        };
        let listener = window_event_listener(leptos::ev::keydown, move |event| {
            if keyboard::is_undo(&event) && notice.undo() {
                event.prevent_default();
            }
        });
        on_cleanup(move || listener.remove());
        provide_context(notice);
        notice
    }

    pub(crate) fn get() -> Self {
        expect_context()
    }

    /// Says `text`, and offers to take back the saves and verdicts in `undo` if there are any.
    pub(crate) fn offer(self, text: String, undo: Undo) {
        if undo.is_empty() {
            return;
        }
        let idempotency_key = browser::new_idempotency_key();
        let reversal = Reversal::OnServer {
            undo,
            idempotency_key,
        };
        self.state.try_set(State::Offered(text, reversal));
    }

    /// Call this as a new action begins, or Ctrl-Z would take back the one before it.
    pub(crate) fn withdraw(self) {
        self.state.try_set(State::Hidden);
    }

    /// Like [`Self::offer`], for a change that only this browser knows of.
    pub(crate) fn offer_in_browser(self, text: String, undo: fn()) {
        self.state
            .try_set(State::Offered(text, Reversal::InBrowser(undo)));
    }

    /// Returns whether there was anything to undo.
    fn undo(self) -> bool {
        let (State::Offered(_, reversal) | State::Failed(_, Some(reversal))) =
            self.state.get_untracked()
        else {
            return false;
        };
        self.state.set(State::Undoing);
        spawn_local(async move {
            let outcome = reverse(reversal).await;
            // A newer offer is worth more than the news that this one worked.
            let is_replaced = matches!(self.state.try_get_untracked(), Some(State::Offered(..)));
            if !is_replaced || matches!(outcome, State::Failed(..)) {
                self.state.try_set(outcome);
                set_timeout(move || self.hide_confirmation(), CONFIRMATION_TIME);
            }
        });
        true
    }

    fn hide_confirmation(self) {
        if matches!(self.state.try_get_untracked(), Some(State::Undone)) {
            self.state.set(State::Hidden);
        }
    }

    /// The region is always there, because a screen reader announces only changes within one.
    pub(crate) fn view(self) -> AnyView {
        let draw = move || match self.state.get() {
            State::Hidden => None,
            State::Offered(text, _) => Some(notice::done(text, self.buttons(true))),
            State::Undoing => Some(notice::info(t!("undoing"), self.buttons(false))),
            State::Undone => Some(notice::done(t!("undone"), self.buttons(false))),
            State::Failed(why, retry) => Some(notice::danger(why, self.buttons(retry.is_some()))),
        };
        view! { <div class="undo" aria-live="polite">{draw}</div> }.into_any()
    }

    fn buttons(self, can_undo: bool) -> AnyView {
        let undo = move |_| {
            self.undo();
        };
        let undo_button = can_undo.then(|| {
            view! {
                <button
                    type="button"
                    class="button small"
                    aria-keyshortcuts="Control+Z Meta+Z"
                    on:click=undo
                >
                    {t!("undo")}
                </button>
            }
        });
        let close = icon_button(Icon::Close, t!("close"), move || {
            self.state.set(State::Hidden)
        });
        (undo_button, close).into_any()
    }
}

/// Carries out `reversal`, and returns what the notice should then say.
async fn reverse(reversal: Reversal) -> State {
    let (body, key) = match reversal.clone() {
        Reversal::OnServer {
            undo,
            idempotency_key,
        } => (undo, idempotency_key),
        Reversal::InBrowser(undo) => {
            undo();
            return State::Undone;
        }
    };
    let call = Call::from(UndoChanges { body }).with_idempotency_key(key);
    match data::send(call.ignoring_answer()).await {
        Ok(_) => State::Undone,
        Err(error) => {
            let is_final = error.is(ErrorCode::Invalid);
            State::Failed(error.message, (!is_final).then_some(reversal))
        }
    }
}
