//! Strict rules hold through faults of the machine, and the user is told when they do not.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use pathlore_core::snapshot::Snapshot;
use pathlore_tests::{
    Engine, MockResponse, MockServer, Project, Server, Team, Value, eventually, json, stay_local,
    text,
};

const SECRET: &str = "hunter2hunter2";

/// Adds a strict rule that has [`SECRET`] in its body, and returns its id.
fn add_rule(project: &Project) -> String {
    let line = format!(
        "add rule / --title Cents --body 'Ask {SECRET}.' --enforcement strict --forbid parseFloat"
    );
    text(&project.json(&line)["id"])
}

/// A checkout with a local workspace and a strict rule, whose id is returned too.
fn guarded() -> (Project, String) {
    stay_local();
    let project = Project::linked();
    let id = add_rule(&project);
    (project, id)
}

fn join(project: &Project, url: &str) {
    let settings = format!("server = '{url}'\nworkspace = 'shop'\n");
    project.write(".pathlore.toml", settings);
}

/// A checkout of the team's workspace, whose user has the server's token.
fn member_of(server: &Server) -> Project {
    let project = Project::repository();
    join(&project, &server.url);
    project.log_in(server);
    project
}

fn team() -> (Team, Server) {
    stay_local();
    Team::shop(Engine::Sqlite)
}

fn team_snapshot_folder(project: &Project) -> PathBuf {
    let mut servers = fs::read_dir(project.home().join("servers")).unwrap();
    servers
        .next()
        .unwrap()
        .unwrap()
        .path()
        .join("shop/prepared")
}

/// Asks to write `line`, in Claude Code's format, and returns the hook's answer.
fn write(project: &Project, conversation: &str, line: &str) -> Value {
    let call = json!({
        "hook_event_name": "PreToolUse",
        "session_id": conversation,
        "tool_name": "Write",
        "tool_input": {"file_path": project.root.join("a.ts"), "content": line},
    });
    let printed = project.feed("hook", call.to_string()).succeeded();
    serde_json::from_str(&printed).unwrap_or_default()
}

fn denies(project: &Project, line: &str) -> bool {
    write(project, "any", line)["hookSpecificOutput"]["permissionDecision"] == "deny"
}

fn holds_secret(folder: &Path) -> bool {
    fs::read_dir(folder).unwrap().any(|entry| {
        let bytes = fs::read(entry.unwrap().path()).unwrap_or_default();
        String::from_utf8_lossy(&bytes).contains(SECRET)
    })
}

/// Makes every write of the local snapshot fail, as on a full disk, by putting a folder where its
/// lock belongs. Returns that folder.
fn block_snapshot(project: &Project) -> PathBuf {
    let lock = project.snapshot_folder().with_extension("lock");
    fs::remove_file(&lock).unwrap();
    fs::create_dir(&lock).unwrap();
    lock
}

/// Lets a member download the server's present snapshot, but not store its new parts.
fn block_new_parts(project: &Project, server: &Server) {
    for part in Snapshot::read(&server.snapshot(), |_| None)
        .unwrap()
        .parts()
    {
        let file = team_snapshot_folder(project).join(part.name());
        if !file.exists() {
            fs::create_dir(file).unwrap();
        }
    }
}

#[test]
fn a_snapshot_that_cannot_be_replaced_stays_until_a_purge() {
    let (project, id) = guarded();
    block_snapshot(&project);
    project
        .run("sync --for-hooks")
        .failed(1, &["cannot prepare"]);
    project.add("/", "Saved all the same", "");
    assert!(denies(&project, "parseFloat(x)"));

    project.json(&format!("purge {id} --text {SECRET}"));
    assert!(!holds_secret(&project.snapshot_folder()));
}

#[test]
fn a_teams_snapshot_that_cannot_be_replaced_stays_until_a_purge() {
    let (_team, server) = team();
    let lead = member_of(&server);
    let id = add_rule(&lead);
    let project = member_of(&server);

    lead.add("/", "Newer", "");
    block_new_parts(&project, &server);
    project
        .run("sync --for-hooks")
        .failed(1, &["cannot prepare"]);
    assert!(holds_secret(&team_snapshot_folder(&project)));

    lead.json(&format!("purge {id} --text {SECRET}"));
    block_new_parts(&project, &server);
    project
        .run("sync --for-hooks")
        .failed(1, &["cannot prepare"]);
    assert!(!holds_secret(&team_snapshot_folder(&project)));
}

/// Holds up every write of the local snapshot until the result is dropped.
fn hold_snapshot(project: &Project) -> File {
    let lock = File::open(project.snapshot_folder().with_extension("lock")).unwrap();
    lock.lock().unwrap();
    lock
}

/// Sends the event that follows reading a file, and returns the warning that `client` would give
/// its user, which is empty if there is none.
fn warning(project: &Project, client: &str, conversation: &str) -> String {
    let (event, field) = match client {
        "cursor" => ("postToolUse", "additional_context"),
        _ => ("PostToolUse", "systemMessage"),
    };
    let call = json!({
        "hook_event_name": event,
        "session_id": conversation,
        "tool_name": "Read",
        "tool_input": {"file_path": "a.ts"},
    });
    let printed = project
        .feed(&format!("hook --client {client}"), call.to_string())
        .succeeded();
    let answer: Value = serde_json::from_str(&printed).unwrap_or_default();
    let line = answer[field].as_str().unwrap_or_default().lines().next();
    line.filter(|line| client != "cursor" || line.contains("The user cannot see"))
        .unwrap_or_default()
        .to_owned()
}

/// Checks that every client's user gets a warning with all of `words`, once in each conversation.
#[track_caller]
fn assert_warns(project: &Project, words: &[&str]) {
    for client in ["claude", "codex", "cursor"] {
        let conversation = fastrand::u64(..).to_string();
        let first = warning(project, client, &conversation);
        assert!(
            words.iter().all(|word| first.contains(word)),
            "{client}, {words:?}: {first}"
        );
        assert_eq!(warning(project, client, &conversation), "", "{client}");
    }
}

#[track_caller]
fn assert_recovers(project: &Project) {
    eventually("a conversation with no warning", || {
        let conversation = fastrand::u64(..).to_string();
        warning(project, "claude", &conversation)
            .is_empty()
            .then_some(())
    });
    assert!(denies(project, "parseFloat(x)"));
}

/// Starts a conversation, and waits for the sync which that starts to fail with `cause`.
fn await_failure(project: &Project, cause: &str) {
    let start = json!({"hook_event_name": "SessionStart", "session_id": "start"});
    project.feed("hook", start.to_string()).succeeded();
    eventually(cause, || {
        let conversation = fastrand::u64(..).to_string();
        warning(project, "claude", &conversation)
            .contains(cause)
            .then_some(())
    });
}

const OFF: &str = "not enforcing strict rules";
const STALE: &str = "cannot refresh";

#[test]
fn every_way_that_the_guard_can_be_off_tells_the_user() {
    let ways: [fn(); 12] = [
        a_checkout_that_cannot_be_read,
        a_deleted_database,
        a_corrupt_database,
        an_unusable_snapshot,
        a_snapshot_that_cannot_be_written,
        a_data_folder_that_cannot_be_written,
        no_login_or_no_access,
        a_history_that_cannot_be_read,
        a_server_that_is_away,
        a_newer_server,
        a_killed_save,
        a_killed_purge,
    ];
    for way in ways {
        way();
    }
}

fn a_checkout_that_cannot_be_read() {
    let (project, _) = guarded();
    assert_recovers(&project);
    project.write(".git/pathlore/workspace", "?");
    assert_warns(&project, &[OFF, "does not hold a workspace id"]);
    project.write(".pathlore.toml", "server = ");
    assert_warns(&project, &[OFF, ".pathlore.toml", "line 1"]);
    project.write("moved/.git", "gitdir: gone");
    assert_warns(&project.at("moved"), &[OFF, "git worktree repair"]);
}

fn a_history_that_cannot_be_read() {
    let (project, _) = guarded();
    project.commits(1, "a.ts");
    let tree = project.git("rev-parse HEAD^{tree}");
    let (folder, name) = tree.trim().split_at(2);
    let object = project.root.join(".git/objects").join(folder).join(name);
    let moved = object.with_extension("moved");
    fs::rename(&object, &moved).unwrap();
    await_failure(&project, "git");
    project.add(
        "docs",
        "Saved meanwhile",
        "A new snapshot reads no commits.",
    );
    assert_warns(&project, &[STALE, "git"]);

    fs::rename(moved, object).unwrap();
    project.json("sync");
    assert_recovers(&project);
}

fn a_deleted_database() {
    let (project, _) = guarded();
    fs::remove_file(project.database()).unwrap();
    assert_warns(&project, &[OFF, "pathlore.db", "pathlore init"]);
    fs::remove_dir_all(project.home()).unwrap();
    assert_warns(&project, &[OFF, "PATHLORE_HOME"]);
}

fn a_corrupt_database() {
    let (project, _) = guarded();
    fs::write(project.database(), "not a database ".repeat(1000)).unwrap();
    await_failure(&project, "damaged");
    assert_warns(&project, &[STALE, "put back a copy"]);
    assert!(denies(&project, "parseFloat(x)"));

    fs::remove_dir_all(project.snapshot_folder()).unwrap();
    assert_warns(&project, &[OFF, "put back a copy"]);
}

fn an_unusable_snapshot() {
    let damages: [fn(&Path); 3] = [
        |file| fs::remove_file(file).unwrap(),
        |file| fs::write(file, "PLSN\x02\0\0\0 of a later format").unwrap(),
        |file| {
            let mut bytes = fs::read(file).unwrap();
            let mut windows = bytes.windows(SECRET.len());
            if let Some(place) = windows.position(|window| window == SECRET.as_bytes()) {
                bytes[place] ^= 1;
                fs::write(file, bytes).unwrap();
            }
        },
    ];
    for damage in damages {
        let (project, _) = guarded();
        let held = hold_snapshot(&project);
        for entry in fs::read_dir(project.snapshot_folder()).unwrap() {
            damage(&entry.unwrap().path());
        }
        assert_warns(&project, &[OFF, "pathlore doctor"]);
        drop(held);
        assert_recovers(&project);
    }
}

fn a_snapshot_that_cannot_be_written() {
    let (project, _) = guarded();
    let obstacle = block_snapshot(&project);
    await_failure(&project, "cannot prepare");
    assert_warns(&project, &[STALE, "pathlore sync"]);
    assert!(denies(&project, "parseFloat(x)"));

    fs::remove_dir(obstacle).unwrap();
    project.json("sync");
    assert_recovers(&project);
}

fn a_data_folder_that_cannot_be_written() {
    let (project, _) = guarded();
    project.write(project.database().with_file_name("conversations"), "");
    project.write(project.home().join("warned"), "");
    assert_warns(&project, &[STALE, "PATHLORE_HOME"]);
    assert!(denies(&project, "parseFloat(x)"));
}

fn no_login_or_no_access() {
    let (team, server) = team();
    add_rule(&member_of(&server));
    let project = Project::repository();
    join(&project, &server.url);
    let login = format!("pathlore login {}", server.url);
    assert_warns(&project, &[OFF, &login]);

    project.log_in(&server.with_token(&team.member("Joiner", "editor")));
    assert_recovers(&project);
    team.admin("revoke Joiner shop");
    await_failure(&project, "no access");
    assert_warns(&project, &[OFF, "no access"]);
    project.json("logout");
    assert_warns(&project, &[OFF, &login]);
}

fn a_server_that_is_away() {
    let (_team, server) = team();
    let project = member_of(&server);
    add_rule(&project);
    drop(server);
    await_failure(&project, "cannot reach");
    assert_warns(&project, &[STALE, "check its address"]);
    assert!(denies(&project, "parseFloat(x)"));
}

fn a_newer_server() {
    let (_team, server) = team();
    let session = server.outside("GET", "/session", Value::Null).body;
    let newer = MockServer::new(move |request| {
        Some(if request.line.contains("/snapshot") {
            MockResponse::new(200, "PLSN\x02\0\0\0 of a later format")
        } else {
            MockResponse::new(200, &session)
        })
    });
    let project = Project::repository();
    join(&project, &newer.url);
    project
        .feed(&format!("login {}", newer.url), &server.token)
        .succeeded();
    assert_warns(&project, &[OFF, "same version of Pathlore as the server"]);
}

/// Runs a command, and kills it after its commit, which shows as `words` in the answer to `query`.
/// The snapshot cannot be written until the result is dropped.
fn kill_after_commit(project: &Project, line: &str, query: &str, words: &str) -> File {
    let held = hold_snapshot(project);
    let mut command = project.pathlore(line).spawn().unwrap();
    eventually("the commit", || {
        project
            .json(query)
            .to_string()
            .contains(words)
            .then_some(())
    });
    // A write that is still under way is no fault.
    assert_eq!(warning(project, "claude", "meanwhile"), "");
    command.kill().unwrap();
    command.wait().unwrap();
    held
}

fn a_killed_save() {
    let (project, _) = guarded();
    let line = "add rule / --title Quiet --body '' --enforcement strict --forbid print";
    let held = kill_after_commit(&project, line, "list", "Quiet");
    assert_warns(&project, &["interrupted", "pathlore doctor"]);
    assert!(denies(&project, "parseFloat(x)"));

    drop(held);
    assert_recovers(&project);
    assert!(denies(&project, "print(x)"));
}

fn a_killed_purge() {
    let (project, id) = guarded();
    let line = format!("purge {id} --text {SECRET}");
    let held = kill_after_commit(&project, &line, &format!("show {id}"), "[purged]");
    let answer = write(&project, "any", "parseFloat(x)").to_string();
    assert!(!answer.contains(SECRET), "{answer}");
    assert_warns(&project, &[OFF, "pathlore doctor"]);

    drop(held);
    assert_recovers(&project);
    assert!(!holds_secret(&project.snapshot_folder()));
    assert!(!holds_secret(project.database().parent().unwrap()));
}
