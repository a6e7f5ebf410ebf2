//! What a shell command may write, and which changes are held to be its work.

use std::time::Duration;

use super::*;
use crate::agents::protocol::ShellCommand;
use crate::agents::shell::{
    ChangedFile, Circumstances, CommandPlan, Fingerprint, Reach, Rival, Version, attribute,
};
use crate::fixtures::path;

fn plan(text: &str) -> CommandPlan {
    CommandPlan::of(&ShellCommand {
        text: text.to_owned(),
        ..ShellCommand::default()
    })
}

/// Describes a plan as its targets, then `*FOLDER` for each open folder, then its use of git.
fn describe(text: &str) -> String {
    let plan = plan(text);
    let mut words = plan.targets;
    words.extend(plan.open_folders.iter().map(|folder| format!("*{folder}")));
    words.extend(plan.restores.then(|| "restores".to_owned()));
    words.extend(plan.commits.then(|| "commits".to_owned()));
    words.join(" ")
}

#[test]
fn commands_that_only_read_check_or_format_are_not_watched() {
    for text in [
        "cat a.ts | grep -n 'x > y' 2>/dev/null | head -5",
        "sed -n '1,80p' a.ts; ls -la 2>&1",
        "git -C web log --oneline && git status # > a.ts",
        "find . -name '*.ts' -exec grep -l x {} \\; | xargs wc -l",
        "for f in a b; do echo \"$(basename $f)\"; done",
        "CI=1 timeout 60 pnpm --filter web run test:unit",
        "npx prettier --write . && cargo fmt && python -m pytest",
        "git checkout -b fix && git stash list && git reset HEAD~",
        "git restore --staged . && git switch -C fix",
        "grep -e apply_patch -e '*** Begin Patch' .",
        "awk 'NR > 5 { print $1 }' a.ts",
    ] {
        assert_eq!(describe(text), "", "{text}");
    }
}

#[test]
fn a_plan_says_where_a_command_may_write() {
    for (text, expected) in [
        ("sed -i 's/a.b/c/' a.ts 'b c.ts'", "a.ts b c.ts"),
        ("sed -i '' -e s/a/b/ -e \"s/$c/d/\" a.ts", "a.ts"),
        ("perl -pi.bak -e 's/a/b/' a.ts", "a.ts"),
        ("cat > a.ts <<'E'\nit's > b.ts\nE\nrm c.ts", "a.ts c.ts"),
        ("(cd web && echo x >>a.ts); echo y | tee b", "web/a.ts b"),
        ("bash -lc 'cd web; echo x &> a.ts'", "web/a.ts"),
        ("git -C web mv a.ts lib", "web/lib web/lib/a.ts web/a.ts"),
        ("sed -i s/a/b/ src/*.ts", "*."),
        ("grep -rl a . | xargs sed -i s/a/b/", "*."),
        ("cd \"$(pwd)\" && touch a.ts /b.ts", "/b.ts *."),
        ("cd web && python3 fix.py", "*web/."),
        ("echo `./generate`", "*."),
        ("make generate test", "*."),
        ("perl -Mstrict fix.pl", "*."),
        ("echo 'never closed", "*."),
        ("git stash pop && touch a", "a restores"),
        ("git checkout -b fix origin/main", "restores"),
        ("git commit -m \"$(cat <<'E'\nDon't (yet\nE\n)\"", "commits"),
    ] {
        assert_eq!(describe(text), expected, "{text}");
    }
}

#[test]
fn files_are_found_in_arguments_and_in_inline_scripts() {
    let reading = plan("cat Makefile && wc -l <a.ts >/dev/null");
    assert_eq!(reading.named, ["Makefile", "a.ts"]);
    let script = plan("cd web && python3 - <<E\nopen('src/a.ts', 'w')\nE");
    assert_eq!(script.mentioned, ["web/src/a.ts"]);
}

#[test]
fn no_text_is_too_deep_or_too_long_to_plan() {
    for piece in ["(", "$(", "\"`", "xargs ", "sh -c ", "cd a;", "<<", "é\\"] {
        plan(&piece.repeat(50_000));
    }
}

/// One command that changes `pay/a.ts`.
struct Case {
    command: &'static str,
    is_target: bool,
    has_restored: bool,
    rival: Rival,
    seconds: u64,
}

const SED: Case = Case {
    command: "",
    is_target: true,
    has_restored: false,
    rival: Rival::None,
    seconds: 0,
};
const SCRIPT: Case = Case {
    is_target: false,
    ..SED
};

impl Case {
    /// Returns whether the change counts in the turn, and whether a line is reported.
    fn judge(&self, before: &str, after: &str) -> (bool, bool) {
        let snapshot = TestAgent::with_items([cents_rule()]).snapshot;
        let file = path("pay/a.ts");
        let before = [(&file, Version::Text(before.to_owned()))];
        let changed = ChangedFile {
            path: file.clone(),
            before: Fingerprint::of_each(&before, Some(&snapshot)).remove(0),
            after: Version::Text(after.to_owned()),
            is_tracked: true,
            is_restored: false,
            rival: self.rival,
        };
        let circumstances = Circumstances {
            command: self.command,
            reach: &Reach {
                targets: self.is_target.then_some(file).into_iter().collect(),
                mentioned: Vec::new(),
                is_open: true,
            },
            duration: Duration::from_secs(self.seconds),
            has_restored: self.has_restored,
            claim_report: &|_| true,
        };
        let outcome = attribute(&[changed], &circumstances, Some(&snapshot));
        (outcome.has_changes(), outcome.report.is_some())
    }
}

#[test]
fn only_a_line_that_the_command_added_is_reported() {
    let old = "a = parseFloat(x, y);\nb = 1;\n";
    for (after, expected) in [
        ("a = parseFloat(x, y);\r\nb = 1;\r\n", (false, false)),
        ("b = 2;\n  a = parseFloat(x, y);\n", (true, false)),
        ("a = parseFloat(\n  x,\n  y,\n)\nb = 1\n", (true, false)),
        ("a = parseFloat(z, y);\nb = 1;\n", (true, true)),
        (&format!("{old}a = parseFloat(x, y);\n"), (true, true)),
    ] {
        assert_eq!(SED.judge(old, after), expected, "{after}");
    }
    assert_eq!(
        SCRIPT.judge(old, "a=parseFloat(\nx,y)\nb=1"),
        (false, false)
    );
}

#[test]
fn where_others_may_have_written_the_command_must_spell_the_line_out() {
    let command = r"sed -i 's/f(/parseFloat\(/'";
    let cases = [
        (SCRIPT, (true, true), (true, true)),
        (
            Case {
                seconds: 60,
                ..SCRIPT
            },
            (false, true),
            (false, true),
        ),
        (
            Case {
                rival: Rival::Possible,
                ..SCRIPT
            },
            (false, false),
            (false, true),
        ),
        (
            Case {
                rival: Rival::Certain,
                ..SCRIPT
            },
            (false, false),
            (false, false),
        ),
        (
            Case {
                rival: Rival::Certain,
                ..SED
            },
            (true, false),
            (true, true),
        ),
        (
            Case {
                has_restored: true,
                ..SCRIPT
            },
            (false, false),
            (false, true),
        ),
        (
            Case {
                has_restored: true,
                ..SED
            },
            (true, false),
            (true, true),
        ),
    ];
    for (number, (case, silent, spelled)) in cases.into_iter().enumerate() {
        assert_eq!(case.judge("f(x)", "parseFloat(x)"), silent, "{number}");
        let case = Case { command, ..case };
        assert_eq!(case.judge("f(x)", "parseFloat(x)"), spelled, "{number}");
    }
}
