//! Reading a grid in bulk, at a cost that follows the living tiles looked at.

use std::{convert::Infallible, ops::Range};

use super::{
    CellGrid, Rect, SpeciesId,
    tile::{Plane, low_bits, ones},
};

/// Organisms of one species side by side in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellRun {
    pub x: i32,
    pub y: i32,
    pub len: u32,
    pub species: SpeciesId,
}

impl CellRun {
    pub fn columns(&self) -> Range<i32> {
        self.x..self.x.saturating_add_unsigned(self.len)
    }
}

impl CellGrid {
    /// The living tiles that touch `area`, in row order, each with the cells it covers.
    pub(crate) fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (Rect, &[Plane])> {
        area.overlap(self.area()).into_iter().flat_map(move |area| {
            self.bands_in(self.rows.tiles_over(area.top..area.bottom)).flat_map(move |(row, band)| {
                let living = band.range(self.columns.tiles_over(area.left..area.right));
                living.map(move |(column, planes)| (self.place(column, row), planes.as_slice()))
            })
        })
    }

    fn place(&self, column: i32, row: i32) -> Rect {
        Rect::new(self.columns.start(column), self.rows.start(row), self.columns.size(column), self.rows.size(row))
    }

    /// The smallest rectangle that holds every organism.
    pub fn bounds(&self) -> Option<Rect> {
        let mut bounds: Option<Rect> = None;
        // The last band goes first, so that only the ends of the others have to be looked into.
        let last = self.all_bands().last();
        for (row, band) in last.into_iter().chain(self.all_bands()) {
            for (column, planes) in band.iter() {
                let place = self.place(column, row);
                if bounds.is_some_and(|bounds| bounds.encloses(place)) {
                    continue;
                }
                for plane in planes {
                    let across = plane.rows.iter().fold(0, |all, bits| all | bits);
                    let living = |bits: &u64| *bits != 0;
                    let first = (across.trailing_zeros() as i32, plane.rows.iter().position(living)? as i32);
                    let last = (across.ilog2() as i32, plane.rows.iter().rposition(living)? as i32);
                    let found = Rect::between(first, last).moved(place.left, place.top);
                    bounds = Some(bounds.map_or(found, |bounds| bounds.union(found)));
                }
            }
        }
        bounds
    }

    /// The organism of a wanted species that is nearest to a cell, within a circle of radius `reach`.
    pub fn nearest(
        &self,
        (x, y): (i32, i32),
        reach: i32,
        is_wanted: impl Fn(SpeciesId) -> bool,
    ) -> Option<((i32, i32), SpeciesId)> {
        let area = Rect::new(x, y, 1, 1).grown(reach.max(0) as u32);
        let mut least = i64::from(reach).pow(2) + 1;
        let mut nearest = None;
        for (place, planes) in self.tiles_in(area) {
            let to_the_left = low_bits(x.saturating_sub(place.left).max(0) as u32);
            for plane in planes.iter().filter(|plane| is_wanted(plane.species)) {
                for row in area.top.max(place.top)..area.bottom.min(place.bottom) {
                    let bits = plane.rows[(row - place.top) as usize];
                    let either_side = [(bits & to_the_left).checked_ilog2(), ones(bits & !to_the_left).next()];
                    for column in either_side.into_iter().flatten().map(|bit| place.left + bit as i32) {
                        let squared = i64::from(column - x).pow(2) + i64::from(row - y).pow(2);
                        if squared < least {
                            least = squared;
                            nearest = Some(((column, row), plane.species));
                        }
                    }
                }
            }
        }
        nearest
    }

    /// Whether the tiles that touch `area` hold more than `most` organisms.
    pub fn has_more_near(&self, area: Rect, most: u64) -> bool {
        let mut count = 0;
        self.tiles_in(area).flat_map(|(_, planes)| planes).any(|plane| {
            count += u64::from(plane.count);
            count > most
        })
    }

    /// Hands `visit` the longest runs of each row of `area` that has any, top row first, until it fails.
    pub fn try_rows<E>(&self, area: Rect, mut visit: impl FnMut(&[CellRun]) -> Result<(), E>) -> Result<(), E> {
        let Some(area) = area.overlap(self.area()) else { return Ok(()) };
        let mut tiles = Vec::new();
        let mut runs = Vec::new();
        for (row, band) in self.bands_in(self.rows.tiles_over(area.top..area.bottom)) {
            let living = band.range(self.columns.tiles_over(area.left..area.right));
            tiles.clear();
            tiles.extend(living.map(|(column, planes)| {
                (self.columns.start(column), self.columns.mask(column, area.left..area.right), planes)
            }));
            for line in self.rows.part(row, area.top..area.bottom).filter(|_| !tiles.is_empty()) {
                runs.clear();
                for &(left, wanted, planes) in &tiles {
                    push_runs(&mut runs, planes, line as usize, wanted, (left, self.rows.start(row) + line as i32));
                }
                if !runs.is_empty() {
                    visit(&runs)?;
                }
            }
        }
        Ok(())
    }

    /// Visits the organisms of `area` in row order.
    pub fn for_each(&self, area: Rect, mut visit: impl FnMut(i32, i32, SpeciesId)) {
        let Ok(()) = self.try_rows::<Infallible>(area, |runs| {
            for run in runs {
                run.columns().for_each(|x| visit(x, run.y, run.species));
            }
            Ok(())
        });
    }

    /// The organisms of `area` in row order, as x, y and species.
    pub fn organisms(&self, area: Rect) -> Vec<(i32, i32, SpeciesId)> {
        let mut organisms = Vec::new();
        self.for_each(area, |x, y, species| organisms.push((x, y, species)));
        organisms
    }
}

/// Appends the runs in one line of a tile, joining the first to the run before it where they touch.
#[inline]
fn push_runs(runs: &mut Vec<CellRun>, planes: &[Plane], line: usize, wanted: u64, (left, y): (i32, i32)) {
    let mut species_at = [planes[0].species; 64];
    let mut firsts = 0;
    let mut lasts = 0;
    for (place, plane) in planes.iter().enumerate() {
        let bits = plane.rows[line] & wanted;
        let starts = bits & !(bits << 1);
        firsts |= starts;
        lasts |= bits & !(bits >> 1);
        if place > 0 {
            ones(starts).for_each(|x| species_at[x as usize] = plane.species);
        }
    }
    if let Some(before) = runs.last_mut()
        && firsts & 1 == 1
        && (before.columns().end, before.species) == (left, species_at[0])
    {
        before.len += lasts.trailing_zeros() + 1;
        firsts = firsts & (firsts - 1);
        lasts = lasts & (lasts - 1);
    }
    for (first, last) in ones(firsts).zip(ones(lasts)) {
        runs.push(CellRun { x: left + first as i32, y, len: last - first + 1, species: species_at[first as usize] });
    }
}
