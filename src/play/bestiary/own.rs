//! The creatures that the player has kept, in the data folder.

use serde::{Deserialize, Serialize};

use super::Creature;
use crate::{
    formats::{MAX_NAME, excerpt},
    play::store::Store,
};

const FILE: &str = "creatures.toml";

pub struct OwnCreatures {
    store: Store,
    kept: Kept,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Kept {
    #[serde(default, rename = "creature")]
    creatures: Vec<Creature>,
}

impl Kept {
    fn keep(&mut self, mut creature: Creature) {
        creature.brush = creature.brush.in_a_usual_size();
        creature.scene.clear();
        match self.creatures.iter_mut().find(|other| other.name == creature.name) {
            Some(other) => *other = creature,
            None => self.creatures.push(creature),
        }
    }

    fn forget(&mut self, name: &str) {
        self.creatures.retain(|creature| creature.name != name);
    }
}

impl OwnCreatures {
    pub fn load(store: &Store) -> Self {
        let stored: Kept = store.load(FILE).unwrap_or_default();
        // Keeping each anew puts right what an edit by hand may have left.
        let mut kept = Kept::default();
        stored.creatures.into_iter().for_each(|creature| kept.keep(creature));
        Self { store: store.clone(), kept }
    }

    /// Oldest first.
    pub fn all(&self) -> &[Creature] {
        &self.kept.creatures
    }

    /// Numbers the creature's name if another that is kept has it.
    pub fn with_free_name(&self, mut creature: Creature) -> Creature {
        let stem = creature.name.clone();
        let mut number = 1;
        while self.all().iter().any(|other| other.name == creature.name && *other != creature) {
            number += 1;
            creature.name = format!("{} {number}", excerpt(&stem, MAX_NAME - 8));
        }
        creature
    }

    /// Keeps a creature in place of any with its name. What another window has kept meanwhile stays in the file.
    pub fn keep(&mut self, creature: Creature) {
        self.kept.keep(creature.clone());
        self.store.update(FILE, move |stored: &mut Kept| stored.keep(creature));
    }

    pub fn forget(&mut self, name: &str) {
        self.kept.forget(name);
        let name = name.to_owned();
        self.store.update(FILE, move |stored: &mut Kept| stored.forget(&name));
    }
}
