//! Finds the `pathlore` program, and recognises the commands that start it.

use std::env;
use std::path::{self, PathBuf};

use pathlore_core::agents::Subscription;

/// The name of the program, and of its server in a client's MCP settings.
pub(super) const NAME: &str = "pathlore";

/// Returns the file that a shell would run for `program`, which is a name or an absolute path.
pub(crate) fn find_program(program: &str) -> Option<PathBuf> {
    let stem = program.trim_end_matches(".exe");
    let name = format!("{stem}{}", env::consts::EXE_SUFFIX);

    if stem.contains(path::is_separator) {
        // A relative path would lead into the checkout.
        return Some(PathBuf::from(name)).filter(|file| file.is_absolute() && file.is_file());
    }
    let search_path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&search_path)
        .map(|folder| folder.join(&name))
        .find(|file| file.is_absolute() && file.is_file())
}

/// Returns how a client can start this program. Teammates share the settings files, so this is the
/// bare name whenever that is on the `PATH`.
pub(super) fn own_program() -> String {
    if find_program(NAME).is_none()
        && let Ok(executable) = env::current_exe()
    {
        return executable.to_string_lossy().into_owned();
    }
    NAME.to_owned()
}

/// A command that runs `pathlore hook`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct HookCommand {
    /// As the command spells it, such as `/opt/pathlore`.
    pub program: String,
    /// The program's own arguments, without any `; exit 0` or `&& other` that follows them.
    pub arguments: Vec<String>,
    /// Whether the user has added to it, as in `pathlore hook; notify-send done`.
    pub has_additions: bool,
}

impl HookCommand {
    /// Returns `None` for a shell command that does not begin with `pathlore hook`.
    pub(crate) fn parse(command: &str) -> Option<Self> {
        Self::from_words(&shell_words::split(command).ok()?)
    }

    pub(super) fn from_words(words: &[String]) -> Option<Self> {
        let (program, rest) = words.split_first()?;
        let mut arguments = Vec::new();
        for word in rest {
            if word.contains(['|', '&', '<', '>']) {
                break;
            }
            let Some((last, _)) = word.split_once(';') else {
                arguments.push(word.clone());
                continue;
            };
            if !last.is_empty() {
                arguments.push(last.to_owned());
            }
            break;
        }

        let name = program.rsplit(['/', '\\']).next()?.trim_end_matches(".exe");
        let is_hook = name == NAME && arguments.first()? == "hook";
        let tail = rest.concat();
        let tail = tail.strip_prefix(&arguments.concat()).unwrap_or(&tail);
        is_hook.then(|| Self {
            program: program.clone(),
            has_additions: !tail.is_empty() && tail != Subscription::SUCCEED.concat(),
            arguments,
        })
    }
}
