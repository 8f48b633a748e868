//! Random starting worlds.

use std::f32::consts::TAU;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    CellGrid, EMPTY, MAX_SPECIES, Progress, Stopped, World,
    toss::{mix, pick},
};

/// Where each species starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Every organism draws its own species
    Mixed,
    /// One region of equal area for each species
    #[default]
    Territories,
    /// Upright bands
    Stripes,
    /// Circles around the centre
    Rings,
    /// Rings mirrored left to right and top to bottom, like a kaleidoscope
    Symmetric,
}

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
        let width = self.width.max(1);
        let height = self.height.max(1);
        let species = self.species.clamp(1, MAX_SPECIES);
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed.into());
        // A cell's luck is a hash of one key for its column and one for its row, so rows can be filled in any order.
        let mut keys = |len: u32| {
            let mut keys: Vec<u32> = (0..len).map(|_| rng.next_u32()).collect();
            if self.layout == Layout::Symmetric {
                (0..keys.len() / 2).for_each(|at| keys[len as usize - 1 - at] = keys[at]);
            }
            keys
        };
        let column_keys = keys(width);
        let row_keys = keys(height);
        let territories = Territories::new(width, height, species, &mut rng);
        let threshold = (self.density.clamp(0.0, 1.0) * f64::from(1_u32 << 31)) as u32;
        progress.begin(height.into());
        let grid = CellGrid::from_rows(width, height, max_bytes, |y, cells| {
            let luck = column_keys.iter().map(|key| mix(key ^ row_keys[y as usize]));
            let places = cells.iter_mut().zip(0..);
            match self.layout {
                Layout::Mixed => {
                    places.zip(luck.clone()).for_each(|((cell, _), luck)| *cell = pick(mix(luck), species) as u8)
                }
                Layout::Territories => places.for_each(|(cell, x)| *cell = territories.owner(x, y)),
                Layout::Stripes => places.for_each(|(cell, x)| *cell = (x * species as u32 / width) as u8),
                Layout::Rings | Layout::Symmetric => {
                    let off_centre = |at: u32, len: u32| ((2 * at + 1) as f32 - len as f32) / len as f32;
                    let dy = off_centre(y, height);
                    let rings = species.max(4) as f32;
                    places.for_each(|(cell, x)| {
                        let dx = off_centre(x, width);
                        *cell = (((dx * dx + dy * dy).sqrt() * rings) as u32 % species as u32) as u8;
                    });
                }
            }
            for (cell, luck) in cells.iter_mut().zip(luck) {
                *cell = if luck >> 1 < threshold { *cell } else { EMPTY };
            }
            progress.add(1);
            !progress.is_cancelled()
        });
        let stopped = || if progress.is_cancelled() { Stopped::Cancelled } else { Stopped::TooLarge(max_bytes) };
        Ok(World { seed: self.seed, ..World::new(grid.ok_or_else(stopped)?, species) })
    }
}

/// Regions laid like bricks, with their borders bent by waves.
struct Territories {
    width: i32,
    /// For each row: the first species of its course of bricks, and bricks per cell.
    courses: Vec<(u8, f32)>,
    lift_of_column: Vec<i32>,
    slide_of_row: Vec<i32>,
}

impl Territories {
    fn new(width: u32, height: u32, species: usize, rng: &mut impl Rng) -> Self {
        let count = ((species as f32 * height as f32 / width as f32).sqrt().round() as usize).clamp(1, species);
        let first_of = |course: usize| course * species / count;
        let course_at = |y: u32| {
            let course =
                (1..count).take_while(|&next| first_of(next) * height as usize <= y as usize * species).count();
            (first_of(course) as u8, (first_of(course + 1) - first_of(course)) as f32 / width as f32)
        };
        let brick_width = (width as usize * count / species).max(1) as f32;
        let brick_height = height as f32 / count as f32;
        let mut wave = |len: u32, wavelength: f32, amplitude: f32| {
            let long = rng.random::<f32>() * TAU;
            let short = rng.random::<f32>() * TAU;
            // Each system's own sine rounds in its own way, and a seed must give one world on all of them.
            let at = |angle: f32| amplitude * (libm::sinf(angle + long) + 0.4 * libm::sinf(2.0 * angle + short));
            (0..len).map(|cell| at(cell as f32 / wavelength * TAU).round() as i32).collect()
        };
        let amplitude = brick_width.min(brick_height) * 0.1;
        Self {
            width: width as i32,
            courses: (0..height).map(course_at).collect(),
            lift_of_column: wave(width, 2.0 * brick_width, amplitude),
            slide_of_row: wave(height, 2.0 * brick_height, amplitude),
        }
    }

    #[inline]
    fn owner(&self, x: u32, y: u32) -> u8 {
        let row = (y as i32 + self.lift_of_column[x as usize]).clamp(0, self.courses.len() as i32 - 1);
        let (first, bricks_per_cell) = self.courses[row as usize];
        first + ((x as i32 + self.slide_of_row[y as usize]).clamp(0, self.width - 1) as f32 * bricks_per_cell) as u8
    }
}
