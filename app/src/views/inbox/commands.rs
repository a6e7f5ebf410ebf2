//! What a lead can do with entries, by key or by button.

use leptos::prelude::*;
use pathlore_core::inbox::{Action, Decision, InboxEntry};
use pathlore_core::t;
use pathlore_core::team::Role;

use super::dialogs::Dialog;
use super::state::{Entry, Inbox};
use crate::data::viewer::Viewer;
use crate::platform::router::Navigator;
use crate::platform::{keyboard, links};
use crate::ui::controls::keyed_button;

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Approve,
    Edit,
    Rescope,
    Merge,
    Supersede,
    Decline,
}

/// Each command with its key, and the key of its name in the catalogue.
const COMMANDS: [(Command, &str, &str); 6] = [
    (Command::Approve, "a", "inbox-approve"),
    (Command::Decline, "d", "inbox-decline"),
    (Command::Edit, "e", "inbox-edit"),
    (Command::Rescope, "r", "inbox-rescope"),
    (Command::Merge, "m", "inbox-merge"),
    (Command::Supersede, "s", "inbox-supersede"),
];

impl Command {
    fn suits(self, entries: &[Entry]) -> bool {
        let can_be_changed = |entry: &Entry| !entry.overlaps && !entry.item.content.deleted;
        let can_be_merged = |entry: &Entry| entry.is_new() && !entry.item.content.is_strict_rule();
        match (self, entries) {
            (_, []) => false,
            (Self::Approve, _) => entries.iter().any(|entry| !entry.overlaps),
            (Self::Supersede, [only]) if only.retires_its_item() => false,
            (Self::Edit | Self::Supersede, [only]) => can_be_changed(only),
            (Self::Edit | Self::Supersede, _) => false,
            (Self::Rescope, _) => entries.iter().all(can_be_changed),
            (Self::Merge, _) => entries.iter().all(can_be_merged),
            (Self::Decline, _) => true,
        }
    }

    fn run(self, inbox: Inbox) {
        let mut entries = untrack(|| inbox.subjects());
        if !self.suits(&entries) {
            return;
        }
        let dialog = match self {
            Self::Approve => {
                // An overlap stays selected, to be merged by hand.
                entries.retain(|entry| !entry.overlaps);
                let is_on_screen = inbox.selected.read_untracked().is_empty();
                let is_weighty = |entry: &Entry| {
                    entry.retires_its_item() || entry.difference().changes_enforcement()
                };
                if is_on_screen || !entries.iter().any(is_weighty) {
                    return inbox.decide(&entries, &approval);
                }
                Dialog::Confirm(entries)
            }
            Self::Decline => {
                return inbox.decide(&entries, &|entry| Decision::on(entry, Action::Decline));
            }
            Self::Edit => Dialog::Edit(entries.swap_remove(0)),
            Self::Rescope => Dialog::Rescope(entries),
            Self::Merge => Dialog::Target(entries, Action::Merge),
            Self::Supersede => Dialog::Target(entries, Action::Supersede),
        };
        inbox.dialog.set(Some(dialog));
    }
}

pub(super) fn approval(entry: &InboxEntry) -> Decision {
    Decision::on(entry, Action::Approve)
}

/// A button for each command that suits `entries`.
pub(super) fn buttons(inbox: Inbox, entries: &[Entry]) -> AnyView {
    let mut buttons = Vec::new();
    for (command, key, name) in COMMANDS {
        if command.suits(entries) {
            let class = match command {
                Command::Approve => "small primary",
                Command::Decline => "small",
                _ => "small quiet",
            };
            let name = match (command, entries) {
                (Command::Approve, [only]) if only.retires_its_item() => "feedback-delete",
                (Command::Decline, [only]) if only.retires_its_item() => "feedback-keep",
                _ => name,
            };
            let run = Box::new(move || command.run(inbox));
            buttons.push(keyed_button(class, t!(name), key, run));
        }
    }
    view! { <div class="actions edits">{buttons}</div> }.into_any()
}

/// The page that has all there is to know about an entry.
pub(super) fn address_of(entry: &InboxEntry) -> String {
    if entry.conflict {
        links::conflict(&entry.id)
    } else {
        links::item(&entry.item.id)
    }
}

pub(super) fn listen(inbox: Inbox) {
    let viewer = Viewer::get();
    let navigator = Navigator::get();
    keyboard::on_key(move |key| {
        let Some(open) = inbox.open.get_untracked() else {
            return false;
        };
        match key {
            "j" | "ArrowDown" => inbox.step(1),
            "k" | "ArrowUp" => inbox.step(-1),
            "o" => navigator.go(address_of(&open)),
            _ if untrack(|| viewer.role()) == Role::Viewer => return false,
            "x" => inbox.toggle(&open),
            "*" => inbox.select_all(true),
            "Escape" => inbox.select_all(false),
            _ => match COMMANDS.iter().find(|(_, own, _)| *own == key) {
                Some((command, ..)) => command.run(inbox),
                None => return false,
            },
        }
        true
    });
}

/// What each of the page's keys does, for the list of all shortcuts.
pub(crate) fn shortcuts() -> Vec<(String, &'static str)> {
    let mut shortcuts: Vec<_> = COMMANDS.map(|(_, key, name)| (t!(name), key)).into();
    shortcuts.extend([
        (t!("inbox-open"), "o"),
        (t!("inbox-select"), "x"),
        (t!("inbox-select-all"), "*"),
    ]);
    shortcuts
}
