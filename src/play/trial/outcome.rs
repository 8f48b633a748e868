//! What the runs of a trial add up to.

use std::cmp::Reverse;

use super::{Run, Trial};
use crate::world::SpeciesId;

/// The standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.959_964;

/// A share of the runs, and the range that holds the true chance 95 times in 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Chance {
    /// Wilson's interval, which also holds near none and all.
    pub fn of(hits: usize, runs: usize) -> Self {
        let hits = hits as f64;
        let runs = runs as f64;
        let share = hits / runs.max(1.0);
        let middle = (hits + Z * Z / 2.0) / (runs + Z * Z);
        let reach = Z * (hits * (1.0 - share) + Z * Z / 4.0).sqrt() / (runs + Z * Z);
        Self { share, low: (middle - reach).clamp(0.0, share), high: (middle + reach).clamp(share, 1.0) }
    }
}

/// How one species did.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub species: SpeciesId,
    pub wins: usize,
    /// The runs at whose end it lived.
    pub survived: usize,
    /// At the end.
    pub mean_population: f64,
}

/// All runs at one generation.
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    pub generation: u64,
    /// By species: its organisms in all runs together.
    totals: Vec<u64>,
    /// By species: the runs in which it lives.
    pub alive: Vec<usize>,
    /// The runs in which no species has died out yet.
    pub together: usize,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub trial: Trial,
    /// In the order of their seeds.
    pub runs: Vec<Run>,
    /// The species that can win, from the most wins down.
    pub standings: Vec<Standing>,
    pub draws: usize,
    pub points: Vec<Point>,
    /// For each run in which a species died out, when the first did; from the earliest.
    losses: Vec<u64>,
}

impl Outcome {
    /// Of something that happened in `hits` of the runs.
    pub fn chance(&self, hits: usize) -> Chance {
        Chance::of(hits, self.runs.len())
    }

    pub fn mean_population(&self, point: &Point, species: SpeciesId) -> f64 {
        point.totals[usize::from(species)] as f64 / self.runs.len().max(1) as f64
    }

    /// The leader, if a sign test finds its lead over the next too large for luck.
    pub fn clear_winner(&self) -> Option<&Standing> {
        let first = self.standings.first()?;
        let second = self.standings.get(1).map_or(0, |standing| standing.wins);
        let lead = (first.wins - second) as f64;
        (lead - 1.0 > Z * ((first.wins + second) as f64).sqrt()).then_some(first)
    }

    /// The runs in which no species died out.
    pub fn lasted_together(&self) -> usize {
        self.runs.len() - self.losses.len()
    }

    /// The generations until a species died out in `run`, or else all of them.
    pub fn coexisted(&self, run: &Run) -> u64 {
        run.first_loss.map_or(self.trial.iterations, |(_, generation)| generation)
    }

    /// The median of [`Self::coexisted`].
    pub fn median_coexistence(&self) -> u64 {
        self.median_of_first(self.runs.len())
    }

    /// The median generation of the first loss, among the runs that had one.
    pub fn median_loss(&self) -> Option<u64> {
        (!self.losses.is_empty()).then(|| self.median_of_first(self.losses.len()))
    }

    /// The median coexistence of the `count` runs in which it was shortest, rounded down.
    fn median_of_first(&self, count: usize) -> u64 {
        let nth = |at: usize| self.losses.get(at).copied().unwrap_or(self.trial.iterations);
        nth(count.saturating_sub(1) / 2).midpoint(nth(count / 2))
    }
}

/// Whole numbers only, so that the order in which runs end changes nothing.
pub(super) struct Tally {
    runs: Vec<Run>,
    points: Vec<Point>,
}

impl Tally {
    pub fn new(trial: &Trial, stages: &[u64]) -> Self {
        let species = trial.parent.species().len();
        let point = |&generation| Point { generation, totals: vec![0; species], alive: vec![0; species], together: 0 };
        Self { runs: Vec::new(), points: stages.iter().map(point).collect() }
    }

    pub fn add(&mut self, run: Run, curve: &[u64]) {
        for (point, populations) in self.points.iter_mut().zip(curve.chunks(run.populations.len())) {
            for (id, &population) in populations.iter().enumerate() {
                point.totals[id] += population;
                point.alive[id] += usize::from(population > 0);
            }
            point.together += usize::from(run.first_loss.is_none_or(|(_, lost)| lost > point.generation));
        }
        self.runs.push(run);
    }

    pub fn into_outcome(self, trial: Trial) -> Outcome {
        let Self { mut runs, points } = self;
        runs.sort_by_key(|run| run.seed.wrapping_sub(trial.first_seed));
        let won_by = |winner| runs.iter().filter(|run| run.winner == winner).count();
        let standing = |species: SpeciesId| {
            let populations = || runs.iter().map(|run| run.populations[usize::from(species)]);
            Standing {
                species,
                wins: won_by(Some(species)),
                survived: populations().filter(|&population| population > 0).count(),
                mean_population: populations().sum::<u64>() as f64 / runs.len().max(1) as f64,
            }
        };
        let mut standings: Vec<_> = trial.parent.living_species().into_iter().map(standing).collect();
        standings.sort_by_key(|standing| Reverse((standing.wins, standing.mean_population as u64)));
        let mut losses: Vec<u64> = runs.iter().filter_map(|run| Some(run.first_loss?.1)).collect();
        losses.sort_unstable();
        let draws = won_by(None);
        Outcome { trial, runs, standings, draws, points, losses }
    }
}
