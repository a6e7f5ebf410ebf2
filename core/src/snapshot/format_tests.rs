//! Pins the bytes of a snapshot, because teammates read each other's with different releases.
//!
//! `samples/` holds a snapshot of [`sample`] for the current [`VERSION`]. Never edit or regenerate
//! it. If a test here fails, either keep the old bytes (a table may be appended, and a spare flag
//! of the card may be used), or raise `VERSION`. The next run then writes a sample to commit.

use std::fs;

use serde_json::json;

use super::format::VERSION;
use super::{Snapshot, StoredPathFacts};
use crate::cochange::{Counts, Partner};
use crate::fixtures::{history, item, path, paths, revised, unit};
use crate::index::part::PartWriter;
use crate::index::{IndexInput, Knowledge, Part, Vector};
use crate::item::{Edit, Item, Kind, Origin};
use crate::path::Tree;
use crate::retrieval::PathFacts;
use crate::work::Source;

/// The non-deleted items of the sample, sorted by id. They use each field that version 1 has, and
/// each way of cutting text into words.
fn sample_items() -> Vec<Item> {
    let edited = |item: &Item, origin, fields| {
        let edit: Edit = serde_json::from_value(fields).unwrap();
        revised(item, edit.applied_to(&item.content), origin)
    };

    let identifiers = "parseHTTPHeader poll_write URLs E4012 返金処理API 환불은 Café ＡＰＩ データ";
    let rule = item(Kind::Rule, "A rule", identifiers, "pay **/*.{ts,tsx}");
    let strict = json!({
        "description": "Refunds are refunded in cents",
        "priority": "high",
        "enforcement": "strict",
        "forbid": ["parseFloat"],
        "supersedes": ["iBmemory"],
    });
    let mut rule = edited(&rule, Origin::Person, strict);
    rule.updated.pushed_by = Some(rule.created.by.clone());

    let portuguese = "como tratar o valor de uma configuração, se são cartões parciais";
    let memory = item(Kind::Memory, "B memory", portuguese, "/");
    let imported = json!({"activation": "intent", "source": {"file": "/AGENTS.md"}});
    let memory = edited(&memory, Origin::Import, imported);

    // More repeats than a posting can count, and more bytes than one page holds.
    let skill = item(Kind::Skill, "C skill", &"word ".repeat(900), "web/cart.ts");
    let manual = json!({"priority": "low", "activation": "manual"});
    let mut skill = edited(&skill, Origin::Agent, manual);
    skill.updated.client = Some("codex".into());

    vec![rule, memory, skill]
}

fn sample() -> Snapshot {
    let mut knowledge = Knowledge {
        model: Some("model".into()),
        ..Knowledge::default()
    };
    let mut hidden = item(Kind::Memory, "Deleted", "", "/");
    let items = sample_items().into_iter().chain([hidden.clone()]);
    knowledge.put(items.map(|item| IndexInput {
        item,
        vector: Vector::quantised(&[0.5, -1.0]),
    }));
    hidden.content.deleted = true;
    knowledge.put([hidden]);

    let mut cochange = history("5x pay/refund.ts ledger.ts; pay/refund.ts; log old.ts>pay/new.ts");
    let mut task = unit(20, "pay/refund.ts");
    task.summary = Some("Round refunds".into());
    cochange.record(Source::Agent, &task);

    let tree = paths("old.ts README.md").into_iter().collect();
    Snapshot {
        knowledge,
        path_facts: StoredPathFacts::new(Some(&cochange), &tree),
        provenance: "here".into(),
        ..Snapshot::default()
    }
}

fn pinned_bytes() -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/snapshot/samples");
    let file = format!("{folder}/version-{VERSION}.bin");
    fs::read(&file).unwrap_or_else(|_| {
        fs::write(&file, sample().to_bytes()).unwrap();
        panic!("this version had no sample, so {file} was written: commit it");
    })
}

fn pinned() -> Snapshot {
    let snapshot = Snapshot::read(&pinned_bytes(), |_| None).unwrap();
    snapshot.checked().unwrap()
}

/// The entries of each table of `part`.
pub(super) fn tables(part: &Part) -> Vec<Vec<&[u8]>> {
    (0..)
        .map_while(|number| part.optional_table(number))
        .map(|table| (0..table.len()).map(|index| table.get(index)).collect())
        .collect()
}

#[test]
fn the_header_the_manifest_and_the_frame_of_a_part_keep_their_bytes() {
    let pinned = pinned();
    assert_eq!(pinned.to_bytes(), pinned_bytes());

    for part in pinned.parts() {
        let mut writer = PartWriter::default();
        for entries in tables(part) {
            writer.table(entries);
        }
        assert_eq!(writer.finish().bytes(), part.bytes());
    }
}

#[test]
fn the_tables_of_a_segment_keep_their_bytes() {
    let pinned = pinned();
    let current = sample();

    let current_tables = tables(&current.knowledge.segments[0].part);
    let pinned_tables = tables(&pinned.knowledge.segments[0].part);
    for (number, pinned_table) in pinned_tables.iter().enumerate() {
        assert_eq!(&current_tables[number], pinned_table, "table {number}");
    }
}

#[test]
fn pinned_items_read_as_they_were_written() {
    let pinned = pinned();
    let indexed = pinned.knowledge.items();
    let items: Vec<_> = indexed.map(|item| item.to_item().unwrap()).collect();
    assert_eq!(items, sample_items());
}

/// Path facts hold scores, which a release may tune, so this pins how they are read. Other tests
/// show that what is written reads back the same.
#[test]
fn pinned_places_read_as_they_were_written() {
    let path_facts = pinned().path_facts;

    let ledger = Partner {
        path: path("ledger.ts"),
        score: 0.291,
        shared: 5,
        changes: 7,
        recent: Counts {
            shared: 5,
            changes: 7,
        },
        routine: false,
        of: path("pay/refund.ts"),
        established: true,
    };
    assert_eq!(path_facts.partners(&path("pay/refund.ts")), [ledger]);
    assert_eq!(path_facts.episodes()[0].summaries, ["Round refunds"]);
    assert_eq!(path_facts.aliases(&path("pay/new.ts")), paths("old.ts"));
    assert_eq!(path_facts.named("refund.ts"), paths("pay/refund.ts"));
    assert_eq!(path_facts.files_in(&path("/")), 2);
}

#[test]
fn path_facts_from_an_earlier_release_still_judge_a_change() {
    let facts = StoredPathFacts::new(Some(&history("20x a b")), &Tree::default());
    let released_tables = tables(pinned().path_facts.part()).len();
    let mut writer = PartWriter::default();
    for entries in tables(facts.part()).into_iter().take(released_tables) {
        writer.table(entries);
    }

    let released = StoredPathFacts::from_parts(writer.finish(), None);
    assert_eq!(released.forgotten(&paths("a"))[0].path, path("b"));
    assert!(!released.part().is_damaged());
}
