//! The list of suggestions under a search box. Paths have a box of their own, in `path_picker`.

use leptos::prelude::*;

/// The list under a search box, or `None` if it would be empty.
pub(super) fn suggestions(entries: Vec<AnyView>) -> Option<AnyView> {
    if entries.is_empty() {
        return None;
    }
    Some(view! { <ul class="card">{entries}</ul> }.into_any())
}

/// One entry of [`suggestions`].
pub(super) fn suggestion(content: AnyView, on_click: Box<dyn Fn()>) -> AnyView {
    // Safari gives a pressed button no focus. The search box must keep it, or the list would close
    // before the click lands.
    let keep_focus = |event: web_sys::MouseEvent| event.prevent_default();
    view! {
        <li>
            <button type="button" on:mousedown=keep_focus on:click=move |_| on_click()>
                {content}
            </button>
        </li>
    }
    .into_any()
}
