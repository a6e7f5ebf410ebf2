//! A conversation's part in capturing notes: finding them, scoping them, and telling the person.

use serde::{Deserialize, Serialize};

use super::HookEnvironment;
use super::lessons::Failures;
use super::protocol::ShellCommand;
use super::shell::CommandPlan;
use crate::capture::{self, Extent, Saying, Statement, without_secrets};
use crate::item::{Eraser, Kind};
use crate::path::{Scope, WorkspacePath};
use crate::retrieval::Sources;
use crate::snapshot::Snapshot;
use crate::spelled::Spelled;
use crate::t;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Capturing {
    /// This turn's statements that name no path.
    unscoped: Vec<Saying>,
    failures: Failures,
    /// A line for each note that the person has not been told of yet.
    untold: Vec<String>,
    /// Whether this turn has captured anything.
    has_news: bool,
    /// What the current event has to send to the workspace.
    #[serde(skip)]
    pub outgoing: Vec<Saying>,
}

/// `line` without the `statements` that start in it. The whole team can read a prompt's summary,
/// and a captured note is not theirs yet.
pub(super) fn without_statements(mut line: String, statements: &[Statement]) -> String {
    for statement in statements {
        let opening = statement.text.lines().next().unwrap_or_default();
        let is_cut_short = opening.ends_with('…');
        let opening = opening.trim_end_matches('…');
        if let Some(start) = line.find(opening) {
            let end = if is_cut_short {
                line.len()
            } else {
                start + opening.len()
            };
            line.replace_range(start..end, "");
        }
    }
    line.trim_start_matches([' ', ',', '.', ';', ':', '!'])
        .to_owned()
}

impl Capturing {
    pub(super) fn is_idle(&self) -> bool {
        !self.has_news && self.failures.is_empty() && self.untold.is_empty()
    }

    /// Captures `statements`, which were said during `task`.
    pub(super) fn hear(
        &mut self,
        statements: Vec<Statement>,
        task: Option<&str>,
        hook: &HookEnvironment,
    ) {
        let Some(snapshot) = hook.snapshot_for_capturing() else {
            return;
        };
        let sources = Sources::new(&snapshot.knowledge, &snapshot.path_facts);
        for statement in statements {
            let kind = if statement.is_instruction {
                Kind::Rule
            } else {
                Kind::Memory
            };
            let mut saying = hook.saying(kind, statement.title, statement.text, task);

            let mut named = capture::named_scopes(&saying.text, &sources);
            if named.is_empty() && statement.extent == Extent::Unstated {
                named = capture::subject_scopes(&saying.title, &sources);
            }
            let is_scoped = !named.is_empty() || statement.extent == Extent::Workspace;
            if !named.is_empty() {
                saying.paths = named;
            } else if is_scoped {
                saying.paths = scope_of(&WorkspacePath::root());
            }
            saying.about_files = !is_scoped && statement.extent == Extent::TheseFiles;
            if self.keep(saying.clone(), snapshot) && !is_scoped {
                self.unscoped.push(saying);
            }
        }
    }

    /// Captures the lesson of a command that has ended, if it has one.
    pub(super) fn watch(
        &mut self,
        command: &ShellCommand,
        task: Option<&str>,
        hook: &HookEnvironment,
    ) {
        let Some(snapshot) = hook.snapshot_for_capturing() else {
            return;
        };
        let lesson = self.failures.learn_from(command);
        // An installation, say, may be what makes the next try work.
        if !command.has_failed && !self.failures.is_empty() && CommandPlan::of(command).writes() {
            self.failures.forget();
        }
        let Some(lesson) = lesson else {
            return;
        };

        let mut saying = hook.saying(Kind::Memory, lesson.title, lesson.text, task);
        saying.lesson = true;
        if let Some(folder) = lesson.folder.or_else(|| command.folder.clone()) {
            let sources = Sources::new(&snapshot.knowledge, &snapshot.path_facts);
            let named = capture::named_scopes(&format!("{folder}/"), &sources);
            if !named.is_empty() {
                saying.paths = named;
            }
        }
        self.keep(saying, snapshot);
    }

    pub(super) fn note_edit(&mut self) {
        self.failures.forget();
    }

    /// Returns false if `saying` adds nothing to what is known.
    fn keep(&mut self, saying: Saying, snapshot: &Snapshot) -> bool {
        if saying.is_decided_in(snapshot) {
            return false;
        }
        let earlier = saying.earlier_note(snapshot);
        let line = match &earlier {
            Some(_) if saying.lesson => return false,
            Some(note) => t!(
                "hook-captured-again",
                title = note.content.title,
                id = saying.id
            ),
            None => t!("hook-captured", title = saying.title, id = saying.id),
        };
        self.untold.push(line.replace(char::is_control, " "));
        self.outgoing.push(saying);
        self.has_news = true;
        true
    }

    /// Moves the turn's notes to where it `edited`. Returns whether the turn captured anything.
    pub(super) fn end_turn(&mut self, edited: &[WorkspacePath]) -> bool {
        self.failures.forget();
        for mut saying in self.unscoped.drain(..) {
            let paths = capture::scopes_of_work(edited, saying.about_files);
            if !paths.is_empty() && paths != saying.paths {
                saying.paths = paths;
                saying.rescoped = true;
                self.outgoing.push(saying);
            }
        }
        std::mem::take(&mut self.has_news)
    }

    /// What the person has yet to be told, one line for each note.
    pub(super) fn take_notice(&mut self) -> Option<String> {
        let lines = std::mem::take(&mut self.untold);
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    pub(super) fn erase(&mut self, eraser: &Eraser) {
        for saying in &mut self.unscoped {
            saying.erase(eraser);
        }
        for line in &mut self.untold {
            eraser.erase_in_text(line);
        }
    }
}

impl HookEnvironment<'_> {
    /// What may be captured from `prompt`, without its secrets.
    pub(super) fn statements_in(&self, prompt: &str) -> Vec<Statement> {
        // Looking for secrets is slow, and few prompts have anything to keep.
        if self.snapshot_for_capturing().is_none() || capture::lasting_statements(prompt).is_empty()
        {
            return Vec::new();
        }
        capture::lasting_statements(&without_secrets(prompt))
    }

    /// Without a snapshot it is not known whether the workspace allows capturing, so nothing is.
    fn snapshot_for_capturing(&self) -> Option<&Snapshot> {
        let may_capture = self.keeps_summaries && !self.is_visiting;
        self.snapshot
            .filter(|snapshot| may_capture && snapshot.own_notes.may_capture)
    }

    /// A saying that applies to the folder which the agent runs in.
    fn saying(&self, kind: Kind, title: String, text: String, task: Option<&str>) -> Saying {
        Saying {
            id: (self.new_id)(),
            kind,
            title,
            text,
            paths: scope_of(self.current),
            at: self.now,
            client: self.client.as_str().to_owned(),
            task: task.map(str::to_owned),
            lesson: false,
            about_files: false,
            rescoped: false,
        }
    }
}

fn scope_of(folder: &WorkspacePath) -> Vec<Scope> {
    let scope = Scope::try_from(folder.clone()).or_else(|_| WorkspacePath::root().try_into());
    scope.into_iter().collect()
}
