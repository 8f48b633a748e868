//! The frame of a run: its regions, the decks that it may start with, and the tiers.

use std::num::NonZeroU64;

use serde::Deserialize;

use super::{Card, Enemy, Known, Perks, known::listed_in};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub name: String,
    pub enemies: Vec<Known<Enemy>>,
    /// For each nest of a plain fight.
    pub shell: i32,
    pub spores: i32,
    pub boss: Boss,
}

listed_in!(Region, "regions.toml");

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boss {
    pub name: String,
    pub text: String,
    /// The rules that it goes through, and then round again.
    pub forms: Vec<Known<Enemy>>,
    pub turns_per_form: NonZeroU64,
    /// The shell that it regrows in a turn without a crack.
    #[serde(default)]
    pub mends: i32,
    /// Cells further than other nests that it casts its shade.
    #[serde(default)]
    pub shade: i32,
    pub shell: i32,
    pub spores: i32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deck {
    pub name: String,
    pub text: String,
    pub cards: Vec<Card>,
    /// The bosses that a player must have beaten to start with it.
    #[serde(default)]
    pub unlocks_at: u32,
}

listed_in!(Deck, "decks.toml");

/// Each tier has the hardships of those before it too.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub name: String,
    pub text: String,
    #[serde(default)]
    pub perks: Perks,
}

listed_in!(Tier, "tiers.toml");
