//! How a new world is divided into plots, and how organisms are scattered over them.

use std::f32::consts::TAU;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    CellGrid, EMPTY, Progress, SpeciesId, Stopped,
    toss::{mix, pick},
};

/// Where each species starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Every organism draws its own species
    Mixed,
    /// One region for each species, with wavy borders; their areas differ
    #[default]
    Territories,
    /// Upright bands
    Stripes,
    /// Circles around the centre
    Rings,
    /// Rings mirrored left to right and top to bottom, like a kaleidoscope
    Symmetric,
    /// A quilt of small squares
    Patches,
}

impl Layout {
    /// As the command line spells it.
    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().into()).unwrap_or_default()
    }
}

/// One of the parts that a layout makes: a territory, a stripe, or every patch of a kind.
#[derive(Clone, Copy)]
pub(super) struct Plot {
    pub species: SpeciesId,
    /// The share of its cells that start alive.
    pub density: f64,
}

/// Random organisms on up to 255 plots.
pub(super) struct Scatter<'a> {
    pub size: (u32, u32),
    pub plots: &'a [Plot],
    pub layout: Layout,
    pub seed: u32,
}

impl Scatter<'_> {
    /// The cells, unless they outgrow `max_bytes` or are cancelled. `finish` has the last word on each row.
    pub fn grid(
        &self,
        max_bytes: u64,
        progress: &Progress,
        finish: impl Fn(u32, &mut [u8]) + Sync,
    ) -> Result<CellGrid, Stopped> {
        let width = self.size.0.max(1);
        let height = self.size.1.max(1);
        let plots = self.plots.len().max(1);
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
        let territories = Territories::new(width, height, plots, &mut rng);
        let patches = Patches::new(width, height, plots, &mut rng);
        let odds = Odds::of(self.plots);
        progress.begin(height.into());
        let grid = CellGrid::from_rows(width, height, max_bytes, |y, cells| {
            let row_key = row_keys[y as usize];
            let luck: Vec<u32> = column_keys.iter().map(|key| mix(key ^ row_key)).collect();
            let places = cells.iter_mut().zip(0..);
            match self.layout {
                Layout::Mixed => {
                    cells.iter_mut().zip(&luck).for_each(|(cell, &luck)| *cell = pick(mix(luck), plots) as u8)
                }
                Layout::Territories => places.for_each(|(cell, x)| *cell = territories.owner(x, y)),
                Layout::Stripes => places.for_each(|(cell, x)| *cell = (x * plots as u32 / width) as u8),
                Layout::Rings | Layout::Symmetric => {
                    let off_centre = |at: u32, len: u32| ((2 * at + 1) as f32 - len as f32) / len as f32;
                    let dy = off_centre(y, height);
                    let rings = plots.max(4) as f32;
                    places.for_each(|(cell, x)| {
                        let dx = off_centre(x, width);
                        *cell = (((dx * dx + dy * dy).sqrt() * rings) as u32 % plots as u32) as u8;
                    });
                }
                Layout::Patches => patches.fill(y, cells),
            }
            odds.populate(cells, &luck);
            finish(y, cells);
            progress.add(1);
            !progress.is_cancelled()
        });
        grid.ok_or_else(|| if progress.is_cancelled() { Stopped::Cancelled } else { Stopped::TooLarge(max_bytes) })
    }
}

/// For each plot, its species and the luck below which a cell is alive.
struct Odds {
    species: [SpeciesId; 256],
    thresholds: [u32; 256],
    /// Whether each plot is the species of its own number, all at one density.
    are_even: bool,
}

impl Odds {
    fn of(plots: &[Plot]) -> Self {
        let threshold = |plot: &Plot| (plot.density.clamp(0.0, 1.0) * f64::from(1_u32 << 31)) as u32;
        let is_even =
            |(at, plot): (usize, &Plot)| at == usize::from(plot.species) && threshold(plot) == threshold(&plots[0]);
        Self {
            species: std::array::from_fn(|at| plots.get(at).map_or(EMPTY, |plot| plot.species)),
            thresholds: std::array::from_fn(|at| plots.get(at).map_or(0, threshold)),
            are_even: plots.iter().enumerate().all(is_even),
        }
    }

    /// Turns a row of plots into a row of cells.
    fn populate(&self, cells: &mut [u8], luck: &[u32]) {
        // Without look-ups the loop is vectorised.
        if self.are_even {
            let threshold = self.thresholds[0];
            for (cell, luck) in cells.iter_mut().zip(luck) {
                *cell = if luck >> 1 < threshold { *cell } else { EMPTY };
            }
            return;
        }
        for (cell, luck) in cells.iter_mut().zip(luck) {
            let plot = usize::from(*cell);
            // All ones, which is EMPTY, where luck reaches the threshold. A branch would often be guessed wrong.
            let emptiness = (self.thresholds[plot].wrapping_sub((luck >> 1) + 1).cast_signed() >> 31) as u8;
            *cell = self.species[plot] | emptiness;
        }
    }
}

/// Squares dealt evenly among the plots, then shuffled.
struct Patches {
    side: usize,
    columns: usize,
    plots: Vec<u8>,
}

impl Patches {
    /// Wide enough for a species to settle before it meets its neighbours.
    const SIDE: u32 = 24;
    /// The quilt repeats after this many squares.
    const MOST_ACROSS: u32 = 61;

    fn new(width: u32, height: u32, plots: usize, rng: &mut impl Rng) -> Self {
        let across = |len: u32, side: u32| len.div_ceil(side).min(Self::MOST_ACROSS) as usize;
        let has_room = |&side: &u32| across(width, side) * across(height, side) >= plots;
        let side = (1..=Self::SIDE).rev().find(has_room).unwrap_or(1);
        let columns = across(width, side);
        let mut plots: Vec<u8> = (0..columns * across(height, side)).map(|at| (at % plots) as u8).collect();
        plots.shuffle(rng);
        Self { side: side as usize, columns, plots }
    }

    fn fill(&self, y: u32, cells: &mut [u8]) {
        let first = y as usize / self.side * self.columns % self.plots.len();
        let row = self.plots[first..][..self.columns].iter().cycle();
        cells.chunks_mut(self.side).zip(row).for_each(|(patch, &plot)| patch.fill(plot));
    }
}

/// Regions laid like bricks, with their borders bent by waves.
struct Territories {
    width: i32,
    /// For each row: the first plot of its course of bricks, and bricks per cell.
    courses: Vec<(u8, f32)>,
    lift_of_column: Vec<i32>,
    slide_of_row: Vec<i32>,
}

impl Territories {
    fn new(width: u32, height: u32, plots: usize, rng: &mut impl Rng) -> Self {
        let count = ((plots as f32 * height as f32 / width as f32).sqrt().round() as usize).clamp(1, plots);
        let first_of = |course: usize| course * plots / count;
        let course_at = |y: u32| {
            let course = (1..count).take_while(|&next| first_of(next) * height as usize <= y as usize * plots).count();
            (first_of(course) as u8, (first_of(course + 1) - first_of(course)) as f32 / width as f32)
        };
        let brick_width = (width as usize * count / plots).max(1) as f32;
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
