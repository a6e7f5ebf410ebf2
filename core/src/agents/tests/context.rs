//! What an agent is sent over the course of a conversation.

use super::*;
use crate::fixtures::history;
use crate::item::Activation;
use crate::snapshot::StoredPathFacts;

const MAIN_AGENT: &str = "";

/// Has the agent or one of its subagents read `pay/a.ts`, and returns whether context came.
fn is_sent_on_read(agent: &mut TestAgent, subagent: &str) -> bool {
    let mut payload = tool_call("Read", json!({"file_path": "pay/a.ts"}));
    payload["agent_id"] = subagent.into();
    matches!(agent.send("PreToolUse", payload), HookReply::Context(_))
}

#[test]
fn an_item_is_sent_once_until_it_changes_or_is_forgotten() {
    let mut agent = TestAgent::with_items([cents_rule()]);
    assert!(is_sent_on_read(&mut agent, MAIN_AGENT));
    assert!(!is_sent_on_read(&mut agent, MAIN_AGENT));
    assert!(is_sent_on_read(&mut agent, "subagent"));

    agent.send("SessionStart", json!({"source": "resume"}));
    assert!(!is_sent_on_read(&mut agent, MAIN_AGENT));

    let changed = item(Kind::Rule, "Money is in cents", "Use BigInt.", "pay");
    agent.snapshot.knowledge.put([changed]);
    assert!(is_sent_on_read(&mut agent, MAIN_AGENT));

    agent.send("SessionStart", json!({"source": "compact"}));
    assert!(is_sent_on_read(&mut agent, MAIN_AGENT));
}

#[test]
fn a_strict_rule_that_was_cut_is_sent_whole_when_there_is_room() {
    let mut rule = cents_rule();
    rule.content.body = "Long. ".repeat(500) + "The end.";
    let mut agent = TestAgent::with_items([rule]);
    assert!(is_sent_on_read(&mut agent, MAIN_AGENT));
    assert!(!is_sent_on_read(&mut agent, MAIN_AGENT));

    // A prompt has a larger budget than a read.
    assert!(agent.prompt("Change pay/a.ts").contains("The end."));
    assert_eq!(agent.prompt("Change pay/a.ts"), "");
}

#[test]
fn asking_again_digs_up_no_weaker_items() {
    let notes = (0..9).map(|number| item(Kind::Memory, &format!("Note {number}"), "", "pay"));
    let mut agent = TestAgent::with_items(notes);
    assert!(is_sent_on_read(&mut agent, MAIN_AGENT));
    assert!(!is_sent_on_read(&mut agent, MAIN_AGENT));
}

#[test]
fn general_rules_come_once_and_those_that_did_not_fit_only_for_a_task_that_they_answer() {
    let subjects = [
        "Invoices",
        "Webhooks",
        "Migrations",
        "Telemetry",
        "Translations",
        "Passwords",
        "Exports",
        "Queues",
    ];
    let body = "Follow the convention. ".repeat(20);
    let rules = subjects.map(|subject| item(Kind::Rule, subject, &body, "pay"));
    let mut agent = TestAgent::with_items(rules);
    assert_eq!(agent.send("SessionStart", json!({})), HookReply::Nothing);

    let sent = agent.read("pay/queues/a.ts");
    let (given, named): (Vec<_>, Vec<_>) = subjects
        .into_iter()
        .partition(|subject| sent.contains(&format!("## Rule: {subject}")));
    assert!(given.contains(&"Queues"), "{sent}");
    assert!(named.len() > 3, "{sent}");
    for subject in &named {
        assert!(sent.contains(&format!("- {subject} (id")), "{sent}");
    }

    assert_eq!(agent.read("pay/b.ts"), "");
    assert_eq!(agent.prompt("tidy pay/b.ts"), "");

    let sent = agent.prompt(&format!("rework the {}", named[0]));
    assert_eq!(sent.matches("## Rule").count(), 1, "{sent}");
    assert!(sent.contains(named[0]), "{sent}");
}

#[test]
fn during_a_task_an_occasional_partners_memory_comes_only_if_it_bears_on_the_task() {
    let history = history(&"pay/a.ts mail/b.ts tax/c.ts ship/d.ts; pay/a.ts; ".repeat(4));
    let new_agent = || {
        let mut agent = TestAgent::with_items([
            item(Kind::Memory, "Bounced mail", "", "mail"),
            item(Kind::Memory, "VAT rates", "", "tax"),
            item(Kind::Rule, "Weights", "", "ship"),
        ]);
        agent.snapshot.path_facts = StoredPathFacts::new(Some(&history), &Default::default());
        agent
    };

    let without_task = new_agent().read("pay/a.ts");
    for title in ["Bounced mail", "VAT rates", "Weights"] {
        assert!(without_task.contains(title), "{without_task}");
    }

    let mut agent = new_agent();
    let task = "print the VAT on each receipt, beside the subtotal and the discount coupon";
    assert_eq!(agent.prompt(task), "");
    assert_eq!(agent.prompt("yes, keep going"), "");
    let sent = agent.read("pay/a.ts");
    assert!(!sent.contains("Bounced mail"), "{sent}");
    assert!(sent.contains("VAT rates"), "{sent}");
    assert!(sent.contains("Weights"), "{sent}");
}

#[test]
fn during_a_task_a_rule_book_gives_its_instructions_and_names_its_descriptions() {
    let description = "It has a layer. ".repeat(25);
    let mut rules: Vec<_> = (0..5)
        .map(|number| item(Kind::Rule, &format!("Part {number}"), &description, "pay"))
        .collect();
    rules.push(item(Kind::Rule, "Conventions", "- No global fetch", "pay"));
    let mut agent = TestAgent::with_items(rules);

    agent.prompt("support chargebacks");
    let sent = agent.read("pay/a.ts");
    assert!(sent.contains("No global fetch"), "{sent}");
    assert!(sent.contains("- Part 4 (id"), "{sent}");
    assert!(!sent.contains("layer"), "{sent}");
}

#[test]
fn a_long_note_leaves_room_to_name_the_general_rules() {
    let long_body = "One whole sentence. ".repeat(200);
    let note = item(Kind::Memory, "Long", &long_body, "pay/a.ts");
    let rule = item(Kind::Rule, "Small commits", &"Really. ".repeat(60), "/");

    let sent = TestAgent::with_items([note, rule]).read("pay/a.ts");
    assert!(sent.contains("- Small commits (id"), "{sent}");
}

#[test]
fn a_skill_is_offered_once_and_given_when_it_is_named() {
    let body = "Run scripts/rotate.sh.";
    let mut skill = item(Kind::Skill, "rotate-certificates", body, "/");
    skill.content.activation = Activation::Intent;
    skill.content.description = Some("Renew expired TLS keys on the gateway".into());
    let mut agent = TestAgent::with_items([skill]);

    let offer = agent.prompt("the gateway's TLS keys have expired");
    assert!(offer.contains("rotate-certificates"), "{offer}");
    assert!(!offer.contains("rotate.sh"), "{offer}");

    assert_eq!(agent.prompt("the gateway's TLS keys have expired"), "");
    let sent = agent.prompt("rotate the certificates");
    assert!(sent.contains("rotate.sh"), "{sent}");
}

#[test]
fn a_warning_is_not_repeated_the_other_way_round() {
    let mut agent = TestAgent::with_items([]);
    agent.snapshot.path_facts =
        StoredPathFacts::new(Some(&history("9x a.ts b.ts")), &Default::default());

    assert!(
        agent
            .read("a.ts")
            .contains("/a.ts usually changes with /b.ts")
    );
    assert_eq!(agent.read("b.ts"), "");
}

#[test]
fn a_file_that_brought_a_warning_can_still_be_warned_of_from_a_third() {
    let mut agent = TestAgent::with_items([]);
    let history = history(
        "4x model.rs schema.sql; 20x schema.sql upgrade.rs; 9x model.rs schema.sql upgrade.rs",
    );
    agent.snapshot.path_facts = StoredPathFacts::new(Some(&history), &Default::default());

    let first = agent.read("schema.sql");
    assert!(first.contains("changes with /upgrade.rs"), "{first}");
    let second = agent.read("model.rs");
    assert!(second.contains("changes with /schema.sql"), "{second}");
}
