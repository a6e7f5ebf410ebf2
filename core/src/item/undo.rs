//! Takes back an item's latest revision.
//!
//! History only grows, so an undo is a revision too. Unlike an ordinary save of the old content, it
//! does not count as a review, and the audit's verdicts on that content hold again.

use std::collections::BTreeMap;

use super::{Item, Stamp};

/// The version of an undo is the version that it brings back, then this, and then a random part.
const UNDO_SEPARATOR: char = '-';

impl Item {
    /// Whether an item's `latest` revisions still end in `version`, and the person behind `stamp`
    /// saved them all.
    pub fn can_be_undone(latest: &[Self], version: &str, stamp: &Stamp) -> bool {
        latest.last().is_some_and(|last| last.version == version)
            && latest.iter().all(|one| one.updated.is_same_person(stamp))
    }

    /// The revision after this one, which puts back `previous`. `random` makes its version unique.
    pub fn undone(&self, previous: &Self, random: &str, stamp: Stamp) -> Self {
        let version = format!("{}{UNDO_SEPARATOR}{random}", previous.original_version());
        Self {
            reviewed: previous.reviewed,
            ..self.next(previous.content.clone(), version, stamp)
        }
    }

    /// Gives this revision the version `random`. `renewed` has the new versions of the earlier
    /// revisions by their old ones, so that an undo goes on naming the one that it brought back.
    pub fn renew_version(&mut self, random: String, renewed: &mut BTreeMap<String, String>) {
        if self.is_undo() {
            let original = self.original_version();
            let original = renewed.get(original).map_or(original, String::as_str);
            self.version = format!("{original}{UNDO_SEPARATOR}{random}");
        } else {
            renewed.insert(std::mem::replace(&mut self.version, random.clone()), random);
        }
    }

    /// Whether this revision only brought an earlier one back.
    pub(crate) fn is_undo(&self) -> bool {
        self.version.contains(UNDO_SEPARATOR)
    }

    /// This revision's version, or for an undo, that of the revision which it brought back.
    pub(crate) fn original_version(&self) -> &str {
        match self.version.split_once(UNDO_SEPARATOR) {
            Some((original, _)) => original,
            None => &self.version,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::fixtures::{full_content, item, plain_content, revised, stamp};
    use crate::item::{Item, Kind, Origin};

    #[test]
    fn an_undo_brings_back_every_field_and_reviews_nothing() {
        let first = item(Kind::Memory, "T", "B", "/");
        let by_agent = revised(&first, full_content("word"), Origin::Agent);
        let saved = revised(&by_agent, plain_content(), Origin::Person);

        let undone = saved.undone(&by_agent, "x", stamp(Origin::Person));
        assert_eq!(undone.content, by_agent.content);
        assert!(saved.reviewed && !undone.reviewed);
        assert_ne!(undone.version, by_agent.version);
        assert_eq!(undone.original_version(), by_agent.version);
    }

    #[test]
    fn only_its_author_undoes_a_revision_and_only_while_it_is_the_latest() {
        let first = item(Kind::Memory, "T", "B", "/");
        let saved = revised(&first, plain_content(), Origin::Person);
        let author = stamp(Origin::Person);
        let mut teammate = author.clone();
        teammate.by.id = "other".into();

        let latest = std::slice::from_ref(&saved);
        assert!(Item::can_be_undone(latest, "v2", &author));
        assert!(!Item::can_be_undone(latest, "v1", &author));
        assert!(!Item::can_be_undone(latest, "v2", &teammate));
        assert!(!Item::can_be_undone(latest, "v2", &stamp(Origin::Agent)));

        let by_agent = revised(&first, plain_content(), Origin::Agent);
        let on_top = revised(&by_agent, plain_content(), Origin::Person);
        assert!(!Item::can_be_undone(&[by_agent, on_top], "v3", &author));
    }
}
