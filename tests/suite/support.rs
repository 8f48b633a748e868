//! Worlds and settings that several test modules use.

use std::path::Path;

use kindred::{
    engine::Engine,
    formats::{self, Format, Output, ReadOptions, parse},
    play::{gallery, playback::Playback, runner::Runner},
    world::{Bite, CellGrid, Edges, Label, Layout, PLANE, Progress, Rule, Seeding, World},
};
use proptest::{prelude::*, test_runner::RngSeed};

pub const GLIDER: &str = "bo$2bo$3o!";
pub const ACORN: &str = "bo$3bo$2o2b3o!";
pub const GUN: &str =
    "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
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

pub fn written(world: &World, format: Format) -> String {
    String::from_utf8(Output::from(format).to_bytes(world)).unwrap()
}

/// The world in a file under `tests/fixtures`.
pub fn fixture(name: &str) -> World {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
    formats::open(&path, &ReadOptions::default(), &Progress::new()).unwrap().world
}

pub fn gallery_world(name: &str) -> World {
    gallery::find(name).unwrap().world()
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

/// A species' part in a food web. The numbers pick other species; some pick itself, or one that is not there.
fn any_niche() -> impl Strategy<Value = (Option<Rule>, Vec<u32>, Bite, Option<u32>, bool)> {
    let rule = prop::option::of(prop_oneof![Just(Rule::FLEETING), Just(Rule::LASTING), any_rule()]);
    let bite = prop_oneof![Just(Bite::default()), any::<u16>().prop_map(Bite::from_bits)];
    let other = || prop_oneof![Just(1), 0..256_u32];
    (rule, prop::collection::vec(other(), 0..3), bite, prop::option::of(other()), prop::bool::weighted(0.25))
}

/// [`any_world`] with eating, remains and terrain. In some, the later species start with no organisms.
pub fn any_food_web() -> impl Strategy<Value = World> {
    (any_world(), prop::collection::vec(any_niche(), 1..6), prop_oneof![Just(0), 0..12_usize]).prop_map(
        |(mut world, niches, unborn)| {
            for _ in 0..unborn {
                world.add_species();
            }
            let count = world.species().len() as u32;
            let all = (0..).zip(world.species_mut()).zip(niches.into_iter().cycle());
            for ((place, species), (rule, eats, bite, leaves, terrain)) in all {
                let label = |ahead: u32| Label::from((place + ahead) % (count + 1) + 1);
                species.rule = rule.unwrap_or(species.rule);
                species.eats = eats.into_iter().map(label).collect();
                species.bite = bite;
                species.leaves = leaves.map(label);
                species.terrain = terrain;
            }
            world
        },
    )
}

/// A torus of `side` cells, half full of the species of one of Golly's rules.
pub fn golly_soup(rule: &str, side: u32) -> World {
    let species = parse(&format!("x = 0, y = 0, rule = {rule}\n!")).unwrap().species().to_vec();
    let seeding =
        Seeding { width: side, height: side, species: species.len(), density: 0.5, layout: Layout::Mixed, seed: 1 };
    World { edges: Edges::Wrap, ..seeding.world().with_species(species) }
}

/// Places on the plane: in its middle, across where the old one ended, and far out on every side.
pub fn any_place() -> impl Strategy<Value = (i32, i32)> {
    let along = || prop_oneof![32_700..32_800, -120..20, 65_450..65_600, PLANE.left + 2000..PLANE.right - 2000];
    (along(), along())
}

/// The same organisms on the open plane, with the world's top left at a cell.
pub fn on_the_plane(world: &World, (left, top): (i32, i32)) -> World {
    let mut grid = CellGrid::over(PLANE);
    grid.paste(world.grid(), left, top);
    World { edges: Edges::Open, ..world.clone().with_grid(grid) }
}
