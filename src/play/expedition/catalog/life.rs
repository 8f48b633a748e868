//! The living things of a fight: enemies, and the creatures that eat them.

use serde::Deserialize;

use super::{Design, Known, known::listed_in};
use crate::{
    play::spelled,
    world::{Bite, Rgb, Rule},
};

/// What an enemy is made of, which decides who can eat it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Plant,
    Crystal,
    Swarm,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Plant, Self::Crystal, Self::Swarm];

    pub fn plural(self) -> &'static str {
        match self {
            Self::Plant => "plants",
            Self::Crystal => "crystals",
            Self::Swarm => "swarms",
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enemy {
    pub name: String,
    pub text: String,
    pub kind: Kind,
    #[serde(with = "spelled")]
    pub color: Rgb,
    #[serde(with = "spelled")]
    pub rule: Rule,
    /// The generations at the start of each turn in which it grows, if not all.
    pub awake: Option<u64>,
    /// About how many cells its front moves in a turn.
    pub speed: i32,
    #[serde(default, with = "spelled")]
    pub bite: Bite,
    #[serde(default)]
    pub eats_walls: bool,
    #[serde(default)]
    pub eats_creatures: bool,
    /// Added to what the region gives each of its nests.
    #[serde(default)]
    pub spores: i32,
    #[serde(default)]
    pub shell: i32,
    /// The card that can be taken from it.
    pub spoil: Known<Design>,
}

listed_in!(Enemy, "enemies.toml");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub name: String,
    #[serde(with = "spelled")]
    pub color: Rgb,
    #[serde(with = "spelled")]
    pub rule: Rule,
    #[serde(with = "spelled")]
    pub bite: Bite,
    pub eats: Vec<Kind>,
    /// In generations.
    pub life: i32,
    /// How much of a nest's shell it cracks.
    pub sting: i32,
    /// The width of the dab that it starts as.
    pub size: i32,
    #[serde(default)]
    pub is_spray: bool,
    /// Whether it ends as a wall, rather than dying.
    #[serde(default)]
    pub sets: bool,
}

listed_in!(Creature, "creatures.toml");
