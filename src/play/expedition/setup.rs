//! What decides a run before it starts, and the code by which players share that.

use std::{
    fmt,
    str::FromStr,
    time::{SystemTime, UNIX_EPOCH},
};

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::{
    catalog::{Deck, Known, Listed, Perks, Tier},
    chance,
};

/// Seeds that the game picks are below this, so that codes are easy to pass on.
const SHORT_SEEDS: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub deck: Known<Deck>,
    pub tier: Known<Tier>,
    pub seed: u32,
}

impl Setup {
    /// With the first deck, on the first tier.
    pub fn plain(seed: u32) -> Self {
        Self { deck: Known::first(), tier: Known::first(), seed }
    }

    pub fn fresh_seed() -> u32 {
        rand::random_range(0..SHORT_SEEDS)
    }

    /// The same for everyone on one day of UTC.
    pub fn daily(now: SystemTime) -> Self {
        let day = (now.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / 86_400) as u32;
        let deck = Deck::all().nth(day as usize % Deck::list().len()).unwrap_or(Known::first());
        Self { deck, ..Self::plain(chance(day, 0).next_u32() % SHORT_SEEDS) }
    }

    pub fn hardships(self) -> Perks {
        Tier::all().take(self.tier.index() + 1).fold(Perks::default(), |all, tier| all + tier.perks)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}-{}", self.deck, self.tier.index() + 1, self.seed)
    }
}

impl FromStr for Setup {
    type Err = &'static str;

    /// Reads a deck, a tier and a seed, or a seed alone.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts: Vec<&str> = text.split(['-', '–', ' ']).filter(|part| !part.is_empty()).collect();
        let read = || match parts[..] {
            [seed] => seed.parse().ok().map(Self::plain),
            [deck, tier, seed] => {
                let tier = Tier::all().nth(tier.parse::<usize>().ok()?.checked_sub(1)?)?;
                Some(Self { deck: deck.parse().ok()?, tier, seed: seed.parse().ok()? })
            }
            _ => None,
        };
        read().ok_or("a code like Wildfire-1-2718, or just a number")
    }
}
