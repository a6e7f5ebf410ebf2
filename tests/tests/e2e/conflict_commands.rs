//! Editing and settling from a terminal.
#![cfg(target_os = "linux")]

use std::io::Write;
use std::process::{Command, Stdio};

use pathlore_tests::{Outcome, Project, Value, each, json, text};

/// An `edit` whose editor runs `script` on the file `$1`. `$TEAMMATE BODY` saves the item
/// meanwhile.
fn edit(project: &Project, id: &str, script: &str) -> Command {
    project.write("../editor.sh", script);
    let mut command = project.pathlore(&format!("edit {id}"));
    let teammate = format!("{} edit {id} --body", command.get_program().display());
    command
        .env("VISUAL", "sh ../editor.sh")
        .env("EDITOR", "false")
        .env("TEAMMATE", teammate);
    command
}

/// Runs `command` under a real terminal, at which `answers` are typed.
fn at_terminal(project: &Project, command: &Command, answers: &str) -> (i32, String) {
    let words = [command.get_program()]
        .into_iter()
        .chain(command.get_args())
        .map(|word| word.to_str().unwrap());
    let mut terminal = project.command("script");
    terminal.args([
        "--quiet",
        "--return",
        "--command",
        &shell_words::join(words),
        "/dev/null",
    ]);
    terminal.envs(
        command
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    let mut child = terminal
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    keyboard.write_all(answers.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8_lossy(&output.stdout).into_owned(),
    )
}

/// An editor's script that changes 5 to 60 while a teammate saves 10. When it is run again, for a
/// merge, it changes nothing.
const RIVAL: &str = r#"grep -q 'Keep 5 ' "$1" || exit 0; $TEAMMATE 'Keep 10 days.'; sed -i 's/Keep 5 days./Keep 60 days. Mine./' "$1""#;

fn body(project: &Project, id: &str) -> String {
    text(&project.json(&format!("show {id}"))["body"])
}

#[test]
fn the_editor_gets_markdown_and_its_changes_are_saved() {
    let project = Project::linked();
    let id = project.add("a", "Logs", "Keep 5 days.");
    Outcome::of(&mut edit(
        &project,
        &id,
        r#"case "$1" in *.md) sed -i 's/5 days/7 days/; s/"medium"/"high"/' "$1";; esac"#,
    ))
    .succeeded();
    let item = project.json(&format!("show {id}"));
    assert_eq!([&item["body"], &item["priority"]], ["Keep 7 days.", "high"]);
    assert!(
        Outcome::of(&mut edit(&project, &id, "true"))
            .succeeded()
            .contains("no revision")
    );
}

#[test]
fn text_that_cannot_be_saved_is_kept_in_a_named_file() {
    let project = Project::linked();
    let id = project.add("a", "Logs", "Keep 5 days.");
    for (spoil, cause) in [
        (r#"sed -i 's/"rule"/"law"/' "$1""#, "law"),
        (r#"sed -i 's/"Logs"/""/' "$1""#, "title"),
        ("exit 1", "ended with an error"),
    ] {
        let outcome = Outcome::of(&mut edit(
            &project,
            &id,
            &format!("echo 'Hard work.' >> \"$1\"; {spoil}"),
        ))
        .failed(1, &[cause]);
        let file = outcome
            .stderr
            .split("kept in ")
            .nth(1)
            .unwrap()
            .split(": ")
            .next()
            .unwrap();
        assert!(
            std::fs::read_to_string(file)
                .unwrap()
                .contains("Hard work.")
        );
    }
    assert_eq!(body(&project, &id), "Keep 5 days.");
}

#[test]
fn without_a_terminal_a_collision_exits_3_and_is_settled_later() {
    let project = Project::linked();
    let id = project.add("a", "Logs", "Keep 5 days.");
    let outcome = Outcome::of(&mut edit(&project, &id, RIVAL));
    let conflict = each(&project.json("conflicts")["conflicts"], "id").remove(0);
    outcome.failed(3, &["not saved", &conflict]);
    assert!(
        project
            .run(&format!("conflicts {conflict}"))
            .succeeded()
            .contains("+ Keep 60 days. Mine.")
    );

    project
        .run(&format!("resolve {conflict}"))
        .failed(2, &["keep_mine"]);
    project
        .run(&format!("resolve {conflict} merge"))
        .failed(1, &["body"]);
    assert_eq!(
        project.json(&format!("resolve {conflict} merge --body 'Keep 30 days.'"))["body"],
        "Keep 30 days."
    );
    assert!(
        project
            .run("conflicts --settled")
            .succeeded()
            .contains("Merged, by Lead")
    );
}

#[test]
fn a_stale_base_version_is_refused_with_the_conflict_as_json() {
    let project = Project::linked();
    let id = project.add("a", "Logs", "one");
    let version = text(&project.json(&format!("show {id}"))["version"]);
    project.json(&format!("edit {id} --body two"));
    let outcome = project
        .run(&format!(
            "edit {id} --body three --base-version {version} --json"
        ))
        .failed(3, &[]);
    assert_eq!(outcome.json()["conflict"]["mine"]["body"], "three");
}

#[test]
fn a_terminal_is_offered_the_four_choices() {
    let project = Project::linked();
    project.write("../bin/pbcopy", "#!/bin/sh\ncat > ../clipboard");
    Outcome::of(project.command("chmod").args(["+x", "../bin/pbcopy"])).succeeded();
    for (answers, status, expected) in [
        ("r\n", 0, "Keep 10 days."),
        ("c\n", 0, "Keep 10 days."),
        ("?\nk\n", 0, "Keep 60 days. Mine."),
        ("m\nt\n", 0, "Keep 10 days. Mine."),
        ("l\n", 3, "Keep 10 days."),
    ] {
        let id = project.add("a", "Logs", "Keep 5 days.");
        let mut command = edit(&project, &id, RIVAL);
        command.env(
            "PATH",
            format!("{}:{}", project.root.join("../bin").display(), env!("PATH")),
        );
        let (exited, screen) = at_terminal(&project, &command, answers);
        assert!(screen.contains("changed remotely by Lead"), "{screen}");
        assert_eq!(
            (exited, body(&project, &id).as_str()),
            (status, expected),
            "{answers:?}: {screen}"
        );
    }
    assert!(
        std::fs::read_to_string(project.root.join("../clipboard"))
            .unwrap()
            .contains("Keep 60 days. Mine.")
    );
    assert_eq!(each(&project.json("conflicts")["conflicts"], "id").len(), 1);
}

#[test]
fn a_terminal_names_the_sides_of_someone_elses_conflict_and_asks_about_a_proposal() {
    let project = Project::linked();
    let server = project.serve();
    let by_agent = |base: &Value| {
        let fields = json!({"body": "Keep 60 days."});
        let refusal = server.save_with(&[("Pathlore-Agent", "codex")], base, fields);
        let id = text(&refusal.expect(409)["conflict"]["id"]);
        let mut command = project.pathlore(&format!("resolve {id}"));
        command.env("VISUAL", "sed -i s/days/weeks/");
        command
    };

    let item = server.add("Logs", "Keep 5 days.");
    server
        .save(&item, json!({"body": "Keep 10 days."}))
        .expect(200);
    let (_, screen) = at_terminal(&project, &by_agent(&item), "m\nt\n");
    assert!(screen.contains("version from codex for Lead"), "{screen}");
    assert!(
        !screen.contains("theirs") && !screen.contains("mine"),
        "{screen}"
    );
    assert_eq!(server.current(&item)["body"], "Keep 10 weeks.");

    for (answer, expected) in [("a\n", "60 days"), ("e\n", "60 weeks"), ("d\n", "5 days")] {
        let strict = json!({"kind": "rule", "enforcement": "strict"});
        let rule = server
            .save(&server.add("Logs", "Keep 5 days."), strict)
            .expect(200);
        let (status, screen) = at_terminal(&project, &by_agent(&rule), answer);
        assert!(status == 0 && screen.contains("asks to change"), "{screen}");
        assert_eq!(server.current(&rule)["body"], format!("Keep {expected}."));
    }
}
