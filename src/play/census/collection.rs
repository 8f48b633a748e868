//! The objects that the player's worlds have produced, kept between runs.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
};

use serde::{Deserialize, Serialize};

use super::{Census, Code, Entry};
use crate::{
    play::store::Store,
    world::{Progress, Rule, World},
};

/// Some rules make endless different lumps. These limits keep those from burying the rest.
const MAX_PER_RULE: usize = 1000;
const MAX_CODE: usize = 100;

/// A kind of object under one rule.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Specimen {
    pub rule: Rule,
    pub code: Code,
}

impl Specimen {
    pub fn of(entry: &Entry, world: &World) -> Self {
        Self { rule: world.species()[usize::from(entry.species)].rule, code: entry.kind.code.clone() }
    }

    pub fn is_rare(&self) -> bool {
        self.code.is_rare(self.rule)
    }

    /// Text that pastes as it, with the rule unless that is Life.
    pub fn to_text(&self) -> String {
        match self.rule {
            Rule::LIFE => self.code.0.clone(),
            rule => format!("{}/{}", self.code.0, rule.to_string().replace('/', "").to_lowercase()),
        }
    }
}

/// Where a specimen was first seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Find {
    pub world: String,
    pub seed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Collection {
    /// By the rule's spelling.
    #[serde(default)]
    rules: BTreeMap<String, BTreeMap<Code, Find>>,
}

impl Collection {
    const FILE: &str = "collection.toml";

    pub fn load(store: &Store) -> Self {
        store.load(Self::FILE).unwrap_or_default()
    }

    fn would_take(&self, Specimen { rule, code }: &Specimen) -> bool {
        let has_room = |finds: &BTreeMap<_, _>| finds.len() < MAX_PER_RULE && !finds.contains_key(code);
        code.0.len() <= MAX_CODE && self.rules.get(&rule.to_string()).is_none_or(has_room)
    }

    fn insert(&mut self, specimen: &Specimen, find: &Find) -> bool {
        let is_taken = self.would_take(specimen);
        if is_taken {
            self.rules.entry(specimen.rule.to_string()).or_default().insert(specimen.code.clone(), find.clone());
        }
        is_taken
    }

    /// What it lacks of the `census` of `world`. Only what has become more since the world was last changed by hand, to
    /// `start`, counts: a stamped pulsar is no find.
    pub fn news(&self, census: &Census, world: &World, start: &World, progress: &Progress) -> Option<Vec<Specimen>> {
        let mut news = counts(census, world);
        news.retain(|specimen, _| self.would_take(specimen) && world.generation > start.generation);
        if !news.is_empty() {
            let given = counts(&Census::of(start, progress)?, start);
            news.retain(|specimen, count| given.get(specimen).is_none_or(|given| *count > *given));
        }
        Some(news.into_keys().collect())
    }

    /// Keeps `specimens`, along with whatever another window has found meanwhile. Returns those that were firsts.
    pub fn add(&mut self, mut specimens: Vec<Specimen>, find: Find, store: &Store) -> Vec<Specimen> {
        specimens.retain(|specimen| self.insert(specimen, &find));
        if !specimens.is_empty() {
            let firsts = specimens.clone();
            store.update(Self::FILE, move |stored: &mut Self| {
                firsts.iter().for_each(|specimen| _ = stored.insert(specimen, &find));
            });
        }
        specimens
    }

    /// Life's first, and the rarest of each rule first.
    pub fn list(&self) -> Vec<(Specimen, Find)> {
        let mut list = Vec::new();
        for (rule, finds) in self.rules.iter().filter_map(|(rule, finds)| Some((rule.parse().ok()?, finds))) {
            let start = list.len();
            list.extend(finds.iter().map(|(code, find)| (Specimen { rule, code: code.clone() }, find.clone())));
            list[start..].sort_by_cached_key(|(specimen, _)| Reverse(specimen.code.rarity()));
        }
        list.sort_by_key(|(specimen, _)| specimen.rule != Rule::LIFE);
        list
    }
}

/// How many there are of each specimen, apart from terrain.
fn counts(census: &Census, world: &World) -> HashMap<Specimen, u64> {
    let mut counts = HashMap::new();
    for entry in census.entries.iter().filter(|entry| !world.species()[usize::from(entry.species)].terrain) {
        *counts.entry(Specimen::of(entry, world)).or_default() += entry.count;
    }
    counts
}
