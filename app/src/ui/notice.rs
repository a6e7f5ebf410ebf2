//! A banner with one sentence, and any buttons that go with it.

use leptos::html::Div;
use leptos::prelude::*;
use pathlore_core::t;

use super::NO_ACTIONS;
use super::controls::icon_button;
use super::icon::Icon;

/// Something that is good to know. A screen reader waits for a pause before announcing it.
pub(crate) fn info(text: String, actions: impl IntoAny) -> AnyView {
    notice("notice info", "status", text, actions.into_any())
}

/// Something that the user has just done.
pub(crate) fn done(text: String, actions: impl IntoAny) -> AnyView {
    with_icon(
        Icon::Check,
        "notice info",
        "status",
        text,
        actions.into_any(),
    )
}

/// Something that the user should consider before going on.
pub(crate) fn warning(text: String, actions: impl IntoAny) -> AnyView {
    notice("notice warning", "alert", text, actions.into_any())
}

/// A warning that must be seen now, wherever the page is scrolled to.
pub(crate) fn urgent_warning(text: String) -> AnyView {
    in_view(warning(text, NO_ACTIONS))
}

/// Something that has failed. It is seen wherever the page is scrolled to.
pub(crate) fn danger(text: String, actions: impl IntoAny) -> AnyView {
    in_view(notice("notice danger", "alert", text, actions.into_any()))
}

/// Shows `message` as a failure whenever there is one.
pub(crate) fn error(message: RwSignal<Option<String>>) -> AnyView {
    let draw = move || Some(danger(message.get()?, NO_ACTIONS));
    draw.into_any()
}

/// Draws `notice` in its place. If that is off screen, the notice floats at the top of the window
/// until it is closed. Scrolling to it would lose the user's place in a long list or text.
fn in_view(notice: AnyView) -> AnyView {
    let frame = NodeRef::<Div>::new();
    let is_floating = RwSignal::new(false);
    Effect::new(move || {
        let Some(element) = frame.get() else {
            return;
        };
        // By the next frame, the page has been laid out.
        request_animation_frame(move || {
            let place = element.get_bounding_client_rect();
            let height = window().inner_height().ok().and_then(|h| h.as_f64());
            if place.top() < 0.0 || height.is_some_and(|height| place.bottom() > height) {
                is_floating.try_set(true);
            }
        });
    });
    let close = move || {
        let button = || icon_button(Icon::Close, t!("close"), move || is_floating.set(false));
        is_floating.get().then(button)
    };
    view! {
        <div node_ref=frame class="in-view" class:floating=is_floating>{notice}{close}</div>
    }
    .into_any()
}

fn notice(class: &'static str, role: &'static str, text: String, actions: AnyView) -> AnyView {
    with_icon(Icon::Alert, class, role, text, actions)
}

fn with_icon(
    icon: Icon,
    class: &'static str,
    role: &'static str,
    text: String,
    actions: AnyView,
) -> AnyView {
    view! {
        <div class=class role=role>
            {icon.view()}
            <p class="sentence">{text}</p>
            {actions}
        </div>
    }
    .into_any()
}
