//! Turning and mirroring a pattern.

use serde::{Deserialize, Serialize};

use super::Point;
use crate::world::{CellGrid, CellRun, Progress, Rect};

/// One of the eight ways to lay a pattern: mirrored or not, then turned clockwise by quarters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    pub mirrored: bool,
    pub quarters: u8,
}

impl Turn {
    pub const CLOCKWISE: Self = Self { mirrored: false, quarters: 1 };
    pub const LEFT_RIGHT: Self = Self { mirrored: true, quarters: 0 };
    pub const UP_DOWN: Self = Self { mirrored: true, quarters: 2 };

    /// The eight turns, numbered from 0.
    pub fn nth(number: u8) -> Self {
        Self { mirrored: number & 4 != 0, quarters: number % 4 }
    }

    /// This turn followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let quarters = if next.mirrored { 4 - self.quarters % 4 } else { self.quarters % 4 };
        Self { mirrored: self.mirrored != next.mirrored, quarters: (quarters + next.quarters % 4) % 4 }
    }

    pub fn size(self, grid: &CellGrid) -> (u32, u32) {
        if self.quarters % 2 == 1 { (grid.height(), grid.width()) } else { (grid.width(), grid.height()) }
    }

    /// Where a cell of a grid as large as `whole` ends up.
    #[inline]
    fn move_cell(self, (x, y): Point, whole: Rect) -> Point {
        let last_x = (whole.width() - 1) as i32;
        let last_y = (whole.height() - 1) as i32;
        let x = if self.mirrored { last_x - x } else { x };
        [(x, y), (last_y - y, x), (last_x - x, last_y - y), (y, last_x - x)][usize::from(self.quarters % 4)]
    }

    /// Where `part` of a grid as large as `whole` ends up.
    pub fn place_of(self, part: Rect, whole: Rect) -> Rect {
        let corner = |x: i32, y: i32| self.move_cell((x, y), whole);
        Rect::between(corner(part.left, part.top), corner(part.right - 1, part.bottom - 1))
    }

    pub fn apply(self, grid: &CellGrid) -> CellGrid {
        self.apply_until(grid, &Progress::new())
    }

    /// [`Self::apply`] that leaves out the rest once `progress` is cancelled.
    pub fn apply_until(self, grid: &CellGrid, progress: &Progress) -> CellGrid {
        if self == Self::default() {
            return grid.clone();
        }
        let (width, height) = self.size(grid);
        let mut turned = CellGrid::new(width, height);
        let add_row = |runs: &[CellRun]| {
            for (run, x) in runs.iter().flat_map(|run| run.columns().map(move |x| (run, x))) {
                let (x, y) = self.move_cell((x, run.y), grid.area());
                turned.add(x, y, run.species);
            }
            if progress.is_cancelled() { Err(()) } else { Ok(()) }
        };
        grid.try_rows(grid.area(), add_row).ok();
        turned
    }
}
