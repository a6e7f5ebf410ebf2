//! A request for context, with what is known of the agent that asks.

use serde::{Deserialize, Serialize};

use super::Client;
use super::loaded::{AgentFiles, FileAccess};
use crate::index::{IndexedItem, Knowledge};
use crate::item::ItemId;
use crate::path::WorkspacePath;
use crate::retrieval::{Context, ContextRequest, InvalidRequest, Recipient, Sources, Withheld};

/// A request for context, with what the agent already has or must not be sent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct ContextQuery {
    #[serde(flatten)]
    pub request: ContextRequest,
    /// Leaves out the items whose rule files this client loads by itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub client: Option<Client>,
    /// Items to leave out because the agent has their text already. A strict rule is never left
    /// out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loaded: Vec<ItemId>,
    /// Items to leave out because their text no longer matches the rule files in the agent's
    /// checkout.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stale: Vec<ItemId>,
}

impl From<ContextRequest> for ContextQuery {
    fn from(request: ContextRequest) -> Self {
        Self {
            request,
            ..Self::default()
        }
    }
}

impl ContextQuery {
    /// Answers the request from `sources`, leaving out what the agent has or must not be sent.
    pub fn answer(&self, sources: Sources) -> Result<Context, InvalidRequest> {
        let root = WorkspacePath::root();
        let files = AgentFiles::new(
            self.client,
            &root,
            &self.request.paths,
            FileAccess::Tracked(sources.path_facts),
        );
        let sources = Sources {
            recipient: &QueryRecipient { query: self, files },
            ..sources
        };
        sources.context(&self.request)
    }

    /// Replaces `client` with the lists `loaded` and `stale`, worked out from the agent's checkout.
    /// The lists are more exact, because the server that answers cannot see that checkout.
    pub fn check_against_checkout(
        &mut self,
        knowledge: &Knowledge,
        current: &WorkspacePath,
        read: &dyn Fn(&WorkspacePath) -> Option<String>,
    ) {
        let files = AgentFiles::new(
            self.client.take(),
            current,
            &self.request.paths,
            FileAccess::checkout(read),
        );
        for item in knowledge.items() {
            match files.withheld(item) {
                Some(Withheld::Loaded) => self.loaded.extend(item.id().parse()),
                Some(Withheld::Stale) => self.stale.extend(item.id().parse()),
                None => {}
            }
        }
    }
}

/// Tells retrieval what a query says to leave out.
struct QueryRecipient<'a> {
    query: &'a ContextQuery,
    files: AgentFiles<'a>,
}

impl Recipient for QueryRecipient<'_> {
    fn withheld(&self, item: IndexedItem) -> Option<Withheld> {
        let is_in = |ids: &[ItemId]| ids.iter().any(|id| id.as_str() == item.id());
        if is_in(&self.query.stale) {
            Some(Withheld::Stale)
        } else if is_in(&self.query.loaded) {
            Some(Withheld::Loaded)
        } else if self.query.client.is_some() {
            self.files.withheld(item)
        } else {
            None
        }
    }
}
