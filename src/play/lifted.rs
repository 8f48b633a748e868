//! A selection that floats over its world while it is adjusted, so that what it passes over comes to no harm.

use super::edit::{self, Point};
use crate::world::{CellGrid, Rect, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Adjustment {
    Move(Point),
    /// By one generation, as if nothing else were there.
    Advance,
}

#[derive(Clone)]
pub struct Lifted {
    /// The world and the selection before any adjustment.
    pub origin: (World, Rect),
    /// The world with the cells laid where they are now.
    pub world: World,
    pub offset: Point,
    pub generations: u64,
    under: World,
    cells: CellGrid,
    /// The top left of `cells`.
    corner: Point,
    area: Rect,
}

impl Lifted {
    pub fn new(world: &World, area: Rect) -> Self {
        let mut under = world.clone();
        under.grid_mut().fill(area, None);
        Self {
            origin: (world.clone(), area),
            world: world.clone(),
            offset: (0, 0),
            generations: 0,
            under,
            cells: world.grid().crop(area),
            corner: (area.left, area.top),
            area,
        }
    }

    /// The part of it that is inside the world.
    pub fn selection(&self) -> Option<Rect> {
        self.area.overlap(self.world.grid().area())
    }

    pub fn adjusted(mut self, adjustment: Adjustment) -> Self {
        match adjustment {
            Adjustment::Move(step) => {
                self.offset = edit::sum(self.offset, step);
                self.corner = edit::sum(self.corner, step);
                self.area = self.area.moved(step.0, step.1);
            }
            Adjustment::Advance => {
                let next = edit::advance_alone(&self.under.clone().with_grid(self.cells));
                let (cells, shift) = next.unwrap_or_else(|| (CellGrid::new(1, 1), (0, 0)));
                self.cells = cells;
                self.corner = edit::sum(self.corner, shift);
                self.generations += 1;
            }
        }
        let place = self.cells.area().moved(self.corner.0, self.corner.1);
        self.area = self.area.union(place);
        self.world = self.under.clone();
        edit::lay(&mut self.world, &self.cells, place);
        self
    }
}
