//! One occasion on which something was captured, as a hook reports it.

use serde::{Deserialize, Serialize};

use crate::audit::Gist;
use crate::bodies::bodies;
use crate::item::{Author, Content, Eraser, InvalidItem, Item, ItemId, Kind, Origin, Stamp};
use crate::limits;
use crate::path::Scope;
use crate::review::redacted;
use crate::snapshot::Snapshot;
use crate::text::shortened;
use crate::time::Timestamp;

bodies! {
    /// Something that a person said was meant to last, or a lesson from a command.
    pub struct Saying {
        /// Chosen at random by the sender. A saying counts once, however often it is sent.
        pub id: ItemId,
        pub kind: Kind,
        pub title: String,
        /// The person's own words.
        pub text: String,
        pub paths: Vec<Scope>,
        pub at: Timestamp,
        /// The agent client that it was said to.
        pub client: String,
        /// What the person was working on.
        #[serde(default)]
        pub task: Option<String>,
        /// Whether it comes from a command that failed and then worked, and not from a prompt.
        #[serde(default)]
        pub lesson: bool,
        /// Whether it speaks of "this file", and so says something else about each.
        #[serde(default)]
        pub about_files: bool,
        /// Whether it is sent a second time, with the paths that its turn went on to touch.
        #[serde(default)]
        pub rescoped: bool,
    }
}

impl Saying {
    pub fn content(&self) -> Content {
        Content::new(
            self.kind,
            self.title.clone(),
            self.text.clone(),
            self.paths.clone(),
        )
    }

    /// Checks a saying that has arrived at `now`, and returns it as it is stored.
    pub fn received(mut self, now: Timestamp) -> Result<Self, InvalidItem> {
        let length = self.text.chars().count();
        limits::within("limit-saying", length, limits::SAYING_CHARS)?;
        self.text = redacted(&self.text);
        self.title = redacted(&self.title);
        self.task = self
            .task
            .map(|task| shortened(&redacted(&task), limits::TASK_CHARS));
        self.client = shortened(&self.client, limits::CLIENT_CHARS);
        self.at = self.at.min(now);

        let content = self.content().validated()?;
        content.check_body(None)?;
        content.check_cost(None)?;
        self.title = content.title;
        self.paths = content.paths;
        Ok(self)
    }

    /// A test of whether an earlier note says the same as this.
    pub(super) fn repeat_test(&self) -> impl Fn(&Content) -> bool {
        let gist = Gist::of(&self.text);
        move |note| {
            // A lesson's text quotes the whole command, and its title only what matters.
            if self.lesson {
                return self.title == note.title;
            }
            let is_same = self.text == note.body || gist.is_said_by(&note.body);
            is_same && (!self.about_files || self.paths == note.paths)
        }
    }

    /// Whether it speaks of "this file" before its turn has shown which file that is. It cannot
    /// repeat a waiting note then, since the two may turn out to be about different files.
    pub(super) fn lacks_its_files(&self) -> bool {
        self.about_files && !self.rescoped
    }

    /// The author's waiting note that says the same, if there is one.
    pub(crate) fn earlier_note(&self, snapshot: &Snapshot) -> Option<Item> {
        if self.lacks_its_files() {
            return None;
        }
        let gist = Gist::of(&self.text);
        let is_repeated = self.repeat_test();
        snapshot.own_notes.find(
            |body| self.lesson || gist.may_be_said_by(body),
            |note| is_repeated(&note.content),
        )
    }

    /// Whether the snapshot knows that a person has approved or declined this very statement.
    pub(crate) fn is_decided_in(&self, snapshot: &Snapshot) -> bool {
        let fingerprint = fingerprint(self.lesson, &self.title, &self.text);
        !self.about_files && snapshot.own_notes.decided.contains(&fingerprint)
    }

    /// Lets the author's agents have the note before the workspace has heard of it.
    pub fn add_to(&self, snapshot: &mut Snapshot) {
        if !snapshot.own_notes.may_capture || self.is_decided_in(snapshot) {
            return;
        }
        let earlier = self.earlier_note(snapshot);
        if earlier.is_some_and(|earlier| earlier.id != self.id) {
            return;
        }
        let author = Author {
            id: String::new(),
            name: String::new(),
        };
        let note = captured_item(self.id.clone(), self.content(), self.stamp(author));
        snapshot.knowledge.put([note.clone()]);
        snapshot.own_notes.unsent.push(note);
    }

    pub(super) fn stamp(&self, by: Author) -> Stamp {
        Stamp {
            by,
            at: self.at,
            origin: Origin::Person,
            client: Some(self.client.clone()),
            pushed_by: None,
        }
    }

    /// Erases purged text. Returns whether anything changed.
    pub fn erase(&mut self, eraser: &Eraser) -> bool {
        let mut has_changed = false;
        for text in [&mut self.title, &mut self.text]
            .into_iter()
            .chain(&mut self.task)
        {
            has_changed |= eraser.erase_in_text(text);
        }
        has_changed
    }
}

/// A number that is equal for notes that say exactly the same.
pub(super) fn fingerprint(is_lesson: bool, title: &str, text: &str) -> u32 {
    if is_lesson {
        return crc32fast::hash(title.as_bytes());
    }
    let of_gist = Gist::of(text).fingerprint();
    of_gist.unwrap_or_else(|| crc32fast::hash(text.as_bytes()))
}

/// See [`Item::is_captured`]. Its version is made from its content, since it has no revisions.
pub(super) fn captured_item(id: ItemId, content: Content, stamp: Stamp) -> Item {
    // A stored note keeps its version, so a newer field counts only once it has a value.
    let json = serde_json::to_string(&content).unwrap_or_default();
    let version = crate::digest::<16>(json.replacen(r#""requires":[],"#, "", 1));
    Item {
        reviewed: false,
        ..Item::first(id, content, version, stamp)
    }
}
