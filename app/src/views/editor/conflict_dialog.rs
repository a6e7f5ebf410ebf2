//! The dialog that opens when someone else saved first. It offers four ways on: merge, keep mine,
//! copy mine and reload, or reload.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::item::{Edit, Item};
use pathlore_core::merge::Difference;
use pathlore_core::merge::conflict::{Choice, Conflict};
use pathlore_core::t;

use super::state::Editor;
use crate::platform::{browser, links};
use crate::ui::controls::{button, modal};
use crate::ui::{NO_ACTIONS, notice};
use crate::{data, ui};

/// Is open while the editor has a conflict.
#[component]
pub(super) fn ConflictDialog(editor: Editor) -> impl IntoView {
    let is_open = Memo::new(move |_| editor.conflict.read().is_some());
    move || {
        if !is_open.get() {
            return None;
        }
        let number_at_opening = editor.conflict.read_untracked().as_ref()?.current.number;
        let body = move || {
            let conflict = editor.conflict.get()?;
            let has_changed_again = conflict.current.number != number_at_opening;
            Some(view! {
                {their_change(&conflict, has_changed_again)}
                <Choices editor conflict />
            })
        };
        let on_close = Callback::new(move |()| editor.conflict.set(None));
        Some(modal(t!("collision-title"), body.into_any(), on_close))
    }
}

/// Says who saved first, and shows what they changed.
fn their_change(conflict: &Conflict, has_changed_again: bool) -> AnyView {
    let Item {
        content, updated, ..
    } = &conflict.current;
    let who = updated.who();
    let time = updated.at.ago(browser::now());
    let explanation = if content.deleted {
        t!("collision-deleted", who = who, time = time)
    } else {
        t!("collision-changed", who = who, time = time)
    };
    let warning =
        has_changed_again.then(|| notice::warning(t!("moved-again", who = who), NO_ACTIONS));
    let label = t!("their-change", who = who);
    view! {
        {warning}
        <p>{explanation}</p>
        <div class="their-change" tabindex="0" role="region" aria-label=label>
            {ui::diff::changes(&conflict.base.content, content)}
        </div>
    }
    .into_any()
}

#[component]
fn Choices(editor: Editor, conflict: Conflict) -> impl IntoView {
    let merge_help = match conflict.merged {
        Some(_) => t!("choice-merge-clean"),
        None => t!("choice-merge-overlap"),
    };
    let who = conflict.current.updated.who();
    let mut keep_mine_help = t!("choice-keep-mine-help", who = who);
    let overwrite = Difference::between(Some(&conflict.current.content), &conflict.mine.content);
    for consequence in &overwrite.consequences {
        keep_mine_help = format!("{keep_mine_help} {consequence}");
    }
    let copy_help = t!("choice-copy-help", who = who);
    let reload_help = t!("choice-reload-help", who = who);
    let merge_address = links::conflict(&conflict.id);
    let my_text = StoredValue::new(conflict.mine.content.as_copied_from(&conflict.base.content));
    let conflict = StoredValue::new(conflict);

    let resolve = move |choice| {
        let Conflict {
            id, current, draft, ..
        } = conflict.get_value();
        let call = data::conflicts::resolve(id, &current, draft, choice, Edit::default());
        editor.send(call.into());
    };
    let merge = move || editor.close(merge_address.clone());
    let keep_mine = move || resolve(Choice::KeepMine);
    let reload = move || resolve(Choice::Reload);

    let is_clipboard_refused = RwSignal::new(false);
    let copy_and_reload = move || {
        spawn_local(async move {
            let is_copied = browser::copy_to_clipboard(&my_text.get_value()).await;
            if conflict.is_disposed() {
                return;
            }
            if is_copied {
                reload();
            } else {
                is_clipboard_refused.set(true);
            }
        });
    };
    let fallback = move || {
        let is_needed = is_clipboard_refused.get();
        is_needed.then(|| copy_by_hand(my_text.get_value(), reload))
    };

    let choice = |name: String, help: String, action: Box<dyn Fn()>| {
        view! {
            <button
                type="button"
                class="choice"
                disabled=editor.is_saving
                on:click=move |_| action()
            >
                <strong>{name}</strong>
                <span>{help}</span>
            </button>
        }
    };
    view! {
        {fallback}
        <div class="choices">
            {choice(t!("choice-merge"), merge_help, Box::new(merge))}
            {choice(t!("choice-keep-mine"), keep_mine_help, Box::new(keep_mine))}
            {choice(t!("choice-copy"), copy_help, Box::new(copy_and_reload))}
            {choice(t!("choice-reload"), reload_help, Box::new(reload))}
        </div>
    }
}

/// Shows `text` for the user to copy, when the browser has refused access to the clipboard.
fn copy_by_hand(text: String, reload: impl Fn() + 'static) -> AnyView {
    let reload = button("small", t!("choice-reload-now"), reload);
    view! {
        {notice::warning(t!("clipboard-refused"), reload)}
        <textarea
            class="code"
            rows="6"
            readonly
            aria-label=t!("my-version")
            prop:value=text
        ></textarea>
    }
    .into_any()
}
