//! A world together with its ground: who last lived on each cell.

use serde::{Deserialize, Serialize};

use crate::{
    engine::Engine,
    formats::{Format, Output, ReadError, parse},
    world::{CellGrid, World},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Saved", try_from = "Saved")]
pub struct Field {
    pub world: World,
    pub ground: CellGrid,
}

impl Field {
    /// A world whose organisms hold only the cells they stand on.
    pub fn new(world: World) -> Self {
        Self { ground: world.grid().clone(), world }
    }

    /// Gives each occupied cell to its occupant.
    pub fn claim(&mut self) {
        self.ground.paste(self.world.grid(), 0, 0);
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
