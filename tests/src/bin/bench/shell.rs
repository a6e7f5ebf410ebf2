//! What the hooks around a shell command cost in a large checkout, beside `git status`, and what a
//! very large event costs. Memory is read by GNU time.

use std::path::Path;

use pathlore_tests::{Agent, Outcome, Project, json};

use crate::{median, time_of, timed};

const FILES: usize = 30_000;
const FILES_PER_FOLDER: usize = 10;
const RUNS: usize = 15;
const LARGE_EVENT_BYTES: usize = 50_000_000;

/// Measures in a clone of `checkout`, or else in a generated repository.
pub(crate) fn run(checkout: Option<&Path>) {
    let project = Project::folder();
    let source = "export const total = (items) => items.reduce(add, 0);\n".repeat(75);
    match checkout {
        Some(checkout) => {
            let checkout = checkout.canonicalize().unwrap();
            project.git(&shell_words::join([
                "clone",
                "-q",
                checkout.to_str().unwrap(),
                ".",
            ]));
        }
        None => {
            project.git("init --quiet");
            project.git("config gc.auto 0");
            for number in 0..FILES {
                let folder = number / FILES_PER_FOLDER;
                project.write(format!("src/{}/{folder}/{number}.ts", folder % 50), &source);
            }
        }
    }
    project.commit_files(&["bench.ts"]);
    project.json("init --no-git --no-import");
    project
        .json("add rule / --title Cents --body '' --enforcement strict --forbid 'parseFloat\\('");
    // Git compares the text of files that are as new as its index, until that is written again.
    std::thread::sleep(std::time::Duration::from_secs(2));
    project.git("update-index --refresh --force-write-index");
    println!("{} files", project.git("ls-files").lines().count());

    for uncommitted in [10, 900] {
        for number in 0..uncommitted {
            project.write(format!("drafts/{number}.ts"), &source);
        }
        let status = || time_of(|| project.git("--no-optional-locks status --porcelain -uall"));
        let status = median((0..RUNS).map(|_| status()).collect());
        println!("{uncommitted} uncommitted; git status {status:.1?}");

        project.write("../fix.sh", "echo 'parseFloat(x)' >> bench.ts");
        measure_command(&project, "cat bench.ts", false);
        measure_command(&project, "echo 'parseFloat(x)' >> bench.ts", true);
        measure_command(&project, "sh ../fix.sh", true);
    }
    measure_large_events(&project, &source);
}

fn measure_command(project: &Project, command: &str, is_reported: bool) {
    let agent = Agent::new(project, command);
    let mut before = Vec::new();
    let mut after = Vec::new();
    for _ in 0..RUNS {
        let (call, time) = timed(|| agent.announce(command));
        before.push(time);
        agent.execute(&call);
        let (told, time) = timed(|| agent.told("PostToolUse", call));
        after.push(time);
        assert_eq!(told.contains("forbidden pattern"), is_reported, "{told}");
    }
    println!(
        "  {command:34}median before {:.1?}, after {:.1?}",
        median(before),
        median(after)
    );
}

fn measure_large_events(project: &Project, source: &str) {
    let text = source.repeat(LARGE_EVENT_BYTES / source.len());
    let write = json!({"file_path": "large.ts", "content": text});
    let heredoc = json!({"command": format!("cat > large.ts <<'E'\n{text}E")});
    let read = json!({"command": "cat bench.ts"});
    for (name, event, tool, input, response) in [
        ("a tool's result", "PostToolUse", "Bash", read, &*text),
        ("a file to write", "PreToolUse", "Write", write, ""),
        ("a here-document", "PreToolUse", "Bash", heredoc, ""),
    ] {
        let call = json!({
            "hook_event_name": event,
            "session_id": name,
            "tool_name": tool,
            "tool_input": input,
            "tool_response": response,
        })
        .to_string();
        let mut hook = project.command("time");
        hook.args(["-f", "%M"])
            .arg(project.pathlore("").get_program())
            .arg("hook");
        let runs: Vec<_> = (0..3)
            .map(|_| timed(|| Outcome::fed(&mut hook, &call)))
            .collect();
        let kilobytes: f64 = runs[0].0.stderr.trim().parse().unwrap();
        let time = median(runs.iter().map(|(_, time)| *time).collect());
        println!(
            "50 MB as {name}: {time:.0?}, peak {:.0} MB",
            kilobytes / 1024.0
        );
    }
}
