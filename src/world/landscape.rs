//! Landscapes of stone for new worlds.

use super::{
    Rgb, Rule, Species, SpeciesId, World,
    noise::{Noise, Spans, hash},
    spare_labels,
};

/// What becomes of the terrain when a world is sown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Landscape {
    /// The terrain that is there stays
    #[default]
    Keep,
    /// Open ground
    None,
    /// Islands of stone in open ground
    Islands,
    /// Chambers between winding walls
    Caves,
    /// Straight walls with doorways
    Rooms,
}

impl World {
    /// Terrain that lasts and that nothing eats, added if there is none. A full world may have none.
    pub fn find_or_add_stone(&mut self) -> Option<SpeciesId> {
        let is_inert = |one: &Species| one.terrain && one.rule == Rule::LASTING && one.eats.is_empty();
        let found = self.species_ids().find(|&id| is_inert(&self.species()[usize::from(id)]) && !self.is_prey(id));
        found.or_else(|| {
            let label = spare_labels(self.species()).next()?;
            // The same as the Stone of `assets/bestiary.toml`, which knows it by this name.
            self.insert_species(Species {
                name: Some("Stone".into()),
                color: Some(Rgb::hex(0x59_606e)),
                rule: Rule::LASTING,
                terrain: true,
                ..Species::new(label)
            })
        })
    }
}

/// Where a landscape has its stone. Opposite edges match.
pub(super) enum Stonework {
    Islands { hills: Noise, roughness: Noise },
    Caves { hills: Noise, roughness: Noise, thickness: Noise },
    Rooms(Rooms),
}

impl Stonework {
    pub fn new(landscape: Landscape, size: (u32, u32), seed: u32) -> Option<Self> {
        // Features grow more slowly than the world, so a larger one has both more and larger ones.
        let span = ((size.0.min(size.1) as f32).sqrt() * 2.8).clamp(12.0, 96.0);
        let noise = |scale: f32, layer: u32| Noise::new(size, span * scale, hash(seed, layer, 0));
        match landscape {
            Landscape::Keep | Landscape::None => None,
            Landscape::Islands => Some(Self::Islands { hills: noise(0.75, 1), roughness: noise(0.25, 2) }),
            Landscape::Caves => {
                Some(Self::Caves { hills: noise(1.4, 3), roughness: noise(0.3, 4), thickness: noise(0.7, 5) })
            }
            Landscape::Rooms => Some(Self::Rooms(Rooms {
                columns: Spans::new(size.0, span * 1.3),
                rows: Spans::new(size.1, span * 1.2),
                key: hash(seed, 6, 0),
            })),
        }
    }

    /// Writes `stone` over row `y`.
    pub fn lay(&self, y: u32, cells: &mut [u8], stone: SpeciesId) {
        let width = cells.len();
        let heights = |layers: &[(&Noise, f32)]| {
            let mut heights = vec![0.0; width];
            layers.iter().for_each(|(noise, weight)| noise.add_row(y, *weight, &mut heights));
            heights
        };
        match self {
            Self::Islands { hills, roughness } => {
                for (cell, height) in cells.iter_mut().zip(heights(&[(hills, 1.0), (roughness, 0.2)])) {
                    *cell = if height > 0.28 { stone } else { *cell };
                }
            }
            // Walls follow the hills' shoreline, and give way to passages where they thin to nothing.
            Self::Caves { hills, roughness, thickness } => {
                let walls = heights(&[(hills, 1.0), (roughness, 0.18)]).into_iter().zip(heights(&[(thickness, 0.2)]));
                for (cell, (height, thickness)) in cells.iter_mut().zip(walls) {
                    *cell = if height.abs() < 0.07 + thickness && thickness > -0.025 { stone } else { *cell };
                }
            }
            Self::Rooms(rooms) => rooms.lay(y, cells, stone),
        }
    }
}

/// Each room has a wall along its top and its left, and each wall has a doorway or is missing.
pub(super) struct Rooms {
    columns: Spans,
    rows: Spans,
    key: u32,
}

impl Rooms {
    fn lay(&self, y: u32, cells: &mut [u8], stone: SpeciesId) {
        let row = self.rows.at(y);
        let lines = self.rows.cells(row);
        let down = y as usize - lines.start;
        let thickness = (self.rows.cells(0).len() / 14).max(1);
        for column in 0..self.columns.count {
            let room = &mut cells[self.columns.cells(column)];
            let width = room.len();
            if down < thickness {
                let luck = hash(self.key, column, row);
                let is_wall = |across: usize| across < thickness || is_solid(luck, across, width);
                room.iter_mut().enumerate().filter(|(across, _)| is_wall(*across)).for_each(|(_, cell)| *cell = stone);
            } else if is_solid(hash(!self.key, column, row), down, lines.len()) {
                room[..thickness.min(width)].fill(stone);
            }
        }
    }
}

/// Whether a wall of `len` cells stands at `place`.
fn is_solid(luck: u32, place: usize, len: usize) -> bool {
    let door_width = len.div_ceil(4);
    let door = len.div_ceil(6) + (luck >> 8) as usize % (len / 2 + 1);
    !luck.is_multiple_of(5) && !(door..door + door_width).contains(&place)
}
