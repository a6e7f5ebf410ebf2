//! `hook`: reads one event of a coding agent from standard input, and prints the answer.

use std::io::{self, BufRead, Write};
use std::path::Path;
use std::process;

use anyhow::Result;
use pathlore_core::agents::Client;

use super::output::note;
use crate::agents::{hook, trial};

/// The status with which a hook denies a tool, in a client that reads no JSON.
const DENIED: i32 = 2;

/// Never fails, since no fault of Pathlore's may get in the agent's way.
pub(super) fn hook(directory: &Path, client: Client) -> Result<()> {
    let mut input = io::stdin().lock();
    let answer = if input.fill_buf().is_ok_and(trial::is_event) {
        trial::answer(client, directory).to_string()
    } else {
        hook::answer(input, client, directory, note)
    };

    if answer.starts_with('{') {
        let _ = writeln!(io::stdout(), "{answer}");
    } else if !answer.is_empty() {
        let _ = writeln!(io::stderr(), "{answer}");
        process::exit(DENIED);
    }
    Ok(())
}
