//! Writes the text that an agent reads, within a hard budget.

use super::rank::{Ranked, Standing};
use super::{Context, ContextItem, CoupledArea, Depth, LeftOut, Omission, Reader, Reason, Signal};
use crate::cochange::Episode;
use crate::index::Note;
use crate::item::{ItemId, Mention, Spelled};
use crate::{rounded, t};

const MORE: usize = 10;
const EPISODE_PATHS: usize = 4;

/// After this many items in a row have not fitted, no more are tried.
const MOST_MISFITS: usize = 20;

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
    note: Note<'a>,
    whole_body: &'a str,
    reasons: Vec<Reason>,
    heading: String,
    body: &'a str,
}

impl<'a> Entry<'a> {
    fn new(position: usize, ranked: &Ranked<'a>) -> Self {
        let (note, reasons) = (ranked.note, ranked.reasons());
        let kind = if note.traits().is_strict_rule() { t!("text-strict-rule") } else { note.kind().label() };
        let is_said_by_co_change = |reason: &&Reason| {
            reason.signal == Signal::Scope
                && reasons.iter().any(|other| other.signal == Signal::CoChange && other.via == reason.via)
        };
        let why = reasons
            .iter()
            .filter(|reason| !is_said_by_co_change(reason))
            .map(Reason::in_words)
            .collect::<Vec<_>>()
            .join("; ");
        let heading = format!("## {kind}: {}\n({why}; id {})\n", note.title(), note.id());
        Self { position, note, whole_body: note.body().trim_end(), reasons, heading, body: "" }
    }

    fn is_cut(&self) -> bool {
        self.body.len() < self.whole_body.len()
    }

    fn text(&self) -> String {
        let cut = if self.is_cut() { t!("text-cut") } else { String::new() };
        let lines =
            [self.body, &cut].into_iter().filter(|part| !part.is_empty()).map(|part| format!("{part}\n"));
        format!("{}{}\n", self.heading, lines.collect::<String>())
    }

    /// Takes as much of the body as keeps the entry within `most` characters.
    fn fill(&mut self, most: usize) {
        self.body = self.whole_body;
        if size(&self.text()) > most {
            self.body = "";
            let spare = most.saturating_sub(size(&self.text()) + 1);
            self.body = if spare >= SHORTEST_CUT { cut(self.whole_body, spare) } else { "" };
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

/// Fills in `context`'s items, `more` and text, and shortens its related paths to what the depth holds.
pub(super) fn pack(
    context: &mut Context,
    ranked: &[Ranked],
    reader: &dyn Reader,
    depth: Depth,
    budget: usize,
) {
    let (most_items, most_partners) = depth.allowance();
    context.related.truncate(most_partners);
    context.related.retain(|partner| !reader.has_heard_of(partner.path.as_str()));
    // What has been read still counts against `most`, or each asking would dig up weaker items.
    let claimants = |standing, most| {
        let standing = ranked.iter().enumerate().filter(move |(_, entry)| entry.standing == standing);
        standing.take(most).filter(|(_, entry)| !reader.has_read(entry.note))
    };

    let mut room = Room(budget);
    let binding: Vec<_> = claimants(Standing::Binding, usize::MAX).collect();
    let mut entries = binding_entries(&binding, &mut room);
    let omitted = omission_notice(binding.len() - entries.len());
    let warning = context
        .warning
        .as_ref()
        .map(|warning| t!("text-warning", text = warning.text.replace('\n', " ")) + "\n\n");
    let warning = warning.filter(|line| room.take(line)).unwrap_or_default();
    // The lists get a quarter at most, so that a long one cannot crowd out the items.
    let lists = lists(context, Room(room.0 / 4));
    room.0 -= size(&lists);

    let rules: Vec<_> = claimants(Standing::RuleInScope, usize::MAX).collect();
    let rule_notice = |count: usize| {
        if count == 0 { String::new() } else { t!("text-omitted-rules", count = count) + "\n\n" }
    };
    let reserved = size(&rule_notice(rules.len())).min(room.0);
    room.0 -= reserved;
    let fitted = fitting_entries(&rules, &mut room, |_| budget / 2);
    room.0 += reserved;
    let rule_notice =
        Some(rule_notice(rules.len() - fitted.len())).filter(|notice| room.take(notice)).unwrap_or_default();
    entries.extend(fitted);

    let relevant: Vec<_> = claimants(Standing::Relevant, most_items).collect();
    // One long note leaves room for those after it.
    entries.extend(fitting_entries(
        &relevant,
        &mut room,
        |after| if after == 0 { budget } else { budget / 2 },
    ));
    entries.sort_by_key(|entry| entry.position);

    let why = |position, entry: &Ranked| match entry.standing {
        Standing::NearMiss => Omission::Weak,
        Standing::Relevant if relevant.iter().all(|(tried, _)| *tried != position) => Omission::Depth,
        _ => Omission::Budget,
    };
    let left_out = ranked
        .iter()
        .enumerate()
        .filter(|(position, _)| entries.binary_search_by_key(position, |entry| entry.position).is_err());
    let unknown = left_out.filter(|(_, entry)| !reader.has_read(entry.note)).take(MORE);
    context.more = (unknown.filter(|(_, entry)| !reader.has_heard_of(entry.note.id())))
        .filter_map(|(position, entry)| {
            let Mention { id, kind, title } = entry.note.mention()?;
            Some(LeftOut { id, kind, title, why: why(position, entry), reasons: entry.reasons() })
        })
        .collect();
    let more =
        room.list(&t!("text-more"), context.more.iter().map(|item| mention_line(&item.title, &item.id)));

    let mut text: String = entries.iter().map(Entry::text).collect();
    text.extend([omitted, rule_notice, warning, lists, more]);
    context.text = text.trim_end().to_owned();
    let as_item = |entry: Entry| {
        let Mention { id, kind, title } = entry.note.mention()?;
        let (body, truncated, score) =
            (entry.body.to_owned(), entry.is_cut(), rounded(ranked[entry.position].score));
        Some(ContextItem { id, kind, title, body, truncated, score, reasons: entry.reasons })
    };
    context.items = entries.into_iter().filter_map(as_item).collect();
}

/// In order, as many as fit with some of their body. `most` gives an entry's limit from the number that follow it.
fn fitting_entries<'a>(
    claimants: &[(usize, &Ranked<'a>)],
    room: &mut Room,
    most: impl Fn(usize) -> usize,
) -> Vec<Entry<'a>> {
    let (mut entries, mut misfits) = (Vec::new(), 0);
    for (order, &(position, ranked)) in claimants.iter().enumerate() {
        if room.0 < SHORTEST_CUT / 4 || misfits == MOST_MISFITS {
            break;
        }
        let mut entry = Entry::new(position, ranked);
        entry.fill(room.0.min(most(claimants.len() - order - 1)));
        let fits = !(entry.is_cut() && entry.body.is_empty()) && room.take(&entry.text());
        misfits = if fits { 0 } else { misfits + 1 };
        entries.extend(fits.then_some(entry));
    }
    entries
}

fn lists(context: &Context, mut room: Room) -> String {
    let partners = context.related.iter().map(|partner| format!("{} ({})", partner.path, partner.in_words()));
    let areas = context.areas.iter().filter(|area| !area.items.is_empty()).map(area_line);
    let partners = room.list(&t!("text-related"), partners);
    let episodes = room.list(&t!("text-episodes"), context.episodes.iter().map(episode_line));
    [partners, room.list(&t!("text-areas"), areas), episodes].concat()
}

/// Names as many binding rules as fit, then shares what is left among their bodies, the shortest first.
fn binding_entries<'a>(binding: &[(usize, &Ranked<'a>)], room: &mut Room) -> Vec<Entry<'a>> {
    let notice = size(&omission_notice(binding.len()));
    room.0 -= notice;
    let mut entries = Vec::new();
    for &(position, ranked) in binding {
        let mut entry = Entry::new(position, ranked);
        entry.shrink();
        if !room.take(&entry.text()) {
            break;
        }
        entries.push(entry);
    }
    room.0 = room.0 + notice - size(&omission_notice(binding.len() - entries.len()));

    entries.sort_by_key(|entry| entry.whole_body.len());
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

fn mention_line(title: &str, id: &ItemId) -> String {
    format!("{title} (id {id})")
}

fn area_line(area: &CoupledArea) -> String {
    let titles: Vec<_> = area.items.iter().map(|item| mention_line(&item.title, &item.id)).collect();
    format!("{}: {}", area.path, titles.join("; "))
}

fn episode_line(episode: &Episode) -> String {
    let paths: Vec<_> = episode.paths.iter().take(EPISODE_PATHS).map(|path| path.as_str()).collect();
    format!("{}: {} ({})", episode.end.date(), episode.heading(), paths.join(", "))
}
