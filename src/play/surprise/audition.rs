//! Telling a living landscape from coloured static.

use crate::{
    engine::Engine,
    world::{SpeciesId, World},
};

/// The side of the squares in which cover is measured.
const BLOCK: u32 = 8;
/// Generations between two looks. A prime, so that few cycles hide in it.
const GAP: u64 = 61;
/// The drift of a lively world. Cells that only flicker in place come to half of it.
const LIVELY_DRIFT: f64 = 0.15;
/// The share of the cells that each species must newly take from one look to the next.
const LIVELY_MOVEMENT: f64 = 0.006;

/// How a world fares over the next few generations.
#[derive(Clone, Copy, Debug, Default)]
pub struct Audition {
    /// How far a block's cover changes on average, from 0 to 1, for the species where it changes most.
    pub drift: f64,
    /// The share of the cells newly taken by the species that takes fewest. A trail counts towards its head.
    pub movement: f64,
}

impl Audition {
    /// Runs a small, finite `world` on for a second look.
    pub fn of(world: &mut World, engine: &mut Engine) -> Self {
        let owners = world.trails().owners();
        let before = Survey::of(world, &owners);
        if engine.advance(world, GAP).is_err() {
            return Self::default();
        }
        let after = Survey::of(world, &owners);
        let mut audition = Self { drift: 0.0, movement: 1.0 };
        for id in world.living_species() {
            let arrived = before.cells.iter().zip(&after.cells).filter(|&(&was, &is)| is == Some(id) && was != is);
            audition.movement = audition.movement.min(arrived.count() as f64 / after.cells.len() as f64);
            audition.drift = audition.drift.max(drift(&before.cover[usize::from(id)], &after.cover[usize::from(id)]));
        }
        audition
    }

    /// 1 or more when every species is on the move, and one of them in large patches.
    pub fn liveliness(self) -> f64 {
        (self.drift / LIVELY_DRIFT).min(self.movement / LIVELY_MOVEMENT)
    }
}

/// A change that all blocks share is left out: it is a flashing screen, not movement.
fn drift(before: &[f64], after: &[f64]) -> f64 {
    let blocks = before.len() as f64;
    let changes = before.iter().zip(after).map(|(before, after)| after - before);
    let common = changes.clone().sum::<f64>() / blocks;
    changes.map(|change| (change - common).abs().min(change.abs())).sum::<f64>() / blocks
}

struct Survey {
    cells: Vec<Option<SpeciesId>>,
    /// For each species, its share of each block.
    cover: Vec<Vec<f64>>,
}

impl Survey {
    fn of(world: &World, owners: &[SpeciesId]) -> Self {
        let grid = world.grid();
        let columns = grid.width().div_ceil(BLOCK);
        let mut cells = vec![None; grid.area().cells() as usize];
        let mut cover = vec![vec![0.0; (columns * grid.height().div_ceil(BLOCK)) as usize]; owners.len()];
        grid.for_each(grid.area(), |x, y, species| {
            let [x, y] = [x, y].map(i32::cast_unsigned);
            let owner = owners[usize::from(species)];
            cells[(y * grid.width() + x) as usize] = Some(owner);
            cover[usize::from(owner)][(y / BLOCK * columns + x / BLOCK) as usize] += 1.0 / f64::from(BLOCK * BLOCK);
        });
        Self { cells, cover }
    }
}
