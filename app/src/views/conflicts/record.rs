//! The record of a conflict: whose item it is, what each side changed, and how it was resolved.

use leptos::prelude::*;
use pathlore_core::browse::SideNames;
use pathlore_core::item::{Item, Mention};
use pathlore_core::merge::conflict::{Choice, Conflict};
use pathlore_core::t;

use crate::platform::{browser, links};
use crate::ui::{self, items, notice, proposal};

/// The page of a conflict or a proposal that has been settled.
pub(super) fn settled_page(conflict: &Conflict) -> AnyView {
    let Conflict {
        base,
        current,
        mine,
        ..
    } = conflict;
    let sides = if conflict.proposal {
        let old = (!base.is_placeholder()).then_some(&base.content);
        let difference = proposal::difference(old, &mine.content);
        let as_made = ui::section(t!("proposal-as-made"), String::new(), difference);
        (proposal::request(base, mine), as_made).into_any()
    } else {
        view! {
            <div class="columns">
                <div>{changes_section("side-saved", base, current)}</div>
                <div>{changes_section("side-refused", base, mine)}</div>
            </div>
        }
        .into_any()
    };
    view! {
        <div class="page">
            {heading(&current.mention(), ().into_any())}
            {outcome_notice(conflict)}
            {sides}
            {attempts(conflict)}
        </div>
    }
    .into_any()
}

/// Says who chose what, and links to the revision that came of it.
fn outcome_notice(conflict: &Conflict) -> Option<AnyView> {
    let resolution = conflict.resolution.as_ref()?;
    let key = if conflict.proposal {
        "proposal-closed"
    } else {
        "settled-notice"
    };
    let outcome = t!(
        key,
        choice = conflict.outcome_label(resolution),
        who = resolution.stamp.who(),
        time = resolution.stamp.at.ago(browser::now())
    );

    let base = &conflict.base;
    let was_turned_down = conflict.proposal && resolution.choice == Choice::Reload;
    let see_result = (!was_turned_down).then(|| {
        let address = links::comparison(&base.id, base.number, resolution.number);
        ui::link(
            "button small",
            address,
            t!("see-result", number = resolution.number),
        )
    });
    Some(notice::info(outcome, see_result))
}

/// The top of a conflict's page, which links to the item.
pub(super) fn heading(item: &Mention, actions: AnyView) -> AnyView {
    view! {
        <header class="page-head">
            <div>
                <nav class="crumbs" aria-label=t!("crumbs-label")>
                    <a href=links::view("/conflicts")>{t!("conflicts")}</a>
                </nav>
                <h1>
                    {items::kind_icon(item.kind)}
                    {ui::link("quiet", links::item(&item.id), item.title.clone())}
                </h1>
            </div>
            <div class="actions edits">{actions}</div>
        </header>
    }
    .into_any()
}

/// A section for each other text that was refused in the course of the conflict.
pub(super) fn attempts(conflict: &Conflict) -> Vec<AnyView> {
    let section = |attempt| changes_section("side-attempt", &conflict.base, attempt);
    conflict.attempts.iter().map(section).collect()
}

/// What `version` changed in `base`. The message `title_key` is given the version's author.
fn changes_section(title_key: &str, base: &Item, version: &Item) -> AnyView {
    ui::section(
        t!(title_key, who = SideNames::name_of(version)),
        version.updated.at.ago(browser::now()),
        ui::diff::changes(&base.content, &version.content),
    )
}
