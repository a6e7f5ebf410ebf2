//! Finds items that the record of usage shows to be wasted, or in the way.

use foldhash::HashMap;

use super::finding::AuditFinding;
use super::{Concern, Rulings, Suggestion};
use crate::index::{IndexedItem, Knowledge};
use crate::item::{Activation, Kind};
use crate::path::Scope;
use crate::retrieval::{PathFacts, is_large};
use crate::t;
use crate::time::Timestamp;
use crate::usage::{Day, Tally, UsageEvent, UsageIndex};

/// With fewer tasks than this in the last 30 days, usage says nothing yet.
const MIN_TASKS: usize = 30;

/// An item is said to be never delivered once this many tasks have edited its files.
const MIN_TASKS_IN_SCOPE: usize = 5;

/// It is often crowded out if that happened this many times, and twice as often as it arrived.
const MIN_CROWDED_OUT: u64 = 10;

/// A general item is costly if it took this percentage of all that was sent, in this many deliveries.
const MIN_COST_PERCENT: u64 = 10;
const MIN_COSTLY_DELIVERIES: u64 = 10;

const MIN_DENIALS: u64 = 5;

/// A long rule file can have dozens of sections with one concern, which would bury all others.
const MAX_OF_A_CONCERN: usize = 5;

/// What was recorded in the last 30 days.
pub struct Month<'a> {
    pub items: &'a UsageIndex,
    pub totals: Day,
    /// The events that ended the latest tasks.
    pub tasks: &'a [UsageEvent],
}

/// The suggestions that rest on usage, by concern and then with the weightiest first.
pub fn usage_suggestions(
    knowledge: &Knowledge,
    path_facts: &dyn PathFacts,
    month: &Month,
    rulings: &Rulings,
) -> Vec<Suggestion> {
    if month.tasks.len() < MIN_TASKS {
        return Vec::new();
    }
    let work = work_by_scope(month.tasks, knowledge);

    let mut found = Vec::new();
    for item in knowledge.items() {
        let Ok(id) = item.id().parse() else {
            continue;
        };
        let tally = month.items.of(&id).month;
        let checks = [
            undelivered(item, &tally, &work),
            crowded_out(&tally),
            costly(item, &tally, month, path_facts),
            often_denied(&tally),
        ];
        for (concern, weight, evidence) in checks.into_iter().flatten() {
            if knowledge.successor(item).is_none() {
                found.push((weight, AuditFinding::new(concern, vec![item], evidence)));
            }
        }
    }
    found.sort_by(|(ours, a), (theirs, b)| {
        let by_weight = a.concern.cmp(&b.concern).then(theirs.cmp(ours));
        by_weight.then_with(|| a.items[0].by_id(b.items[0]))
    });

    let mut suggestions: Vec<Suggestion> = Vec::new();
    for (_, finding) in found {
        let alike = suggestions
            .iter()
            .filter(|one| one.concern == finding.concern);
        if alike.count() < MAX_OF_A_CONCERN {
            suggestions.extend(finding.into_suggestion(rulings));
        }
    }
    suggestions
}

/// A concern, how much it weighs among others of its kind, and its evidence.
type Found = Option<(Concern, u64, String)>;

/// For each scope, when the tasks ended that edited a file in it.
fn work_by_scope<'a>(
    tasks: &[UsageEvent],
    knowledge: &'a Knowledge,
) -> HashMap<&'a str, Vec<Timestamp>> {
    let mut work: HashMap<_, Vec<_>> = HashMap::default();
    for task in tasks {
        let pins = task
            .paths
            .iter()
            .flat_map(|path| knowledge.pins_covering(path));
        let mut scopes: Vec<_> = pins.map(|pin| pin.spelling).collect();
        scopes.sort_unstable();
        scopes.dedup();
        for scope in scopes {
            work.entry(scope).or_default().push(task.at);
        }
    }
    work
}

fn undelivered(item: IndexedItem, tally: &Tally, work: &HashMap<&str, Vec<Timestamp>>) -> Found {
    // The others are meant to come only for a matching task. Being crowded out is its own concern.
    let comes_by_scope =
        item.traits().activation() == Activation::Auto && item.kind() != Kind::Skill;
    if !comes_by_scope || tally.has_reached_an_agent() || tally.crowded_out >= MIN_CROWDED_OUT {
        return None;
    }
    let saved = i64::from(item.traits().updated());
    let since_saved =
        |ends: &Vec<Timestamp>| ends.iter().filter(|at| at.seconds() >= saved).count();
    let tasks = item
        .scopes()
        .filter_map(|scope| work.get(scope))
        .map(since_saved)
        .max()?;
    (tasks >= MIN_TASKS_IN_SCOPE).then(|| {
        let evidence = t!("evidence-undelivered", tasks = tasks);
        (Concern::Undelivered, tasks as u64, evidence)
    })
}

fn crowded_out(tally: &Tally) -> Found {
    let Tally {
        crowded_out,
        delivered,
        ..
    } = *tally;
    (crowded_out >= MIN_CROWDED_OUT && crowded_out >= 2 * delivered).then(|| {
        let evidence = t!(
            "evidence-crowded-out",
            count = crowded_out,
            delivered = delivered
        );
        (Concern::CrowdedOut, crowded_out, evidence)
    })
}

fn costly(item: IndexedItem, tally: &Tally, month: &Month, path_facts: &dyn PathFacts) -> Found {
    let percent = (100 * tally.characters).checked_div(month.totals.characters)?;
    if percent < MIN_COST_PERCENT || tally.delivered < MIN_COSTLY_DELIVERIES {
        return None;
    }
    let mut scopes = item
        .scopes()
        .filter_map(|scope| scope.parse::<Scope>().ok());
    let general = scopes.find(|scope| is_large(scope.anchor().as_str(), path_facts))?;
    let evidence = t!(
        "evidence-costly",
        percent = percent,
        characters = tally.characters,
        delivered = tally.delivered,
        path = general.spelling()
    );
    Some((Concern::Costly, tally.characters, evidence))
}

fn often_denied(tally: &Tally) -> Found {
    (tally.denied >= MIN_DENIALS).then(|| {
        let evidence = t!("evidence-often-denied", count = tally.denied);
        (Concern::OftenDenied, tally.denied, evidence)
    })
}
