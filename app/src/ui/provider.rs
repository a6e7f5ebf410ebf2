//! The button that signs in through the server's OpenID Connect provider.

use leptos::prelude::*;
use pathlore_core::api::{
    Address, ListSignInMethods, ProviderSignIn, SignInMethods, StartProviderSignIn,
};
use pathlore_core::t;

use super::controls;
use super::form::Submitter;
use crate::data::remote::Remote;
use crate::platform::browser;
use crate::platform::storage::WebStorage;

/// The name under which a tab remembers where it was going when it left for the provider.
const DESTINATION: &str = "/sign-in-destination";

/// Asks the server which ways of signing in it offers.
pub(crate) fn sign_in_methods() -> Remote<SignInMethods> {
    Remote::new(|| ListSignInMethods {})
}

/// Draws nothing unless the server has a provider. `label_key` is the button's key in the
/// catalogue.
pub(crate) fn button(
    methods: Remote<SignInMethods>,
    submitter: Submitter,
    label_key: &'static str,
    sign_in: ProviderSignIn,
) -> AnyView {
    let draw = move || {
        let provider = methods.get()?.provider.clone()?;
        let call = StartProviderSignIn {
            body: sign_in.clone(),
        };
        let start = move || {
            WebStorage::Session.save(DESTINATION, &call.body.next);
            submitter.send(call.clone(), leave_for_provider);
        };
        let label = t!(label_key, provider = provider);
        Some(controls::button("provider", label, start))
    };
    draw.into_any()
}

/// Where this tab's last sign-in through the provider was to lead, for another try after a refusal.
pub(crate) fn last_destination() -> Option<String> {
    WebStorage::Session.load(DESTINATION)
}

fn leave_for_provider(address: Address) {
    browser::load_page(&address.url);
}
