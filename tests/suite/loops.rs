//! Regions that repeat while something else goes on.

use kindred::{
    engine::{Engine, Leaping},
    formats::parse,
    world::{CellGrid, Edges, Progress, Rect, World},
};
use proptest::prelude::*;

use crate::{
    reference,
    support::{GLIDER, STANDOFF, pattern, seeded, soup},
};

const PENTADECATHLON: &str = "2bo4bo$2ob4ob2o$2bo4bo!";
const PULSAR: &str =
    "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";

fn tiles_only() -> Engine {
    let mut engine = Engine::new();
    engine.leaping = Leaping::Never;
    engine
}

/// Oscillators on the corners of tiles, and a glider that reaches the first after about 1,400 generations.
fn field_with_a_glider(oscillator: &str, delay: u64, species: u8) -> World {
    let mut world = World::new(CellGrid::new(560, 500), 2);
    for (x, y) in Rect::new(8, 8, 3, 2).points() {
        world.grid_mut().paste(&pattern(oscillator), 48 * x - 4, 48 * y - 2);
    }
    let mut world = reference::advance(&world, delay);
    let mut glider = pattern(GLIDER);
    glider.relabel(|_| Some(species));
    world.grid_mut().paste(&glider, 22, 20);
    world
}

#[test]
fn a_glider_wakes_a_repeating_region_at_each_of_its_phases() {
    for (oscillator, period) in [(PENTADECATHLON, 15), (PULSAR, 3)] {
        for phase in 0..period {
            let start = field_with_a_glider(oscillator, phase, (phase % 2) as u8);
            let mut world = start.clone();
            let mut engine = tiles_only();
            engine.advance(&mut world, 1200).unwrap();
            assert!(engine.awake_tiles() <= 9, "{} tiles are awake", engine.awake_tiles());
            engine.advance(&mut world, 605).unwrap();
            assert_eq!(world, reference::advance(&start, 1805), "period {period}, phase {phase}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_toss_beside_repeating_regions_is_never_skipped(seed: u32, (x, y) in (20..50, 20..50), wraps: bool) {
        let standoff = parse(STANDOFF).unwrap();
        let mut start = World { seed, ..standoff.clone().with_grid(CellGrid::new(250, 150)) };
        start.edges = if wraps { Edges::Wrap } else { Edges::Wall };
        start.grid_mut().paste(standoff.grid(), x, y);
        for (place, oscillator) in (0..).zip([PENTADECATHLON, PULSAR].repeat(2)) {
            start.grid_mut().paste(&pattern(oscillator), 90 + 40 * place, 42);
            start.grid_mut().paste(&pattern(oscillator), 42 + 48 * place, 92);
        }
        let mut world = start.clone();
        let mut engine = tiles_only();
        engine.advance(&mut world, 3200).unwrap();
        prop_assert!(engine.awake_tiles() <= 6, "{} tiles are awake", engine.awake_tiles());
        prop_assert_eq!(engine.period(&world, &Progress::new()), None);
        prop_assert_eq!(world, reference::advance(&start, 3200));
    }

    /// A fresh engine every 160 generations never gets as far as a lap.
    #[test]
    fn soups_among_oscillators_burn_as_without_laps(seed: u32, stride in prop::sample::select(vec![1, 3, 8])) {
        let mut start = World { edges: Edges::Wrap, invasion: true, ..World::new(CellGrid::new(700, 650), 3) };
        for (x, y) in Rect::new(0, 0, 20, 20).points() {
            start.grid_mut().paste(&pattern([PENTADECATHLON, PULSAR][(x % 2) as usize]), 33 * x + 5, 31 * y + 5);
        }
        start.grid_mut().paste(soup(50, 50, 3, seed).grid(), 300, 300);
        let mut world = start.clone();
        let mut engine = tiles_only();
        for _ in 0..12 {
            (0..480 / stride).for_each(|_| engine.advance(&mut world, stride).unwrap());
            (0..3).for_each(|_| tiles_only().advance(&mut start, 160).unwrap());
            prop_assert_eq!((world.populations(), &world), (start.populations(), &start));
        }
    }
}

#[test]
fn a_large_world_is_known_to_repeat_soon_after_it_does() {
    let mut world = World::new(CellGrid::new(2000, 2000), 1);
    for (x, y) in Rect::new(0, 0, 41, 41).points() {
        let shape = if x == y { PULSAR } else { "2o$2o!" };
        world.grid_mut().paste(&pattern(shape), 48 * x + 16, 48 * y + 16);
    }
    let mut engine = tiles_only();
    engine.advance(&mut world, 4000).unwrap();
    assert_eq!(engine.period(&world, &Progress::new()), Some(3));
}
