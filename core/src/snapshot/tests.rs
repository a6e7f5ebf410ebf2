use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::fixtures::{full_content, history, item, path, paths, revised, seeded};
use crate::index::Segment;
use crate::index::part::PartWriter;
use crate::item::{Enforcement, Item, Kind, Origin};
use crate::path::Tree;
use crate::retrieval::{Depth, LivePathFacts};

const SCOPES: [&str; 6] = [
    "/",
    "pay",
    "pay/refund.ts",
    "ledger/writer.ts web",
    "**/*.ts",
    "old.ts",
];
const WORDS: [&str; 8] = [
    "refund",
    "refunds",
    "ledger",
    "pollWrite",
    "reembolsos são",
    "reembolsar",
    "返金処理",
    "retry",
];
const HISTORY: &str = "5x pay/refund.ts ledger/writer.ts; 3x pay/refund.ts web/cart.ts old.ts; \
                       log old.ts>pay/new.ts; log web/untouched.css>moved.css";

/// A revision of item `id`, with indexes into [`SCOPES`] and [`WORDS`]. Without words it is a
/// deletion.
fn revision(id: u8, scope: usize, words: &[usize]) -> Item {
    let words: Vec<_> = words.iter().map(|&word| WORDS[word]).collect();
    let text = words.join(" ");
    let kind = [Kind::Rule, Kind::Memory][scope % 2];

    let mut item = item(kind, &format!("N{id}"), &text, SCOPES[scope]);
    item.content.title = format!("{text} {id}");
    item.content.deleted = words.is_empty();
    item
}

fn requests() -> impl Iterator<Item = ContextRequest> {
    let paths_and_intents = [
        ("pay/refund.ts", ""),
        ("old.ts", ""),
        ("moved.css", ""),
        ("pay", "refnud the ledger"),
        ("", "poll_write in cart.ts"),
        ("pay/new.ts web", "reembolso 返金"),
    ];
    let request = |(at, intent): (&str, &str)| ContextRequest {
        paths: paths(at),
        intent: Some(intent.into()),
        depth: Some(Depth::Deep),
        budget: None,
    };
    paths_and_intents.into_iter().map(request)
}

/// A large segment with one hidden item, a small segment, and path facts.
fn sample() -> Snapshot {
    let mut knowledge = Knowledge::default();
    knowledge.put((0..40).map(|id| {
        let words = [0, 2, usize::from(id % 8)];
        revision(id, usize::from(id % 6), &words)
    }));
    knowledge.put([revision(3, 1, &[7])]);
    Snapshot {
        knowledge,
        path_facts: StoredPathFacts::new(Some(&history(HISTORY)), &Tree::default()),
        provenance: "here".into(),
        ..Snapshot::default()
    }
}

#[test]
fn a_save_leaves_large_segments_alone_and_small_ones_do_not_pile_up() {
    let mut knowledge = sample().knowledge;
    let largest = knowledge.segments.iter().max_by_key(|one| one.slots());
    let largest = largest.unwrap().part.clone();

    knowledge.put([revision(5, 1, &[7])]);
    let mut names = knowledge.segments.iter().map(|one| one.part.name());
    assert!(names.any(|name| name == largest.name()));

    for id in 0..=255 {
        knowledge.put([revision(id, 1, &[7])]);
    }
    assert!(knowledge.segments.len() <= 4, "{:?}", knowledge.segments);
    assert_eq!(knowledge.items().count(), 256);
}

#[test]
fn every_field_of_an_item_comes_out_as_it_went_in() {
    let plain = item(Kind::Memory, "Plain", "", "/");
    let full = full_content("word");

    for item in [revised(&plain, full, Origin::Agent), plain] {
        let mut knowledge = Knowledge::default();
        knowledge.put([item.clone()]);
        assert_eq!(knowledge.find(&item.id).unwrap().to_item(), Some(item));
    }
}

#[test]
fn a_reader_is_sent_only_the_parts_that_it_lacks() {
    let snapshot = sample();
    let (bytes, enclosed) = snapshot.written(|_| false);
    assert!(enclosed.is_empty());

    let without_parts = Snapshot::read(&bytes, |_| None);
    assert_eq!(without_parts.unwrap_err(), Unreadable::Damaged);

    let held = |name: &str| snapshot.parts().find(|part| part.name() == name).cloned();
    let with_parts = Snapshot::read(&bytes, held);
    assert_eq!(with_parts.unwrap().to_bytes(), snapshot.to_bytes());
}

#[test]
fn other_files_and_other_versions_are_named_as_such() {
    let error = |bytes: &[u8]| Snapshot::read(bytes, |_| None).unwrap_err();

    let mut bytes = sample().to_bytes();
    bytes["PLSN".len()] = 9;
    assert_eq!(error(&bytes), Unreadable::Version(9));
    assert_eq!(
        error(b"<html>a login page</html>"),
        Unreadable::NotASnapshot
    );
}

/// A snapshot of one strict rule, as a faulty or newer writer might have made it: `old` is replaced
/// by `new` in every record, and the checksums are right.
fn strict_rule_written_with(old: &str, new: &str) -> Snapshot {
    let mut rule = item(Kind::Rule, "No eval", "", "pay/*.ts");
    rule.content.enforcement = Enforcement::Strict;
    rule.content.forbid = vec!["eval".into()];
    let mut knowledge = Knowledge::default();
    knowledge.put([rule]);

    let replaced = |entry: &[u8]| match str::from_utf8(entry) {
        Ok(text) => text.replace(old, new).into_bytes(),
        Err(_) => entry.to_vec(),
    };
    let mut writer = PartWriter::default();
    for entries in format_tests::tables(&knowledge.segments[0].part) {
        writer.table(entries.into_iter().map(replaced));
    }
    Snapshot {
        knowledge: Knowledge::from_segments(vec![Segment::new(writer.finish())], None),
        ..Snapshot::default()
    }
}

#[test]
fn a_strict_rule_that_does_not_parse_is_damage() {
    let faults = [
        (r#"["eval"]"#, "7"),
        ("iNoeval", "not an id"),
        ("/pay/*.ts", "/../*.ts"),
    ];
    for (old, new) in faults {
        // A hook finds out by reading the rule. It then drops its answer, and starts a sync.
        let snapshot = strict_rule_written_with(old, new);
        assert_eq!(snapshot.check(), Ok(()));
        assert_eq!(
            StrictRules::new(&snapshot).forbidding_in([&path("pay/a.ts")]),
            []
        );
        assert_eq!(snapshot.check(), Err(Unreadable::Damaged), "{new}");

        // That sync opens the snapshot afresh, and must refuse it in order to write another.
        let reopened = strict_rule_written_with(old, new).checked();
        assert_eq!(reopened.unwrap_err(), Unreadable::Damaged, "{new}");
    }
}

#[test]
fn a_merge_does_not_hide_a_record_that_does_not_parse() {
    let mut snapshot = strict_rule_written_with(r#"["eval"]"#, "7");
    snapshot.knowledge.put([revision(1, 1, &[7])]);

    let reopened = Snapshot::read(&snapshot.to_bytes(), |_| None).unwrap();
    assert_eq!(reopened.checked().unwrap_err(), Unreadable::Damaged);
}

#[test]
fn a_strict_rule_with_an_origin_from_a_newer_release_still_holds() {
    let snapshot = strict_rule_written_with(r#""person""#, r#""robot""#);
    let snapshot = snapshot.checked().unwrap();
    assert_eq!(
        StrictRules::new(&snapshot)
            .forbidding_in([&path("pay/a.ts")])
            .len(),
        1
    );
}

fn any_revision() -> impl Strategy<Value = Item> {
    let arguments = (0..30_u8, 0..SCOPES.len(), vec(0..WORDS.len(), 0..5));
    arguments.prop_map(|(id, scope, words)| revision(id, scope, &words))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_answer_depends_on_the_order_of_saves_or_on_a_trip_through_a_snapshot(
        revisions in vec(any_revision(), 0..60),
    ) {
        let cochange = history(HISTORY);
        let tree = paths("old.ts README.md").into_iter().collect();
        let live = LivePathFacts { cochange: Some(&cochange), tree: &tree };
        let mut at_once = Knowledge::default();
        at_once.put(revisions.clone());

        let mut snapshot = Snapshot {
            path_facts: StoredPathFacts::new(Some(&cochange), &tree),
            ..Snapshot::default()
        };
        for revision in revisions {
            snapshot.knowledge.put([revision]);
        }
        let snapshot = Snapshot::read(&snapshot.to_bytes(), |_| None).unwrap();

        for request in requests() {
            let expected = Sources::new(&at_once, &live).context(&request).unwrap();
            prop_assert_eq!(snapshot.context(&request, None).unwrap(), expected);
        }
        prop_assert_eq!(snapshot.check(), Ok(()));
    }

    #[test]
    fn damage_is_noticed_or_changes_no_answer(position in any::<Index>(), flip in any::<u8>()) {
        let intact = sample();
        let mut bytes = intact.to_bytes();
        let position = position.index(bytes.len());
        if flip < 16 {
            bytes.truncate(position);
        } else {
            bytes[position] ^= flip;
        }

        if let Ok(snapshot) = Snapshot::read(&bytes, |_| None) {
            for request in requests() {
                let answer = snapshot.context(&request, None).unwrap();
                let expected = intact.context(&request, None).unwrap();
                prop_assert!(snapshot.check().is_err() || answer == expected);
            }
            prop_assert!(snapshot.checked().is_err());
        }
    }

    #[test]
    fn nonsense_with_right_checksums_does_not_panic(
        tables in vec(vec(vec(any::<u8>(), 0..40), 0..6), 0..15),
    ) {
        let mut writer = PartWriter::default();
        for table in &tables {
            writer.table(table);
        }
        let part = writer.finish();
        let snapshot = Snapshot {
            knowledge: Knowledge::from_segments(vec![Segment::new(part.clone())], None),
            path_facts: StoredPathFacts::from_parts(part.clone(), Some(part)),
            ..Snapshot::default()
        };

        for request in requests() {
            prop_assert!(snapshot.context(&request, None).is_ok());
        }
    }
}
