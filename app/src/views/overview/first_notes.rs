//! Leads from the gaps in the knowledge to the prompt that has an agent fill them.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::cochange::{Area, Areas};
use pathlore_core::t;

use crate::data::remote::Remote;
use crate::platform::browser;
use crate::ui::controls::{button, modal};

/// What to type, after the key of the message that says where.
const COMMANDS: [(&str, &str); 2] = [
    ("first-notes-claude", "/mcp__pathlore__first_notes"),
    ("first-notes-other", "pathlore first-notes"),
];

/// A button that explains how, for as long as there is an area to write about.
pub(super) fn invitation(areas: Remote<Areas>) -> AnyView {
    let is_open = RwSignal::new(false);
    let opener = move || {
        let has_gaps = areas.get()?.areas.iter().any(Area::lacks_notes);
        has_gaps.then(|| button("more edits", t!("first-notes"), move || is_open.set(true)))
    };
    let close = Callback::new(move |()| is_open.set(false));
    let dialog = move || {
        is_open
            .get()
            .then(|| modal(t!("first-notes"), steps(), close))
    };
    (opener, dialog).into_any()
}

fn steps() -> AnyView {
    let status = RwSignal::new(String::new());
    let step = |(key, command): (&str, &'static str)| {
        let copy = move || {
            spawn_local(async move {
                let is_copied = browser::copy_to_clipboard(command).await;
                status.try_set(t!(if is_copied {
                    "secret-copied"
                } else {
                    "secret-not-copied"
                }));
            });
        };
        view! {
            <div class="field">
                <span>{t!(key)}</span>
                <div class="command">
                    <code>{command}</code>
                    {button("small", t!("secret-copy"), copy)}
                </div>
            </div>
        }
    };
    view! {
        <p>{t!("first-notes-help")}</p>
        {COMMANDS.into_iter().map(step).collect_view()}
        <p class="muted" role="status">{status}</p>
    }
    .into_any()
}
