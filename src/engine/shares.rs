//! How the awake tiles of a visit are shared over the threads.

use rayon::prelude::*;

use super::{
    visit::{Visit, Worker, put},
    window::Place,
};
use crate::world::CellGrid;

/// Fewer tiles than this are stepped sooner than another thread could be told about them.
pub const TILES_PER_SHARE: usize = 64;
/// A tile of a food web is several times the work, so smaller shares are needed for the threads to end together.
const TILES_PER_ECOLOGY_SHARE: usize = 16;
/// Several shares a thread let an idle one take over from a busy one.
const SHARES_PER_THREAD: usize = 16;

/// Tiles in row order, cut into runs of about equal length. Its methods take one worker for each.
pub struct Shares<'a> {
    places: &'a [Place],
    pub count: usize,
    pub threads: usize,
    /// Whether each share starts at the start of a band. It does unless bands are longer than shares.
    whole_bands: bool,
}

impl<'a> Shares<'a> {
    pub fn new(places: &'a [Place], parallel: bool, has_ecology: bool) -> Self {
        let threads = if parallel && places.len() >= 2 * TILES_PER_SHARE { rayon::current_num_threads() } else { 1 };
        let tiles = if has_ecology { TILES_PER_ECOLOGY_SHARE } else { TILES_PER_SHARE };
        let count = if threads == 1 { 1 } else { (places.len() / tiles).min(threads * SHARES_PER_THREAD) };
        let starts_a_new_band = |share: usize| {
            let even = share * places.len() / count;
            places[(share - 1) * places.len() / count].row != places[even].row
        };
        Self { places, count, threads: threads.min(count), whole_bands: (1..count).all(starts_a_new_band) }
    }

    /// Where a share starts among the places; one past the last share gives their end.
    fn start(&self, share: usize) -> usize {
        let even = share * self.places.len() / self.count;
        if self.whole_bands && share < self.count {
            self.places[..even].partition_point(|place| place.row < self.places[even].row)
        } else {
            even
        }
    }

    pub fn step(&self, workers: &mut [Worker], visit: &Visit) {
        match workers {
            [only] => only.visit(visit, self.places),
            _ => workers.par_iter_mut().enumerate().with_max_len(1).for_each(|(share, worker)| {
                worker.visit(visit, &self.places[self.start(share)..self.start(share + 1)]);
            }),
        }
    }

    /// Moves the tiles that the workers changed, and their counts, into the grid.
    pub fn commit(&self, workers: &mut [Worker], grid: &mut CellGrid) {
        grid.note_change();
        if self.count > 1 {
            self.commit_own_bands(workers, grid);
        }
        for worker in workers {
            worker.commit(i32::MIN..i32::MAX, |row, changes| {
                grid.bands.edit(row, |band| band.edit(row, |band| put(changes, band)))
            });
            grid.totals.absorb(&mut worker.totals);
        }
    }

    /// Each share commits on the thread whose cache holds it, except a band that it may have split with another, and
    /// those far out on the plane.
    fn commit_own_bands(&self, workers: &mut [Worker], grid: &mut CellGrid) {
        let (top, mut bands) = grid.bands.near_mut(self.places[0].row..self.places[self.places.len() - 1].row + 1);
        let mut parts = Vec::with_capacity(self.count);
        for share in (0..self.count).rev() {
            let first_row = self.places[self.start(share)].row + i32::from(!self.whole_bands);
            let above = (first_row - top).clamp(0, bands.len() as i32);
            let (rest, own) = std::mem::take(&mut bands).split_at_mut(above as usize);
            bands = rest;
            parts.push((own, top + above));
        }
        parts.reverse();
        workers.par_iter_mut().zip(parts).for_each(|(worker, (bands, first_row))| {
            worker.commit(first_row..first_row + bands.len() as i32, |row, changes| {
                bands[(row - first_row) as usize].edit(row, |band| put(changes, band));
            });
        });
    }
}
