//! One-time links, which set up a new server, invite someone to a workspace, or reset a password.
//!
//! There is no open sign-up: a link is how a stranger gets an account.

use pathlore_core::api::{Invitation, Join, Offer};
use pathlore_core::t;
use pathlore_core::team::{Password, Purpose, Role};
use pathlore_core::time::{DAY, Timestamp};

use super::accounts::{check_enabled, load_account, new_account};
use super::credentials::start_session;
use super::workspaces::{check_workspace_exists, granted_role};
use super::{Team, passwords};
use crate::platform::system::{digest, now, random_text};
use crate::service::{Failure, Result};
use crate::store::{Directory, Link, StoredAccount};

/// How long a link stays valid.
fn lifetime_seconds(purpose: Purpose) -> i64 {
    match purpose {
        Purpose::Invitation => 7 * DAY,
        Purpose::Setup | Purpose::Reset => DAY,
    }
}

/// Stores a link, and returns its URL from the server's root: `/join#SECRET`. A browser does not
/// send what follows `#`, so no proxy logs the secret.
async fn issue(directory: &mut Directory, link: Link) -> Result<String> {
    let secret = random_text::<40>();
    let id = random_text::<10>();
    let expires = Timestamp::from_seconds(now().seconds() + lifetime_seconds(link.purpose));
    directory
        .add_link(&digest(&secret), &id, &link, expires)
        .await?;
    Ok(format!("/join#{secret}"))
}

async fn load_link(directory: &mut Directory, secret: &str) -> Result<Link> {
    let link = directory.link(&digest(secret.trim()), now()).await?;
    link.ok_or(Failure::LinkGone)
}

/// Loads a link and removes it. If the transaction is rolled back, the link can be used again.
pub(super) async fn consume(directory: &mut Directory, secret: &str) -> Result<Link> {
    let link = load_link(directory, secret).await?;
    directory.remove_link(&digest(secret.trim())).await?;
    Ok(link)
}

/// Stores `account`, with whatever `link` grants it.
pub(super) async fn redeem(
    directory: &mut Directory,
    link: Link,
    mut account: StoredAccount,
) -> Result<()> {
    if link.purpose == Purpose::Setup {
        account.administrator = true;
    }

    // Whoever made a reset necessary may have made tokens too. But if nobody could ever sign in to
    // the account, its tokens came from the server's operator, and they stay.
    let stored = directory.account(&account.id).await?;
    let could_sign_in = stored.is_some_and(|old| old.password.is_some() || old.identity.is_some());
    if link.purpose == Purpose::Reset && could_sign_in {
        directory.remove_all_credentials(&account.id).await?;
    }
    directory.put_account(&account).await?;

    if let Some((workspace, offered_role)) = link.seat {
        let current_role = granted_role(directory, &workspace, &account.id).await?;
        // An invitation never lowers a role.
        let role = current_role.max(Some(offered_role));
        directory.put_role(&workspace, &account.id, role).await?;
    }
    Ok(())
}

impl Team {
    /// Makes a link that creates the first administrator. Returns `None` once there is one.
    pub(crate) async fn setup_link(&self) -> Result<Option<String>> {
        let mut directory = self.store.change_directory().await?;
        if directory.has_administrator().await? {
            return Ok(None);
        }

        let link = Link {
            purpose: Purpose::Setup,
            ..Link::default()
        };
        let url = issue(&mut directory, link).await?;
        directory.commit().await?;
        Ok(Some(url))
    }

    /// Makes a link that gives `role` in `workspace`. `issuer` is the account that asks for it.
    pub(crate) async fn invite(
        &self,
        workspace: &str,
        role: Role,
        issuer: Option<String>,
    ) -> Result<String> {
        let mut directory = self.store.change_directory().await?;
        check_workspace_exists(&mut directory, workspace).await?;

        let link = Link {
            purpose: Purpose::Invitation,
            issuer,
            account: None,
            seat: Some((workspace.into(), role)),
        };
        let url = issue(&mut directory, link).await?;
        self.commit_access_change(directory).await?;
        Ok(url)
    }

    /// The invitations that can still be used.
    pub(crate) async fn invitations(&self, workspace: &str) -> Result<Vec<Invitation>> {
        let mut directory = self.store.directory().await?;
        Ok(directory.invitations(workspace, now()).await?)
    }

    pub(crate) async fn withdraw_invitation(&self, workspace: &str, id: &str) -> Result<()> {
        let mut directory = self.store.change_directory().await?;
        if !directory.remove_invitation(workspace, id).await? {
            return Err(Failure::Missing(t!("no-such-invitation")));
        }
        directory.commit().await?;
        Ok(())
    }

    /// Makes a link that sets the account's password. Earlier such links stop working.
    pub(crate) async fn reset_link(&self, account: &str, issuer: Option<String>) -> Result<String> {
        let mut directory = self.store.change_directory().await?;
        check_enabled(&mut directory, account).await?;
        directory.remove_resets(account).await?;

        let link = Link {
            purpose: Purpose::Reset,
            issuer,
            account: Some(account.to_owned()),
            seat: None,
        };
        let url = issue(&mut directory, link).await?;
        self.commit_access_change(directory).await?;
        Ok(url)
    }

    /// Describes what a link would do, without using it.
    pub(crate) async fn offer(&self, secret: &str) -> Result<Offer> {
        let mut directory = self.store.directory().await?;
        let link = load_link(&mut directory, secret).await?;
        let (workspace, role) = link.seat.unzip();
        let name = if let Some(id) = &link.account {
            let account = load_account(&mut directory, id).await?;
            Some(account.name.as_str().to_owned())
        } else if let Some(id) = &workspace {
            directory.workspace_name(id).await?
        } else {
            None
        };

        Ok(Offer {
            purpose: link.purpose,
            name,
            workspace,
            role,
        })
    }

    /// Uses a link. `signed_in` is the caller's account, if they have a session.
    ///
    /// Returns a new session's secret, or `None` if that account accepted an invitation.
    pub(crate) async fn join(&self, join: Join, signed_in: Option<&str>) -> Result<Option<String>> {
        // Check the link first, so that a stranger cannot make the server hash passwords.
        let purpose = self.offer(&join.link).await?.purpose;
        if let Some(account) = signed_in
            && purpose == Purpose::Invitation
            && join.password.is_none()
        {
            self.accept_invitation(&join.link, account).await?;
            return Ok(None);
        }
        let session = self.join_with_password(join).await?;
        Ok(Some(session))
    }

    async fn accept_invitation(&self, secret: &str, account_id: &str) -> Result<()> {
        let mut directory = self.store.change_directory().await?;
        let link = consume(&mut directory, secret).await?;
        let account = load_account(&mut directory, account_id).await?;
        redeem(&mut directory, link, account).await?;
        self.commit_access_change(directory).await
    }

    /// Creates an account, or resets the one that the link names. Returns a new session's secret.
    async fn join_with_password(&self, join: Join) -> Result<String> {
        // Hashing is slow, so it comes before the transaction.
        let password = Password::new(&join.password.unwrap_or_default())?;
        let password_hash = passwords::hash(password).await;

        let mut directory = self.store.change_directory().await?;
        let link = consume(&mut directory, &join.link).await?;
        let mut account = match &link.account {
            Some(id) => load_account(&mut directory, id).await?,
            None => new_account(&mut directory, join.name.parse()?).await?,
        };
        account.password = Some(password_hash);
        // Whoever made a reset necessary may have connected an identity of their own.
        account.identity = None;

        let account_id = account.id.clone();
        redeem(&mut directory, link, account).await?;
        let session = start_session(&mut directory, &account_id).await?;
        self.commit_access_change(directory).await?;
        Ok(session)
    }
}
