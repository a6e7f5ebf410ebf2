//! Splits the text of a POSIX shell command into simple commands. Nothing is expanded.

/// Reading stops after this many words and operators, which bounds its memory.
const MAX_TOKENS: usize = 10_000;

/// How deeply subshells and substitutions may be nested.
const MAX_DEPTH: usize = 16;

/// A command line or a script.
#[derive(Default)]
pub(super) struct Script<'a> {
    pub steps: Vec<Step>,
    pub here_documents: Vec<&'a str>,
    /// Whether some of the text was not understood, and so could do anything.
    pub is_incomplete: bool,
}

pub(super) enum Step {
    Run(SimpleCommand),
    /// A subshell begins. A `cd` in it lasts only until it is left.
    Enter,
    Leave,
}

/// A program with its arguments and redirections.
#[derive(Default)]
pub(super) struct SimpleCommand {
    pub words: Vec<Word>,
    pub inputs: Vec<Word>,
    pub outputs: Vec<Word>,
}

/// A word without its quotes.
#[derive(Clone, Default)]
pub(super) struct Word {
    pub text: String,
    /// Whether the shell makes something else of it, as it does of `$file` and `*.ts`.
    pub is_expanded: bool,
}

pub(super) fn parse(text: &str) -> Script<'_> {
    let mut parser = Parser {
        rest: text,
        ..Parser::default()
    };
    parser.read_commands(None);
    parser.script
}

#[derive(Default)]
struct Parser<'a> {
    rest: &'a str,
    script: Script<'a>,
    /// The last lines of the here-documents that begin after the current line.
    delimiters: Vec<String>,
    tokens: usize,
    depth: usize,
}

impl Parser<'_> {
    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn take(&mut self) -> Option<char> {
        let character = self.peek()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    /// Consumes `prefix` if it comes next.
    fn skip(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else {
            return false;
        };
        self.rest = rest;
        true
    }

    fn skip_blanks(&mut self) {
        while self.skip(" ") || self.skip("\t") || self.skip("\r") || self.skip("\\\n") {}
    }

    fn give_up(&mut self) {
        self.script.is_incomplete = true;
        self.rest = "";
    }

    fn count_token(&mut self) {
        self.tokens += 1;
        if self.tokens > MAX_TOKENS {
            self.give_up();
        }
    }

    /// Reads up to and including `closer`, or else to the end.
    fn read_commands(&mut self, closer: Option<char>) {
        let mut command = SimpleCommand::default();
        loop {
            self.count_token();
            self.skip_blanks();
            let Some(next) = self.peek() else {
                break;
            };
            if Some(next) == closer {
                self.take();
                break;
            }
            match next {
                '#' => self.rest = self.rest.trim_start_matches(|other| other != '\n'),
                '<' | '>' => self.read_redirection(&mut command, closer),
                '&' if self.rest.starts_with("&>") => self.rest = &self.rest[1..],
                ';' | '|' | '&' | '(' | ')' | '\n' => {
                    self.take();
                    self.finish(std::mem::take(&mut command));
                    if next == '(' {
                        self.read_subshell(')');
                    } else if next == '\n' {
                        self.read_here_documents();
                    }
                }
                _ => {
                    let word = self.read_word(closer);
                    let is_descriptor = is_number(&word.text) && self.rest.starts_with(['<', '>']);
                    if !is_descriptor {
                        command.words.push(word);
                    }
                }
            }
        }
        self.finish(command);
    }

    fn finish(&mut self, command: SimpleCommand) {
        if !(command.words.is_empty() && command.inputs.is_empty() && command.outputs.is_empty()) {
            self.script.steps.push(Step::Run(command));
        }
    }

    fn read_subshell(&mut self, closer: char) {
        if self.depth == MAX_DEPTH {
            return self.give_up();
        }
        self.depth += 1;
        self.script.steps.push(Step::Enter);
        self.read_commands(Some(closer));
        self.script.steps.push(Step::Leave);
        self.depth -= 1;
    }

    fn read_redirection(&mut self, command: &mut SimpleCommand, closer: Option<char>) {
        if self.skip("<(") || self.skip(">(") {
            return self.read_subshell(')');
        }
        let operators = ["<<<", "<<-", "<<", "<&", "<", ">>", ">|", ">&", ">"];
        let operator = operators.into_iter().find(|operator| self.skip(operator));
        self.skip_blanks();
        let word = self.read_word(closer);
        match operator {
            _ if word.text.is_empty() && !word.is_expanded => {}
            Some("<<" | "<<-") => self.delimiters.push(word.text),
            Some("<") => command.inputs.push(word),
            Some(">&") if is_number(&word.text) || word.text == "-" => {}
            Some(">" | ">>" | ">|" | ">&") => command.outputs.push(word),
            _ => {}
        }
    }

    fn read_here_documents(&mut self) {
        for delimiter in std::mem::take(&mut self.delimiters) {
            let text = self.rest;
            let mut length = 0;
            let mut lines = text.split_inclusive('\n');
            loop {
                let Some(line) = lines.next() else {
                    self.give_up();
                    break;
                };
                if line.trim_start_matches('\t').trim_end() == delimiter {
                    self.rest = &text[length + line.len()..];
                    break;
                }
                length += line.len();
            }
            self.script.here_documents.push(&text[..length]);
        }
    }

    fn read_word(&mut self, closer: Option<char>) -> Word {
        let mut word = Word {
            text: String::new(),
            is_expanded: self.rest.starts_with('~'),
        };
        let mut is_quoted = false;
        while let Some(next) = self.peek() {
            if !is_quoted && (" \t\r\n;|&()<>".contains(next) || Some(next) == closer) {
                break;
            }
            self.take();
            match next {
                '"' => is_quoted = !is_quoted,
                '\'' if !is_quoted => match self.rest.split_once('\'') {
                    Some((quoted, rest)) => {
                        word.text.push_str(quoted);
                        self.rest = rest;
                    }
                    None => self.give_up(),
                },
                '\\' if is_quoted && !self.rest.starts_with(['"', '\\', '$', '`', '\n']) => {
                    word.text.push(next);
                }
                '\\' if self.skip("\n") => {}
                '\\' => word.text.extend(self.take()),
                '`' => {
                    word.is_expanded = true;
                    self.read_subshell('`');
                }
                '$' if self.skip("(") => {
                    word.is_expanded = true;
                    self.read_subshell(')');
                }
                _ => {
                    word.is_expanded |= next == '$' || (!is_quoted && "*?[{".contains(next));
                    word.text.push(next);
                }
            }
        }
        if is_quoted {
            self.give_up();
        }
        word
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
