//! The address that someone asked for before they had to sign in.

use leptos::prelude::window;
use pathlore_core::team::return_address;

use crate::platform::{browser, links, router};
use crate::ui::provider;

/// The sign-in page's own address, which leads on to the current one.
///
/// A one-time link's secret stays after the `#`, so that it reaches no server's log.
pub(super) fn sign_in_address() -> String {
    let next = links::encode(&browser::address());
    format!("/sign-in?next={next}{}", fragment())
}

/// Where to go after signing in. It is always on this server.
pub(super) fn destination() -> String {
    let address = browser::address();
    let Some(search) = address.strip_prefix("/sign-in?") else {
        return return_address(&address);
    };
    let wanted = match router::values_of("next", search).into_iter().next() {
        Some(next) => next + &fragment(),
        // The provider has sent the browser back with a refusal.
        None => provider::last_destination().unwrap_or_default(),
    };
    return_address(&wanted)
}

/// The parameters of the current address, other than a local server's token.
pub(super) fn parameters() -> Vec<(String, String)> {
    let address = browser::address();
    let search = address.split_once('?').map_or("", |(_, search)| search);
    let mut pairs: Vec<(String, String)> = serde_html_form::from_str(search).unwrap_or_default();
    pairs.retain(|(name, _)| name != "token");
    pairs
}

fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}
