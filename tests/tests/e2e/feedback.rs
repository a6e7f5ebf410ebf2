//! Saying that an item is wrong or outdated, and what a lead can do about it.

use pathlore_tests::{McpClient, Project, json, text};

#[test]
fn feedback_waits_in_the_inbox_until_the_item_is_corrected_kept_or_deleted() {
    let project = Project::linked();
    let id = project.add("/", "Node", "Always use Node 18.");
    let body = || project.json(&format!("show {id}"));
    let flag = || text(&project.json(&format!("flag {id} outdated 'It is 22 now'"))["id"]);

    let mut agent = McpClient::connect_as("claude-code", &project, "legacy", None);
    for reason in ["See .nvmrc", "See .nvmrc, which says 22"] {
        agent.call(
            "flag_item",
            json!({"id": id, "fault": "wrong", "reason": reason}),
        );
    }
    let inbox = project.json("inbox");
    let entry = &inbox["entries"][0];
    assert_eq!(
        json!([inbox["total"], entry["kind"]]),
        json!([1, "feedback"])
    );
    assert_eq!(entry["feedback"]["reason"], "See .nvmrc, which says 22");
    assert!(text(&project.json("context")["text"]).contains("Node 18"));

    project.json(&format!("inbox decline {}", text(&entry["id"])));
    assert_eq!(body()["number"], 1);
    project.json(&format!(
        "inbox approve {} --body 'Always use Node 22.'",
        flag()
    ));
    assert_eq!(
        json!([body()["body"], body()["deleted"]]),
        json!(["Always use Node 22.", false])
    );

    let told = project
        .run(&format!("inbox approve {}", flag()))
        .succeeded();
    assert!(told.contains("Deleted “Node”") && body()["deleted"] == true);
    project.json("inbox undo");
    assert_eq!(
        json!([body()["deleted"], project.json("inbox")["total"]]),
        json!([false, 1])
    );

    project.json(&format!("rm {id}"));
    assert_eq!(project.json("inbox")["total"], 0);
}

#[test]
fn feedback_needs_a_reason_and_a_purge_reaches_it() {
    let project = Project::linked();
    let id = project.add("/", "Login", "Ask ops.");
    project
        .run(&format!("flag {id} wrong ' '"))
        .failed(1, &["needs a reason"]);
    project.json(&format!("flag {id} wrong 'Use pelicanfoot'"));
    assert_eq!(
        project.json(&format!("purge {id} --text pelicanfoot"))["flags"],
        1
    );
    let entry = &project.json("inbox")["entries"][0];
    assert_eq!(entry["feedback"]["reason"], "Use [purged]");
}

#[test]
fn approving_all_feedback_deletes_nothing_unseen_or_strict() {
    let project = Project::linked();
    let id = project.add("/", "Node", "Always use Node 18.");
    let approve_all = || project.run("inbox approve --all feedback");
    project.json(&format!("flag {id} wrong 'It is 22'"));
    approve_all().failed(1, &["has not been shown"]);

    project.json("inbox");
    project.json(&format!("flag {id} wrong 'Another reason'"));
    approve_all().failed(1, &["changed"]);
    project.json("inbox");
    approve_all().succeeded();
    assert_eq!(project.json(&format!("show {id}"))["deleted"], true);

    let (project, notes) = crate::usage::shop();
    project.json(&format!("flag {} wrong 'In my way'", notes.strict));
    project.json("inbox");
    project
        .run("inbox approve --all feedback")
        .failed(1, &["strict rule"]);
}
