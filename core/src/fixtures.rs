//! Builders that keep the tests' cases short.

use proptest::test_runner::{Config, RngSeed};

use crate::cochange::CoChange;
use crate::item::{
    Activation, Author, Content, ContentField, Enforcement, Item, Kind, Origin, Priority, Stamp,
};
use crate::path::WorkspacePath;
use crate::time::{DAY, Timestamp};
use crate::work::{Source, WorkUnit};

/// Settings under which a property test tries the same cases on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        ..Config::default()
    }
}

pub(crate) fn path(raw: &str) -> WorkspacePath {
    raw.parse().unwrap()
}

/// Parses paths that are separated by spaces.
pub(crate) fn paths(raw: &str) -> Vec<WorkspacePath> {
    raw.split_whitespace().map(path).collect()
}

/// A time this many days after an arbitrary start.
pub(crate) fn day(number: i64) -> Timestamp {
    Timestamp::from_seconds(1_700_000_000 + number * DAY)
}

pub(crate) fn stamp(origin: Origin) -> Stamp {
    Stamp {
        by: Author {
            id: "lead".into(),
            name: "Lead".into(),
        },
        at: day(0),
        origin,
        client: None,
        pushed_by: None,
    }
}

/// The first revision of an item, by a person. `scopes` are separated by spaces. The id is made
/// from the title: `iNoeval` for "No eval".
pub(crate) fn item(kind: Kind, title: &str, body: &str, scopes: &str) -> Item {
    let letters = title.chars().filter(char::is_ascii_alphanumeric);
    let id: String = ['i'].into_iter().chain(letters).take(64).collect();
    let id = id.parse().unwrap();

    let scopes = scopes.split(' ').map(|scope| scope.parse().unwrap());
    let content = Content::new(kind, title.into(), body.into(), scopes.collect());
    Item::first(id, content, "v1".into(), stamp(Origin::Person))
}

/// A rule that a change to `scopes` must include one of `requires`. Both are separated by spaces.
pub(crate) fn requiring(title: &str, scopes: &str, requires: &str) -> Item {
    let mut rule = item(Kind::Rule, title, "", scopes);
    rule.content.requires = requires
        .split(' ')
        .map(|raw| raw.parse().unwrap())
        .collect();
    rule
}

pub(crate) fn revised(item: &Item, content: Content, origin: Origin) -> Item {
    item.next(content, format!("v{}", item.number + 1), stamp(origin))
}

/// A unit of work on day `at`. Each word is a touched path, an `old>new` rename or a `-name`
/// deletion.
pub(crate) fn unit(at: i64, words: &str) -> WorkUnit {
    let mut unit = WorkUnit {
        at: day(at),
        ..WorkUnit::default()
    };
    for word in words.split_whitespace() {
        if let Some((old, new)) = word.split_once('>') {
            unit.renamed.insert(path(old), path(new));
        } else if let Some(name) = word.strip_prefix('-') {
            unit.deleted.push(path(name));
        } else {
            unit.paths.push(path(word));
        }
    }
    unit
}

/// Builds a history from a script such as `3x a.ts b.ts; +400; log a.ts>c.ts`.
///
/// Steps are separated by `;`, and are a day apart. A step is a commit with the words of a
/// [`unit`], or an agent's work if it starts with `log`. `3x` repeats a step, and `+400` lets that
/// many days pass.
pub(crate) fn history(script: &str) -> CoChange {
    let mut index = CoChange::default();
    let mut today = 0;
    for step in script.split(';').map(str::trim) {
        if let Some(days) = step.strip_prefix('+') {
            today += days.parse::<i64>().unwrap();
            continue;
        }

        let (times, step) = repetition(step).unwrap_or((1, step));
        let (source, words) = match step.strip_prefix("log ") {
            Some(words) => (Source::Agent, words),
            None => (Source::Git, step),
        };
        for _ in 0..times {
            today += 1;
            index.record(source, &unit(today, words));
        }
    }
    index
}

/// Splits `3x a.ts` into 3 and `a.ts`.
fn repetition(step: &str) -> Option<(u32, &str)> {
    let (times, rest) = step.split_once("x ")?;
    Some((times.parse().ok()?, rest))
}

/// Content in which every optional field has its default.
pub(crate) fn plain_content() -> Content {
    item(Kind::Memory, "Plain", "", "/").content
}

/// Content that differs from [`plain_content`] in every field but `deleted`, and has `word` in
/// every field that holds free text. The tests whose names start with `every_field` use it to find
/// out whether a field is lost.
pub(crate) fn full_content(word: &str) -> Content {
    let content = Content {
        kind: Kind::Rule,
        title: word.into(),
        body: word.into(),
        paths: vec!["**/*.{b,c}".parse().unwrap(), word.parse().unwrap()],
        description: Some(word.into()),
        priority: Priority::Low,
        enforcement: Enforcement::Strict,
        forbid: vec![word.into()],
        requires: vec![
            format!("docs/{word}").parse().unwrap(),
            "*.md".parse().unwrap(),
        ],
        activation: Activation::Manual,
        supersedes: vec!["older".parse().unwrap()],
        source: Some(serde_json::json!({ "a": word })),
        deleted: false,
    };

    // A field that kept its default would pass those tests even if it were lost.
    let changed = ContentField::changed(&plain_content(), &content);
    let mut unchanged = ContentField::ALL.to_vec();
    unchanged.retain(|field| !changed.contains(field));
    assert_eq!(unchanged, [ContentField::Deleted]);
    content
}
