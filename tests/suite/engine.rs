//! The engine against the reference, above all where it skips work.

use std::time::Instant;

use kindred::{
    engine::{Engine, Stop, levels},
    formats::parse,
    world::{CellGrid, Edges, MAX_ITERATIONS, Progress, Rect, Rule, World},
};
use proptest::prelude::*;

use crate::{
    reference,
    support::{GLIDER, STANDOFF, advanced, any_food_web, any_rule, any_world, pattern, seeded, soup},
};

/// Blocks and blinkers of two species, scattered far enough apart to sleep.
fn sleeping_field(width: u32, height: u32, edges: Edges) -> World {
    let mut world = World { edges, ..World::new(CellGrid::new(width, height), 2) };
    for (x, y) in Rect::new(0, 0, width / 13, height / 13).points() {
        let shape = if (x + y) % 3 == 0 { Rect::new(1, 2, 3, 1) } else { Rect::new(1, 1, 2, 2) };
        world.grid_mut().fill(shape.moved(13 * x, 13 * y), Some((x % 2) as u8));
    }
    world
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn equals_the_reference_at_every_simd_level(
        world in prop_oneof![any_world(), any_food_web()],
        generations in 0..27_u64,
    ) {
        let expected = reference::advance(&world, generations);
        for (name, level) in levels() {
            let mut engine = Engine::new();
            let mut world = world.clone();
            engine.level = level;
            engine.advance(&mut world, generations).unwrap();
            prop_assert_eq!(&world, &expected, "{}", name);
            prop_assert_eq!(world.populations(), expected.populations());
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_run_in_pieces_equals_one_made_whole(world in any_world(), pieces in prop::collection::vec(0..70_u64, 1..6)) {
        let mut engine = Engine::new();
        let mut pieced = world.clone();
        for &generations in &pieces {
            engine.advance(&mut pieced, generations).unwrap();
        }
        prop_assert_eq!(pieced, advanced(&world, pieces.iter().sum()));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_glider_wakes_sleepers_across_corners_and_the_seam(
        (width, height) in (97..112_u32, 97..150_u32),
        (corner, sideways, flips) in (prop::sample::select(vec![0, 48, 96]), -3..4_i32, any::<(bool, bool)>()),
        generations in 120..200_u64,
    ) {
        let mut world = sleeping_field(width, height, Edges::Wrap);
        // A clear lane that leads the glider over a corner and into whatever sleeps behind it.
        let place = |x: i32, y: i32| {
            let x = corner + if flips.0 { -x } else { x };
            let y = corner + if flips.1 { -y } else { y };
            (x.rem_euclid(width as i32), y.rem_euclid(height as i32))
        };
        for (x, y) in Rect::new(-28, -28, 36, 36).points().map(|(x, y)| place(x, y)) {
            world.grid_mut().set(x, y, None);
        }
        pattern(GLIDER).for_each(Rect::new(0, 0, 3, 3), |x, y, _| {
            let (x, y) = place(x - 20 + sideways, y - 20);
            world.grid_mut().set(x, y, Some(0));
        });
        prop_assert_eq!(advanced(&world, generations), reference::advance(&world, generations));
    }

    #[test]
    fn edits_and_new_laws_wake_a_sleeping_world(
        change in 0..4,
        (x, y) in (0..100, 0..100),
        rule in any_rule(),
        generations in 1..30_u64,
    ) {
        let mut engine = Engine::new();
        let mut world = sleeping_field(105, 104, Edges::Wall);
        world.grid_mut().fill(Rect::new(104, 50, 1, 3), Some(0));
        engine.advance(&mut world, 64).unwrap();
        prop_assert!(engine.cycle(&world).is_some());
        match change {
            0 => world.grid_mut().paste(&pattern("b2o$2o$bo!"), x, y),
            1 => world.species_mut()[1].rule = rule,
            2 => world.grid_mut().fill(Rect::new(x, y, 9, 9), None),
            _ => {
                world.edges = Edges::Wrap;
                world.invasion = true;
            }
        }
        let expected = reference::advance(&world, generations);
        engine.advance(&mut world, generations).unwrap();
        prop_assert_eq!(world, expected);
    }

    #[test]
    fn a_region_that_repeats_but_tosses_is_never_skipped(
        seed: u32,
        (x, y) in (36..50, 36..50),
        generations in 900..1000_u64,
    ) {
        let standoff = parse(STANDOFF).unwrap();
        let mut world = World { seed, ..standoff.clone().with_grid(CellGrid::new(61, 61)) };
        world.grid_mut().paste(standoff.grid(), x, y);
        let expected = reference::advance(&world, generations);
        let mut engine = Engine::new();
        engine.advance(&mut world, generations).unwrap();
        prop_assert_eq!(engine.period(&world, &Progress::new()), None);
        prop_assert_eq!(world, expected);
    }

    #[test]
    fn skipped_cycles_land_on_the_right_phase(seed: u32, wraps: bool, generations in 3000..3030_u64) {
        let world = World { edges: if wraps { Edges::Wrap } else { Edges::Wall }, ..soup(22, 19, 2, seed) };
        prop_assert_eq!(advanced(&world, generations), reference::advance(&world, generations));
    }
}

#[test]
fn any_number_of_threads_gives_the_reference_world() {
    let mut world = World { edges: Edges::Wrap, invasion: true, ..soup(820, 701, 5, 3) };
    world.species_mut()[1].rule = "B36/S125".parse().unwrap();
    let expected = reference::advance(&world, 19);
    let later = advanced(&expected, 900);
    for threads in [1, 2, 3, 7] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            assert_eq!(advanced(&world, 19), expected);
            assert_eq!(advanced(&world, 919), later);
        });
    }
}

/// Awake tiles are marked 32 to a word, so more than 64 columns of them have a word that is at neither end.
#[test]
fn changes_cross_every_word_of_marks_on_a_wide_torus() {
    for width in [3_073, 3_120, 4_608] {
        let mut world = World { edges: Edges::Wrap, ..World::new(CellGrid::new(width, 20), 2) };
        for border in [1_536, 3_072, width as i32] {
            world.grid_mut().paste(&pattern(GLIDER), border - 15, 0);
            world.grid_mut().paste(&pattern("x = 3, y = 3\n.B$B$3B!"), (border + 24) % width as i32, 10);
        }
        assert_eq!(advanced(&world, 150), reference::advance(&world, 150), "{width}");
    }
}

#[test]
fn finds_the_shortest_period_and_jumps_over_it() {
    let torus = format!("x = 3, y = 3, rule = B3/S23:T53,100\n{GLIDER}");
    for (rle, period) in [("2o$2o!", 1), ("3o!", 2), ("10o!", 15), (&torus, 4 * 5300)] {
        let start = parse(rle).unwrap();
        let mut engine = Engine::new();
        let mut world = start.clone();
        engine.advance(&mut world, MAX_ITERATIONS).unwrap();
        assert_eq!(engine.period(&world, &Progress::new()), Some(period));
        assert_eq!(world.grid(), advanced(&start, 4 * period + MAX_ITERATIONS % period).grid());
    }
}

#[test]
fn a_stopped_run_is_exact_and_can_go_on() {
    let start = soup(200, 200, 3, 1);
    let mut engine = Engine::new();
    let cancelled = Progress::new();
    let mut world = start.clone();
    cancelled.cancel();
    assert_eq!(engine.advance_until(&mut world, 100, &Progress::new(), Some(Instant::now())), Err(Stop::Deadline));
    assert_eq!(engine.advance_until(&mut world, 92, &cancelled, None), Err(Stop::Cancelled));
    assert_eq!(world.generation, 8);
    engine.advance(&mut world, 92).unwrap();
    assert_eq!((world.populations(), &world), (advanced(&start, 100).populations(), &advanced(&start, 100)));
}

#[test]
fn endless_growth_stops_at_the_memory_limit() {
    let mut world = parse("2o$2bo$b3o!").unwrap();
    let mut engine = Engine::new();
    world.species_mut()[0].rule = Rule::from_bits(0b110, 0);
    engine.max_bytes = 100_000;
    assert_eq!(engine.advance(&mut world, 100_000), Err(Stop::Memory(100_000)));
    assert!(world.grid().bytes() < 150_000);
}

#[test]
fn the_generation_counter_never_wraps() {
    let mut world = World { generation: u64::MAX - 3, ..soup(20, 20, 2, 1) };
    assert_eq!(Engine::new().advance(&mut world, 10), Err(Stop::LastGeneration));
    assert_eq!(world.generation, u64::MAX);
}
