//! The dialogs that ask for what a decision needs.

use leptos::prelude::*;
use pathlore_core::inbox::{Action, Decision};
use pathlore_core::item::Edit;
use pathlore_core::t;

use super::commands::approval;
use super::state::{Entry, Inbox};
use super::target;
use crate::data::draft::Draft;
use crate::ui::controls::modal;
use crate::ui::dialog_form::{Submit, dialog_form};
use crate::ui::path_picker::PathList;
use crate::ui::{self, diff};

/// Each holds its entries as they were when it opened, so that nothing unseen is approved.
#[derive(Clone)]
pub(super) enum Dialog {
    Edit(Entry),
    Rescope(Vec<Entry>),
    /// Asks for the item to merge into, or to supersede.
    Target(Vec<Entry>, Action),
    /// Shows how approving a selection would change what is denied, or delete items.
    Confirm(Vec<Entry>),
}

/// Draws whichever dialog is open.
pub(super) fn slot(inbox: Inbox) -> AnyView {
    let close = Callback::new(move |()| inbox.dialog.set(None));
    let draw = move || {
        let dialog = inbox.dialog.get()?;
        let (title, body) = untrack(|| match dialog {
            Dialog::Edit(entry) => (t!("inbox-edit-title"), edit(inbox, entry)),
            Dialog::Rescope(entries) => (t!("inbox-rescope-title"), rescope(inbox, entries)),
            Dialog::Target(entries, action) => target::dialog(inbox, entries, action),
            Dialog::Confirm(entries) => (t!("inbox-confirm-title"), confirm(inbox, entries)),
        });
        Some(modal(title, body, close))
    };
    draw.into_any()
}

/// A form whose `submit` either decides, or says why it cannot.
pub(super) fn form(
    inbox: Inbox,
    class: &'static str,
    fields: AnyView,
    verb: String,
    submit: Submit,
) -> AnyView {
    let cancel = Callback::new(move |()| inbox.dialog.set(None));
    dialog_form(class, fields, verb, submit, cancel)
}

fn edit(inbox: Inbox, entry: Entry) -> AnyView {
    let mut kept = inbox.drafts.get_value().into_iter();
    let earlier = kept.find(|(id, _)| *id == entry.id);
    let draft = RwSignal::new(earlier.map_or_else(|| Draft::of(&entry.item), |(_, draft)| draft));
    let id = entry.id.clone();
    Effect::new(move || {
        let typed = draft.get();
        let mut drafts = inbox.drafts.write_value();
        drafts.retain(|(other, _)| *other != id);
        if typed
            .base
            .as_ref()
            .is_none_or(|base| !typed.says(&base.content))
        {
            drafts.push((id.clone(), typed));
        }
    });

    let submit = move || {
        let original = &entry.item.content;
        let content = draft.read_untracked().to_content()?;
        let content = content.validated().map_err(|error| error.to_string())?;
        let has_body = content.check_body(Some(original));
        has_body.map_err(|error| error.to_string())?;
        let edit = Edit::between(original, &content);
        if entry.retires_its_item() && edit == Edit::default() {
            return Err(t!("feedback-unchanged"));
        }
        approve_with(inbox, std::slice::from_ref(&entry), edit);
        Ok(())
    };
    let fields = ui::fields::fields(draft);
    form(
        inbox,
        "editor",
        fields,
        t!("inbox-approve"),
        Box::new(submit),
    )
}

fn rescope(inbox: Inbox, entries: Vec<Entry>) -> AnyView {
    let list = PathList::new();
    if let [only] = &entries[..] {
        let scopes = only.item.content.paths.iter();
        list.reset(scopes.map(ToString::to_string).collect(), true);
    }
    let help = t!("inbox-rescope-help", count = entries.len());
    let fields = list.view(t!("inbox-applies"), t!("paths-add"), Some(help));

    let submit = move || {
        let edit = Edit {
            paths: Some(list.scopes()?),
            ..Edit::default()
        };
        approve_with(inbox, &entries, edit);
        Ok(())
    };
    form(
        inbox,
        "rescope",
        fields,
        t!("inbox-approve"),
        Box::new(submit),
    )
}

fn approve_with(inbox: Inbox, entries: &[Entry], edit: Edit) {
    inbox.decide(entries, &|entry| Decision {
        edit: edit.clone(),
        ..approval(entry)
    });
}

fn confirm(inbox: Inbox, entries: Vec<Entry>) -> AnyView {
    let mut parts = Vec::new();
    for entry in &entries {
        let difference = entry.difference();
        let title = entry.item.content.title.clone();
        if entry.retires_its_item() {
            let warning = ui::notice::warning(t!("feedback-deletes"), ui::NO_ACTIONS);
            parts.push(ui::section(title, entry.who(), warning));
        } else if difference.changes_enforcement() {
            parts.push(ui::section(
                title,
                entry.who(),
                diff::difference(difference),
            ));
        }
    }
    let verb = t!("inbox-approve-all", count = entries.len());
    let submit = move || {
        inbox.decide(&entries, &approval);
        Ok(())
    };
    form(inbox, "", parts.into_any(), verb, Box::new(submit))
}
