//! Checks the lines that an edit adds against the `forbid` patterns of strict rules.

use std::rc::Rc;

use super::HookEnvironment;
use super::protocol::FileEdit;
use crate::item::{Item, distinct};
use crate::path::WorkspacePath;
use crate::snapshot::StrictRules;
use crate::t;
use crate::text::{PatternCompiler, shortened};
use crate::usage::{Fate, Use};

// These limits keep a denial short enough for every client to show it whole.
const MAX_QUOTED_VIOLATIONS: usize = 3;
const MAX_QUOTED_LINE_CHARS: usize = 200;
const MAX_QUOTED_BODY_CHARS: usize = 2000;
const MAX_LISTED_FILES_CHARS: usize = 1000;

/// An edited file that strict rules apply to.
struct GuardedFile {
    path: WorkspacePath,
    rules: Vec<Rc<Item>>,
    /// The added lines, each followed by `\n`.
    added: String,
}

/// An added line that matches one of a strict rule's forbidden patterns.
#[derive(Clone, Copy)]
pub(super) struct Violation<'a> {
    pub rule: &'a Item,
    pub path: &'a WorkspacePath,
    pub pattern: &'a str,
    pub line: &'a str,
}

/// Why an edit is denied.
pub(super) struct Denial {
    /// What the agent reads.
    pub reason: String,
    /// One for each rule that it quotes.
    pub uses: Vec<Use>,
}

/// Returns `None` if `edits` break no strict rule.
pub(super) fn check_edits(edits: &[FileEdit], environment: &HookEnvironment) -> Option<Denial> {
    let mut strict_rules = StrictRules::new(environment.snapshot?);

    let mut files = Vec::new();
    for edit in edits.iter().filter(|edit| !edit.is_deletion) {
        let destination = edit.moved_to.as_ref().unwrap_or(&edit.file);
        let Some(path) = (environment.locate)(destination) else {
            continue;
        };

        // Most files have no such rule, and then need not be read.
        let rules = strict_rules.forbidding_in([&path]);
        if rules.is_empty() {
            continue;
        }

        let original = (environment.read)(&path).unwrap_or_default();
        let added = edit.added_lines(&original);
        if !added.is_empty() {
            files.push(GuardedFile { path, rules, added });
        }
    }

    let mut compiler = PatternCompiler::for_texts(files.iter().map(|file| file.added.as_str()));
    let violations = files
        .iter()
        .flat_map(|file| file.rules.iter().map(move |rule| (file, rule)))
        .filter_map(|(file, rule)| Violation::find(rule, file, &mut compiler))
        .take(MAX_QUOTED_VIOLATIONS);

    let mut reasons = Vec::new();
    let mut uses: Vec<Use> = Vec::new();
    for violation in violations {
        reasons.push(violation.describe());
        if uses.iter().all(|one| one.item != violation.rule.id) {
            uses.push(Use {
                path: Some(violation.path.clone()),
                ..Use::new(violation.rule.id.clone(), Fate::Denied)
            });
        }
    }
    let reason = distinct(reasons).join("\n\n");
    (!uses.is_empty()).then_some(Denial { reason, uses })
}

/// Words the violations that a command has already written, each with whether it is certain that
/// the command wrote it. The first of each rule is quoted, and the files of the rest are listed,
/// since the agent is not told of them again.
pub(super) fn describe_written(violations: &[(Violation, bool)]) -> Option<String> {
    let mut quoted: Vec<&Violation> = Vec::new();
    let mut paragraphs = Vec::new();
    let mut other_files = Vec::new();
    for (violation, is_certain) in violations {
        match quoted
            .iter()
            .find(|other| other.rule.id == violation.rule.id)
        {
            Some(other) if std::ptr::eq(other.line, violation.line) => {}
            None if quoted.len() < MAX_QUOTED_VIOLATIONS => {
                quoted.push(violation);
                paragraphs.push(violation.describe_written(*is_certain));
            }
            _ => other_files.push(violation.path.as_str()),
        }
    }

    let count = other_files.len();
    other_files.dedup();
    if !other_files.is_empty() {
        let files = shortened(&other_files.join(", "), MAX_LISTED_FILES_CHARS);
        paragraphs.push(t!("hook-broken-more", count = count, files = files));
    }
    (!paragraphs.is_empty()).then(|| paragraphs.join("\n\n"))
}

impl<'a> Violation<'a> {
    /// Finds the first of the rule's patterns that matches one of the file's added lines.
    fn find(rule: &'a Item, file: &'a GuardedFile, compiler: &mut PatternCompiler) -> Option<Self> {
        for pattern in &rule.content.forbid {
            let Some(forbidden) = compiler.compile(pattern) else {
                continue;
            };
            let mut lines = file.added.split_terminator('\n');
            if let Some(line) = lines.find(|line| forbidden.is_match(line)) {
                return Some(Self {
                    rule,
                    path: &file.path,
                    pattern,
                    line,
                });
            }
        }
        None
    }

    fn describe(&self) -> String {
        self.explain(&t!(
            "hook-denied",
            title = self.rule.content.title,
            id = self.rule.id,
            path = shortened(self.path.as_str(), MAX_QUOTED_LINE_CHARS)
        ))
    }

    fn describe_written(&self, is_certain: bool) -> String {
        let title = &self.rule.content.title;
        let id = &self.rule.id;
        let path = shortened(self.path.as_str(), MAX_QUOTED_LINE_CHARS);
        self.explain(&if is_certain {
            t!("hook-broken", title = title, id = id, path = path)
        } else {
            t!("hook-perhaps-broken", title = title, id = id, path = path)
        })
    }

    /// Follows `verdict` with the line and the rule's body.
    fn explain(&self, verdict: &str) -> String {
        let line = t!(
            "hook-forbidden-line",
            pattern = shortened(self.pattern, MAX_QUOTED_LINE_CHARS),
            line = shortened(self.line.trim(), MAX_QUOTED_LINE_CHARS)
        );
        let body = shortened(self.rule.content.body.trim(), MAX_QUOTED_BODY_CHARS);
        format!("{verdict}\n{line}\n{body}").trim_end().to_owned()
    }
}
