//! The cells of a world, and every way to change them. [`super::scan`] reads them in bulk.

use std::{
    collections::HashSet,
    fmt,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use rayon::prelude::*;

use super::{
    Rect, SpeciesId, Toss, Totals,
    tile::{self, Axis, Band, Plane, SIDE, low_bits, ones},
};

/// An empty cell, in a row of [`SpeciesId`]s.
pub const EMPTY: u8 = u8::MAX;

/// A rectangle of cells whose memory follows the living area. A clone shares each band until one side changes it.
#[derive(Clone)]
pub struct CellGrid {
    pub(crate) columns: Axis,
    pub(crate) rows: Axis,
    pub(crate) bands: Vec<Arc<Band>>,
    pub(crate) totals: Totals,
    /// Grids with the same stamp have the same cells; an edit resets it to 0, which promises nothing.
    pub(crate) stamp: u64,
}

impl CellGrid {
    /// An empty grid of at least one cell.
    pub fn new(width: u32, height: u32) -> Self {
        let columns = Axis::new(width.max(1));
        let rows = Axis::new(height.max(1));
        let empty = Arc::new(Band::default());
        Self { columns, rows, bands: vec![empty; rows.tiles as usize], totals: Totals::default(), stamp: 0 }
    }

    /// Builds a grid on all cores. `fill` writes row `y`, or gives up on the whole grid by returning false.
    /// So does a grid that outgrows `max_bytes`.
    pub fn from_rows(
        width: u32,
        height: u32,
        max_bytes: u64,
        fill: impl Fn(u32, &mut [u8]) -> bool + Sync,
    ) -> Option<Self> {
        let mut grid = Self::new(width, height);
        let columns = grid.columns;
        let rows = grid.rows;
        let bytes = AtomicU64::new(0);
        let build = |row| {
            let mut band = Band::default();
            let mut totals = Totals::default();
            let mut cells = vec![EMPTY; columns.len as usize];
            for y in 0..rows.size(row) {
                fill(rows.start(row) + y, &mut cells).then_some(())?;
                add_cells(&mut band, columns, (0, y), &cells, &mut totals);
            }
            (bytes.fetch_add(totals.bytes(), Relaxed) + totals.bytes() <= max_bytes).then_some((band, totals))
        };
        let built: Option<Vec<_>> = match rows.tiles * columns.tiles {
            ..64 => (0..rows.tiles).map(build).collect(),
            _ => (0..rows.tiles).into_par_iter().map(build).collect(),
        };
        for (slot, (band, mut totals)) in grid.bands.iter_mut().zip(built?) {
            *slot = Arc::new(band);
            grid.totals.absorb(&mut totals);
        }
        Some(grid)
    }

    pub fn width(&self) -> u32 {
        self.columns.len
    }

    pub fn height(&self) -> u32 {
        self.rows.len
    }

    /// All its cells.
    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.width(), self.height())
    }

    pub fn population(&self) -> u64 {
        self.totals.total()
    }

    pub fn population_of(&self, species: SpeciesId) -> u64 {
        self.totals.of(species)
    }

    /// One more than the highest species that lives in it.
    #[inline]
    pub fn species_used(&self) -> usize {
        self.totals.species_used()
    }

    /// The memory that its cells take.
    pub fn bytes(&self) -> u64 {
        self.totals.bytes()
    }

    /// The memory that some grids take together, counting what they share once.
    pub fn bytes_together<'a>(grids: impl IntoIterator<Item = &'a Self>) -> u64 {
        let mut seen = HashSet::new();
        let mut unseen_bytes =
            |band: &Arc<Band>| if band.is_empty() || !seen.insert(Arc::as_ptr(band)) { 0 } else { band.bytes() };
        grids
            .into_iter()
            .map(|grid| size_of_val(&*grid.bands) as u64 + grid.bands.iter().map(&mut unseen_bytes).sum::<u64>())
            .sum()
    }

    /// Its living tiles, each counted once for every species in it: a measure of the work of stepping or copying it.
    pub fn weight(&self) -> u64 {
        self.totals.planes as u64
    }

    /// Who lives at a cell; nobody outside the grid.
    pub fn get(&self, x: i32, y: i32) -> Option<SpeciesId> {
        self.area().contains(x, y).then_some(())?;
        let (column, x) = self.columns.locate(x as u32);
        let (row, y) = self.rows.locate(y as u32);
        self.tile(column, row).iter().find(|plane| plane.rows[y as usize] >> x & 1 == 1).map(|plane| plane.species)
    }

    #[inline]
    pub(crate) fn tile(&self, column: u32, row: u32) -> &[Plane] {
        self.bands[row as usize].tile(column)
    }

    #[inline]
    fn edit<T>(&mut self, row: u32, change: impl FnOnce(&mut Band, &mut Totals) -> T) -> T {
        self.stamp = 0;
        change(Arc::make_mut(&mut self.bands[row as usize]), &mut self.totals)
    }

    /// Sets a cell; nothing happens outside the grid.
    pub fn set(&mut self, x: i32, y: i32, cell: Option<SpeciesId>) {
        self.fill(Rect::new(x, y, 1, 1), cell);
    }

    /// Sets every cell of `area` that is inside the grid.
    pub fn fill(&mut self, area: Rect, cell: Option<SpeciesId>) {
        let Some(area) = area.overlap(self.area()) else { return };
        let columns = self.columns;
        let rows = self.rows;
        for row in rows.tiles_over(area.top..area.bottom) {
            let part = rows.part(row, area.top..area.bottom);
            self.edit(row, |band, totals| {
                for column in columns.tiles_over(area.left..area.right) {
                    let bits = &[columns.mask(column, area.left..area.right); SIDE][..part.len()];
                    if !band.tile(column).is_empty() {
                        tile::erase(band.tile_mut(column), part.start, bits, totals);
                    }
                    if let Some(species) = cell {
                        tile::add(band.tile_mut(column), species, part.start, bits, totals);
                    }
                }
                band.trim();
            });
        }
    }

    /// Sets those cells of `areas` whose present content `is_replaced`.
    pub fn replace(
        &mut self,
        areas: impl IntoIterator<Item = Rect>,
        is_replaced: impl Fn(Option<SpeciesId>) -> bool,
        cell: Option<SpeciesId>,
    ) {
        let columns = self.columns;
        let rows = self.rows;
        let bounds = self.area();
        // Either all cells but those of the species that stay, or only those of the species that go.
        let takes_empty = is_replaced(None);
        for area in areas.into_iter().filter_map(|area| area.overlap(bounds)) {
            for row in rows.tiles_over(area.top..area.bottom) {
                let part = rows.part(row, area.top..area.bottom);
                for column in columns.tiles_over(area.left..area.right) {
                    let mask = columns.mask(column, area.left..area.right);
                    let mut bits = [if takes_empty { mask } else { 0 }; SIDE];
                    let bits = &mut bits[..part.len()];
                    for plane in self.tile(column, row) {
                        if is_replaced(Some(plane.species)) != takes_empty {
                            let living = &plane.rows[part.start as usize..];
                            bits.iter_mut().zip(living).for_each(|(bits, living)| *bits ^= living & mask);
                        }
                    }
                    if bits.iter().any(|&bits| bits != 0) {
                        self.edit(row, |band, totals| {
                            tile::erase(band.tile_mut(column), part.start, bits, totals);
                            if let Some(species) = cell {
                                tile::add(band.tile_mut(column), species, part.start, bits, totals);
                            }
                            band.trim();
                        });
                    }
                }
            }
        }
    }

    /// Lays the organisms of `other` over this grid with its top left at (`left`, `top`), cutting what falls outside.
    pub fn paste(&mut self, other: &Self, left: i32, top: i32) {
        self.paste_tiles(other, other.area(), (left, top), self.population() > 0);
    }

    /// Pastes the tiles of `other` that touch `part`. Emptying the cells first can be left out where none are taken.
    fn paste_tiles(&mut self, other: &Self, part: Rect, (left, top): (i32, i32), replaces: bool) {
        let Some(visible) = self.area().moved(-left, -top).overlap(part) else { return };
        for (place, planes) in other.tiles_in(visible) {
            let place = place.moved(left, top);
            let Some(target) = place.overlap(self.area()) else { continue };
            let columns = self.columns;
            let rows = self.rows;
            for row in rows.tiles_over(target.top..target.bottom) {
                let part = rows.part(row, target.top..target.bottom);
                let skipped = ((rows.start(row) + part.start) as i32 - place.top) as usize;
                self.edit(row, |band, totals| {
                    for column in columns.tiles_over(target.left..target.right) {
                        let shift = place.left - columns.start(column) as i32;
                        let inside = low_bits(columns.size(column));
                        let up = shift.max(0);
                        let down = (-shift).max(0);
                        for plane in planes {
                            let bits = &plane.rows.map(|bits| (bits << up >> down) & inside)[skipped..][..part.len()];
                            if replaces {
                                tile::erase(band.tile_mut(column), part.start, bits, totals);
                            }
                            tile::add(band.tile_mut(column), plane.species, part.start, bits, totals);
                        }
                    }
                    band.trim();
                });
            }
        }
    }

    /// A grid of the same size with only the tiles that touch one of `areas`.
    pub fn around(&self, areas: impl IntoIterator<Item = Rect>) -> Self {
        let mut part = Self::new(self.width(), self.height());
        areas.into_iter().for_each(|area| part.paste_tiles(self, area, (0, 0), false));
        part
    }

    /// A grid of the cells in `area`, which may reach outside this one.
    pub fn crop(&self, area: Rect) -> Self {
        let mut part = Self::new(area.width(), area.height());
        part.paste(self, -area.left, -area.top);
        part
    }

    /// [`Self::crop`] that frees each band once it is copied, so that the cells are never held twice.
    pub(crate) fn into_crop(mut self, area: Rect) -> Self {
        let mut part = Self::new(area.width(), area.height());
        let empty = Arc::new(Band::default());
        for row in 0..self.rows.tiles {
            let band = Rect::new(0, self.rows.start(row) as i32, self.width(), self.rows.size(row));
            part.paste_tiles(&self, band, (-area.left, -area.top), false);
            self.bands[row as usize] = Arc::clone(&empty);
        }
        part
    }

    /// Gives every organism a new species, or removes it for `None`. Species may merge.
    pub fn relabel(&mut self, new_id: impl Fn(SpeciesId) -> Option<SpeciesId>) {
        for row in 0..self.rows.tiles {
            if self.bands[row as usize].is_empty() {
                continue;
            }
            self.edit(row, |band, totals| {
                for (_, planes) in band.tiles_mut() {
                    totals.add_tile(planes, -1);
                    planes.retain_mut(|plane| new_id(plane.species).inspect(|&id| plane.species = id).is_some());
                    planes.sort_unstable_by_key(|plane| plane.species);
                    planes.dedup_by(|next, kept| {
                        let merge = next.species == kept.species;
                        if merge {
                            kept.rows = std::array::from_fn(|y| kept.rows[y] | next.rows[y]);
                            kept.count += next.count;
                        }
                        merge
                    });
                    totals.add_tile(planes, 1);
                }
                band.trim();
            });
        }
    }

    /// Adds a row of cells that starts at (`x`, `y`) and lies inside the grid, without emptying any.
    /// Where that puts species on top of each other, [`Self::settle_overlaps`] must follow.
    pub(crate) fn add_row(&mut self, x: u32, y: u32, cells: &[u8]) {
        let columns = self.columns;
        let (row, y) = self.rows.locate(y);
        self.edit(row, |band, totals| add_cells(band, columns, (x, y), cells, totals));
    }

    /// [`Self::add_row`] for one organism.
    #[inline]
    pub(crate) fn add(&mut self, x: u32, y: u32, species: SpeciesId) {
        let (column, x) = self.columns.locate(x);
        let (row, y) = self.rows.locate(y);
        self.edit(row, |band, totals| tile::add(band.tile_mut(column), species, y, &[1 << x], totals));
    }

    /// Tosses for every cell that several species were added to, and returns how many there were.
    pub(crate) fn settle_overlaps(&mut self, toss: Toss) -> u64 {
        let mut contested = Vec::new();
        let mut settled = 0;
        for row in 0..self.rows.tiles {
            for (column, planes) in self.bands[row as usize].living(0..u32::MAX).filter(|(_, planes)| planes.len() > 1)
            {
                for y in 0..SIDE {
                    let claims = planes.iter().map(|plane| plane.rows[y]);
                    let (_, twice) = claims.fold((0, 0), |(once, twice), bits| (once | bits, twice | once & bits));
                    contested.extend(ones(twice).map(|x| {
                        let claimants = planes.iter().filter(|plane| plane.rows[y] >> x & 1 == 1);
                        let x = self.columns.start(column) + x;
                        let y = self.rows.start(row) + y as u32;
                        (x, y, claimants.clone().nth(toss.winner(x, y, claimants.count())).map(|plane| plane.species))
                    }));
                }
            }
            settled += contested.len() as u64;
            for (x, y, winner) in contested.drain(..) {
                self.set(x as i32, y as i32, winner);
            }
        }
        settled
    }
}

/// Turns bytes into bits, a tile's width at a time. `y` counts from the top of the band.
fn add_cells(band: &mut Band, columns: Axis, (mut x, y): (u32, u32), mut cells: &[u8], totals: &mut Totals) {
    dispatch!(Level::new(), simd => while !cells.is_empty() {
        let (column, offset) = columns.locate(x);
        let len = cells.len().min((columns.size(column) - offset) as usize);
        let padded = || std::array::from_fn(|at| *cells.get(at).unwrap_or(&EMPTY));
        let bytes = u8x64::load_array(simd, cells.first_chunk().copied().unwrap_or_else(padded));
        let mut living = bytes.simd_ne(EMPTY).to_bitmask() & low_bits(len as u32);
        while living != 0 {
            let species = cells[living.trailing_zeros() as usize];
            let kin = bytes.simd_eq(species).to_bitmask() & living;
            tile::add(band.tile_mut(column), species, y, &[kin << offset], totals);
            living ^= kin;
        }
        x += len as u32;
        cells = &cells[len..];
    });
}

impl PartialEq for CellGrid {
    fn eq(&self, other: &Self) -> bool {
        (self.columns, self.rows, self.population()) == (other.columns, other.rows, other.population())
            && self.bands == other.bands
    }
}

impl Eq for CellGrid {}

impl fmt::Debug for CellGrid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}, {} alive: ", self.width(), self.height(), self.population())?;
        f.debug_list().entries(self.organisms(self.area()).iter().take(40)).finish()
    }
}
