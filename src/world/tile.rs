//! How cells lie in memory.
//!
//! ```text
//! CellGrid ─ bands ─▶ Band        one row of tiles, from its first living tile to its last; shared between clones
//!                  └─ Tile    48 × 48 cells: a plane for each species present, in label order
//!                      └─ Plane    48 words; bit x of word y is the cell (x, y)
//! ```
//!
//! A tile with a border of 8 cells is 64 × 64, a word by eight vectors, and can step 8 generations on its own.

use std::ops::Range;

use super::{SpeciesId, Totals};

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

/// How one side of a world is cut into tiles. The last tile borrows from the one before it to be at least [`HALO`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub len: u32,
    pub tiles: u32,
    last_start: u32,
}

impl Axis {
    pub fn new(len: u32) -> Self {
        let tiles = len.div_ceil(SIDE as u32);
        let start = (tiles - 1) * SIDE as u32;
        let borrows = tiles > 1 && len - start < HALO as u32;
        Self { len, tiles, last_start: if borrows { start - HALO as u32 } else { start } }
    }

    #[inline]
    pub fn start(self, tile: u32) -> u32 {
        (tile * SIDE as u32).min(self.last_start)
    }

    #[inline]
    pub fn size(self, tile: u32) -> u32 {
        (if tile + 1 == self.tiles { self.len } else { self.start(tile + 1) }) - self.start(tile)
    }

    /// The tile that holds a cell, and the cell's place in it.
    #[inline]
    pub fn locate(self, cell: u32) -> (u32, u32) {
        let tile = if cell >= self.last_start { self.tiles - 1 } else { cell / SIDE as u32 };
        (tile, cell - self.start(tile))
    }

    /// The tiles that hold any of `cells`, which must be inside the world and not empty.
    pub fn tiles_over(self, cells: Range<i32>) -> Range<u32> {
        self.locate(cells.start as u32).0..self.locate(cells.end as u32 - 1).0 + 1
    }

    /// The part of `cells` inside a tile, counted from the tile's start.
    #[inline]
    pub fn part(self, tile: u32, cells: Range<i32>) -> Range<u32> {
        let within = |cell: i32| (cell - self.start(tile) as i32).clamp(0, self.size(tile) as i32) as u32;
        within(cells.start)..within(cells.end)
    }

    /// [`Self::part`] as bits of a row.
    #[inline]
    pub fn mask(self, tile: u32, cells: Range<i32>) -> u64 {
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
#[inline]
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

/// One row of tiles, without the empty ones at either end.
#[derive(Clone, Debug, Default)]
pub struct Band {
    first: u32,
    tiles: Vec<Tile>,
}

impl Band {
    #[inline]
    pub fn tile(&self, column: u32) -> &[Plane] {
        self.tiles.get(column.wrapping_sub(self.first) as usize).map_or(&[], Vec::as_slice)
    }

    pub fn is_empty(&self) -> bool {
        self.tiles.is_empty()
    }

    /// A tile and its neighbours, where all three are held.
    #[inline]
    pub fn three_around(&self, column: u32) -> Option<&[Tile; 3]> {
        self.tiles.get(column.wrapping_sub(self.first + 1) as usize..)?.first_chunk()
    }

    /// Makes room for the tile if need be; [`Self::trim`] gives it back.
    #[inline]
    pub fn tile_mut(&mut self, column: u32) -> &mut Tile {
        if column.wrapping_sub(self.first) as usize >= self.tiles.len() {
            self.reach(column);
        }
        &mut self.tiles[(column - self.first) as usize]
    }

    #[cold]
    fn reach(&mut self, column: u32) {
        if self.tiles.is_empty() {
            self.first = column;
        }
        if column < self.first {
            self.tiles.splice(0..0, (column..self.first).map(|_| Tile::new()));
            self.first = column;
        } else {
            self.tiles.resize_with((column - self.first + 1) as usize, Tile::new);
        }
    }

    #[inline]
    pub fn trim(&mut self) {
        while self.tiles.pop_if(|tile| tile.is_empty()).is_some() {}
        let empty = self.tiles.iter().take_while(|tile| tile.is_empty()).count();
        if empty > 0 {
            self.tiles.drain(..empty);
            self.first += empty as u32;
        }
    }

    /// The living tiles among `columns`, each with its column.
    pub fn living(&self, columns: Range<u32>) -> impl DoubleEndedIterator<Item = (u32, &[Plane])> {
        let held = columns.start.max(self.first)..columns.end.min(self.first + self.tiles.len() as u32);
        held.map(|column| (column, self.tile(column))).filter(|(_, tile)| !tile.is_empty())
    }

    pub(super) fn tiles_mut(&mut self) -> impl Iterator<Item = (u32, &mut Tile)> {
        (self.first..).zip(&mut self.tiles)
    }

    /// The memory it holds.
    pub(super) fn bytes(&self) -> u64 {
        self.tiles.iter().map(|tile| (size_of::<Tile>() + tile.capacity() * size_of::<Plane>()) as u64).sum()
    }
}

impl PartialEq for Band {
    fn eq(&self, other: &Self) -> bool {
        self.living(0..u32::MAX).eq(other.living(0..u32::MAX))
    }
}

impl Eq for Band {}
