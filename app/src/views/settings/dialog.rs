//! The dialogs that show a new secret, and that ask before a change.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::t;

use super::page::{Confirmation, Dialog, Page, Secret};
use crate::platform::browser;
use crate::ui::controls::{button, modal};

/// Draws whichever dialog is open.
pub(super) fn outlet(page: Page) -> AnyView {
    let draw = move || {
        page.dialog.get().map(|dialog| match dialog {
            Dialog::Secret(secret) => secret_dialog(page, secret),
            Dialog::Confirmation(confirmation) => confirmation_dialog(page, confirmation),
        })
    };
    draw.into_any()
}

fn secret_dialog(page: Page, secret: Secret) -> AnyView {
    let Secret { title, help, value } = secret;
    // The secret cannot be shown again, so a stray click must not close the dialog.
    let code = view! { <code class="secret" data-keep-open="">{value.clone()}</code> }.into_any();

    let copy_status = RwSignal::new(String::new());
    let copy = move || spawn_local(copy_and_report(value.clone(), copy_status));
    let actions = vec![
        view! { <span class="muted" role="status">{move || copy_status.get()}</span> }.into_any(),
        button("", t!("done"), move || page.close_dialog()),
        button("primary", t!("secret-copy"), copy),
    ];
    frame(page, title, help, Some(code), actions)
}

async fn copy_and_report(text: String, status: RwSignal<String>) {
    if browser::copy_to_clipboard(&text).await {
        status.set(t!("secret-copied"));
    } else {
        status.set(t!("secret-not-copied"));
    }
}

fn confirmation_dialog(page: Page, confirmation: Confirmation) -> AnyView {
    let Confirmation {
        verb,
        question,
        help,
        call,
    } = confirmation;
    let agree = move || {
        page.send(call.clone());
        page.close_dialog();
    };
    let actions = vec![
        button("", t!("cancel"), move || page.close_dialog()),
        button("danger", verb, agree),
    ];
    frame(page, question, help, None, actions)
}

fn frame(
    page: Page,
    title: String,
    help: String,
    content: Option<AnyView>,
    actions: Vec<AnyView>,
) -> AnyView {
    let body = view! {
        <p class="muted">{help}</p>
        {content}
        <div class="actions">{actions}</div>
    };
    modal(
        title,
        body.into_any(),
        Callback::new(move |()| page.close_dialog()),
    )
}
