//! Agents that read and edit through their shell.

use std::fs;
use std::path::Path;

use pathlore_tests::{Agent, Project, text};

const BROKE: &str = "This command broke the team’s strict rule “Money is in cents”";
const PERHAPS: &str = "While this command ran";
const NONE: [&str; 0] = [];

fn add_rule(project: &Project) {
    project.json("init");
    project.json(
        "add rule pay --title 'Money is in cents' --body 'Use integers.' \
         --enforcement strict --forbid 'parseFloat\\('",
    );
}

/// `pay/old.ts` has a forbidden line already. The agent has been sent the rule.
fn shop() -> (Project, Agent) {
    let project = Project::repository();
    project.write("pay/old.ts", "a = parseFloat(x, y);\nb = 1;\n");
    project.write(".gitignore", "*.log\n");
    project.commit_files(&["pay/fee.ts", "web/cart.ts"]);
    add_rule(&project);
    let agent = agent_in(&project, "one");
    (project, agent)
}

fn agent_in(project: &Project, id: &str) -> Agent {
    let agent = Agent::new(project, id);
    let told = agent.told("PreToolUse", agent.shell_call("cd pay && cat fee.ts"));
    assert!(told.contains("Use integers."), "{told}");
    agent
}

/// A command whose text shows nothing of what `script` does.
fn hidden(project: &Project, name: &str, script: &str) -> String {
    project.write(format!("../{name}"), script);
    format!("sh ../{name}")
}

#[track_caller]
fn assert_silent(told: String) {
    assert!(!told.contains("forbidden pattern"), "{told}");
}

#[track_caller]
fn assert_reports(told: String, verdict: &str, line: &str) {
    let quoted = format!(": {line}\nUse integers.");
    assert!(told.contains(verdict) && told.ends_with(&quoted), "{told}");
}

#[test]
fn a_forbidden_line_is_reported_once_however_it_is_written() {
    let (project, agent) = shop();
    for (command, line) in [
        (
            "sed -i 's/b = 1/b = parseFloat(1)/' pay/old.ts",
            "b = parseFloat(1);",
        ),
        (
            "cat > pay/new.ts <<'E'\n// it's\nparseFloat(2)\nE",
            "parseFloat(2)",
        ),
        (
            "cd pay && echo 'parseFloat(3)' >> old.ts; false",
            "parseFloat(3)",
        ),
        (
            "for f in pay/f*; do echo 'parseFloat(4)' >> $f; done",
            "parseFloat(4)",
        ),
        (
            "echo 'parseFloat(5)' >> pay/fee.ts && git commit -qam x",
            "parseFloat(5)",
        ),
    ] {
        assert_reports(agent.shell(command), BROKE, line);
        assert_silent(agent.shell("sed -i '1i // note' pay/*.ts"));
    }
    let script = "echo 'parseFloat(6)' > pay/six.ts && git add pay && git commit -qm x";
    let told = agent.shell(&hidden(&project, "fix", script));
    assert_reports(told, PERHAPS, "parseFloat(6)");

    assert_silent(agent.shell("echo 'parseFloat(7)' | tee -a web/cart.ts pay/out.log"));
    let expected = [
        "/pay/fee.ts",
        "/pay/new.ts",
        "/pay/old.ts",
        "/pay/six.ts",
        "/web/cart.ts",
    ];
    assert_eq!(agent.stop("marker"), expected);
}

#[test]
fn a_cd_that_outlasts_its_command_does_not_hide_the_edit() {
    let (project, agent) = shop();
    let call = agent.announce("cd pay && echo 'parseFloat(1)' >> fee.ts");
    agent.execute(&call);
    let told = Agent::new(&project.at("pay"), "one").told("PostToolUse", call);
    assert_reports(told, BROKE, "parseFloat(1)");
}

#[test]
fn moves_add_no_lines_and_scratch_files_leave_no_trace() {
    let (project, agent) = shop();
    assert_silent(agent.shell("git mv pay/old.ts pay/moved.ts && echo x > scratch.ts"));
    assert_silent(agent.shell("mv pay/moved.ts pay/last.ts && echo x >> pay/last.ts"));
    agent.shell("rm scratch.ts");
    assert_eq!(agent.stop("marker"), ["/pay/last.ts"]);

    project.add("web/cart.ts", "Carts expire", "");
    agent.shell("mv web shop");
    agent.stop("other");
    let context = project.run("context shop/cart.ts").succeeded();
    assert!(context.contains("Carts expire"), "{context}");
}

#[test]
fn a_persons_edits_are_not_the_agents() {
    let (project, agent) = shop();
    project.write("pay/fee.ts", "parseFloat(before)\n");
    project.write("pay/draft.ts", "parseFloat(draft)\n");
    assert_silent(agent.shell(&hidden(
        &project,
        "fix",
        "echo x >> pay/fee.ts; touch pay/*",
    )));

    for command in ["echo x >> web/cart.ts", "sleep 0", "npm test"] {
        let call = agent.announce(command);
        project.write("pay/meanwhile.ts", format!("parseFloat('{command}')\n"));
        if command.starts_with("echo") {
            agent.execute(&call);
        }
        assert_silent(agent.told("PostToolUse", call));
    }
    assert_eq!(agent.stop("marker"), ["/pay/fee.ts", "/web/cart.ts"]);
}

#[test]
fn another_conversations_edits_are_its_own() {
    let (project, first) = shop();
    let second = agent_in(&project, "two");
    let long = first.announce(&hidden(&project, "fix", "echo x > web/mine.ts"));

    second.write("web/tool.ts", "x").unwrap();
    let told = second.shell("echo 'parseFloat(1)' > pay/ended.ts");
    assert_reports(told, BROKE, "parseFloat(1)");
    let running = second.announce("echo 'parseFloat(2)' > pay/running.ts");
    second.execute(&running);

    assert_silent(first.finish(long));
    assert_reports(second.told("PostToolUse", running), BROKE, "parseFloat(2)");
    assert_eq!(first.stop("first"), ["/web/mine.ts"]);
    let expected = ["/pay/ended.ts", "/pay/running.ts", "/web/tool.ts"];
    assert_eq!(second.stop("second"), expected);

    // Of two scripts at once, nothing says which wrote what.
    let one = first.announce(&hidden(&project, "one", "echo 'parseFloat(3)' > pay/x.ts"));
    let two = second.announce(&hidden(&project, "two", "true"));
    first.execute(&one);
    assert_silent(second.finish(two));
    assert_eq!(second.stop("third"), NONE);
}

#[test]
fn parallel_commands_of_one_agent_report_a_line_once() {
    let (project, agent) = shop();
    let open = agent.announce(&hidden(&project, "fix", "true"));
    let aimed = agent.announce("echo 'parseFloat(1)' >> pay/fee.ts");
    agent.execute(&aimed);
    let told = agent.finish(open) + &agent.told("PostToolUse", aimed);
    assert_eq!(told.matches("parseFloat(1)").count(), 1, "{told}");
}

#[test]
fn what_git_brings_into_the_tree_is_not_the_agents_work() {
    let (project, agent) = shop();
    project.git("checkout -q -b other");
    project.write("pay/fee.ts", "parseFloat(theirs)\n");
    project.commit_files(&["pay/theirs.ts"]);
    project.git("checkout -q main");
    project.write("pay/old.ts", "parseFloat(stashed)\n");

    let switch = hidden(&project, "switch", "git checkout -q other");
    let discard = hidden(&project, "discard", "git checkout -q HEAD -- pay");
    for command in [
        "git stash -q",
        "git checkout -q other",
        "git checkout -q main && sh -e /dev/null",
        "git stash apply -q && sh -e /dev/null",
        &discard,
        &switch,
        "git checkout -q main && git checkout -q other -- pay/fee.ts",
        "git reset -q --hard && git cherry-pick -n other",
        "git reset -q --hard && git pull -q . other && sh -e /dev/null",
        "git reset -q --soft HEAD~ && sh -e /dev/null",
    ] {
        let call = agent.announce(command);
        assert!(agent.execute(&call), "{command}");
        assert_silent(agent.told("PostToolUse", call));
    }
    assert_eq!(agent.stop("marker"), NONE);

    project.git("reset -q --hard");
    let command = "git checkout -q other && echo 'parseFloat(mine)' >> pay/fee.ts";
    assert_reports(agent.shell(command), PERHAPS, "parseFloat(mine)");
    assert_eq!(agent.stop("second"), ["/pay/fee.ts"]);
}

#[test]
fn neither_git_nor_a_submodule_nor_the_words_of_a_patch_hide_an_edit() {
    let (project, agent) = shop();
    let command = "git checkout -qb fix main && sed -i '$a parseFloat(1)' pay/f*.ts";
    assert_reports(agent.shell(command), PERHAPS, "parseFloat(1)");
    let command = "echo apply_patch '*** Begin Patch'; echo 'parseFloat(2)' >> pay/fee.ts";
    assert_reports(agent.shell(command), BROKE, "parseFloat(2)");

    project.git("init --quiet pay/vendor");
    project.write("pay/vendor/a.ts", "parseFloat(theirs)\n");
    let command = "echo 'parseFloat(3)' >> pay/vendor/a.ts";
    assert_reports(agent.shell(command), BROKE, "parseFloat(3)");

    // Taking back an edit brings back a line that was committed long ago.
    project.write("pay/old.ts", "b = 1;\n");
    assert_silent(agent.shell("git show HEAD:pay/old.ts > pay/old.ts"));
}

#[test]
fn a_patch_is_an_edit_only_where_the_command_applies_it() {
    let (_project, agent) = shop();
    let patch = "*** Begin Patch\n*** Add File: pay/x.ts\n+parseFloat(1)\n*** End Patch";
    for (command, is_denied) in [
        (format!("apply_patch <<'E'\n{patch}\nE"), true),
        (format!("bash -lc \"apply_patch '{patch}'\""), true),
        (format!("cat > a.md <<'E'\napply_patch\n{patch}\nE"), false),
    ] {
        let answer = agent.send("PreToolUse", agent.shell_call(&command));
        let decision = &answer["hookSpecificOutput"]["permissionDecision"];
        assert_eq!(*decision == "deny", is_denied, "{command}");
    }
}

#[test]
fn formatters_and_generators_do_not_swamp_the_turn() {
    let (project, agent) = shop();
    let format = r"printf 'a = parseFloat(\n  x,\n  y,\n)\nb = 1\n' > pay/old.ts";
    assert_silent(agent.shell(&hidden(&project, "tidy", format)));
    let generate = hidden(
        &project,
        "make",
        "for n in $(seq 40); do echo $n > web/$n.ts; done",
    );
    agent.shell(&format!("echo x >> pay/fee.ts && {generate}"));
    assert_eq!(agent.stop("marker"), ["/pay/fee.ts"]);
}

#[test]
fn a_folder_without_git_and_a_repository_without_commits_are_watched() {
    for project in [Project::folder(), Project::repository()] {
        add_rule(&project);
        project.write("pay/fee.ts", "parseFloat(old)\n");
        let agent = agent_in(&project, "one");
        let command = "echo 'parseFloat(1)' >> pay/fee.ts; git add pay && git commit -qm x";
        assert_reports(agent.shell(command), BROKE, "parseFloat(1)");
    }
}

#[test]
fn past_the_limit_named_files_are_still_checked_and_the_user_is_told_once() {
    let (project, agent) = shop();
    for number in 0..1010 {
        project.write(format!("cache/{number}"), "");
    }
    for (number, expected) in [(1, true), (2, false)] {
        let call = agent.announce(&format!(
            "sh /dev/null; echo 'parseFloat({number})' >> pay/fee.ts"
        ));
        agent.execute(&call);
        let answer = agent.send("PostToolUse", call);
        let told = text(&answer["hookSpecificOutput"]["additionalContext"]);
        assert_reports(told, BROKE, &format!("parseFloat({number})"));
        let warning = text(&answer["systemMessage"]);
        assert_eq!(
            warning.contains("more than 1,000 files"),
            expected,
            "{warning}"
        );
    }
}

fn holds(folder: &Path, words: &str) -> bool {
    fs::read_dir(folder).unwrap().any(|entry| {
        let path = entry.unwrap().path();
        if path.is_dir() {
            return holds(&path, words);
        }
        String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).contains(words)
    })
}

#[test]
fn watching_runs_nothing_of_the_checkouts_and_keeps_none_of_its_text() {
    let (project, agent) = shop();
    let ran = project.root.join("../ran");
    let program = format!("'touch {}; cat'", ran.display());
    for key in [
        "filter.a.clean",
        "filter.B.c.process",
        "core.fsmonitor",
        "diff.a.textconv",
    ] {
        project.git(&format!("config {key} {program}"));
    }
    project.git("config filter.a.required true");
    project.write(
        ".git/info/attributes",
        "pay/* filter=a diff=a\nweb/* filter=B.c\n",
    );
    // Git has to look inside a file that has only been touched.
    for file in ["pay/old.ts", "web/cart.ts"] {
        project.write(file, project.read(file));
    }
    project.write("pay/draft.ts", "parseFloat(hunter2)\n");
    let index = || fs::read(project.root.join(".git/index")).unwrap();
    let index_before = index();

    let call = agent.announce("sh /dev/null; echo 'parseFloat(hunter2 + 1)' >> pay/fee.ts");
    assert!(!holds(&project.home(), "hunter2"));
    assert_reports(agent.finish(call), BROKE, "parseFloat(hunter2 + 1)");
    assert!(!holds(&project.home(), "hunter2"));
    assert!(index() == index_before && !ran.exists());

    // It also works while someone else holds the index's lock.
    project.write(".git/index.lock", "");
    let told = agent.shell("echo 'parseFloat(2)' >> pay/fee.ts");
    assert_reports(told, BROKE, "parseFloat(2)");

    // A filter that cannot be switched off keeps git from being asked at all.
    project.git(&format!("config filter.x=y.clean {program}"));
    project.write(".git/info/attributes", "* filter=x=y\n");
    let answer = agent.send("PostToolUse", agent.announce("sh /dev/null"));
    assert!(text(&answer["systemMessage"]).contains("filter") && !ran.exists());
}
