//! The things on a board that are more than cells.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use super::{Facing, TURN};
use crate::{
    play::{
        edit::Point,
        expedition::catalog::{Card, Creature, Enemy, Known, Region},
    },
    world::SpeciesId,
};

/// No light reaches this near a nest, so a creature must eat its way there, or be carried.
const SHADE: i32 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heart {
    pub at: Point,
    /// It costs health at most once a turn.
    pub is_hurt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Light {
    pub at: Point,
    pub radius: i32,
    /// From this turn. It is no light to place another lantern by.
    pub is_new: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Nest {
    pub at: Point,
    /// Of its brood.
    pub species: SpeciesId,
    /// The region whose boss it is.
    pub reigns: Option<Known<Region>>,
    /// Only a boss has several.
    pub forms: Vec<Known<Enemy>>,
    pub shell: i32,
    pub full_shell: i32,
    /// The place of a rival nest, whose brood this one's eats.
    pub hunts: Option<usize>,
    /// Whether a rival has cracked it in this turn, which it does only once.
    pub is_gnawed: bool,
    /// The shell that creatures have cracked in this turn.
    pub cracks: i32,
}

impl Nest {
    pub fn stands(&self) -> bool {
        self.shell > 0
    }

    /// What its brood is on the way from a generation to the next.
    pub fn form(&self, generation: u64) -> Known<Enemy> {
        let turns = self.reigns.map_or(NonZeroU64::MIN, |region| region.boss.turns_per_form);
        self.forms[(generation / TURN / turns) as usize % self.forms.len()]
    }

    /// A radius.
    pub fn shade(&self) -> i32 {
        SHADE + self.reigns.map_or(0, |region| region.boss.shade)
    }

    /// As it is called in the middle of a sentence.
    pub fn title(&self) -> String {
        self.reigns
            .map_or_else(|| format!("the {} nest", self.forms[0]), |region| region.boss.name.replace("The ", "the "))
    }
}

/// A patch of brood that a nest will throw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spore {
    pub nest: usize,
    pub at: Point,
    pub lands: u64,
}

/// The creatures of one release. They are a species of their own, and so age together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pack {
    pub creature: Known<Creature>,
    pub species: SpeciesId,
    /// The generations that it has left.
    pub life: i32,
    pub sting: i32,
    /// A bit for each nest that it has cracked, which it does only once.
    pub stung: u8,
    /// Where it was let loose. On a nest, that counts as a touch even if it starves before the next beat.
    pub origin: Point,
}

/// A release that is still to come.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charge {
    pub card: Card,
    /// Where its card was played.
    pub from: Point,
    pub at: Point,
    /// A trap waits from then on.
    pub due: u64,
    pub repeats: u8,
}

/// A ship under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub card: Card,
    pub species: SpeciesId,
    pub at: Point,
    pub facing: Facing,
    /// The cells that it has left to go.
    pub range: i32,
}
