//! A text area for Markdown, beside its preview.

use std::time::Duration;

use leptos::prelude::*;
use pathlore_core::path::WorkspacePath;
use pathlore_core::t;

use crate::ui;

/// A text of more bytes than this is too slow to lay out at every key.
const MAX_LIVE_PREVIEW_BYTES: usize = 20_000;

/// The preview of a longer text waits until the typing has paused for this long.
const PREVIEW_DELAY: Duration = Duration::from_millis(600);

/// Relative links in the preview count from `source`, the file that the text came from.
pub(crate) fn markdown(
    label: String,
    text: Signal<String>,
    on_input: Callback<String>,
    source: Option<WorkspacePath>,
) -> AnyView {
    let previewed = ui::debounced(text, |text| {
        (text.len() > MAX_LIVE_PREVIEW_BYTES).then_some(PREVIEW_DELAY)
    });
    let preview = move || {
        let previewed = previewed.read();
        if previewed.trim().is_empty() {
            view! { <p class="muted">{t!("preview-none")}</p> }.into_any()
        } else {
            ui::prose(&previewed, source.as_ref())
        }
    };
    view! {
        <div class="markdown">
            <label class="field">
                <span>{label}</span>
                <textarea
                    name="body"
                    class="code"
                    placeholder=t!("body-placeholder")
                    prop:value=text
                    on:input=move |event| on_input.run(event_target_value(&event))
                ></textarea>
            </label>
            <div class="field">
                <span>{t!("preview")}</span>
                <div class="preview" tabindex="0" role="region" aria-label=t!("preview")>
                    {preview}
                </div>
            </div>
        </div>
    }
    .into_any()
}
