//! Works out from a command's text which files it names, and where it may write.

use super::programs::{self, Effect};
use super::syntax::{self, SimpleCommand, Step, Word};
use crate::agents::HookCall;
use crate::agents::hook::Event;
use crate::agents::protocol::ShellCommand;
use crate::limits::PATH_BYTES;

/// How many of a command's words are tried as files. One that has more is not reading them.
const MAX_NAMED_FILES: usize = 32;

/// A command with more targets than this counts as one that may write anywhere.
const MAX_TARGETS: usize = 200;

/// How many names of files are taken from inline scripts, and from how much of each.
const MAX_MENTIONS: usize = 64;
const MAX_SCRIPT_BYTES: usize = 64 * 1024;

/// How many times `sh -c` is unwrapped.
const MAX_SHELL_DEPTH: usize = 3;

/// A shell command that is about to run, or that has ended.
pub struct ShellStep<'a> {
    pub has_ended: bool,
    /// Tells the command from others of its agent. It is the same before and after the command.
    pub id: &'a str,
    pub text: &'a str,
    pub plan: CommandPlan,
}

/// What a command may do. Files are absolute, or relative to the agent's folder.
#[derive(Debug, Default, PartialEq)]
pub struct CommandPlan {
    /// The words that could be files, for which the agent gets context.
    pub named: Vec<String>,
    /// The files and folders that it says it writes, as in `sed -i` and after `>`.
    pub targets: Vec<String>,
    /// The folders in which it runs programs that may write anywhere.
    pub open_folders: Vec<String>,
    /// What could be files in the arguments and scripts of those programs.
    pub mentioned: Vec<String>,
    /// Whether it has git replace files with text that someone else may have written.
    pub restores: bool,
    pub commits: bool,
    /// Whether it runs Codex's `apply_patch`.
    pub applies_patch: bool,
}

impl HookCall {
    /// Returns the shell command that this call is about, if any.
    pub fn shell_step(&self) -> Option<ShellStep<'_>> {
        let (Event::BeforeShell(command) | Event::AfterShell(command)) = &self.event else {
            return None;
        };
        let mut plan = CommandPlan::of(command);
        // No event tells when it has done its writing.
        if command.is_background {
            plan.targets.clear();
            plan.open_folders.clear();
            plan.mentioned.clear();
        }
        Some(ShellStep {
            has_ended: matches!(self.event, Event::AfterShell(_)),
            id: if command.id.is_empty() {
                &command.text
            } else {
                &command.id
            },
            text: &command.text,
            plan,
        })
    }
}

/// Where a part of a command runs.
#[derive(Clone, Default)]
struct Folder {
    /// Empty, or ends in a slash.
    prefix: String,
    /// Whether a `cd` has since led to a folder that cannot be known.
    is_lost: bool,
}

impl Folder {
    fn resolve(&self, path: &str) -> String {
        if path.starts_with('/') {
            path.to_owned()
        } else {
            format!("{}{path}", self.prefix)
        }
    }

    fn change_to(&mut self, word: Option<&Word>) {
        match word {
            Some(word) if !word.is_expanded && self.prefix.len() + word.text.len() < PATH_BYTES => {
                self.prefix = self.resolve(&word.text) + "/";
                self.is_lost &= !word.text.starts_with('/');
            }
            _ => self.is_lost = true,
        }
    }
}

impl CommandPlan {
    pub(in crate::agents) fn of(command: &ShellCommand) -> Self {
        let mut folder = Folder::default();
        if let Some(start) = &command.folder
            && !start.is_empty()
        {
            folder.prefix = format!("{start}/");
        }
        let mut plan = Self::default();
        plan.add_script(&command.text, folder, 0);
        plan
    }

    /// Whether the command may change a file as the agent's own work.
    pub fn writes(&self) -> bool {
        !self.targets.is_empty() || !self.open_folders.is_empty()
    }

    /// Every file and folder in the plan.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        let lists = [
            &self.named,
            &self.targets,
            &self.open_folders,
            &self.mentioned,
        ];
        lists.into_iter().flatten().map(String::as_str)
    }

    fn add_script(&mut self, text: &str, mut folder: Folder, depth: usize) {
        let script = syntax::parse(text);
        let mut outer_folders = Vec::new();
        for step in &script.steps {
            match step {
                Step::Enter => outer_folders.push(folder.clone()),
                Step::Leave => folder = outer_folders.pop().unwrap_or_default(),
                Step::Run(command) => self.add_command(command, &mut folder, depth),
            }
        }
        if script.is_incomplete {
            self.open(&folder);
        }
        if let Some(last) = self.open_folders.last() {
            folder.prefix = last.strip_suffix('.').unwrap_or(last).to_owned();
            for document in script.here_documents {
                self.add_mentions(document, &folder);
            }
        }
    }

    fn add_command(&mut self, command: &SimpleCommand, folder: &mut Folder, depth: usize) {
        let words = programs::unwrapped(&command.words);
        let effect = programs::effect_of(words);

        if !matches!(effect, Effect::ChangesFolder(_) | Effect::Runs(_)) {
            let views_files = programs::views_files(words);
            for (index, word) in words.iter().enumerate() {
                let could_be_file = word.text.contains(['.', '/']) || (views_files && index > 0);
                if could_be_file && !programs::is_option(word) {
                    add(&mut self.named, MAX_NAMED_FILES, folder, &word.text);
                }
            }
        }
        for word in command.inputs.iter().chain(&command.outputs) {
            add(&mut self.named, MAX_NAMED_FILES, folder, &word.text);
        }

        self.add_targets(&command.outputs, folder);
        self.add_effect(effect, words, folder, depth);
    }

    fn add_effect(&mut self, effect: Effect, words: &[Word], folder: &mut Folder, depth: usize) {
        match effect {
            Effect::Nothing => {}
            Effect::Writes(targets) => self.add_targets(&targets, folder),
            Effect::Restores => self.restores = true,
            Effect::Commits => self.commits = true,
            Effect::AppliesPatch => {
                self.applies_patch = true;
                self.open(folder);
            }
            Effect::ChangesFolder(word) => folder.change_to(word),
            Effect::In(word, effect) => {
                let mut folder = folder.clone();
                folder.change_to(Some(word));
                self.add_effect(*effect, words, &mut folder, depth);
            }
            Effect::Runs(text) if depth < MAX_SHELL_DEPTH => {
                self.add_script(text, folder.clone(), depth + 1);
            }
            Effect::Runs(_) | Effect::Anything => {
                self.open(folder);
                for word in words.iter().skip(1) {
                    self.add_mentions(&word.text, folder);
                }
            }
        }
    }

    fn add_targets(&mut self, words: &[Word], folder: &Folder) {
        for word in words {
            let is_lost = folder.is_lost && !word.text.starts_with('/');
            if word.is_expanded || is_lost || self.targets.len() == MAX_TARGETS {
                self.open(folder);
                self.add_mentions(&word.text, folder);
            } else {
                add(&mut self.targets, MAX_TARGETS, folder, &word.text);
            }
        }
    }

    fn open(&mut self, folder: &Folder) {
        add(&mut self.open_folders, MAX_NAMED_FILES, folder, ".");
    }

    /// Finds what looks like a file's name in any language, as in `open('src/a.ts', 'w')`.
    fn add_mentions(&mut self, text: &str, folder: &Folder) {
        let text = &text[..text.floor_char_boundary(MAX_SCRIPT_BYTES)];
        let is_separator = |next: char| next.is_whitespace() || "\"'`(),;=<>|&".contains(next);
        for piece in text.split(is_separator) {
            if piece.contains(['.', '/']) {
                add(&mut self.mentioned, MAX_MENTIONS, folder, piece);
            }
        }
    }
}

/// Adds `path` to `list`, unless that is full or has it, or it cannot be a file in a checkout.
fn add(list: &mut Vec<String>, limit: usize, folder: &Folder, path: &str) {
    let is_possible = !path.is_empty() && path.len() < PATH_BYTES && !path.contains('\n');
    if list.len() < limit && is_possible && path != "/dev/null" && !path.starts_with("/dev/std") {
        let path = folder.resolve(path);
        if !list.contains(&path) {
            list.push(path);
        }
    }
}
