//! Turns the text of one file into items.
//!
//! A file such as `AGENTS.md` gives an item for each section. Any other is a single item, whose
//! front matter says when it applies.

mod activation;
mod boilerplate;
mod globs;
pub(super) mod imports;
pub(super) mod sections;
pub(super) mod titles;

use foldhash::HashMap;

use self::activation::Trigger;
use self::globs::GlobTranslator;
use self::sections::Section;
use super::front_matter::{self, FrontMatter};
use super::{Format, ImportedItem, Provenance, Skipped, is_generated, read_exported};
use crate::item::{Content, Kind};
use crate::limits;
use crate::path::{Scope, Tree, WorkspacePath};
use crate::spelled::Spelled;

pub(super) const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// A file that is to be turned into items.
pub struct RuleFile<'a> {
    /// What the items' sources will call it.
    pub name: &'a str,
    /// Where it lies, or where the file that imports it does. This decides its format and scope.
    pub path: &'a WorkspacePath,
    pub text: &'a str,
}

/// What one file holds.
#[derive(Debug, Default)]
pub struct Reading {
    pub items: Vec<ImportedItem>,
    /// The files that it names with `@`, as written.
    pub imports: Vec<String>,
    /// For a file that is one rule or skill, that rule. The files that it imports inherit its
    /// scope, its activation and so on.
    pub(super) importing_rule: Option<ImportedItem>,
}

impl Reading {
    fn of_one(item: ImportedItem) -> Self {
        Self {
            items: vec![item],
            ..Self::default()
        }
    }
}

impl RuleFile<'_> {
    /// Reads the file by itself, with no knowledge of the checkout's other files.
    pub fn read(&self) -> Result<Reading, Skipped> {
        self.read_in(&Tree::default())
    }

    /// Reads the file, using `tree` to settle globs that can be read in two ways. The items' bodies
    /// never depend on the tree.
    pub(super) fn read_in(&self, tree: &Tree) -> Result<Reading, Skipped> {
        let format = Format::of(self.path).ok_or(Skipped::Format)?;
        let text = self.text.trim_start_matches(BYTE_ORDER_MARK);
        if let Some(exported) = read_exported(text) {
            return Ok(Reading::of_one(exported?));
        }

        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if is_generated(&text) {
            return Err(Skipped::Generated);
        }
        let (front_matter, body) = front_matter::split(&text);
        let body = boilerplate::without_activity_log(body);

        let reading = if format.has_sections() {
            self.read_sections(format, &front_matter, &body)?
        } else {
            let body = sections::trim_blank_lines(&body);
            let item = self.read_as_one_item(format, front_matter, body, tree)?;
            with_imports(item, format, body)
        };
        if reading.items.is_empty() && reading.imports.is_empty() {
            return Err(Skipped::Empty);
        }
        Ok(reading)
    }

    fn read_sections(
        &self,
        format: Format,
        front_matter: &FrontMatter,
        body: &str,
    ) -> Result<Reading, Skipped> {
        let outline = sections::outline(body);
        let scope = Scope::try_from(format.base(self.path))?;

        let mut items = Vec::new();
        let mut occurrences = HashMap::<String, usize>::default();
        for section in outline.sections {
            if section.is_boilerplate() {
                continue;
            }

            // Sections with the same headings are numbered: `API > Tests`, then `API > Tests (2)`.
            let mut section_name = section.headings.join(" > ");
            let occurrence = occurrences.entry(section_name.clone()).or_default();
            *occurrence += 1;
            if *occurrence > 1 {
                section_name = format!("{section_name} ({occurrence})");
            }
            let source = Provenance {
                file: self.name.into(),
                section: Some(section_name),
                front_matter: front_matter.fields.clone(),
                ..Provenance::default()
            };

            let title = if section.title.is_empty() {
                titles::keep_end(self.name.trim_start_matches('/'))
            } else {
                titles::keep_end(&section.title)
            };
            let content = Content::new(Kind::Rule, title, section.body, vec![scope.clone()]);
            items.push(source.attached_to(content.validated()?));
        }

        Ok(Reading {
            items,
            imports: outline.imports,
            importing_rule: None,
        })
    }

    fn read_as_one_item(
        &self,
        format: Format,
        mut front_matter: FrontMatter,
        body: &str,
        tree: &Tree,
    ) -> Result<ImportedItem, Skipped> {
        let description = front_matter.take_text("description");
        if description.is_none() && boilerplate::is_blank(body) {
            return Err(Skipped::Empty);
        }

        let trigger = Trigger::take_from(&mut front_matter, format, description.is_some());
        let translator = GlobTranslator {
            format,
            base: &format.base(self.path),
            tree,
        };
        let paths = translator.scopes(&trigger.globs)?;
        let kind = take_kind(&mut front_matter, format);
        let given_name = front_matter
            .take_text("title")
            .or_else(|| front_matter.take_text("name"));
        let title = titles::of_file(self.name, given_name.as_deref(), body);

        let mut content = Content::new(kind, title, body.into(), paths);
        content.activation = trigger.activation;
        let mut source = Provenance {
            file: self.name.into(),
            front_matter: front_matter.fields,
            ..Provenance::default()
        };

        if let Some(description) = description {
            let fitting: String = description
                .chars()
                .take(limits::DESCRIPTION_CHARS)
                .collect();
            // What an item cannot hold stays in its source.
            if fitting != description {
                let kept = &mut source.front_matter;
                kept.insert("description".into(), description.into());
            }
            content.description = Some(fitting);
        }
        if kind == Kind::Skill
            && let Some((folder, _)) = self.name.rsplit_once('/')
        {
            source.folder = Some(folder.to_owned());
        }
        Ok(source.attached_to(content.validated()?))
    }
}

/// Only plain Markdown may say what kind of item it is.
fn take_kind(front_matter: &mut FrontMatter, format: Format) -> Kind {
    match format {
        Format::Skill => Kind::Skill,
        Format::Markdown => front_matter
            .take_text("kind")
            .and_then(|kind| Kind::from_spelling(&kind))
            .unwrap_or(Kind::Memory),
        Format::ClaudeMemory
        | Format::GeminiMemory
        | Format::Agents
        | Format::ClaudeRule
        | Format::CursorRule
        | Format::CopilotRule
        | Format::WindsurfRule
        | Format::Standing
        | Format::Ruler => Kind::Rule,
    }
}

/// The reading of a file that is the one `item`, with the `@` imports in its `body`.
fn with_imports(item: ImportedItem, format: Format, body: &str) -> Reading {
    if format == Format::Markdown || !body.contains('@') {
        return Reading::of_one(item);
    }

    let outline = sections::outline(body);
    let has_only_imports =
        !outline.imports.is_empty() && outline.sections.iter().all(Section::is_boilerplate);
    if has_only_imports {
        return Reading {
            items: Vec::new(),
            imports: outline.imports,
            importing_rule: Some(item),
        };
    }

    // The files that a skill mentions are references, which an agent opens when it needs them.
    if format == Format::Skill {
        return Reading::of_one(item);
    }
    Reading {
        items: vec![item.clone()],
        imports: outline.imports,
        importing_rule: Some(item),
    }
}
