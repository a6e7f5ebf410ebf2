//! Edits MCP servers in a TOML file in place, so that its order, spacing and comments stay.
//!
//! Each function takes the file's text and returns the new text.

use anyhow::{Context, Result};
use pathlore_core::t;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, value};

/// Codex withholds from a server every variable that its settings do not list. Without the first
/// two, the server would open another database than the hooks do.
const PASSED_VARIABLES: [&str; 5] = [
    "PATHLORE_HOME",
    "XDG_DATA_HOME",
    "PATHLORE_TOKEN",
    "PATHLORE_LANG",
    "PATHLORE_SUMMARIES",
];

/// Adds the server `name` to `section`, or makes an existing one start `program`.
pub(super) fn with_server(
    text: &str,
    section: &str,
    name: &str,
    program: &str,
    arguments: &[&str],
) -> Result<String> {
    edit_section(text, section, |servers| {
        if !servers.contains_key(name) {
            servers.insert(name, toml_edit::table());
        }
        let server = servers
            .get_mut(name)
            .and_then(Item::as_table_like_mut)
            .with_context(|| t!("setup-not-an-object", key = name))?;

        // A server with a URL is one that the user has chosen to reach over HTTP.
        if server.contains_key("url") {
            return Ok(());
        }
        if server.get("command").and_then(Item::as_str) != Some(program) {
            server.insert("command", value(program));
            server.insert("args", value(Array::from_iter(arguments.iter().copied())));
        }

        if let Some(present) = server.get_mut("args").and_then(Item::as_array_mut) {
            for &flag in arguments.iter().filter(|word| word.starts_with("--")) {
                if !present.iter().any(|word| word.as_str() == Some(flag)) {
                    present.push(flag);
                }
            }
        }

        let passed = server
            .entry("env_vars")
            .or_insert(value(Array::new()))
            .as_array_mut()
            .with_context(|| t!("setup-not-a-list", key = "env_vars"))?;
        for variable in PASSED_VARIABLES {
            if !passed.iter().any(|name| name.as_str() == Some(variable)) {
                passed.push(variable);
            }
        }
        Ok(())
    })
}

/// Removes the server `name` from `section`, if it is there.
pub(super) fn without_server(text: &str, section: &str, name: &str) -> Result<String> {
    edit_section(text, section, |servers| {
        servers.remove(name);
        Ok(())
    })
}

/// Runs `edit` on the top-level table `section`, which is created if it is missing.
fn edit_section(
    text: &str,
    section: &str,
    edit: impl FnOnce(&mut dyn TableLike) -> Result<()>,
) -> Result<String> {
    let mut document: DocumentMut = text.parse()?;
    let unedited = document.to_string();

    // An implicit table gets no header of its own, so an empty one leaves no trace.
    let mut new_table = Table::new();
    new_table.set_implicit(true);
    let table = document
        .entry(section)
        .or_insert(Item::Table(new_table))
        .as_table_like_mut()
        .with_context(|| t!("setup-not-an-object", key = section))?;
    edit(table)?;

    // Printing a document changes its line endings, so those of `text` are put back.
    let edited = document.to_string();
    if edited == unedited {
        Ok(text.to_owned())
    } else if text.contains("\r\n") {
        Ok(edited.replace("\r\n", "\n").replace('\n', "\r\n"))
    } else {
        Ok(edited)
    }
}
