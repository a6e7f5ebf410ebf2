//! The captured notes of a workspace, in the form in which each person's agents get them.

use std::collections::BTreeMap;

use super::{Capture, Settlement};
use crate::index::{self, Knowledge, Part};
use crate::item::Item;
use crate::snapshot::OwnNotes;

/// A person's agents get at most this many of their waiting notes.
const MAX_NOTES: usize = 500;

/// Hooks are told of at most this many decided statements. Every hook parses the list, and the
/// workspace refuses the older ones anyway.
const MAX_DECIDED: usize = 500;

#[derive(Clone, Default)]
pub struct CaptureIndex {
    /// A segment of waiting notes for each account that has any.
    notes: BTreeMap<String, Part>,
    /// A segment of everyone's.
    all: Option<Part>,
    decided: Vec<(u32, Settlement)>,
}

impl CaptureIndex {
    /// `captures` has the latest first.
    pub fn new(captures: &[Capture]) -> Self {
        let mut waiting: BTreeMap<&str, Vec<Item>> = BTreeMap::new();
        let mut decided = Vec::new();
        for capture in captures {
            match &capture.settled {
                Some(_) if decided.len() >= MAX_DECIDED => {}
                Some(settlement) => {
                    let fingerprints = capture.fingerprints();
                    decided.extend(fingerprints.map(|print| (print, settlement.clone())));
                }
                None => {
                    for said in capture.sayings() {
                        let notes = waiting.entry(&said.stamp.by.id).or_default();
                        let is_listed = notes.last().is_some_and(|last| last.id == capture.id);
                        if !is_listed && notes.len() < MAX_NOTES {
                            notes.push(capture.to_item());
                        }
                    }
                }
            }
        }

        decided.truncate(MAX_DECIDED);

        let mut notes = BTreeMap::new();
        for (account, items) in waiting {
            notes.insert(account.to_owned(), index::segment_of(items));
        }
        let open = captures.iter().filter(|capture| capture.settled.is_none());
        let all: Vec<_> = open.take(MAX_NOTES).map(Capture::to_item).collect();
        Self {
            notes,
            all: (!all.is_empty()).then(|| index::segment_of(all)),
            decided,
        }
    }

    /// Everyone's waiting notes, for someone who decides on them.
    pub fn all_notes(&self) -> OwnNotes {
        OwnNotes {
            part: self.all.clone(),
            ..OwnNotes::default()
        }
    }

    /// The waiting notes of one account.
    pub fn notes_of(&self, account: &str) -> OwnNotes {
        OwnNotes {
            part: self.notes.get(account).cloned(),
            ..OwnNotes::default()
        }
    }

    /// Like [`Self::notes_of`], for hooks that may capture more.
    pub fn notes_for_capturing(&self, account: &str, knowledge: &Knowledge) -> OwnNotes {
        let mut decided = Vec::new();
        for (fingerprint, settlement) in &self.decided {
            if settlement.still_holds(knowledge) {
                decided.push(*fingerprint);
            }
        }
        decided.dedup();
        OwnNotes {
            may_capture: true,
            decided,
            ..self.notes_of(account)
        }
    }
}
