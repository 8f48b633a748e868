//! A tile with the border it borrows from its neighbours: loading it into sheets and reading the result back.

use fearless_simd::{prelude::*, u8x64};

use super::circuit::{Bits, Sheet};
use crate::world::{
    CellGrid, SpeciesId,
    tile::{Axis, HALO, Plane, Rows, SIDE, low_bits},
};

/// A tile's place in the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub column: i32,
    pub row: i32,
}

/// Which tiles of a 3 × 3 block can see a change in its middle: three bits a row, from the top left.
pub type Reach = u16;
pub const REACH_SELF: Reach = 0b000_010_000;
pub const REACH_ALL: Reach = 0b111_111_111;

const BORDER: u32 = HALO as u32;
const FULL: u32 = SIDE as u32;
/// The rows in the first vector of a [`Sheet`].
pub const FIRST_ROWS: [u64; 8] = [0, 8, 16, 24, 32, 40, 48, 56];
const VECTORS: usize = SIDE / 8;
pub static NOBODY: Plane = Plane { species: SpeciesId::MAX, count: 0, rows: [0; SIDE] };

/// A tile and its two neighbours along one axis. Past a wall, a neighbour is [`Span::NONE`].
#[derive(Clone, Copy)]
pub struct Span {
    pub tiles: [i32; 3],
    /// The tile's first cell in the world.
    start: i32,
    pub size: u32,
    size_before: u32,
    /// The length of an axis whose ends are joined, or else 0.
    lap: u32,
}

impl Span {
    pub const NONE: i32 = i32::MAX;
    /// A full tile among full tiles.
    const INNER: Self = Self { tiles: [0; 3], start: 0, size: FULL, size_before: FULL, lap: 0 };

    #[inline(always)]
    fn move_to(&mut self, axis: Axis, tile: i32, wraps: bool) {
        *self = Self { tiles: [tile - 1, tile, tile + 1], start: tile * FULL as i32, ..Self::INNER };
        if tile <= axis.first_tile || tile + 1 >= axis.last_tile {
            let across = |tile| if wraps { tile } else { Self::NONE };
            if tile == axis.last_tile {
                self.tiles[2] = across(axis.first_tile);
            }
            if tile == axis.first_tile {
                self.tiles[0] = across(axis.last_tile);
            }
            self.start = axis.start(tile);
            self.size = axis.size(tile);
            self.size_before = axis.size(if tile == axis.first_tile { axis.last_tile } else { tile - 1 });
            self.lap = if wraps { axis.cells() } else { 0 };
        }
    }

    /// The window's cells along this axis that are not past a wall, as bits.
    #[inline(always)]
    fn inside(self) -> u64 {
        let before = if self.tiles[0] == Self::NONE { low_bits(BORDER) } else { 0 };
        !before & if self.tiles[2] == Self::NONE { low_bits(BORDER + self.size) } else { u64::MAX }
    }

    /// The tile's cells along this axis and `margin` more on either side, as bits of the window.
    #[inline(always)]
    pub fn with_margin(self, margin: u32) -> u64 {
        low_bits(BORDER + self.size + margin) & !low_bits(BORDER - margin)
    }

    /// Where cells of the window are in the world, in the low half of each lane.
    #[inline(always)]
    pub fn in_world<S: Simd>(self, cells: Bits<S>) -> Bits<S> {
        // Below 0 a lane wraps to a huge number, so the least of the three is the one inside a torus.
        let at = cells + (i64::from(self.start) - i64::from(BORDER)) as u64;
        at.min(at + u64::from(self.lap)).min(at - u64::from(self.lap))
    }
}

pub struct Window<'a> {
    pub across: Span,
    pub down: Span,
    /// The planes of the nine tiles that are still to be loaded.
    pending: [&'a [Plane]; 9],
}

impl<'a> Window<'a> {
    /// In place, as reading back a window that has just been copied stalls the processor.
    #[inline(always)]
    pub fn move_to(&mut self, grid: &'a CellGrid, place: Place, wraps: bool) {
        self.across.move_to(grid.columns, place.column, wraps);
        self.down.move_to(grid.rows, place.row, wraps);
        for y in 0..3 {
            let pending = &mut self.pending[3 * y..][..3];
            match grid.band(self.down.tiles[y]) {
                Some(band) if let Some(tiles) = band.three_around(place.column) => {
                    (0..3).for_each(|x| pending[x] = &tiles[x]);
                }
                Some(band) => (0..3).for_each(|x| pending[x] = band.tile(self.across.tiles[x])),
                None => pending.fill(&[]),
            }
        }
    }

    /// Around a square of `side` cells that is in no grid.
    #[inline(always)]
    pub fn detached(side: u32) -> Self {
        let span = Span { size: side, ..Span::INNER };
        Self { across: span, down: span, pending: [&[]; 9] }
    }

    /// The species and its sheet, if the nine tiles hold exactly one. This is most windows, and needs no merging.
    #[inline(always)]
    pub fn load_only<S: Simd>(&self, simd: S, world_has_one: bool) -> Option<(SpeciesId, Sheet<S>)> {
        let mut firsts = [&NOBODY; 9];
        let mut sources = [&NOBODY.rows; 9];
        let mut most_planes = 0;
        for at in 0..9 {
            firsts[at] = self.pending[at].first().unwrap_or(&NOBODY);
            sources[at] = &firsts[at].rows;
            most_planes |= self.pending[at].len();
        }
        let mut lowest = 0;
        let mut past_highest = 1;
        if !world_has_one {
            lowest = SpeciesId::MAX;
            past_highest = 0;
            for plane in &firsts {
                lowest = lowest.min(plane.species);
                past_highest = plane.species.wrapping_add(1).max(past_highest);
            }
        }
        if most_planes == 1 && lowest == past_highest - 1 {
            Some((lowest, transpose(self.gather(simd, &sources))))
        } else {
            None
        }
    }

    /// Whether any species is still to be loaded.
    #[inline(always)]
    fn has_more(&self) -> bool {
        self.pending.iter().fold(0, |any, planes| any | planes.len()) != 0
    }

    /// The next species, in label order, that has a cell in the window.
    #[inline(always)]
    pub fn load_next<S: Simd>(&mut self, simd: S) -> Option<(SpeciesId, Sheet<S>)> {
        while self.has_more() {
            let mut species = SpeciesId::MAX;
            for planes in &self.pending {
                species = species.min(planes.first().map_or(SpeciesId::MAX, |plane| plane.species));
            }
            let mut sources = [&NOBODY.rows; 9];
            for (source, planes) in sources.iter_mut().zip(&mut self.pending) {
                if let Some((plane, rest)) = planes.split_first() {
                    let next = (&plane.rows, rest);
                    (*source, *planes) =
                        std::hint::select_unpredictable(plane.species == species, next, (&NOBODY.rows, planes));
                }
            }
            let rows = self.gather(simd, &sources);
            if any((rows[0] | rows[1] | rows[2]) | (rows[3] | rows[4] | rows[5]) | rows[6] | rows[7]) {
                return Some((species, transpose(rows)));
            }
        }
        None
    }

    /// One species' window, eight consecutive rows a vector.
    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, sources: &[&Rows; 9]) -> [Bits<S>; 8] {
        let west = self.across.size_before;
        let width = self.across.size;
        let above = self.down.size_before;
        // Constant shifts are much cheaper, and only the last two tiles of a row or column differ.
        let mut rows = if [west, width, above] == [FULL; 3] {
            join(simd, sources, FULL, FULL, FULL)
        } else {
            join(simd, sources, west, width, above)
        };
        if self.down.size != FULL {
            // A short tile: the borders close up on it.
            let mut closed = [0; 64];
            rows[0].store_slice(&mut closed[BORDER.saturating_sub(above) as usize..][..8]);
            for k in 1..=VECTORS {
                rows[k].store_slice(&mut closed[8 * k..][..8]);
            }
            rows[7].store_slice(&mut closed[HALO + self.down.size as usize..][..8]);
            for k in 0..8 {
                rows[k] = load(simd, &closed, 8 * k);
            }
        }
        rows
    }

    #[inline(always)]
    pub fn has_walls(&self) -> bool {
        [self.across, self.down].iter().any(|span| span.tiles[0].max(span.tiles[2]) == Span::NONE)
    }

    /// The cells that are not past a wall, unless all are.
    #[inline(always)]
    pub fn inside<S: Simd>(&self, simd: S) -> Option<Sheet<S>> {
        if self.has_walls() { Some(mask(simd, self.across.inside(), self.down.inside())) } else { None }
    }

    /// The tile's own rows of a sheet.
    #[inline(always)]
    pub fn extract<S: Simd>(&self, simd: S, sheet: Sheet<S>) -> [Bits<S>; VECTORS] {
        let rows = transpose(sheet);
        let mut own = [Bits::splat(simd, 0); VECTORS];
        for k in 0..VECTORS {
            own[k] = (rows[k + 1] >> BORDER) & low_bits(self.across.size);
        }
        if self.down.size != FULL {
            for (k, own) in own.iter_mut().enumerate() {
                let row = Bits::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + 8 * k as u64;
                *own = row.simd_lt(u64::from(self.down.size)).select(*own, Bits::splat(simd, 0));
            }
        }
        own
    }

    /// Which neighbours have any of the `changed` cells in their border.
    #[inline(always)]
    pub fn reach<S: Simd>(&self, changed: [Bits<S>; VECTORS]) -> Reach {
        let all = (changed[0] | changed[1] | changed[2]) | (changed[3] | changed[4] | changed[5]);
        let bottom = if self.down.size == FULL { changed[VECTORS - 1] } else { all };
        // A border is a byte wide, so one bit for each byte of each row tells all three sides at once.
        let every_row = 0x0101_0101_0101_0101;
        let east = (0xff << (self.across.size.saturating_sub(BORDER) / 8) & 0xff) * every_row;
        let mut reach = 0;
        for rows in [bottom, all, changed[0]] {
            let bytes = rows.bitcast::<u8x64<S>>().simd_ne(0).to_bitmask();
            reach = reach << 3
                | u16::from(bytes & east != 0) << 2
                | u16::from(bytes != 0) << 1
                | u16::from(bytes & every_row != 0);
        }
        reach
    }
}

#[inline(always)]
pub fn any<S: Simd>(bits: Bits<S>) -> bool {
    bits.simd_ne(0).any_true()
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, rows: &[u64], first: usize) -> Bits<S> {
    Bits::from_slice(simd, &rows[first..first + 8])
}

/// Nine tiles as the rows of a window, given the sizes of those to the west, in the middle and above.
#[inline(always)]
fn join<S: Simd>(simd: S, tiles: &[&Rows; 9], west: u32, width: u32, above: u32) -> [Bits<S>; 8] {
    let mut rows = [Bits::splat(simd, 0); 8];
    for k in 0..8 {
        let (tiles, first) = match k {
            0 => (&tiles[..3], (above.saturating_sub(BORDER) as usize).min(SIDE - HALO)),
            7 => (&tiles[6..], 0),
            _ => (&tiles[3..], 8 * (k - 1)),
        };
        let left = load(simd, tiles[0], first) << BORDER.saturating_sub(west) >> west.saturating_sub(BORDER);
        rows[k] = left | load(simd, tiles[1], first) << BORDER | load(simd, tiles[2], first) << (BORDER + width);
    }
    rows
}

/// The sheet of all cells in both `columns` and `rows`.
#[inline(always)]
pub fn mask<S: Simd>(simd: S, columns: u64, rows: u64) -> Sheet<S> {
    let rows = Bits::splat(simd, rows) >> Bits::load_array(simd, FIRST_ROWS);
    let mut sheet = [Bits::splat(simd, 0); 8];
    for (k, vector) in sheet.iter_mut().enumerate() {
        *vector = (rows & (1 << k)).simd_ne(0).select(Bits::splat(simd, columns), *vector);
    }
    sheet
}

/// Between eight consecutive rows a vector and the order of a [`Sheet`], either way.
#[inline(always)]
pub fn transpose<S: Simd>(mut vectors: [Bits<S>; 8]) -> [Bits<S>; 8] {
    for _ in 0..3 {
        let from = vectors;
        for k in 0..4 {
            (vectors[2 * k], vectors[2 * k + 1]) = from[k].interleave(from[k + 4]);
        }
    }
    vectors
}
