//! Gives the commands their help from the message catalogue.
//!
//! A command's summary is `command-NAME`. An argument's is `command-NAME.ARGUMENT`, or else `argument.ARGUMENT`.

use clap::{Arg, Command, CommandFactory, FromArgMatches, Parser};

use super::args::Arguments;
use crate::CATALOGUE;

/// The help is looked up only when something has to be printed, since a hook cannot spare the time.
pub(super) fn parse() -> Arguments {
    Arguments::try_parse().unwrap_or_else(|_| {
        let matches = described(Arguments::command()).try_get_matches();
        matches.and_then(|matches| Arguments::from_arg_matches(&matches)).unwrap_or_else(|error| {
            let lenient = Arguments::command().ignore_errors(true).try_get_matches();
            // To an agent, a hook's status 2 means "deny".
            if lenient.is_ok_and(|matches| matches.subcommand_name() == Some("hook")) {
                let _ = error.print();
                std::process::exit(0);
            }
            error.exit()
        })
    })
}

fn described(command: Command) -> Command {
    let key = format!("command-{}", command.get_name());
    let with_help = |argument: Arg| {
        let help = [key.as_str(), "argument"]
            .into_iter()
            .find_map(|owner| CATALOGUE.find(&format!("{owner}.{}", argument.get_id()), &[]));
        argument.help(help.unwrap_or_default())
    };
    command
        .about(CATALOGUE.find(&key, &[]).unwrap_or_default())
        .mut_args(with_help)
        .mut_subcommands(described)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_and_argument_has_help() {
        let root = described(Arguments::command());
        for command in root.get_subcommands().chain([&root]) {
            assert_ne!(command.get_about().unwrap().to_string(), "", "{command}");
            for argument in command.get_arguments().filter(|argument| !argument.is_hide_set()) {
                assert_ne!(argument.get_help().unwrap().to_string(), "", "{command} {}", argument.get_id());
            }
        }
        root.debug_assert();
    }
}
