//! Tracks what an agent has been sent and has edited, and decides how a hook replies.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::capturing::{Capturing, without_statements};
use super::guard::Denial;
use super::hook::Event;
use super::loaded::{AgentFiles, FileAccess};
use super::protocol::ShellCommand;
use super::recording::Recording;
use super::reminder::Reminders;
use super::repeats::RecentEvents;
use super::sent::{self, AgentState, SentItems};
use super::shell::{CommandOutcome, CommandPlan};
use super::summary::summarize;
use super::turn::Change;
use super::{Client, HookCall, HookReply, guard, instructions};
use crate::capture::{Saying, without_secrets};
use crate::item::{Eraser, ItemId, distinct};
use crate::path::WorkspacePath;
use crate::review::{REDACTED, redacted_prompt};
use crate::snapshot::Snapshot;
use crate::time::Timestamp;
use crate::usage::{self, Fate, Moment, UsageEvent, Use};
use crate::work::WorkUnit;
use crate::{limits, text};

/// How much of a prompt is searched for. This is enough for a pasted stack trace, whose most
/// telling line is often the last.
const MAX_PROMPT_BYTES: usize = 64_000;

/// Context is sent for at most this many of a shell command's files.
const MAX_COMMAND_FILES: usize = 8;

/// The id of a subagent for which the client gives none.
const UNNAMED_SUBAGENT: &str = "unnamed subagent";

/// What a hook knows of the world outside the conversation.
#[derive(Clone, Copy)]
pub struct HookEnvironment<'a> {
    pub client: Client,
    /// Without a snapshot the agent is sent nothing, but its edits are still recorded.
    pub snapshot: Option<&'a Snapshot>,
    /// The folder that the agent runs in.
    pub current: &'a WorkspacePath,
    /// Whether the agent runs in another repository, and so has loaded none of this one's rules.
    pub is_visiting: bool,
    /// Whether this workspace gives context at a start and for a prompt. If each one that the agent
    /// has visited did, their answers together would be over the budget.
    pub answers_prompts: bool,
    /// What the shell command did that has just ended, if it was watched.
    pub command: Option<&'a CommandOutcome>,
    pub now: Timestamp,
    /// Whether any part of a prompt may be kept, such as its first line as the summary of its work.
    pub keeps_summaries: bool,
    /// Whether the agent may be told at the end of a turn what its change has left out.
    pub reminds: bool,
    /// Makes a random id, for a captured note or the conversation.
    pub new_id: &'a dyn Fn() -> ItemId,
    /// Resolves a file as the client spelled it. Returns `None` for a file outside the checkout.
    pub locate: &'a dyn Fn(&str) -> Option<WorkspacePath>,
    /// Reads a file. Returns `None` unless it is a text file in the checkout.
    pub read: &'a dyn Fn(&WorkspacePath) -> Option<String>,
    /// Lists the files of the change that is under way, whoever changed them, given the time of its
    /// last edit. This is slow, and returns `None` if git cannot say.
    pub unmerged: &'a dyn Fn(Timestamp) -> Option<Vec<WorkspacePath>>,
    /// Reads the instruction files that Pathlore has written for the client, if there are any.
    pub instructions: &'a dyn Fn() -> Vec<String>,
}

/// The state that is kept between the hook calls of one conversation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Conversation {
    /// What each subagent has been sent, by its id. The main agent has the empty id.
    #[serde(rename = "told")]
    sent: BTreeMap<String, SentItems>,
    /// The agents whose latest event was a start after which they had forgotten everything.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    restarted: BTreeSet<String>,
    /// For each subagent that is about to start, the agent whose history it will have, if any.
    #[serde(skip_serializing_if = "VecDeque::is_empty")]
    delegations: VecDeque<Option<String>>,
    /// How many subagents are at work whose events look like the main agent's.
    errands: u32,
    #[serde(skip_serializing_if = "RecentEvents::is_empty")]
    recent: RecentEvents,
    /// The edits of the current turn.
    turn: WorkUnit,
    /// The summary of the last prompt that had a subject. "Keep going" starts a turn, but no task.
    task: Option<String>,
    /// A prompt that waits for an event at which the client takes context.
    unanswered: Option<String>,
    /// The client whose agent is at work on `task`, until its turn ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    working: Option<Client>,
    #[serde(skip_serializing_if = "Capturing::is_idle")]
    capturing: Capturing,
    #[serde(skip_serializing_if = "Recording::is_unused")]
    recording: Recording,
    #[serde(skip_serializing_if = "Reminders::is_unused")]
    reminders: Reminders,
    /// A finished turn's work, for the caller to take and log.
    #[serde(skip)]
    pub finished: Option<WorkUnit>,
    /// Whether a turn has just ended that captured something.
    #[serde(skip)]
    pub has_finished_capturing: bool,
}

impl Conversation {
    /// Records what `call` says, and returns the reply to it.
    pub fn handle(&mut self, call: &HookCall, environment: &HookEnvironment) -> HookReply {
        if let Event::BeforeEdit(edits) = &call.event
            && let Some(Denial { reason, uses }) = guard::check_edits(edits, environment)
        {
            if !self.recent.record(call) {
                let paths = distinct(uses.iter().filter_map(|one| one.path.clone()));
                self.recording.note_work(&self.turn.paths, environment);
                self.recording
                    .record(Moment::File, &paths, uses, "", environment);
            }
            return HookReply::Deny(reason);
        }

        // Of two hooks, either may be the one that has seen what a command did.
        if self.recent.record(call) && environment.command.is_none() {
            return HookReply::Nothing;
        }

        if let Some(reminder) = self.remind(call, environment) {
            if call.can_resume() {
                // The turn stays open, so that what the agent does next joins its unit of work.
                if !call.will_stop_again() {
                    self.end_turn();
                    self.reminders.is_given = true;
                }
                return HookReply::Resume(reminder);
            }
            self.reminders.waiting = Some(reminder);
        }

        let paths = self.record_event(call, environment);
        if matches!(call.event, Event::Prompt(_)) || !(paths.is_empty() || call.is_start()) {
            self.recording.note_work(&self.turn.paths, environment);
        }
        let report = environment.command.and_then(|done| done.report.clone());
        let is_general = call.is_start() || matches!(call.event, Event::Prompt(_));
        let may_tell = call.takes_context && (environment.answers_prompts || !is_general);
        let mut reply = match environment.snapshot {
            Some(snapshot) if may_tell => match report {
                // Context could repeat the rule, and would bury the report.
                Some(report) => HookReply::Context(report),
                None => self.tell(call, paths, snapshot, environment),
            },
            _ => HookReply::Nothing,
        };

        if matches!(call.event, Event::Prompt(_))
            && let Some(reminder) = self.reminders.waiting.take()
        {
            reply = HookReply::Context(reminder).and(reply);
        }

        // This agent was there, and is not sent its own conversation's notes.
        for saying in &self.capturing.outgoing {
            let sent = self.sent.entry(call.subagent.clone()).or_default();
            sent.add_saying(saying);
        }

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

    /// What has been captured, for the caller to send to the workspace.
    pub fn take_sayings(&mut self) -> Vec<Saying> {
        std::mem::take(&mut self.capturing.outgoing)
    }

    /// What agents have been told, for the caller to give ids and send to the workspace.
    pub fn take_usage(&mut self) -> Vec<UsageEvent> {
        std::mem::take(&mut self.recording.outgoing)
    }

    /// The id under which the usage of the turn that is under way is recorded.
    pub fn task_id(&self) -> Option<String> {
        self.recording.task()
    }

    /// What to tell the person, in the answer to `call`, of the notes that were captured.
    pub fn take_notice(&mut self, call: &HookCall) -> Option<String> {
        if call.reaches_person() {
            self.capturing.take_notice()
        } else {
            None
        }
    }

    /// Whether an agent of `client` is in the middle of a turn.
    pub fn is_at_work_in(&self, client: Client) -> bool {
        self.working == Some(client)
    }

    /// The summary of the last prompt that had a subject.
    pub fn task(&self) -> Option<&str> {
        self.task.as_deref()
    }

    /// Erases purged text from all that is kept of prompts.
    pub fn erase(&mut self, eraser: &Eraser) {
        let texts = [&mut self.task, &mut self.turn.summary, &mut self.unanswered];
        for text in texts.into_iter().flatten() {
            eraser.erase_in_text(text);
        }
        if let Some(reminder) = &mut self.reminders.waiting {
            eraser.erase_in_text(reminder);
        }
        self.capturing.erase(eraser);
    }

    /// Moves the files that were edited in this turn, if any, to [`Self::finished`].
    pub fn end_turn(&mut self) {
        self.unanswered = None;
        self.delegations.clear();
        self.errands = 0;
        self.working = None;
        self.has_finished_capturing |= self.capturing.end_turn(&self.turn.paths);
        self.reminders.end_turn(&self.turn);
        let task = self.recording.end_turn();
        if self.turn.all_paths().next().is_some() {
            self.turn.id = task.as_deref().map(usage::unit_of_task);
            let next = WorkUnit {
                summary: self.turn.summary.clone(),
                ..WorkUnit::default()
            };
            self.finished = Some(std::mem::replace(&mut self.turn, next));
        }
    }

    /// If `call` would end the turn, returns what the turn's change has left out.
    fn remind(&mut self, call: &HookCall, environment: &HookEnvironment) -> Option<String> {
        let can_be_told = call.can_resume() || environment.client.takes_hook_context();
        if !call.is_first_stop() || self.errands > 0 || !can_be_told || !environment.reminds {
            return None;
        }
        let reminder = self.reminders.about(&self.turn, environment)?;
        self.recording.record(
            Moment::File,
            &self.turn.paths,
            reminder.uses,
            &reminder.text,
            environment,
        );
        Some(reminder.text)
    }

    /// Updates the state for the call's event, and returns the paths that the event is about.
    fn record_event(
        &mut self,
        call: &HookCall,
        environment: &HookEnvironment,
    ) -> Vec<WorkspacePath> {
        let agent = &call.subagent;
        self.meet(agent);
        let has_just_restarted = self.restarted.remove(agent);

        let locate = environment.locate;
        match &call.event {
            Event::Start { has_forgotten } => {
                if *has_forgotten {
                    self.forget(agent);
                    self.restarted.insert(agent.clone());
                }
                return environment.working_paths();
            }
            Event::Prompt(prompt) => {
                self.start_turn(prompt, environment);
                let can_be_answered = call.takes_context || environment.client.takes_hook_context();
                if environment.answers_prompts && can_be_answered {
                    self.unanswered = Some(searched_part(prompt).to_owned());
                }
                return environment.working_paths();
            }
            Event::SubagentPrompt(_) => return environment.working_paths(),
            Event::Read(file) => return locate(file).into_iter().collect(),
            Event::BeforeShell(command) => return environment.files_named_in(command),
            Event::AfterShell(command) => {
                self.capturing
                    .watch(command, self.task.as_deref(), environment);
                let changes = environment.command.iter().flat_map(|done| &done.changes);
                let mut paths = self.record_changes(changes, environment.now);
                paths.extend(environment.files_named_in(command));
                paths = distinct(paths);
                paths.truncate(MAX_COMMAND_FILES);
                return paths;
            }
            Event::BeforeEdit(edits) => {
                return edits.iter().filter_map(|edit| locate(&edit.file)).collect();
            }
            Event::AfterEdit(edits) => {
                self.capturing.note_edit();
                let changes: Vec<_> = edits
                    .iter()
                    .filter_map(|edit| Change::of_edit(edit, environment))
                    .collect();
                return self.record_changes(&changes, environment.now);
            }
            Event::Delegate { shares_history } => {
                let donor = shares_history.then(|| agent.clone());
                self.delegations.push_back(donor);
            }
            Event::BeforeErrand => {
                self.errands += 1;
                self.forget(UNNAMED_SUBAGENT);
            }
            Event::AfterErrand => self.errands = self.errands.saturating_sub(1),
            // Claude Code reports a compaction after the start that follows it.
            Event::Compact if has_just_restarted => {}
            Event::Compact => self.forget(agent),
            // A background task wakes the agent when it ends, and the turn goes on. If it never
            // ends, the next prompt or the end of the conversation ends the turn.
            Event::Stop {
                has_running_tasks, ..
            } if *has_running_tasks => {}
            Event::Stop { .. } | Event::End => self.end_turn(),
            Event::Notification | Event::SubagentStart | Event::Unreadable | Event::Other => {}
        }
        Vec::new()
    }

    /// At a subagent's first event, gives it what it has inherited. Subagents are taken to start in
    /// the order in which they were asked for.
    fn meet(&mut self, agent: &str) {
        if agent.is_empty() || self.sent.contains_key(agent) {
            return;
        }
        let donor = self.delegations.pop_front().flatten();
        let inherited = donor.and_then(|donor| self.sent.get(&donor).cloned());
        self.sent
            .insert(agent.to_owned(), inherited.unwrap_or_default());
    }

    /// The other agents of the conversation keep their own histories.
    fn forget(&mut self, agent: &str) {
        self.sent.insert(agent.to_owned(), SentItems::default());
    }

    fn start_turn(&mut self, prompt: &str, environment: &HookEnvironment) {
        // If the user interrupted the previous turn, no stop event has ended it.
        self.end_turn();

        let prompt = searched_part(prompt);
        let statements = environment.statements_in(prompt);
        self.turn.summary = if environment.keeps_summaries {
            // Not part of `summarize`, which the dashboard runs without a regex engine.
            let first_line = prompt.trim().lines().next().unwrap_or_default();
            let rest = without_statements(without_secrets(first_line), &statements);
            summarize(&rest.replace(REDACTED, "…"))
        } else {
            None
        };
        if self.turn.summary.as_deref().is_some_and(text::has_subject) {
            self.task.clone_from(&self.turn.summary);
        }
        self.capturing
            .hear(statements, self.task.as_deref(), environment);
        self.working = Some(environment.client);
    }

    /// Adds `changes` to the turn, and returns the paths of the files that they leave.
    fn record_changes<'c>(
        &mut self,
        changes: impl IntoIterator<Item = &'c Change>,
        now: Timestamp,
    ) -> Vec<WorkspacePath> {
        let mut paths = Vec::new();
        for change in changes {
            self.turn.at = now;
            paths.extend(change.record_in(&mut self.turn));
        }
        paths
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
        let recipient = if self.errands > 0 {
            UNNAMED_SUBAGENT
        } else {
            &call.subagent
        };
        let sent = self.sent.entry(recipient.to_owned()).or_default();
        allow_for_instructions(sent, &mut paths, call, snapshot, environment);

        let prompt = match &call.event {
            Event::SubagentPrompt(task) => Some(searched_part(task).to_owned()),
            _ if recipient.is_empty() => self.unanswered.take(),
            _ => None,
        };
        let (moment, request) = match prompt {
            Some(prompt) => (Moment::Prompt, sent::prompt_request(paths, prompt)),
            None if call.is_start() => (Moment::Start, sent::start_request(paths)),
            None if paths.is_empty() => return HookReply::Nothing,
            None => (Moment::File, sent::files_request(paths)),
        };

        let files = AgentFiles::new(
            (!environment.is_visiting).then_some(environment.client),
            environment.current,
            &request.paths,
            FileAccess::checkout(environment.read),
        );
        let agent = AgentState {
            files: &files,
            task: self.task.as_deref(),
            edited: &self.turn.paths,
        };
        let (context, passed_over) = sent.tell(&request, snapshot, &agent);

        let mut uses = Use::all_in(&context);
        uses.extend(
            passed_over
                .into_iter()
                .map(|id| Use::new(id, Fate::CrowdedOut)),
        );
        self.recording
            .record(moment, &request.paths, uses, &context.text, environment);

        if context.text.is_empty() {
            HookReply::Nothing
        } else {
            HookReply::Context(context.text)
        }
    }
}

/// Keeps the hook from repeating Pathlore's instruction files. What the client has just loaded from
/// them counts as sent, and what it will attach to a folder's files is not sent for the folder.
fn allow_for_instructions(
    sent: &mut SentItems,
    paths: &mut Vec<WorkspacePath>,
    call: &HookCall,
    snapshot: &Snapshot,
    environment: &HookEnvironment,
) {
    let client = environment.client;
    let is_start = sent.is_empty();
    let attaches = call.attaches_instructions();
    if environment.is_visiting
        || client.profile().instruction_files.is_none()
        || !(is_start || attaches)
    {
        return;
    }
    let texts = (environment.instructions)();

    let mut opened = &[][..];
    if attaches && !texts.is_empty() {
        match call.event {
            Event::Read(_) => opened = paths,
            Event::Start { .. } | Event::Prompt(_) | Event::SubagentPrompt(_) => paths.clear(),
            _ => {}
        }
    }
    for item in instructions::loaded_items(client, &texts, &snapshot.knowledge, is_start, opened) {
        sent.add(item);
    }
}

fn searched_part(prompt: &str) -> &str {
    &prompt[..prompt.floor_char_boundary(MAX_PROMPT_BYTES)]
}

impl HookEnvironment<'_> {
    /// The text files that a shell command names.
    fn files_named_in(&self, command: &ShellCommand) -> Vec<WorkspacePath> {
        let words = CommandPlan::of(command).named;
        let paths = words.iter().filter_map(|word| (self.locate)(word));
        let files = paths.filter(|path| (self.read)(path).is_some());
        files.take(MAX_COMMAND_FILES).collect()
    }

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
