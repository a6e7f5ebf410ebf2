//! How often context finds the note that a later commit cited, beside plain BM25.

use std::collections::HashMap;
use std::path::Path;

use pathlore_core::cochange::CoChange;
use pathlore_core::item::{Author, Content, Item, Origin, Stamp};
use pathlore_core::path::WorkspacePath;
use pathlore_core::retrieval::{ContextRequest, Depth, Knowledge, context};
use pathlore_core::time::Timestamp;
use pathlore_core::work::{Source, WorkUnit};
use serde::Deserialize;

use crate::datasets;

const WAYS: [&str; 5] =
    ["plain BM25", "Pathlore", "without co-change", "without paths", "without the intent"];

#[derive(Deserialize)]
struct Query {
    path: WorkspacePath,
    intent: String,
    relevant: Vec<String>,
}

pub(crate) fn run(data: &Path) {
    let (mut notes, mut work) =
        (by_name::<Content>(data, "items.jsonl"), by_name::<WorkUnit>(data, "background.jsonl"));
    let mut pooled: [Vec<[f64; 2]>; WAYS.len()] = Default::default();
    for (name, queries) in datasets::<Query>(data, "queries.jsonl") {
        let notes = notes.remove(&name).unwrap();
        let (plain, knowledge, mut cochange) = (Bm25::new(&notes), knowledge(&notes), CoChange::default());
        work.remove(&name).unwrap().iter().for_each(|unit| cochange.record(Source::Git, unit));
        let titles = |cochange, paths: &[WorkspacePath], intent: Option<&String>| {
            let request = ContextRequest {
                paths: paths.to_vec(),
                intent: intent.cloned(),
                depth: Some(Depth::Deep),
                budget: None,
            };
            let answer = context(&knowledge, cochange, &request).unwrap();
            answer
                .items
                .into_iter()
                .map(|item| item.title)
                .chain(answer.more.into_iter().map(|item| item.title))
                .collect()
        };
        let mut scores: [Vec<[f64; 2]>; WAYS.len()] = Default::default();
        for Query { path, intent, relevant } in &queries {
            let (paths, all) = (std::slice::from_ref(path), Some(&cochange));
            let baseline = plain.search(intent).map(|note| notes[note].title.clone()).collect();
            let rankings = [
                baseline,
                titles(all, paths, Some(intent)),
                titles(None, paths, Some(intent)),
                titles(all, &[], Some(intent)),
                titles(all, paths, None),
            ];
            scores
                .iter_mut()
                .zip(rankings)
                .for_each(|(scores, ranking)| scores.push(judged(ranking, relevant)));
        }
        report(&name, &scores);
        pooled.iter_mut().zip(scores).for_each(|(pooled, scores)| pooled.extend(scores));
    }
    report("pooled", &pooled);
}

fn by_name<T: serde::de::DeserializeOwned>(data: &Path, file: &str) -> HashMap<String, Vec<T>> {
    datasets(data, file).into_iter().collect()
}

/// Ids are scrambled and times are equal, so that the file's order breaks no tie.
fn knowledge(notes: &[Content]) -> Knowledge {
    let by = Author { id: "bench".into(), name: "Bench".into() };
    let stamp = Stamp { by, at: Timestamp::default(), origin: Origin::Import, client: None };
    let (mut knowledge, mut random) = (Knowledge::default(), fastrand::Rng::with_seed(1));
    for note in notes {
        let id = format!("{:010x}", random.u64(..1 << 40)).parse().unwrap();
        knowledge.put(Item::first(id, note.clone(), String::new(), stamp.clone()));
    }
    knowledge
}

/// The reciprocal rank and the recall, within the first ten.
fn judged(ranking: Vec<String>, relevant: &[String]) -> [f64; 2] {
    let ranks: Vec<_> = (1..=10)
        .zip(ranking)
        .filter(|(_, title)| relevant.contains(title))
        .map(|(rank, _)| f64::from(rank))
        .collect();
    [ranks.first().map_or(0.0, |rank| 1.0 / rank), ranks.len() as f64 / relevant.len() as f64]
}

fn report(name: &str, scores: &[Vec<[f64; 2]>]) {
    let mean = |way: usize, figure: usize| {
        scores[way].iter().map(|score| score[figure]).sum::<f64>() / scores[way].len() as f64
    };
    println!("{name}, {} queries: MRR@10 and recall@10", scores[0].len());
    for (way, name) in WAYS.iter().enumerate() {
        println!("  {name:20} {:.3} {:.3}  {:.2}x", mean(way, 0), mean(way, 1), mean(way, 0) / mean(0, 0));
    }
}

/// k1 1.2 and b 0.75, over lower-cased alphanumeric runs of the title and body.
struct Bm25 {
    postings: HashMap<String, HashMap<usize, f64>>,
    lengths: Vec<f64>,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

impl Bm25 {
    fn new(notes: &[Content]) -> Self {
        let mut index = Self { postings: HashMap::new(), lengths: vec![0.0; notes.len()] };
        for (number, note) in notes.iter().enumerate() {
            for word in words(&note.title).chain(words(&note.body)) {
                *index.postings.entry(word).or_default().entry(number).or_default() += 1.0;
                index.lengths[number] += 1.0;
            }
        }
        index
    }

    fn search(&self, question: &str) -> impl Iterator<Item = usize> {
        let notes = self.lengths.len() as f64;
        let mean_length = self.lengths.iter().sum::<f64>() / notes;
        let mut scores = vec![0.0_f64; self.lengths.len()];
        for holders in words(question)
            .collect::<std::collections::BTreeSet<_>>()
            .iter()
            .filter_map(|word| self.postings.get(word))
        {
            let rarity = (1.0 + (notes - holders.len() as f64 + 0.5) / (holders.len() as f64 + 0.5)).ln();
            for (&note, count) in holders {
                scores[note] +=
                    rarity * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * self.lengths[note] / mean_length));
            }
        }
        let mut order: Vec<_> = (0..scores.len()).filter(|&note| scores[note] > 0.0).collect();
        order.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        order.into_iter().take(10)
    }
}
