//! What a checkout may do to its workspace, which depends on whether teammates share it.
//!
//! A local workspace hears from one checkout, so that checkout is always right. A team's workspace
//! hears from many clones, most of them stale, and none of them may undo what another has sent.

use anyhow::Result;
use pathlore_core::agents;
use pathlore_core::api::ReadStatus;
use pathlore_core::item::Item;
use pathlore_core::team::{Role, batches};
use pathlore_core::work::GitState;
use serde::Serialize;

use super::WorkspaceClient;

/// A team's server stores this many items before its time-out, and holds up other writers only
/// briefly.
const ITEMS_PER_REMOTE_REQUEST: usize = 500;

impl WorkspaceClient {
    /// Whether the caller may write to the workspace.
    pub(crate) async fn may_edit(&self) -> Result<bool> {
        Ok(!self.is_remote() || self.role().await? >= Role::Editor)
    }

    /// Whether a commit counts only once it has been pushed to `origin`.
    pub(crate) fn takes_only_published_commits(&self) -> bool {
        self.is_remote()
    }

    /// The `stored` history if other clones may have sent it, so that this clone has to be
    /// compared with it before it sends its own.
    pub(crate) fn teammates_history<'a>(
        &self,
        stored: Option<&'a GitState>,
    ) -> Option<&'a GitState> {
        if self.is_remote() { stored } else { None }
    }

    /// Whether `--no-git` may erase the stored commits. It must not erase what teammates sent.
    pub(crate) fn may_forget_history(&self) -> bool {
        !self.is_remote()
    }

    /// Whether the rule files may be imported without being asked for. In a team that has items,
    /// this clone's files may be older than those that the items came from.
    pub(crate) async fn may_import_unasked(&self) -> Result<bool> {
        if !self.is_remote() {
            return Ok(true);
        }
        Ok(self.may_edit().await? && self.call(&ReadStatus {}).await?.recent.is_empty())
    }

    /// Whether the items may follow the rule files at `commit`. In a team, that has to be the very
    /// commit which was read last, so that no clone can roll the items back.
    pub(crate) async fn may_follow_commit(
        &self,
        commit: &str,
        stored: Option<&GitState>,
    ) -> Result<bool> {
        if !self.is_remote() {
            return Ok(true);
        }
        let was_read_last = stored.is_some_and(|stored| stored.tip == commit);
        Ok(was_read_last && self.may_edit().await?)
    }

    /// Whether the items may follow the rule files of a folder without git. A team cannot tell
    /// whose copy of such a folder is the newest.
    pub(crate) fn may_follow_plain_folder(&self) -> bool {
        !self.is_remote()
    }

    /// Whether other clones import and follow the same rule files, and so may have changed the
    /// items since this clone last looked.
    pub(crate) fn shares_rule_files(&self) -> bool {
        self.is_remote()
    }

    /// The non-deleted items if teammates may have written any of them, and otherwise none.
    pub(crate) async fn teammates_items(&self) -> Result<Vec<Item>> {
        if self.is_remote() {
            self.non_deleted_items().await
        } else {
            Ok(Vec::new())
        }
    }

    /// Whether absolute paths have to be respelled from the checkout's root before they are sent.
    /// A local workspace knows where its checkout lies, and does that itself.
    pub(crate) fn needs_respelled_paths(&self) -> bool {
        self.is_remote()
    }

    /// Whether a request may name `agent`. A team's server may be older than this program, and
    /// refuses a name that it does not know.
    pub(crate) fn accepts_agent_name(&self, agent: agents::Client) -> bool {
        !self.is_remote() || agent.is_known_to_every_server()
    }

    /// Whether an MCP connection over HTTP may keep a session. On a team's server, a session would
    /// tie an agent to one replica.
    pub(crate) fn allows_mcp_sessions(&self) -> bool {
        self.local_workspace().is_some()
    }

    /// Splits items, or their histories, into batches that the workspace stores in one request.
    pub(crate) fn item_batches<T: Serialize>(&self, items: Vec<T>) -> Vec<Vec<T>> {
        if self.is_remote() {
            batches::split_with_limit(items, ITEMS_PER_REMOTE_REQUEST)
        } else {
            batches::split(items)
        }
    }
}
