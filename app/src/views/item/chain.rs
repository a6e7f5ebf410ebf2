//! The decisions that an item has replaced, and those that have replaced it.

use leptos::prelude::*;
use pathlore_core::browse::{ChainLink, Succession};
use pathlore_core::item::ItemId;
use pathlore_core::t;

use crate::data::remote::Remote;
use crate::platform::links;
use crate::ui;

/// The chain through the item `id`, newest first. Draws nothing if there is none.
pub(super) fn panel(id: ItemId, succession: Remote<Succession>) -> AnyView {
    let draw = move || {
        let succession = succession.get().filter(|found| !found.chain.is_empty())?;
        let mut steps = Vec::new();
        for (position, link) in succession.chain.iter().rev().enumerate() {
            steps.push(step(link, link.id == id, position == 0));
        }
        let list = view! { <ol class="chain card">{steps}</ol> }.into_any();
        Some(ui::section(t!("chain"), t!("chain-aside"), list))
    };
    draw.into_any()
}

fn step(link: &ChainLink, is_this_item: bool, is_current: bool) -> AnyView {
    view! {
        <li class:current=is_current>
            <a href=links::item(&link.id) aria-current=is_this_item.then_some("page")>
                {link.title.clone()}
            </a>
            {is_current.then(|| ui::tag("success", t!("chain-current")))}
            <div>{ui::signature(&link.created)}</div>
        </li>
    }
    .into_any()
}
