//! One visit to some tiles: each is stepped several generations from the old grid, and kept aside if it changed.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    awake::Marks,
    circuit::{Bits, Sheet},
    contest::{Rival, step_window},
    ecosystem::Ecosystem,
    food_web::make_room_for_remains,
    laws::Laws,
    window::{NOBODY, Place, REACH_SELF, Window, load},
};
use crate::world::{
    CellGrid, Edges, Progress, SpeciesId, Toss, Totals,
    tile::{Band, HALO, Plane, SIDE, Tile},
};

/// What all workers read during a visit.
pub struct Visit<'a> {
    pub grid: &'a CellGrid,
    pub laws: &'a Laws,
    /// For each generation of the visit.
    pub tosses: [Toss; HALO],
    /// Generations in this visit, at most the halo.
    pub stride: u32,
    pub level: Level,
    pub progress: &'a Progress,
}

/// The next state of a tile that changed.
#[derive(Default)]
struct SteppedTile {
    place: Place,
    tile: Tile,
}

/// One share of a visit. Its buffers last from visit to visit, and trade places with the grid's tiles.
/// Aligned so that threads do not fight over the cache line between two workers.
#[derive(Default)]
#[repr(align(128))]
pub struct Worker {
    buffers: Vec<SteppedTile>,
    used: usize,
    rivals: Vec<Rival>,
    ecosystem: Ecosystem,
    pub marks: Marks,
    pub totals: Totals,
    pub tossed: bool,
}

impl Worker {
    /// Moves the changes to `bands`, which start at `first_row`. Those above are left for another call.
    pub fn commit(&mut self, bands: &mut [Arc<Band>], first_row: u32) {
        let above = self.buffers[..self.used].partition_point(|change| change.place.row < first_row);
        for changes in self.buffers[above..self.used].chunk_by_mut(|a, b| a.place.row == b.place.row) {
            let band = Arc::make_mut(&mut bands[(changes[0].place.row - first_row) as usize]);
            for SteppedTile { place, tile } in changes {
                if tile.is_empty() {
                    *tile = Tile::new();
                }
                std::mem::swap(band.tile_mut(place.column), tile);
            }
            band.trim();
        }
        self.used = above;
    }

    /// Steps `places`, or only some of them once the job is cancelled.
    pub fn visit(&mut self, visit: &Visit, places: &[Place]) {
        self.used = 0;
        self.tossed = false;
        self.marks.clear();
        self.ecosystem.web.forget();
        dispatch!(visit.level, simd => for (index, &place) in places.iter().enumerate() {
            if visit.progress.is_cancelled() {
                break;
            }
            if self.used + 1 >= self.buffers.len() {
                self.buffers.push(SteppedTile::default());
            }
            self.step_tile(simd, visit, place, *places.get(index + 1).unwrap_or(&place));
        });
    }

    #[inline(always)]
    fn step_tile<S: Simd>(&mut self, simd: S, visit: &Visit, place: Place, next: Place) {
        // What the next window adds to this one can be on its way from memory while this one steps.
        prefetch(simd, visit.grid.tile(next.column + 1, next.row), 7);
        if let Some(below) = visit.grid.bands.get(next.row as usize + 1) {
            prefetch(simd, below.tile(next.column + 1), 2);
        }
        if let Some(buffer) = self.buffers.get(self.used + 1) {
            prefetch(simd, &buffer.tile, 7);
        }
        let mut window = Window::new(visit.grid, place, visit.laws.edges == Edges::Wrap);
        let mut present = 0;
        if let Some((species, sheet)) = window.load_only(simd, visit.laws.has_one_species()) {
            next_rival(&mut self.rivals, &mut present).set(species, sheet);
        } else {
            while let Some((species, sheet)) = window.load_next(simd) {
                next_rival(&mut self.rivals, &mut present).set(species, sheet);
            }
        }
        if present == 0 {
            return;
        }
        if visit.laws.has_ecology() {
            present = make_room_for_remains(visit.laws, &mut self.rivals, present);
        }
        let tossed = if present > 1 && visit.laws.has_ecology() {
            self.ecosystem.step(simd, visit, &window, &mut self.rivals[..present])
        } else {
            step_window(simd, visit, &window, &mut self.rivals[..present])
        };
        let change = &mut self.buffers[self.used];
        let old = visit.grid.tile(place.column, place.row);
        let mut result = TileBuilder::new(simd, old, &mut change.tile);
        for rival in &self.rivals[..present] {
            self.totals.add(rival.species, result.add(simd, &window, rival.species, rival.sheet(simd)));
        }
        // A tile that tossed depends on the generation, so it may not sleep even if it looks the same.
        let reach = window.reach(result.changed) | if tossed { REACH_SELF } else { 0 };
        if reach != 0 {
            change.place = place;
            self.marks.add(place, reach);
            self.totals.planes += change.tile.len() as i64 - old.len() as i64;
            self.tossed |= tossed;
            self.used += 1;
        }
    }
}

#[inline(always)]
fn next_rival<'a>(rivals: &'a mut Vec<Rival>, used: &mut usize) -> &'a mut Rival {
    if *used == rivals.len() {
        rivals.push(Rival::BLANK);
    }
    *used += 1;
    &mut rivals[*used - 1]
}

/// Asks for the first cache lines of a tile.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
fn prefetch<S: Simd>(simd: S, tile: &[Plane], lines: usize) {
    #[cfg(target_arch = "x86_64")]
    {
        fearless_simd::kernel!(
            #[inline(always)]
            fn line(sse2: Sse2, address: *const i8) {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
            }
        );
        let first = std::ptr::from_ref(tile.first().unwrap_or(&NOBODY)).cast::<i8>();
        if let Some(sse2) = simd.level().as_sse2() {
            (0..lines).for_each(|index| line(sse2, first.wrapping_add(64 * index)));
        }
    }
}

/// A tile's next state, built a species at a time in label order.
struct TileBuilder<'a, S: Simd> {
    /// The old planes not yet compared.
    old: &'a [Plane],
    new: &'a mut Tile,
    changed: [Bits<S>; SIDE / 8],
}

impl<'a, S: Simd> TileBuilder<'a, S> {
    #[inline(always)]
    fn new(simd: S, old: &'a [Plane], new: &'a mut Tile) -> Self {
        // Buffers wander between tiles; without this, each would grow to fit the most crowded one.
        if new.capacity() > 2 * old.len() + 1 {
            *new = Tile::new();
        }
        new.clear();
        new.reserve_exact(old.len().max(1));
        Self { old, new, changed: [Bits::splat(simd, 0); SIDE / 8] }
    }

    /// Returns how many organisms the species gained.
    #[inline(always)]
    fn add(&mut self, simd: S, window: &Window, species: SpeciesId, sheet: Sheet<S>) -> i64 {
        let own = window.extract(simd, sheet);
        let mut before = &NOBODY;
        if let Some((plane, rest)) = self.old.split_first().filter(|(plane, _)| plane.species == species) {
            before = plane;
            self.old = rest;
        }
        let mut counts = Bits::splat(simd, 0);
        for k in 0..SIDE / 8 {
            self.changed[k] |= own[k] ^ load(simd, &before.rows, 8 * k);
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
        i64::from(count) - i64::from(before.count)
    }
}
