//! Trials: the same species sown from many seeds, to see which wins.

mod outcome;
mod run;
mod sweep;
mod wording;

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use self::outcome::Tally;
pub use self::{
    outcome::{Chance, Outcome, Point, Standing},
    run::Run,
    sweep::{Knob, Sweep},
    wording::percent,
};
use super::gallery;
use crate::{
    engine::Stop,
    world::{CellGrid, Edges, Landscape, Layout, MAX_MEMORY, Progress, Sowing, Stopped, World, usable_memory},
};

pub const MAX_SEEDS: u32 = 1_000_000;
pub const USUAL_SEEDS: u32 = 100;
pub const USUAL_ITERATIONS: u64 = 1000;
/// The soup of an open world, which has no size of its own.
const OPEN_SIZE: (u32, u32) = (144, 90);
/// Larger worlds run one at a time, each on all cores, so that the memory holds only one.
const MOST_CELLS_SIDE_BY_SIDE: u64 = 1 << 22;

/// A recipe that always gives the same runs.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Gives its species, terrain, edges and invasion.
    pub parent: World,
    pub size: (u32, u32),
    /// As in a [`Sowing`].
    pub shares: Vec<f64>,
    pub layout: Layout,
    pub first_seed: u32,
    pub seeds: u32,
    pub iterations: u64,
    pub max_bytes: u64,
    /// The swept property's value, in words; empty outside a sweep.
    pub value: String,
}

/// A run that could not be finished.
#[derive(Clone, Debug, thiserror::Error)]
#[error("seed {seed}: {stop}")]
pub struct Failure {
    seed: u32,
    stop: Stop,
}

impl Trial {
    /// The trial that suits the species of `world`. A food web of the gallery brings its own shares and layout.
    pub fn of(world: &World) -> Self {
        let exhibit = gallery::find(&world.about.name)
            .filter(|exhibit| world.has_ecology() && exhibit.world().species().len() == world.species().len());
        let (shares, layout) = match exhibit.map(gallery::Exhibit::sowing) {
            Some(sowing) => (sowing.shares, sowing.layout),
            None => (Sowing::usual_shares(world), Sowing::usual_layout(world)),
        };
        Self::sown(world, &shares, layout)
    }

    /// [`Self::of`] with these shares, by species, and this layout.
    pub fn sown(world: &World, shares: &[f64], layout: Layout) -> Self {
        let mut living_shares = vec![0.0; world.species().len()];
        for id in world.living_species().into_iter().map(usize::from) {
            living_shares[id] = shares.get(id).copied().unwrap_or(0.0);
        }
        Self {
            parent: world.clone(),
            size: size_of(world),
            shares: living_shares,
            layout,
            first_seed: world.seed,
            seeds: USUAL_SEEDS,
            iterations: USUAL_ITERATIONS,
            max_bytes: usable_memory(MAX_MEMORY),
            value: String::new(),
        }
    }

    /// The share of the cells that start alive.
    pub fn density(&self) -> f64 {
        self.shares.iter().sum::<f64>().min(1.0)
    }

    /// The species keep their proportions, or get equal shares if none had any.
    pub fn set_density(&mut self, density: f64) {
        if self.density() <= 0.0 {
            self.parent.living_species().into_iter().for_each(|id| self.shares[usize::from(id)] = 1.0);
        }
        let total = self.shares.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        self.shares.iter_mut().for_each(|share| *share = *share / total * density);
    }

    /// Whether `world` has the species, laws, terrain and size of the parent or of the runs.
    pub fn is_about(&self, world: &World) -> bool {
        let parent = &self.parent;
        (parent.species(), parent.edges, parent.invasion) == (world.species(), world.edges, world.invasion)
            && [self.size, size_of(parent)].contains(&size_of(world))
            && (size_of(world) != size_of(parent) || terrain(world) == terrain(parent))
    }

    pub fn sows_like(&self, other: &Self) -> bool {
        (self.size, &self.shares, self.layout) == (other.size, &other.shares, other.layout)
    }

    /// Generation 0 of the run with `seed`, with the trial's iterations still to run.
    pub fn start(&self, seed: u32, progress: &Progress) -> Result<World, Stopped> {
        let sowing = Sowing { shares: self.shares.clone(), layout: self.layout, landscape: Landscape::Keep, seed };
        let world = sowing.sow_in_turn(&self.parent, self.size, self.max_bytes, progress)?;
        Ok(World { iterations: self.iterations, ..world })
    }

    fn is_large(&self) -> bool {
        u64::from(self.size.0) * u64::from(self.size.1) > MOST_CELLS_SIDE_BY_SIDE
    }
}

fn terrain(world: &World) -> CellGrid {
    let mut grid = world.grid().clone();
    grid.relabel(|id| world.species()[usize::from(id)].terrain.then_some(id));
    grid
}

fn size_of(world: &World) -> (u32, u32) {
    if world.edges == Edges::Open { OPEN_SIZE } else { (world.grid().width(), world.grid().height()) }
}

/// Runs `trials` on the current `rayon` pool. Once cancelled, it gives the outcomes of the runs that were finished.
pub fn hold(trials: Vec<Trial>, progress: &Progress) -> Result<Vec<Outcome>, Failure> {
    let stages: Vec<Vec<u64>> = trials.iter().map(|trial| run::stages(trial.iterations)).collect();
    let tallies: Vec<_> = trials.iter().zip(&stages).map(|(trial, at)| Mutex::new(Tally::new(trial, at))).collect();
    progress.begin(trials.iter().zip(&stages).map(|(trial, at)| u64::from(trial.seeds) * at.len() as u64).sum());
    // Seed by seed, so that a sweep that is cut short has come equally far with every value.
    let most_seeds = trials.iter().map(|trial| trial.seeds).max().unwrap_or(0);
    let mut turns = (0..most_seeds)
        .flat_map(|turn| (0..trials.len()).map(move |which| (turn, which)))
        .filter(|&(turn, which)| turn < trials[which].seeds);
    let play = |(turn, which): (u32, usize)| {
        let seed = trials[which].first_seed.wrapping_add(turn);
        let played = run::play(&trials[which], seed, &stages[which], progress);
        let (run, curve) = played.map_err(|stop| Failure { seed, stop })?;
        tallies[which].lock().unwrap_or_else(PoisonError::into_inner).add(run, &curve);
        Ok(())
    };
    let ended: Result<(), Failure> = if trials.iter().any(Trial::is_large) {
        turns.try_for_each(play)
    } else {
        turns.par_bridge().try_for_each(play)
    };
    if let Some(failure) = ended.err().filter(|failure| failure.stop != Stop::Cancelled) {
        return Err(failure);
    }
    let tallies = tallies.into_iter().map(|tally| tally.into_inner().unwrap_or_else(PoisonError::into_inner));
    Ok(tallies.zip(trials).map(|(tally, trial)| tally.into_outcome(trial)).collect())
}
