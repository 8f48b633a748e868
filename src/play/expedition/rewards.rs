//! What a run offers after a fight or at a cairn.

use rand::{
    Rng,
    seq::{IndexedRandom, IteratorRandom},
};
use serde::{Deserialize, Serialize};

use super::{
    catalog::{Card, Design, Known, Listed, Trait},
    route::{Encounter, Rank},
};

const CHOICES: usize = 3;

/// The player takes one of its choices, or none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Offer {
    /// The first is taken from an enemy that was beaten.
    Cards(Vec<Card>),
    Traits(Vec<Known<Trait>>),
}

impl Offer {
    /// After elites and bosses, the cards are upgraded. `bosses_beaten` says which are unlocked.
    pub fn cards(encounter: &Encounter, bosses_beaten: u32, rng: &mut impl Rng) -> Self {
        let spoil = encounter.enemies.choose(rng).map(|enemy| enemy.spoil);
        let is_common = |design: &Known<Design>| !design.is_rare && design.unlocks_at <= bosses_beaten;
        let others = Design::all().filter(is_common).filter(|&design| Some(design) != spoil).sample(rng, CHOICES - 1);
        let is_upgraded = matches!(encounter.rank, Rank::Elite | Rank::Boss);
        Self::Cards(spoil.into_iter().chain(others).map(|design| Card { design, is_upgraded }).collect())
    }

    pub fn traits(owned: &[Known<Trait>], rng: &mut impl Rng) -> Self {
        Self::Traits(Trait::all().filter(|other| !owned.contains(other)).sample(rng, CHOICES))
    }
}
