//! The structure of a page: its title, its sections, and what it shows when it is empty.

use std::cell::RefCell;

use leptos::prelude::*;
use pathlore_core::t;

use super::icon::Icon;

thread_local! {
    /// What the title is made of: the view's name, and how many entries the inbox has.
    static TITLE: RefCell<(String, usize)> = RefCell::default();
}

/// Names the view in the browser's tab and history.
pub(crate) fn set_title(name: &str) {
    TITLE.with_borrow_mut(|(own, _)| name.clone_into(own));
    show_title();
}

/// Puts the number of entries that wait before the title of every view.
pub(crate) fn set_title_count(waiting: usize) {
    TITLE.with_borrow_mut(|(_, count)| *count = waiting);
    show_title();
}

fn show_title() {
    let title = TITLE.with_borrow(|(name, count)| match count {
        0 => t!("page-title", name = name),
        _ => t!("page-title-waiting", name = name, count = *count),
    });
    document().set_title(&title);
}

/// A page of one column, with a line of help under its title. `class` is a further CSS class.
pub(crate) fn narrow_page(class: &str, title: String, help: String, body: AnyView) -> AnyView {
    view! {
        <div class=format!("page narrow {class}")>
            <header class="page-head">
                <div>
                    <h1>{title}</h1>
                    <p class="muted">{help}</p>
                </div>
            </header>
            {body}
        </div>
    }
    .into_any()
}

/// A titled block. `aside` is a count or a few words, shown beside the title.
pub(crate) fn section(title: String, aside: String, body: AnyView) -> AnyView {
    view! {
        <section class="block">
            <header>
                <h2>{title}</h2>
                <span class="muted">{aside}</span>
            </header>
            {body}
        </section>
    }
    .into_any()
}

/// Terms and their values, as a description list.
pub(crate) fn facts(facts: Vec<(String, AnyView)>) -> AnyView {
    let entry = |(term, value)| {
        view! {
            <dt>{term}</dt>
            <dd>{value}</dd>
        }
    };
    let entries = facts.into_iter().map(entry).collect_view();
    view! { <dl class="facts">{entries}</dl> }.into_any()
}

/// Fills a page that has nothing to show: says why, and offers `action` as the next step.
pub(crate) fn empty(icon: Icon, title: String, help: String, action: impl IntoAny) -> AnyView {
    let action = action.into_any();
    view! {
        <div class="empty">
            {icon.view()}
            <h3>{title}</h3>
            <p>{help}</p>
            {action}
        </div>
    }
    .into_any()
}

/// Fills a section that has nothing to show.
pub(crate) fn placeholder(text: String) -> AnyView {
    view! { <p class="placeholder">{text}</p> }.into_any()
}
