//! Items in lists.

use leptos::prelude::*;
use pathlore_core::browse::{Listing, Summary};
use pathlore_core::item::{Enforcement, ItemId, Kind, Priority};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::icon::Icon;
use super::{controls, link, path, signature, tag};
use crate::platform::links;

/// A row names this many of its item's scopes, and counts the rest.
const SCOPES_SHOWN: usize = 2;

pub(crate) fn kind_icon(kind: Kind) -> AnyView {
    let class = format!("kind {}", kind.as_str());
    view! {
        <span class=class role="img" aria-label=kind.label() title=kind.label()>
            {Icon::of(kind).view()}
        </span>
    }
    .into_any()
}

/// A tag for each thing that is unusual about an item. An ordinary item has none.
pub(crate) fn tags(item: &Summary) -> Vec<AnyView> {
    let mut tags = Vec::new();
    if item.is_proposed() {
        tags.push(super::proposal::placeholder_tag(&item.id));
    } else if item.deleted {
        tags.push(tag("danger", t!("tag-deleted")));
    }
    if item.superseded_by.is_some() {
        tags.push(tag("warning", t!("tag-superseded")));
    }
    if item.kind == Kind::Rule && item.enforcement == Enforcement::Strict {
        tags.push(tag("warning", t!("tag-strict")));
    }
    if item.priority == Priority::High {
        tags.push(tag("accent", t!("tag-high")));
    }
    tags
}

/// A link to the item that has superseded this one, if any has.
pub(crate) fn successor(item: &Summary) -> Option<AnyView> {
    let successor = item.superseded_by.as_ref()?;
    let text = t!("superseded-by", title = successor.title);
    Some(link("successor", links::item(&successor.id), text))
}

/// One row of a list: a linked title with its tags, an excerpt under it, and a footer under that.
pub(crate) struct Row {
    pub icon: AnyView,
    pub address: String,
    pub title: String,
    pub tags: Vec<AnyView>,
    pub excerpt: String,
    pub footer: Vec<AnyView>,
}

impl Row {
    /// A row that links to an item, and so far has only its title.
    pub(crate) fn new(id: &ItemId, kind: Kind, title: &str) -> Self {
        Self {
            icon: kind_icon(kind),
            address: links::item(id),
            title: title.to_owned(),
            tags: Vec::new(),
            excerpt: String::new(),
            footer: Vec::new(),
        }
    }

    /// The usual row for an item, whose footer has its scopes, its last author and its successor.
    pub(crate) fn of(item: &Summary) -> Self {
        let mut footer = Vec::new();
        for scope in item.paths.iter().take(SCOPES_SHOWN) {
            footer.push(path(scope.spelling()));
        }
        if item.paths.len() > SCOPES_SHOWN {
            let others = t!("and-more", count = item.paths.len() - SCOPES_SHOWN);
            footer.push(view! { <span>{others}</span> }.into_any());
        }
        footer.push(signature(&item.updated));
        footer.extend(successor(item));

        Self {
            tags: tags(item),
            excerpt: item.excerpt.clone(),
            footer,
            ..Self::new(&item.id, item.kind, &item.title)
        }
    }

    pub(crate) fn view(self) -> AnyView {
        let excerpt = (!self.excerpt.is_empty()).then(|| view! { <p>{self.excerpt}</p> });
        view! {
            <li class="item-row">
                {self.icon}
                <div>
                    <div class="headline">
                        <a href=self.address>{self.title}</a>
                        {self.tags}
                    </div>
                    {excerpt}
                    <div class="meta">{self.footer}</div>
                </div>
            </li>
        }
        .into_any()
    }
}

/// A card that holds `rows`, each of which is an `<li>`.
pub(crate) fn rows(rows: Vec<AnyView>) -> AnyView {
    view! { <ul class="rows card">{rows}</ul> }.into_any()
}

/// The usual row for each item, and a button that raises `limit` while the listing is incomplete.
pub(crate) fn listing(listing: &Listing, limit: RwSignal<usize>) -> AnyView {
    let shown = listing.items.iter().map(|item| Row::of(item).view());
    let more = controls::show_more(listing.total - listing.items.len(), limit);
    (rows(shown.collect()), more).into_any()
}
