//! Cells as a file gives them, before it is known where in what world they lie.

use super::{ReadError, Remedy};
use crate::world::{CellGrid, MAX_SIDE, Rect, SpeciesId, Toss};

const REACH: i64 = MAX_SIDE as i64;

/// A grid around the first cell added, large enough for any world that holds that cell.
#[derive(Clone)]
pub struct Canvas {
    grid: CellGrid,
    /// The file's coordinates of the grid's top left.
    corner: Option<(i64, i64)>,
    max_bytes: u64,
}

/// A rectangle in a file's coordinates, which may be far from the origin.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub left: i64,
    pub top: i64,
    pub width: u32,
    pub height: u32,
}

impl Canvas {
    pub fn new(max_bytes: u64) -> Self {
        Self { grid: CellGrid::new(2 * MAX_SIDE + 1, 2 * MAX_SIDE + 1), corner: None, max_bytes }
    }

    /// Returns whether the organism is new.
    #[inline]
    pub fn add(&mut self, x: i64, y: i64, species: SpeciesId) -> Result<bool, ReadError> {
        let before = self.grid.population_of(species);
        let (x, y) = self.make_room(x, y, 1)?;
        self.grid.add(x, y, species);
        Ok(self.grid.population_of(species) > before)
    }

    /// Adds a row of species and [`EMPTY`](crate::world::EMPTY) cells.
    pub fn add_row(&mut self, x: i64, y: i64, cells: &[u8]) -> Result<(), ReadError> {
        if !cells.is_empty() {
            let (x, y) = self.make_room(x, y, cells.len())?;
            self.grid.add_row(x, y, cells);
        }
        Ok(())
    }

    #[inline]
    fn make_room(&mut self, x: i64, y: i64, len: usize) -> Result<(u32, u32), ReadError> {
        let (left, top) = *self.corner.get_or_insert((x - REACH, y - REACH));
        let x = x - left;
        let y = y - top;
        if x < 0 || y < 0 || x + len as i64 > 2 * REACH + 1 || y > 2 * REACH {
            return Err(too_large());
        }
        self.check_memory()?;
        Ok((x as u32, y as u32))
    }

    #[inline]
    pub fn check_memory(&self) -> Result<(), ReadError> {
        if self.grid.bytes() > self.max_bytes {
            let message = format!("the cells take more than the memory limit of {} MiB", self.max_bytes >> 20);
            return Err(ReadError::new(message).with_remedy(Remedy::AllowMoreMemory));
        }
        Ok(())
    }

    pub fn population(&self) -> u64 {
        self.grid.population()
    }

    /// Whether any cell was given to several species.
    pub fn has_overlaps(&self) -> bool {
        self.grid.clone().settle_overlaps(Toss::new(0, 0)) > 0
    }

    /// See [`CellGrid::relabel`].
    pub fn relabel(&mut self, new_id: impl Fn(SpeciesId) -> Option<SpeciesId>) {
        self.grid.relabel(new_id);
    }

    /// One more than the highest species added.
    pub fn species_used(&self) -> usize {
        self.grid.species_used()
    }

    /// The smallest rectangle that holds every organism.
    pub fn extent(&self) -> Option<Extent> {
        let bounds = self.grid.bounds()?;
        let (left, top) = self.corner?;
        Some(Extent {
            left: left + i64::from(bounds.left),
            top: top + i64::from(bounds.top),
            width: bounds.width(),
            height: bounds.height(),
        })
    }

    /// The grid of `world`, which must hold the whole [extent](Self::extent).
    pub fn into_grid(self, world: Extent) -> CellGrid {
        match self.corner.filter(|_| self.population() > 0) {
            Some((left, top)) => self.grid.into_crop(Rect::new(
                (world.left - left) as i32,
                (world.top - top) as i32,
                world.width,
                world.height,
            )),
            None => CellGrid::new(world.width, world.height),
        }
    }
}

pub fn too_large() -> ReadError {
    ReadError::new("the pattern is larger than the limit of 65,536 cells a side")
}

impl Extent {
    pub fn at_origin(width: u32, height: u32) -> Self {
        Self { left: 0, top: 0, width, height }
    }

    pub fn right(self) -> i64 {
        self.left + i64::from(self.width)
    }

    pub fn bottom(self) -> i64 {
        self.top + i64::from(self.height)
    }

    pub fn holds(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }

    /// See [`Rect::resized`].
    pub fn resized(self, width: u32, height: u32) -> Self {
        let around = Rect::new(0, 0, self.width, self.height).resized(width, height);
        Self { left: self.left + i64::from(around.left), top: self.top + i64::from(around.top), width, height }
    }
}
