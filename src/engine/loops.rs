//! Letting regions that repeat sleep while something else goes on.
//!
//! A *lap* is a number of visits, and the grids of the last lap are kept. A tile whose window is as it was a lap ago,
//! and which did not toss then, will step as it did then, and that result is already in the oldest grid. So a visit
//! writes only what differs into that grid, which becomes the present one. With a lap of 1, only still tiles sleep.

use std::collections::VecDeque;

use super::{
    awake::{Awake, Marks},
    periods::Periods,
};
use crate::world::CellGrid;

/// The visits before the first look for periods. The wait then grows by half each time.
const FIRST_LOOK: u64 = 32;
const MAX_LAP: u64 = 2048;
const MAX_BYTES: u64 = 256 << 20;

#[derive(Default)]
pub struct Loops {
    /// The grids before the present one, oldest first, each with the tiles that tossed on the way from it.
    past: VecDeque<(CellGrid, Marks)>,
    /// The lap that `past` is being filled for.
    coming_lap: Option<usize>,
    /// The tiles that were awake when the lap was chosen.
    awake_before: usize,
    periods: Option<Periods>,
    visits: u64,
    next_look: u64,
    /// Tiles stepped since the last lap was chosen.
    work: u64,
}

impl Loops {
    pub fn forget(&mut self) {
        if self.visits > 0 {
            *self = Self::default();
        }
    }

    pub fn lap(&self) -> usize {
        if self.coming_lap.is_some() { 1 } else { self.past.len() + 1 }
    }

    /// The grid that the next visit gives where nothing is new.
    pub fn expected<'a>(&'a self, present: &'a CellGrid) -> &'a CellGrid {
        self.past.front().filter(|_| self.coming_lap.is_none()).map_or(present, |(oldest, _)| oldest)
    }

    /// Turns the present grid into the [expected](Self::expected) one, after a visit in which `tossed` tossed. Marks
    /// the tiles that may not sleep because of a toss.
    pub fn move_on(&mut self, present: &mut CellGrid, tossed: &Marks, marks: &mut Marks) {
        if self.coming_lap.is_some() {
            self.past.push_back((present.clone(), tossed.clone()));
        } else if let Some((oldest, mut tossed_then)) = self.past.pop_front() {
            marks.append(&tossed_then);
            tossed_then.clear();
            tossed_then.append(tossed);
            self.past.push_back((std::mem::replace(present, oldest), tossed_then));
            return;
        }
        marks.append(tossed);
    }

    /// Looks at the grid after a visit, before the marked tiles wake, and changes the lap where that pays.
    pub fn observe(&mut self, grid: &CellGrid, awake: &mut Awake, max_bytes: u64) {
        self.visits += 1;
        self.work += awake.places.len() as u64;
        if let Some(lap) = self.coming_lap {
            if self.past.len() + 1 == lap {
                self.coming_lap = None;
                awake.mark_all(grid);
                awake.mark_all(self.expected(grid));
                self.next_look = self.next_look.max(self.visits + FIRST_LOOK);
            }
            return;
        }
        let affordable = (MAX_BYTES.min(max_bytes / 4) / grid.bytes().max(1)).min(MAX_LAP);
        let is_due = self.visits >= self.next_look.max(FIRST_LOOK);
        // What moves is awake twice, where it is and where it was, so a lap can also lose.
        let is_losing = is_due && awake.places.len() > self.awake_before * 3 / 2;
        if !self.past.is_empty() && (is_losing || self.past.len() as u64 > 2 * affordable) {
            self.past.clear();
            awake.mark_all(grid);
        } else if let Some(periods) = self.periods.take_if(|periods| periods.watch(grid)) {
            // Keeping a lap copies the world about once for each of its visits.
            let lap = periods.best_lap(self.lap(), affordable.min(self.work / (2 * grid.weight()).max(1)) as usize);
            self.next_look = self.visits * 3 / 2;
            if lap != self.lap() {
                self.past.clear();
                self.coming_lap = Some(lap);
                self.awake_before = awake.places.len();
                self.work = 0;
                awake.mark_all(grid);
            }
        } else if is_due && self.periods.is_none() {
            self.periods = Some(Periods::of(&awake.places, self.visits as usize));
        }
    }
}
