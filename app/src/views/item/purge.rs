//! Erasing a leaked secret from an item's whole history.

use std::time::Duration;

use leptos::prelude::*;
use pathlore_core::api::{ListPurges, PreviewPurge, Purge, PurgeItem, PurgeText};
use pathlore_core::item::{ItemId, PurgeExcerpt, PurgePreview, Purged};
use pathlore_core::t;
use web_sys::SubmitEvent;

use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::{links, router};
use crate::ui::controls::{button, modal};
use crate::ui::form::Submitter;
use crate::ui::{self, NO_ACTIONS, notice};

/// A preview searches the workspace's whole history, so it waits for a pause in the typing.
const PREVIEW_DELAY: Duration = Duration::from_millis(300);

/// The item whose dialog is open.
#[derive(Clone, Copy)]
struct OpenPurge(RwSignal<Option<ItemId>>);

/// Draws the dialog while it is open. Call this above the item's page: a purge redraws that, and
/// the dialog has to stay and show the result.
pub(super) fn provide_dialog() -> AnyView {
    let open = RwSignal::new(None);
    provide_context(OpenPurge(open));
    // The dialog links to other items.
    let id_in_address = router::id_segment();
    Effect::new(move || {
        id_in_address.read();
        open.set(None);
    });
    let draw = move || {
        let id = open.get()?;
        let on_close = Callback::new(move |()| open.set(None));
        let steps = view! { <PurgeSteps id on_close /> };
        Some(modal(t!("purge-title"), steps.into_any(), on_close))
    };
    draw.into_any()
}

/// Lists the item's earlier purges, above a button that starts another.
#[component]
pub(super) fn Purges(id: ItemId) -> impl IntoView {
    let live = LiveUpdates::get();
    let id = StoredValue::new(id);
    let list = Remote::new(move || {
        live.items.track();
        ListPurges { id: id.get_value() }
    });
    let earlier_purges = move || {
        let mut facts = Vec::new();
        for purge in &list.get()?.purges {
            facts.push((t!("info-purged"), ui::signature(&purge.stamp)));
        }
        (!facts.is_empty()).then(|| ui::facts(facts))
    };

    let OpenPurge(open) = expect_context();
    view! {
        {earlier_purges}
        {button("more administers", t!("purge"), move || open.set(Some(id.get_value())))}
    }
}

/// The form, and then what it erased.
#[component]
fn PurgeSteps(id: ItemId, on_close: Callback<()>) -> impl IntoView {
    let done = RwSignal::new(None);
    move || match done.get() {
        Some((purged, preview)) => result(&purged, &preview, on_close),
        None => view! { <PurgeForm id=id.clone() done on_close /> }.into_any(),
    }
}

#[component]
fn PurgeForm(
    id: ItemId,
    /// Gets the purge's record, and the preview that led to it.
    done: RwSignal<Option<(Purged, PurgePreview)>>,
    on_close: Callback<()>,
) -> impl IntoView {
    let id = StoredValue::new(id);
    let typed = RwSignal::new(String::new());
    let secret = Memo::new(move |_| typed.read().trim().to_owned());
    let preview = follow_preview(id, secret);
    // Only a text whose effect is on screen can be erased.
    let shown = Memo::new(move |_| {
        let answer = preview.get()?;
        let (text, preview) = answer.as_ref().as_ref()?;
        (*text == secret.get()).then(|| preview.clone())
    });

    let submitter = Submitter::new();
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let Some(preview) = shown.get_untracked() else {
            return;
        };
        let text = Some(secret.get_untracked());
        let call = PurgeItem {
            id: id.get_value(),
            body: Purge { text },
        };
        submitter.send(call, move |purged| {
            done.try_set(Some((purged, preview.clone())));
        });
    };
    let effect = move || match (shown.get(), preview.error()) {
        (Some(shown), _) => describe(&secret.read(), &shown),
        (None, Some(error)) => notice::danger(error.message, NO_ACTIONS),
        (None, None) if secret.read().is_empty() => ui::placeholder(t!("purge-preview-none")),
        (None, None) => ui::placeholder(t!("purge-searching")),
    };
    let confirm = move || {
        let button = || view! { <button class="button danger">{t!("purge-confirm")}</button> };
        is_found(&shown.get()?).then(button)
    };
    view! {
        <form on:submit=submit>
            <p>{t!("purge-help")}</p>
            <label class="field">
                <span>{t!("purge-text")}</span>
                <textarea class="code" rows="2" spellcheck="false" autofocus bind:value=typed>
                </textarea>
            </label>
            <div class="purge-effect" role="status">{effect}</div>
            {submitter.error_notice()}
            <div class="actions">
                {button("", t!("cancel"), move || on_close.run(()))}
                {confirm}
            </div>
        </form>
    }
}

/// The latest preview, with the text that it is of.
fn follow_preview(
    id: StoredValue<ItemId>,
    secret: Memo<String>,
) -> Remote<Option<(String, PurgePreview)>> {
    let settled = ui::debounced(secret.into(), |_| Some(PREVIEW_DELAY));
    Remote::loaded_by(move || {
        let text = settled.get();
        let call = PreviewPurge {
            id: id.get_value(),
            body: PurgeText { text: text.clone() },
        };
        async move {
            if text.is_empty() {
                return Ok(None);
            }
            Ok(Some((text, crate::data::send(call).await?)))
        }
    })
}

fn is_found(preview: &PurgePreview) -> bool {
    preview.revisions + preview.conflicts > 0
}

/// What erasing `secret` will do, and what it will leave.
fn describe(secret: &str, preview: &PurgePreview) -> AnyView {
    let summary = if is_found(preview) {
        t!(
            "purge-found",
            count = preview.occurrences,
            places = places(preview.revisions, preview.conflicts)
        )
    } else {
        t!("purge-nowhere")
    };
    let excerpt = |PurgeExcerpt { before, after }| {
        view! { <li>{before}<del>{secret.to_owned()}</del>{after}</li> }
    };
    let excerpts = preview.excerpts.iter().cloned().map(excerpt).collect_view();
    let removed = |pattern: &String| {
        view! { <p>{t!("purge-pattern", pattern = pattern.as_str())}</p> }
    };
    view! {
        <p><strong>{summary}</strong></p>
        <ul class="excerpts card">{excerpts}</ul>
        {preview.patterns.iter().map(removed).collect_view()}
        {other_items(preview, preview.also_in_total)}
    }
    .into_any()
}

fn result(purged: &Purged, preview: &PurgePreview, on_close: Callback<()>) -> AnyView {
    let places = places(purged.revisions, purged.conflicts);
    view! {
        <div class="purge-effect" role="alert">
            <p><strong>{t!("purge-erased", places = places)}</strong></p>
            <p>{t!("purge-rotate")}</p>
            {other_items(preview, purged.also_in.len())}
        </div>
        <div class="actions">{button("primary", t!("done"), move || on_close.run(()))}</div>
    }
    .into_any()
}

/// For example, "2 revisions and 1 conflict".
fn places(revisions: usize, conflicts: usize) -> String {
    let in_revisions = t!("purge-revisions", count = revisions);
    let in_conflicts = t!("purge-conflicts", count = conflicts);
    match (revisions, conflicts) {
        (_, 0) => in_revisions,
        (0, _) => in_conflicts,
        _ => t!(
            "purge-both",
            revisions = in_revisions,
            conflicts = in_conflicts
        ),
    }
}

/// Warns that `total` other items hold the text, and links to those that the preview names.
fn other_items(preview: &PurgePreview, total: usize) -> Option<AnyView> {
    if total == 0 {
        return None;
    }
    let mut entries = Vec::new();
    for item in &preview.also_in {
        entries.push(ui::link("", links::item(&item.id), item.title.clone()));
    }
    if total > entries.len() {
        let count = total - entries.len();
        entries.push(t!("purge-unnamed", count = count).into_any());
    }
    let entries = entries.into_iter().map(|entry| view! { <li>{entry}</li> });
    let list = view! { <ul>{entries.collect_view()}</ul> };
    Some(notice::warning(t!("purge-elsewhere", count = total), list))
}
