//! One seed of a trial, from sowing to the count at its end.

use std::time::{Duration, Instant};

use super::Trial;
use crate::{
    engine::{Engine, Stop},
    world::{CellGrid, Edges, Progress, SpeciesId, Stopped, World, tile::HALO},
};

/// The most stretches between the points of a curve.
const STRETCHES: u64 = 125;
/// How long a run may go without noticing that it was cancelled.
const PATIENCE: Duration = Duration::from_millis(20);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub seed: u32,
    /// At the end, for every species.
    pub populations: Vec<u64>,
    /// `None` for a draw.
    pub winner: Option<SpeciesId>,
    /// The first species to die out for good, and the first generation without it.
    pub first_loss: Option<(SpeciesId, u64)>,
}

/// The generations at which populations are noted, from 0 to `iterations`.
pub(super) fn stages(iterations: u64) -> Vec<u64> {
    let visit = HALO as u64;
    let stretch = iterations.div_ceil(STRETCHES).max(1);
    // The engine is fastest in whole visits.
    let stretch = if stretch > visit { stretch.next_multiple_of(visit) } else { stretch };
    (0..iterations.div_ceil(stretch)).map(|stage| stage * stretch).chain([iterations]).collect()
}

/// The run, and every species' population at each of `stages` in turn.
pub(super) fn play(trial: &Trial, seed: u32, stages: &[u64], progress: &Progress) -> Result<(Run, Vec<u64>), Stop> {
    let mut world = sow(trial, seed, progress).map_err(|stopped| match stopped {
        Stopped::Cancelled => Stop::Cancelled,
        Stopped::TooLarge(limit) => Stop::Memory(limit),
    })?;
    let mut stepper = Stepper::new(trial, progress);
    let contenders = world.living_species();
    let was_sown_in_vain = |&id: &SpeciesId| trial.shares[usize::from(id)] > 0.0 && !lives(world.grid(), id);
    let mut losses: Vec<_> = contenders.iter().copied().filter(was_sown_in_vain).map(|id| (id, 0)).collect();
    let mut curve = Vec::with_capacity(stages.len() * world.species().len());
    for &stage in stages {
        let before = world.grid().clone();
        let generation = world.generation;
        stepper.reach(&mut world, stage)?;
        // Remains come back for as long as something leaves them.
        losses.retain(|&(id, _)| !lives(world.grid(), id));
        let lost: Vec<_> =
            contenders.iter().copied().filter(|&id| lives(&before, id) && !lives(world.grid(), id)).collect();
        if !lost.is_empty() {
            let earlier = World { generation, ..world.clone() }.with_grid(before);
            losses.extend(Stepper::new(trial, progress).date_losses(earlier, lost)?);
        }
        curve.extend(world.species_ids().map(|id| world.grid().population_of(id)));
        progress.add(1);
    }
    let first_loss = losses.into_iter().min_by_key(|&(_, generation)| generation);
    Ok((Run { seed, populations: world.populations(), winner: largest(world.grid(), &contenders), first_loss }, curve))
}

/// Sowing counts its own progress, so a long one is told of a cancellation from another thread.
fn sow(trial: &Trial, seed: u32, progress: &Progress) -> Result<World, Stopped> {
    let own = Progress::new();
    std::thread::scope(|scope| {
        if trial.is_large() {
            scope.spawn(|| {
                while !own.is_cancelled() && !progress.is_cancelled() {
                    std::thread::sleep(PATIENCE);
                }
                own.cancel();
            });
        }
        let world = trial.start(seed, &own);
        own.cancel();
        world
    })
}

fn lives(grid: &CellGrid, id: SpeciesId) -> bool {
    grid.population_of(id) > 0
}

/// The one contender with more organisms than any other.
fn largest(grid: &CellGrid, contenders: &[SpeciesId]) -> Option<SpeciesId> {
    let most = contenders.iter().map(|&id| grid.population_of(id)).max().filter(|&most| most > 0)?;
    let mut leaders = contenders.iter().copied().filter(|&id| grid.population_of(id) == most);
    leaders.next().filter(|_| leaders.next().is_none())
}

struct Stepper<'a> {
    engine: Engine,
    progress: &'a Progress,
}

impl<'a> Stepper<'a> {
    fn new(trial: &Trial, progress: &'a Progress) -> Self {
        let mut engine = Engine::new();
        engine.parallel = trial.is_large();
        // Runs that go side by side share the memory, which on an open plane has no other bound.
        let is_shared = trial.parent.edges == Edges::Open && !trial.is_large();
        engine.max_bytes = trial.max_bytes / if is_shared { rayon::current_num_threads() as u64 } else { 1 };
        Self { engine, progress }
    }

    /// The engine gets a `Progress` of its own: it touches that for every tile, and cores would fight over one.
    fn reach(&mut self, world: &mut World, generation: u64) -> Result<(), Stop> {
        while !self.progress.is_cancelled() {
            let left = generation - world.generation;
            match self.engine.advance_until(world, left, &Progress::new(), Some(Instant::now() + PATIENCE)) {
                Err(Stop::Deadline) => {}
                ended => return ended,
            }
        }
        Err(Stop::Cancelled)
    }

    /// Goes through a stretch again, a generation at a time, to see when each of the species `lost` in it died out.
    fn date_losses(mut self, mut world: World, mut lost: Vec<SpeciesId>) -> Result<Vec<(SpeciesId, u64)>, Stop> {
        let mut losses = Vec::new();
        while !lost.is_empty() {
            let next = world.generation + 1;
            self.reach(&mut world, next)?;
            losses.extend(lost.extract_if(.., |id| !lives(world.grid(), *id)).map(|id| (id, next)));
        }
        Ok(losses)
    }
}
