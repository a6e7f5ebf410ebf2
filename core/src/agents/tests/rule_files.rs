//! Whether an imported item is sent, given the rule files that the checkout holds.

use super::*;
use crate::agents::preview;
use crate::fixtures::{path, paths};
use crate::retrieval::Withheld;
use crate::rule_files::RuleFile;
use crate::snapshot::StoredPathFacts;

const STYLE: &str =
    "# Style\nIndent with tabs, and never with spaces, in every kind of source file.";
const SKILL: &str = "---\nname: ship\ndescription: Publish a release\n---\nTag it.";

/// Imports the first item of `file`, as if copies of it had been found in the files `also`.
fn import(file: &str, text: &str, also: &[&str]) -> Item {
    let file = path(file);
    let rule_file = RuleFile {
        name: file.as_str(),
        path: &file,
        text,
    };
    let mut content = rule_file.read().unwrap().items.remove(0).content;
    let source = content.source.as_mut().unwrap();
    source["followed"] = true.into();
    source["also"] = also.into();
    Item {
        content,
        ..cents_rule()
    }
}

/// Whether `client` is sent `item` in a checkout that holds `files`.
fn is_sent(client: Client, item: &Item, files: &[TestFile]) -> bool {
    let mut agent = TestAgent::with_items([item.clone()]);
    agent.client = client;
    agent.files = files.to_vec();
    let sent = agent.prompt("publish a release") + &agent.read("pay/a.ts");
    sent.contains(item.id.as_str())
}

#[test]
fn the_roots_agents_md_is_sent_only_if_another_file_displaces_it() {
    let file = ("AGENTS.md", STYLE);
    let item = import("AGENTS.md", STYLE, &[]);
    assert!(!is_sent(Client::Codex, &item, &[file]));
    assert!(!is_sent(Client::Claude, &item, &[file]));

    for (client, other, expected) in [
        (Client::Codex, ("AGENTS.override.md", "Mine"), true),
        (Client::Claude, ("CLAUDE.md", "Something else"), true),
        (Client::Claude, ("CLAUDE.md", "@AGENTS.md"), false),
        (Client::Claude, ("CLAUDE.local.md", "@AGENTS.md"), false),
    ] {
        let is_sent = is_sent(client, &item, &[file, other]);
        assert_eq!(is_sent, expected, "{client:?} with {other:?}");
    }
}

#[test]
fn an_import_from_above_the_agents_folder_does_not_count_as_loaded() {
    let item = import("AGENTS.md", STYLE, &["/CLAUDE.md"]);
    for (claude_md, expected) in [("@AGENTS.md", true), (STYLE, false)] {
        let mut agent = TestAgent::with_items([item.clone()]);
        agent.current = path("pay");
        agent.files = vec![("AGENTS.md", STYLE), ("CLAUDE.md", claude_md)];
        let sent = agent.prompt("indent with tabs or spaces");
        assert_eq!(sent.contains(item.id.as_str()), expected, "{claude_md}");
    }
}

#[test]
fn a_nested_agents_md_is_sent_unless_the_client_loads_it_or_a_copy() {
    let file = ("pay/AGENTS.md", STYLE);
    let item = import("pay/AGENTS.md", STYLE, &[]);
    assert!(is_sent(Client::Codex, &item, &[file]));
    assert!(!is_sent(Client::Cursor, &item, &[file]));

    let unrelated = ("CLAUDE.md", "Something else");
    assert!(is_sent(Client::Claude, &item, &[file, unrelated]));
    let copy = ("pay/CLAUDE.md", STYLE);
    assert!(!is_sent(Client::Claude, &item, &[file, copy]));
}

#[test]
fn a_rule_that_was_pinned_outside_its_folder_is_sent_there() {
    let mut item = import("web/CLAUDE.md", STYLE, &[]);
    item.content.paths.push("pay/a.ts".parse().unwrap());
    let sent_at = |file| {
        let mut agent = TestAgent::with_items([item.clone()]);
        agent.files = vec![("web/CLAUDE.md", STYLE)];
        agent.read(file)
    };
    assert!(sent_at("pay/a.ts").contains("tabs"));
    assert_eq!(sent_at("web/a.ts"), "");
}

#[test]
fn a_skill_that_the_client_has_is_not_offered() {
    let file = (".agents/skills/ship/SKILL.md", SKILL);
    let claudes_copy = (".claude/skills/ship/SKILL.md", SKILL);
    let skill = import(".agents/skills/ship/SKILL.md", SKILL, &[]);
    assert!(is_sent(Client::Claude, &skill, &[file]));
    assert!(!is_sent(Client::Claude, &skill, &[file, claudes_copy]));
    assert!(!is_sent(Client::Codex, &skill, &[file]));
}

#[test]
fn a_merged_item_is_not_sent_to_the_client_whose_copy_was_dropped() {
    let merged = import("pay/AGENTS.md", STYLE, &["/pay/CLAUDE.md"]);
    let is_sent_with_copy = |copy| {
        let files = [
            ("pay/AGENTS.md", STYLE),
            ("pay/CLAUDE.md", copy),
            ("CLAUDE.md", "Other"),
        ];
        is_sent(Client::Claude, &merged, &files)
    };
    let near_copy = "# Style\nIndent with tabs, and never with spaces, in every kind of file.";
    assert!(!is_sent_with_copy(near_copy));
    assert!(is_sent_with_copy("Rewritten"));
}

#[test]
fn text_that_its_file_no_longer_holds_is_not_sent_unless_it_was_edited_or_is_enforced() {
    let item = import("pay/AGENTS.md", STYLE, &[]);
    let unchanged = ("pay/AGENTS.md", STYLE);
    let changed = ("pay/AGENTS.md", "# Style\nSpaces.");
    assert!(!is_sent(Client::Codex, &item, &[changed]));
    assert!(!is_sent(Client::Codex, &item, &[]));

    let mut moved = item.clone();
    moved.content.paths = vec!["pay/a.ts".parse().unwrap()];
    assert!(!is_sent(Client::Codex, &moved, &[changed]));

    let mut edited = item.clone();
    edited.content.body = "Tabs of four columns.".into();
    let mut strict = item;
    strict.content.enforcement = Enforcement::Strict;
    for file in [changed, unchanged] {
        assert!(is_sent(Client::Cursor, &edited, &[file]));
        assert!(is_sent(Client::Cursor, &strict, &[file]));
    }
}

#[test]
fn a_preview_is_what_the_hook_sends() {
    let mut style = import("AGENTS.md", STYLE, &[]);
    style.id = "style".parse().unwrap();
    let mut agent = TestAgent::with_items([
        style,
        item(Kind::Memory, "Webhooks are retried", "Twice.", "hooks"),
        item(Kind::Rule, "Small commits", "", "/"),
        cents_rule(),
    ]);
    agent.client = Client::Codex;
    agent.files = vec![("AGENTS.md", STYLE)];
    let tree = paths("AGENTS.md pay/a.ts").into_iter().collect();
    agent.snapshot.path_facts = StoredPathFacts::new(None, &tree);

    let prompt = "retry the webhook";
    let files = paths("pay/a.ts");
    let steps = preview(&agent.snapshot, Client::Codex, Some(prompt), &files);
    let sent = [
        agent.context_for("SessionStart", json!({})),
        agent.prompt(prompt),
        agent.read("pay/a.ts"),
    ];

    assert!(sent.iter().all(|text| !text.is_empty()));
    let previewed: Vec<_> = steps.iter().map(|step| step.context.text.clone()).collect();
    assert_eq!(previewed, sent);
    assert_eq!(steps[0].context.withheld[0].why, Withheld::Loaded);
}
