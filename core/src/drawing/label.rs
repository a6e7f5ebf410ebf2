//! Fits names into the room that they have. Core cannot measure text, so widths are estimates.

use super::svg::escape;
use crate::cochange::{Node, Shape};
use crate::t;

const MAX_CHARS: usize = 34;

/// A generous width for an average ASCII character, in pixels.
const CHAR_WIDTH: f64 = 7.2;

pub(super) const LINE_HEIGHT: f64 = 14.0;

/// A name that would take more lines than this loses its middle.
const MAX_LINES: usize = 3;

/// The room left for the count of items, in characters.
const COUNT_CHARS: usize = 5;

pub(super) fn width_of(text: &str) -> f64 {
    text.chars().map(char_width).sum()
}

fn char_width(c: char) -> f64 {
    let share = match c {
        'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | '.' | '/' | '-' | ' ' => 0.62,
        'm' | 'w' | 'M' | 'W' => 1.6,
        'A'..='Z' => 1.2,
        _ if c.is_ascii() => 1.05,
        _ => 1.8,
    };
    share * CHAR_WIDTH
}

/// The length of [`wrap`]'s result, which is quicker to find for a name that fits.
pub(super) fn count_lines(name: &str, width: f64) -> usize {
    if width_of(name) <= width {
        1
    } else {
        wrap(name, width).len()
    }
}

/// Breaks a name into lines, between its words where it can.
pub(super) fn wrap(name: &str, width: f64) -> Vec<String> {
    let mut lines = Vec::new();
    let mut rest = name;
    while width_of(rest) > width && lines.len() + 1 < MAX_LINES {
        let (line, after) = rest.split_at(line_length(rest, width));
        lines.push(line.to_owned());
        rest = after;
    }
    lines.push(cut_to_fit(rest, width));
    lines
}

/// How many bytes of `text` go on a line. That is at least one character.
fn line_length(text: &str, width: f64) -> usize {
    let mut used = 0.0;
    let mut last_break = None;
    let mut previous = None;
    for (position, c) in text.char_indices() {
        if let Some(previous) = previous {
            let starts_word = c.is_uppercase() && char::is_lowercase(previous);
            if starts_word || c == '.' || matches!(previous, '-' | '_' | ' ') {
                last_break = Some(position);
            }
            if used + char_width(c) > width {
                return last_break.unwrap_or(position);
            }
        }
        used += char_width(c);
        previous = Some(c);
    }
    text.len()
}

/// Keeps as much of the end of `text` as fits.
pub(super) fn cut_to_fit(text: &str, width: f64) -> String {
    let mut used = 0.0;
    let fitting = text.chars().rev().take_while(|&c| {
        used += char_width(c);
        used <= width
    });
    let fitting = fitting.count();
    if fitting == text.chars().count() {
        return text.to_owned();
    }
    // The ellipsis is about as wide as two characters.
    truncate_start(text, fitting.saturating_sub(2))
}

/// A node's name in the matrix, preceded by as much of its folder as fits, and followed by its number of items.
pub(super) struct Label {
    folder: String,
    name: String,
    items: usize,
}

impl Label {
    pub(super) fn of(node: &Node) -> Self {
        let path = node.path.relative();
        // The name of `src/api/*` is `api/*`, since `*` alone would say nothing.
        let named_part = match node.shape {
            Shape::LooseFiles => path.trim_end_matches("/*"),
            Shape::File | Shape::Folder => path,
        };
        let name_start = named_part.rfind('/').map_or(0, |slash| slash + 1);
        let (folder, name) = path.split_at(name_start);
        let name = match node.shape {
            Shape::Folder => format!("{name}/"),
            Shape::LooseFiles if path == "*" => t!("top-level-files"),
            Shape::File | Shape::LooseFiles => name.to_owned(),
        };

        let name = truncate_start(&name, MAX_CHARS);
        let room_for_folder = MAX_CHARS.saturating_sub(name.chars().count());
        Self {
            folder: truncate_start(folder, room_for_folder),
            name,
            items: node.items,
        }
    }

    pub(super) fn width(&self) -> f64 {
        let mut width = width_of(&self.folder) + width_of(&self.name);
        if self.items > 0 {
            width += COUNT_CHARS as f64 * CHAR_WIDTH;
        }
        width
    }

    /// Returns a `<text>` element with the given attributes, which position it.
    pub(super) fn markup(&self, attributes: &str) -> String {
        let folder = escape(&self.folder);
        let name = escape(&self.name);
        let count = match self.items {
            0 => String::new(),
            items => format!("<tspan class=\"count\" dx=\"5\">{items}</tspan>"),
        };
        format!("<text {attributes}><tspan class=\"folder\">{folder}</tspan>{name}{count}</text>")
    }
}

/// Keeps the last `max_chars` characters, and puts an ellipsis in place of the rest. A folder's
/// path is cut at a slash, so that no part of a name is left over.
fn truncate_start(text: &str, max_chars: usize) -> String {
    let Some((position, last_dropped)) = text.char_indices().nth_back(max_chars) else {
        return text.to_owned();
    };
    let mut kept = &text[position + last_dropped.len_utf8()..];
    if text.ends_with('/')
        && let Some(slash) = kept.trim_end_matches('/').find('/')
    {
        kept = &kept[slash..];
    }
    format!("…{kept}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_is_broken_between_its_words() {
        assert_eq!(wrap("annotation-queues/", 90.0), ["annotation-", "queues/"]);
        assert_eq!(
            wrap("MainTableColumn.java", 90.0),
            ["MainTable", "Column.java"]
        );
        assert_eq!(wrap(&"x".repeat(500), 90.0).len(), MAX_LINES);
    }

    #[test]
    fn a_long_folder_is_cut_at_a_slash() {
        assert_eq!(
            truncate_start("web/ui/module/promql/", 16),
            "…/module/promql/"
        );
        assert_eq!(truncate_start("short/", 16), "short/");
    }
}
