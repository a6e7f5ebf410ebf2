//! A file belongs to the checkout that holds it, wherever the agent stands.

use std::fs;

use pathlore_tests::{Agent, Project, json, stay_local, text};

const RULE: &str = "add rule src --title Cents --body 'Use integers.' --enforcement strict \
                    --forbid parseFloat";

/// A checkout with a worktree inside it, and one beside it.
fn shop() -> Project {
    let project = Project::repository();
    // Absolute paths begin with a folder that the checkout has too.
    let top = project.root.iter().nth(1).unwrap().to_str().unwrap();
    project.commit_files(&["src/a.ts", &format!("{top}/keep")]);
    project.json("init");
    project.json(RULE);
    project.git("worktree add --quiet .claude/worktrees/f");
    project.git("worktree add --quiet ../beside");
    project
}

#[test]
fn a_file_in_another_worktree_has_its_own_path() {
    let project = shop();
    let inside = project.root.join(".claude/worktrees/f");
    let beside = project.root.with_file_name("beside");
    let cases = [
        (&project.root, inside.clone()),
        (&project.root, ".claude/worktrees/f".into()),
        (&project.root, beside.clone()),
        (&project.root, "../beside".into()),
        (&inside, project.root.clone()),
        (&beside, inside.clone()),
    ];
    for (number, (standing, holder)) in cases.into_iter().enumerate() {
        let here = project.at(standing.to_str().unwrap());
        let agent = Agent::new(&here, &number.to_string());
        let file = holder.join("src/a.ts");

        let denial = agent.write(&file, "parseFloat(x)").unwrap_err();
        assert!(denial.contains("edit of /src/a.ts"), "{denial}");
        // The line is old in that worktree only.
        here.write(&file, "parseFloat(old)\n");
        let told = agent.write(&file, "parseFloat(old)\nx\n").unwrap();
        assert!(told.contains("Use integers."), "{number}: {told}");
        here.write(&file, "");

        let command = format!("cd {} && echo parseFloat | tee src/b*.ts", holder.display());
        here.write(holder.join("src/b.ts"), "");
        let told = agent.shell(&command);
        assert!(told.contains("in /src/b.ts"), "{number}: {told}");
        assert_eq!(
            agent.stop(&format!("m{number}")),
            ["/src/a.ts", "/src/b.ts"]
        );

        let context = here.run(&format!("context {}", file.display()));
        assert!(context.succeeded().contains("Use integers."), "{number}");
    }
}

#[test]
fn a_file_in_another_repository_follows_that_ones_rules_and_is_logged_there() {
    stay_local();
    let project = shop();
    let other = project.at("../other");
    project.git("init --quiet ../other");
    other.json("init");
    other.json("add rule / --title Quiet --body '' --enforcement strict --forbid print");

    // The second stands in a folder that has no workspace.
    for (standing, name) in [(".", "one"), ("..", "two")] {
        let agent = Agent::new(&project.at(standing), name);
        let [first, second] = ["a", "b"].map(|file| other.root.join(format!("src/{name}-{file}")));
        assert!(agent.write(&first, "print(1)").is_err());
        agent.write(&first, "parseFloat(x)").unwrap();
        agent.write(&second, "").unwrap();
        agent.send("Stop", json!({}));

        other.json("sync");
        let file = format!("src/{name}-a");
        assert!(
            other
                .related(&file)
                .starts_with(&format!("/src/{name}-b 1/1"))
        );
        assert_eq!(project.related(&file), "");
    }

    // Only an agent with no workspace of its own has its prompts answered from there.
    other.add("docs", "Lighthouse keepers", "They trim the wicks at dusk.");
    for (standing, name, expected) in [(".", "one", false), ("..", "two", true)] {
        let prompt = json!({"prompt": "When do lighthouse keepers trim the wicks?"});
        let told = Agent::new(&project.at(standing), name).told("UserPromptSubmit", prompt);
        assert_eq!(told.contains("at dusk"), expected, "{told}");
    }

    // A repository with no workspace of its own is part of the checkout around it.
    project.git("init --quiet src/vendor");
    let agent = Agent::new(&project, "three");
    assert!(agent.write("src/vendor/a.ts", "parseFloat(x)").is_err());
}

#[test]
fn a_broken_worktree_warns_only_if_its_repository_had_a_workspace() {
    stay_local();
    let project = shop();
    project.git("init --quiet ../plain");
    let plain = project.at("../plain");
    plain.commit_files(&["a.ts"]);
    plain.git("worktree add --quiet ../plain-beside");

    let warns = |folder: &str, conversation: &str| {
        let agent = Agent::new(&project.at(folder), conversation);
        let answer = agent.send("UserPromptSubmit", json!({"prompt": "Go"}));
        text(&answer["systemMessage"]).contains("git worktree repair")
    };
    let beside = project.root.with_file_name("beside");
    let plain_beside = project.root.with_file_name("plain-beside");
    let check = |conversation| {
        assert!(warns(beside.to_str().unwrap(), conversation));
        assert!(!warns(plain_beside.to_str().unwrap(), conversation));
    };

    for root in [&project.root, &plain.root] {
        fs::remove_dir_all(root.join(".git/worktrees")).unwrap();
    }
    check("pruned");
    fs::rename(&plain.root, project.root.with_file_name("plain-moved")).unwrap();
    fs::rename(&project.root, project.root.with_file_name("moved")).unwrap();
    check("moved");
}
