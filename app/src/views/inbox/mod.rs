//! The Inbox: everything that waits for a person, as a list beside the entry that is being read.
//!
//! It is made for working through by keyboard. `commands` says what each key and button does.

mod commands;
mod detail;
mod dialogs;
mod list;
mod settings;
mod state;
mod target;

use leptos::prelude::*;
use pathlore_core::t;

pub(crate) use self::commands::shortcuts;
use self::state::Inbox;
use crate::platform::links;
use crate::ui::icon::Icon;
use crate::ui::{self, NO_ACTIONS};

/// The page at `/inbox`. `?entry=` names the entry that is open.
pub(crate) fn inbox_page() -> impl IntoView {
    ui::set_title(&t!("inbox"));
    let inbox = Inbox::new();
    commands::listen(inbox);

    let is_empty = Memo::new(move |_| inbox.waiting.read().is_empty());
    let body = inbox.page.show_first(move |_| {
        let draw = move || {
            if is_empty.get() {
                ui::empty(
                    Icon::Check,
                    t!("inbox-none"),
                    t!("inbox-none-help"),
                    NO_ACTIONS,
                )
            } else {
                untrack(|| panes(inbox))
            }
        };
        draw.into_any()
    });
    let settled = links::view("/conflicts?settled=true");
    view! {
        <div class="page wide inbox">
            <header class="page-head">
                <h1>{t!("inbox")}</h1>
                <div class="actions">
                    {ui::link("button quiet", settled, t!("inbox-settled"))}
                    {settings::opener()}
                </div>
            </header>
            {ui::notice::error(inbox.error)}
            {body}
        </div>
        {dialogs::slot(inbox)}
    }
}

fn panes(inbox: Inbox) -> AnyView {
    view! {
        <div class="inbox-panes">
            <section aria-label=t!("inbox-entries")>{list::list(inbox)}</section>
            <section class="inbox-detail card" tabindex="0" aria-label=t!("inbox-open-entry")>
                {detail::detail(inbox)}
            </section>
        </div>
    }
    .into_any()
}
