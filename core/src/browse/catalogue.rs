//! All items as a table: which rows a filter leaves, and in which order.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::bodies::bodies;
use crate::index::Knowledge;
use crate::item::{Activation, Item, ItemId, Kind, Origin, Priority, Stamp};
use crate::limits;
use crate::path::{Scope, WorkspacePath};
use crate::rule_files::Provenance;
use crate::spelled::spelled;
use crate::text;
use crate::time::Timestamp;
use crate::usage::{RecentUse, UsageIndex};

const DEFAULT_ROWS: usize = 100;

/// The lists of authors and of sources to choose from have at most this many.
const MAX_CHOICES: usize = 200;

spelled!(
    /// How agents have used an item.
    UseFilter, "use-filter" {
        /// Delivered in the last 30 days.
        #[default]
        Delivered = "delivered",
        /// No agent has had it in the last 30 days, even from its own rule files.
        Unused = "unused",
        /// No agent has had it since usage was first recorded.
        Never = "never",
        /// It found no room at least once in the last 30 days.
        CrowdedOut = "crowded_out",
        /// It denied an edit in the last 30 days.
        Denying = "denying",
    }
);

spelled!(
    /// A column to sort by. Text sorts from A to Z, and a time or a number from the highest down.
    Column, "column" {
        Title = "title",
        Path = "path",
        Priority = "priority",
        Author = "author",
        #[default]
        Updated = "updated",
        Size = "size",
        Delivered = "delivered",
        Cost = "cost",
    }
);

/// Which items to list, and in which order. An item must pass every filter that is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
pub struct Selection {
    /// Words that the title has, in any case and with or without accents.
    pub q: Option<String>,
    pub kind: Option<Kind>,
    /// The item is pinned on this path, below it or above it, but not on the whole workspace. `/` lists only those that are.
    pub path: Option<WorkspacePath>,
    /// The name of whoever created it or saved it last.
    pub author: Option<String>,
    /// How it was created or last saved.
    pub origin: Option<Origin>,
    /// The rule file that it was imported from.
    pub source: Option<String>,
    pub strict: Option<bool>,
    pub reviewed: Option<bool>,
    /// It was saved within this many days.
    pub newer_than: Option<u32>,
    /// It has not been saved for this many days.
    pub older_than: Option<u32>,
    #[serde(rename = "use")]
    #[cfg_attr(feature = "openapi", param(rename = "use", inline))]
    pub used: Option<UseFilter>,
    #[cfg_attr(feature = "openapi", param(inline))]
    pub sort: Option<Column>,
    pub reverse: Option<bool>,
    /// How many rows to pass over.
    pub offset: Option<usize>,
    /// 100 by default, 1,000 at most.
    pub limit: Option<usize>,
}

bodies! {
    /// An item as the table shows it. Its figures are for the last 30 days.
    pub struct Row {
        pub id: ItemId,
        pub version: String,
        pub kind: Kind,
        pub title: String,
        pub paths: Vec<Scope>,
        pub priority: Priority,
        pub activation: Activation,
        pub strict: bool,
        pub reviewed: bool,
        pub superseded: bool,
        /// The rule file that it was imported from.
        pub source: Option<String>,
        pub updated: Stamp,
        /// The characters in its title and body.
        pub size: usize,
        pub delivered: u64,
        /// The conversations whose client loaded it from a rule file, so that it was not sent.
        pub loaded: u64,
        /// The characters of it that were sent.
        pub cost: u64,
    }

    #[derive(Default)]
    pub struct Table {
        pub rows: Vec<Row>,
        /// How many items pass the filters.
        pub total: usize,
        /// The values that `author` and `source` can have.
        pub authors: Vec<String>,
        pub sources: Vec<String>,
    }
}

/// What the table needs of every current item. The index for searching would have to parse each.
#[derive(Clone, Default)]
pub struct Catalogue {
    entries: HashMap<ItemId, Entry>,
    /// These only grow, so one may be left whose last item has gone.
    authors: BTreeSet<String>,
    sources: BTreeSet<String>,
}

#[derive(Clone)]
struct Entry {
    row: Row,
    created: Stamp,
    plain_title: String,
}

impl Catalogue {
    /// Adds, replaces or removes an item.
    pub fn put(&mut self, item: Item) {
        let content = item.content;
        if content.deleted {
            self.entries.remove(&item.id);
            return;
        }
        let source =
            Provenance::of(&content).map(|source| source.file.trim_start_matches('/').to_owned());
        self.sources.extend(source.clone());
        for stamp in [&item.created, &item.updated] {
            self.authors.insert(stamp.by.name.clone());
        }

        let plain_title = plain(&content.title);
        let row = Row {
            id: item.id.clone(),
            version: item.version,
            kind: content.kind,
            strict: content.is_strict_rule(),
            size: content.title.chars().count() + content.body.chars().count(),
            title: content.title,
            paths: content.paths,
            priority: content.priority,
            activation: content.activation,
            reviewed: item.reviewed,
            superseded: false,
            source,
            updated: item.updated,
            delivered: 0,
            loaded: 0,
            cost: 0,
        };
        let entry = Entry {
            row,
            created: item.created,
            plain_title,
        };
        self.entries.insert(item.id, entry);
    }

    pub fn table(
        &self,
        selection: &Selection,
        usage: &UsageIndex,
        knowledge: &Knowledge,
        now: Timestamp,
    ) -> Table {
        let words = plain(selection.q.as_deref().unwrap_or_default());
        let column = selection.sort.unwrap_or_default();
        let needs_usage =
            selection.used.is_some() || matches!(column, Column::Delivered | Column::Cost);

        let mut chosen = Vec::new();
        for entry in self.entries.values() {
            if !entry.passes(selection, &words, now) {
                continue;
            }
            let mut recent = RecentUse::default();
            if needs_usage {
                recent = usage.of(&entry.row.id);
            }
            if selection.used.is_none_or(|filter| filter.admits(&recent)) {
                chosen.push((entry.number_in(column, &recent), entry));
            }
        }

        let total = chosen.len();
        let start = selection.offset.unwrap_or(0).min(total);
        let end = total.min(start + selection.limit.unwrap_or(DEFAULT_ROWS).min(limits::SAVES));
        let order = |(ours, a): &(i64, &Entry), (theirs, b): &(i64, &Entry)| {
            let order = theirs.cmp(ours).then_with(|| a.cmp_text(b, column));
            if selection.reverse == Some(true) {
                order.reverse()
            } else {
                order
            }
        };
        // Only the rows that are shown need their exact places.
        if end < total {
            chosen.select_nth_unstable_by(end, order);
        }
        if start < end {
            chosen[..end].select_nth_unstable_by(start, order);
        }
        chosen[start..end].sort_unstable_by(order);

        let rows = chosen[start..end]
            .iter()
            .map(|(_, entry)| entry.to_row(usage, knowledge));
        Table {
            rows: rows.collect(),
            total,
            authors: self.authors.iter().take(MAX_CHOICES).cloned().collect(),
            sources: self.sources.iter().take(MAX_CHOICES).cloned().collect(),
        }
    }
}

fn plain(text: &str) -> String {
    text::without_marks(text).to_lowercase()
}

impl Entry {
    /// Whether it passes all filters but the one on use.
    fn passes(&self, selection: &Selection, words: &str, now: Timestamp) -> bool {
        let row = &self.row;
        let stamps = [&self.created, &row.updated];
        let age = now.days_since(row.updated.at);
        let is_at = |path: &WorkspacePath| row.paths.iter().any(|scope| concerns(scope, path));
        let is_by = |name: &String| stamps.iter().any(|stamp| stamp.by.name == *name);
        let has_origin = |origin| stamps.iter().any(|stamp| stamp.origin == origin);
        let is_from = |file: &str| row.source.as_deref() == Some(file.trim_start_matches('/'));

        selection.kind.is_none_or(|kind| kind == row.kind)
            && selection.strict.is_none_or(|strict| strict == row.strict)
            && selection
                .reviewed
                .is_none_or(|reviewed| reviewed == row.reviewed)
            && selection
                .newer_than
                .is_none_or(|days| age < f64::from(days))
            && selection
                .older_than
                .is_none_or(|days| age >= f64::from(days))
            && selection.origin.is_none_or(has_origin)
            && selection.author.as_ref().is_none_or(is_by)
            && selection.source.as_deref().is_none_or(is_from)
            && selection.path.as_ref().is_none_or(is_at)
            && words
                .split_whitespace()
                .all(|word| self.plain_title.contains(word))
    }

    /// Its value in a column of numbers, and 0 in one of text.
    fn number_in(&self, column: Column, recent: &RecentUse) -> i64 {
        match column {
            Column::Title | Column::Path | Column::Author => 0,
            Column::Priority => -(self.row.priority as i64),
            Column::Updated => self.row.updated.at.seconds(),
            Column::Size => self.row.size as i64,
            Column::Delivered => recent.month.delivered as i64,
            Column::Cost => recent.month.characters as i64,
        }
    }

    /// Ids break ties, so that no row is on two pages.
    fn cmp_text(&self, other: &Self, column: Column) -> Ordering {
        let [ours, theirs] = [self, other].map(|entry| match column {
            Column::Title => entry.plain_title.as_str(),
            Column::Path => entry.row.paths.first().map_or("", Scope::as_str),
            Column::Author => &entry.row.updated.by.name,
            _ => "",
        });
        ours.cmp(theirs)
            .then_with(|| self.row.id.cmp(&other.row.id))
    }

    fn to_row(&self, usage: &UsageIndex, knowledge: &Knowledge) -> Row {
        let month = usage.of(&self.row.id).month;
        let indexed = knowledge.find(&self.row.id);
        Row {
            superseded: indexed.is_some_and(|item| knowledge.successor(item).is_some()),
            delivered: month.delivered,
            loaded: month.loaded,
            cost: month.characters,
            ..self.row.clone()
        }
    }
}

/// The whole workspace is above every path, and its items would be in every list.
fn concerns(scope: &Scope, path: &WorkspacePath) -> bool {
    if path.is_root() || scope.spelling().is_root() {
        return path == scope.spelling();
    }
    scope.covers(path) || path.contains(scope.anchor())
}

impl UseFilter {
    fn admits(self, recent: &RecentUse) -> bool {
        match self {
            Self::Delivered => recent.month.delivered > 0,
            Self::Unused => !recent.month.has_reached_an_agent(),
            Self::Never => !recent.total.has_reached_an_agent(),
            Self::CrowdedOut => recent.month.crowded_out > 0,
            Self::Denying => recent.month.denied > 0,
        }
    }
}
