//! Reads what a command is given besides its arguments: files, standard input, and answers.

use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};
use pathlore_core::t;

use super::output::Output;
use crate::checkout::{Checkout, decode};
use crate::sync::JsonLines;

/// The argument that stands for standard input.
pub(super) const STDIN: &str = "-";

/// Whether a person is there to answer questions.
pub(super) fn is_interactive(out: Output) -> bool {
    !out.json && io::stdin().is_terminal() && io::stderr().is_terminal()
}

/// Reads the text of `file`, or of standard input if `file` is `-`.
pub(super) fn read_text(checkout: &Checkout, file: &Path) -> Result<String> {
    let read = || {
        if file.as_os_str() == STDIN {
            read_stdin()
        } else {
            decode(&fs::read(checkout.file(file))?)
        }
    };
    read().with_context(|| t!("cannot-read", file = file.display().to_string()))
}

/// Like [`read_text`], for a file of records.
pub(super) fn read_json_lines(checkout: &Checkout, file: &Path) -> Result<JsonLines> {
    let text = read_text(checkout, file)?;
    Ok(JsonLines::new(file.display().to_string(), text))
}

/// The value of `purge --text`. With `-` it comes from standard input, which keeps a secret out of
/// the shell's history.
pub(super) fn text_to_purge(argument: Option<String>) -> Result<Option<String>> {
    let text = match argument.as_deref() {
        Some(STDIN) => Some(read_stdin()?),
        _ => argument,
    };
    // An older server would take the white space as part of the secret.
    Ok(text.map(|text| text.trim().to_owned()))
}

fn read_stdin() -> Result<String> {
    let mut bytes = Vec::new();
    io::stdin().read_to_end(&mut bytes)?;
    decode(&bytes)
}

/// Asks until the user types one of the letters in `choices`, and returns that letter's value.
/// Returns `None` at the end of input.
pub(super) fn ask<T: Copy>(choices: &[(char, T)]) -> Result<Option<T>> {
    let letters: Vec<_> = choices.iter().map(|(key, _)| key.to_string()).collect();
    loop {
        eprint!("{} > ", letters.join("/"));
        let mut line = String::new();
        if io::stdin().read_line(&mut line)? == 0 {
            return Ok(None);
        }

        let typed = line.trim().to_lowercase();
        if let Some((_, value)) = choices.iter().find(|(key, _)| typed.starts_with(*key)) {
            return Ok(Some(*value));
        }
    }
}
