//! Writes the text that an agent reads, within a hard budget.

use super::rank::{Ranked, Standing};
use super::{Context, ContextItem, CoupledArea, Depth, Knowledge, Reason, Signal};
use crate::cochange::{Partner, Related};
use crate::item::{Activation, Item, Mention, Spelled};
use crate::t;

const MORE: usize = 10;
const AREAS: usize = 5;
const AREA_TITLES: usize = 5;

/// A shorter piece of a body helps nobody.
const SHORTEST_CUT: usize = 120;

impl Depth {
    /// How many items come besides the rules in scope, and how many related paths.
    fn allowance(self) -> (usize, usize) {
        match self {
            Self::Minimal => (3, 0),
            Self::Focused => (8, 5),
            Self::Deep => (15, 10),
        }
    }
}

fn size(text: &str) -> usize {
    text.chars().count()
}

/// The characters that are still free.
struct Room(usize);

impl Room {
    fn take(&mut self, text: &str) -> bool {
        self.0.checked_sub(size(text)).map(|left| self.0 = left).is_some()
    }

    /// A heading and as many lines as fit; nothing if not even one does.
    fn list(&mut self, heading: &str, lines: impl IntoIterator<Item = String>) -> String {
        let mut text = String::new();
        for line in lines {
            let addition =
                if text.is_empty() { format!("{heading}\n- {line}\n") } else { format!("- {line}\n") };
            let closing = if text.is_empty() { "\n" } else { "" };
            if !self.take(&[&addition, closing].concat()) {
                break;
            }
            text += &addition;
        }
        if text.is_empty() { text } else { text + "\n" }
    }
}

/// An item that has a place in the text.
struct Entry<'a> {
    position: usize,
    item: &'a Item,
    reasons: Vec<Reason>,
    heading: String,
    body: &'a str,
}

impl<'a> Entry<'a> {
    fn new(position: usize, ranked: &Ranked<'a>) -> Self {
        let (item, reasons) = (ranked.item, ranked.reasons());
        let kind =
            if item.content.is_strict_rule() { t!("text-strict-rule") } else { item.content.kind.label() };
        let why = reasons.iter().map(Reason::in_words).collect::<Vec<_>>().join("; ");
        let heading = format!("## {kind}: {}\n({why}; id {})\n", item.content.title, item.id);
        Self { position, item, reasons, heading, body: "" }
    }

    fn whole_body(&self) -> &'a str {
        self.item.content.body.trim_end()
    }

    fn is_cut(&self) -> bool {
        self.body.len() < self.whole_body().len()
    }

    fn text(&self) -> String {
        let cut = if self.is_cut() { t!("text-cut") } else { String::new() };
        let lines =
            [self.body, &cut].into_iter().filter(|part| !part.is_empty()).map(|part| format!("{part}\n"));
        format!("{}{}\n", self.heading, lines.collect::<String>())
    }

    /// Takes as much of the body as keeps the entry within `most` characters.
    fn fill(&mut self, most: usize) {
        self.body = self.whole_body();
        if size(&self.text()) > most {
            self.body = "";
            let spare = most.saturating_sub(size(&self.text()) + 1);
            self.body = if spare >= SHORTEST_CUT { cut(self.whole_body(), spare) } else { "" };
        }
    }

    /// The shortest form: the heading alone, unless the whole body is shorter than saying that it was cut.
    fn shrink(&mut self) {
        self.body = "";
        self.fill(size(&self.text()));
    }
}

/// At most `most` characters, ending at a paragraph, a line, a sentence or a word if one ends late enough.
fn cut(body: &str, most: usize) -> &str {
    let head = &body[..body.char_indices().nth(most).map_or(body.len(), |(end, _)| end)];
    let boundaries =
        ["\n\n", "\n", ". ", "。", " "].into_iter().filter_map(|mark| Some(head.rfind(mark)? + mark.len()));
    let end = { boundaries }.find(|end| *end > head.len() / 2).unwrap_or(head.len());
    head[..end].trim_end()
}

impl Reason {
    pub fn in_words(&self) -> String {
        let via = self.via.as_ref().map_or("", |path| path.as_str());
        match self.signal {
            Signal::Scope => t!("reason-scope", path = via),
            Signal::Meaning => t!("reason-meaning"),
            Signal::CoChange => t!("reason-co-change", path = via),
        }
    }
}

pub(super) fn pack(
    knowledge: &Knowledge,
    ranked: &[Ranked],
    related: Related,
    depth: Depth,
    budget: usize,
) -> Context {
    let (most_items, most_partners) = depth.allowance();
    let Related { related: mut partners, warning } = related;
    let areas = if depth == Depth::Deep { coupled_areas(knowledge, &partners) } else { Vec::new() };
    partners.truncate(most_partners);

    let mut room = Room(budget);
    let binding = ranked.iter().take_while(|entry| entry.standing == Standing::Binding).count();
    let mut entries = binding_entries(&ranked[..binding], &mut room);
    let omitted = omission_notice(binding - entries.len());
    let warning_line = warning
        .as_ref()
        .map(|warning| format!("{}\n\n", t!("text-warning", text = warning.text.replace('\n', " "))));
    let warning_line = warning_line.filter(|line| room.take(line));

    // The lists get a quarter at most, so that a long one cannot crowd out the items.
    let mut list_room = Room(room.0 / 4);
    let partner_lines = partners.iter().map(|partner| format!("{} ({})", partner.path, partner.in_words()));
    let partner_list = list_room.list(&t!("text-related"), partner_lines);
    let area_list =
        list_room.list(&t!("text-areas"), areas.iter().filter(|area| !area.items.is_empty()).map(area_line));
    room.0 -= size(&partner_list) + size(&area_list);

    for (standing, most) in [(Standing::RuleInScope, usize::MAX), (Standing::Relevant, most_items)] {
        let claimants: Vec<_> =
            ranked.iter().enumerate().filter(|(_, entry)| entry.standing == standing).take(most).collect();
        for (order, &(position, ranked)) in claimants.iter().enumerate() {
            if room.0 < SHORTEST_CUT / 4 {
                break;
            }
            let mut entry = Entry::new(position, ranked);
            // One long note leaves room for those after it.
            let is_last = order + 1 == claimants.len() && standing == Standing::Relevant;
            entry.fill(if is_last { room.0 } else { room.0.min(budget / 2) });
            if !(entry.is_cut() && entry.body.is_empty()) && room.take(&entry.text()) {
                entries.push(entry);
            }
        }
    }
    entries.sort_by_key(|entry| entry.position);

    let is_left_out =
        |position: &usize| entries.binary_search_by_key(position, |entry| entry.position).is_err();
    let more: Vec<_> = (0..ranked.len())
        .filter(is_left_out)
        .take(MORE)
        .map(|position| ranked[position].item.mention())
        .collect();
    let more_list = room.list(&t!("text-more"), more.iter().map(mention_line));

    let mut text: String = entries.iter().map(Entry::text).collect();
    text.extend([omitted, warning_line.unwrap_or_default(), partner_list, area_list, more_list]);
    text.truncate(text.trim_end().len());
    let item = |entry: Entry| {
        let Mention { id, kind, title } = entry.item.mention();
        let (truncated, whole) = (entry.is_cut(), &entry.item.content.body);
        let body = if truncated { entry.body.to_owned() } else { whole.clone() };
        ContextItem { id, kind, title, body, truncated, reasons: entry.reasons }
    };
    Context {
        items: entries.into_iter().map(item).collect(),
        more,
        warning,
        related: partners,
        areas,
        degraded: Vec::new(),
        text,
    }
}

/// Names as many binding rules as fit, then shares what is left among their bodies, the shortest first.
fn binding_entries<'a>(binding: &[Ranked<'a>], room: &mut Room) -> Vec<Entry<'a>> {
    let notice = size(&omission_notice(binding.len()));
    room.0 -= notice;
    let mut entries = Vec::new();
    for (position, ranked) in binding.iter().enumerate() {
        let mut entry = Entry::new(position, ranked);
        entry.shrink();
        if !room.take(&entry.text()) {
            break;
        }
        entries.push(entry);
    }
    room.0 = room.0 + notice - size(&omission_notice(binding.len() - entries.len()));

    entries.sort_by_key(|entry| entry.whole_body().len());
    let count = entries.len();
    for (done, entry) in entries.iter_mut().enumerate() {
        let taken = size(&entry.text());
        entry.fill(taken + room.0 / (count - done));
        room.0 = room.0 + taken - size(&entry.text());
    }
    entries
}

fn omission_notice(count: usize) -> String {
    if count == 0 { String::new() } else { t!("text-omitted", count = count) + "\n\n" }
}

fn mention_line(item: &Mention) -> String {
    format!("{} (id {})", item.title, item.id)
}

fn area_line(area: &CoupledArea) -> String {
    format!("{}: {}", area.path, area.items.iter().map(mention_line).collect::<Vec<_>>().join("; "))
}

/// The other folders that the partners lie in, best first.
fn coupled_areas(knowledge: &Knowledge, partners: &[Partner]) -> Vec<CoupledArea> {
    let mut areas: Vec<CoupledArea> = Vec::new();
    for partner in partners.iter().filter(|partner| !partner.routine) {
        let path = if partner.path.depth() > 1 { partner.path.folder() } else { partner.path.clone() };
        if path != partner.of.folder() && areas.len() < AREAS && areas.iter().all(|area| area.path != path) {
            let offered = knowledge
                .pinned_in(&path)
                .into_iter()
                .filter(|item| item.content.activation != Activation::Manual);
            areas.push(CoupledArea {
                items: offered.take(AREA_TITLES).map(Item::mention).collect(),
                path,
                score: partner.score,
            });
        }
    }
    areas
}
