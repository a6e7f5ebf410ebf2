//! Draws data from the server, with the loading and error states that all views share.

use leptos::prelude::*;
use pathlore_core::api::ErrorCode;
use pathlore_core::t;

use super::controls::button;
use super::icon::Icon;
use crate::data::call::CallError;
use crate::data::remote::Remote;
use crate::platform::links;

/// A reactive view. Boxing gives all of them one type, which keeps the download small.
type BoxedView = Box<dyn Fn() -> AnyView + Send>;

impl<T: Send + Sync + 'static> Remote<T> {
    /// Draws the value with `render`, and again whenever it changes.
    pub(crate) fn show(self, render: impl Fn(&T) -> AnyView + Send + 'static) -> AnyView {
        let draw: BoxedView = Box::new(move || match self.state() {
            Some(Ok(value)) => render(&value),
            Some(Err(error)) => failure(error, self.retry_trigger()),
            None => skeleton(),
        });
        draw.into_any()
    }

    /// Draws only the first value that arrives. Use this for a view with state of its own, such as
    /// the editor, which a refresh must not reset.
    pub(crate) fn show_first(self, render: impl Fn(&T) -> AnyView + Send + 'static) -> AnyView {
        // One memo covers loading, failed and loaded. A view that also tracked the value would miss
        // a change to the value that left this memo as it was.
        let progress = Memo::new(move |previous| match previous {
            Some(Some(Ok(()))) => Some(Ok(())),
            _ => self.state().map(|result| result.map(drop)),
        });
        let draw: BoxedView = Box::new(move || match progress.get() {
            Some(Ok(())) => untrack(|| self.get().map_or_else(skeleton, |value| render(&value))),
            Some(Err(error)) => failure(error, self.retry_trigger()),
            None => skeleton(),
        });
        draw.into_any()
    }
}

/// Grey bars that stand in for content while it loads.
pub(crate) fn skeleton() -> AnyView {
    view! {
        <div class="skeleton" role="status" aria-label=t!("loading")>
            <i></i>
            <i></i>
            <i></i>
        </div>
    }
    .into_any()
}

/// Explains a failed request, and offers a way on.
fn failure(error: CallError, retry: Trigger) -> AnyView {
    let (title, action) = if error.is(ErrorCode::NotFound) {
        let home = super::link("button", links::view("/"), t!("overview"));
        (t!("not-found"), home)
    } else {
        let try_again = button("", t!("try-again"), move || retry.notify());
        (t!("load-failed"), try_again)
    };
    view! {
        <div class="empty" role="alert">
            {Icon::Alert.view()}
            <h3>{title}</h3>
            <p class="sentence">{super::with_code_spans(&error.message)}</p>
            {action}
        </div>
    }
    .into_any()
}

/// While `next_cursor` has a value, shows a button that is replaced by `draw_page` when pressed.
pub(crate) fn next_page(
    next_cursor: impl Fn() -> Option<String> + Send + Sync + 'static,
    draw_page: impl Fn(String) -> AnyView + Send + 'static,
) -> AnyView {
    let next_cursor = Memo::new(move |_| next_cursor());
    let is_wanted = RwSignal::new(false);
    let draw = move || {
        let cursor = next_cursor.get()?;
        if is_wanted.get() {
            Some(draw_page(cursor))
        } else {
            Some(button("more", t!("show-older"), move || {
                is_wanted.set(true)
            }))
        }
    };
    draw.into_any()
}
