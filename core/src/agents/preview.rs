//! Shows what a client's hook would send in a new conversation, so that a person can check it.

use super::Client;
use super::loaded::{AgentFiles, FileAccess};
use super::protocol::EventKind;
use super::sent::{self, AgentState, SentItems};
use super::summary::summarize;
use crate::path::WorkspacePath;
use crate::retrieval::{Context, ContextRequest};
use crate::snapshot::Snapshot;
use crate::spelled::spelled;
use crate::{limits, text};

spelled!(
    /// The event at which a hook runs, in a previewed conversation.
    Occasion, "occasion" {
        #[default]
        Start = "start",
        Prompt = "prompt",
        Read = "read",
    }
);

/// One event of the previewed conversation.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub occasion: Occasion,
    /// What the hook asks, with its depth and budget.
    pub request: ContextRequest,
    /// The answer. Its `text` is exactly what the hook sends, and is empty if the hook is silent.
    pub context: Context,
}

/// Plays a conversation at the workspace's root: the agent starts, gets `prompt` if there is one,
/// and reads each of `files`.
///
/// No checkout is at hand, so what the client loads by itself is judged from the imported rule
/// files.
pub fn preview(
    snapshot: &Snapshot,
    client: Client,
    prompt: Option<&str>,
    files: &[WorkspacePath],
) -> Vec<Step> {
    let root = WorkspacePath::root();
    let task = prompt
        .and_then(summarize)
        .filter(|task| text::has_subject(task));

    let mut sent = SentItems::default();
    let mut steps = Vec::new();
    for (occasion, request) in plan_requests(client, prompt, files) {
        let access = FileAccess::Tracked(&snapshot.path_facts);
        let agent = AgentState {
            files: &AgentFiles::new(Some(client), &root, &request.paths, access),
            task: match occasion {
                Occasion::Start => None,
                Occasion::Prompt | Occasion::Read => task.as_deref(),
            },
            edited: &[],
        };
        let (context, _) = sent.tell(&request, snapshot, &agent);
        steps.push(Step {
            occasion,
            request,
            context,
        });
    }
    steps
}

/// Lists the requests that the client's hook would make, in order.
fn plan_requests(
    client: Client,
    prompt: Option<&str>,
    files: &[WorkspacePath],
) -> Vec<(Occasion, ContextRequest)> {
    let mut requests = vec![(Occasion::Start, sent::start_request(Vec::new()))];

    // A client that takes no context with a prompt gets that context with the first file.
    let mut waiting_prompt = prompt.map(str::to_owned);
    let protocol = client.protocol();
    if protocol.takes_context_at(EventKind::Prompt)
        && let Some(prompt) = waiting_prompt.take()
    {
        requests.push((Occasion::Prompt, sent::prompt_request(Vec::new(), prompt)));
    }

    for file in files.iter().take(limits::QUESTION_PATHS) {
        let paths = vec![file.clone()];
        let request = match waiting_prompt.take() {
            Some(prompt) => sent::prompt_request(paths, prompt),
            None => sent::files_request(paths),
        };
        requests.push((Occasion::Read, request));
    }
    requests
}
