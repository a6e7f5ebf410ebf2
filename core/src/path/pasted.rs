//! Takes paths out of text that was copied from a terminal, an editor or a code host.
//!
//! This looks at the text alone. Which of the workspace's files it means is decided by
//! [`browse::look_up`](crate::browse::look_up).

use percent_encoding::percent_decode_str;

use super::typed::has_drive;

/// What is put around a path in prose, Markdown and shell commands.
const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// Splits a list at line breaks, commas and semicolons, but not inside `{a,b}` or `(40,3)`.
pub fn split_list(text: &str) -> Vec<&str> {
    let mut entries = Vec::new();
    for line in text.lines() {
        let mut start = 0;
        let mut open_brackets = 0_usize;
        for (position, character) in line.char_indices() {
            match character {
                '{' | '(' => open_brackets += 1,
                '}' | ')' => open_brackets = open_brackets.saturating_sub(1),
                ',' | ';' if open_brackets == 0 => {
                    // In `a.ts:40: let x, y`, as grep prints it, the rest of the line is code.
                    if is_line_of_code(&line[start..position]) {
                        break;
                    }
                    entries.push(line[start..position].trim());
                    start = position + 1;
                }
                _ => {}
            }
        }
        entries.push(line[start..].trim());
    }
    entries.retain(|entry| !entry.is_empty());
    entries
}

fn is_line_of_code(text: &str) -> bool {
    let place = &text[without_line(text).len()..];
    place.trim_end().contains(char::is_whitespace)
}

/// One path, without its quotes and its line number, and with slashes for backslashes.
pub(crate) struct Pasted {
    pub text: String,
    /// Whether it can only count from somewhere outside the workspace, as `C:/`, `~/` and URLs do.
    pub starts_outside: bool,
}

impl Pasted {
    pub(crate) fn new(typed: &str) -> Self {
        let unquoted = typed.trim().trim_matches(QUOTES);
        // A shell writes a space in a name as `\ `.
        let mut text = unquoted.replace("\\ ", " ").replace('\\', "/");
        let mut starts_outside = has_drive(&text) || text.starts_with("~/");

        if let Some((_scheme, address)) = text.split_once("://") {
            let path = address.split(['?', '#']).next().unwrap_or_default();
            text = percent_decode_str(path).decode_utf8_lossy().into_owned();
            starts_outside = true;
        }
        Self {
            text: without_line(&text).trim_matches(QUOTES).to_owned(),
            starts_outside,
        }
    }
}

/// Cuts off a place in the file: `:40`, `:40:3`, `:40-45`, `:40:a line`, `#L40` or `(40,3)`.
fn without_line(text: &str) -> &str {
    for (position, mark) in text.match_indices([':', '#', '(']) {
        let path = &text[..position];
        let rest = &text[position + 1..];
        let number = rest.strip_prefix('L').unwrap_or(rest);
        if path.is_empty() || !number.starts_with(|first: char| first.is_ascii_digit()) {
            continue;
        }

        let tail = number.trim_start_matches(|c: char| c.is_ascii_digit() || "-,LC".contains(c));
        let is_place = match mark {
            ":" => tail.is_empty() || tail.starts_with(':'),
            "#" => tail.is_empty(),
            _ => tail == ")" || tail.starts_with("):"),
        };
        if is_place {
            return path;
        }
    }
    text
}
