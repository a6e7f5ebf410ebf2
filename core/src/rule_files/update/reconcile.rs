//! Turns a survey into the list of items to import, each with its id.

use foldhash::HashMap;

use super::matching::{Matching, Presence};
use super::rereading::deleted_with_its_text;
use crate::digest;
use crate::item::{Activation, Item, ItemId, PURGED_TEXT};
use crate::rule_files::decisions::{self, RecordSuccession};
use crate::rule_files::draft::{ImportDraft, Location};
use crate::rule_files::survey::is_discoverable;
use crate::rule_files::{Decision, ImportedItem, Provenance, RuleFileSurvey};

/// The survey's wanted items, each with the id that it had last time, and a deletion for each item
/// whose text has gone.
///
/// `existing` is all of the workspace's items, deleted ones too. `presence` says what has become of
/// a file that the survey did not read.
pub fn reconciled(
    survey: &RuleFileSurvey,
    existing: &[Item],
    presence: &dyn Fn(&str) -> Presence,
) -> Vec<ImportedItem> {
    let reconciler = Reconciler::new(survey, existing, presence);

    let mut items = survey.exported.clone();
    for index in 0..survey.drafts.len() {
        if let Some(item) = reconciler.item_to_import(index) {
            items.push(item);
        }
    }
    for item in reconciler.matching.items_to_delete() {
        items.push(ImportedItem {
            id: Some(item.id.clone()),
            version: None,
            content: deleted_with_its_text(&item.content),
            omits_requires: false,
        });
    }
    items
}

struct Reconciler<'a> {
    survey: &'a RuleFileSurvey,
    matching: Matching<'a>,
    /// The id for each draft, or `None` for one that must not become an item.
    ids: Vec<Option<ItemId>>,
    successions: Vec<RecordSuccession>,
}

impl<'a> Reconciler<'a> {
    fn new(
        survey: &'a RuleFileSurvey,
        existing: &'a [Item],
        presence: &'a dyn Fn(&str) -> Presence,
    ) -> Self {
        let matching = Matching::new(survey, existing, presence);

        let by_id: HashMap<_, _> = existing.iter().map(|item| (&item.id, item)).collect();
        let mut ids = Vec::new();
        for (index, draft) in survey.drafts.iter().enumerate() {
            ids.push(match matching.item_for(index) {
                Some(known) => Some(known.item.id.clone()),
                None if matching.was_deleted_as_copy(draft) => None,
                None => new_id(draft, &by_id),
            });
        }

        // Only items that the workspace will hold can supersede each other.
        let will_be_live = |index: usize| match matching.item_for(index) {
            Some(known) => !known.was_deleted_by_hand(),
            None => survey.drafts[index].is_wanted && ids[index].is_some(),
        };
        let will_exist = |index: usize| matching.item_for(index).is_some() || will_be_live(index);
        let mut successions = decisions::successions(&survey.drafts);
        successions.retain(|pair| will_be_live(pair.successor) && will_exist(pair.replaced));

        Self {
            survey,
            matching,
            ids,
            successions,
        }
    }

    /// The item for the draft at `index`, if it is to be imported.
    fn item_to_import(&self, index: usize) -> Option<ImportedItem> {
        let drafts = &self.survey.drafts;
        let draft = &drafts[index];
        let id = self.ids[index].clone()?;

        // A record may name its own successor, and it is the successor that has to store that.
        let replaced = self.replaced_by(index);
        let replaces_a_wanted_draft = replaced.iter().any(|&other| drafts[other].is_wanted);
        if !draft.is_wanted && !replaces_a_wanted_draft {
            return None;
        }

        let old = self.matching.item_for(index);
        let mut source = self.matching.updated_source(draft, old);
        let mut content = draft.content.clone();
        content.supersedes = replaced
            .iter()
            .filter_map(|&other| self.ids[other].clone())
            .collect();
        content.supersedes.sort_unstable();

        let has_successor = self.successions.iter().any(|pair| pair.replaced == index);
        if decisions::is_withdrawn(draft, has_successor) {
            content.activation = Activation::Manual;
        } else if has_successor {
            source.decision = Some(Decision {
                status: Some("superseded".into()),
            });
        }
        let mut item = source.attached_to(content);
        item.id = Some(id);

        // A folder of notes may hold a file that a rule imports. That is not counted as a note too.
        let is_unchanged = old.is_some_and(|old| old.item.content == item.content);
        if is_unchanged && draft.source.followed && !self.is_wanted_as_rule(draft) {
            return None;
        }
        Some(item)
    }

    /// The indexes of the drafts that the one at `index` replaces.
    fn replaced_by(&self, index: usize) -> Vec<usize> {
        self.successions
            .iter()
            .filter(|pair| pair.successor == index)
            .map(|pair| pair.replaced)
            .collect()
    }

    /// Whether the request covers a rule file or a record that holds the draft's text.
    fn is_wanted_as_rule(&self, draft: &ImportDraft) -> bool {
        draft.source.names().any(|name| {
            self.survey.wants(name) && name.parse().is_ok_and(|path| is_discoverable(&path))
        })
    }
}

/// The id for a draft that matches no item. It is derived from the draft's location, so that two
/// teammates' imports of one file are one item.
fn new_id(draft: &ImportDraft, existing: &HashMap<&ItemId, &Item>) -> Option<ItemId> {
    // A purge may have erased an item's source, or the heading in it, so that it could not be
    // matched. Its text must be met again under its id, or the import would bring the text back.
    let is_purged = |id: &ItemId| existing.get(id).is_some_and(|item| has_erased_source(item));
    for location in &draft.locations {
        if let Some(id) = id_at(location, 0)
            && is_purged(&id)
        {
            return Some(id);
        }
    }

    // The first id may be taken by an item that has moved to another location since.
    let location = Location::of(&draft.source);
    (0..)
        .filter_map(|attempt| id_at(&location, attempt))
        .find(|id| !existing.contains_key(id) || is_purged(id))
}

fn id_at(location: &Location, attempt: u32) -> Option<ItemId> {
    let json = serde_json::to_vec(&((&location.file, &location.section), attempt)).ok()?;
    digest::<10>(json).parse().ok()
}

fn has_erased_source(item: &Item) -> bool {
    match Provenance::of(&item.content) {
        Some(source) => source
            .section
            .is_some_and(|text| text.contains(PURGED_TEXT)),
        None => true,
    }
}
