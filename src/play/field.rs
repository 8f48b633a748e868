//! A world together with its ground: who last lived on each cell.

use serde::{Deserialize, Serialize};

use super::as_rle;
use crate::{
    engine::Engine,
    world::{CellGrid, World},
};

/// The heaviest grid whose ground is still worth the time that tracking it takes.
const MAX_TRACKED_WEIGHT: u64 = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Saved", from = "Saved")]
pub struct Field {
    pub world: World,
    pub ground: CellGrid,
}

impl Field {
    /// A world whose organisms hold only the cells they stand on.
    pub fn new(world: World) -> Self {
        let ground = world.grid().emptied();
        let mut field = Self { world, ground };
        field.claim_if_light();
        field
    }

    /// Gives each occupied cell to its occupant.
    pub fn claim(&mut self) {
        self.ground.paste(self.world.grid(), 0, 0);
    }

    /// [`Self::claim`] for a world of any size: a heavy one holds no ground.
    pub fn claim_if_light(&mut self) {
        let is_light = self.world.grid().weight() <= MAX_TRACKED_WEIGHT;
        if self.ground.weight() > if is_light { 8 * MAX_TRACKED_WEIGHT } else { 0 } {
            self.ground = self.ground.emptied();
        }
        if is_light {
            self.claim();
        }
    }

    /// The field after its world was changed by hand. Species keep their ground, unless the board is new or empty.
    pub fn edited(&self, world: World) -> Self {
        let grid = world.grid();
        let is_kept = grid.area() == self.ground.area() && grid.population() > 0;
        let mut ground = if is_kept { self.ground.clone() } else { grid.emptied() };
        let new_ids: Vec<_> = self.world.species().iter().map(|old| world.find_species(&old.label)).collect();
        if self.world.species_ids().map(Some).ne(new_ids.iter().copied()) {
            ground.relabel(|id| new_ids[usize::from(id)]);
        }
        let mut field = Self { world, ground };
        field.claim_if_light();
        field
    }

    /// The field now and after each of the next `generations`.
    pub fn future(&self, generations: u64) -> Vec<Self> {
        let mut engine = Engine::single_threaded();
        let next = |field: &Self| {
            let mut next = field.clone();
            next.advance(&mut engine, 1, 1);
            Some(next)
        };
        std::iter::successors(Some(self.clone()), next).take(generations as usize + 1).collect()
    }

    /// Runs `generations`, claiming ground after every `stride` of them; only a stride of 1 misses nothing.
    pub fn advance(&mut self, engine: &mut Engine, generations: u64, stride: u64) {
        for done in (0..generations).step_by(stride.max(1) as usize) {
            if engine.advance(&mut self.world, stride.min(generations - done)).is_ok() {
                self.claim();
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    #[serde(with = "as_rle")]
    world: World,
    #[serde(with = "as_rle")]
    ground: World,
}

impl From<Field> for Saved {
    fn from(Field { world, ground }: Field) -> Self {
        Self { ground: world.clone().with_grid(ground), world }
    }
}

impl From<Saved> for Field {
    fn from(Saved { world, ground }: Saved) -> Self {
        Self { world, ground: ground.grid().clone() }
    }
}
