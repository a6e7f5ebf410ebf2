//! Everything that is needed to give context without a database: the browser downloads a snapshot,
//! and hooks map one from disk.
//!
//! A snapshot is the segments of the index, and one or two parts of [`StoredPathFacts`]. `format`
//! says how they are written. It is only a cache: one that is damaged, or of another version, is
//! refused and made again from the database.
//!
//! Damage is either a page with a wrong checksum or a record that does not parse. There are two
//! ways to find it:
//!
//! - A hook has a few milliseconds, so it reads only what it needs, and then calls
//!   [`Snapshot::check`] to learn whether it can use its answer.
//! - A longer-lived reader calls [`Snapshot::checked`] before it starts.

mod format;
mod own_notes;
mod path_facts;
mod recent_facts;
mod strict_rules;

#[cfg(test)]
mod format_tests;
#[cfg(test)]
mod recent_tests;
#[cfg(test)]
mod tests;

pub use self::format::Unreadable;
pub use self::own_notes::OwnNotes;
pub use self::path_facts::StoredPathFacts;
pub use self::recent_facts::RecentWork;
pub(crate) use self::strict_rules::StrictRules;
use crate::index::{Embedding, Knowledge, Part};
use crate::retrieval::{Context, ContextRequest, InvalidRequest, Sources};

#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub knowledge: Knowledge,
    pub path_facts: StoredPathFacts,
    /// These are no part of `knowledge` until [`Self::with_own_notes`] adds them.
    pub own_notes: OwnNotes,
    /// The writer's own record of what this was made from. It is stored, but not interpreted.
    pub provenance: String,
}

impl Snapshot {
    /// The snapshot as its owner's agents see it. It must not be written or shared afterwards.
    pub fn with_own_notes(mut self) -> Self {
        self.own_notes.add_to(&mut self.knowledge);
        self
    }

    /// The segments, the path facts, and then the owner's notes.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        let segments = self.knowledge.segments.iter();
        segments
            .map(|segment| &segment.part)
            .chain([self.path_facts.part()])
            .chain(self.path_facts.recent_part())
            .chain(&self.own_notes.part)
    }

    /// Checks every page's checksum, and that every strict rule parses.
    ///
    /// Other records are left until they are read, because every command starts with this, and
    /// parsing them all would take about as long as the rest of a search.
    pub fn checked(self) -> Result<Self, Unreadable> {
        for part in self.parts() {
            part.check_all_pages();
        }
        for item in self.knowledge.items() {
            if item.traits().is_strict_rule() && item.to_item().is_none() {
                return Err(Unreadable::Damaged);
            }
        }
        self.check()?;
        Ok(self)
    }

    /// Fails if any read so far met damage, in which case its answer must not be used.
    pub fn check(&self) -> Result<(), Unreadable> {
        if self.parts().any(Part::is_damaged) {
            Err(Unreadable::Damaged)
        } else {
            Ok(())
        }
    }

    /// Answers a request for context. `intent` is the embedding of the request's task, if the
    /// caller has a model.
    pub fn context(
        &self,
        request: &ContextRequest,
        intent: Option<&Embedding>,
    ) -> Result<Context, InvalidRequest> {
        let mut sources = Sources::new(&self.knowledge, &self.path_facts);
        sources.embedding = intent;
        sources.context(request)
    }
}
