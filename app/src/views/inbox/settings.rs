//! The workspace's settings, which decide what comes into the inbox.

use leptos::prelude::*;
use pathlore_core::api::{ChangeSettings, ReadSettings};
use pathlore_core::settings::{AgentWrites, Settings, SettingsChange, Switch};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::ui::controls::{button, modal, options, select};
use crate::ui::form::Submitter;

/// A button for admins, and the dialog that it opens.
pub(super) fn opener() -> AnyView {
    let is_open = RwSignal::new(false);
    let close = Callback::new(move |()| is_open.set(false));
    let dialog = move || {
        let draw = || modal(t!("inbox-settings"), untrack(body), close);
        is_open.get().then(draw)
    };
    let open = move || is_open.set(true);
    (button("administers", t!("inbox-settings"), open), dialog).into_any()
}

fn body() -> AnyView {
    let live = LiveUpdates::get();
    let submitter = Submitter::new();
    let settings = Remote::new(move || {
        live.settings.track();
        ReadSettings {}
    });
    let fields = settings.show(move |settings| {
        // A change that was refused must not stay on show.
        submitter.track_errors();
        fields(settings, submitter)
    });
    (submitter.error_notice(), fields).into_any()
}

fn fields(settings: &Settings, submitter: Submitter) -> AnyView {
    let change = move |body| submitter.send(ChangeSettings { body }, |_| {});
    let agent_writes = select(
        t!("setting-agent-writes"),
        options::<AgentWrites>(),
        Signal::stored(settings.agent_writes.as_str().to_owned()),
        Callback::new(move |value: String| {
            change(SettingsChange {
                agent_writes: AgentWrites::from_spelling(&value),
                ..SettingsChange::default()
            });
        }),
    );
    let capture = select(
        t!("setting-capture"),
        options::<Switch>(),
        Signal::stored(settings.capture.as_str().to_owned()),
        Callback::new(move |value: String| {
            change(SettingsChange {
                capture: Switch::from_spelling(&value),
                ..SettingsChange::default()
            });
        }),
    );
    let usage = select(
        t!("setting-usage"),
        options::<Switch>(),
        Signal::stored(settings.usage.as_str().to_owned()),
        Callback::new(move |value: String| {
            change(SettingsChange {
                usage: Switch::from_spelling(&value),
                ..SettingsChange::default()
            });
        }),
    );
    view! {
        <div class="setting">{agent_writes} <small>{t!("setting-agent-writes-help")}</small></div>
        <div class="setting">{capture} <small>{t!("setting-capture-help")}</small></div>
        <div class="setting">{usage} <small>{t!("setting-usage-help")}</small></div>
    }
    .into_any()
}
