//! A token that a command can print, for another program to call the workspace's API with.

use anyhow::{Context, Result};
use pathlore_core::api::{
    CreateShortLivedToken, CreateToken, ErrorCode, NewShortLivedToken, NewToken,
};
use pathlore_core::t;
use pathlore_core::time::Timestamp;

use super::{Refusal, WorkspaceClient};
use crate::platform::system;

/// A token that opens one workspace and nothing else.
pub(crate) struct WorkspaceToken {
    pub secret: String,
    pub expires: Option<Timestamp>,
}

impl WorkspaceClient {
    /// A local workspace's own token, or a short-lived one from the team's server, listed there as
    /// `name`. It is never the user's token for that server, which may open other workspaces and
    /// last for ever.
    pub(crate) async fn workspace_token(&self, name: &str) -> Result<WorkspaceToken> {
        if !self.is_remote() {
            return Ok(WorkspaceToken {
                secret: self.token.clone(),
                expires: None,
            });
        }

        let body = NewShortLivedToken { name: name.into() };
        let token = match self.call(&CreateShortLivedToken { body }).await {
            // A server of an earlier release lacks that route. It can make much the same token,
            // though only for a caller with a personal token that is not confined.
            Err(error) if Refusal::code_of(&error) == Some(ErrorCode::NotFound) => {
                let body = NewToken::short_lived(name.into(), &self.workspace_id, system::now());
                self.call(&CreateToken { body }).await?
            }
            answer => answer?,
        };
        Ok(WorkspaceToken {
            secret: token.token.with_context(|| t!("answer-unreadable"))?,
            expires: token.expires,
        })
    }
}
