//! Tracks what an agent has been sent and has edited, and decides how a hook replies.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::hook::Event;
use super::loaded::{AgentFiles, FileAccess};
use super::protocol::FileEdit;
use super::sent::{self, AgentState, SentItems};
use super::summary::summarize;
use super::{Client, HookCall, HookReply, guard};
use crate::item::Eraser;
use crate::path::WorkspacePath;
use crate::review::{REDACTED, redacted_prompt};
use crate::snapshot::Snapshot;
use crate::time::Timestamp;
use crate::work::WorkUnit;
use crate::{limits, text};

/// How much of a prompt is searched for. This is enough for a pasted stack trace, whose most
/// telling line is often the last.
const MAX_PROMPT_BYTES: usize = 64_000;

/// What a hook knows of the world outside the conversation.
#[derive(Clone, Copy)]
pub struct HookEnvironment<'a> {
    pub client: Client,
    /// Without a snapshot the agent is sent nothing, but its edits are still recorded.
    pub snapshot: Option<&'a Snapshot>,
    /// The folder that the agent runs in.
    pub current: &'a WorkspacePath,
    pub now: Timestamp,
    /// Whether any part of a prompt may be kept, such as its first line as the summary of its work.
    pub keeps_summaries: bool,
    /// Resolves a file as the client spelled it. Returns `None` for a file outside the checkout.
    pub locate: &'a dyn Fn(&str) -> Option<WorkspacePath>,
    /// Reads a file. Returns `None` unless it is a text file in the checkout.
    pub read: &'a dyn Fn(&WorkspacePath) -> Option<String>,
}

/// The state that is kept between the hook calls of one conversation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conversation {
    /// What each subagent has been sent, by its id. The main agent has the empty id.
    #[serde(rename = "told")]
    sent: BTreeMap<String, SentItems>,
    /// The edits of the current turn.
    turn: WorkUnit,
    /// The summary of the last prompt that had a subject. "Keep going" starts a turn, but no task.
    task: Option<String>,
    /// A prompt that waits for an event at which the client takes context.
    unanswered: Option<String>,
    /// A finished turn's work, for the caller to take and log.
    #[serde(skip)]
    pub finished: Option<WorkUnit>,
}

impl Conversation {
    /// Records what `call` says, and returns the reply to it.
    pub fn handle(&mut self, call: &HookCall, environment: &HookEnvironment) -> HookReply {
        if let Event::BeforeEdit(edits) = &call.event
            && let Some(reason) = guard::check_edits(edits, environment)
        {
            return HookReply::Deny(reason);
        }

        let paths = self.record_event(call, environment);
        let reply = match environment.snapshot {
            Some(snapshot) if call.takes_context => self.tell(call, paths, snapshot, environment),
            _ => HookReply::Nothing,
        };

        // What is left of a prompt now goes to disk.
        if !environment.keeps_summaries {
            self.task = None;
            self.turn.summary = None;
            self.unanswered = None;
        } else if matches!(call.event, Event::Prompt(_)) {
            self.unanswered = self.unanswered.as_deref().map(redacted_prompt);
        }
        reply
    }

    /// Erases purged text from all that is kept of prompts.
    pub fn erase(&mut self, eraser: &Eraser) {
        let texts = [&mut self.task, &mut self.turn.summary, &mut self.unanswered];
        for text in texts.into_iter().flatten() {
            eraser.erase_in_text(text);
        }
    }

    /// Moves the files that were edited in this turn, if any, to [`Self::finished`].
    pub fn end_turn(&mut self) {
        self.unanswered = None;
        if self.turn.all_paths().next().is_some() {
            let next = WorkUnit {
                summary: self.turn.summary.clone(),
                ..WorkUnit::default()
            };
            self.finished = Some(std::mem::replace(&mut self.turn, next));
        }
    }

    /// Updates the state for the call's event, and returns the paths that the event is about.
    fn record_event(
        &mut self,
        call: &HookCall,
        environment: &HookEnvironment,
    ) -> Vec<WorkspacePath> {
        let HookEnvironment { locate, read, .. } = environment;
        match &call.event {
            Event::Start { has_forgotten } => {
                if *has_forgotten {
                    self.sent.clear();
                }
                environment.working_paths()
            }
            Event::Prompt(prompt) => {
                self.start_turn(prompt, environment.keeps_summaries);
                environment.working_paths()
            }
            Event::Read(file) => locate(file).into_iter().collect(),
            Event::BeforeShell(command) | Event::AfterShell(command) => command
                .files()
                .iter()
                .filter_map(|word| locate(word))
                .filter(|path| read(path).is_some())
                .collect(),
            Event::BeforeEdit(edits) => {
                edits.iter().filter_map(|edit| locate(&edit.file)).collect()
            }
            Event::AfterEdit(edits) => {
                let mut paths = Vec::new();
                for edit in edits {
                    paths.extend(self.record_edit(edit, environment));
                }
                paths
            }
            Event::Compact => {
                self.sent.remove(&call.subagent);
                Vec::new()
            }
            Event::Stop { .. } | Event::End => {
                self.end_turn();
                Vec::new()
            }
            Event::Notification
            | Event::Delegate { .. }
            | Event::SubagentStart
            | Event::SubagentPrompt(_)
            | Event::Unreadable
            | Event::Other => Vec::new(),
        }
    }

    fn start_turn(&mut self, prompt: &str, keeps_summaries: bool) {
        // If the user interrupted the previous turn, no stop event has ended it.
        self.end_turn();

        let prompt = &prompt[..prompt.floor_char_boundary(MAX_PROMPT_BYTES)];
        self.turn.summary = if keeps_summaries {
            // Not part of `summarize`, which the dashboard runs without a regex engine.
            let first_line = prompt.trim().lines().next().unwrap_or_default();
            summarize(&redacted_prompt(first_line).replace(REDACTED, "…"))
        } else {
            None
        };
        if self.turn.summary.as_deref().is_some_and(text::has_subject) {
            self.task.clone_from(&self.turn.summary);
        }

        self.unanswered = Some(prompt.to_owned());
    }

    /// Adds `edit` to the turn, and returns the file's path afterwards. Returns `None` if the file
    /// was deleted or is outside the checkout.
    fn record_edit(
        &mut self,
        edit: &FileEdit,
        environment: &HookEnvironment,
    ) -> Option<WorkspacePath> {
        let mut path = (environment.locate)(&edit.file)?;
        let turn = &mut self.turn;
        turn.at = environment.now;
        turn.paths.retain(|other| *other != path);

        if edit.is_deletion {
            turn.deleted.push(path);
            return None;
        }

        if let Some(destination) = edit.moved_to.as_deref().and_then(environment.locate) {
            // Moves from `a` to `b` and from `b` to `c` make one rename from `a` to `c`.
            let earlier_move = turn.renamed.iter().find(|(_, latest)| **latest == path);
            let origin = match earlier_move {
                Some((origin, _)) => origin.clone(),
                None => path,
            };
            turn.renamed.insert(origin, destination.clone());
            path = destination;
        }

        turn.deleted.retain(|other| *other != path);
        turn.paths.push(path.clone());
        Some(path)
    }

    /// Replies with the context for `paths` and any waiting prompt that the agent has not been sent
    /// yet.
    fn tell(
        &mut self,
        call: &HookCall,
        mut paths: Vec<WorkspacePath>,
        snapshot: &Snapshot,
        environment: &HookEnvironment,
    ) -> HookReply {
        paths.truncate(limits::QUESTION_PATHS);
        let request = match self.unanswered.take() {
            Some(prompt) => sent::prompt_request(paths, prompt),
            None if call.is_start() => sent::start_request(paths),
            None if paths.is_empty() => return HookReply::Nothing,
            None => sent::files_request(paths),
        };

        let files = AgentFiles::new(
            Some(environment.client),
            environment.current,
            &request.paths,
            FileAccess::Checkout(environment.read),
        );
        let agent = AgentState {
            files: &files,
            task: self.task.as_deref(),
            edited: &self.turn.paths,
        };
        let sent = self.sent.entry(call.subagent.clone()).or_default();
        let context = sent.tell(&request, snapshot, &agent);

        if context.text.is_empty() {
            HookReply::Nothing
        } else {
            HookReply::Context(context.text)
        }
    }
}

impl HookEnvironment<'_> {
    /// The paths to ask about at an event that names no file: the agent's folder, unless that is
    /// the root, which says nothing about its work.
    fn working_paths(&self) -> Vec<WorkspacePath> {
        if self.current.is_root() {
            Vec::new()
        } else {
            vec![self.current.clone()]
        }
    }
}
