//! Pieces of text: labels, links, times, authors and rendered Markdown.

use leptos::prelude::*;
use pathlore_core::api::Status;
use pathlore_core::item::{Content, Origin, Stamp};
use pathlore_core::path::WorkspacePath;
use pathlore_core::spelled::Spelled;
use pathlore_core::text::markdown;
use pathlore_core::time::Timestamp;

use super::icon::Icon;
use crate::data::remote::Remote;
use crate::platform::{browser, links};

/// The length to which a commit's id is cut.
const SHORT_COMMIT_LENGTH: usize = 8;

pub(crate) fn span(class: &'static str, text: String) -> AnyView {
    view! { <span class=class>{text}</span> }.into_any()
}

/// Styles the parts of a message that are between backticks, such as commands and paths.
pub(crate) fn with_code_spans(message: &str) -> Vec<AnyView> {
    let mut spans = Vec::new();
    for (index, text) in message.split('`').enumerate() {
        let class = if index % 2 == 1 { "code" } else { "" };
        spans.push(span(class, text.to_owned()));
    }
    spans
}

pub(crate) fn link(class: &'static str, address: String, text: String) -> AnyView {
    view! { <a class=class href=address>{text}</a> }.into_any()
}

/// A small label. `class` gives it a colour: `accent`, `success`, `warning`, `danger`, or `""` for
/// grey.
pub(crate) fn tag(class: &'static str, text: String) -> AnyView {
    view! { <span class=format!("tag {class}")>{text}</span> }.into_any()
}

/// A commit's id, shortened. It links to the commit's page if the repository is on a known forge.
pub(crate) fn commit(id: &str) -> AnyView {
    let status = use_context::<Remote<Status>>();
    let address = untrack(|| status?.get()?.git.as_ref()?.forge.as_ref()?.commit_url(id));
    let short: String = id.chars().take(SHORT_COMMIT_LENGTH).collect();
    view! { <a class="commit" href=address target="_blank" rel="noreferrer">{short}</a> }.into_any()
}

/// A time such as "3 days ago", with the exact time as its tooltip.
pub(crate) fn time(at: Timestamp) -> AnyView {
    view! {
        <time datetime=at.to_string() title=at.to_string()>
            {at.ago(browser::now())}
        </time>
    }
    .into_any()
}

/// Who made a change and when, with an icon that tells people from agents and imports.
pub(crate) fn signature(stamp: &Stamp) -> AnyView {
    let icon = match stamp.origin {
        Origin::Person => Icon::Person,
        Origin::Agent => Icon::Agent,
        Origin::Import => Icon::Download,
        Origin::System => Icon::Logo,
    };
    view! {
        <span class="signature" title=stamp.origin.label()>
            {icon.view()}
            <span>{stamp.who()}</span>
            {time(stamp.at)}
        </span>
    }
    .into_any()
}

/// Renders Markdown. Relative links count from `source`, the file that the text came from.
pub(crate) fn prose(markdown: &str, source: Option<&WorkspacePath>) -> AnyView {
    let html = markdown::to_html_linking(markdown, &|link| links::markdown_target(link, source));
    view! { <div class="prose" inner_html=html></div> }.into_any()
}

/// The file in the checkout that an item was imported from.
pub(crate) fn source_file(content: &Content) -> Option<WorkspacePath> {
    content.source.as_ref()?["file"].as_str()?.parse().ok()
}
