//! What hooks keep of a prompt.

use std::fs;
use std::path::Path;

use pathlore_tests::{Outcome, Project, Value, json};

/// Sends an event as Cursor does, with `summaries` as the value of `PATHLORE_SUMMARIES`.
fn send(project: &Project, summaries: &str, event: &str, mut call: Value) {
    call["hook_event_name"] = event.into();
    call["conversation_id"] = "one".into();
    let mut hook = project.pathlore("hook --client cursor");
    Outcome::fed(hook.env("PATHLORE_SUMMARIES", summaries), call.to_string()).succeeded();
}

fn prompt(project: &Project, summaries: &str, text: &str) {
    let call = json!({ "prompt": text });
    send(project, summaries, "beforeSubmitPrompt", call);
}

/// Whether any file under `path` holds `text`.
pub(crate) fn holds(path: &Path, text: &str) -> bool {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().any(|entry| holds(&entry.path(), text)),
        Err(_) => String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).contains(text),
    }
}

#[test]
fn with_summaries_off_no_part_of_a_prompt_is_stored() {
    let project = Project::linked();
    prompt(&project, "on", "Rename the aardvark");
    assert!(holds(&project.home(), "aardvark"));

    prompt(&project, "off", "Rename the zeppelin\nand the quokka");
    for word in ["aardvark", "zeppelin", "quokka"] {
        assert!(!holds(&project.home(), word), "{word}");
    }
}

#[test]
fn secrets_in_known_forms_are_not_stored() {
    let project = Project::linked();
    let text = "Set DB_PASSWORD = \"hunter2abc\" for the zeppelin\nthen API_TOKEN=s3cond1line";
    prompt(&project, "on", text);
    assert!(holds(&project.home(), "zeppelin"));
    for secret in ["hunter2abc", "s3cond1line"] {
        assert!(!holds(&project.home(), secret), "{secret}");
    }

    let server = project.serve();
    let unit = json!({"at": "2026-01-01", "paths": ["a"], "summary": "Use API_TOKEN=s3cond1line"});
    server
        .post("/work", json!({"source": "agent", "units": [unit]}))
        .expect(200);
    let summary = &server.get("/work")["units"][0]["unit"]["summary"];
    assert_eq!(summary, "Use API_TOKEN=[redacted]");
}

#[test]
fn a_purge_reaches_the_prompts_that_hooks_hold() {
    let project = Project::linked();
    let id = project.add("/", "Staging", "Log in with opensesame.");
    prompt(&project, "on", "Try opensesame on staging\nYes, opensesame");
    let edit = json!({"file_path": project.root.join("a.ts")});
    send(&project, "on", "afterFileEdit", edit);

    project.json(&format!("purge {id} --text opensesame"));

    assert!(holds(&project.home(), "Try [purged] on staging"));
    assert!(!holds(&project.home(), "opensesame"));
}

#[test]
fn a_purge_in_the_local_dashboard_reaches_prompts_and_undelivered_work() {
    pathlore_tests::stay_local();
    let project = Project::linked();
    let id = project.add("/", "Staging", "Log in with opensesame.");
    let server = project.serve();
    prompt(&project, "on", "Try opensesame on staging");
    let unit = json!({"at": "2026-01-01", "paths": ["a"], "summary": "Try opensesame"});
    let refused = project.database().with_file_name("outbox/turn.refused");
    project.write(refused, unit.to_string());

    server
        .post(
            &format!("/items/{id}/purges"),
            json!({"text": "opensesame"}),
        )
        .expect(200);

    assert!(!holds(&project.home(), "opensesame"));
}
