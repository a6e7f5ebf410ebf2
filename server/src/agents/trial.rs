//! The event with which `doctor` tries a hook's command. It is answered before anything is
//! recorded, so it leaves no trace.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Result, ensure};
use pathlore_core::agents::Client;
use pathlore_core::spelled::Spelled;
use pathlore_core::t;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use super::client_config::{HookCommand, find_program};
use crate::checkout::{Checkout, Home};

/// A version that does not know this event ignores it.
const EVENT: &[u8] = br#"{"hook_event_name":"PathloreTrial"}"#;

/// Clients wait this long for a hook.
const TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) fn is_event(input: &[u8]) -> bool {
    input == EVENT
}

/// Says for which client the hook would answer in `folder`, and from which workspace.
pub(crate) fn answer(client: Client, folder: &Path) -> Value {
    let home = Checkout::find(folder).and_then(|checkout| Home::expected_by(&checkout));
    let snapshot = home.ok().flatten().map(|home| home.snapshot_files().0);
    json!({ "client": client, "snapshot": snapshot.as_deref().map(Path::to_string_lossy) })
}

/// Sends the event through `command`, and fails unless that answers as this program would. Returns
/// false if the command was not run.
pub(super) async fn send(command: &HookCommand, client: Client, folder: &Path) -> Result<bool> {
    let Some(program) = trusted_program(&command.program) else {
        return Ok(false);
    };
    let output = tokio::time::timeout(TIMEOUT, run(&program, &command.arguments, folder)).await;
    let answered = match output {
        Ok(Ok(output)) => serde_json::from_slice(&output).unwrap_or_default(),
        Ok(Err(_)) | Err(_) => Value::Null,
    };
    ensure!(
        answered == answer(client, folder),
        t!(
            "doctor-trial-failed",
            command = format!("{} {}", program.display(), command.arguments.join(" ")),
            name = client.as_str()
        )
    );
    Ok(true)
}

/// Finds `program` if it is the `pathlore` on the user's `PATH`, or the one that is running. No
/// other is run, and no shell, since a command comes from the checkout, which is not trusted.
fn trusted_program(program: &str) -> Option<PathBuf> {
    let file = find_program(program)?;
    let own = [find_program("pathlore"), env::current_exe().ok()];
    own.into_iter().flatten().find(|own| *own == file)
}

async fn run(program: &Path, arguments: &[String], folder: &Path) -> Result<Vec<u8>> {
    let mut child = Command::new(program)
        .args(arguments)
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .spawn()?;
    let mut input = child.stdin.take().expect("stdin is piped");
    input.write_all(EVENT).await?;
    drop(input);

    let output = child.wait_with_output().await?;
    ensure!(output.status.success(), output.status);
    Ok(output.stdout)
}
