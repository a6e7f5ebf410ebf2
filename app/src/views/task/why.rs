//! Answers "why didn't it know that?" for any item, and pins that item where the agent worked.

use leptos::prelude::*;
use pathlore_core::api::{BulkReport, BulkSave, ReadItem, SaveMany, SearchWorkspace, SeenItem};
use pathlore_core::audit::with_pins;
use pathlore_core::item::{Edit, Item, ItemId, distinct};
use pathlore_core::path::{Scope, WorkspacePath};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use pathlore_core::usage::Task;

use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::links;
use crate::ui::controls::{button, select};
use crate::ui::filters::Filters;
use crate::ui::form::Submitter;
use crate::ui::undo::UndoNotice;
use crate::ui::{self, NO_ACTIONS, items, notice};

const RESULTS: usize = 4;

pub(super) fn panel(task: &Task) -> AnyView {
    let task = StoredValue::new(task.clone());
    let filters = Filters::new();
    let results = Remote::optional(move || {
        Some(SearchWorkspace {
            q: filters.get("q")?,
            kind: None,
            limit: Some(RESULTS),
        })
    });
    let ids = Memo::new(move |_| {
        let results = results.get()?;
        let current = results
            .found
            .items
            .iter()
            .filter(|item| item.superseded_by.is_none());
        Some(current.map(|item| item.id.clone()).collect::<Vec<_>>())
    });
    let answers = move || {
        let ids = ids.get()?;
        if ids.is_empty() {
            return Some(ui::placeholder(t!("why-none")));
        }
        Some(untrack(|| {
            items::rows(ids.into_iter().map(|id| answer(task, id)).collect())
        }))
    };
    let body = view! { <div class="why">{filters.text("q", t!("why-find"))} {answers}</div> };
    ui::section(t!("why"), String::new(), body.into_any())
}

fn answer(task: StoredValue<Task>, id: ItemId) -> AnyView {
    let live = LiveUpdates::get();
    let item = Remote::new(move || {
        live.items.track();
        ReadItem {
            id: id.clone(),
            number: None,
        }
    });
    let draw = move || {
        let item = item.get()?;
        let task = task.read_value();
        let explanation = task.explain(&item);
        let places: Vec<_> = item
            .content
            .paths
            .iter()
            .map(|scope| ui::path(scope.spelling()))
            .collect();
        let pin = explanation
            .is_helped_by_a_pin()
            .then(|| untrack(|| pin_form(&task, &item)));
        Some(view! {
            {ui::link("name quiet", links::item(&item.id), item.content.title.clone())}
            <div class="meta">{places}</div>
            <p>{explanation.label()}</p>
            {pin}
        })
    };
    view! { <li>{draw}</li> }.into_any()
}

/// Offers the task's files and their folders, less those that the item is pinned on.
fn pin_form(task: &Task, item: &Item) -> Option<AnyView> {
    let opened = task.steps.iter().flat_map(|step| &step.paths);
    let files: Vec<_> = task.files.iter().chain(opened).cloned().collect();
    let mut places = distinct(
        files
            .iter()
            .cloned()
            .chain(files.iter().map(WorkspacePath::folder)),
    );
    places.retain(|place| {
        !place.is_root() && item.content.paths.iter().all(|own| own.spelling() != place)
    });

    let chosen = RwSignal::new(places.first()?.to_string());
    let options = places
        .iter()
        .map(|place| (place.to_string(), place.relative().to_owned()));
    let choose = Callback::new(move |value| chosen.set(value));
    let menu = select(t!("why-place"), options.collect(), chosen.into(), choose);

    let submitter = Submitter::new();
    let undo_notice = UndoNotice::get();
    let collided = RwSignal::new(false);
    let collision = move || {
        collided
            .get()
            .then(|| notice::danger(t!("table-missed", count = 1_usize), NO_ACTIONS))
    };
    let is_strict = item.content.is_strict_rule();
    let warning =
        is_strict.then(|| notice::warning(t!("table-strict", count = 1_usize), NO_ACTIONS));
    let item = item.clone();
    let pin = move || {
        let Ok(scope) = chosen.get_untracked().parse::<Scope>() else {
            return;
        };
        let text = t!(
            "why-pinned",
            title = item.content.title,
            path = scope.spelling()
        );
        let body = BulkSave {
            items: vec![SeenItem {
                id: item.id.clone(),
                version: item.version.clone(),
            }],
            edit: Edit::between(&item.content, &with_pins(&item.content, &[scope])),
            approve: false,
        };
        let offer_undo = move |report: BulkReport| {
            collided.try_set(!report.conflicts.is_empty());
            if report.conflicts.is_empty() {
                undo_notice.offer(text.clone(), report.undo);
            }
        };
        submitter.send(SaveMany { body }, offer_undo);
    };
    let form = view! { <div class="pin edits">{menu} {button("small", t!("why-pin"), pin)}</div> };
    Some((warning, form, collision, submitter.error_notice()).into_any())
}
