//! What a person has done so far towards settling a conflict or a proposal. The tab stores it, so
//! that it survives a reload.

use leptos::prelude::*;
use leptos::task::spawn_local;
use pathlore_core::item::Item;
use pathlore_core::merge::conflict::Conflict;
use pathlore_core::merge::{MergeSession, Proposal, Sides};
use serde::{Deserialize, Serialize};

use super::draft::Draft;
use super::live::LiveUpdates;
use super::purges::{self, PurgeNews, Sources};
use crate::platform::storage::WebStorage;
use crate::platform::{browser, links};

const KEY_PREFIX: &str = "merge:";

/// The parts that are stored, each under a key of its own. The first two are large and seldom
/// change.
const PARTS: [&str; 4] = ["sides", "originals", "decisions", "form"];

pub(crate) struct Settling {
    pub session: MergeSession,
    /// The fields of a proposal that is being edited.
    pub form: Option<Draft>,
    pub originals: Originals,
}

/// The server's texts that the work was made from. Comparing them with the same texts after a purge
/// shows what was erased.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Originals {
    texts: Vec<Item>,
    purges_seen: Option<usize>,
    /// Whether the typed text may hold a secret that a purge erased, and that could not be found.
    pub is_in_doubt: bool,
}

impl Originals {
    /// Adds the texts of `conflict`, as it was just read.
    pub(crate) fn add(&mut self, conflict: &Conflict) {
        let sides = [&conflict.base, &conflict.current, &conflict.mine];
        for text in sides.into_iter().chain(&conflict.attempts) {
            if !self.texts.contains(text) {
                self.texts.push(text.clone());
            }
        }
    }

    pub(crate) fn to_sources(&self, conflict_id: &str) -> Sources {
        Sources {
            texts: self.texts.clone(),
            conflict: Some(conflict_id.to_owned()),
            purges_seen: self.purges_seen,
        }
    }

    /// For a merge that the first release stored, which kept no originals.
    fn guessed_from(sides: &Sides) -> Self {
        let mut texts = vec![sides.base.clone(), sides.current.clone()];
        if !sides.reworked {
            texts.push(sides.mine.clone());
        }
        Self {
            texts,
            purges_seen: Some(0),
            is_in_doubt: false,
        }
    }

    /// Whether [`Settling::learn`] would change anything.
    pub(crate) fn is_behind(&self, news: &PurgeNews) -> bool {
        self.purges_seen != Some(news.count) || self.texts != news.texts
    }
}

impl Settling {
    pub(crate) fn new(conflict: &Conflict) -> Self {
        let mut originals = Originals::default();
        originals.add(conflict);
        Self {
            session: MergeSession::new(conflict),
            form: None,
            originals,
        }
    }

    pub(crate) fn load(conflict_id: &str) -> Option<Self> {
        let [sides, originals, decisions, form] = keys(conflict_id);
        let sides: Sides = WebStorage::Session.load(&sides)?;
        let decisions = WebStorage::Session.load(&decisions)?;
        let originals = WebStorage::Session.load(&originals);
        Some(Self {
            originals: originals.unwrap_or_else(|| Originals::guessed_from(&sides)),
            session: MergeSession::resume(sides, decisions),
            form: WebStorage::Session.load(&form),
        })
    }

    /// Takes in what has been purged: swaps the sides for their erased texts, and erases the same
    /// from all that was typed.
    pub(crate) fn learn(&mut self, news: PurgeNews) {
        let was_typed_in = has_typed_text(&self.session, self.form.as_ref());
        let was_form_typed_in = is_typed_in(self.form.as_ref(), self.session.sides());

        // A purge also gives new versions to revisions that did not hold the secret.
        let mut sides = self.session.sides().clone();
        for side in [&mut sides.base, &mut sides.current, &mut sides.mine] {
            if let Some(index) = self.originals.texts.iter().position(|text| text == side) {
                side.clone_from(&news.texts[index]);
            } else if let Some(erasure) = &news.erasure {
                erasure.apply(&mut side.content);
            }
        }

        if let Some(form) = &mut self.form {
            form.base = Some(sides.current.clone());
            if !was_form_typed_in {
                *form = untouched_form(&sides);
            } else if let Some(erasure) = &news.erasure {
                form.erase(erasure);
            }
        }
        self.session = match &news.erasure {
            Some(erasure) => {
                self.originals.is_in_doubt |= was_typed_in && !erasure.is_complete();
                let erase = |text: &mut String| erasure.apply_to_text(text);
                self.session.after_purge(sides, &erase)
            }
            None => MergeSession::resume(sides, self.session.decisions().clone()),
        };
        self.originals.texts = news.texts;
        self.originals.purges_seen = Some(news.count);
    }
}

/// The fields as "Edit and accept" first shows them.
pub(crate) fn untouched_form(sides: &Sides) -> Draft {
    let proposal = Proposal::new(&sides.base, &sides.current, &sides.mine.content);
    Draft::new(Some(sides.current.clone()), proposal.accepted)
}

/// Whether the work holds text that exists nowhere else.
pub(crate) fn has_typed_text(session: &MergeSession, form: Option<&Draft>) -> bool {
    session.has_typed_text() || is_typed_in(form, session.sides())
}

fn is_typed_in(form: Option<&Draft>, sides: &Sides) -> bool {
    form.is_some_and(|form| form.to_content() != Ok(untouched_form(sides).content))
}

/// Stores the parts that answering and typing leave alone.
pub(crate) fn store_inputs(conflict_id: &str, session: &MergeSession, originals: &Originals) {
    let [sides_key, originals_key, ..] = keys(conflict_id);
    WebStorage::Session.save(&sides_key, session.sides());
    WebStorage::Session.save(&originals_key, originals);
}

pub(crate) fn store_answers(conflict_id: &str, session: &MergeSession, form: Option<&Draft>) {
    let [.., decisions_key, form_key] = keys(conflict_id);
    WebStorage::Session.save(&decisions_key, session.decisions());
    match form {
        Some(form) => WebStorage::Session.save(&form_key, form),
        None => WebStorage::Session.remove(&form_key),
    }
}

pub(crate) fn discard(conflict_id: &str) {
    for key in keys(conflict_id) {
        WebStorage::Session.remove(&key);
    }
}

/// Erases purged secrets from all stored work, now and after every live update, so that a secret
/// also leaves a merge that nobody goes back to.
pub(crate) fn follow_purges() {
    let live = LiveUpdates::get();
    Effect::new(move || {
        live.conflicts.track();
        spawn_local(async {
            for key in WebStorage::Session.names(KEY_PREFIX) {
                if let Some(id) = key[KEY_PREFIX.len()..].strip_suffix(":sides") {
                    catch_up(id).await;
                }
            }
        });
    });
}

/// After a failure the next update tries again, and so does opening the conflict.
async fn catch_up(conflict_id: &str) -> Option<()> {
    // An open page looks after its own work, and would store it over anything written here.
    let load_unless_open = || {
        let is_open = browser::address().starts_with(&links::conflict(conflict_id));
        if is_open {
            None
        } else {
            Settling::load(conflict_id)
        }
    };
    let sources = load_unless_open()?.originals.to_sources(conflict_id);
    let news = purges::check(sources.clone()).await.ok()?;

    let mut work = load_unless_open()?;
    if work.originals.to_sources(conflict_id) == sources && work.originals.is_behind(&news) {
        work.learn(news);
        store_inputs(conflict_id, &work.session, &work.originals);
        store_answers(conflict_id, &work.session, work.form.as_ref());
    }
    Some(())
}

fn keys(conflict_id: &str) -> [String; 4] {
    PARTS.map(|part| format!("{KEY_PREFIX}{conflict_id}:{part}"))
}
