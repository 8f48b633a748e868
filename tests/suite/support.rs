//! Worlds and settings that several test modules use.

use kindred::{
    engine::Engine,
    formats::parse,
    play::{playback::Playback, runner::Runner},
    world::{CellGrid, Edges, Layout, Rule, Seeding, World},
};
use proptest::{prelude::*, test_runner::RngSeed};

pub const GLIDER: &str = "bo$2bo$3o!";
pub const STANDOFF: &str = include_str!("../fixtures/standoff.rle");

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    }
}

/// The cells of an RLE pattern, in a grid that just fits them.
pub fn pattern(rle: &str) -> CellGrid {
    let world = parse(rle).unwrap();
    world.grid().crop(world.grid().bounds().unwrap())
}

pub fn soup(width: u32, height: u32, species: usize, seed: u32) -> World {
    Seeding { width, height, species, density: 0.4, layout: Layout::Territories, seed }.world()
}

pub fn advanced(world: &World, generations: u64) -> World {
    let mut world = world.clone();
    Engine::new().advance(&mut world, generations).unwrap();
    world
}

/// Lets time pass, and steps what falls due, as the window's fixed timestep does.
pub fn play_for(playback: &mut impl Playback, runner: &mut Runner, seconds: f64) {
    playback.pass_time(seconds);
    while let Some((field, report)) = runner.advance(playback.field(), playback.goal()) {
        playback.arrive(field, report);
    }
}

pub fn any_rule() -> impl Strategy<Value = Rule> {
    prop_oneof![Just(Rule::LIFE), any::<(u16, u16)>().prop_map(|(birth, survival)| Rule::from_bits(birth, survival))]
}

/// Sides around each size at which the tiling changes.
fn any_side() -> impl Strategy<Value = u32> {
    prop_oneof![1..=9_u32, 10..=46_u32, 47..=58_u32, 94..=106_u32, 143..=150_u32]
}

pub fn any_world() -> impl Strategy<Value = World> {
    let layout = prop_oneof![Just(Layout::Mixed), Just(Layout::Territories)];
    let species = prop_oneof![1..=4_usize, 1..=4_usize, 5..=255_usize];
    let seeding = (any_side(), any_side(), species, 0.02..0.9, layout, any::<u32>());
    let generation = prop_oneof![Just(0), Just(u64::from(u32::MAX) - 3), 0..u64::MAX / 2];
    (seeding, prop::collection::vec(any_rule(), 1..4), any::<(bool, bool)>(), generation).prop_map(
        |((width, height, species, density, layout, seed), rules, (wraps, invasion), generation)| {
            let mut world = Seeding { width, height, species, density, layout, seed }.world();
            world.species_mut().iter_mut().zip(rules.iter().cycle()).for_each(|(species, rule)| species.rule = *rule);
            World { edges: if wraps { Edges::Wrap } else { Edges::Wall }, invasion, generation, ..world }
        },
    )
}
