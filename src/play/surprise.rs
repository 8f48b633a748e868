//! Rolling random species and layouts until a quick simulation finds a lively world.

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};

use crate::{
    engine::Engine,
    world::{Edges, Layout, Progress, Rule, Seeding, Species, World},
};

const ROLLS: u64 = 5000;
/// Some layouts never come right, so each gets only this many rolls.
const ROLLS_PER_LAYOUT: u64 = 100;
/// The generation at which a world is judged.
const TRIAL: u64 = 600;

/// Rolls a layout and species, then rerolls one rule at a time until the world is lively.
pub fn roll(seed: u64, progress: &Progress) -> World {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut engine = Engine::single_threaded();
    let mut world = any_world(&mut rng);
    let mut best = world.clone();
    let mut best_score = 0.0;
    progress.begin(ROLLS);
    for roll in 1..=ROLLS {
        let Trial { liveliness, weakest, strongest } = Trial::of(&world, &mut engine);
        if liveliness > best_score {
            best = world.clone();
            best_score = liveliness;
        }
        // Replacing the odd one out, at either end, draws the species towards equal strength.
        world.species_mut()[if rng.random() { weakest } else { strongest }].rule = any_rule(&mut rng);
        if roll % ROLLS_PER_LAYOUT == 0 {
            world = any_world(&mut rng);
        }
        progress.add(1);
        if best_score >= 1.0 || progress.is_cancelled() {
            break;
        }
    }
    let rules: Vec<String> = best.species().iter().map(|species| species.rule.to_string()).collect();
    best.about.name = format!("Surprise: {}", rules.join(" v "));
    best
}

/// Birth on 3, and never on fewer, gives fronts rather than explosions.
fn any_rule(rng: &mut impl Rng) -> Rule {
    Rule::from_bits(1 << 3 | rng.random::<u16>() & rng.random::<u16>() & 0x1f0, rng.random())
}

fn any_world(rng: &mut impl Rng) -> World {
    let layout = [Layout::Territories, Layout::Territories, Layout::Rings, Layout::Symmetric][rng.random_range(0..4)];
    let seeding =
        Seeding { width: 144, height: 90, species: rng.random_range(3..=4), density: 0.45, layout, seed: rng.random() };
    // A species' number gives it its name and colour.
    let mut numbers = (1..=8_u32).sample(rng, seeding.species);
    numbers.sort_unstable();
    let species =
        numbers.into_iter().map(|number| Species { rule: any_rule(rng), ..Species::new(number.into()) }).collect();
    World { edges: Edges::Wrap, ..seeding.world().with_species(species) }
}

/// How a world fares in a quick run.
#[derive(Default)]
pub struct Trial {
    /// 1 or more when every species holds its own, cells change without mere flicker, and fronts still move.
    pub liveliness: f64,
    weakest: usize,
    strongest: usize,
}

impl Trial {
    pub fn of(world: &World, engine: &mut Engine) -> Self {
        let mut world = world.clone();
        let mut after = |generations| engine.advance(&mut world, generations).ok().map(|()| world.clone());
        let (Some(halfway), Some(before), Some(now)) = (after(TRIAL / 2), after(TRIAL / 2), after(12)) else {
            return Self::default();
        };
        let total = now.grid().population().max(1) as f64;
        let cells = now.grid().area().cells() as f64;
        let counts = now.populations();
        let weakest = (0..counts.len()).min_by_key(|&id| counts[id]).unwrap_or(0);
        let strongest = (0..counts.len()).max_by_key(|&id| counts[id]).unwrap_or(0);
        let mut changed = 0.0;
        let mut conquered = 0.0;
        now.grid().for_each(now.grid().area(), |x, y, species| {
            changed += f64::from(before.grid().get(x as i32, y as i32) != Some(species));
            conquered += f64::from(halfway.grid().get(x as i32, y as i32).is_some_and(|earlier| earlier != species));
        });
        let fair_share = counts[weakest] as f64 / total * counts.len() as f64;
        let marks = [
            fair_share / 0.4,
            changed / total / 0.15,
            conquered / total / 0.03,
            total / cells / 0.08,
            (1.0 - total / cells) / 0.5,
        ];
        Self { liveliness: marks.into_iter().fold(f64::MAX, f64::min), weakest, strongest }
    }
}
