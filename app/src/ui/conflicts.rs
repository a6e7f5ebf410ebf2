//! Conflicts and proposals in lists.

use leptos::prelude::*;
use pathlore_core::item::Item;
use pathlore_core::merge::ProposalKind;
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::{items, proposal, signature, tag};
use crate::platform::links;

/// One row of a list, which links to the conflict's page.
pub(crate) fn row(conflict: &Conflict) -> AnyView {
    let content = &conflict.current.content;
    // A proposal lost no race, so there is no other save to name.
    let authors = if conflict.proposal {
        vec![proposal::request(&conflict.base, &conflict.mine)]
    } else {
        vec![
            author(t!("row-refused"), &conflict.mine),
            author(t!("row-saved"), &conflict.current),
        ]
    };

    view! {
        <li>
            <a class="item-row conflict-row" href=links::conflict(&conflict.id)>
                {items::kind_icon(content.kind)}
                <div>
                    <div class="headline">
                        <strong>{content.title.clone()}</strong>
                    </div>
                    <div class="meta">{authors}</div>
                </div>
                {status_tag(conflict)}
            </a>
        </li>
    }
    .into_any()
}

fn author(label: String, version: &Item) -> AnyView {
    view! { <span class="side">{label} {signature(&version.updated)}</span> }.into_any()
}

fn status_tag(conflict: &Conflict) -> AnyView {
    if let Some(resolution) = &conflict.resolution {
        let choice = conflict.outcome_label(resolution);
        let who = resolution.stamp.who();
        tag("", t!("settled-by", choice = choice, who = who))
    } else if conflict.proposal {
        let kind = ProposalKind::of(&conflict.base, &conflict.mine.content);
        tag("accent", kind.label())
    } else if conflict.merged.is_some() {
        tag("success", t!("merges-cleanly"))
    } else {
        tag("warning", t!("edits-overlap"))
    }
}
