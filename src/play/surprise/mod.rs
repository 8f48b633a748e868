//! Rolling random food webs until a quick simulation finds one that lasts and moves in large patches.

mod audition;
mod looks;
mod webs;

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

pub use audition::Audition;

use self::{looks::Looks, webs::Shape};
use super::role::empty_world;
use crate::{
    engine::Engine,
    world::{Edges, Landscape, Progress, Sowing, World},
};

const SIZE: (u32, u32) = (144, 90);
/// The search is limited by work, not by the clock, so that a seed gives the same world on any machine.
/// Work is generations times species.
const MOST_WORK: u64 = 300_000;
/// Some shapes never come right in some landscapes, so the last of the work goes to an easy one.
const WORK_ON_FIRST_SHAPE: u64 = 220_000;
/// The generations run before each audition. Most webs fail the first, which is cheap.
const STAGES: [u64; 6] = [60, 120, 300, 700, 1500, 3000];
const LANDSCAPES: [Landscape; 6] =
    [Landscape::None, Landscape::None, Landscape::Islands, Landscape::Islands, Landscape::Caves, Landscape::Rooms];

/// A new world, already past its first noise. A cancelled search gives the best so far.
pub fn roll(seed: u64, progress: &Progress) -> World {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut engine = Engine::single_threaded();
    // These are settled before the search, or the few that succeed most often would be all that players see.
    let looks = Looks::any(&mut rng);
    let shape = Shape::ALL[rng.random_range(0..Shape::ALL.len())];
    let landscape = LANDSCAPES[rng.random_range(0..LANDSCAPES.len())];
    let name = looks.place(landscape, &mut rng);
    progress.begin(MOST_WORK);
    let mut best = Candidate::of(any_world(shape, landscape, &looks, &mut rng), &mut engine);
    let mut work = best.work;
    while best.score < STAGES.len() as f64 && work < MOST_WORK && !progress.is_cancelled() {
        let shape = if work < WORK_ON_FIRST_SHAPE { shape } else { Shape::Pasture };
        let candidate = Candidate::of(any_world(shape, landscape, &looks, &mut rng), &mut engine);
        work += candidate.work;
        progress.add(candidate.work);
        if candidate.score > best.score {
            best = candidate;
        }
    }
    best.world.about.name = name;
    World { generation: 0, ..best.world }
}

fn any_world(shape: Shape, landscape: Landscape, looks: &Looks, rng: &mut impl Rng) -> World {
    let roles = shape.any_web(looks, rng);
    let shares = roles.iter().map(|role| role.share).collect();
    let sowing = Sowing { shares, layout: shape.layout(), landscape, seed: rng.random() };
    let unsown = World { edges: Edges::Wrap, ..empty_world(&roles) };
    sowing.sow(&unsown, SIZE, u64::MAX, &Progress::new()).unwrap_or(unsown)
}

struct Candidate {
    /// As it was after its second audition, or its first if it failed that.
    world: World,
    /// One for each audition passed, and a part for the one failed.
    score: f64,
    work: u64,
}

impl Candidate {
    fn of(mut world: World, engine: &mut Engine) -> Self {
        let mut shown = world.clone();
        let mut score = 0.0;
        for (stage, generations) in STAGES.into_iter().enumerate() {
            let ran = engine.advance(&mut world, generations);
            let liveliness = ran.map_or(0.0, |()| Audition::of(&mut world, engine).liveliness());
            if stage < 2 {
                shown = world.clone();
            }
            score += liveliness.min(1.0);
            if liveliness < 1.0 {
                break;
            }
        }
        Self { world: shown, score, work: world.generation.max(1) * world.species().len() as u64 }
    }
}
