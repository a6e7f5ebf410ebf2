//! Credentials: browsers' sessions, and tokens for the CLI and agents.
//!
//! The database holds only a digest of each secret. The secrets are long and random, so unlike a
//! password they need no slow hash.

use pathlore_core::api::{NewToken, Token};
use pathlore_core::t;
use pathlore_core::team::{CredentialKind, label};
use pathlore_core::time::{DAY, Timestamp};

use super::accounts::check_enabled;
use super::workspaces::check_workspace_exists;
use super::{Team, lock};
use crate::platform::system::{digest, now, random_text};
use crate::service::{Failure, Result};
use crate::store::{Claim, DERIVED_ID_SEPARATOR, Directory, Holder};

/// How long a session lasts.
pub(crate) const SESSION_SECONDS: i64 = 30 * DAY;

/// A credential's last use is recorded at most this often, or each read would become a write.
const USE_INTERVAL_SECONDS: i64 = 10 * 60;

/// Begins every secret, so that a scanner for leaks can recognize one.
const SECRET_PREFIX: &str = "pathlore_";

/// Stores a new credential. Returns its description, and its secret.
///
/// `parent` is the id of the token that it is derived from, if any.
async fn issue(
    directory: &mut Directory,
    account: &str,
    request: NewToken,
    parent: Option<&str>,
) -> Result<(Token, String)> {
    let mut id = random_text::<10>();
    if let Some(parent) = parent {
        id = format!("{parent}{DERIVED_ID_SEPARATOR}{id}");
    }
    let secret = format!("{SECRET_PREFIX}{}", random_text::<40>());
    let token = Token {
        id,
        name: request.name,
        kind: request.kind,
        workspace: request.workspace,
        created: now(),
        expires: request.expires,
        used: None,
        token: None,
    };
    directory
        .add_credential(&digest(&secret), account, &token)
        .await?;
    Ok((token, secret))
}

/// Returns the new session's secret.
pub(super) async fn start_session(directory: &mut Directory, account: &str) -> Result<String> {
    let request = NewToken {
        name: String::new(),
        kind: CredentialKind::Session,
        workspace: None,
        expires: Some(Timestamp::from_seconds(now().seconds() + SESSION_SECONDS)),
    };
    let (_, secret) = issue(directory, account, request, None).await?;
    Ok(secret)
}

impl Team {
    /// Finds whose `secret` this is, and their role in `workspace`.
    ///
    /// The answer is never cached, so that a revocation takes effect at once on every replica.
    pub(crate) async fn holder(
        &self,
        secret: &str,
        workspace: Option<&str>,
    ) -> Result<Option<Holder>> {
        let claim = Claim {
            digest: digest(secret),
            workspace: workspace.unwrap_or_default().to_owned(),
        };
        self.holders.find(claim).await
    }

    /// Records that a credential was just used, unless `last_use` is recent.
    ///
    /// The write happens in the background and its errors are ignored. A request that only reads
    /// must not wait for a writer, nor fail on a full disk.
    pub(crate) fn note_use(&self, secret: &str, last_use: Option<Timestamp>) {
        let now = now();
        let is_recent = |time: Timestamp| now.seconds() - time.seconds() < USE_INTERVAL_SECONDS;
        if last_use.is_some_and(is_recent) {
            return;
        }

        // An earlier request's write may still be waiting, or may have failed.
        let digest = digest(secret);
        let mut recent_uses = lock(&self.recent_uses);
        recent_uses.retain(|_, time| is_recent(*time));
        if recent_uses.contains_key(&digest) {
            return;
        }
        recent_uses.insert(digest.clone(), now);
        drop(recent_uses);

        let store = self.store.clone();
        tokio::spawn(async move {
            let mut directory = store.change_directory().await?;
            directory.note_use(&digest, now).await?;
            directory.commit().await
        });
    }

    pub(crate) async fn tokens(&self, account: &str) -> Result<Vec<Token>> {
        Ok(self.store.directory().await?.tokens(account).await?)
    }

    /// Creates a token. Its secret is in the result, and cannot be shown again.
    pub(crate) async fn add_token(&self, account: &str, mut request: NewToken) -> Result<Token> {
        if request.kind == CredentialKind::Session {
            return Err(Failure::Invalid(t!("token-kind")));
        }
        if request.expires.is_some_and(|expires| expires <= now()) {
            return Err(Failure::Invalid(t!("token-expired-already")));
        }

        let mut directory = self.store.change_directory().await?;
        check_enabled(&mut directory, account).await?;
        if let Some(workspace) = &request.workspace {
            check_workspace_exists(&mut directory, workspace).await?;
        }
        request.name = label(&request.name)?;
        let (mut token, secret) = issue(&mut directory, account, request, None).await?;
        directory.commit().await?;

        token.token = Some(secret);
        Ok(token)
    }

    /// Creates a token that is revoked together with the one whose secret is `parent_secret`.
    ///
    /// A derived token cannot derive another, and a session cannot either.
    pub(crate) async fn derive_token(
        &self,
        account: &str,
        parent_secret: &str,
        mut request: NewToken,
    ) -> Result<Token> {
        request.name = label(&request.name)?;

        let mut directory = self.store.change_directory().await?;
        let parent = directory.token_id(&digest(parent_secret)).await?;
        let Some(parent) = parent.filter(|id| !id.contains(DERIVED_ID_SEPARATOR)) else {
            return Err(Failure::Invalid(t!("token-cannot-derive")));
        };
        let (mut token, secret) = issue(&mut directory, account, request, Some(&parent)).await?;
        directory.commit().await?;

        token.token = Some(secret);
        Ok(token)
    }

    /// Revokes one of `owner`'s tokens, or with `None`, anyone's.
    pub(crate) async fn revoke_token(&self, id: &str, owner: Option<&str>) -> Result<()> {
        let mut directory = self.store.change_directory().await?;
        if !directory.remove_token(id, owner).await? {
            return Err(Failure::Missing(t!("no-such-token", id = id)));
        }
        self.commit_access_change(directory).await
    }

    pub(crate) async fn sign_out(&self, secret: &str) -> Result<()> {
        let mut directory = self.store.change_directory().await?;
        let digest = digest(secret);
        if let Some(id) = directory.token_id(&digest).await? {
            directory.remove_token(&id, None).await?;
        } else {
            directory.remove_credential(&digest).await?;
        }
        self.commit_access_change(directory).await
    }
}
