//! `HashLife` against the reference and against the tiles.

use std::time::Instant;

use kindred::{
    engine::{Engine, Leaping, Stop, levels},
    formats::parse,
    world::{CellGrid, Edges, MAX_ITERATIONS, Progress, Rect, World},
};
use proptest::prelude::*;

use crate::{
    reference,
    support::{
        ACORN, GLIDER, GUN, STANDOFF, any_food_web, any_place, any_world, golly_soup, on_the_plane, pattern, seeded,
        soup,
    },
};

fn engine(leaping: Leaping) -> Engine {
    let mut engine = Engine::new();
    engine.leaping = leaping;
    engine
}

fn run(world: &World, generations: u64, leaping: Leaping) -> World {
    let mut world = world.clone();
    engine(leaping).advance(&mut world, generations).unwrap();
    world
}

/// A corner of any world, somewhere on the plane. Those of Golly's rules have several species and never toss.
fn any_open_world() -> impl Strategy<Value = World> {
    let rule = prop::sample::select(vec!["345/2/4", "/2/3", "23/3/20", "WireWorld"]);
    let world = prop_oneof![any_world(), any_food_web(), rule.prop_map(|rule| golly_soup(rule, 40))];
    (world, 1..40_u32, any_place()).prop_map(|(world, side, place)| {
        let corner = world.grid().crop(Rect::new(0, 0, side, side));
        on_the_plane(&world.with_grid(corner), place)
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn leaps_equal_the_reference_at_every_simd_level(world in any_open_world(), generations in 0..70_u64) {
        let expected = reference::advance(&world, generations);
        for (name, level) in levels() {
            let mut engine = engine(Leaping::WheneverPossible);
            let mut world = world.clone();
            engine.level = level;
            engine.advance(&mut world, generations).unwrap();
            prop_assert_eq!(&world, &expected, "{}", name);
            prop_assert_eq!(world.populations(), expected.populations());
        }
    }

    #[test]
    fn switching_in_mid_run_changes_nothing(
        start in any_open_world(),
        pieces in prop::collection::vec((0..35_u64, any::<bool>()), 1..5),
    ) {
        let mut engine = Engine::new();
        let mut world = start.clone();
        for &(generations, leaps) in &pieces {
            engine.leaping = if leaps { Leaping::WheneverPossible } else { Leaping::Never };
            engine.advance(&mut world, generations).unwrap();
        }
        prop_assert_eq!(world, reference::advance(&start, pieces.iter().map(|piece| piece.0).sum()));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_tiny_memory_limit_changes_nothing(seed: u32, place in any_place(), kib in 0..200_u64, generations in 300..600_u64) {
        let start = on_the_plane(&soup(24, 24, 1, seed), place);
        let mut engine = engine(Leaping::WheneverPossible);
        let mut world = start.clone();
        engine.cache_bytes = kib << 10;
        engine.advance(&mut world, generations).unwrap();
        prop_assert_eq!(world, reference::advance(&start, generations));
    }

    #[test]
    fn leaps_stop_short_of_the_edges_of_a_finite_world(seed: u32, wraps: bool, generations in 500..700_u64) {
        let mut world = World::new(CellGrid::new(201, 170), 1);
        world.edges = if wraps { Edges::Wrap } else { Edges::Wall };
        world.grid_mut().paste(soup(20, 20, 1, seed).grid(), 60, 60);
        world.grid_mut().paste(&pattern(GLIDER), 110, 100);
        prop_assert_eq!(run(&world, generations, Leaping::WheneverPossible), reference::advance(&world, generations));
    }

    /// Soups of different species send each other gliders, so tosses come now and then, long after the start.
    #[test]
    fn late_tosses_are_never_leapt_over(seed: u32, place in any_place()) {
        let world = World { invasion: true, ..on_the_plane(&soup(120, 120, 4, seed), place) };
        let expected = run(&world, 6000, Leaping::Never);
        prop_assert_eq!(&run(&world, 6000, Leaping::WheneverPossible), &expected);
        prop_assert_eq!(&run(&world, 6000, Leaping::WhenItPays), &expected);
    }

    #[test]
    fn a_world_that_always_tosses_falls_back(seed: u32, place in any_place()) {
        let world = on_the_plane(&World { seed, ..parse(STANDOFF).unwrap() }, place);
        prop_assert_eq!(run(&world, 300, Leaping::WheneverPossible), reference::advance(&world, 300));
    }
}

/// No tiles could go this far within a test.
#[test]
fn an_acorn_leaps_a_billion_generations_unasked() {
    let world = run(&parse(ACORN).unwrap(), 1_000_000_000, Leaping::WhenItPays);
    assert_eq!(world.grid().population(), 633);
    assert_eq!(world.frame().width() / 1_000_000, 499);
}

#[test]
fn leaps_resume_after_a_toss() {
    let mut world = on_the_plane(&soup(100, 100, 3, 1), (0, 0));
    let settled = run(&world, 20_000, Leaping::Never);
    assert_ne!(run(&World { seed: 6, ..world.clone() }, 20_000, Leaping::Never).grid(), settled.grid());
    Engine::new().advance(&mut world, 20_000 + 120 * 8_000_000).unwrap();
    assert_eq!(world.populations(), settled.populations());
}

#[test]
fn a_result_too_large_leaves_a_modest_world_that_is_exact() {
    let start = parse(GUN).unwrap();
    let mut world = World { iterations: 1 << 30, ..start.clone() };
    let mut engine = Engine::new();
    engine.max_bytes = 4 << 20;
    assert_eq!(engine.advance(&mut world, 1 << 30), Err(Stop::Memory(4 << 20)));
    assert!(world.generation > 10_000 && world.grid().bytes() < 4 << 20, "{}", world.generation);
    assert_eq!(world.generation + world.iterations, 1 << 30);
    assert_eq!(world.grid(), run(&start, world.generation, Leaping::Never).grid());
}

#[test]
fn leaps_that_are_cut_short_go_on_from_where_they_were() {
    let start = parse(ACORN).unwrap();
    let mut world = start.clone();
    let mut engine = engine(Leaping::WheneverPossible);
    let cancelled = Progress::new();
    cancelled.cancel();
    assert_eq!(engine.advance_until(&mut world, 9000, &cancelled, None), Err(Stop::Cancelled));
    // Even a deadline that has passed must let it get somewhere.
    while world.generation < 9000 {
        let left = 9000 - world.generation;
        let outcome = engine.advance_until(&mut world, left, &Progress::new(), Some(Instant::now()));
        assert!(matches!(outcome, Ok(()) | Err(Stop::Deadline)));
    }
    assert_eq!(world, run(&start, 9000, Leaping::Never));
}

#[test]
fn a_period_is_still_found_on_the_plane() {
    let mut world = parse("10o!").unwrap();
    let mut engine = engine(Leaping::WheneverPossible);
    engine.advance(&mut world, MAX_ITERATIONS).unwrap();
    assert_eq!(engine.period(&world, &Progress::new()), Some(15));
}
