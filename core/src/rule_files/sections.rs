//! Splits an instruction file at its headings, and finds the files that it imports.

use std::ops::Range;

use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};

use crate::markdown;

pub(super) struct Section {
    /// Its heading after those above it. Empty for the text before the first.
    pub trail: Vec<String>,
    /// The same, less the heading that names the whole file: "Force push" means nothing without "Never do these".
    pub title: String,
    pub body: String,
}

pub(super) struct Outline {
    pub sections: Vec<Section>,
    /// What follows each `@` outside code, as written.
    pub imports: Vec<String>,
}

struct Heading {
    level: HeadingLevel,
    text: String,
    place: Range<usize>,
}

fn import_in(word: &str) -> Option<&str> {
    let path = word.strip_prefix('@')?.trim_end_matches(['.', ',', ';', ':', ')']);
    path.to_lowercase().ends_with(".md").then_some(path)
}

/// Comments are notes to people, which the clients leave out too.
pub(super) fn outline(text: &str) -> Outline {
    let (mut headings, mut omitted, mut imports) = (Vec::new(), Vec::new(), Vec::new());
    let (mut depth, mut code) = (0, Vec::new());
    for (event, place) in Parser::new(text).into_offset_iter() {
        let source = &text[place.clone()];
        match &event {
            Event::Start(Tag::Heading { level, .. }) if depth == 0 => {
                headings.push(Heading {
                    level: *level,
                    text: markdown::excerpt(source, super::TITLE_CHARS),
                    place,
                });
            }
            Event::Start(Tag::HtmlBlock) if source.trim_start().starts_with("<!--") => {
                omitted.extend(source.find("-->").map(|end| place.start..place.start + end + "-->".len()));
            }
            Event::Start(Tag::CodeBlock(_)) | Event::Code(_) => code.push(place),
            _ => {}
        }
        depth += i32::from(matches!(event, Event::Start(_))) - i32::from(matches!(event, Event::End(_)));
    }
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    for line in text.split_inclusive('\n').filter(|line| line.contains('@')) {
        let is_prose = |word: &&str| !code.iter().chain(&omitted).any(|place| place.contains(&offset(word)));
        let found: Vec<_> = line.split_whitespace().filter(is_prose).filter_map(import_in).collect();
        if found.len() == line.split_whitespace().count() {
            omitted.push(offset(line)..offset(line) + line.len());
        }
        imports.extend(found.into_iter().map(str::to_owned));
    }
    omitted.sort_by_key(|place| place.start);

    let body = |Range { mut start, end }| {
        let mut body = String::new();
        for gap in omitted.iter().filter(|gap| gap.start < end) {
            body += text.get(start..gap.start).unwrap_or_default();
            start = start.max(gap.end);
        }
        super::trimmed(&(body + text.get(start..end).unwrap_or_default())).to_owned()
    };
    let start_of = |heading: Option<&Heading>| heading.map_or(text.len(), |heading| heading.place.start);
    let opening =
        Section { trail: Vec::new(), title: String::new(), body: body(0..start_of(headings.first())) };
    let mut sections: Vec<_> = Some(opening).filter(|opening| !opening.body.is_empty()).into_iter().collect();
    let is_titled = headings.iter().rposition(|heading| heading.level == HeadingLevel::H1) == Some(0);
    let mut above: Vec<&Heading> = Vec::new();
    for (index, heading) in headings.iter().enumerate() {
        above.retain(|outer| outer.level < heading.level);
        above.push(heading);
        let (next, place) = (headings.get(index + 1), heading.place.end..start_of(headings.get(index + 1)));
        // A heading with nothing under it may be a rule by itself, unless it only names the file or opens others.
        let stands_alone = index > 0
            && text[place.clone()].trim().is_empty()
            && next.is_none_or(|next| next.level <= heading.level);
        let body = body(place);
        if !body.is_empty() || stands_alone {
            let trail: Vec<_> = above.iter().map(|heading| heading.text.clone()).collect();
            let skipped = usize::from(is_titled && trail.len() > 1 && (trail.len() > 2 || !stands_alone));
            sections.push(Section { title: trail[skipped..].join(": "), trail, body });
        }
    }
    Outline { sections, imports }
}
