//! A world together with its ground: who last lived on each cell.

use serde::{Deserialize, Serialize};

use crate::{
    engine::Engine,
    formats::{Format, Output, ReadError, parse},
    world::{CellGrid, World},
};

/// The heaviest grid whose ground is still worth the time that tracking it takes.
const MAX_TRACKED_WEIGHT: u64 = 2000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Saved", try_from = "Saved")]
pub struct Field {
    pub world: World,
    pub ground: CellGrid,
}

impl Field {
    /// A world whose organisms hold only the cells they stand on.
    pub fn new(world: World) -> Self {
        let ground = CellGrid::new(world.grid().width(), world.grid().height());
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
            self.ground = CellGrid::new(self.ground.width(), self.ground.height());
        }
        if is_light {
            self.claim();
        }
    }

    /// The field after its world was changed by hand. Species keep their ground, unless the board is new or empty.
    pub fn edited(&self, world: World) -> Self {
        let grid = world.grid();
        let is_kept = grid.area() == self.ground.area() && grid.population() > 0;
        let mut ground = if is_kept { self.ground.clone() } else { CellGrid::new(grid.width(), grid.height()) };
        let new_ids: Vec<_> = self.world.species().iter().map(|old| world.find_species(&old.label)).collect();
        if self.world.species_ids().map(Some).ne(new_ids.iter().copied()) {
            ground.relabel(|id| new_ids[usize::from(id)]);
        }
        let mut field = Self { world, ground };
        field.claim_if_light();
        field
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

/// Both grids as RLE.
#[derive(Serialize, Deserialize)]
struct Saved {
    world: String,
    ground: String,
}

impl From<Field> for Saved {
    fn from(Field { world, ground }: Field) -> Self {
        let rle = |world: &World| String::from_utf8_lossy(&Output::from(Format::Rle).to_bytes(world)).into_owned();
        Self { world: rle(&world), ground: rle(&world.with_grid(ground)) }
    }
}

impl TryFrom<Saved> for Field {
    type Error = ReadError;

    fn try_from(saved: Saved) -> Result<Self, ReadError> {
        Ok(Self { world: parse(&saved.world)?, ground: parse(&saved.ground)?.grid().clone() })
    }
}
