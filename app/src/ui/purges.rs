//! What a page says when a secret was erased from the item that its unsaved text belongs to.

use leptos::prelude::*;
use pathlore_core::t;

use super::controls::button;
use super::icon::Icon;
use super::notice;

/// Says that the secret has been taken out of the unsaved text too.
pub(crate) fn erased_notice() -> AnyView {
    notice::urgent_warning(t!("erased-here-too"))
}

/// Stands in for unsaved text that may still hold the secret, until its author has chosen.
pub(crate) fn question(on_show: impl Fn() + 'static, on_discard: impl Fn() + 'static) -> AnyView {
    let show = button("primary", t!("erased-show"), on_show);
    let discard = button("", t!("erased-discard"), on_discard);
    let actions = view! { <div class="actions">{discard}{show}</div> };
    let question = super::empty(Icon::Key, t!("erased-title"), t!("erased-help"), actions);
    view! { <div role="alert">{question}</div> }.into_any()
}
