//! Edits JSON settings in place, so that their order, spacing and comments stay.
//!
//! Each edit takes the file's text and returns the new text, which is empty if nothing is left.

use anyhow::{Context, Result, anyhow};
use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use pathlore_core::t;
use serde_json::Value;

use super::HookCommand;

/// The key of a file's hooks by event, and also of the list of hooks within a group.
const HOOKS: &str = "hooks";

/// What a file holds, without whitespace, once it has no settings left.
const EMPTY_DOCUMENTS: [&str; 2] = ["{}", r#"{"version":1}"#];

/// An entry in the list of hooks for one event.
pub(super) struct HookEntry {
    pub event: &'static str,
    pub entry: Value,
}

/// Parses settings leniently, with comments and trailing commas.
pub(super) fn parse(text: &str) -> Option<Value> {
    let document = CstRootNode::parse(text, &ParseOptions::default()).ok()?;
    document.to_serde_value()
}

/// Returns the commands of Pathlore's hooks in `settings`.
pub(super) fn hook_commands(settings: &Value) -> Vec<HookCommand> {
    let mut commands = Vec::new();
    let lists = settings[HOOKS].as_object().into_iter().flatten();
    for entry in lists.filter_map(|(_, list)| list.as_array()).flatten() {
        // An entry is either a hook or a group of hooks.
        let grouped = entry[HOOKS].as_array().into_iter().flatten();
        commands.extend(std::iter::once(entry).chain(grouped).filter_map(command_of));
    }
    commands
}

/// Adds the server `name` to `section`, or updates it. Fields that the user has added to it, such
/// as `env`, stay.
pub(super) fn with_server(
    text: &str,
    allows_comments: bool,
    section: &str,
    name: &str,
    entry: &Value,
) -> Result<String> {
    edit_section(text, allows_comments, section, |_, servers| {
        if servers.get(name).is_none() {
            servers.append(name, to_input(entry));
            return Ok(());
        }

        let server = servers.object_value_or_set(name);
        // A server with a URL is one that the user has chosen to reach over HTTP.
        if server.get("url").is_some() || server.get("httpUrl").is_some() {
            return Ok(());
        }
        for (key, value) in entry.as_object().into_iter().flatten() {
            set_field(&server, key, value);
        }
        Ok(())
    })
}

/// Removes the server `name` from `section`, if it is there.
pub(super) fn without_server(
    text: &str,
    allows_comments: bool,
    section: &str,
    name: &str,
) -> Result<String> {
    edit_section(text, allows_comments, section, |_, servers| {
        if let Some(server) = servers.get(name) {
            server.remove();
        }
        Ok(())
    })
}

/// Makes `wanted` Pathlore's only hooks. The hooks of other tools stay.
pub(super) fn with_hooks(
    text: &str,
    allows_comments: bool,
    wanted: &[HookEntry],
    needs_version: bool,
) -> Result<String> {
    edit_section(text, allows_comments, HOOKS, |root, events| {
        let missing = remove_unwanted_hooks(events, wanted);

        if needs_version && !wanted.is_empty() && root.get("version").is_none() {
            root.insert(0, "version", 1.into());
        }
        for hook in missing {
            let list = events
                .array_value_or_create(hook.event)
                .with_context(|| t!("setup-not-a-list", key = hook.event))?;
            list.ensure_multiline();
            list.append(to_input(&hook.entry));
        }
        Ok(())
    })
}

/// Adds those of `names` that it lacks to the list `key` of `section`.
pub(super) fn with_listed(
    text: &str,
    allows_comments: bool,
    [section, key]: [&str; 2],
    names: &[String],
) -> Result<String> {
    edit_section(text, allows_comments, section, |_, object| {
        let list = object
            .array_value_or_create(key)
            .with_context(|| t!("setup-not-a-list", key = key))?;
        for name in names {
            if !list.elements().iter().any(|entry| is_text(entry, name)) {
                list.append(name.as_str().into());
            }
        }
        Ok(())
    })
}

/// Removes `names` from the list `key` of `section`, and that list if they were all of it.
pub(super) fn without_listed(
    text: &str,
    allows_comments: bool,
    [section, key]: [&str; 2],
    names: &[String],
) -> Result<String> {
    edit_section(text, allows_comments, section, |_, object| {
        let Some(list) = object.array_value(key) else {
            return Ok(());
        };
        let was_empty = list.elements().is_empty();
        for entry in list.elements() {
            if names.iter().any(|name| is_text(&entry, name)) {
                entry.remove();
            }
        }
        if !was_empty
            && list.elements().is_empty()
            && let Some(property) = object.get(key)
        {
            property.remove();
        }
        Ok(())
    })
}

fn is_text(node: &CstNode, text: &str) -> bool {
    node.to_serde_value().is_some_and(|value| value == text)
}

/// Runs `edit` on the document's root and on its object `section`. The section is created if it is
/// missing, and removed if the edit empties it.
fn edit_section(
    text: &str,
    allows_comments: bool,
    section: &str,
    edit: impl FnOnce(&CstObject, &CstObject) -> Result<()>,
) -> Result<String> {
    let document = parse_strictly(text, allows_comments)?;
    let root = document
        .object_value_or_create()
        .with_context(|| t!("setup-not-an-object", key = "/"))?;
    let entries = root
        .object_value_or_create(section)
        .with_context(|| t!("setup-not-an-object", key = section))?;

    let before = entries.to_serde_value();
    edit(&root, &entries)?;
    if entries.to_serde_value() == before {
        return Ok(text.to_owned());
    }

    // A section with a comment in it is not empty.
    if without_whitespace(&entries.to_string()) == "{}"
        && let Some(property) = root.get(section)
    {
        property.remove();
    }
    let edited = document.to_string();
    if EMPTY_DOCUMENTS.contains(&without_whitespace(&edited).as_str()) {
        return Ok(String::new());
    }
    Ok(edited)
}

fn without_whitespace(text: &str) -> String {
    text.split_whitespace().collect()
}

/// Fails for a file that its client would refuse. Most clients allow neither comments nor trailing
/// commas.
fn parse_strictly(text: &str, allows_comments: bool) -> Result<CstRootNode> {
    if !allows_comments && !text.trim().is_empty() {
        serde_json::from_str::<serde::de::IgnoredAny>(text)?;
    }
    let options = ParseOptions {
        allow_missing_commas: false,
        allow_loose_object_property_names: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    };
    CstRootNode::parse(text, &options).map_err(|error| anyhow!("{error}"))
}

/// Sets a field. One that has the value already keeps its formatting.
fn set_field(object: &CstObject, key: &str, value: &Value) {
    let Some(field) = object.get(key) else {
        object.append(key, to_input(value));
        return;
    };
    if field.to_serde_value().as_ref() != Some(value) {
        field.set_value(to_input(value));
    }
}

/// Removes those of Pathlore's hooks that are not `wanted`, and returns the wanted ones that are
/// not there yet.
fn remove_unwanted_hooks<'a>(events: &CstObject, wanted: &'a [HookEntry]) -> Vec<&'a HookEntry> {
    let mut missing: Vec<_> = wanted.iter().collect();
    for event in events.properties() {
        let name = event
            .name()
            .and_then(|name| name.decoded_value().ok())
            .unwrap_or_default();
        let Some(list) = event.value().and_then(|list| list.as_array()) else {
            continue;
        };

        let was_empty = list.elements().is_empty();
        for entry in list.elements() {
            let value = entry.to_serde_value();
            let position = missing
                .iter()
                .position(|hook| hook.event == name && value.as_ref() == Some(&hook.entry));
            if let Some(position) = position {
                missing.remove(position);
            } else {
                remove_own_hooks(entry);
            }
        }
        // An event that gets a hook again keeps its place in the file.
        let is_wanted = wanted.iter().any(|hook| hook.event == name);
        if !was_empty && !is_wanted && list.elements().is_empty() {
            event.remove();
        }
    }
    missing
}

/// Removes Pathlore's hooks from `entry`, which is a hook or a group of hooks. A group stays if it
/// also holds the hooks of other tools.
fn remove_own_hooks(entry: CstNode) {
    let grouped = entry
        .as_object()
        .and_then(|group| group.array_value(HOOKS))
        .map(|hooks| hooks.elements())
        .unwrap_or_default();

    let is_own_group = !grouped.is_empty() && grouped.iter().all(is_own_hook);
    if is_own_group || is_own_hook(&entry) {
        entry.remove();
        return;
    }
    for hook in grouped {
        if is_own_hook(&hook) {
            hook.remove();
        }
    }
}

/// A command that the user has added to is theirs, although it runs Pathlore's hook.
fn is_own_hook(hook: &CstNode) -> bool {
    let command = hook.to_serde_value().and_then(|hook| command_of(&hook));
    command.is_some_and(|command| !command.has_additions)
}

/// Returns the command that `hook` runs, if the hook is Pathlore's.
fn command_of(hook: &Value) -> Option<HookCommand> {
    HookCommand::parse(hook["command"].as_str()?)
}

fn to_input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => text.as_str().into(),
        Value::Array(entries) => CstInputValue::Array(entries.iter().map(to_input).collect()),
        Value::Object(fields) => {
            let fields = fields
                .iter()
                .map(|(key, value)| (key.clone(), to_input(value)));
            CstInputValue::Object(fields.collect())
        }
    }
}
