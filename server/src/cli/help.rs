//! Parses the command line, and gives the commands their help from the message catalogue.
//!
//! A command's summary has the key `command-NAME`, or `command-PARENT-NAME` for a subcommand. An
//! argument's help is `command-NAME.ARGUMENT`, or else the shared `argument.ARGUMENT`.

use std::io::{self, Write};
use std::path::Path;
use std::{env, fs, process};

use anyhow::{Context, Result};
use clap::{Arg, CommandFactory, FromArgMatches, Parser};
use clap_complete::Shell;
use pathlore_core::agents::{Client, Subscription};
use pathlore_core::spelled::Spelled;
use pathlore_core::t;

use super::args::{Arguments, Command};
use super::output::Output;
use crate::CATALOGUE;

/// Parses the process's arguments. If they are wrong or ask for help, prints that and exits.
pub(super) fn parse() -> Arguments {
    if let Some(arguments) = parse_usual_hook() {
        return arguments;
    }
    if let Ok(arguments) = Arguments::try_parse() {
        return arguments;
    }

    // Looking the help up is slow, so it is done only now that something has to be printed.
    command_with_help()
        .try_get_matches()
        .and_then(|matches| Arguments::from_arg_matches(&matches))
        .unwrap_or_else(|error| exit_with(&error))
}

/// Recognises the hook calls that `setup` writes, without clap. Building the parser of every
/// command would take a good part of a hook's time.
fn parse_usual_hook() -> Option<Arguments> {
    let words: Vec<_> = env::args_os().skip(1).collect();
    let words: Option<Vec<_>> = words.iter().map(|word| word.to_str()).collect();
    let words = words?;
    let client = match *words.strip_suffix(&Subscription::SUCCEED).unwrap_or(&words) {
        ["hook"] => Client::default(),
        ["hook", "--client", name] => Client::from_spelling(name)?,
        _ => return None,
    };
    Some(Arguments {
        directory: ".".into(),
        json: false,
        command: Command::Hook { client },
    })
}

fn exit_with(error: &clap::Error) -> ! {
    // clap exits with 2, and to an agent a hook's status 2 means "deny".
    let lenient = Arguments::command().ignore_errors(true).try_get_matches();
    if lenient.is_ok_and(|matches| matches.subcommand_name() == Some("hook")) {
        let _ = error.print();
        process::exit(0);
    }

    if error.use_stderr() {
        // A program that asked for JSON gets it, wherever the parser stopped.
        let json = env::args_os()
            .take_while(|word| word != "--")
            .any(|word| word == "--json");
        let message = error.to_string();
        let message = message.trim_start_matches("error:").trim();
        Output { json }.failure("misuse", message.to_owned(), None);
    }
    error.exit()
}

pub(super) fn completions(shell: Shell) -> Result<()> {
    // The generator would panic if it wrote straight to a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command_with_help(), "pathlore", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub(super) fn man_pages(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)
        .and_then(|()| clap_mangen::generate_to(command_with_help(), folder))
        .with_context(|| t!("cannot-write", file = folder.display().to_string()))
}

fn command_with_help() -> clap::Command {
    add_help(Arguments::command(), "command")
}

/// Adds help to `command` and to all below it. The command's key is `prefix` and then its name.
fn add_help(command: clap::Command, prefix: &str) -> clap::Command {
    let key = format!("{prefix}-{}", command.get_name());
    // The program's own name is no part of its subcommands' keys.
    let subcommand_prefix = if key == "command-pathlore" {
        prefix
    } else {
        &key
    };
    command
        .about(CATALOGUE.find(&key, &[]).unwrap_or_default())
        .mut_args(|argument| add_argument_help(argument, &key))
        .mut_subcommands(|subcommand| add_help(subcommand, subcommand_prefix))
}

fn add_argument_help(argument: Arg, command_key: &str) -> Arg {
    let help = [command_key, "argument"]
        .into_iter()
        .find_map(|key| CATALOGUE.find(&format!("{key}.{}", argument.get_id()), &[]));
    argument.help(help.unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_and_argument_has_help() {
        let root = command_with_help();
        let mut commands = vec![&root];
        while let Some(command) = commands.pop() {
            commands.extend(command.get_subcommands());
            assert_ne!(command.get_about().unwrap().to_string(), "", "{command}");
            for argument in command
                .get_arguments()
                .filter(|argument| !argument.is_hide_set())
            {
                assert_ne!(
                    argument.get_help().unwrap().to_string(),
                    "",
                    "{command} {}",
                    argument.get_id()
                );
            }
        }
        root.debug_assert();
    }
}
