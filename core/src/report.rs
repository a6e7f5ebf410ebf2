//! The data of a static report: a copy of the dashboard that works without a server.
//!
//! A report holds a snapshot and the [`Contents`]. It also carries the code that reads them, so
//! their format may change freely between versions.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::api::SourcedUnit;
use crate::audit::SuggestedPin;
use crate::cochange::CoChange;
use crate::item::Item;
use crate::review::redacted;
use crate::settings::Marks;
use crate::spelled::spelled;
use crate::time::Timestamp;

pub const CONTENTS_FILE: &str = "pathlore-report.json";
pub const SNAPSHOT_FILE: &str = "snapshot.bin";

spelled!(
    /// What a report includes only on request, since it can hold text that nobody has looked over.
    Extra, "extra" {
        #[default]
        History = "history",
        Conflicts = "conflicts",
        Reviews = "reviews",
        Summaries = "summaries",
    }
);

/// What a report holds besides its snapshot. Each `Value` is JSON as the API gave it.
#[derive(Default, Serialize, Deserialize)]
pub struct Contents {
    /// The workspace's name.
    pub name: String,
    pub made: Timestamp,
    pub work: Vec<SourcedUnit>,
    pub marks: Marks,
    pub status: Value,
    pub backtest: Value,
    pub suggestions: Vec<Value>,
    pub pins: Vec<SuggestedPin>,
    /// Each item's revisions, newest first, by the item's id.
    pub history: BTreeMap<String, Vec<Value>>,
    pub conflicts: Vec<Value>,
    pub review_summaries: Vec<Value>,
    pub reviews: Vec<Value>,
}

impl Contents {
    /// Builds the co-change index from the report's work.
    pub fn cochange(&self) -> CoChange {
        let mut cochange = CoChange::with_marks(self.marks.clone());
        for SourcedUnit { source, unit } in &self.work {
            cochange.record_as_of(self.made, *source, unit);
        }
        cochange
    }
}

/// The names of everyone who wrote or pushed these revisions.
pub fn names_in(items: &[Item]) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for stamp in items.iter().flat_map(|item| [&item.created, &item.updated]) {
        names.insert(stamp.by.name.clone());
        if let Some(pusher) = &stamp.pushed_by {
            names.insert(pusher.name.clone());
        }
    }
    names
}

/// The ids of the items that seem to hold a secret in any field: in their current revision, or in
/// any revision or conflict that the report includes.
pub fn suspects(items: &[Item], contents: &Contents) -> BTreeSet<String> {
    let mut ids = BTreeSet::new();
    for item in items {
        if holds_secret(&json!(item.content)) {
            ids.insert(item.id.as_str().to_owned());
        }
    }

    let earlier_revisions = contents.history.values().flatten();
    let conflict_sides = contents
        .conflicts
        .iter()
        .flat_map(|conflict| ["base", "current", "mine"].map(|side| &conflict[side]));
    for revision in earlier_revisions.chain(conflict_sides) {
        if holds_secret(revision)
            && let Some(id) = revision["id"].as_str()
        {
            ids.insert(id.to_owned());
        }
    }
    ids
}

fn holds_secret(value: &Value) -> bool {
    let looks_secret = |text: &str| redacted(text) != text;
    match value {
        Value::String(text) => looks_secret(text),
        Value::Array(values) => values.iter().any(holds_secret),
        // A field's name can be what gives a secret away, as with `api_key: …` in front matter.
        Value::Object(fields) => fields.iter().any(|(name, value)| match value.as_str() {
            Some(text) => looks_secret(&format!("{name}: {text}")),
            None => holds_secret(value),
        }),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::item;
    use crate::item::Kind;

    #[test]
    fn a_secret_is_noticed_in_front_matter_and_in_an_included_revision() {
        let [mut hidden, mended, plain] =
            ["Hidden", "Mended", "Plain"].map(|title| item(Kind::Memory, title, "", "/"));
        hidden.content.source = Some(json!({"front_matter": {"api_key": "k8Jd92hfKs01"}}));
        let earlier = json!(item(
            Kind::Memory,
            "Mended",
            "Use\npassword=k8Jd92hfKs01",
            "/"
        ));
        let contents = Contents {
            history: [("iMended".into(), vec![earlier])].into(),
            ..Contents::default()
        };
        assert_eq!(
            Vec::from_iter(suspects(&[hidden, mended, plain], &contents)),
            ["iHidden", "iMended"]
        );
    }
}
