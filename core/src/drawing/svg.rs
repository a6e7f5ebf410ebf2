//! The pieces of SVG that all layouts share.

use crate::cochange::{Link, Node};
use crate::spelled::Spelled;
use crate::t;

/// Makes `text` safe as XML content and inside double quotes. Characters that XML cannot
/// represent, such as control characters, become the replacement character.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\u{FFFE}' | '\u{FFFF}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ if c.is_control() => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Wraps a node's shapes in a focusable group, with a title for tooltips and screen readers.
pub(super) fn node_group(index: usize, node: &Node, shapes: &str) -> String {
    let known = if node.items > 0 { " known" } else { "" };
    let title = escape(&t!(
        "node-in-words",
        path = node.path,
        changes = node.changes,
        items = node.items
    ));
    format!(
        "<g class=\"node{known}\" data-node=\"{index}\" tabindex=\"0\" role=\"button\">\
         <title>{title}</title>{shapes}</g>"
    )
}

/// Wraps a link's shapes in a group, with a title for tooltips and screen readers.
pub(super) fn link_group(index: usize, link: &Link, shapes: &str) -> String {
    let title = escape(&t!(
        "link-in-words",
        a = link.a,
        b = link.b,
        count = link.shared,
        trend = link.trend.label()
    ));
    format!("<g data-link=\"{index}\"><title>{title}</title>{shapes}</g>")
}
