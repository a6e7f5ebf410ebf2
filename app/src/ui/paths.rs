//! Paths in the workspace, as text, links and breadcrumbs.

use leptos::prelude::*;
use pathlore_core::path::{WorkspacePath, short_names};
use pathlore_core::t;

use crate::platform::links;

/// A path with its name in bold. The folder is dimmed, and is cut first when space is short.
pub(crate) fn path(path: &WorkspacePath) -> AnyView {
    let text = match path.as_str() {
        "/" => t!("whole-workspace"),
        "/*" => t!("top-level-files"),
        _ => path.relative().to_owned(),
    };
    named(path, &text)
}

/// Draws `text`, which is `path` or a shorter form of it.
pub(crate) fn named(path: &WorkspacePath, text: &str) -> AnyView {
    // The name of `src/api/*` is `api/*`, since `*` alone would say nothing.
    let last_slash = text.trim_end_matches("/*").rfind('/');
    let (folder, name) = text.split_at(last_slash.map_or(0, |slash| slash + 1));
    view! {
        <span class="path" title=path.to_string()>
            <span>{folder.to_owned()}</span>
            <b>{name.to_owned()}</b>
        </span>
    }
    .into_any()
}

/// Two paths, one above the other, each cut to what tells it from the other and from `rivals`.
pub(crate) fn path_pair(
    a: &WorkspacePath,
    b: &WorkspacePath,
    rivals: &[&WorkspacePath],
) -> AnyView {
    let names = short_names(&[&[a, b], rivals].concat());
    let lines = [a, b]
        .into_iter()
        .zip(names)
        .map(|(path, name)| named(path, &name));
    lines.collect::<Vec<_>>().into_any()
}

/// A path that links to its page.
pub(crate) fn path_link(target: &WorkspacePath) -> AnyView {
    view! { <a class="quiet" href=links::place(target)>{path(target)}</a> }.into_any()
}

/// A link to each folder from the root down to `folder`.
pub(crate) fn breadcrumbs(folder: &WorkspacePath) -> AnyView {
    let mut crumbs = Vec::new();
    for depth in 0..=folder.depth() {
        let ancestor = folder.truncated(depth);
        let name = if ancestor.is_root() {
            t!("knowledge")
        } else {
            ancestor.name().to_owned()
        };
        crumbs.push(view! { <a href=links::place(&ancestor)>{name}</a> });
    }
    view! { <nav class="crumbs" aria-label=t!("crumbs-label")>{crumbs}</nav> }.into_any()
}
