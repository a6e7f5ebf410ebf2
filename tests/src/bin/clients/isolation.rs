//! Keeps a client from the network, and ends whatever it leaves running.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use pathlore_tests::Outcome;

/// When the first process of a PID namespace ends, the kernel ends all the others.
const OWN_PROCESSES: [&str; 4] = ["--pid", "--fork", "--kill-child", "--mount-proc"];

/// The shell stays as the first process, since it collects the orphans that end.
const FIRST_PROCESS: &str = r#"ip link set lo up && "$@"; exit"#;

pub(crate) struct Isolation {
    flags: &'static str,
}

impl Isolation {
    /// Finds a way to make namespaces: as root, or else as root of a new user namespace.
    pub(crate) fn find() -> Result<Self, String> {
        let mut causes = String::new();
        for flags in ["-n", "-rn"] {
            let isolation = Self { flags };
            let cause = match isolation.command().arg("true").output() {
                Ok(output) if output.status.success() => return Ok(isolation),
                Ok(output) => String::from_utf8_lossy(&output.stderr).into_owned(),
                Err(error) => error.to_string(),
            };
            causes += &format!("\n  unshare {flags}: {}", cause.trim());
        }
        Err(format!(
            "No client was run, because no namespace could be made to keep it off the network. \
             Run this as root, or allow user namespaces.{causes}"
        ))
    }

    /// Runs this program in new namespaces, where a `Project` uses the binary `pathlore`.
    pub(crate) fn run_self(&self, arguments: &[OsString], pathlore: &Path) -> Outcome {
        let mut command = self.command();
        command
            .arg(env::current_exe().unwrap())
            .args(arguments)
            .env("PATHLORE_TEST_BINARY", pathlore);
        Outcome::of(&mut command)
    }

    fn command(&self) -> Command {
        let mut command = Command::new("unshare");
        command
            .arg(self.flags)
            .args(OWN_PROCESSES)
            .args(["sh", "-c", FIRST_PROCESS, "sh"])
            .stdin(Stdio::null())
            .env_clear()
            // This only serves to find git and Node. A client gets a `PATH` of its own.
            .env("PATH", env::var_os("PATH").unwrap_or_default());
        command
    }
}

/// Fails unless loopback is the only interface that this process can use.
pub(crate) fn confirm() -> Result<(), String> {
    let links =
        Outcome::of(Command::new("ip").args(["-oneline", "link", "show", "up"])).succeeded();
    let is_loopback = |line: &str| line.contains("LOOPBACK");
    let first_process = fs::read_to_string("/proc/1/cmdline").unwrap_or_default();
    if links.lines().all(is_loopback) && first_process.contains(FIRST_PROCESS) {
        return Ok(());
    }
    Err("No client was run, because this process is not in a namespace of its own.".into())
}
