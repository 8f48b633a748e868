//! The cells of a world, and every way to change them. [`super::scan`] reads them in bulk.

use std::{
    collections::HashSet,
    fmt,
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use rayon::prelude::*;

use super::{
    Rect, SpeciesId, Toss, Totals,
    sparse::Sparse,
    tile::{self, Axis, Band, Plane, SIDE, SharedBand, low_bits, ones},
    tree::{Root, Tree},
};

/// An empty cell, in a row of [`SpeciesId`]s.
pub const EMPTY: u8 = u8::MAX;

/// A rectangle of cells whose memory follows the living area. A clone shares each band until one side changes it.
#[derive(Clone)]
pub struct CellGrid {
    pub(crate) columns: Axis,
    pub(crate) rows: Axis,
    pub(crate) bands: Sparse<SharedBand>,
    pub(crate) totals: Totals,
    /// Grids with the same stamp have the same cells; an edit resets it to 0, which promises nothing.
    pub(crate) stamp: u64,
    /// The same cells as a far smaller tree, if they came from one and have not changed since.
    pub(super) compact: Option<Arc<(Tree, Root)>>,
}

impl CellGrid {
    /// An empty grid of at least one cell.
    pub fn new(width: u32, height: u32) -> Self {
        Self::over(Rect::new(0, 0, width.max(1), height.max(1)))
    }

    /// An empty grid of the cells in `area`, of which there must be some.
    pub fn over(area: Rect) -> Self {
        Self {
            columns: Axis::new(area.left..area.right),
            rows: Axis::new(area.top..area.bottom),
            bands: Sparse::default(),
            totals: Totals::default(),
            stamp: 0,
            compact: None,
        }
    }

    /// An empty grid of the same cells.
    pub fn emptied(&self) -> Self {
        Self::over(self.area())
    }

    /// Builds a grid on all cores. `fill` writes row `y`, or gives up on the whole grid by returning false.
    /// So does a grid that outgrows `max_bytes`.
    pub fn from_rows(
        width: u32,
        height: u32,
        max_bytes: u64,
        fill: impl Fn(u32, &mut [u8]) -> bool + Sync,
    ) -> Option<Self> {
        let grid = Self::new(width, height);
        let Self { columns, rows, .. } = grid;
        let all: Vec<i32> = (0..=rows.last_tile).collect();
        grid.with_bands(&all, rows.tiles() * columns.tiles() >= 64, max_bytes, |row, band, totals| {
            let mut cells = vec![EMPTY; columns.cells() as usize];
            (0..rows.size(row)).all(|y| {
                fill(rows.start(row) as u32 + y, &mut cells) && {
                    add_cells(band, columns, (0, y), &cells, totals);
                    true
                }
            })
        })
    }

    /// Fills some rows of tiles of an empty grid, or gives up as [`Self::from_rows`] does.
    pub(super) fn with_bands(
        mut self,
        rows: &[i32],
        on_all_cores: bool,
        max_bytes: u64,
        fill: impl Fn(i32, &mut Band, &mut Totals) -> bool + Sync,
    ) -> Option<Self> {
        let bytes = AtomicU64::new(0);
        let build = |&row: &i32| {
            let mut band = Band::within(row);
            let mut totals = Totals::default();
            fill(row, &mut band, &mut totals).then_some(())?;
            let fits = bytes.fetch_add(totals.bytes(), Relaxed) + totals.bytes() <= max_bytes;
            fits.then(|| (SharedBand::new(band), totals))
        };
        let built: Option<Vec<_>> =
            if on_all_cores { rows.par_iter().map(build).collect() } else { rows.iter().map(build).collect() };
        for (&row, (band, mut totals)) in rows.iter().zip(built?) {
            self.bands.edit(row, |slot| *slot = band);
            self.totals.absorb(&mut totals);
        }
        Some(self)
    }

    pub fn width(&self) -> u32 {
        self.columns.cells()
    }

    pub fn height(&self) -> u32 {
        self.rows.cells()
    }

    /// All its cells. They start at (0, 0), except on the open [plane](super::PLANE).
    pub fn area(&self) -> Rect {
        let Self { columns, rows, .. } = self;
        Rect { left: columns.first_cell, top: rows.first_cell, right: columns.end_cell, bottom: rows.end_cell }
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

    /// About the memory that one species takes to fill `area`.
    pub fn bytes_if_full(area: Rect) -> u64 {
        let tiles = |side: u32| u64::from(side).div_ceil(SIDE as u64);
        tiles(area.width()) * tiles(area.height()) * size_of::<Plane>() as u64
    }

    /// The memory of its list of bands, which no clone shares.
    pub fn index_bytes(&self) -> u64 {
        self.bands.bytes()
    }

    /// The memory that some grids take together, counting what they share once.
    pub fn bytes_together<'a>(grids: impl IntoIterator<Item = &'a Self>) -> u64 {
        let mut seen = HashSet::new();
        let mut unseen_bytes =
            |(_, band): (i32, &Band)| if seen.insert(std::ptr::from_ref(band)) { band.bytes_with_tiles() } else { 0 };
        grids.into_iter().map(|grid| grid.index_bytes() + grid.all_bands().map(&mut unseen_bytes).sum::<u64>()).sum()
    }

    /// Whether dropping it would free any cells.
    pub fn has_own_cells(&self) -> bool {
        self.bands.iter().any(|(_, band)| band.is_own())
    }

    /// Its living tiles, each counted once for every species in it: a measure of the work of stepping or copying it.
    pub fn weight(&self) -> u64 {
        self.totals.planes as u64
    }

    /// Who lives at a cell; nobody outside the grid.
    pub fn get(&self, x: i32, y: i32) -> Option<SpeciesId> {
        self.area().contains(x, y).then_some(())?;
        let (column, x) = self.columns.locate(x);
        let (row, y) = self.rows.locate(y);
        self.tile(column, row).iter().find(|plane| plane.rows[y as usize] >> x & 1 == 1).map(|plane| plane.species)
    }

    #[inline]
    pub(crate) fn band(&self, row: i32) -> Option<&Band> {
        self.bands.get(row)?.get()
    }

    /// The bands among `rows` in which anything lives, from the top.
    pub(crate) fn bands_in(&self, rows: Range<i32>) -> impl Iterator<Item = (i32, &Band)> {
        self.bands.range(rows).filter_map(|(row, band)| Some((row, band.get()?)))
    }

    pub(crate) fn all_bands(&self) -> impl Iterator<Item = (i32, &Band)> {
        self.bands_in(i32::MIN..i32::MAX)
    }

    #[inline]
    pub(crate) fn tile(&self, column: i32, row: i32) -> &[Plane] {
        self.band(row).map_or(&[], |band| band.tile(column))
    }

    /// Must come with any change to the bands.
    #[inline]
    pub(crate) fn note_change(&mut self) {
        self.stamp = 0;
        self.compact = None;
    }

    #[inline]
    fn edit<T>(&mut self, row: i32, change: impl FnOnce(&mut Band, &mut Totals) -> T) -> T {
        self.note_change();
        self.bands.edit(row, |band| band.edit(row, |band| change(band, &mut self.totals)))
    }

    /// Sets a cell; nothing happens outside the grid.
    pub fn set(&mut self, x: i32, y: i32, cell: Option<SpeciesId>) {
        self.fill(Rect::new(x, y, 1, 1), cell);
    }

    /// Sets every cell of `area` that is inside the grid.
    pub fn fill(&mut self, area: Rect, cell: Option<SpeciesId>) {
        self.replace([area], |_| true, cell);
    }

    /// Sets those cells of `areas` whose present content `is_replaced`.
    pub fn replace(
        &mut self,
        areas: impl IntoIterator<Item = Rect>,
        is_replaced: impl Fn(Option<SpeciesId>) -> bool,
        cell: Option<SpeciesId>,
    ) {
        let Self { columns, rows, .. } = *self;
        let bounds = self.area();
        // Either all cells but those of the species that stay, or only those of the species that go.
        let takes_empty = is_replaced(None);
        let replace_in = |grid: &mut Self, area: Rect, column: i32, row: i32| {
            let part = rows.part(row, area.top..area.bottom);
            let mask = columns.mask(column, area.left..area.right);
            let mut bits = [if takes_empty { mask } else { 0 }; SIDE];
            let bits = &mut bits[..part.len()];
            for plane in grid.tile(column, row) {
                if is_replaced(Some(plane.species)) != takes_empty {
                    let living = &plane.rows[part.start as usize..];
                    bits.iter_mut().zip(living).for_each(|(bits, living)| *bits ^= living & mask);
                }
            }
            if bits.iter().any(|&bits| bits != 0) {
                grid.edit(row, |band, totals| {
                    band.edit(column, |tile| {
                        tile::erase(tile, part.start, bits, totals);
                        cell.into_iter().for_each(|species| tile::add(tile, species, part.start, bits, totals));
                    })
                });
            }
        };
        for area in areas.into_iter().filter_map(|area| area.overlap(bounds)) {
            let across = columns.tiles_over(area.left..area.right);
            let down = rows.tiles_over(area.top..area.bottom);
            if takes_empty && cell.is_some() {
                down.for_each(|row| across.clone().for_each(|column| replace_in(self, area, column, row)));
            } else {
                // The area may be vast, and only its living tiles can change.
                let bands = self.bands_in(down).map(|(row, band)| (row, band.range(across.clone())));
                let tiles: Vec<_> =
                    bands.flat_map(|(row, tiles)| tiles.map(move |(column, _)| (column, row))).collect();
                tiles.into_iter().for_each(|(column, row)| replace_in(self, area, column, row));
            }
        }
    }

    /// Lays the organisms of `other` over this grid with its cell (0, 0) at (`left`, `top`), cutting what falls outside.
    pub fn paste(&mut self, other: &Self, left: i32, top: i32) {
        self.paste_tiles(other, other.area(), (left.into(), top.into()), self.population() > 0);
    }

    /// Pastes the tiles of `other` that touch `part`. Emptying the cells first can be left out where none are taken.
    fn paste_tiles(&mut self, other: &Self, part: Rect, (left, top): (i64, i64), replaces: bool) {
        let Self { columns, rows, .. } = *self;
        let Some(visible) = self.area().moved_far(-left, -top).overlap(part) else { return };
        for (place, planes) in other.tiles_in(visible) {
            let place = place.moved_far(left, top);
            let Some(target) = place.overlap(self.area()) else { continue };
            for row in rows.tiles_over(target.top..target.bottom) {
                let part = rows.part(row, target.top..target.bottom);
                let skipped = (rows.start(row) + part.start as i32 - place.top) as usize;
                self.edit(row, |band, totals| {
                    for column in columns.tiles_over(target.left..target.right) {
                        let shift = place.left - columns.start(column);
                        let inside = columns.mask(column, target.left..target.right);
                        let up = shift.max(0);
                        let down = (-shift).max(0);
                        for plane in planes {
                            let bits = &plane.rows.map(|bits| (bits << up >> down) & inside)[skipped..][..part.len()];
                            band.edit(column, |tile| {
                                if replaces {
                                    tile::erase(tile, part.start, bits, totals);
                                }
                                tile::add(tile, plane.species, part.start, bits, totals);
                            });
                        }
                    }
                });
            }
        }
    }

    /// A grid of the same size with only the tiles that touch one of `areas`.
    pub fn around(&self, areas: impl IntoIterator<Item = Rect>) -> Self {
        let mut part = self.emptied();
        areas.into_iter().for_each(|area| part.paste_tiles(self, area, (0, 0), false));
        part
    }

    /// A grid of the cells in `area`, which may reach outside this one. Past `i32::MAX` cells, a side is cut.
    pub fn crop(&self, area: Rect) -> Self {
        let mut part = Self::new(area.width(), area.height());
        part.paste(self, -area.left, -area.top);
        part
    }

    /// A grid of `area` with these organisms moved by `shift`. Each band is freed once it is copied, so that the
    /// cells are never held twice.
    pub(crate) fn into_moved(mut self, area: Rect, shift: (i64, i64)) -> Self {
        if (area, shift) == (self.area(), (0, 0)) {
            return self;
        }
        let mut moved = Self::over(area);
        for row in self.all_bands().map(|(row, _)| row).collect::<Vec<_>>() {
            let top = self.rows.start(row);
            let band = Rect { top, bottom: top + self.rows.size(row) as i32, ..self.area() };
            moved.paste_tiles(&self, band, shift, false);
            self.bands.edit(row, std::mem::take);
        }
        moved
    }

    /// Gives every organism a new species, or removes it for `None`. Species may merge.
    pub fn relabel(&mut self, new_id: impl Fn(SpeciesId) -> Option<SpeciesId>) {
        self.note_change();
        let totals = &mut self.totals;
        let mut relabel_tile = |_, planes: &mut Vec<Plane>| {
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
        };
        self.bands.edit_all(|row, band| band.edit(row, |band| band.edit_all(&mut relabel_tile)));
    }

    /// Adds a row of cells that starts at (`x`, `y`) and lies inside the grid, without emptying any.
    /// Where that puts species on top of each other, [`Self::settle_overlaps`] must follow.
    pub(crate) fn add_row(&mut self, x: i32, y: i32, cells: &[u8]) {
        let columns = self.columns;
        let (row, y) = self.rows.locate(y);
        self.edit(row, |band, totals| add_cells(band, columns, (x, y), cells, totals));
    }

    /// [`Self::add_row`] for one organism.
    #[inline]
    pub(crate) fn add(&mut self, x: i32, y: i32, species: SpeciesId) {
        let (column, x) = self.columns.locate(x);
        let (row, y) = self.rows.locate(y);
        self.edit(row, |band, totals| band.edit(column, |tile| tile::add(tile, species, y, &[1 << x], totals)));
    }

    /// Tosses for every cell that several species were added to, and returns how many there were.
    pub(crate) fn settle_overlaps(&mut self, toss: Toss) -> u64 {
        let mut contested = Vec::new();
        let mut settled = 0;
        for row in self.all_bands().map(|(row, _)| row).collect::<Vec<_>>() {
            for (column, planes) in
                self.band(row).into_iter().flat_map(Band::iter).filter(|(_, planes)| planes.len() > 1)
            {
                for y in 0..SIDE {
                    let claims = planes.iter().map(|plane| plane.rows[y]);
                    let (_, twice) = claims.fold((0, 0), |(once, twice), bits| (once | bits, twice | once & bits));
                    contested.extend(ones(twice).map(|x| {
                        let claimants = planes.iter().filter(|plane| plane.rows[y] >> x & 1 == 1);
                        let x = self.columns.start(column) + x as i32;
                        let y = self.rows.start(row) + y as i32;
                        let winner = toss.winner(x as u32, y as u32, claimants.clone().count());
                        (x, y, claimants.clone().nth(winner).map(|plane| plane.species))
                    }));
                }
            }
            settled += contested.len() as u64;
            for (x, y, winner) in contested.drain(..) {
                self.set(x, y, winner);
            }
        }
        settled
    }
}

/// Turns bytes into bits, a tile's width at a time. `y` counts from the top of the band.
fn add_cells(band: &mut Band, columns: Axis, (mut x, y): (i32, u32), mut cells: &[u8], totals: &mut Totals) {
    dispatch!(Level::new(), simd => while !cells.is_empty() {
        let (column, offset) = columns.locate(x);
        let len = cells.len().min((columns.size(column) - offset) as usize);
        let padded = || std::array::from_fn(|at| *cells.get(at).unwrap_or(&EMPTY));
        let bytes = u8x64::load_array(simd, cells.first_chunk().copied().unwrap_or_else(padded));
        let mut living = bytes.simd_ne(EMPTY).to_bitmask() & low_bits(len as u32);
        while living != 0 {
            let species = cells[living.trailing_zeros() as usize];
            let kin = bytes.simd_eq(species).to_bitmask() & living;
            band.edit(column, |tile| tile::add(tile, species, y, &[kin << offset], totals));
            living ^= kin;
        }
        x += len as i32;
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
