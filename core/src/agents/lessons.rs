//! Notices a command that failed, and then worked with one more flag or variable.
//!
//! Commands can hold secrets, so only a checksum of each failed one is kept. When one works, each
//! flag and variable is left out of it in turn, to see whether that gives a command that failed.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::protocol::ShellCommand;
use crate::capture::without_secrets;
use crate::t;
use crate::text::shortened;

/// A longer command is a script, and is of no use to anyone as a note.
const MAX_COMMAND_BYTES: usize = 300;
const MAX_TITLE_CHARS: usize = 100;
const MAX_FAILURES: usize = 16;

const OPERATORS: [&str; 4] = ["&&", "||", ";", "|"];

/// These run another program, which may have a subcommand of its own.
const LAUNCHERS: [&str; 6] = ["exec", "dlx", "-m", "npx", "pnpx", "bunx"];

/// These take passwords in forms of their own, such as `-phunter2`.
const CONNECTING_PROGRAMS: [&str; 14] = [
    "clickhouse-client",
    "curl",
    "http",
    "login",
    "mariadb",
    "mongo",
    "mongosh",
    "mysql",
    "mysqldump",
    "psql",
    "redis-cli",
    "ssh",
    "sshpass",
    "wget",
];

/// A flag or variable with one of these names chooses what a command acts on. That was right this
/// once, and `--env production` is no advice for the next time.
const CHOICES: [&str; 16] = [
    "account",
    "context",
    "e",
    "env",
    "host",
    "namespace",
    "p",
    "port",
    "prod",
    "production",
    "profile",
    "project",
    "region",
    "remote",
    "url",
    "user",
];

/// Whether one of these works depends on the files of the moment, and not on the project.
const EVERYDAY_PROGRAMS: [&str; 24] = [
    "awk", "cat", "cd", "chmod", "cp", "diff", "find", "git", "grep", "head", "jq", "kill", "ln",
    "ls", "mkdir", "mv", "rg", "rm", "rmdir", "sed", "tail", "tar", "test", "wc",
];

/// A flag or variable with one of these words makes a command succeed by doing less, or by
/// overriding a check. No later agent should be told to do that.
const EVASIONS: [&str; 29] = [
    "allow",
    "bypass",
    "deselect",
    "dry",
    "exclude",
    "f",
    "filter",
    "fix",
    "force",
    "frozen",
    "grep",
    "h",
    "help",
    "husky",
    "ignore",
    "insecure",
    "k",
    "list",
    "only",
    "pass",
    "pattern",
    "skip",
    "t",
    "u",
    "unauthorized",
    "update",
    "verify",
    "version",
    "write",
];

/// The commands that have failed since the agent last changed anything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Failures(Vec<u32>);

#[derive(Debug, PartialEq)]
pub(super) struct Lesson {
    pub title: String,
    pub text: String,
    /// Where the command ran, if it starts with a `cd`.
    pub folder: Option<String>,
}

impl Failures {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// After an edit, it is not known what made a command work.
    pub(super) fn forget(&mut self) {
        self.0.clear();
    }

    /// Takes note of a command that has ended, and returns what it teaches.
    pub(super) fn learn_from(&mut self, command: &ShellCommand) -> Option<Lesson> {
        let text = command.text.trim();
        if text.len() > MAX_COMMAND_BYTES || text.contains(['\n', '`']) || command.is_background {
            return None;
        }
        let words = shell_words::split(text).ok()?;
        if command.has_failed {
            self.0.insert(0, checksum(&words));
            self.0.truncate(MAX_FAILURES);
            return None;
        }

        let has_failed_without = |addition: &Range<usize>| {
            let rest = words[..addition.start].iter().chain(&words[addition.end..]);
            self.0.contains(&checksum(rest))
        };
        let addition = additions(&words).into_iter().find(has_failed_without)?;
        Lesson::new(text, &words, addition)
    }
}

fn checksum<'a>(words: impl IntoIterator<Item = &'a String>) -> u32 {
    let mut checksum = crc32fast::Hasher::new();
    for word in words {
        checksum.update(word.as_bytes());
        checksum.update(b"\n");
    }
    checksum.finalize()
}

/// The runs of words that each add one flag or one variable to a command.
fn additions(words: &[String]) -> Vec<Range<usize>> {
    let mut additions = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let previous = words[..index].last().map(String::as_str);
        let next = words.get(index + 1).map(String::as_str);
        if is_assignment(word) {
            additions.push(index..index + 1);
            match (previous, next) {
                (Some("export"), Some("&&" | ";")) => additions.push(index - 1..index + 2),
                (Some("export" | "env"), _) => additions.push(index - 1..index + 1),
                _ => {}
            }
        } else if word.starts_with('-') && word != "--" {
            // npm and others pass a flag on only after `--`.
            let starts = [Some(index), (previous == Some("--")).then(|| index - 1)];
            for start in starts.into_iter().flatten() {
                additions.push(start..index + 1);
                if next.is_some_and(|value| !value.starts_with('-')) && !word.contains('=') {
                    additions.push(start..index + 2);
                }
            }
        }
    }
    additions
}

fn is_assignment(word: &str) -> bool {
    let Some((name, _)) = word.split_once('=') else {
        return false;
    };
    !name.is_empty() && name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_')
}

impl Lesson {
    /// `words` are those of the command `text`, which failed without those at `addition`.
    fn new(text: &str, words: &[String], addition: Range<usize>) -> Option<Self> {
        let mut added: Vec<_> = words[addition.clone()].iter().map(String::as_str).collect();
        added.retain(|word| !matches!(*word, "--" | "env" | "export" | "&&" | ";"));
        let (name, _) = added[0].split_once('=').unwrap_or((added[0], ""));
        // Java's tools take a property as `-Dname`.
        let name = name.trim_start_matches("-D");
        let mut name_parts = crate::text::runs(name).flat_map(crate::text::identifier_parts);
        let is_evasion = name_parts.any(|part| EVASIONS.contains(&part.to_lowercase().as_str()));
        let is_choice = CHOICES.contains(&name.trim_start_matches('-').to_lowercase().as_str())
            || added.iter().any(|word| word.ends_with("production"));
        let connects = |word: &String| CONNECTING_PROGRAMS.contains(&word.as_str());
        if is_evasion || is_choice || words.iter().any(connects) {
            return None;
        }

        let program = program_with(words, addition)?;
        let added = without_secrets(added.join(" ").trim_end_matches(';'));
        let title = t!("lesson-title", program = program, added = added);
        Some(Self {
            title: shortened(&title, MAX_TITLE_CHARS),
            text: t!(
                "lesson-text",
                added = added,
                command = without_secrets(text)
            ),
            folder: match words {
                [cd, folder, ..] if cd == "cd" => Some(folder.trim_end_matches(';').to_owned()),
                _ => None,
            },
        })
    }
}

/// The program that `addition` belongs to, with its subcommand: `cargo test`, `npm run build`.
fn program_with(words: &[String], addition: Range<usize>) -> Option<String> {
    let is_operator = |word: &&String| OPERATORS.contains(&word.as_str());
    let before = words[..addition.start].iter().rev();
    let start = addition.start - before.take_while(|word| !is_operator(word)).count();
    let rest = words[start..addition.start]
        .iter()
        .chain(&words[addition.end..]);
    let mut command = rest
        .take_while(|word| !is_operator(word))
        .skip_while(|word| is_assignment(word) || *word == "env");

    let program = command.next()?;
    if EVERYDAY_PROGRAMS.contains(&program.as_str()) {
        return None;
    }
    let mut named = vec![program.as_str()];
    for word in command {
        let is_name = word.starts_with(char::is_alphabetic) && !word.contains(['/', '.', ' ', '=']);
        let is_launcher = LAUNCHERS.contains(&word.as_str());
        let is_launched = named.last().is_some_and(|last| LAUNCHERS.contains(last));
        if !is_name && !is_launcher {
            break;
        }
        named.push(word);
        if !is_launcher && !is_launched && word != "run" {
            break;
        }
    }
    Some(without_secrets(&named.join(" ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lesson(failed: &str, worked: &str) -> Option<Lesson> {
        let ended = |text: &str, has_failed| ShellCommand {
            text: text.into(),
            has_failed,
            ..ShellCommand::default()
        };
        let mut failures = Failures::default();
        assert_eq!(failures.learn_from(&ended(failed, true)), None);
        failures.learn_from(&ended(worked, false))
    }

    #[test]
    fn one_more_flag_or_variable_is_a_lesson() {
        for (failed, worked, title) in [
            (
                "npm ci",
                "npm ci --legacy-peer-deps",
                "`npm ci` needs `--legacy-peer-deps`",
            ),
            (
                "npm run test",
                "npm run test -- --runInBand",
                "`npm run test` needs `--runInBand`",
            ),
            (
                "cargo test -p api",
                "cargo test --features postgres -p api",
                "`cargo test` needs `--features postgres`",
            ),
            (
                "cd web && pytest tests/a.py",
                "cd web && TZ=UTC pytest tests/a.py",
                "`pytest` needs `TZ=UTC`",
            ),
            (
                "npx wrangler dev",
                "npx wrangler dev --local",
                "`npx wrangler dev` needs `--local`",
            ),
            (
                "make build",
                "export CGO_ENABLED=0 && make build",
                "`make build` needs `CGO_ENABLED=0`",
            ),
            (
                "python -m app",
                "env API_TOKEN=abc python -m app",
                "`python -m app` needs `API_TOKEN=[redacted]`",
            ),
        ] {
            let lesson = lesson(failed, worked).expect(worked);
            assert_eq!(lesson.title, title);
            assert!(!lesson.text.contains("abc"), "{}", lesson.text);
        }
    }

    #[test]
    fn any_other_retry_teaches_nothing() {
        for (failed, worked) in [
            ("npm test", "npm test"),
            ("npm test", "npm test a.test.ts"),
            ("npm test", "CI=1 npm test --runInBand"),
            ("npm test", "pnpm test --runInBand"),
            ("npm test", "npm test --passWithNoTests"),
            ("mvn install", "mvn install -DskipTests"),
            ("npm publish", "npm publish --force"),
            ("eslint .", "eslint . --fix"),
            ("tool", "tool --help"),
            ("pnpm install", "pnpm install --no-frozen-lockfile"),
            ("npx wrangler deploy", "npx wrangler deploy --env staging"),
            ("npm run migrate", "NODE_ENV=production npm run migrate"),
            ("mysql shop", "mysql -phunter2 shop"),
            (
                "docker exec db redis-cli",
                "docker exec db redis-cli -a hunter2",
            ),
            ("git push", "git push --set-upstream"),
            ("grep total a.ts", "grep -i total a.ts"),
        ] {
            assert_eq!(lesson(failed, worked), None, "{worked}");
        }
    }
}
