//! The pages for someone who is not signed in yet: signing in, and following a one-time link.

mod destination;
mod join;

use leptos::prelude::*;
use pathlore_core::api::{ErrorCode, ProviderSignIn, SignIn, SignInMethods, SignInWithPassword};
use pathlore_core::t;

pub(crate) use self::join::join;
use crate::data::remote::Remote;
use crate::platform::browser;
use crate::ui::form::{FormValues, Submitter, input};
use crate::ui::icon::Icon;
use crate::ui::{self, NO_ACTIONS, notice, provider};

/// The error codes of a failed sign-in through the provider that have a message of their own.
const EXPLAINED_REFUSALS: [&str; 3] = ["no_account", "link_gone", "taken"];

/// The sign-in page: with a password on a team server, and with a token on a local one.
pub(crate) fn sign_in() -> AnyView {
    let methods = provider::sign_in_methods();
    let draw = move || match methods.error() {
        // A local server refuses every call that lacks its token, even this one.
        Some(error) if error.is(ErrorCode::Unauthenticated) => token_card(),
        _ => methods.show(move |_| view! { <PasswordCard methods /> }.into_any()),
    };
    draw.into_any()
}

/// The browser itself submits this form, by loading the page again with `?token=`.
fn token_card() -> AnyView {
    let mut body = Vec::new();
    if browser::address().contains("token=") {
        body.push(notice::danger(t!("sign-in-refused"), NO_ACTIONS));
    }

    // A form replaces the query of the address, so it has to bring that along.
    let hidden = |(name, value)| view! { <input type="hidden" name=name value=value /> };
    let form = view! {
        <form class="short-form" method="get">
            {destination::parameters().into_iter().map(hidden).collect_view()}
            {input(t!("sign-in-token"), "token", "current-password", String::new())}
            <button class="button primary">{t!("sign-in")}</button>
        </form>
    };
    body.push(form.into_any());
    card(t!("sign-in-title"), t!("sign-in-help"), body)
}

#[component]
fn PasswordCard(methods: Remote<SignInMethods>) -> impl IntoView {
    let submitter = Submitter::new();
    let address = browser::address();
    let next = destination::destination();

    let through_provider = ProviderSignIn {
        link: None,
        connect: false,
        next: Some(next.clone()),
    };
    let fields = vec![
        input(t!("account-name"), "name", "username", String::new()),
        input(
            t!("password"),
            "password",
            "current-password",
            String::new(),
        ),
    ];
    let build_call = |values: FormValues| SignInWithPassword {
        body: SignIn {
            name: values.get("name"),
            password: values.get("password"),
        },
    };
    let go_on = move |_| browser::load_page(&next);

    let body = vec![
        provider_refusal(&address).into_any(),
        submitter.error_notice(),
        submitter.form(fields, t!("sign-in"), build_call, go_on),
        provider::button(methods, submitter, "provider-continue", through_provider),
    ];
    card(t!("sign-in-title"), t!("sign-in-team-help"), body)
}

/// Explains why signing in through the provider failed, if that is what led to `address`.
fn provider_refusal(address: &str) -> Option<AnyView> {
    let code = address.strip_prefix("/sign-in?refused=")?;
    let reason = if EXPLAINED_REFUSALS.contains(&code) {
        code
    } else {
        "provider"
    };
    Some(notice::danger(
        t!(&format!("provider-refused.{reason}")),
        NO_ACTIONS,
    ))
}

/// A whole page that holds one card, under the logo.
fn card(title: String, help: String, body: Vec<AnyView>) -> AnyView {
    ui::set_title(&title);
    view! {
        <main class="sign-in">
            <div class="card">
                <span class="logo">{Icon::Logo.view()}</span>
                <h1>{title}</h1>
                <p class="sentence">{help}</p>
                {body}
            </div>
        </main>
    }
    .into_any()
}
