//! The site on which a repository's commits can be read.

use serde::{Deserialize, Serialize};

/// Each known host, with what comes between a repository's path and a commit's id.
const HOSTS: [(&str, &str); 5] = [
    ("github.com", "commit"),
    ("gitlab.com", "-/commit"),
    ("bitbucket.org", "commits"),
    ("codeberg.org", "commit"),
    ("git.sr.ht", "commit"),
];

/// A longer path is taken for a mistake.
const MAX_PATH_BYTES: usize = 300;

/// A repository on a known forge, as in `github.com/owner/name`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Forge(String);

impl Forge {
    /// Reads a remote's URL, in any of git's forms. The credentials in it are dropped.
    pub fn of_remote(url: &str) -> Option<Self> {
        let (authority, path) = match url.split_once("://") {
            Some((_, rest)) => rest.split_once('/')?,
            None => url.split_once(':')?,
        };
        let host_and_port = authority.rsplit('@').next()?;
        let host = host_and_port.split(':').next()?.to_ascii_lowercase();
        let path = path.trim_matches('/');
        let forge = Self(format!(
            "{host}/{}",
            path.strip_suffix(".git").unwrap_or(path)
        ));
        forge.checked()
    }

    /// Returns `None` unless this is a plain path on a known host. A request may hold anything.
    pub fn checked(self) -> Option<Self> {
        self.route().is_some().then_some(self)
    }

    /// The address of a commit's page, or `None` if `id` is no commit's hash.
    pub fn commit_url(&self, id: &str) -> Option<String> {
        let is_hash = id.len() >= 40 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
        let route = self.route()?;
        is_hash.then(|| format!("https://{}/{route}/{id}", self.0))
    }

    fn route(&self) -> Option<&'static str> {
        let (host, path) = self.0.split_once('/')?;
        let is_plain = |segment: &str| {
            let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"._-~".contains(&byte);
            !matches!(segment, "" | "." | "..") && segment.bytes().all(is_allowed)
        };
        if path.len() > MAX_PATH_BYTES || !path.contains('/') || !path.split('/').all(is_plain) {
            return None;
        }
        let (_, route) = HOSTS.iter().find(|(known, _)| *known == host)?;
        Some(route)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(remote: &str, expected: Option<&str>) {
        let id = "a".repeat(40);
        let url = Forge::of_remote(remote).and_then(|forge| forge.commit_url(&id));
        assert_eq!(url, expected.map(|start| format!("https://{start}/{id}")));
    }

    #[test]
    fn a_known_forge_is_found_in_any_form_of_remote_without_its_credentials() {
        let on_github = Some("github.com/o/r/commit");
        check("https://github.com/o/r.git", on_github);
        check("https://me:secret@GitHub.com/o/r/", on_github);
        check("git@github.com:o/r.git", on_github);
        check("ssh://git@github.com:22/o/r", on_github);
        check(
            "git@gitlab.com:g/sub/r.git",
            Some("gitlab.com/g/sub/r/-/commit"),
        );
        check(
            "https://bitbucket.org/o/r",
            Some("bitbucket.org/o/r/commits"),
        );

        check("https://github.com.example.org/o/r", None);
        check("https://github.com/o/r?token=secret", None);
        check("https://github.com/o/../r", None);
        check("/srv/git/r.git", None);
    }
}
