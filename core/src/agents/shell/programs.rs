//! What common programs do to the working tree. One that is not listed here may do anything.

use super::syntax::Word;

/// Programs whose arguments are files, even if they have no extension.
const VIEWERS: &str = "bat cat head less more nl tail";

/// Other programs and keywords that write no file.
const READERS: &str = "[ [[ ag basename cmp column comm cut date df diff dirname done du echo \
    egrep esac exit export false fgrep fi file for grep id jq kill ls md5sum mkdir od printenv \
    printf ps pwd read readlink realpath rg seq set sha256sum sleep stat tac test tr tree true \
    type uname uniq unset wait wc which whoami }";

/// Test runners, linters and formatters. What they write is not the agent's work, and they can run
/// for so long that a person saves a file meanwhile.
const CHECKERS: &str = "biome black clang-format dprint eslint gofmt gofumpt goimports isort jest \
    mocha mypy oxfmt oxlint prettier pyright pytest rspec rubocop ruff rustfmt shellcheck shfmt \
    stylelint tsc vitest";

/// Programs that run a task by name, and the names of the tasks that run [`CHECKERS`].
const TASK_RUNNERS: &str = "bun cargo deno dotnet go gradle gradlew just make mvn npm pnpm turbo \
    yarn";
const CHECKING_TASKS: &str = "check clippy fmt format lint nextest test typecheck vet";

/// Programs and keywords that run the rest of their words as a command.
const WRAPPERS: &str = "! { bunx command do elif else env exec if nice nohup npx sudo then time \
    timeout until uvx while";
const TWO_WORD_WRAPPERS: [[&str; 2]; 7] = [
    ["bundle", "exec"],
    ["npm", "exec"],
    ["pnpm", "exec"],
    ["poetry", "run"],
    ["python", "-m"],
    ["python3", "-m"],
    ["uv", "run"],
];

/// Commands of git that leave the files in the working tree as they are.
const GIT_READERS: &str = "add blame branch cat-file check-ignore config describe diff diff-tree \
    fetch for-each-ref gc grep init log ls-files ls-remote ls-tree merge-base notes push reflog \
    remote rev-list rev-parse shortlog show show-ref status tag worktree";

pub(super) enum Effect<'a> {
    Nothing,
    /// Writes, moves or deletes these files or folders, and no others.
    Writes(Vec<Word>),
    Anything,
    /// Fills the working tree with text that someone else may have written, as `git pull` does.
    Restores,
    Commits,
    /// Codex's `apply_patch`, whose patch says what it writes.
    AppliesPatch,
    /// `cd`. It has no word if the folder cannot be known.
    ChangesFolder(Option<&'a Word>),
    /// Runs this text in a shell of its own.
    Runs(&'a str),
    /// Has the effect in another folder.
    In(&'a Word, Box<Self>),
}

/// Whether each argument of this command that is no option is meant as a file.
pub(super) fn views_files(words: &[Word]) -> bool {
    words
        .first()
        .is_some_and(|word| is_among(last_segment(word), VIEWERS))
}

/// Returns the program and its arguments, without the assignments and wrappers before them.
pub(super) fn unwrapped(mut words: &[Word]) -> &[Word] {
    loop {
        words = match words {
            [first, second, rest @ ..]
                if TWO_WORD_WRAPPERS.contains(&[first.text.as_str(), second.text.as_str()]) =>
            {
                rest
            }
            [first, rest @ ..] if is_preamble(first) => rest,
            _ => return words,
        };
    }
}

/// Whether `word` is a wrapper, an option or a number for one, or an assignment.
fn is_preamble(word: &Word) -> bool {
    let is_number = word.text.starts_with(|first: char| first.is_ascii_digit())
        && word
            .text
            .trim_end_matches(['s', 'm'])
            .parse::<f64>()
            .is_ok();
    is_among(&word.text, WRAPPERS) || is_option(word) || is_number || word.text.contains('=')
}

/// `words` are a program and its arguments.
pub(super) fn effect_of(words: &[Word]) -> Effect<'_> {
    let Some((program, arguments)) = words.split_first() else {
        return Effect::Nothing;
    };
    let has = |text: &str| arguments.iter().any(|word| word.text == text);
    let name = last_segment(program);
    match name {
        "cd" | "pushd" => Effect::ChangesFolder(operands(arguments).next()),
        "apply_patch" => Effect::AppliesPatch,
        "popd" => Effect::ChangesFolder(None),
        "bash" | "dash" | "sh" | "zsh" => match arguments {
            [option, script, ..] if has_letter(option, 'c') => Effect::Runs(&script.text),
            _ => Effect::Anything,
        },
        "rm" | "tee" | "touch" | "unlink" => Effect::Writes(operands(arguments).cloned().collect()),
        "mv" => copy_or_move(arguments, true),
        "cp" => copy_or_move(arguments, false),
        "sed" | "gsed" => edit_in_place(arguments).unwrap_or(Effect::Nothing),
        "perl" => edit_in_place(arguments).unwrap_or(Effect::Anything),
        "awk" | "gawk" if !arguments.iter().any(makes_awk_write) => Effect::Nothing,
        "sort" if !arguments.iter().any(|word| word.text.contains("-o")) => Effect::Nothing,
        "xargs" => for_unknown_files(arguments),
        "find" if !has("-delete") => {
            let mut commands = arguments
                .split(|word| word.text.starts_with("-exec"))
                .skip(1);
            if commands.all(|command| matches!(for_unknown_files(command), Effect::Nothing)) {
                Effect::Nothing
            } else {
                Effect::Anything
            }
        }
        "git" => effect_of_git(arguments),
        "gh" if has("checkout") => Effect::Restores,
        "gh" => Effect::Nothing,
        _ if is_among(name, TASK_RUNNERS) && runs_only_checks(name, arguments) => Effect::Nothing,
        _ if [VIEWERS, READERS, CHECKERS]
            .iter()
            .any(|list| is_among(name, list)) =>
        {
            Effect::Nothing
        }
        _ => Effect::Anything,
    }
}

/// The effect of a command to which `xargs` or `find` adds arguments.
fn for_unknown_files(words: &[Word]) -> Effect<'_> {
    let words = unwrapped(words);
    // Without this, a line of nothing but `xargs` would recurse once for each.
    let is_nested = words
        .first()
        .is_some_and(|word| is_among(last_segment(word), "find xargs"));
    if is_nested {
        return Effect::Anything;
    }
    match effect_of(words) {
        effect @ (Effect::Nothing | Effect::Restores) => effect,
        _ => Effect::Anything,
    }
}

fn effect_of_git(mut arguments: &[Word]) -> Effect<'_> {
    let mut folder = None;
    let effect = loop {
        match arguments {
            [option, value, rest @ ..] if is_among(&option.text, "-C -c") => {
                if option.text == "-C" {
                    folder = Some(value);
                }
                arguments = rest;
            }
            [option, rest @ ..] if is_option(option) => arguments = rest,
            [command, rest @ ..] => break effect_of_git_command(&command.text, rest),
            [] => break Effect::Nothing,
        }
    };
    match folder {
        Some(folder) => Effect::In(folder, Box::new(effect)),
        None => effect,
    }
}

fn effect_of_git_command<'a>(command: &str, arguments: &'a [Word]) -> Effect<'a> {
    let has_any = |list: &str| arguments.iter().any(|word| is_among(&word.text, list));
    match command {
        "commit" => Effect::Commits,
        "apply" => Effect::Anything,
        "rm" => Effect::Writes(operands(arguments).cloned().collect()),
        "mv" => copy_or_move(arguments, true),
        "stash" if has_any("list show") => Effect::Nothing,
        "reset" if !has_any("--hard --keep --merge") => Effect::Nothing,
        "restore" if has_any("--staged -S") && !has_any("--worktree -W") => Effect::Nothing,
        // A new branch that starts where `HEAD` is.
        "checkout" | "switch" if has_any("-b -B -c -C") && operands(arguments).count() == 1 => {
            Effect::Nothing
        }
        _ if is_among(command, GIT_READERS) => Effect::Nothing,
        // An alias lands here too, and most aliases are short for `checkout` or `pull`.
        _ => Effect::Restores,
    }
}

fn copy_or_move(arguments: &[Word], removes_sources: bool) -> Effect<'_> {
    let files: Vec<_> = operands(arguments).collect();
    let Some((&destination, sources)) = files.split_last() else {
        return Effect::Anything;
    };
    if arguments.iter().any(|word| has_letter(word, 't')) {
        return Effect::Anything;
    }

    let mut targets = vec![destination.clone()];
    for &source in sources {
        // The destination may be the checkout's root, which as a target would cover nothing.
        let name = last_segment(source);
        targets.push(Word {
            text: format!("{}/{name}", destination.text),
            is_expanded: source.is_expanded || name == ".",
        });
        if removes_sources {
            targets.push(source.clone());
        }
    }
    Effect::Writes(targets)
}

/// Returns the effect of `sed -i` or `perl -i`, or `None` without that option.
fn edit_in_place(arguments: &[Word]) -> Option<Effect<'_>> {
    let mut is_in_place = false;
    let mut has_script = false;
    let mut files = Vec::new();
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        if !is_option(word) {
            // On macOS, `-i` is followed by an empty word.
            if !word.text.is_empty() || word.is_expanded {
                files.push(word.clone());
            }
            continue;
        }
        if word.text.starts_with("-M") || word.text.starts_with("-I") {
            // Perl's options for a module and a folder go on with its name.
            continue;
        }
        is_in_place |= has_letter(word, 'i') || word.text.starts_with("--in-place");
        has_script |= word.text.starts_with("--expression=") || word.text.starts_with("--file=");
        let is_short = !word.text.starts_with("--") && !word.text.starts_with("-i");
        if (is_short && word.text.ends_with(['e', 'f'])) || word.text == "--expression" {
            has_script = true;
            words.next();
        }
    }
    if !has_script && !files.is_empty() {
        files.remove(0);
    }
    is_in_place.then_some(Effect::Writes(files))
}

fn makes_awk_write(word: &Word) -> bool {
    let after_print = word.text.split_once("print").unwrap_or_default().1;
    word.text == "inplace" || word.text.contains("system") || after_print.contains(['>', '|'])
}

fn runs_only_checks(runner: &str, arguments: &[Word]) -> bool {
    let mut tasks = Vec::new();
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        if is_among(&word.text, "--filter --prefix --workspace -C -F") {
            words.next();
        } else if !is_option(word) && word.text != "run" {
            // `test:unit` is a kind of `test`.
            tasks.extend(word.text.split(':').next());
        }
    }
    // These take several tasks. For the others, all that follows the task is its arguments.
    if !is_among(runner, "gradle gradlew make mvn turbo") {
        tasks.truncate(1);
    }
    let is_check = |task: &&str| is_among(task, CHECKING_TASKS) || is_among(task, CHECKERS);
    !tasks.is_empty() && tasks.iter().all(is_check)
}

fn operands(arguments: &[Word]) -> impl Iterator<Item = &Word> {
    arguments.iter().filter(|word| !is_option(word))
}

pub(super) fn is_option(word: &Word) -> bool {
    word.text.starts_with('-')
}

/// Whether `word` is a group of short options with this one in it, as `-pi.bak` has `i`.
fn has_letter(word: &Word, letter: char) -> bool {
    let group = word.text.strip_prefix('-').unwrap_or_default();
    let mut letters = group.chars().take_while(char::is_ascii_alphanumeric);
    letters.any(|other| other == letter)
}

fn last_segment(word: &Word) -> &str {
    let path = word.text.trim_end_matches('/');
    path.rsplit('/').next().unwrap_or(path)
}

fn is_among(name: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}
