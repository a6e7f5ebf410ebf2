//! The page that a one-time link opens, to create an account, join a workspace or set a password.

use leptos::prelude::*;
use pathlore_core::api::{
    Join, JoinWithLink, LinkSecret, Offer, ProviderSignIn, ReadOffer, Session,
};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::team::Purpose;

use super::{card, destination};
use crate::data::remote::Remote;
use crate::platform::{browser, links};
use crate::ui::form::{FormValues, Submitter, input};
use crate::ui::{self, provider};

/// The link's secret is the part of the address after `#`.
pub(crate) fn join(session: Remote<Session>) -> AnyView {
    let fragment = window().location().hash().unwrap_or_default();
    let secret = fragment.trim_start_matches('#').to_owned();
    // Pasting another link changes only the part after `#`, which does not load the page again.
    window_event_listener_untyped("hashchange", |_| browser::reload());

    let read_offer = ReadOffer {
        body: LinkSecret {
            link: secret.clone(),
        },
    };
    let offer: Remote<Offer> = Remote::new(move || read_offer.clone());

    let draw = move || {
        let signed_in_as = session.get().map(|session| session.user.name.clone());
        if let Some(error) = offer.error()
            && error.is_refusal
        {
            let home = ui::link("button", "/".to_owned(), t!("sign-in"));
            return card(t!("link-unusable"), error.message, vec![home]);
        }

        let secret = secret.clone();
        offer.show(move |offer| offer_card(offer, &secret, signed_in_as.as_deref()))
    };
    draw.into_any()
}

/// Says what the link would do, and offers the ways to accept it.
fn offer_card(offer: &Offer, secret: &str, signed_in_as: Option<&str>) -> AnyView {
    let purpose = offer.purpose;
    let help = t!(
        &format!("join-help.{}", purpose.as_str()),
        name = offer.name.clone().unwrap_or_default(),
        role = offer.role.unwrap_or_default().label()
    );
    let next = match &offer.workspace {
        Some(id) => links::workspace(id),
        None => "/".to_owned(),
    };

    let submitter = Submitter::new();
    let form = |fields, verb| join_form(submitter, fields, verb, secret.to_owned(), next.clone());
    let mut body = vec![submitter.error_notice()];

    // Someone who is signed in accepts an invitation with one click.
    if purpose == Purpose::Invitation
        && let Some(name) = signed_in_as
    {
        body.push(form(Vec::new(), t!("join-as", name = name)));
        return card(purpose.label(), help, body);
    }

    let password = input(
        t!("password"),
        "password",
        "new-password",
        t!("password-hint"),
    );
    if purpose == Purpose::Reset {
        body.push(form(vec![password], t!("password-set")));
    } else {
        let name = input(
            t!("account-name"),
            "name",
            "username",
            t!("account-name-hint"),
        );
        body.push(form(vec![name, password], t!("account-create")));
    }

    let methods = provider::sign_in_methods();
    let through_provider = ProviderSignIn {
        link: Some(secret.to_owned()),
        connect: false,
        next: Some(next),
    };
    body.push(provider::button(
        methods,
        submitter,
        "provider-continue",
        through_provider,
    ));
    if purpose == Purpose::Invitation {
        let sign_in = ui::link("", destination::sign_in_address(), t!("sign-in"));
        body.push(view! { <small>{t!("join-has-account")} " " {sign_in}</small> }.into_any());
    }
    card(purpose.label(), help, body)
}

/// A form that uses the link, with the name and password in `fields` if any, and then loads `next`.
fn join_form(
    submitter: Submitter,
    fields: Vec<AnyView>,
    verb: String,
    secret: String,
    next: String,
) -> AnyView {
    let build_call = move |values: FormValues| JoinWithLink {
        body: Join {
            link: secret.clone(),
            name: values.get("name"),
            password: values.optional("password"),
        },
    };
    submitter.form(fields, verb, build_call, move |_| browser::load_page(&next))
}
