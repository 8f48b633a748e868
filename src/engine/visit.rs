//! One visit to some tiles: each is stepped several generations from the old grid, and kept aside if it changed.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    awake::Marks,
    circuit::{Bits, Sheet},
    stepper::{Pass, Stepper},
    window::{NOBODY, Place, REACH_SELF, Window, load},
};
use crate::world::{
    CellGrid, Edges, Progress, SpeciesId, Totals,
    tile::{Band, Plane, SIDE, Tile},
};

/// What all workers read during a visit.
pub struct Visit<'a> {
    pub grid: &'a CellGrid,
    /// What the visit gives where nothing is new: the same grid, or that of [a lap](super::loops) earlier.
    pub expected: &'a CellGrid,
    pub pass: Pass<'a>,
    pub level: Level,
    pub progress: &'a Progress,
}

/// The next state of a tile that is not as expected.
#[derive(Default)]
pub struct SteppedTile {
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
    stepper: Stepper,
    pub marks: Marks,
    pub tossed: Marks,
    pub totals: Totals,
}

/// Swaps the tiles of one row into their band.
pub fn put(changes: &mut [SteppedTile], band: &mut Band) {
    for SteppedTile { place, tile } in changes {
        if tile.is_empty() {
            *tile = Tile::new();
        }
        band.edit(place.column, |old| std::mem::swap(old, tile));
    }
}

impl Worker {
    /// Hands over the changes among `rows`, a row at a time. The others are left for another call.
    pub fn commit(&mut self, rows: Range<i32>, mut take: impl FnMut(i32, &mut [SteppedTile])) {
        let changes = &mut self.buffers[..self.used];
        let [start, end] = [rows.start, rows.end].map(|row| changes.partition_point(|change| change.place.row < row));
        for changes in changes[start..end].chunk_by_mut(|a, b| a.place.row == b.place.row) {
            take(changes[0].place.row, changes);
        }
        changes[start..].rotate_left(end - start);
        self.used -= end - start;
    }

    /// Steps `places`, or only some of them once the job is cancelled.
    pub fn visit(&mut self, visit: &Visit, places: &[Place]) {
        self.used = 0;
        self.tossed.clear();
        self.marks.clear();
        self.stepper.forget_laws();
        let mut window = Window::detached(0);
        dispatch!(visit.level, simd => for (index, &place) in places.iter().enumerate() {
            if visit.progress.is_cancelled() {
                break;
            }
            if self.used + 1 >= self.buffers.len() {
                self.buffers.push(SteppedTile::default());
            }
            self.step_tile(simd, visit, &mut window, place, *places.get(index + 1).unwrap_or(&place));
        });
    }

    #[inline(always)]
    fn step_tile<'a, S: Simd>(
        &mut self,
        simd: S,
        visit: &Visit<'a>,
        window: &mut Window<'a>,
        place: Place,
        next: Place,
    ) {
        // What the next window adds to this one can be on its way from memory while this one steps.
        prefetch(simd, visit.grid.tile(next.column + 1, next.row), 7);
        if let Some(below) = visit.grid.band(next.row + 1) {
            prefetch(simd, below.tile(next.column + 1), 2);
        }
        if let Some(buffer) = self.buffers.get(self.used + 1) {
            prefetch(simd, &buffer.tile, 7);
        }
        let laws = visit.pass.laws;
        window.move_to(visit.grid, place, laws.edges == Edges::Wrap);
        self.stepper.clear();
        if let Some((species, sheet)) = window.load_only(simd, laws.has_one_species()) {
            self.stepper.add(species, sheet);
        } else {
            while let Some((species, sheet)) = window.load_next(simd) {
                self.stepper.add(species, sheet);
            }
        }
        let old = visit.expected.tile(place.column, place.row);
        if old.is_empty() && self.stepper.rivals().is_empty() {
            return;
        }
        let tossed = self.stepper.step(simd, &visit.pass, window);
        let change = &mut self.buffers[self.used];
        let mut result = TileBuilder::new(simd, old, &mut change.tile);
        for rival in &*self.stepper.rivals() {
            result.drop_before(simd, rival.species, &mut self.totals);
            self.totals.add(rival.species, result.add(simd, window, rival.species, rival.sheet(simd)));
        }
        result.drop_before(simd, SpeciesId::MAX, &mut self.totals);
        // A tile that tossed depends on the generation, so it may not sleep even if it looks the same.
        if tossed {
            self.tossed.add(place, REACH_SELF);
        }
        let reach = window.reach(result.changed);
        if reach != 0 {
            change.place = place;
            self.marks.add(place, reach);
            self.totals.planes += change.tile.len() as i64 - old.len() as i64;
            self.used += 1;
        }
    }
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

    /// Counts out the old planes before `species`, which are of none in the window.
    #[inline(always)]
    fn drop_before(&mut self, simd: S, species: SpeciesId, totals: &mut Totals) {
        while let Some((plane, rest)) = self.old.split_first().filter(|(plane, _)| plane.species < species) {
            for k in 0..SIDE / 8 {
                self.changed[k] |= load(simd, &plane.rows, 8 * k);
            }
            totals.add(plane.species, -i64::from(plane.count));
            self.old = rest;
        }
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
