//! The prompts that a person can pick in their agent's client.

use anyhow::{Result, ensure};
use pathlore_core::path::WorkspacePath;
use pathlore_core::t;
use rmcp::model::{
    GetPromptRequestParams, GetPromptResult, Prompt, PromptArgument, PromptMessage, Role,
};

use super::calls::ToolCaller;

const FIRST_NOTES: &str = "first_notes";

pub(super) fn all() -> Vec<Prompt> {
    let path = PromptArgument::new("path")
        .with_description(t!("prompt-first-notes.path"))
        .with_required(false);
    let description = t!("prompt-first-notes");
    vec![Prompt::new(
        FIRST_NOTES,
        Some(description),
        Some(vec![path]),
    )]
}

pub(super) async fn get(
    request: GetPromptRequestParams,
    caller: &ToolCaller<'_>,
) -> Result<GetPromptResult> {
    ensure!(
        request.name == FIRST_NOTES,
        t!("mcp-no-such-prompt", name = request.name)
    );
    if let Some(syncer) = caller.syncer {
        syncer.sync_history_if_unread().await;
    }

    // For an argument that the person leaves out, clients send nothing, "", or their placeholder.
    let arguments = request.arguments.unwrap_or_default();
    let typed = arguments.get("path").and_then(|path| path.as_str());
    let typed = typed.filter(|path| !matches!(path.trim(), "" | "$1"));
    let only: Option<WorkspacePath> = typed.map(str::parse).transpose()?;

    let text = caller.client.first_notes_prompt(only.as_ref()).await?;
    let message = PromptMessage::new_text(Role::User, text);
    Ok(GetPromptResult::new(vec![message]))
}
