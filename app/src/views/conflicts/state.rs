//! Connects the work on a conflict or a proposal to the page: to signals, the browser's storage and
//! the server.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::api::ErrorCode;
use pathlore_core::browse::SideNames;
use pathlore_core::item::Edit;
use pathlore_core::merge::conflict::{Choice, Conflict};
use pathlore_core::merge::{Merge, MergeSession, Pick, Question};
use pathlore_core::t;
use pathlore_core::team::Role;

use crate::data;
use crate::data::call::CallError;
use crate::data::draft::Draft;
use crate::data::purges::{self, PurgeNews};
use crate::data::remote::Remote;
use crate::data::settling::{self, Originals, Settling};
use crate::data::viewer::Viewer;
use crate::platform::links;
use crate::platform::router::Navigator;

/// What the page has to say about the last attempt to resolve the conflict.
#[derive(Clone)]
pub(super) enum Feedback {
    Warning(String),
    Failure(String),
}

#[derive(Clone, Copy)]
pub(super) struct MergeState {
    /// The conflict as the server has it now.
    pub latest: Remote<Conflict>,
    /// False for a viewer.
    pub may_settle: Memo<bool>,
    pub session: RwSignal<MergeSession>,
    /// The fields of a proposal. They count only while `is_editing`.
    pub form: RwSignal<Draft>,
    pub is_editing: RwSignal<bool>,
    /// The index of the question that the keys act on.
    pub cursor: RwSignal<usize>,
    pub feedback: RwSignal<Option<Feedback>>,
    pub originals: RwSignal<Originals>,
    /// False until work that was restored has been checked for purges.
    pub is_checked: RwSignal<bool>,
    /// Whether a purge has changed what the page shows.
    pub was_erased: RwSignal<bool>,
    purge_check: StoredValue<Option<Trigger>>,
    is_sending: StoredValue<bool>,
    /// How many times the session has started over with other sides.
    restarts: RwSignal<u32>,
    conflict_id: StoredValue<String>,
    navigator: Navigator,
}

impl MergeState {
    /// Starts on `conflict`, or resumes the work that this tab had before it was reloaded.
    pub(super) fn new(conflict: &Conflict, latest: Remote<Conflict>) -> Self {
        let stored = Settling::load(&conflict.id);
        let is_fresh = stored.is_none();
        let work = stored.unwrap_or_else(|| Settling::new(conflict));
        let blank_form = || Draft::new(None, conflict.current.content.clone());
        let viewer = Viewer::get();
        let state = Self {
            latest,
            may_settle: Memo::new(move |_| viewer.role() != Role::Viewer),
            session: RwSignal::new(work.session),
            is_editing: RwSignal::new(work.form.is_some()),
            form: RwSignal::new(work.form.unwrap_or_else(blank_form)),
            cursor: RwSignal::new(0),
            feedback: RwSignal::new(None),
            originals: RwSignal::new(work.originals),
            is_checked: RwSignal::new(is_fresh),
            was_erased: RwSignal::new(false),
            purge_check: StoredValue::new(None),
            is_sending: StoredValue::new(false),
            restarts: RwSignal::new(0),
            conflict_id: StoredValue::new(conflict.id.clone()),
            navigator: Navigator::get(),
        };
        state.store_changes();

        let id = conflict.id.clone();
        let sources = move || Some(state.originals.read_untracked().to_sources(&id));
        let check = purges::watch(sources, move |news| state.on_purge_news(news));
        state.purge_check.set_value(Some(check));
        state
    }

    /// Stores the work whenever it changes. Work that has not begun stores nothing.
    fn store_changes(self) {
        let id = self.conflict_id.get_value();
        // The inputs are large, so they are written only when they change.
        let mut stored_version = None;
        let inputs_version = Memo::new(move |previous: Option<&u32>| {
            self.restarts.track();
            self.originals.track();
            previous.map_or(0, |version| version + 1)
        });
        Effect::new(move || {
            let version = Some(inputs_version.get());
            let session = self.session.read();
            let form = self.edited_form();
            if session.is_untouched() && form.is_none() {
                settling::discard(&id);
                stored_version = None;
                return;
            }
            if stored_version != version {
                settling::store_inputs(&id, &session, &self.originals.read_untracked());
                stored_version = version;
            }
            settling::store_answers(&id, &session, form.as_ref());
        });
    }

    fn on_purge_news(self, news: PurgeNews) {
        if self.originals.read_untracked().is_behind(&news) {
            let was_erased = news.erasure.is_some();
            let mut work = Settling {
                session: self.session.get_untracked(),
                form: untrack(|| self.edited_form()),
                originals: self.originals.get_untracked(),
            };
            work.learn(news);
            self.originals.set(work.originals);
            if work.session != *self.session.read_untracked() || was_erased {
                self.session.set(work.session);
                if let Some(form) = work.form {
                    self.form.set(form);
                }
                self.on_restart();
            }
            if was_erased {
                self.was_erased.set(true);
            }
        }
        self.is_checked.set(true);
    }

    fn edited_form(self) -> Option<Draft> {
        self.is_editing.get().then(|| self.form.get())
    }

    pub(super) fn has_typed_text(self) -> bool {
        settling::has_typed_text(&self.session.read(), self.edited_form().as_ref())
    }

    /// Whether someone has settled the conflict.
    pub(super) fn is_settled(self) -> bool {
        let latest = self.latest.get();
        latest.is_some_and(|latest| latest.resolution.is_some())
    }

    /// Reads the parts of the session that answering leaves alone: its sides, hunks and questions.
    /// The caller is run again only when those change, and not at every key that is typed.
    pub(super) fn with_inputs<T>(self, read: impl FnOnce(&MergeSession) -> T) -> T {
        self.restarts.track();
        read(&self.session.read_untracked())
    }

    pub(super) fn names(self) -> SideNames {
        self.with_inputs(|session| SideNames::new(&session.sides().current, &session.sides().mine))
    }

    pub(super) fn question_count(self) -> usize {
        self.with_inputs(|session| session.questions().len())
    }

    pub(super) fn question(self, index: usize) -> Option<Question> {
        self.with_inputs(|session| session.questions().get(index).copied())
    }

    /// Answers a question, and moves the cursor to the next open one.
    pub(super) fn pick(self, index: usize, pick: Pick) {
        let Some(question) = untrack(|| self.question(index)) else {
            return;
        };
        self.session.write().pick(question, pick);
        let next = self.session.read_untracked().next_unanswered(index);
        self.cursor.set(next.unwrap_or(index));
    }

    /// Opens a proposal's fields.
    pub(super) fn start_editing(self) {
        let form = settling::untouched_form(self.session.read_untracked().sides());
        self.form.set(form);
        self.is_editing.set(true);
    }

    /// Drops all answers and all typing, and shows the conflict as it is now.
    pub(super) fn start_over(self) {
        let Some(latest) = untrack(|| self.latest.get()) else {
            return;
        };
        let work = Settling::new(&latest);
        self.is_editing.set(false);
        self.session.set(work.session);
        self.originals.set(work.originals);
        self.feedback.set(None);
        self.on_restart();
        self.check_for_purges();
    }

    /// Goes on against the item's newer revision, keeping the result so far if it is finished.
    pub(super) fn rebase(self, latest: &Conflict) {
        if let Some(form) = untrack(|| self.edited_form()) {
            let typed = match form.to_content() {
                Ok(typed) => typed,
                Err(message) => return self.fail(message),
            };
            let seen = self.session.read_untracked().sides().current.clone();
            let merge = Merge::new(&seen.content, &latest.current.content, &typed);
            self.form
                .set(Draft::new(Some(latest.current.clone()), merge.draft));
        }
        self.session.write().rebase(latest);
        self.originals.write().add(latest);
        self.warn(t!("moved-again", who = latest.current.updated.who()));
        self.on_restart();
    }

    fn on_restart(self) {
        self.restarts.update(|count| *count += 1);
        self.cursor.set(0);
    }

    fn check_for_purges(self) {
        if let Some(check) = self.purge_check.get_value() {
            check.notify();
        }
    }

    fn warn(self, text: String) {
        self.feedback.set(Some(Feedback::Warning(text)));
    }

    pub(super) fn fail(self, cause: String) {
        let text = t!("not-saved", cause = cause);
        self.feedback.set(Some(Feedback::Failure(text)));
    }

    /// Settles the conflict with `choice`, where a merge means the session's result.
    pub(super) fn resolve(self, choice: Choice) {
        let session = self.session.get_untracked();
        let result = session.result();
        if choice == Choice::Merge
            && !result.deleted
            && let Err(error) = result.check_body(Some(&session.sides().current.content))
        {
            return self.fail(error.to_string());
        }
        let (choice, edit) = session.resolution(choice);
        self.send(choice, edit);
    }

    /// Sends a choice to the server, and goes to the item if it is accepted.
    pub(super) fn send(self, choice: Choice, edit: Edit) {
        if self.is_sending.get_value() {
            return;
        }
        self.is_sending.set_value(true);
        let id = self.conflict_id.get_value();
        let session = self.session.read_untracked();
        let sides = session.sides();
        let draft = sides.draft;
        let call = data::conflicts::resolve(id.clone(), &sides.current, draft, choice, edit);

        spawn_local(async move {
            let answer = data::send(call).await;
            let destination = match &answer {
                Ok(item) => Some(links::item(&item.id)),
                // If someone settled it first, the merge now waits as a conflict of its own.
                Err(error) => {
                    let other = error.conflict.as_ref().filter(|other| other.id != id);
                    other.map(|other| links::conflict(&other.id))
                }
            };
            if destination.is_some() {
                settling::discard(&id);
            }
            if self.conflict_id.is_disposed() {
                // The user has left the page meanwhile.
                return;
            }
            if let Some(destination) = destination {
                self.navigator.go(destination);
            } else if let Err(error) = answer {
                self.is_sending.set_value(false);
                self.on_refused(error, draft);
            }
        });
    }

    fn on_refused(self, error: CallError, sent_draft: u32) {
        if error.is(ErrorCode::UnknownVersion) {
            self.warn(t!("nothing-written-purged"));
            self.check_for_purges();
            return;
        }
        match error.conflict {
            None => self.fail(error.message),
            Some(latest) if latest.draft != sent_draft => self.warn(t!("nothing-written")),
            Some(latest) => self.rebase(&latest),
        }
    }
}
