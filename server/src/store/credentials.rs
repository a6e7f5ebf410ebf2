//! Stores sessions and tokens, which are both *credentials*, and counts attempts at passwords.
//!
//! A credential is found by the digest of its secret. The secret itself is never stored.

use pathlore_core::api::Token;
use pathlore_core::item::Author;
use pathlore_core::spelled::Spelled;
use pathlore_core::team::{Caller, Role};
use pathlore_core::time::Timestamp;
use sqlx::any::AnyRow;
use sqlx::{AssertSqlSafe, Row};

use super::connection::{Columns, without_nul};
use super::{Directory, Position, Result, query};

/// The most claims that one query checks.
pub(crate) const MAX_CLAIMS: usize = 64;

/// What a request presents: a credential, and the workspace that it wants to open.
#[derive(Clone, Default)]
pub(crate) struct Claim {
    pub digest: String,
    /// Empty for a route outside any workspace.
    pub workspace: String,
}

/// The id of a derived token is that of its parent, then this, and then a part of its own. No other
/// id has this character.
pub(crate) const DERIVED_ID_SEPARATOR: char = '-';

/// Who holds a credential, with all else that the access check needs, so that it takes one query.
#[derive(Clone)]
pub(crate) struct Holder {
    pub caller: Caller,
    /// The credential's id, or for a derived token, its parent's.
    pub root_id: String,
    /// When the credential was last used.
    pub used: Option<Timestamp>,
    /// The role that the account was granted in the workspace that was asked about.
    pub granted: Option<Role>,
    /// Missing if there is no such workspace.
    pub workspace_name: Option<String>,
    /// The head of that workspace's log, if it was read together with the credential.
    pub head: Option<Position>,
}

impl Directory {
    /// The holder for each of `claims`, or `None` if the credential is unknown or has expired, or
    /// its account is disabled.
    pub(crate) async fn holders(
        &mut self,
        claims: &[Claim],
        now: Timestamp,
    ) -> Result<Vec<Option<Holder>>> {
        // The list is padded with empty claims, so that few different statements are prepared.
        let padded_length = claims.len().next_power_of_two();
        let tuples: Vec<_> = (1..=padded_length)
            .map(|number| format!("(${}, ${})", 2 * number, 2 * number + 1))
            .collect();
        let sql = format!(
            "WITH claims (digest, workspace) AS (VALUES {}) \
             SELECT accounts.id, accounts.name, administrator, \
             kind, credentials.name, credentials.workspace, expires, used, \
             (SELECT role FROM members \
              WHERE members.workspace = claims.workspace AND members.account = accounts.id), \
             workspaces.name, epoch, head, claims.digest, claims.workspace, credentials.id \
             FROM claims CROSS JOIN credentials CROSS JOIN accounts \
             LEFT JOIN workspaces ON workspaces.id = claims.workspace \
             WHERE credentials.digest = claims.digest AND accounts.id = credentials.account \
             AND disabled = 0 AND (expires IS NULL OR expires > $1)",
            tuples.join(", ")
        );
        let mut query = query(AssertSqlSafe(sql)).bind(now);
        let padding = Claim::default();
        for position in 0..padded_length {
            let claim = claims.get(position).unwrap_or(&padding);
            query = query.bind(&claim.digest).bind(&claim.workspace);
        }

        let read = |row: &AnyRow| {
            let caller = Caller {
                account: Author {
                    id: row.try_get(0)?,
                    name: row.try_get(1)?,
                },
                is_administrator: row.flag(2)?,
                kind: row.choice(3)?.unwrap_or_default(),
                label: row.try_get(4)?,
                confined_to: row.try_get(5)?,
                expires: row.time(6)?,
            };
            let epoch: Option<String> = row.try_get(10)?;
            let seq: Option<i64> = row.try_get(11)?;
            let mut root_id: String = row.try_get(14)?;
            if let Some(separator) = root_id.find(DERIVED_ID_SEPARATOR) {
                root_id.truncate(separator);
            }
            let holder = Holder {
                caller,
                root_id,
                used: row.time(7)?,
                granted: row.choice(8)?,
                workspace_name: row.try_get(9)?,
                head: epoch.zip(seq).map(|(epoch, seq)| Position { epoch, seq }),
            };
            let claim = Claim {
                digest: row.try_get(12)?,
                workspace: row.try_get(13)?,
            };
            Ok((claim, holder))
        };
        let found = self.rows(query, read).await?;

        let holder_for = |claim: &Claim| {
            // The database has the workspace's id as it was bound.
            let workspace = without_nul(claim.workspace.clone());
            let (_, holder) = found
                .iter()
                .find(|(other, _)| other.digest == claim.digest && other.workspace == workspace)?;
            Some(holder.clone())
        };
        Ok(claims.iter().map(holder_for).collect())
    }

    /// The account's tokens, newest first, with those that have expired.
    pub(crate) async fn tokens(&mut self, account: &str) -> Result<Vec<Token>> {
        let sql = "SELECT id, name, kind, workspace, created, expires, used FROM credentials \
                   WHERE account = $1 AND kind <> 'session' ORDER BY created DESC, id";
        let token = |row: &AnyRow| {
            Ok(Token {
                id: row.try_get(0)?,
                name: row.try_get(1)?,
                kind: row.choice(2)?.unwrap_or_default(),
                workspace: row.try_get(3)?,
                created: row.time(4)?.unwrap_or_default(),
                expires: row.time(5)?,
                used: row.time(6)?,
                token: None,
            })
        };
        self.rows(query(sql).bind(account), token).await
    }

    /// The id of the token with this digest. Returns `None` for a session.
    pub(crate) async fn token_id(&mut self, digest: &str) -> Result<Option<String>> {
        let sql = "SELECT id FROM credentials WHERE digest = $1 AND kind <> 'session'";
        let id = |row: &AnyRow| Ok(row.try_get(0)?);
        self.optional_row(query(sql).bind(digest), id).await
    }

    /// Adds a session or a token, and removes everyone's expired sessions and derived tokens.
    pub(crate) async fn add_credential(
        &mut self,
        digest: &str,
        account: &str,
        token: &Token,
    ) -> Result<()> {
        let sql = "DELETE FROM credentials \
                   WHERE (kind = 'session' OR id LIKE $2) AND expires <= $1";
        let derived = format!("%{DERIVED_ID_SEPARATOR}%");
        self.execute(query(sql).bind(token.created).bind(derived))
            .await?;

        let sql = "INSERT INTO credentials \
                   (digest, id, account, kind, name, workspace, created, expires) \
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8)";
        let insert = query(sql)
            .bind(digest)
            .bind(&token.id)
            .bind(account)
            .bind(token.kind.as_str())
            .bind(&token.name)
            .bind(token.workspace.as_ref())
            .bind(token.created)
            .bind(token.expires);
        self.execute(insert).await?;
        Ok(())
    }

    /// Records when a credential was last used.
    pub(crate) async fn note_use(&mut self, digest: &str, now: Timestamp) -> Result<()> {
        let sql = "UPDATE credentials SET used = $2 WHERE digest = $1";
        self.execute(query(sql).bind(digest).bind(now)).await?;
        Ok(())
    }

    pub(crate) async fn remove_credential(&mut self, digest: &str) -> Result<()> {
        let sql = "DELETE FROM credentials WHERE digest = $1";
        self.execute(query(sql).bind(digest)).await?;
        Ok(())
    }

    /// Removes a token of `owner`, or of anyone if that is `None`, and the tokens that were derived
    /// from it. Returns whether there was one.
    pub(crate) async fn remove_token(&mut self, id: &str, owner: Option<&str>) -> Result<bool> {
        let sql = "DELETE FROM credentials WHERE (id = $1 OR SUBSTR(id, 1, LENGTH($3)) = $3) \
                   AND account = COALESCE($2, account)";
        let derived = format!("{id}{DERIVED_ID_SEPARATOR}");
        Ok(self
            .execute(query(sql).bind(id).bind(owner).bind(derived))
            .await?
            > 0)
    }

    /// Removes the account's sessions, apart from the one with the digest `except`.
    pub(crate) async fn remove_sessions(&mut self, account: &str, except: &str) -> Result<()> {
        let sql = "DELETE FROM credentials \
                   WHERE account = $1 AND kind = 'session' AND digest <> $2";
        self.execute(query(sql).bind(account).bind(except)).await?;
        Ok(())
    }

    pub(crate) async fn remove_all_credentials(&mut self, account: &str) -> Result<()> {
        let sql = "DELETE FROM credentials WHERE account = $1";
        self.execute(query(sql).bind(account)).await?;
        Ok(())
    }

    /// Resets the counts whose first attempt was at `time` or earlier.
    pub(crate) async fn forget_attempts_before(&mut self, time: Timestamp) -> Result<()> {
        let sql = "DELETE FROM attempts WHERE since <= $1";
        self.execute(query(sql).bind(time)).await?;
        Ok(())
    }

    /// Adds `more`, which may be negative, to the attempts under `key`. Returns the new count, and
    /// the time of its first attempt.
    pub(crate) async fn count_attempts(
        &mut self,
        key: &str,
        more: i64,
        now: Timestamp,
    ) -> Result<(i64, Timestamp)> {
        let sql = "INSERT INTO attempts (key, since, tries) VALUES ($1, $2, $3) \
                   ON CONFLICT (key) DO UPDATE SET tries = attempts.tries + $3 \
                   RETURNING tries, since";
        let query = query(sql).bind(key).bind(now).bind(more);
        let read = |row: &AnyRow| Ok((row.try_get(0)?, row.time(1)?.unwrap_or(now)));
        self.row(query, read).await
    }
}
