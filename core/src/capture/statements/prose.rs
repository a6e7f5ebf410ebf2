//! Finds the parts of a prompt that the person wrote, as opposed to what they or a client put in.

use std::collections::BTreeMap;
use std::ops::Range;

/// A prompt that starts with one of these was written by a client or for an agent.
const MACHINE_OPENINGS: &[&str] = &[
    "This session is being continued",
    "Caveat: The messages below",
    "Base directory for this skill",
    "Another language model started",
    "Your task is to",
    "Stop hook feedback",
    "Summary of",
    "Summary:",
    "You are a ",
    "You are an ",
    "You are the ",
    "You're a ",
    "You're an ",
    "Você é um",
    "Voce e um",
    "---",
];

/// A prompt with one of these holds the expansion of a slash command.
const COMMAND_TAGS: [&str; 2] = ["command-name", "command-message"];

/// A line that starts with one of these starts pasted text, and nothing shows where that ends.
const PASTE_OPENINGS: &[&str] = &[
    "From: ",
    "Subject: ",
    "Fwd: ",
    "FW: ",
    "Enc: ",
    "De: ",
    "Assunto: ",
    "Dear all",
    "Dear team",
    "Dear customer",
    "Hi team",
    "Hi all",
    "Hi everyone",
    "Hello team",
    "Prezados",
    "Prezado cliente",
    "Olá pessoal",
    "Olá equipe",
    "---",
    "===",
    "\"\"\"",
    "User:",
    "Assistant:",
    "Human:",
];

/// A line that starts with one of these is a quotation, code or a program's output.
const FOREIGN_OPENINGS: &[&str] = &[
    ">",
    "$ ",
    "//",
    "/*",
    "-- ",
    "|",
    "{",
    "}",
    "<!--",
    "Traceback",
    "File \"",
    "npm ",
    "commit ",
    "Author:",
    "error",
    "Error",
    "ERROR",
    "warning",
    "Warning",
    "WARN",
    "INFO",
    "DEBUG",
    "FATAL",
    "FAIL",
    "fatal:",
    "hint:",
    "TODO",
    "FIXME",
];

/// A line that is only one of these starts a letter.
const GREETINGS: [&str; 4] = ["Hello,", "Hi,", "Olá,", "Bom dia,"];

/// A last paragraph that starts with one of these is the person again, after what they pasted.
const RETURNS: [&str; 6] = ["anyway", "btw", "oh and", "unrelated", "enfim", "aliás"];

/// A line this long that stops in mid-sentence was probably wrapped.
const WRAPPED_LINE_BYTES: usize = 60;

/// A line of the person's own, or several if they were wrapped.
pub(super) struct Passage {
    /// Its bytes in the prompt, without a list marker.
    pub(super) span: Range<usize>,
    pub(super) is_list_item: bool,
    /// Whether it is the person's own even if a paste comes before it.
    pub(super) is_afterword: bool,
}

/// The part of `prompt` that is inside `<user_query>` tags if those wrap it, or else all of it.
pub(super) fn unwrapped(prompt: &str) -> &str {
    let inside = prompt.trim().strip_prefix("<user_query>");
    inside
        .and_then(|inside| inside.strip_suffix("</user_query>"))
        .unwrap_or(prompt)
}

/// What the person wrote in `prompt`, in order.
pub(super) fn passages(prompt: &str) -> Vec<Passage> {
    let closing_tags = closing_tags(prompt);
    if COMMAND_TAGS
        .iter()
        .any(|tag| closing_tags.contains_key(tag))
    {
        return Vec::new();
    }

    let mut passages: Vec<Passage> = Vec::new();
    let mut fence = None;
    let mut in_diff = false;
    let mut in_output = false;
    let mut in_paste = false;
    let lines = lines_outside_tags(prompt, &closing_tags);
    for (number, span) in lines.iter().enumerate() {
        let line = &prompt[span.clone()];
        let trimmed = line.trim();
        if number == 0 && (starts_with_any(trimmed, MACHINE_OPENINGS) || is_slash_command(trimmed))
        {
            break;
        }

        if let Some(marks) = fence {
            if trimmed.starts_with(marks) || trimmed.ends_with(marks) {
                fence = None;
            }
            continue;
        }
        fence = opened_fence(trimmed);
        in_diff = starts_with_any(line, &["diff --git", "@@ ", "--- a/", "+++ "])
            || (in_diff && starts_with_any(line, &["+", "-", " ", "index "]));
        if fence.is_some() || in_diff {
            continue;
        }
        // A lone `# …` line is how some clients are asked to remember something.
        let is_heading =
            trimmed.starts_with('#') && trimmed.trim_start_matches('#').starts_with(' ');
        in_paste |= starts_with_any(trimmed, PASTE_OPENINGS)
            || (is_heading && lines.len() > 1)
            || (number > 0 && GREETINGS.contains(&trimmed));
        let is_afterword = number + 1 == lines.len() && is_return(prompt, span);
        if in_paste && !is_afterword {
            continue;
        }

        let own = without_list_marker(trimmed);
        let is_list_item = own.len() < trimmed.len() && !is_heading;
        let is_indented = number > 0 && (line.starts_with("    ") || line.starts_with('\t'));
        // Output often goes on in lines such as `note: …`.
        let is_field = own
            .split(' ')
            .next()
            .is_some_and(|word| word.ends_with(':'));
        in_output = is_foreign(own) || (is_indented && !is_list_item) || (in_output && is_field);
        if in_output {
            continue;
        }
        let end = span.start + line.trim_end().len();
        let span = end - own.len()..end;
        match passages.last_mut() {
            Some(last) if !is_list_item && is_wrapped(prompt, &last.span, &span) => {
                last.span.end = end
            }
            _ => passages.push(Passage {
                span,
                is_list_item,
                is_afterword,
            }),
        }
    }
    passages
}

/// The name of each closing tag, with where the last of that name starts.
fn closing_tags(prompt: &str) -> BTreeMap<&str, usize> {
    let mut tags = BTreeMap::new();
    for (position, _) in prompt.match_indices("</") {
        let name = tag_name(&prompt[position + 2..]);
        if !name.is_empty() && prompt[position + 2 + name.len()..].starts_with('>') {
            tags.insert(name, position);
        }
    }
    tags
}

fn tag_name(text: &str) -> &str {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_');
    &text[..text.len() - rest.len()]
}

/// The lines that are not blank, less everything from `<tag>` to `</tag>`.
fn lines_outside_tags(prompt: &str, closing_tags: &BTreeMap<&str, usize>) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = 0;
    let mut end = prompt.len();
    for (position, mark) in prompt.match_indices(['\n', '<']) {
        if position < start {
            continue;
        }
        if mark == "\n" {
            lines.push(start..position);
            start = position + 1;
            continue;
        }

        let name = tag_name(&prompt[position + 1..]);
        let starts_line = prompt[start..position].trim_end().is_empty();
        // Clients' tags have names such as `ide_selection`. A `<b>` within a line is the person's.
        let is_clients = name.contains(['-', '_']);
        let is_closed = closing_tags.get(name).is_some_and(|last| *last > position);
        if is_closed && (starts_line || is_clients) {
            lines.push(start..position);
            let closing = format!("</{name}>");
            let length = prompt[position..].find(&closing).unwrap_or_default();
            start = position + length + closing.len();
        } else if starts_line && is_clients {
            end = start;
            break;
        }
    }
    lines.push(start..end);
    lines.retain(|line| !prompt[line.clone()].trim().is_empty());
    lines
}

fn starts_with_any(text: &str, openings: &[&str]) -> bool {
    openings.iter().any(|opening| text.starts_with(opening))
}

/// Whether the line at `span` starts a paragraph in which the person turns from what they pasted.
fn is_return(prompt: &str, span: &Range<usize>) -> bool {
    let line = &prompt[span.clone()];
    // A document's paragraph may start with "Also", but not with "also".
    let turns =
        starts_with_any(line, &["also", "and "]) || starts_with_any(&line.to_lowercase(), &RETURNS);
    turns && follows_blank_line(prompt, span.start)
}

pub(super) fn follows_blank_line(prompt: &str, position: usize) -> bool {
    let before = &prompt[..position];
    before[before.trim_end().len()..].matches('\n').count() > 1
}

fn is_slash_command(line: &str) -> bool {
    let first_word = line.split(' ').next().unwrap_or_default();
    first_word
        .strip_prefix('/')
        .is_some_and(|name| !name.contains(['/', '.']))
}

/// The marks of the code fence that `line` opens and does not close.
fn opened_fence(line: &str) -> Option<&str> {
    let start = line
        .find("```")
        .or_else(|| line.starts_with("~~~").then_some(0))?;
    let after = line[start..].trim_start_matches(['`', '~']);
    let marks = &line[start..line.len() - after.len()];
    (!after.contains(marks)).then_some(marks)
}

fn without_list_marker(line: &str) -> &str {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_number.len() < line.len() {
        after_number.strip_prefix(['.', ')'])
    } else {
        line.strip_prefix(['-', '*', '•', '+', '#'])
    };
    match rest {
        Some(rest) if rest.starts_with(' ') => rest.trim_start(),
        _ => line,
    }
}

/// Whether `line` is a quotation, code, a line of a log or a client's notice.
fn is_foreign(line: &str) -> bool {
    let first_word = line.split(' ').next().unwrap_or_default();
    let is_marked = FOREIGN_OPENINGS.iter().any(|opening| {
        // "Errors are values" is a sentence, and "Error: no such file" is not.
        let is_label = opening.ends_with(char::is_lowercase);
        line.starts_with(opening) && (!is_label || first_word.ends_with([':', ']']))
    });
    let is_bracketed =
        line.starts_with('[') && !line.starts_with("[redacted]") && !line.starts_with("[Image");
    // A time, a date or `main.rs:12:5:`.
    let digits = first_word.matches(|c: char| c.is_ascii_digit()).count();
    let is_date = first_word.starts_with(|c: char| c.is_ascii_digit()) && digits >= 6;
    let is_stamped = is_date || (digits >= 2 && first_word.trim_end_matches(':').contains(':'));
    let is_exception = first_word.ends_with("Error:") || first_word.ends_with("Exception:");
    let is_code = line.ends_with(['{', '}']) || line.ends_with(");") || line.contains("; //");
    is_marked || is_bracketed || is_stamped || is_exception || is_code
}

/// Whether the line at `next` goes on with the sentence that `last` stops in.
fn is_wrapped(prompt: &str, last: &Range<usize>, next: &Range<usize>) -> bool {
    let gap = &prompt[last.end..next.start];
    last.len() >= WRAPPED_LINE_BYTES
        && gap.trim().is_empty()
        && gap.matches('\n').count() == 1
        && !prompt[last.clone()].ends_with(['.', '!', '?', ':'])
        && prompt[next.clone()].starts_with(char::is_lowercase)
}
