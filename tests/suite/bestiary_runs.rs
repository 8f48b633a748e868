//! What the creatures do when they are painted on a board and left to run.

use kindred::{
    play::{
        bestiary::{Creature, Niche, creatures, find},
        edit::Point,
    },
    world::{CellGrid, Rect, SpeciesId, World},
};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::support::advanced;

const MIDDLE: Point = (72, 45);

pub fn rng(seed: u32) -> impl Rng {
    Xoshiro256PlusPlus::seed_from_u64(seed.into())
}

pub fn board() -> World {
    World::new(CellGrid::new(144, 90), 1)
}

/// Adds a creature if it is not there yet, and paints one stroke of it.
fn paint(world: &mut World, name: &str, from: Point, to: Point, rng: &mut impl Rng) -> SpeciesId {
    let creature = find(name).unwrap();
    let id = creature.find_in(world).or_else(|| creature.add_to(world)).unwrap();
    creature.brush.paint(world, id, from, to, rng);
    id
}

fn sown() -> World {
    let mut world = board();
    paint(&mut world, "Grass", (30, 40), (114, 50), &mut rng(0));
    world
}

pub fn meadow() -> World {
    advanced(&sown(), 250)
}

/// Three dabs at random along the stroke of grass.
fn release(world: &mut World, name: &str, rng: &mut impl Rng) {
    for _ in 0..3 {
        let point = (rng.random_range(30..114), rng.random_range(35..55));
        paint(world, name, point, point, rng);
    }
}

/// How many cells a species takes in the next few generations.
fn movement(world: &World, id: SpeciesId) -> usize {
    let later = advanced(world, 7).grid().organisms(world.grid().area());
    later.into_iter().filter(|&(x, y, now)| now == id && world.grid().get(x, y) != Some(id)).count()
}

/// Whether one dab in its food is still on the move after it could have starved.
fn takes_hold(creature: &Creature, meadow: &World, seed: u32) -> bool {
    let mut rng = rng(seed);
    let mut world = World { seed, ..if creature.eats.is_empty() { board() } else { meadow.clone() } };
    if creature.niche == Niche::Predator {
        release(&mut world, "Rabbit", &mut rng);
        world = advanced(&world, 60);
    }
    let id = paint(&mut world, &creature.name, MIDDLE, MIDDLE, &mut rng);
    [25, 40, 55].into_iter().any(|generations| movement(&advanced(&world, generations), id) >= 8)
}

#[test]
fn each_creature_takes_hold_from_one_dab() {
    let meadow = meadow();
    let living = creatures().iter().filter(|creature| !matches!(creature.niche, Niche::Terrain | Niche::Circuit));
    let holds = |creature| (0..20).filter(|&seed| takes_hold(creature, &meadow, seed)).count();
    let counts: Vec<_> = living.map(|creature| (&creature.name, holds(creature))).collect();
    assert!(counts.iter().all(|&(_, count)| count >= 17), "of 20: {counts:?}");
}

#[test]
fn one_stroke_of_grass_covers_the_board() {
    assert!(advanced(&sown(), 150).grid().population() > 144 * 90 * 9 / 10);
}

#[test]
fn grass_rabbits_and_foxes_all_keep_moving_however_soon_they_are_painted() {
    for (growing, breeding) in [(0, 0), (30, 30), (200, 60), (200, 200)] {
        let lasts = |&seed: &u32| {
            let mut rng = rng(seed);
            let mut world = advanced(&World { seed, ..sown() }, growing);
            release(&mut world, "Rabbit", &mut rng);
            world = advanced(&world, breeding);
            release(&mut world, "Fox", &mut rng);
            world = advanced(&world, 1000);
            (0..3).all(|id| movement(&world, id) > 10)
        };
        let lasting = (0..10).filter(lasts).count();
        assert!(lasting >= 9, "{lasting} of 10, with waits of {growing} and {breeding}");
    }
}

#[test]
fn fire_runs_through_grass_and_is_stopped_by_stone() {
    let mut world = meadow();
    let stone = find("Stone").unwrap().add_to(&mut world).unwrap();
    let refuge = Rect::new(100, 20, 30, 30);
    refuge.outline(1).into_iter().for_each(|side| world.grid_mut().fill(side, Some(stone)));
    let fire = paint(&mut world, "Fire", MIDDLE, MIDDLE, &mut rng(0));
    let sheltered = world.grid().crop(refuge);
    let mut burnt = 0;
    for _ in 0..200 {
        world = advanced(&world, 1);
        burnt += world.grid().population_of(fire);
        assert_eq!(world.grid().crop(refuge), sheltered);
    }
    assert!(burnt > 144 * 90 * 3 / 4, "{burnt}");
    assert_eq!(world.grid().population_of(fire), 0);
}

#[test]
fn fire_crosses_a_grazed_meadow_and_the_food_chain_recovers() {
    let recovers = |&seed: &u32| {
        let mut rng = rng(seed);
        let mut world = World { seed, ..meadow() };
        for name in ["Rabbit", "Fox"] {
            release(&mut world, name, &mut rng);
            world = advanced(&world, 200);
        }
        let fire = paint(&mut world, "Fire", (50, 45), (90, 45), &mut rng);
        let mut burnt = 0;
        for _ in 0..150 {
            world = advanced(&world, 1);
            burnt += world.grid().population_of(fire);
        }
        let later = advanced(&world, 500);
        burnt > 2000 && (0..3).all(|id| movement(&later, id) > 10)
    };
    let recovered = (0..20).filter(recovers).count();
    assert!(recovered > 10, "{recovered} of 20");
}

#[test]
fn a_spark_runs_to_the_end_of_a_wire_and_leaves_it_whole() {
    let mut world = board();
    paint(&mut world, "Wire", (10, 10), (60, 30), &mut rng(0));
    let wire = world.grid().clone();
    let spark = paint(&mut world, "Spark", (10, 10), (10, 10), &mut rng(0));
    assert_eq!(advanced(&world, 50).grid().get(60, 30), Some(spark));
    assert_eq!(*advanced(&world, 60).grid(), wire);
}

#[test]
fn each_preview_shows_its_creature_in_motion_and_no_two_are_the_same() {
    let mut seen = Vec::new();
    for creature in creatures() {
        let world = creature.preview();
        assert_eq!((world.grid().width(), world.grid().height(), world.generation), (40, 26, 0));
        assert_eq!(world, creature.preview());
        let id = creature.find_in(&world).unwrap();
        let early = advanced(&world, 8);
        assert!(early.grid().population_of(id) > 0, "{}", creature.name);
        assert_ne!(early.grid(), advanced(&early, 7).grid(), "{}", creature.name);
        assert!(!seen.contains(early.grid()), "{}", creature.name);
        seen.push(early.grid().clone());
    }
}
