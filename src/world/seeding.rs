//! Random starting worlds of classic species.

use super::{
    Layout, MAX_SPECIES, Progress, SpeciesId, Stopped, World,
    layout::{Plot, Scatter},
};

/// A recipe that always gives the same world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seeding {
    pub width: u32,
    pub height: u32,
    pub species: usize,
    /// The share of cells that start alive, from 0 to 1.
    pub density: f64,
    pub layout: Layout,
    pub seed: u32,
}

impl Seeding {
    /// The world, for recipes known to be small.
    pub fn world(&self) -> World {
        self.grow(u64::MAX, &Progress::new()).expect("nothing can stop a seeding without a limit")
    }

    /// The world, unless it outgrows `max_bytes` or is cancelled.
    pub fn grow(&self, max_bytes: u64, progress: &Progress) -> Result<World, Stopped> {
        let species = self.species.clamp(1, MAX_SPECIES);
        let plots: Vec<Plot> =
            (0..species as SpeciesId).map(|species| Plot { species, density: self.density }).collect();
        let scatter = Scatter { size: (self.width, self.height), plots: &plots, layout: self.layout, seed: self.seed };
        Ok(World { seed: self.seed, ..World::new(scatter.grid(max_bytes, progress, |_, _| {})?, species) })
    }
}
