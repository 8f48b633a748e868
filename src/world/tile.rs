//! How cells lie in memory.
//!
//! ```text
//! CellGrid ─ bands ─▶ Band        one row of tiles; shared between clones
//!                  └─ Tile    48 × 48 cells: a plane for each species present, in label order
//!                      └─ Plane    48 words; bit x of word y is the cell (x, y)
//! ```
//!
//! A tile with a border of 8 cells is 64 × 64, a word by eight vectors, and can step 8 generations on its own.

use std::{ops::Range, sync::Arc};

use super::{
    SpeciesId, Totals,
    sparse::{Slot, Sparse},
};

/// The side of a full tile.
pub const SIDE: usize = 48;
/// The border that a tile borrows from its neighbours, and so the least side of a tile that has any.
pub const HALO: usize = 8;

pub type Rows = [u64; SIDE];

/// The lowest `count` bits.
#[inline]
pub const fn low_bits(count: u32) -> u64 {
    if count >= 64 { u64::MAX } else { (1 << count) - 1 }
}

/// The places of the set bits, lowest first.
#[inline]
pub fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(place)
    })
}

/// How one side of a world is cut into tiles. Tile 0 starts at cell 0. The last tile borrows from the one before it
/// to be at least [`HALO`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub first_cell: i32,
    pub end_cell: i32,
    pub first_tile: i32,
    pub last_tile: i32,
    last_start: i32,
}

impl Axis {
    const FULL: i32 = SIDE as i32;

    /// `cells` must not be empty.
    pub fn new(cells: Range<i32>) -> Self {
        let first_tile = cells.start.div_euclid(Self::FULL);
        let last_tile = (cells.end - 1).div_euclid(Self::FULL);
        let start = last_tile * Self::FULL;
        let borrows = last_tile > first_tile && cells.end - start < HALO as i32;
        let last_start = if borrows { start - HALO as i32 } else { start };
        Self { first_cell: cells.start, end_cell: cells.end, first_tile, last_tile, last_start }
    }

    pub fn cells(self) -> u32 {
        self.end_cell.abs_diff(self.first_cell)
    }

    pub fn tiles(self) -> u32 {
        self.last_tile.abs_diff(self.first_tile) + 1
    }

    #[inline]
    pub fn start(self, tile: i32) -> i32 {
        (tile * Self::FULL).min(self.last_start)
    }

    #[inline]
    pub fn size(self, tile: i32) -> u32 {
        (if tile == self.last_tile { self.end_cell } else { self.start(tile + 1) }).abs_diff(self.start(tile))
    }

    /// The tile that holds a cell, and the cell's place in it.
    #[inline]
    pub fn locate(self, cell: i32) -> (i32, u32) {
        let tile = if cell >= self.last_start { self.last_tile } else { cell.div_euclid(Self::FULL) };
        (tile, (cell - self.start(tile)) as u32)
    }

    /// The tiles that hold any of `cells`, which must be inside the world and not empty.
    pub fn tiles_over(self, cells: Range<i32>) -> Range<i32> {
        self.locate(cells.start).0..self.locate(cells.end - 1).0 + 1
    }

    /// The part of `cells` inside a tile, counted from the tile's start.
    #[inline]
    pub fn part(self, tile: i32, cells: Range<i32>) -> Range<u32> {
        let within = |cell: i32| cell.saturating_sub(self.start(tile)).clamp(0, self.size(tile) as i32) as u32;
        within(cells.start)..within(cells.end)
    }

    /// [`Self::part`] as bits of a row.
    #[inline]
    pub fn mask(self, tile: i32, cells: Range<i32>) -> u64 {
        let part = self.part(tile, cells);
        low_bits(part.end) & !low_bits(part.start)
    }
}

/// One species' cells in one tile. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Plane {
    pub species: SpeciesId,
    pub count: u16,
    pub rows: Rows,
}

pub type Tile = Vec<Plane>;

/// Adds cells to a species from the row `top` down, whoever else has them.
#[inline(always)]
pub(super) fn add(tile: &mut Tile, species: SpeciesId, top: u32, rows: &[u64], totals: &mut Totals) {
    if rows.iter().all(|&row| row == 0) {
        return;
    }
    let place = tile.binary_search_by_key(&species, |plane| plane.species).unwrap_or_else(|place| {
        if tile.len() == tile.capacity() {
            tile.reserve_exact(1 + tile.len() / 8);
        }
        tile.insert(place, Plane { species, count: 0, rows: [0; SIDE] });
        totals.planes += 1;
        place
    });
    let plane = &mut tile[place];
    let mut added = 0;
    for (row, bits) in plane.rows[top as usize..].iter_mut().zip(rows) {
        added += (bits & !*row).count_ones();
        *row |= bits;
    }
    plane.count += added as u16;
    totals.add(species, added.into());
}

/// Empties cells from the row `top` down.
pub(super) fn erase(tile: &mut Tile, top: u32, rows: &[u64], totals: &mut Totals) {
    tile.retain_mut(|plane| {
        let mut erased = 0;
        for (row, bits) in plane.rows[top as usize..].iter_mut().zip(rows) {
            erased += (bits & *row).count_ones();
            *row &= !bits;
        }
        plane.count -= erased as u16;
        totals.add(plane.species, -i64::from(erased));
        totals.planes -= i64::from(plane.count == 0);
        plane.count > 0
    });
}

impl Slot for Tile {
    #[inline]
    fn is_vacant(&self) -> bool {
        self.is_empty()
    }
}

/// One row of tiles, by column.
pub type Band = Sparse<Tile>;

impl Band {
    #[inline]
    pub fn tile(&self, column: i32) -> &[Plane] {
        self.get(column).map_or(&[], Vec::as_slice)
    }

    /// The memory it holds.
    pub(super) fn bytes_with_tiles(&self) -> u64 {
        self.bytes() + self.iter().map(|(_, tile)| (tile.capacity() * size_of::<Plane>()) as u64).sum::<u64>()
    }
}

/// A band as a grid holds it: shared with the grid's clones until one of them changes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SharedBand(Option<Arc<Band>>);

impl SharedBand {
    pub(super) fn new(band: Band) -> Self {
        Self((!band.is_empty()).then(|| Arc::new(band)))
    }

    #[inline]
    pub fn get(&self) -> Option<&Band> {
        self.0.as_deref()
    }

    /// Whether no other grid has it.
    pub(super) fn is_own(&self) -> bool {
        self.0.as_ref().is_some_and(|band| Arc::strong_count(band) == 1)
    }

    /// `row` is where the grid has it.
    #[inline]
    pub fn edit<R>(&mut self, row: i32, change: impl FnOnce(&mut Band) -> R) -> R {
        let band = Arc::make_mut(self.0.get_or_insert_with(|| Arc::new(Band::within(row))));
        let outcome = change(band);
        if band.is_empty() {
            self.0 = None;
        }
        outcome
    }
}

impl Slot for SharedBand {
    #[inline]
    fn is_vacant(&self) -> bool {
        self.0.is_none()
    }
}
