//! Rolling random species and layouts until a quick simulation finds a lively world.

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    engine::Engine,
    world::{Edges, Layout, Progress, Rule, Seeding, World},
};

const ROLLS: u64 = 400;
/// The generation at which a world is judged.
const TRIAL: u64 = 600;

/// The liveliest of the worlds rolled; the search ends early on one that is lively enough.
pub fn roll(seed: u64, progress: &Progress) -> World {
    let (mut rng, mut engine) = (Xoshiro256PlusPlus::seed_from_u64(seed), Engine::single_threaded());
    let mut best = (-1.0, candidate(&mut rng));
    progress.begin(ROLLS);
    for _ in 0..ROLLS {
        let world = candidate(&mut rng);
        let score = liveliness(&world, &mut engine);
        if score > best.0 {
            best = (score, world);
        }
        progress.add(1);
        if best.0 >= 1.0 || progress.is_cancelled() {
            break;
        }
    }
    let rules: Vec<String> = best.1.species.iter().map(|species| species.rule.to_string()).collect();
    best.1.about.name = format!("Surprise: {}", rules.join(" v "));
    best.1
}

fn candidate(rng: &mut impl Rng) -> World {
    let layout = *[Layout::Territories, Layout::Territories, Layout::Stripes, Layout::Rings, Layout::Symmetric]
        .choose(rng)
        .unwrap_or(&Layout::Rings);
    let seeding =
        Seeding { width: 144, height: 90, species: rng.random_range(2..=4), density: 0.45, layout, seed: rng.random() };
    let mut world = World { edges: Edges::Wrap, invasion: rng.random_bool(0.3), ..seeding.world() };
    for species in &mut world.species {
        // Birth on 3, and never on fewer, gives fronts rather than explosions.
        species.rule = Rule::from_bits(1 << 3 | rng.random::<u16>() & rng.random::<u16>() & 0x1f0, rng.random());
    }
    world
}

/// 1 or more when every species still holds its own, cells still change without mere flicker, and fronts still move.
pub fn liveliness(world: &World, engine: &mut Engine) -> f64 {
    let mut world = world.clone();
    let mut after = |generations| engine.advance(&mut world, generations).ok().map(|()| world.clone());
    let (Some(halfway), Some(before), Some(now)) = (after(TRIAL / 2), after(TRIAL / 2), after(12)) else { return 0.0 };
    let (total, cells) = (now.grid.population().max(1) as f64, now.grid.area().cells() as f64);
    let weakest = now.populations().into_iter().min().unwrap_or(0) as f64 / total * now.species.len() as f64;
    let (mut changed, mut conquered) = (0.0, 0.0);
    now.grid.for_each(now.grid.area(), |x, y, species| {
        changed += f64::from(before.grid.get(x as i32, y as i32) != Some(species));
        conquered += f64::from(halfway.grid.get(x as i32, y as i32).is_some_and(|earlier| earlier != species));
    });
    [
        weakest / 0.4,
        changed / total / 0.15,
        conquered / total / 0.03,
        total / cells / 0.08,
        (1.0 - total / cells) / 0.55,
    ]
    .into_iter()
    .fold(f64::MAX, f64::min)
}
