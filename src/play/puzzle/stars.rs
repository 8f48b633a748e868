//! The player's progress through the built-in levels.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Level;
use crate::play::store::Store;

/// The most stars won on each built-in level, by name.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stars {
    #[serde(default)]
    stars: BTreeMap<String, u8>,
}

impl Stars {
    const FILE: &str = "puzzles.toml";

    pub fn load(store: &Store) -> Self {
        store.load(Self::FILE).unwrap_or_default()
    }

    pub fn of(&self, level: &Level) -> u8 {
        self.stars.get(&level.name).map_or(0, |&stars| stars.min(3))
    }

    /// Keeps a result if it is the best so far, along with whatever another window has won meanwhile.
    pub fn award(&mut self, level: &Level, stars: u8, store: &Store) {
        if stars > self.of(level) {
            let name = level.name.clone();
            self.stars.insert(name.clone(), stars);
            store.update(Self::FILE, move |stored: &mut Self| {
                let best = stored.stars.entry(name).or_default();
                *best = stars.max(*best);
            });
        }
    }
}
