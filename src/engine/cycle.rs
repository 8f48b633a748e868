//! Noticing that a world repeats, by exact comparison with an earlier state.

use super::window::Place;
use crate::world::{CellGrid, World};

/// The tiles to step between anchors. Keeping one copies each band that changes afterwards, which a large world feels
/// and a small one, whose player waits to hear that it has settled, does not.
fn work_per_anchor(grid: &CellGrid) -> u64 {
    let planes = grid.weight();
    planes * planes.clamp(48, 256)
}

#[derive(Default)]
pub struct CycleFinder {
    /// A multiple of the period, once the world is known to repeat.
    pub length: Option<u64>,
    /// An earlier state with no toss since, and the value of `quiet` then.
    anchor: Option<(CellGrid, u64)>,
    /// Generations since the last toss.
    quiet: u64,
    /// Tiles stepped since the last toss or anchor.
    work: u64,
    /// Where the last full comparison failed: the best place to start the next.
    witness: Place,
}

impl CycleFinder {
    /// A stretch with a toss is no cycle, even if its cells repeat.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Notes a leap, which has no tosses. The search starts afresh, so that a short period is soon found.
    pub fn leap(&mut self, cycle: Option<u64>) {
        *self = Self { length: self.length.or(cycle), ..Self::default() };
    }

    /// Looks at the world after a visit without tosses; `awake` are the tiles at or near a difference from `lap`
    /// generations ago.
    pub fn observe(&mut self, world: &World, stride: u32, lap: u64, awake: &[Place]) {
        if self.length.is_some() {
            return;
        }
        self.quiet += u64::from(stride);
        self.work += awake.len() as u64;
        let waited = self.quiet - self.anchor.as_ref().map_or(0, |(_, since)| *since);
        if awake.is_empty() && self.quiet >= lap {
            self.length = Some(lap);
            self.anchor = None;
        } else if self.matches_anchor(world.grid(), awake) {
            self.length = Some(waited);
            self.anchor = None;
        } else if waited >= self.quiet / 8 && self.work >= work_per_anchor(world.grid()) {
            // Each anchor outlasts the one before, so any period is found within a few times its length (Brent's
            // method).
            self.anchor = Some((world.grid().clone(), self.quiet));
            self.work = 0;
        }
    }

    fn matches_anchor(&mut self, grid: &CellGrid, awake: &[Place]) -> bool {
        let Some((anchor, _)) = &self.anchor else { return false };
        let differs = |place: &Place| anchor.tile(place.column, place.row) != grid.tile(place.column, place.row);
        if anchor.population() != grid.population() || differs(&self.witness) {
            return false;
        }
        // With equal populations, any difference shows in a tile that lives now.
        let changed_bands =
            grid.all_bands().filter(|&(row, now)| anchor.band(row).is_none_or(|then| !std::ptr::eq(now, then)));
        let living = changed_bands.flat_map(|(row, band)| band.iter().map(move |(column, _)| Place { column, row }));
        awake.iter().copied().chain(living).find(differs).inspect(|&place| self.witness = place).is_none()
    }
}

/// The distinct primes that divide `number`.
pub fn prime_factors(mut number: u64) -> Vec<u64> {
    let mut primes = Vec::new();
    let mut candidate = 2;
    while number > 1 {
        if candidate > number / candidate {
            candidate = number;
        }
        if number.is_multiple_of(candidate) {
            primes.push(candidate);
            while number.is_multiple_of(candidate) {
                number /= candidate;
            }
        }
        candidate += 1;
    }
    primes
}
