//! Guessing, from a few of the awake tiles, after how many visits most of them repeat. A wrong guess costs only time.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;

use super::window::Place;
use crate::world::CellGrid;

const MAX_WATCHED: usize = 24;
/// Twice the longest period that is noticed.
const MAX_VISITS: usize = 512;

pub struct Periods {
    /// Each with the hashes of its states so far.
    watched: Vec<(Place, Vec<u32>)>,
    visits: usize,
}

impl Periods {
    /// Watches for longer the longer a run has been going.
    pub fn of(awake: &[Place], visits_so_far: usize) -> Self {
        let count = awake.len().min(MAX_WATCHED);
        let watched = (0..count).map(|number| (awake[(2 * number + 1) * awake.len() / (2 * count)], Vec::new()));
        Self { watched: watched.collect(), visits: (visits_so_far / 2).min(MAX_VISITS) }
    }

    /// Returns whether it has seen enough.
    pub fn watch(&mut self, grid: &CellGrid) -> bool {
        for (place, hashes) in &mut self.watched {
            let planes = grid.tile(place.column, place.row).iter();
            let hash = planes.fold(0, |hash, plane| FixedState::with_seed(hash).hash_one(plane.rows));
            hashes.push(hash as u32);
        }
        self.watched.first().is_none_or(|(_, hashes)| hashes.len() >= self.visits)
    }

    /// A multiple of `lap`, up to `longest`, that is worth changing to; or else `lap`.
    pub fn best_lap(&self, lap: usize, longest: usize) -> usize {
        let periods = self.watched.iter().filter_map(|(_, hashes)| {
            (1..=hashes.len() / 2).find(|&period| hashes[period..] == hashes[..hashes.len() - period])
        });
        let mut restless: Vec<usize> = periods.filter(|&period| !lap.is_multiple_of(period)).collect();
        restless.sort_unstable();
        let mut groups: Vec<&[usize]> = restless.chunk_by(|a, b| a == b).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let mut best = lap;
        let mut calmed = 0;
        for group in groups {
            if let Some(common) = (best..=longest).step_by(best).find(|common| common.is_multiple_of(group[0])) {
                best = common;
                calmed += group.len();
            }
        }
        if 5 * calmed >= self.watched.len() { best } else { lap }
    }
}
