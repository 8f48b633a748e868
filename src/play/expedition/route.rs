//! The branching map of a run.

use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, SliceRandom},
};
use serde::{Deserialize, Serialize};

use super::{
    board::Aim,
    catalog::{Enemy, Known, Listed, Region},
    chance,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    /// The first fight of a run, which is always against one nest of the first enemy.
    Opening,
    Plain,
    /// Its first enemy eats its second.
    Elite,
    Boss,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Encounter {
    pub region: Known<Region>,
    pub rank: Rank,
    pub aim: Aim,
    /// One for each nest, or a boss's forms.
    pub enemies: Vec<Known<Enemy>>,
    pub seed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rest {
    /// Heals.
    Spring,
    /// Upgrades a card.
    Nursery,
    /// Drops a card.
    Compost,
    /// Gives a trait.
    Cairn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Site {
    Fight(Encounter),
    Rest(Rest),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub site: Site,
    /// The lanes of the next row that it leads to.
    pub exits: Vec<usize>,
}

impl Place {
    /// Fights and rests take turns, and the last row is the boss.
    pub const ROWS_PER_REGION: usize = 5;

    pub fn encounter(&self) -> Option<&Encounter> {
        if let Site::Fight(encounter) = &self.site { Some(encounter) } else { None }
    }
}

/// Row by row, through all the regions.
pub fn generate(seed: u32) -> Vec<Vec<Place>> {
    let mut rng = chance(seed, 0);
    let rows: Vec<Vec<Site>> = Region::all().flat_map(|region| sites(region, &mut rng)).collect();
    let widths: Vec<usize> = rows.iter().skip(1).map(Vec::len).chain([0]).collect();
    let link = |(row, next): (Vec<Site>, usize)| {
        let exits = exits(row.len(), next, &mut rng);
        row.into_iter().zip(exits).map(|(site, exits)| Place { site, exits }).collect()
    };
    rows.into_iter().zip(widths).map(link).collect()
}

fn sites(region: Known<Region>, rng: &mut impl Rng) -> [Vec<Site>; Place::ROWS_PER_REGION] {
    let mut other_aims = [Aim::HoldOut, Aim::SaveMeadow];
    other_aims.shuffle(rng);
    let mut fight = |rank, aim| {
        let enemies = match rank {
            Rank::Opening => vec![Known::first()],
            Rank::Boss => region.boss.forms.clone(),
            _ => region.enemies.sample(rng, 2).copied().collect(),
        };
        Site::Fight(Encounter { region, rank, aim, enemies, seed: rng.random() })
    };
    let first = if region == Known::first() {
        vec![fight(Rank::Opening, Aim::Overrun)]
    } else {
        vec![fight(Rank::Plain, Aim::Overrun), fight(Rank::Plain, Aim::Overrun), fight(Rank::Plain, other_aims[0])]
    };
    let second =
        vec![fight(Rank::Plain, Aim::Overrun), fight(Rank::Elite, Aim::Overrun), fight(Rank::Plain, other_aims[1])];
    let boss = vec![fight(Rank::Boss, Aim::Overrun)];
    let rests = |rests: &[Rest]| rests.iter().copied().map(Site::Rest).collect();
    let mut rows = [
        first,
        rests(&[Rest::Nursery, Rest::Compost, Rest::Cairn]),
        second,
        rests(&[Rest::Spring, Rest::Nursery, Rest::Compost]),
        boss,
    ];
    rows.iter_mut().for_each(|row| row.shuffle(rng));
    rows
}

/// Each lane leads straight on, and each pair of neighbours has one path between them, so that none cross.
fn exits(width: usize, next_width: usize, rng: &mut impl Rng) -> Vec<Vec<usize>> {
    if width != next_width {
        return vec![(0..next_width).collect(); width];
    }
    let mut exits: Vec<Vec<usize>> = (0..width).map(|lane| vec![lane]).collect();
    for lane in 1..width {
        let (from, to) = if rng.random() { (lane - 1, lane) } else { (lane, lane - 1) };
        exits[from].push(to);
    }
    exits
}
