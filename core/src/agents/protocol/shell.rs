//! A shell command that an agent runs, and the files that it names.

/// At most this many files are taken from a shell command. One that names more is not reading them.
const MAX_NAMED_FILES: usize = 8;

/// Files are looked for in this much of a shell command. Splitting it into words can take 25 times
/// its size in memory. A patch is always read whole.
const MAX_SPLIT_COMMAND_BYTES: usize = 256 * 1024;

/// One call of an agent's shell.
#[derive(Debug, Default, PartialEq)]
pub(in crate::agents) struct ShellCommand {
    pub text: String,
    /// Where the command runs, as the client spelled it, unless that is the agent's own folder.
    pub folder: Option<String>,
    /// The same before and after the command. It is empty if the client gives none.
    pub id: String,
    /// Whether the command goes on running after its tool has returned.
    pub is_background: bool,
}

impl ShellCommand {
    /// Returns the words that could be files, following each `cd`. For example,
    /// `cd src && cat a.ts` gives `src/a.ts`.
    pub(in crate::agents) fn files(&self) -> Vec<String> {
        let command = &self.text[..self.text.floor_char_boundary(MAX_SPLIT_COMMAND_BYTES)];
        let words = shell_words::split(command).unwrap_or_default();
        let mut words = words
            .iter()
            .flat_map(|word| word.split([';', '|', '&', '<', '>']))
            .filter(|word| !word.is_empty());

        let mut folder = match &self.folder {
            Some(folder) => format!("{folder}/"),
            None => String::new(),
        };
        let mut files = Vec::new();
        while files.len() < MAX_NAMED_FILES
            && let Some(word) = words.next()
        {
            if word == "cd" {
                folder = resolve(&folder, words.next().unwrap_or_default()) + "/";
            } else if word.contains(['.', '/']) && !word.starts_with('-') {
                files.push(resolve(&folder, word));
            }
        }
        files
    }
}

/// Puts `folder`, which is empty or ends in a slash, before a relative `path`.
fn resolve(folder: &str, path: &str) -> String {
    if path.starts_with('/') {
        path.to_owned()
    } else {
        format!("{folder}{path}")
    }
}
