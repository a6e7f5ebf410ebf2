//! The snapshot: on disk, over HTTP, and under Node.

use std::fs;
use std::process::Command;

use pathlore_core::item::Content;
use pathlore_core::merge::Merge;
use pathlore_core::snapshot::Snapshot;
use pathlore_tests::{JsPackage, Outcome, Project, Value, each, json, node_file, text};

const WORDS: &str = "refund refunds ledger pollWrite poll_write cents retry webhook reembolsos \
    parciais configuração 返金処理 \
                     café reconciliation reconcilation the de para. writer.ts cart.css 😀";
const PATHS: &str =
    "/ /payments /payments/refund.ts /ledger/writer.ts /web/cart.ts /web /**/*.ts /docs/é.md";

fn some(random: &mut fastrand::Rng, from: &str, most: usize) -> Vec<String> {
    let all: Vec<_> = from.split_whitespace().collect();
    (0..random.usize(..=most))
        .map(|_| all[random.usize(..all.len())].to_owned())
        .collect()
}

fn content(random: &mut fastrand::Rng) -> Value {
    json!({
        "kind": random.choice(["rule", "memory", "memory", "skill"]),
        "title": format!("N {}", some(random, WORDS, 4).join(" ")),
        "body": some(random, WORDS, 90)
            .chunks(9)
            .map(|line| line.join(" "))
            .collect::<Vec<_>>()
            .join("\n"),
        "paths": random.choose_multiple(PATHS.split(' '), 2),
        "priority": random.choice(["high", "medium", "medium", "medium", "low"]),
    })
}

fn edited(random: &mut fastrand::Rng, base: &Value) -> Value {
    let mut words: Vec<_> = text(&base["body"]).split(' ').map(str::to_owned).collect();
    for new in some(random, WORDS, 3) {
        let place = random.usize(..words.len());
        words[place] = new;
    }
    let mut edited = if random.u8(..4) == 0 {
        content(random)
    } else {
        base.clone()
    };
    edited["body"] = words.join(" ").into();
    edited
}

/// JavaScript has one kind of number, so `1.0` comes back as `1`.
fn as_javascript(value: Value) -> Value {
    match value {
        Value::Number(number) => json!(number.as_f64()),
        Value::Array(entries) => entries.into_iter().map(as_javascript).collect(),
        Value::Object(fields) => fields
            .into_iter()
            .map(|(name, value)| (name, as_javascript(value)))
            .collect(),
        other => other,
    }
}

#[test]
fn wasm_gives_the_servers_answers_in_the_declared_types() {
    let project = Project::shop();
    let mut random = fastrand::Rng::with_seed(5);
    let server = project.serve();
    server
        .post(
            "/import",
            json!({ "items": (0..50).map(|_| content(&mut random)).collect::<Vec<_>>() }),
        )
        .expect(200);
    for item in server.all("/items?", "items").iter().take(12) {
        server.save(item, content(&mut random)).expect(200);
    }
    project.json("log payments/refund.ts web/cart.ts --summary 'Retry the refund webhook'");

    // This loads co-change, so later answers come from there and not from the snapshot's places.
    server.get("/status");
    let mut cases = Vec::new();
    let mut expected = Vec::new();
    for _ in 0..300 {
        let request = json!({
            "paths": some(&mut random, PATHS, 2),
            "intent": some(&mut random, WORDS, 5).join(" "),
            "depth": random.choice(["minimal", "focused", "deep"]),
            "budget": random.bool().then(|| random.usize(500..20_000)),
        });
        expected.push(server.post("/context", request.clone()).expect(200));
        cases.push(json!(["context", request]));

        let base = content(&mut random);
        let versions = [
            base.clone(),
            edited(&mut random, &base),
            edited(&mut random, &base),
        ];
        let [base, current, mine] = versions
            .clone()
            .map(|version| serde_json::from_value::<Content>(version).unwrap());
        expected.push(json!(Merge::new(&base, &current, &mine)));
        cases.push(json!(["merge", versions[0], versions[1], versions[2]]));
    }
    let found = server.get("/search?q=reconcil&limit=5");
    cases.extend([
        json!(["search", "reconcil", 5]),
        json!(["context", { "budget": 1 }]),
    ]);
    let refusal = server.post("/context", json!({ "budget": 1 })).expect(400);
    expected.extend([
        json!({ "items": found["items"], "total": found["total"] }),
        json!({ "error": refusal["error"]["message"] }),
    ]);
    for field in [
        "items",
        "more",
        "related",
        "areas",
        "episodes",
        "named_paths",
        "clashes",
    ] {
        assert!(
            expected.iter().any(|answer| answer[field].get(0).is_some()),
            "no case has {field}"
        );
    }

    // Optimising it takes minutes, and changes no answer.
    let package = JsPackage::build("dashboard-quick");
    let answers = package.answer(&server.snapshot(), &cases, 0).0;
    assert_eq!(answers.len(), cases.len());
    for ((case, answer), expected) in cases.iter().zip(&answers).zip(expected) {
        assert_eq!(
            as_javascript(answer.clone()),
            as_javascript(expected),
            "{case}"
        );
    }
    let truncated = package.answer(&server.snapshot()[..900], &cases[..1], 0).0;
    assert!(
        text(&truncated[0]["error"]).contains("damaged"),
        "{truncated:?}"
    );

    // A literal with a field too many or too few does not type-check.
    let contexts: Vec<_> = answers.iter().step_by(2).take(60).collect();
    let typed = format!(
        "import {{ Snapshot, type Context, type Listing }} from './pathlore_core';\n\
         export const contexts: Context[] = {};\nexport const found: Listing = {};\n\
         export const text: string = new Snapshot(new Uint8Array())\
             .context({{ intent: 'refunds' }}).text;",
        json!(contexts),
        answers[600]
    );
    fs::write(package.0.path().join("typed.ts"), typed).unwrap();
    let mut checker = Command::new(node_file("node_modules/.bin/tsc"));
    Outcome::of(checker.current_dir(&package.0).args([
        "--noEmit", "--strict", "--target", "esnext", "--module", "nodenext", "typed.ts",
    ]))
    .succeeded();
}

#[test]
fn a_client_is_sent_only_what_has_changed() {
    let server = Project::shop().serve();
    let items: Vec<_> = (0..40)
        .map(|number| {
            json!({
                "kind": "memory",
                "title": format!("Note {number}"),
                "body": "old ".repeat(200),
                "paths": ["/"],
            })
        })
        .collect();
    server
        .post("/import", json!({ "items": items }))
        .expect(200);
    let first = Snapshot::read(&server.snapshot(), |_| None).unwrap();
    server.add("Zebra", "");
    let held: String = first
        .parts()
        .map(|part| format!("have={}&", part.name()))
        .collect();
    let update = server
        .call("GET", &format!("/snapshot?{held}"), &[], &Value::Null)
        .bytes;
    let second = Snapshot::read(&update, |name| {
        first.parts().find(|part| part.name() == name).cloned()
    })
    .unwrap();
    assert!(update.len() * 10 < second.to_bytes().len());
    assert_eq!(second.knowledge.items().count(), 41);
}

#[test]
fn a_damaged_or_missing_snapshot_is_made_again() {
    let project = Project::linked();
    project.add("ledger", "Money is in cents", "Never use floats.");
    let damages: [fn(&mut Vec<u8>); 3] = [
        Vec::clear,
        |bytes| bytes[20] ^= 1,
        |bytes| bytes.truncate(bytes.len() / 2),
    ];
    for (damage, spares_manifest) in damages
        .into_iter()
        .flat_map(|damage| [(damage, true), (damage, false)])
    {
        for file in fs::read_dir(project.snapshot_folder())
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            let mut bytes = fs::read(&file).unwrap();
            if !(spares_manifest && file.ends_with("snapshot")) {
                damage(&mut bytes);
            }
            fs::write(file, bytes).unwrap();
        }
        assert_eq!(
            each(&project.json("search floats")["items"], "title"),
            ["Money is in cents"]
        );
        project.json("sync");
        assert!(
            project
                .run("doctor")
                .succeeded()
                .contains("Up to date, prepared")
        );
    }
}

#[test]
fn a_snapshot_of_another_past_is_not_believed() {
    let project = Project::linked();
    let copy = fs::read(project.database()).unwrap();
    project.add("/", "Forgotten", "");
    fs::write(project.database(), copy).unwrap();
    project.add("/", "Written since", "");
    assert_eq!(
        each(&project.json("context")["items"], "title"),
        ["Written since"]
    );
}
