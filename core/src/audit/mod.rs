//! Finds knowledge that may have gone wrong. It only suggests: nothing is changed unasked.

mod dates;
mod scopes;
mod twins;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::api::{Judgement, Save};
use crate::digest;
use crate::index::{Knowledge, Note};
use crate::item::{Edit, Item, ItemId, Mention, Spelled, Stamp, spelled};
use crate::path::Tree;
use crate::retrieval::Live;
use crate::time::Timestamp;

const STATE_CHARS: usize = 64;

spelled!(
    /// The most pressing first.
    Concern, "concern" {
        Disagreement = "disagreement",
        MissingScope = "missing_scope",
        PassedDate = "passed_date",
        #[default]
        Outdated = "outdated",
        Duplicate = "duplicate",
    }
);
spelled!(Verdict, "verdict" {
    /// The items are right as they are. It comes back if they change, or if their files go on changing.
    Confirm = "confirm",
    /// It never comes back.
    Dismiss = "dismiss",
    /// An agent should check the items against the code.
    #[default]
    Refresh = "refresh",
});

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Suggestion {
    /// The same each time that this is found.
    pub id: String,
    pub concern: Concern,
    pub items: Vec<Mention>,
    /// What was found, in a sentence.
    pub evidence: String,
    /// The words that it rests on, one quotation for each item.
    pub quotes: Vec<String>,
    /// Changes when any of the items does. A verdict names the state that it was given on.
    pub state: String,
    /// Whether someone has left it for an agent.
    pub task: bool,
    /// Missing where only an author can tell what is right.
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Fix {
    pub label: String,
    /// To be sent in order, each as a `PATCH` of its item.
    pub saves: Vec<ItemSave>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ItemSave {
    pub id: ItemId,
    pub save: Save,
}

/// A verdict as it is stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub verdict: Verdict,
    pub state: String,
    pub stamp: Stamp,
    /// The latest confirmation, which a later verdict does not undo.
    pub confirmed: Option<Timestamp>,
}

impl Ruling {
    /// `None` if the `earlier` one is final.
    pub fn after(
        earlier: Option<Self>,
        Judgement { verdict, state }: Judgement,
        stamp: Stamp,
    ) -> Option<Self> {
        let is_open = earlier.as_ref().is_none_or(|earlier| earlier.verdict != Verdict::Dismiss);
        let confirmed = (verdict == Verdict::Confirm)
            .then_some(stamp.at)
            .or(earlier.and_then(|earlier| earlier.confirmed));
        is_open.then(|| Self { verdict, state: state.chars().take(STATE_CHARS).collect(), stamp, confirmed })
    }
}

/// By suggestion id.
pub type Rulings = BTreeMap<String, Ruling>;

struct Finding<'a> {
    concern: Concern,
    notes: Vec<Note<'a>>,
    /// Tells this finding from others of the same concern about the same items.
    subject: String,
    evidence: String,
    quotes: Vec<String>,
}

fn suggestion_id(concern: Concern, notes: &[Note], subject: &str) -> String {
    let ids: Vec<_> = notes.iter().map(|note| note.id()).collect();
    digest::<10>([concern.as_str(), &ids.join(" "), subject].join("\n"))
}

impl ItemSave {
    fn of(item: &Item, edit: Edit) -> Self {
        Self { id: item.id.clone(), save: Save::of(item, edit) }
    }

    fn deleting(item: &Item) -> Self {
        Self::of(item, Edit { deleted: Some(true), ..Edit::default() })
    }
}

/// Tasks first, then by concern.
pub fn audit(knowledge: &Knowledge, live: Live, rulings: &Rulings, now: Timestamp) -> Vec<Suggestion> {
    let mut notes: Vec<_> = knowledge.notes().collect();
    notes.sort_unstable_by(|a, b| a.by_id(*b));
    let tree: Tree = live.files().cloned().collect();
    let dated = notes.iter().filter_map(|note| dates::passed(*note, now));
    let findings = scopes::findings(&notes, &tree, live, rulings)
        .into_iter()
        .chain(dated)
        .chain(twins::findings(&notes));
    let mut suggestions: Vec<_> =
        findings.filter_map(|finding| finding.unless_ruled_out(rulings, &tree)).collect();
    suggestions.sort_by_key(|suggestion| (!suggestion.task, suggestion.concern));
    suggestions
}

impl Finding<'_> {
    fn unless_ruled_out(self, rulings: &Rulings, tree: &Tree) -> Option<Suggestion> {
        let Self { concern, notes, subject, evidence, quotes } = self;
        let id = suggestion_id(concern, &notes, &subject);
        let items: Vec<_> = notes.iter().map(|note| note.item()).collect::<Option<_>>()?;
        let state = digest::<10>(items.iter().map(|item| item.version.as_str()).collect::<String>());
        let verdict =
            rulings.get(&id).filter(|ruling| ruling.verdict == Verdict::Dismiss || ruling.state == state);
        let task = match verdict.map(|ruling| ruling.verdict) {
            Some(Verdict::Dismiss) => return None,
            // That one has counted its changes from the confirmation.
            Some(Verdict::Confirm) if concern != Concern::Outdated => return None,
            verdict => verdict == Some(Verdict::Refresh),
        };
        let fix = match (concern, &items[..]) {
            (Concern::MissingScope, [item]) => Some(scopes::unpinning(item, &subject, tree)),
            (Concern::Duplicate, [a, b]) if a.content.activation == b.content.activation => {
                Some(twins::joining(a, b))
            }
            _ => None,
        };
        Some(Suggestion {
            id,
            concern,
            items: items.iter().map(Item::mention).collect(),
            evidence,
            quotes,
            state,
            task,
            fix,
        })
    }
}

/// The title, then each sentence or line of the body outside blocks of code.
fn sentences(note: Note<'_>) -> impl Iterator<Item = &str> {
    let prose = note.body().split("```").step_by(2).flat_map(str::lines);
    let sentences = prose
        .flat_map(|line| line.split_inclusive(". "))
        .map(|text| text.trim().trim_start_matches(['-', '*', ' ']));
    [note.title()].into_iter().chain(sentences.filter(|sentence| !sentence.is_empty()))
}

fn quoted(sentence: &str) -> String {
    crate::markdown::excerpt(sentence, 200)
}
