//! Property tests for the code that reads untrusted input: paths, git's output and hooks' events.
//! Front matter, snapshots and merges have theirs beside them.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::agents::{Client, Conversation, HookCall, HookEnvironment, HookPayload, HookReply};
use crate::fixtures::{day, item, path, seeded};
use crate::item::{Enforcement, Kind};
use crate::path::{CommandLocation, Scope, Tree, WorkspacePath};
use crate::snapshot::Snapshot;
use crate::spelled::Spelled;
use crate::work::git::{self, Diff, Earlier, Listed};

/// A regular expression for paths made of the pieces that have a special meaning somewhere.
const TYPED_PATH: &str =
    "(/|\\\\|\\.|\\.\\.|C:|/repo|a|é|e\u{301}|\\*|\\?|\\{|\\}|,|\u{FFFD}|\0| ){0,12}";

/// A regular expression for text that looks like parts of a patch.
const PATCH_TEXT: &str = "(\\*\\*\\* (Begin Patch|Add File: |Update File: |Move to: |Delete File: )\
                          |pay/a|\\.\\./|\n|\r\n|[+ -]|eval|é|@@){0,10}";

const HOOK_EVENTS: &[&str] = &[
    "PreToolUse",
    "preToolUse",
    "PostToolUse",
    "UserPromptSubmit",
    "SessionStart",
    "Stop",
    "Other",
];
const TOOLS: &[&str] = &["Write", "Edit", "MultiEdit", "apply_patch", "Read"];
const TOOL_INPUT_KEYS: &[&str] = &[
    "file_path",
    "command",
    "content",
    "old_string",
    "new_string",
    "edits",
    "replace_all",
];

/// Short file names that mix invalid UTF-8 with the bytes of its escape.
fn git_name() -> impl Strategy<Value = Vec<u8>> {
    vec(select(&b"a\\E9\n\xE9\xEF\xBF\xBD\xC3\xA9"[..]), 1..7)
}

/// A commit's files, each with git's status letter and a blob id. Equal ids allow renames.
fn changed_files() -> impl Strategy<Value = BTreeMap<String, (&'static str, String)>> {
    let status = select(vec!["A", "D", "M", "T", "?", ""]);
    btree_map("([ab]/){0,2}[xyz]", (status, "[12]"), 0..12)
}

/// JSON with the keys that clients' tools use, and values of any type.
fn tool_input() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        PATCH_TEXT.prop_map(Value::from),
        Just("pay/a".into()),
        any::<bool>().prop_map(Value::from),
        Just(Value::Null)
    ];
    leaf.prop_recursive(3, 24, 5, |inner| {
        let member = (select(TOOL_INPUT_KEYS), inner.clone());
        prop_oneof![
            3 => vec(member, 0..6).prop_map(Value::from_iter),
            1 => vec(inner, 0..3).prop_map(Value::from),
        ]
    })
}

/// A snapshot whose one rule forbids `eval` in `pay`.
fn forbidding_eval() -> Snapshot {
    let mut rule = item(Kind::Rule, "No eval", "", "pay");
    rule.content.enforcement = Enforcement::Strict;
    rule.content.forbid = vec!["eval".into()];

    let mut snapshot = Snapshot::default();
    snapshot.knowledge.put([rule]);
    snapshot
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_typed_path_stays_inside_and_its_spelling_is_final(
        typed in TYPED_PATH,
        root in select(vec!["/repo", "C:\\repo"]),
    ) {
        let location = CommandLocation {
            root,
            current: &path("a"),
            in_checkout: &|_| false,
            at_system_root: &|_| false,
        };
        if let Ok(found) = location.resolve(&typed) {
            for segment in found.segments() {
                prop_assert!(!matches!(segment, "" | "." | "..") && !segment.contains('\0'));
            }
            prop_assert_eq!(found.as_str().parse::<WorkspacePath>().ok(), Some(found));
        }
    }

    #[test]
    fn a_scope_covers_nothing_outside_its_anchor(
        scope in TYPED_PATH,
        file in "(/[aé,]{1,2}){1,3}",
    ) {
        let file = path(&file);
        if let Ok(scope) = scope.parse::<Scope>() {
            prop_assert!(!scope.covers(&file) || scope.anchor().contains(&file));
        }
    }

    #[test]
    fn names_from_git_are_equal_only_if_their_bytes_are(a in git_name(), b in git_name()) {
        let spelled = |name: &[u8]| WorkspacePath::from_git(name).unwrap();
        prop_assert_eq!(spelled(&a) == spelled(&b), a == b);
    }

    #[test]
    fn a_commit_accounts_for_each_file_that_git_names(
        files in changed_files(),
        line in "[0-9-]{1,22} [a-c]( [a-c]){0,2}",
    ) {
        let mut diff = Diff::default();
        let mut tree = Tree::default();
        for (name, (status, blob)) in &files {
            diff.push(&format!(":100644 100644 {blob} {blob} {status}"), name.as_bytes());
            if *status != "D" {
                tree.insert(path(name));
            }
        }

        let listed = Listed::parse(&line).unwrap();
        let diffs = [(listed.id.clone(), diff.finish())].into();
        let commits = git::commits(&[listed], diffs, Earlier::default(), &tree);

        let mut existing = BTreeSet::new();
        let mut gone = 0;
        for unit in commits.iter().map(|commit| &commit.unit) {
            existing.extend(unit.paths.iter().chain(unit.renamed.values()));
            gone += unit.deleted.len() + unit.renamed.len();
        }
        prop_assert_eq!(existing, tree.files().collect());
        prop_assert_eq!(gone, files.len() - tree.files().len());
    }

    #[test]
    fn a_hook_answers_in_json_and_denies_only_for_a_forbidden_word(
        event in select(HOOK_EVENTS),
        tool in select(TOOLS),
        input in tool_input(),
        client in select(Client::ALL),
    ) {
        let snapshot = forbidding_eval();
        let environment = HookEnvironment {
            client,
            snapshot: Some(&snapshot),
            current: &WorkspacePath::root(),
            is_visiting: false,
            answers_prompts: true,
            command: None,
            now: day(0),
            new_id: &|| "note".parse().unwrap(),
            keeps_summaries: true,
            reminds: true,
            locate: &|file| file.parse().ok(),
            read: &|_| Some("é\r\n+\n".into()),
            unmerged: &|_| Some(Vec::new()),
            instructions: &Vec::new,
        };
        let payload = json!({
            "hook_event_name": event,
            "tool_name": tool,
            "tool_input": input,
            "prompt": input.to_string(),
        });
        let payload: HookPayload = serde_json::from_value(payload).unwrap();
        let call = HookCall::parse(&payload, client);

        let reply = Conversation::default().handle(&call, &environment);
        prop_assert!(!matches!(reply, HookReply::Deny(_)) || input.to_string().contains("eval"));

        let answer = call.answer(&reply, None);
        if !answer.is_empty() {
            prop_assert!(serde_json::from_str::<Value>(&answer).unwrap().is_object());
        }
    }
}
