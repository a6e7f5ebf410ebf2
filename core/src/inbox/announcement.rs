//! Words new inbox entries as one chat message, for Slack and the services that take its format.

use super::InboxEntry;
use crate::t;
use crate::text::shortened;

/// A message lists this many entries, and counts the rest. With longer lists, it could pass the
/// 2,000 characters that Discord takes.
pub const ANNOUNCED_ENTRIES: usize = 8;

const MAX_TITLE_CHARS: usize = 90;
const MAX_NAME_CHARS: usize = 40;

const ZERO_WIDTH_SPACE: char = '\u{200B}';

/// The message for `total` new entries, of which `first` are the first few. `address` is the inbox's.
pub fn announcement(workspace: &str, address: &str, first: &[InboxEntry], total: usize) -> String {
    let workspace = inert(workspace, MAX_NAME_CHARS);
    let heading = t!("announcement", count = total, workspace = workspace);

    let mut lines = vec![format!("{heading} {address}")];
    for entry in first {
        lines.push(t!(
            "announcement-entry",
            label = entry.label(),
            title = inert(&entry.item.content.title, MAX_TITLE_CHARS),
            who = inert(&entry.who(), MAX_NAME_CHARS)
        ));
    }
    if total > first.len() {
        lines.push(t!("announcement-more", count = total - first.len()));
    }
    lines.join("\n")
}

/// Makes users' text a piece of code on one line, which mentions nobody and links to nothing.
///
/// Slack acts on `<…>` and on addresses even in code, and other services on `@name` and `[a](b)`.
fn inert(text: &str, max_chars: usize) -> String {
    let mut inert = String::from('`');
    for character in shortened(text, max_chars).chars() {
        match character {
            '&' => inert += "&amp;",
            '<' => inert += "&lt;",
            '>' => inert += "&gt;",
            '`' => inert.push('\''),
            '@' | '#' | ']' | ':' => inert.extend([character, ZERO_WIDTH_SPACE]),
            '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => inert.push(' '),
            _ if character.is_control() => inert.push(' '),
            _ => inert.push(character),
        }
    }
    inert + "`"
}
