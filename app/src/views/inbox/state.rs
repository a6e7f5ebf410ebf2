//! Which entries are shown, open and selected, and the decisions that are on their way.
//!
//! A decided entry leaves the list at once, so that the next key acts on the next entry however
//! slow the server is. Decisions are sent in order, and one that fails brings its entries back.

use std::collections::VecDeque;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::{DecideOnEntries, Decided, Decisions, InboxPage, ListInbox, Paging};
use pathlore_core::inbox::{Decision, EntryKind, InboxEntry};
use pathlore_core::item::Edit;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::dialogs::Dialog;
use crate::data;
use crate::data::call::{Call, CallError};
use crate::data::draft::Draft;
use crate::data::live::LiveUpdates;
use crate::data::remote::Remote;
use crate::platform::{browser, links, router};
use crate::ui::undo::UndoNotice;

/// Entries are shared, since every change to the list would otherwise copy all of their texts.
pub(super) type Entry = Arc<InboxEntry>;

/// The entries, as they were once `answered` requests had been answered.
pub(super) struct Loaded {
    entries: Vec<Entry>,
    /// How many more entries there are than these.
    pub further: usize,
    answered: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Inbox {
    pub page: Remote<Loaded>,
    pub limit: RwSignal<usize>,
    /// The entries that have not been decided on.
    pub waiting: Memo<Vec<Entry>>,
    pub kind: RwSignal<Option<EntryKind>>,
    /// Those of `waiting` that are of `kind`.
    pub shown: Memo<Vec<Entry>>,
    /// The entry in the right pane.
    pub open: Memo<Option<Entry>>,
    /// The shown entries that are ticked.
    pub selected: Memo<Vec<Entry>>,
    pub dialog: RwSignal<Option<Dialog>>,
    /// What was typed into an entry's fields, by its id. It outlasts a closed dialog.
    pub drafts: StoredValue<Vec<(String, Draft)>>,
    pub error: RwSignal<Option<String>>,
    cursor: RwSignal<Option<String>>,
    /// Each entry as it was when it was ticked. One that has changed since is no longer selected.
    ticked: RwSignal<Vec<Entry>>,
    /// The id of each decided entry, with the number of the request that decides it.
    decided: RwSignal<Vec<(String, u32)>>,
    queue: StoredValue<VecDeque<Request>>,
    answered: RwSignal<u32>,
    undo_notice: UndoNotice,
}

#[derive(Clone)]
struct Request {
    decisions: Vec<Decision>,
    /// What the notice says once it is done.
    summary: String,
}

impl Inbox {
    pub(super) fn new() -> Self {
        let live = LiveUpdates::get();
        let limit = RwSignal::new(Paging::DEFAULT_SIZE);
        let answered = RwSignal::new(0);
        let page = Remote::loaded_by(move || {
            live.inbox.track();
            load(limit.get(), answered.get())
        });

        let decided = RwSignal::new(Vec::<(String, u32)>::new());
        let waiting = Memo::new(move |previous: Option<&Vec<Entry>>| {
            // A refresh that fails leaves the list as it was.
            let (mut entries, answered) = match page.get() {
                Some(page) => (page.entries.clone(), page.answered),
                None => (previous.cloned().unwrap_or_default(), 0),
            };
            for (id, request) in decided.read().iter() {
                if *request > answered {
                    entries.retain(|entry| entry.id != *id);
                }
            }
            entries
        });
        let kind = RwSignal::new(None);
        let shown = Memo::new(move |_| {
            let mut entries = waiting.get();
            if let Some(kind) = kind.get()
                && entries.iter().any(|entry| entry.kind == kind)
            {
                entries.retain(|entry| entry.kind == kind);
            }
            entries
        });

        let cursor = RwSignal::new(router::query_values("entry").pop());
        let open = Memo::new(move |previous: Option<&Option<Entry>>| {
            let shown = shown.read();
            let find = |id: &str| shown.iter().find(|entry| entry.id == id);
            // An entry that arrives at the top must not take the place of the one being read.
            let at_cursor = cursor.read().as_deref().and_then(find);
            let still_open = || find(&previous?.as_ref()?.id);
            at_cursor.or_else(still_open).or(shown.first()).cloned()
        });
        let ticked = RwSignal::new(Vec::<Entry>::new());
        let selected = Memo::new(move |_| {
            let mut entries = shown.get();
            entries.retain(|entry| is_among(&ticked.read(), entry));
            entries
        });

        let inbox = Self {
            page,
            limit,
            waiting,
            kind,
            shown,
            open,
            selected,
            dialog: RwSignal::new(None),
            drafts: StoredValue::default(),
            error: RwSignal::new(None),
            cursor,
            ticked,
            decided,
            queue: StoredValue::default(),
            answered,
            undo_notice: UndoNotice::get(),
        };
        inbox.return_to_undone_entries();
        inbox
    }

    /// Opens the entry that was decided on last, if an undo or a failure brings it back.
    fn return_to_undone_entries(self) {
        let last_if_waiting = Memo::new(move |_| {
            let (id, _) = self.decided.read().last().cloned()?;
            let is_waiting = self.waiting.read().iter().any(|entry| entry.id == id);
            is_waiting.then_some(id)
        });
        Effect::new(move || {
            if let Some(id) = last_if_waiting.get() {
                self.show(id);
            }
        });
    }

    pub(super) fn show(self, id: String) {
        browser::replace_address(&links::inbox_entry(&id));
        self.cursor.set(Some(id));
    }

    /// Opens the entry that is `steps` below the open one.
    pub(super) fn step(self, steps: isize) {
        let shown = self.shown.get_untracked();
        let next = self.position_in(&shown).checked_add_signed(steps);
        if let Some(entry) = next.and_then(|next| shown.get(next)) {
            self.show(entry.id.clone());
        }
    }

    fn position_in(self, entries: &[Entry]) -> usize {
        let open = self.open.get_untracked();
        let is_open = |entry: &Entry| open.as_ref().is_some_and(|open| open.id == entry.id);
        entries.iter().position(is_open).unwrap_or(0)
    }

    pub(super) fn is_ticked(self, entry: &Entry) -> bool {
        is_among(&self.ticked.read(), entry)
    }

    pub(super) fn toggle(self, entry: &Entry) {
        let mut ticked = self.ticked.write();
        if is_among(&ticked, entry) {
            ticked.retain(|other| other.id != entry.id);
        } else {
            ticked.push(entry.clone());
        }
    }

    pub(super) fn select_all(self, is_selected: bool) {
        let all = is_selected.then(|| self.shown.get_untracked());
        self.ticked.set(all.unwrap_or_default());
    }

    /// What a command acts on: the selected entries, or else the open one.
    pub(super) fn subjects(self) -> Vec<Entry> {
        let mut entries = self.selected.get();
        if entries.is_empty() {
            entries.extend(self.open.get());
        }
        entries
    }

    /// Takes `entries` off the list, opens the next one, and sends a decision on each.
    pub(super) fn decide(self, entries: &[Entry], decision: &dyn Fn(&InboxEntry) -> Decision) {
        let decisions: Vec<_> = entries.iter().map(|entry| decision(entry)).collect();
        let (Some(entry), Some(first)) = (entries.first(), decisions.first()) else {
            return;
        };
        let title = first.edit.title.as_ref();
        let message =
            if entries.len() == 1 && entry.retires_its_item() && first.edit == Edit::default() {
                "feedback-done"
            } else {
                "inbox-done"
            };
        let summary = t!(
            &format!("{message}.{}", first.action.as_str()),
            count = entries.len(),
            title = title.unwrap_or(&entry.item.content.title)
        );

        let is_decided = |id: &String| decisions.iter().any(|decision| decision.id == *id);
        let shown = self.shown.get_untracked();
        let (above, below) = shown.split_at(self.position_in(&shown));
        let mut nearest_first = below.iter().chain(above.iter().rev());
        if let Some(next) = nearest_first.find(|entry| !is_decided(&entry.id)) {
            self.show(next.id.clone());
        }

        let queued = self.queue.read_value().len() as u32;
        let number = self.answered.get_untracked() + queued + 1;
        let ids = decisions.iter().rev().map(|one| (one.id.clone(), number));
        self.decided.write().extend(ids);
        self.ticked.write().retain(|entry| !is_decided(&entry.id));
        self.dialog.set(None);
        self.error.set(None);
        self.undo_notice.withdraw();

        let request = Request { decisions, summary };
        self.queue.write_value().push_back(request);
        if queued == 0 {
            // The queue outlives the page, so that leaving it drops no decision.
            spawn_local(self.send_all(self.queue.into()));
        }
    }

    async fn send_all(self, queue: ArcStoredValue<VecDeque<Request>>) {
        while let Some(request) = queue.with_value(|queue| queue.front().cloned()) {
            let body = Decisions {
                decisions: request.decisions,
            };
            let call = Call::from(DecideOnEntries { body });
            let call = call.with_idempotency_key(browser::new_idempotency_key());
            let answer = data::send::<Decided>(call).await;

            queue.write_value().pop_front();
            self.answered.try_update(|answered| *answered += 1);
            match answer {
                Ok(_) if !queue.read_value().is_empty() => {}
                Ok(decided) => self.undo_notice.offer(request.summary, decided.undo),
                Err(error) => drop(self.error.try_set(Some(error.message))),
            }
        }
    }
}

fn is_among(entries: &[Entry], entry: &Entry) -> bool {
    let is_same = |other: &Entry| other.id == entry.id && other.state == entry.state;
    entries.iter().any(is_same)
}

async fn load(limit: usize, answered: u32) -> Result<Loaded, CallError> {
    let page = Paging::new(limit, None);
    let InboxPage { entries, total, .. } = data::send(ListInbox { page }).await?;
    Ok(Loaded {
        further: total.saturating_sub(entries.len()),
        entries: entries.into_iter().map(Arc::new).collect(),
        answered,
    })
}
