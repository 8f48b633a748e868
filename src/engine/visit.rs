//! One visit to some tiles: each is stepped several generations from the old grid, and kept aside if it changed.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    circuit::{Bits, Sheet},
    contest::{Rival, step_alone, step_rivals},
    laws::Laws,
    window::{Place, REACH_SELF, Reach, Window, load},
};
use crate::world::{
    Census, Edges, Grid, Progress, SpeciesId,
    tile::{Plane, SIDE, Tile},
};

/// What all workers read during a visit.
pub struct Visit<'a> {
    pub grid: &'a Grid,
    pub laws: &'a Laws,
    pub seed: u32,
    pub generation: u64,
    /// Generations in this visit, at most the halo.
    pub stride: u32,
    pub level: Level,
    pub progress: &'a Progress,
}

/// A tile that changed or tossed, and so stays awake.
#[derive(Default)]
pub struct Change {
    pub place: Place,
    pub reach: Reach,
    pub tile: Tile,
}

/// One share of a visit. Its buffers last from visit to visit, and trade places with the grid's tiles.
#[derive(Default)]
pub struct Worker {
    buffers: Vec<Change>,
    used: usize,
    rivals: Vec<Rival>,
    pub census: Census,
    pub tossed: bool,
}

impl Worker {
    pub fn changes(&self) -> &[Change] {
        &self.buffers[..self.used]
    }

    pub fn changes_mut(&mut self) -> &mut [Change] {
        &mut self.buffers[..self.used]
    }

    /// Steps `places`, or only some of them once the job is cancelled.
    pub fn visit(&mut self, visit: &Visit, places: &[Place]) {
        (self.used, self.tossed) = (0, false);
        dispatch!(visit.level, simd => for &place in places {
            if visit.progress.is_cancelled() {
                break;
            }
            self.step_tile(simd, visit, place);
        });
    }

    #[inline(always)]
    fn step_tile<S: Simd>(&mut self, simd: S, visit: &Visit, place: Place) {
        let mut window = Window::new(visit.grid, place, visit.laws.edges == Edges::Wrap);
        let Some((species, sheet)) = window.load_next(simd) else { return };
        self.rivals.clear();
        while let Some((rival, rival_sheet)) = window.load_next(simd) {
            if self.rivals.is_empty() {
                self.rivals.push(Rival::new(species, sheet));
            }
            self.rivals.push(Rival::new(rival, rival_sheet));
        }
        if self.used == self.buffers.len() {
            self.buffers.push(Change::default());
        }
        let change = &mut self.buffers[self.used];
        let old = visit.grid.tile(place.column, place.row);
        let mut result = Outcome::new(simd, old, &mut change.tile, self.rivals.len().max(1));
        let mut tossed = false;
        if self.rivals.is_empty() {
            result.add(simd, &window, species, step_alone(simd, visit, &window, species, sheet));
        } else {
            tossed = step_rivals(simd, visit, &window, &mut self.rivals);
            for rival in &self.rivals {
                result.add(simd, &window, rival.species, rival.sheet(simd));
            }
        }
        // A tile that tossed depends on the generation, so it may not sleep even if it looks the same.
        (change.place, change.reach) = (place, window.reach(result.changed) | if tossed { REACH_SELF } else { 0 });
        if change.reach != 0 {
            self.census.add_tile(old, -1);
            self.census.add_tile(&change.tile, 1);
            self.tossed |= tossed;
            self.used += 1;
        }
    }
}

/// A tile's next state, built a species at a time in label order.
struct Outcome<'a, S: Simd> {
    /// The old planes not yet compared.
    old: &'a [Plane],
    new: &'a mut Tile,
    changed: [Bits<S>; SIDE / 8],
}

impl<'a, S: Simd> Outcome<'a, S> {
    #[inline(always)]
    fn new(simd: S, old: &'a [Plane], new: &'a mut Tile, most_planes: usize) -> Self {
        // Buffers wander between tiles; without this, each would grow to fit the most crowded one.
        if new.capacity() > most_planes + 1 {
            *new = Tile::new();
        }
        new.clear();
        new.reserve_exact(old.len().max(1));
        Self { old, new, changed: [Bits::splat(simd, 0); SIDE / 8] }
    }

    #[inline(always)]
    fn add(&mut self, simd: S, window: &Window, species: SpeciesId, sheet: Sheet<S>) {
        let own = window.extract(simd, sheet);
        let mut before = &[0; SIDE];
        if let Some((plane, rest)) = self.old.split_first().filter(|(plane, _)| plane.species == species) {
            (before, self.old) = (&plane.rows, rest);
        }
        let mut counts = Bits::splat(simd, 0);
        for k in 0..SIDE / 8 {
            self.changed[k] |= own[k] ^ load(simd, before, 8 * k);
            counts += own[k].count_ones();
        }
        let count = counts.reduce_sum() as u16;
        if count > 0 {
            self.new.reserve_exact(1);
            let mut rows = [0; SIDE];
            for k in 0..SIDE / 8 {
                own[k].store_slice(&mut rows[8 * k..][..8]);
            }
            self.new.push(Plane { species, count, rows });
        }
    }
}
