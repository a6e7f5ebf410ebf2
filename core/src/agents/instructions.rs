//! Renders knowledge as path-scoped instruction files, for clients whose hooks may not run or
//! cannot add context.

use std::collections::{BTreeMap, BTreeSet};

use super::loaded::source_files;
use super::{Client, InstructionFiles};
use crate::index::{IndexedItem, Knowledge};
use crate::item::{Activation, Content, Item, ItemId};
use crate::messages::Language;
use crate::path::{Scope, Tree, WorkspacePath};
use crate::rule_files::{GENERATED, Provenance};
use crate::spelled::Spelled;
use crate::text::slug;
use crate::{digest, t};

const MAX_FILES: usize = 200;

/// The instruction files for one client.
#[derive(Debug, Default)]
pub struct Instructions {
    /// Each file's name within the client's folder, with its text. The first file applies to every
    /// path, and is there even if it has no items.
    pub files: Vec<(String, String)>,
    /// How many items found no room.
    pub omitted: usize,
}

/// The items that share one file because they have the same scopes, the most important first.
struct Group<'a> {
    /// The scopes as comma-separated globs, or `None` for every path.
    globs: Option<String>,
    items: Vec<&'a Item>,
}

impl Instructions {
    /// Renders `items` for `client`. There are no files for a client that takes none.
    pub fn for_client(client: Client, items: &[Item], tree: &Tree) -> Self {
        let mut instructions = Self::default();
        let Some(format) = &client.profile().instruction_files else {
            return instructions;
        };

        let groups = group_by_scope(select_items(client, items, tree), tree);
        // The files are committed, so they must be the same whatever language a teammate uses.
        Language::English.during(|| {
            for group in groups.iter().take(MAX_FILES) {
                instructions.add_file(format, group);
            }
        });
        for group in groups.iter().skip(MAX_FILES) {
            instructions.omitted += group.items.len();
        }
        instructions
    }

    /// Adds the file for `group`. An item that does not fit whole is listed by its title, or else
    /// counted in a closing note.
    fn add_file(&mut self, format: &InstructionFiles, group: &Group) {
        let globs = group.globs.as_deref();
        let mut text = render_header(format, globs);
        let longest_note = render_omission_note(group.items.len());
        let reserved = text.chars().count() + longest_note.chars().count();
        let mut room = format.max_chars.saturating_sub(reserved);

        let mut omitted = 0;
        for item in &group.items {
            match render_item_within(item, room) {
                Some(section) => {
                    room -= section.chars().count();
                    text += &section;
                }
                None => omitted += 1,
            }
        }
        if omitted > 0 {
            text += &render_omission_note(omitted);
        }

        self.files.push((file_name(format, globs), text));
        self.omitted += omitted;
    }
}

/// Returns the items whose present text `client` has loaded from the instruction files `texts`:
/// those for every path if `is_start`, and those that cover one of the `opened` files.
pub(super) fn loaded_items<'a>(
    client: Client,
    texts: &[String],
    knowledge: &'a Knowledge,
    is_start: bool,
    opened: &[WorkspacePath],
) -> Vec<IndexedItem<'a>> {
    let mut loaded = Vec::new();
    let Some(format) = &client.profile().instruction_files else {
        return loaded;
    };
    let general_start = format!("---\n{}\n---\n", (format.front_matter)(None));
    for text in texts {
        let is_general = text.starts_with(&general_start);
        if (is_general && !is_start) || (!is_general && opened.is_empty()) {
            continue;
        }
        for indexed in text.lines().filter_map(|line| item_headed(line, knowledge)) {
            let Some(item) = indexed.to_item() else {
                continue;
            };
            let mut scopes = item.content.paths.iter();
            let applies =
                is_general || scopes.any(|scope| opened.iter().any(|file| scope.covers(file)));
            let section = || Language::English.during(|| render_item_within(&item, usize::MAX));
            if applies && section().is_some_and(|section| text.contains(&section)) {
                loaded.push(indexed);
            }
        }
    }
    loaded
}

/// The item whose section of an instruction file begins with `line`.
fn item_headed<'a>(line: &str, knowledge: &'a Knowledge) -> Option<IndexedItem<'a>> {
    let (_, id) = line
        .strip_prefix("## ")?
        .strip_suffix(')')?
        .rsplit_once("(id ")?;
    knowledge.find(&id.parse().ok()?)
}

/// Returns the items to write for `client`, the most important first.
fn select_items<'a>(client: Client, items: &'a [Item], tree: &Tree) -> Vec<&'a Item> {
    let superseded = superseded_ids(items);
    let mut selected: Vec<_> = items
        .iter()
        .filter(|item| item.content.activation == Activation::Auto)
        .filter(|item| !is_loaded_by(client, &item.content, tree))
        .filter(|item| !superseded.contains(&item.id))
        .collect();
    selected.sort_by_key(|item| (importance_of(item), &item.content.title, &item.id));
    selected
}

/// A key that sorts strict rules first, and then goes by kind and priority.
fn importance_of(item: &Item) -> impl Ord + use<> {
    let content = &item.content;
    (!content.is_strict_rule(), content.kind, content.priority)
}

/// Whether the item is an unchanged import from one of the client's own rule files, or from
/// one that it always loads.
fn is_loaded_by(client: Client, content: &Content, tree: &Tree) -> bool {
    let Some(provenance) = Provenance::of(content) else {
        return false;
    };
    let loading = &client.profile().loading;
    let is_loaded = |file: &WorkspacePath| loading.owns(file) || loading.always_loads(file);
    provenance.still_describes(content)
        && source_files(&provenance).any(|file| tree.has_file(&file) && is_loaded(&file))
}

/// Returns the ids of the items that another item has replaced.
fn superseded_ids(items: &[Item]) -> Vec<ItemId> {
    // The index knows the rules of succession. Only the items that are involved need indexing.
    let named: BTreeSet<_> = items
        .iter()
        .flat_map(|item| &item.content.supersedes)
        .collect();
    let involved = items
        .iter()
        .filter(|item| named.contains(&item.id) || !item.content.supersedes.is_empty());
    let mut knowledge = Knowledge::default();
    knowledge.put(involved.cloned());

    knowledge
        .items()
        .filter(|indexed| knowledge.successor(*indexed).is_some())
        .filter_map(|indexed| indexed.id().parse().ok())
        .collect()
}

/// Groups `items`, keeping their order. The group for every path comes first, and the others follow
/// by their most important item.
fn group_by_scope<'a>(items: Vec<&'a Item>, tree: &Tree) -> Vec<Group<'a>> {
    let mut by_globs = BTreeMap::from([(None, Vec::new())]);
    for item in items {
        let globs = globs_of(&item.content.paths, tree);
        by_globs.entry(globs).or_default().push(item);
    }

    let mut groups: Vec<_> = by_globs
        .into_iter()
        .map(|(globs, items)| Group { globs, items })
        .collect();
    groups[1..].sort_by_key(|group| group.items.first().map(|item| importance_of(item)));
    groups
}

/// Spells `scopes` as comma-separated globs. Returns `None` if they stand for every path.
fn globs_of(scopes: &[Scope], tree: &Tree) -> Option<String> {
    if scopes.is_empty() || scopes.iter().any(|scope| scope.spelling().is_root()) {
        return None;
    }
    let globs: Vec<_> = scopes.iter().map(|scope| glob_of(scope, tree)).collect();
    Some(globs.join(","))
}

fn glob_of(scope: &Scope, tree: &Tree) -> String {
    let path = scope.spelling();
    // Clients read `[id]` as a class of characters, so the opening bracket is escaped.
    let escaped = path
        .relative()
        .replace('[', "[[]")
        .replace(char::is_control, "?");
    if scope.is_glob() {
        return escaped;
    }

    // Clients split the list at commas.
    let plain = escaped.replace(',', "?");
    if tree.has_file(path) {
        plain
    } else if tree.has(path) {
        format!("{plain}/**")
    } else {
        // The path does not exist yet, and could become a file or a folder.
        format!("{plain},{plain}/**")
    }
}

/// Names a file after its first glob, with a digest of all of them to keep names apart.
fn file_name(format: &InstructionFiles, globs: Option<&str>) -> String {
    let extension = format.extension;
    let Some(globs) = globs else {
        return format!("pathlore.{extension}");
    };
    let first_glob = slug(globs.split(',').next().unwrap_or_default());
    format!("pathlore-{first_glob}-{}.{extension}", digest::<4>(globs))
}

fn render_header(format: &InstructionFiles, globs: Option<&str>) -> String {
    let front_matter = (format.front_matter)(globs);
    let warning = t!("instructions-generated");
    let mut header = format!("---\n{front_matter}\n---\n{GENERATED} {warning} -->\n");
    if globs.is_none() {
        header += &format!("\n{}\n", t!("instructions-tools"));
    }
    header
}

/// Renders `item` in at most `room` characters: whole if it fits, or else without its body.
fn render_item_within(item: &Item, room: usize) -> Option<String> {
    let content = &item.content;
    let kind = if content.is_strict_rule() {
        t!("text-strict-rule")
    } else {
        content.kind.label()
    };
    let mut heading = format!("\n## {kind}: {} (id {})\n", content.title, item.id);
    if let Some(requirement) = content.requirement_in_words() {
        heading += &format!("({requirement})\n");
    }

    let whole = format!("{heading}\n{}", content.body).trim_end().to_owned() + "\n";
    let title_only = format!("{heading}\n{}\n", t!("text-cut"));
    [whole, title_only]
        .into_iter()
        .find(|section| section.chars().count() <= room)
}

fn render_omission_note(count: usize) -> String {
    format!("\n{}\n", t!("instructions-omitted", count = count))
}
