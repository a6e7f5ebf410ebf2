//! Holds back work that is too slow to do at every key.

use std::time::Duration;

use leptos::prelude::*;

/// Follows `text` once the typing has paused for `delay_for` it, or at once if that is `None`.
pub(crate) fn debounced(
    text: Signal<String>,
    delay_for: fn(&str) -> Option<Duration>,
) -> RwSignal<String> {
    let debounced = RwSignal::new(String::new());
    // Each run returns the timer that it started, for the next run to cancel.
    Effect::new(move |previous_timer: Option<Option<TimeoutHandle>>| {
        if let Some(timer) = previous_timer.flatten() {
            timer.clear();
        }

        let latest = text.get();
        let Some(delay) = delay_for(&latest) else {
            debounced.set(latest);
            return None;
        };
        let update = move || {
            debounced.try_set(latest);
        };
        set_timeout_with_handle(update, delay).ok()
    });
    debounced
}
