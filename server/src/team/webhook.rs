//! Posts new inbox entries to the operator's webhook.
//!
//! The database records how far each workspace has been posted, and a replica claims a workspace
//! there before it posts. So entries go out once however many replicas run, and wait through a
//! restart or an outage. Nothing is queued: a post lists what has come since the last and still
//! waits.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use pathlore_core::inbox::{ANNOUNCED_ENTRIES, announcement};
use pathlore_core::t;
use pathlore_core::time::Timestamp;
use serde_json::json;
use url::Url;

use super::Team;
use crate::platform::network;
use crate::platform::system::{blocking, now};
use crate::store::Progress;

const TIMEOUT: Duration = Duration::from_secs(10);

/// If a replica dies while it posts, another takes over after this long.
const CLAIM: Duration = Duration::from_secs(60);

/// The pause after a failure doubles from the first of these to the second.
const FIRST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(900);

pub(crate) struct Webhook {
    /// This is a credential, and is never logged.
    url: Url,
    /// The least time between two posts for one workspace.
    interval: Duration,
}

/// Why a post failed, and how long the other side asks us to wait.
struct Refusal {
    cause: String,
    retry_after: Option<Duration>,
}

impl Webhook {
    pub(crate) fn new(address: &str, interval: Duration) -> Result<Self> {
        let url = Url::parse(address).with_context(|| t!("webhook-bad-url"))?;
        ensure!(
            matches!(url.scheme(), "http" | "https"),
            t!("webhook-bad-url")
        );
        Ok(Self { url, interval })
    }

    async fn post(&self, message: String) -> Result<(), Refusal> {
        let url = self.url.clone();
        // `text` is the one field that all of Slack's look-alikes take. Some refuse any other.
        let body = json!({ "text": message }).to_string();
        let send = move || {
            let agent = network::agent(url.host_str().unwrap_or_default(), TIMEOUT);
            let request = agent.post(url.as_str()).content_type("application/json");
            request.send(body).map(|response| response.map(drop))
        };
        match blocking(send).await {
            Ok(response) if response.status().is_success() => Ok(()),
            Ok(response) => Err(Refusal {
                cause: format!("HTTP {}", response.status()),
                retry_after: network::retry_after(&response),
            }),
            Err(error) => Err(Refusal {
                cause: error.to_string().replace(self.url.as_str(), "…"),
                retry_after: None,
            }),
        }
    }
}

impl Team {
    /// Posts the news of each workspace that has any and whose turn has come.
    pub(crate) async fn announce_news(&self, webhook: &Webhook) -> Result<()> {
        let due = self
            .store
            .directory()
            .await?
            .due_for_announcement(now())
            .await?;
        let mut outcome = Ok(());
        for (id, name) in due {
            outcome = outcome.and(self.announce_workspace(webhook, &id, &name).await);
        }
        outcome
    }

    async fn announce_workspace(&self, webhook: &Webhook, id: &str, name: &str) -> Result<()> {
        let mut directory = self.store.directory().await?;
        let claim = directory.claim_announcement(id, now(), from_now(CLAIM));
        let Some(Progress { seq, failures }) = claim.await? else {
            return Ok(());
        };
        drop(directory);

        let mut reader = self.workspace(id, name).read().await?;
        let news = reader.news_since(seq, ANNOUNCED_ENTRIES).await?;
        drop(reader);
        let done = Progress {
            seq: news.seq,
            failures: 0,
        };
        if news.total == 0 {
            return self.end_turn(id, done, Duration::ZERO).await;
        }

        let site = self.address().await?.unwrap_or_default();
        let address = format!("{site}/w/{id}/inbox");
        let message = announcement(name, &address, &news.first, news.total);
        let Err(refusal) = webhook.post(message).await else {
            return self.end_turn(id, done, webhook.interval).await;
        };

        let doubled = FIRST_PAUSE.saturating_mul(2_u32.saturating_pow(failures as u32));
        let pause = doubled.max(refusal.retry_after.unwrap_or_default());
        let failed = Progress {
            seq,
            failures: failures + 1,
        };
        self.end_turn(id, failed, pause.min(LONGEST_PAUSE)).await?;
        bail!(refusal.cause)
    }

    async fn end_turn(&self, workspace: &str, progress: Progress, pause: Duration) -> Result<()> {
        let mut directory = self.store.directory().await?;
        let not_before = from_now(pause);
        Ok(directory
            .end_announcement(workspace, progress, not_before)
            .await?)
    }
}

fn from_now(duration: Duration) -> Timestamp {
    Timestamp::from_seconds(now().seconds().saturating_add_unsigned(duration.as_secs()))
}
