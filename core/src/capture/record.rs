//! What a workspace stores of a captured note.

use serde::{Deserialize, Serialize};

use super::Saying;
use super::saying::{captured_item, fingerprint};
use crate::bodies::bodies;
use crate::index::Knowledge;
use crate::item::{Author, Content, Eraser, InvalidItem, Item, ItemId, Stamp};

/// Past this many sayings, only those of further people are stored.
const MAX_SAYINGS: usize = 99;

/// Repeats widen a note to at most this many scopes.
const MAX_SCOPES: usize = 8;

bodies! {
    /// One time that a captured note was said.
    pub struct Said {
        pub id: ItemId,
        #[serde(flatten)]
        pub stamp: Stamp,
        pub text: String,
        pub task: Option<String>,
    }
}

/// A captured note, with each time that it was said.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capture {
    /// That of its first saying, and of the item that it becomes.
    pub id: ItemId,
    pub content: Content,
    pub is_lesson: bool,
    pub first: Said,
    pub repeats: Vec<Said>,
    pub settled: Option<Settlement>,
}

/// What a person decided about a capture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settlement {
    pub stamp: Stamp,
    /// The item that it became or was merged into, or `None` if it was declined.
    pub item: Option<ItemId>,
}

impl Said {
    /// The one of `repeats` with this id, unless it is by the person who said it `first`.
    pub fn repeat_by_another<'a>(repeats: &'a [Self], first: &Stamp, id: &str) -> Option<&'a Self> {
        let mut others = repeats
            .iter()
            .filter(|said| said.stamp.by.id != first.by.id);
        others.find(|said| said.id.as_str() == id)
    }

    fn new(saying: &Saying, by: Author) -> Self {
        Self {
            id: saying.id.clone(),
            stamp: saying.stamp(by),
            text: saying.text.clone(),
            task: saying.task.clone(),
        }
    }
}

impl Capture {
    pub fn new(saying: &Saying, by: Author) -> Self {
        Self {
            id: saying.id.clone(),
            content: saying.content(),
            is_lesson: saying.lesson,
            first: Said::new(saying, by),
            repeats: Vec::new(),
            settled: None,
        }
    }

    /// Returns the capture that has to be stored for `saying`: a new one, or one of `all` with a
    /// change. Returns `None` if it adds nothing, as when it repeats what has been decided on.
    pub fn after(
        saying: &Saying,
        by: &Author,
        all: &[Self],
        knowledge: &Knowledge,
    ) -> Option<Self> {
        if let Some(known) = all.iter().find(|known| known.has_saying(&saying.id)) {
            return known.rescoped(saying, by);
        }

        let same = Self::like(saying, all);
        if same.iter().any(|known| known.is_final(knowledge)) {
            return None;
        }
        let waiting = match same.iter().find(|known| known.settled.is_none()) {
            Some(&waiting) if !saying.lacks_its_files() => waiting,
            _ => return Some(Self::new(saying, by.clone())),
        };

        // An agent can meet the same failure all day, which makes the lesson no more important.
        let has_enough = waiting.is_lesson || waiting.times() >= MAX_SAYINGS;
        if has_enough && waiting.was_said_by(&by.id) {
            return None;
        }
        let mut counted = waiting.clone();
        counted.repeats.push(Said::new(saying, by.clone()));
        Some(counted)
    }

    fn rescoped(&self, saying: &Saying, by: &Author) -> Option<Self> {
        let is_own = |said: &Said| said.id == saying.id && said.stamp.by.id == by.id;
        if !saying.rescoped || !self.sayings().any(is_own) || self.settled.is_some() {
            return None;
        }
        let mut rescoped = self.clone();
        let paths = &mut rescoped.content.paths;
        if self.id == saying.id {
            paths.clone_from(&saying.paths);
        } else {
            // It was said again somewhere else, so it holds there too.
            for scope in &saying.paths {
                if paths.len() < MAX_SCOPES && !paths.iter().any(|own| own.covers(scope.anchor())) {
                    paths.push(scope.clone());
                }
            }
        }
        (rescoped != *self).then_some(rescoped)
    }

    /// Those of `all` that say the same as `saying`.
    fn like<'a>(saying: &Saying, all: &'a [Self]) -> Vec<&'a Self> {
        let is_repeated = saying.repeat_test();
        let is_like =
            |known: &&Self| known.is_lesson == saying.lesson && is_repeated(&known.content);
        all.iter().filter(is_like).collect()
    }

    /// If `id` is a saying of someone who only repeated this note, takes back all that they said.
    /// Returns whether it was.
    pub fn withdraw(&mut self, id: &str) -> bool {
        let Some(said) = Said::repeat_by_another(&self.repeats, &self.first.stamp, id) else {
            return false;
        };
        let account = said.stamp.by.id.clone();
        self.repeats.retain(|said| said.stamp.by.id != account);
        true
    }

    /// Whether saying this again changes nothing. An approved note is worth a new look once its
    /// item has been deleted or superseded.
    pub(super) fn is_final(&self, knowledge: &Knowledge) -> bool {
        let settlement = self.settled.as_ref();
        settlement.is_some_and(|settlement| settlement.still_holds(knowledge))
    }

    pub fn sayings(&self) -> impl Iterator<Item = &Said> {
        std::iter::once(&self.first).chain(&self.repeats)
    }

    /// How often it was said.
    pub fn times(&self) -> usize {
        1 + self.repeats.len()
    }

    /// A hook tells the person the id of their own saying, so any of those ids names the capture.
    pub fn has_saying(&self, id: &ItemId) -> bool {
        self.sayings().any(|said| said.id == *id)
    }

    pub fn was_said_by(&self, account: &str) -> bool {
        self.sayings().any(|said| said.stamp.by.id == account)
    }

    pub(super) fn fingerprints(&self) -> impl Iterator<Item = u32> {
        let of = |said: &Said| fingerprint(self.is_lesson, &self.content.title, &said.text);
        self.sayings().map(of)
    }

    /// The note in the shape of an item.
    pub fn to_item(&self) -> Item {
        let stamp = self.first.stamp.clone();
        captured_item(self.id.clone(), self.content.clone(), stamp)
    }

    /// Erases what a purge of the item or the capture `purged` covers. A capture that is erased
    /// whole counts as declined `by` that person. Returns whether anything changed.
    pub fn erase(&mut self, purged: &ItemId, eraser: &Eraser, by: &Stamp) -> bool {
        if matches!(eraser, Eraser::Everything) {
            let became = self.settled.as_ref().and_then(|how| how.item.as_ref());
            if !self.has_saying(purged) && became != Some(purged) {
                return false;
            }
            self.settled.get_or_insert_with(|| Settlement {
                stamp: by.clone(),
                item: None,
            });
        }
        let mut has_changed = eraser.erase(&mut self.content);
        for said in std::iter::once(&mut self.first).chain(&mut self.repeats) {
            for text in std::iter::once(&mut said.text).chain(&mut said.task) {
                has_changed |= eraser.erase_in_quotation(text);
            }
        }
        has_changed
    }

    /// Checks a capture that `pusher` has pushed from a local workspace, and returns it as theirs.
    /// Such a workspace has one user, and the note has to go on reaching that user's agents.
    pub fn pushed_by(self, pusher: &Stamp) -> Result<Self, InvalidItem> {
        let receive = |said: &Said| self.as_saying(said).received(pusher.at);

        let mut pushed = Self::new(&receive(&self.first)?, pusher.by.clone());
        for said in self.repeats.iter().take(MAX_SAYINGS) {
            let repeat = Said::new(&receive(said)?, pusher.by.clone());
            pushed.repeats.push(repeat);
        }
        pushed.settled = self.settled.clone();
        if let Some(settlement) = &mut pushed.settled {
            settlement.stamp.claimed_by(pusher);
        }
        Ok(pushed)
    }

    /// Like [`Self::after`], for a capture that has been pushed. What a team has decided stands.
    pub fn joined_with(self, all: &[Self], knowledge: &Knowledge) -> Option<Self> {
        if all.iter().any(|known| known.has_saying(&self.id)) {
            return None;
        }
        let saying = self.as_saying(&self.first);
        if Self::like(&saying, all).is_empty() {
            return Some(self);
        }
        if self.settled.is_some() {
            return None;
        }
        Self::after(&saying, &self.first.stamp.by, all, knowledge)
    }

    fn as_saying(&self, said: &Said) -> Saying {
        Saying {
            id: said.id.clone(),
            kind: self.content.kind,
            title: self.content.title.clone(),
            text: said.text.clone(),
            paths: self.content.paths.clone(),
            at: said.stamp.at,
            client: said.stamp.client.clone().unwrap_or_default(),
            task: said.task.clone(),
            lesson: self.is_lesson,
            about_files: false,
            rescoped: false,
        }
    }

    /// What erases its sentences from the other texts that may quote them.
    pub fn erasers(&self) -> Vec<Eraser> {
        let texts = self.sayings().map(|said| &said.text);
        let texts = texts.chain([&self.content.title]);
        texts.filter_map(|text| Eraser::of_secret(text)).collect()
    }
}

impl Settlement {
    pub(super) fn still_holds(&self, knowledge: &Knowledge) -> bool {
        let Some(id) = &self.item else {
            return true;
        };
        let item = knowledge.find(id);
        item.is_some_and(|item| knowledge.successor(item).is_none())
    }
}
