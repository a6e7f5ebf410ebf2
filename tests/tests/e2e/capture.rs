//! What hooks keep from prompts and commands, and whose agents get it.

use pathlore_tests::{Agent, Outcome, Project, Value, eventually, json, stay_local, text};

use crate::prompts::holds;

const FLOATS: &str = "From now on, never use floats for money.";

fn shop() -> Project {
    let project = Project::shop();
    project.json("init");
    project
}

fn entries(project: &Project) -> Vec<Value> {
    let inbox = project.json("inbox");
    inbox["entries"].as_array().unwrap().clone()
}

/// Plays a whole turn that edits `files`, and returns what the person was told.
fn turn(project: &Project, prompt: &str, files: &[&str]) -> String {
    let agent = Agent::new(project, &fastrand::u64(..).to_string());
    let told = agent.say(prompt);
    for file in files {
        agent.write(file, "x").unwrap();
    }
    agent.send("Stop", json!({}));
    told
}

/// All that the agent of a new conversation is sent as it starts and opens `file`.
pub(crate) fn sent_to_new_agent(project: &Project, file: &str) -> String {
    let agent = Agent::new(project, &fastrand::u64(..).to_string());
    let read = json!({"tool_name": "Read", "tool_input": {"file_path": file}});
    agent.told("SessionStart", json!({})) + &agent.told("PreToolUse", read)
}

#[test]
fn a_lasting_statement_is_kept_in_the_persons_words_and_reaches_their_next_conversation() {
    let project = shop();
    let agent = Agent::new(&project, "first");
    let told = agent.say(&format!("Fix the rounding of refunds.\n{FLOATS}"));
    assert_eq!(told.lines().count(), 1, "{told}");

    // Another conversation has it at once, and the one that heard it is not sent it.
    assert!(sent_to_new_agent(&project, "web/cart.ts").contains(FLOATS));
    let context = agent.write("payments/refund.ts", "x").unwrap();
    assert!(!context.contains("floats"), "{context}");
    agent.send("Stop", json!({}));

    let [entry] = &entries(&project)[..] else {
        panic!("not one entry");
    };
    assert_eq!(entry["kind"], "captured");
    assert_eq!(entry["item"]["body"], FLOATS);
    assert_eq!(entry["item"]["title"], "Never use floats for money");
    assert_eq!(entry["item"]["paths"], json!(["/payments"]));
    assert_eq!(entry["by"]["by"]["name"], "Lead");
    assert_eq!(entry["by"]["client"], "claude");
    assert_eq!(entry["task"], "Fix the rounding of refunds.");
    assert!(told.ends_with(&format!("pathlore inbox decline {}", text(&entry["id"]))));

    let sent = sent_to_new_agent(&project, "payments/refund.ts");
    assert!(sent.contains(FLOATS) && sent.contains("not yet approved"));
    assert!(!sent_to_new_agent(&project, "web/cart.ts").contains("floats"));
    assert!(text(&project.json("context payments/refund.ts")["text"]).contains(FLOATS));
    assert_eq!(project.json("list")["items"], json!([]));
}

#[test]
fn the_scope_is_what_it_names_or_else_what_the_turn_touched() {
    let project = shop();
    for (prompt, edited, paths) in [
        (
            "Never edit ledger/writer.ts by hand.",
            &["web/cart.ts"][..],
            json!(["/ledger/writer.ts"]),
        ),
        (
            "Always round half up in the payments folder.",
            &["web/cart.ts"],
            json!(["/payments"]),
        ),
        (
            "Never use default exports in this repo.",
            &["web/cart.ts"],
            json!(["/"]),
        ),
        (
            "From now on, keep the imports sorted in this file.",
            &["web/cart.ts"],
            json!(["/web/cart.ts"]),
        ),
        (
            "We decided to log amounts in cents.",
            &[
                "a/b/1.ts",
                "a/c/2.ts",
                "a/d/3.ts",
                "a/e/4.ts",
                "web/cart.ts",
            ],
            json!(["/a", "/web"]),
        ),
        (
            "Never put ids in web/**/*.css.",
            &["ledger/writer.ts"],
            json!(["/web/**/*.css"]),
        ),
        (
            "Ledger entries must always balance.",
            &["web/cart.ts"],
            json!(["/ledger"]),
        ),
        (
            "Stop using npm, this repo is pnpm only.",
            &["web/cart.ts"],
            json!(["/"]),
        ),
        ("De agora em diante, use sempre pnpm.", &[], json!(["/"])),
    ] {
        turn(&project, prompt, edited);
        let newest = &entries(&project)[0]["item"];
        assert_eq!(
            [&newest["body"], &newest["paths"]],
            [&json!(prompt), &paths]
        );
    }
}

#[test]
fn a_repeat_counts_and_rises_and_a_declined_note_does_not_come_back() {
    let project = shop();
    turn(&project, FLOATS, &[]);
    turn(&project, "We decided to keep invoices for ten years.", &[]);
    let told = turn(&project, "Remember: never use floats for money", &[]);
    assert!(told.contains("once more"), "{told}");
    turn(&project, "Always write commit messages in English.", &[]);

    let all = entries(&project);
    assert_eq!(all.len(), 3);
    assert_eq!(
        (&all[0]["item"]["body"], &all[0]["count"]),
        (&json!(FLOATS), &json!(2))
    );

    // The person runs the command that they were told of.
    let (_, command) = told.rsplit_once("pathlore ").unwrap();
    project.json(command);
    assert_eq!(turn(&project, FLOATS, &[]), "");
    turn(
        &project,
        "From now on, never use floats for money values.",
        &[],
    );
    assert_eq!(entries(&project).len(), 2);
    assert!(!sent_to_new_agent(&project, "web/cart.ts").contains("floats"));
}

#[test]
fn a_note_can_be_dropped_while_its_turn_still_runs() {
    let project = shop();
    let agent = Agent::new(&project, "one");
    let told = agent.say(FLOATS);
    project.json(told.rsplit_once("pathlore ").unwrap().1);

    agent.write("payments/refund.ts", "x").unwrap();
    agent.send("Stop", json!({}));
    assert!(entries(&project).is_empty());
    assert!(!sent_to_new_agent(&project, "payments/refund.ts").contains("floats"));
}

#[test]
fn what_is_not_the_persons_lasting_word_is_not_kept() {
    let project = shop();
    for prompt in [
        "Don't touch the tests for now, just fix the build.",
        "Should we always use integers for money?",
        "Why does this fail?\n```\n// Never use floats for money.\n```",
        "<task-notification>From now on, never use floats.</task-notification>",
    ] {
        assert_eq!(turn(&project, prompt, &["web/cart.ts"]), "", "{prompt}");
    }
    let from_agent = json!({"prompt": FLOATS, "agent_id": "helper"});
    Agent::new(&project, "one").send("UserPromptSubmit", from_agent);
    assert!(entries(&project).is_empty());
}

#[test]
fn a_secret_is_never_stored() {
    let project = shop();
    let prompt =
        "Look at the tests.\nFrom now on, always log in to staging with the password hunter2x.";
    let told = turn(&project, prompt, &["web/cart.ts"]);
    let body = text(&entries(&project)[0]["item"]["body"]);
    assert!(body.ends_with("with the password [redacted]."), "{body}");
    assert!(!told.contains("hunter2x") && !holds(&project.home(), "hunter2x"));
}

#[test]
fn the_setting_and_the_variable_each_keep_none() {
    let project = shop();
    let call = json!({"hook_event_name": "UserPromptSubmit", "prompt": FLOATS});
    let mut hook = project.pathlore("hook");
    let printed = Outcome::fed(hook.env("PATHLORE_SUMMARIES", "off"), call.to_string());
    assert_eq!(printed.succeeded(), "");
    assert!(!holds(&project.home(), "floats"));

    assert_eq!(project.json("settings capture off")["capture"], "off");
    assert_eq!(turn(&project, FLOATS, &[]), "");
    // A hook that has not heard of the change yet still sends its note.
    project.serve().capture(FLOATS);
    assert!(entries(&project).is_empty());

    project.json("settings capture on");
    assert_ne!(turn(&project, FLOATS, &[]), "");
}

#[test]
fn a_client_that_cannot_answer_a_prompt_tells_the_person_at_its_next_event() {
    let project = shop();
    let send = |event: &str, mut call: Value| {
        call["hook_event_name"] = event.into();
        call["conversation_id"] = "one".into();
        let printed = project.feed("hook --client cursor", call.to_string());
        printed.succeeded()
    };
    let read = json!({"tool_name": "Read", "tool_input": {"file_path": "web/cart.ts"}});
    assert!(!send("beforeSubmitPrompt", json!({"prompt": FLOATS})).contains("kept"));
    assert!(send("postToolUse", read.clone()).contains("pathlore inbox decline"));
    assert!(!send("postToolUse", read).contains("kept"));
}

#[test]
fn a_command_that_works_with_one_more_variable_is_a_lesson_once() {
    let project = shop();
    project.write("check", r#"[ "$TZ" = UTC ]"#);
    for conversation in ["first", "second"] {
        let agent = Agent::new(&project, conversation);
        agent.say("Run the checks of the refunds");
        agent.shell("sh check");
        agent.shell("cat check");
        agent.shell("TZ=UTC sh check");
        agent.send("Stop", json!({}));
    }
    let [lesson] = &entries(&project)[..] else {
        panic!("not one entry");
    };
    assert_eq!(lesson["item"]["title"], "`sh check` needs `TZ=UTC`");
    assert_eq!(
        (&lesson["lesson"], &lesson["count"]),
        (&json!(true), &json!(1))
    );
    assert!(sent_to_new_agent(&project, "web/cart.ts").contains("`TZ=UTC sh check`"));

    // With an edit in between, the flag may have had nothing to do with it.
    let agent = Agent::new(&project, "third");
    agent.shell("sh mended");
    agent.write("mended", "true").unwrap();
    agent.shell("sh -e mended");
    assert_eq!(entries(&project).len(), 1);
}

#[test]
fn each_client_that_reports_a_failure_in_its_own_way_gives_a_lesson() {
    let project = shop();
    let gemini = |output: &str| json!({"llmContent": format!("{output}\nProcess Group PGID: 7")});
    let copilot =
        |code| json!({"text_result_for_llm": format!("<1 completed with exit code {code}>")});
    for (client, event, tool, field, results) in [
        (
            "gemini",
            "AfterTool",
            "run_shell_command",
            "tool_response",
            [gemini("Output: no\nExit Code: 1"), gemini("Output: fine")],
        ),
        (
            "copilot",
            "PostToolUse",
            "Bash",
            "tool_result",
            [copilot(1), copilot(0)],
        ),
        (
            "opencode",
            "PostToolUse",
            "bash",
            "tool_status",
            [json!(2), json!(0)],
        ),
    ] {
        for (flag, result) in ["", " --serial"].into_iter().zip(results) {
            let call = json!({
                "hook_event_name": event,
                "session_id": client,
                "timestamp": flag,
                "tool_name": tool,
                "tool_input": {"command": format!("make {client}{flag}")},
                field: result,
            });
            let hook = format!("hook --client {client}");
            project.feed(&hook, call.to_string()).succeeded();
        }
        let title = format!("`make {client}` needs `--serial`");
        assert_eq!(entries(&project)[0]["item"]["title"], title);
    }
}

#[test]
fn a_purge_reaches_captured_notes_whether_sent_or_not() {
    stay_local();
    let project = shop();
    turn(
        &project,
        "From now on, always deploy through zanzibar.",
        &[],
    );
    let id = text(&entries(&project)[0]["id"]);
    Agent::new(&project, "unsent").say("Never restart zanzibar on a Friday.");

    assert_eq!(
        project.json(&format!("purge {id} --text zanzibar"))["captures"],
        2
    );
    eventually("no trace", || {
        (!holds(&project.home(), "zanzibar")).then_some(())
    });
    assert_eq!(entries(&project).len(), 2);

    project.json(&format!("purge {id} --all"));
    let left = entries(&project);
    assert_eq!(left.len(), 1);
    assert_eq!(
        left[0]["item"]["body"],
        "Never restart [purged] on a Friday."
    );
}

#[test]
fn a_repeat_elsewhere_widens_a_note_unless_it_is_about_this_file() {
    let project = shop();
    for prompt in [FLOATS, "Never edit this file by hand."] {
        turn(&project, prompt, &["web/cart.ts"]);
        turn(&project, prompt, &["ledger/writer.ts"]);
    }
    let all = entries(&project);
    let paths: Vec<_> = all.iter().map(|entry| &entry["item"]["paths"]).collect();
    assert_eq!(
        json!(paths),
        json!([["/web", "/ledger"], ["/ledger/writer.ts"], ["/web/cart.ts"]])
    );
}

#[test]
fn two_turns_at_once_that_speak_of_this_file_keep_a_note_each() {
    let project = shop();
    let agents = ["web/cart.ts", "ledger/writer.ts"].map(|file| (Agent::new(&project, file), file));
    for (agent, _) in &agents {
        agent.say("Never edit this file by hand.");
    }
    assert_eq!(entries(&project).len(), 2);

    for (agent, file) in &agents {
        agent.write(file, "x").unwrap();
        agent.send("Stop", json!({}));
    }
    let all = entries(&project);
    let paths: Vec<_> = all.iter().map(|entry| &entry["item"]["paths"]).collect();
    assert_eq!(
        json!(paths),
        json!([["/ledger/writer.ts"], ["/web/cart.ts"]])
    );
}

#[test]
fn waiting_notes_leave_room_for_the_teams_rules() {
    let project = shop();
    let filler = "It matters to everyone who works here. ".repeat(12);
    for name in ["tests", "commits", "releases"] {
        project.add(
            "/",
            &format!("About {name}"),
            &format!("Never rush {name}. {filler}"),
        );
    }
    let server = project.serve();
    for number in 0..40 {
        server.capture(&format!("Never call helper{number} from a view"));
    }
    turn(&project, "Never use floats for money in this repo.", &[]);

    let sent = sent_to_new_agent(&project, "web/cart.ts");
    assert_eq!(sent.matches("Never rush").count(), 3, "{sent}");
    assert!(sent.contains("money in this repo."), "{sent}");
}

#[test]
fn a_purged_note_and_a_spoken_password_are_left_nowhere() {
    stay_local();
    let project = shop();
    let prompt = "Log in; the password for the staging dashboard is marmalade99";
    turn(&project, prompt, &["web/cart.ts"]);
    assert!(!holds(&project.home(), "marmalade99"));

    let agent = Agent::new(&project, "one");
    let told = agent.say("Remember: the staging tunnel is called pelicanfoot.");
    agent.write("web/cart.ts", "y").unwrap();
    project.json(&format!("purge {} --all", told.rsplit_once(' ').unwrap().1));
    agent.send("Stop", json!({}));
    project.json("sync");
    assert!(!holds(&project.home(), "pelicanfoot"));
}
