//! Notices what could undo a checkout's setup, or keep it from teammates.

use std::collections::BTreeMap;

use pathlore_core::agents::{Client, SettingsFile};
use pathlore_core::t;

use super::{ClientConfig, NAME};

/// The folders from which a tool writes every client's settings.
const GENERATOR_FOLDERS: [&str; 2] = [".ruler", ".rulesync"];

/// A generated file says one of these in a comment near its top.
const GENERATED_WORDS: [&str; 2] = ["generated", "do not edit"];
const HEADER_LINES: usize = 5;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Risk {
    /// This script or folder seems to be where the file comes from.
    WrittenFrom(String),
    MarkedAsGenerated,
    Ignored,
    PersonalButCommitted,
    PersonalButNotIgnored,
}

impl ClientConfig<'_> {
    /// Returns a warning for each risk to the settings that `setup` has written for `clients`.
    pub(crate) fn describe_risks(&self, clients: &[Client]) -> Vec<String> {
        let mut risks: BTreeMap<Risk, Vec<&str>> = BTreeMap::new();
        for &client in clients {
            let profile = client.profile();
            let mut files = profile.hook_settings.files.at(self.level).to_vec();
            for mcp in profile.mcp_settings {
                files.extend(mcp.files.at(self.level));
            }
            for file in files {
                if let Some((risk, path)) = self.risk_to(client, file) {
                    risks.entry(risk).or_default().push(path);
                }
            }
        }

        let mut warnings = Vec::new();
        for (risk, mut paths) in risks {
            paths.sort_unstable();
            paths.dedup();
            let files = paths.join(", ");
            warnings.push(match risk {
                Risk::WrittenFrom(source) => {
                    t!("setup-written-from", files = files, source = source)
                }
                Risk::MarkedAsGenerated => t!("setup-generated", files = files),
                Risk::Ignored => t!("setup-ignored", files = files),
                Risk::PersonalButCommitted => t!("setup-personal-committed", files = files),
                Risk::PersonalButNotIgnored => t!("setup-personal-unignored", files = files),
            });
        }
        warnings
    }

    fn risk_to(&self, client: Client, file: SettingsFile) -> Option<(Risk, &'static str)> {
        match file {
            SettingsFile::InHome(_) => None,
            SettingsFile::Personal(path) => {
                let main = self.checkout.main();
                if main.tracks(path) {
                    Some((Risk::PersonalButCommitted, path))
                } else if !main.ignores(path)
                    && main.git()?.is_installed()
                    && !self.is_new(client, file)
                {
                    Some((Risk::PersonalButNotIgnored, path))
                } else {
                    None
                }
            }
            SettingsFile::InCheckout(path) => {
                let risk = if let Some(source) = self.source_of(path) {
                    Risk::WrittenFrom(source)
                } else if is_marked_as_generated(&self.read(client, file).unwrap_or_default()) {
                    Risk::MarkedAsGenerated
                } else if self.checkout.ignores(path) {
                    Risk::Ignored
                } else {
                    return None;
                };
                Some((risk, path))
            }
        }
    }

    /// After a dry run, a personal file has neither Pathlore's hooks nor its line in git's list.
    fn is_new(&self, client: Client, file: SettingsFile) -> bool {
        self.hook_commands_in(client, file).is_empty()
    }

    fn source_of(&self, path: &str) -> Option<String> {
        // No generator touches a file that is named after Pathlore.
        if path.contains(NAME) {
            return None;
        }
        let root = self.checkout.root();
        match GENERATOR_FOLDERS
            .iter()
            .find(|name| root.join(name).is_dir())
        {
            Some(folder) => Some(format!("{folder}/")),
            None => self.checkout.script_with(path),
        }
    }
}

fn is_marked_as_generated(text: &str) -> bool {
    text.lines().take(HEADER_LINES).any(|line| {
        let line = line.trim_start().to_lowercase();
        let is_comment =
            line.starts_with(['#', '/']) || line.starts_with("\"//") || line.contains("comment\"");
        is_comment
            && !line.contains(NAME)
            && GENERATED_WORDS.iter().any(|words| line.contains(words))
    })
}
