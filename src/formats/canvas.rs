//! Cells as a file gives them, before it is known where in what world they lie.

use super::{ReadError, Remedy};
use crate::world::{
    CellGrid, PLANE, Progress, Rect, SpeciesId, Toss,
    tree::{Root, Tree},
};

/// A grid a little larger than the plane.
#[derive(Clone)]
pub struct Canvas {
    grid: CellGrid,
    /// The file's coordinates of the grid's cell (0, 0).
    corner: (i64, i64),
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
        Self { grid: CellGrid::over(PLANE.grown(2)), corner: (0, 0), max_bytes }
    }

    /// Says, before any cell, around which point of the file they will lie.
    pub fn centre_on(&mut self, (x, y): (i64, i64)) {
        let middle = PLANE.middle_cell();
        self.corner = (x - i64::from(middle.0), y - i64::from(middle.1));
    }

    /// Takes all its cells from a tree, whose middle is that of the file.
    pub fn lay_out(&mut self, tree: &Tree, root: Root, progress: &Progress) -> Result<(), ReadError> {
        // Far more levels than the plane has would overflow the survey.
        let survey = (root.level < 40).then(|| tree.survey(root, PLANE, &mut <_>::default()));
        let survey = survey.filter(|survey| survey.bounds().is_none_or(|life| PLANE.encloses(life)));
        self.check_room_for(survey.ok_or_else(off_the_plane)?.bytes())?;
        self.centre_on((0, 0));
        let failure = || if progress.is_cancelled() { ReadError::new("cancelled") } else { self.out_of_memory() };
        self.grid = tree.flatten(root, PLANE, self.max_bytes, true, progress).ok_or_else(failure)?;
        Ok(())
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
    fn make_room(&mut self, x: i64, y: i64, len: usize) -> Result<(i32, i32), ReadError> {
        let area = self.grid.area();
        let x = x - self.corner.0;
        let y = y - self.corner.1;
        if x < area.left.into() || y < area.top.into() || x + len as i64 > area.right.into() || y >= area.bottom.into()
        {
            return Err(off_the_plane());
        }
        self.check_room_for(0)?;
        Ok((x as i32, y as i32))
    }

    /// Refuses a row of organisms at once that would only be refused after filling the memory.
    pub fn check_room_for_run(&self, organisms: usize) -> Result<(), ReadError> {
        self.check_room_for(
            CellGrid::bytes_if_full(Rect::new(PLANE.left, 0, organisms as u32, 1)).saturating_sub(self.grid.bytes()),
        )
    }

    #[inline]
    pub fn check_room_for(&self, more_bytes: u64) -> Result<(), ReadError> {
        if self.grid.bytes().saturating_add(more_bytes) > self.max_bytes { Err(self.out_of_memory()) } else { Ok(()) }
    }

    fn out_of_memory(&self) -> ReadError {
        let message = format!("the cells take more than the memory limit of {} MiB", self.max_bytes >> 20);
        ReadError::new(message).with_remedy(Remedy::AllowMoreMemory)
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
        let (left, top) = self.corner;
        Some(Extent {
            left: left + i64::from(bounds.left),
            top: top + i64::from(bounds.top),
            width: bounds.width(),
            height: bounds.height(),
        })
    }

    /// The grid of `area`, which is the part `world` of the file and must hold the whole [extent](Self::extent).
    pub fn into_grid(self, world: Extent, area: Rect) -> CellGrid {
        let right = self.corner.0 - world.left + i64::from(area.left);
        let down = self.corner.1 - world.top + i64::from(area.top);
        self.grid.into_moved(area, (right, down))
    }
}

pub fn too_large() -> ReadError {
    ReadError::new("the pattern is larger than the limit of 65,536 cells a side")
}

pub fn off_the_plane() -> ReadError {
    ReadError::new(
        "the pattern is past the limit: 1,073,741,824 cells each way on the open plane, or 65,536 a side with edges",
    )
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
