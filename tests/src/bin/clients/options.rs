//! The command line.

use std::ffi::OsString;
use std::path::{self, PathBuf};

use crate::clients::{self, Client};
use crate::launch::{self, Launch};
use crate::relay;

#[derive(Default)]
pub(crate) struct Options {
    /// The folder that holds the clients' `node_modules`.
    pub installed: PathBuf,
    pub pathlore: PathBuf,
    pub keep: Option<PathBuf>,
    pub jobs: usize,
    /// This process is one run, which another has started in a namespace.
    pub is_inside: bool,
    clients: Vec<&'static Client>,
    launches: Vec<&'static Launch>,
    names_relay: bool,
}

pub(crate) fn usage() -> String {
    let mut text = String::from(
        "\
usage: scripts/test-clients [CLIENT...] [LAUNCH...] [relay] [OPTION...]

  relay             follow one statement from Claude Code, through the inbox, to a teammate's Codex
  --pathlore FILE   the binary to test, in place of the one that is built
  --keep FOLDER     keep each run's transcript, the model's requests and the client's output
  --jobs COUNT      how many runs go at once (2)

Clients:",
    );
    for client in clients::ALL {
        text += &format!("\n  {:<19}{}", client.name, client.title);
    }
    text += "\n\nLaunches:";
    for launch in launch::ALL {
        text += &format!("\n  {:<19}{}", launch.name, launch.description);
    }
    text
}

impl Options {
    pub(crate) fn parse(arguments: Vec<String>) -> Result<Self, String> {
        let mut options = Self {
            jobs: 2,
            ..Self::default()
        };
        let mut arguments = arguments.into_iter();
        while let Some(argument) = arguments.next() {
            let mut value = || arguments.next().ok_or(format!("{argument} needs a value"));
            match argument.as_str() {
                "--installed" => options.installed = absolute(value()?)?,
                "--pathlore" => options.pathlore = absolute(value()?)?,
                "--keep" => options.keep = Some(absolute(value()?)?),
                "--jobs" => options.jobs = value()?.parse().unwrap_or(0),
                "--inside" => options.is_inside = true,
                relay::NAME => options.names_relay = true,
                name => options.choose(name)?,
            }
        }
        if options.jobs == 0 {
            return Err("--jobs needs a number above 0".into());
        }
        if !options.pathlore.is_file() {
            return Err(format!("--pathlore {:?} is not a file", options.pathlore));
        }
        Ok(options)
    }

    fn choose(&mut self, name: &str) -> Result<(), String> {
        if let Some(client) = clients::ALL.iter().find(|client| client.name == name) {
            self.clients.push(client);
        } else if let Some(launch) = launch::ALL.iter().find(|launch| launch.name == name) {
            self.launches.push(launch);
        } else {
            return Err(format!(
                "{name} is no client, launch or option\n\n{}",
                usage()
            ));
        }
        Ok(())
    }

    fn names_runs(&self) -> bool {
        !self.clients.is_empty() || !self.launches.is_empty()
    }

    pub(crate) fn has_relay(&self) -> bool {
        self.names_relay || !self.names_runs()
    }

    /// The chosen clients, each with each of the chosen launches.
    pub(crate) fn runs(&self) -> Vec<(&'static Client, &'static Launch)> {
        if self.names_relay && !self.names_runs() {
            return Vec::new();
        }
        let clients = if self.clients.is_empty() {
            clients::ALL
        } else {
            &self.clients[..]
        };
        let mut runs = Vec::new();
        for &client in clients {
            for launch in launch::ALL {
                let is_chosen = if self.launches.is_empty() {
                    client.launches.is_empty() || client.launches.contains(&launch.name)
                } else {
                    self.launches.iter().any(|named| named.name == launch.name)
                };
                if is_chosen {
                    runs.push((client, launch));
                }
            }
        }
        runs
    }

    /// The command line of the process that plays the one run that `names` choose.
    pub(crate) fn arguments_for(&self, names: &[&str]) -> Vec<OsString> {
        let mut arguments = vec!["--inside".into()];
        arguments.extend(names.iter().map(OsString::from));
        for (option, path) in [
            ("--installed", Some(&self.installed)),
            ("--pathlore", Some(&self.pathlore)),
            ("--keep", self.keep.as_ref()),
        ] {
            if let Some(path) = path {
                arguments.push(option.into());
                arguments.push(path.into());
            }
        }
        arguments
    }
}

fn absolute(path: String) -> Result<PathBuf, String> {
    path::absolute(&path).map_err(|error| format!("{path:?}: {error}"))
}
