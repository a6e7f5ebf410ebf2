//! The tools that write an item, and what their answers add to it for the agent.

use anyhow::{Result, ensure};
use pathlore_core::api::{CreateItem, FindSimilar, FlagItem, SaveItem};
use pathlore_core::audit::{Relation, Verdict};
use pathlore_core::inbox::InboxEntry;
use pathlore_core::item::{Content, Item};
use pathlore_core::t;
use serde_json::{Value, json};

use super::arguments::Arguments;
use super::calls::ToolCaller;
use super::unmatched;
use crate::client::Refusal;

impl ToolCaller<'_> {
    pub(super) async fn write_item(&self, args: Arguments) -> Result<Value> {
        let request = self.client.request::<CreateItem>().with_body(&args.0);
        let mut item = self.client.send(request).await.or_else(waiting_item)?;
        self.check_paths(&mut item).await;
        self.add_similar(&mut item).await;
        Ok(item)
    }

    /// Adds a notice to a saved item if one of its paths matches no file.
    async fn check_paths(&self, item: &mut Value) {
        let content = serde_json::from_value::<Content>(item.clone());
        let scopes = content.map(|content| content.scopes()).unwrap_or_default();
        let checkout = self.syncer.map(|syncer| &syncer.checkout);
        let mut sentences = unmatched::describe(&scopes, &self.client, checkout).await;
        if !sentences.is_empty() {
            sentences.push(t!("mcp-correct-paths"));
        }
        for sentence in sentences {
            add_notice(item, &sentence);
        }
    }

    /// Adds the items that a saved one repeats or may contradict. It is saved whatever happens
    /// here, and a server of an earlier release cannot tell.
    async fn add_similar(&self, item: &mut Value) {
        let Ok(Item { id, content, .. }) = serde_json::from_value(item.clone()) else {
            return;
        };
        let call = FindSimilar {
            id: Some(id),
            body: content,
        };
        let mut similar = self.client.call(&call).await.unwrap_or_default().similar;
        similar.retain(|other| other.relation != Relation::Related);
        for other in &similar {
            let key = match other.relation {
                Relation::Contradicts => "mcp-contradicts",
                Relation::Repeats | Relation::Related => "mcp-repeats",
            };
            add_notice(item, &t!(key, title = other.title, id = other.id));
        }
        item["similar"] = json!(similar);
    }

    pub(super) async fn update_item(&self, mut args: Arguments) -> Result<Value> {
        let id = args.take_item_id()?;
        let suggestion_id = args.take("confirms");
        let request = self.client.request::<SaveItem>().with_id(&id);
        let item: Item = match self.client.send(request.with_body(&args.0)).await {
            Ok(item) => item,
            Err(error) => return waiting_item(error),
        };

        if let Some(suggestion_id) = suggestion_id {
            self.confirm(&suggestion_id, &item).await?;
        }
        let mut answer = json!(item);
        if args.0.contains_key("paths") || args.0.contains_key("requires") {
            self.check_paths(&mut answer).await;
        }
        Ok(answer)
    }

    /// Answers a suggestion about `item` by saying that the item is right as it now is.
    async fn confirm(&self, suggestion_id: &str, item: &Item) -> Result<()> {
        // The edit may have put an end to the suggestion already.
        let Some(suggestion) = self.client.suggestion(suggestion_id).await? else {
            return Ok(());
        };
        ensure!(
            suggestion.items.iter().any(|named| named.id == item.id),
            t!("mcp-other-suggestion", id = suggestion_id)
        );
        self.client.judge(suggestion, Verdict::Confirm).await?;
        Ok(())
    }

    pub(super) async fn flag_item(&self, mut args: Arguments) -> Result<Value> {
        let id = args.take_item_id()?;
        let request = self.client.request::<FlagItem>().with_id(&id);
        let entry: InboxEntry = self.client.send(request.with_body(&args.0)).await?;
        Ok(json!({ "id": id, "waiting": entry.id, "notice": t!("mcp-flagged") }))
    }

    pub(super) async fn delete_item(&self, mut args: Arguments) -> Result<Value> {
        let id = args.take_item_id()?;
        args.0.insert("deleted".into(), true.into());
        let request = self.client.request::<SaveItem>().with_id(&id);
        let deleted = self.client.send(request.with_body(&args.0)).await;
        deleted.or_else(waiting_item)
    }
}

/// Turns the refusal of a write that only waits for review into an answer. The agent has done
/// nothing wrong, and after an error it would try again.
fn waiting_item(error: anyhow::Error) -> Result<Value> {
    let conflict = Refusal::conflict_of(&error);
    let Some(held) = conflict.filter(|one| one.proposal && !one.concerns_strict_rule()) else {
        return Err(error);
    };
    let mut item = json!(held.mine);
    item["reviewed"] = false.into();
    item["waiting"] = held.id.clone().into();
    add_notice(&mut item, &t!("mcp-waiting"));
    Ok(item)
}

fn add_notice(item: &mut Value, sentence: &str) {
    item["notice"] = match item["notice"].as_str() {
        Some(earlier) => format!("{earlier} {sentence}").into(),
        None => sentence.into(),
    };
}
