//! Eating, remains and terrain: the engine against the reference, and what the inspector says of them.

use kindred::{
    engine::Engine,
    formats::parse,
    picture::Palette,
    play::cell_outcome::CellOutcome,
    world::{Bite, CellGrid, Edges, Label, MAX_ITERATIONS, Progress, Rect, Rule, World},
};
use proptest::prelude::*;

use crate::{
    reference,
    support::{advanced, any_food_web, golly_soup, seeded, soup},
};

/// A small world from its `<kind>` tags and its cells.
fn scene(kinds: &[&str], cells: &str) -> World {
    let tags: Vec<_> = kinds.iter().map(|kind| format!("#C kindred {kind}\n")).collect();
    parse(&format!("{}x = 3, y = 3, rule = Kindred{}:P3,3\n{cells}", tags.concat(), kinds.len())).unwrap()
}

const MOSS: &str = r#"<kind id="1" name="Moss" rule="B/S012345678"/>"#;
const WOLF: &str = r#"<kind id="2" name="Wolf"><eats id="1"/></kind>"#;

fn explained(world: &World) -> String {
    CellOutcome::of(world, 1, 1).explain(world, &Palette::of(world.species()), false)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_food_web_run_in_pieces_equals_one_run_whole(
        world in any_food_web(),
        pieces in prop::collection::vec(0..70_u64, 1..6),
    ) {
        let mut engine = Engine::new();
        let mut pieced = world.clone();
        for &generations in &pieces {
            engine.advance(&mut pieced, generations).unwrap();
        }
        prop_assert_eq!(pieced, advanced(&world, pieces.iter().sum()));
    }

    #[test]
    fn the_inspector_foresees_every_cell_of_a_food_web(world in any_food_web()) {
        let next = reference::advance(&world, 1);
        for (x, y) in world.grid().area().points().step_by(7) {
            prop_assert_eq!(CellOutcome::of(&world, x, y).winner, next.grid().get(x, y));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_small_food_web_sleeps_and_skips_to_the_right_phase(world in any_food_web(), generations in 700..730_u64) {
        let world = world.clone().with_grid(world.grid().crop(Rect::new(0, 0, 58, 9)));
        prop_assert_eq!(advanced(&world, generations), reference::advance(&world, generations));
    }

    #[test]
    fn one_engine_follows_a_change_of_food_web(before in any_food_web(), after in any_food_web()) {
        let mut engine = Engine::new();
        let mut world = before;
        engine.advance(&mut world, 64).unwrap();
        for (species, new) in world.species_mut().iter_mut().zip(after.species()) {
            species.eats = new.eats.clone();
            species.bite = new.bite;
            species.leaves = new.leaves.clone();
            species.terrain = new.terrain;
        }
        let expected = reference::advance(&world, 16);
        engine.advance(&mut world, 16).unwrap();
        prop_assert_eq!(world, expected);
    }
}

#[test]
fn any_number_of_threads_gives_the_reference_food_web() {
    let mut world = World { edges: Edges::Wrap, ..soup(620, 601, 4, 3) };
    world.species_mut()[0].leaves = Some(4.into());
    world.species_mut()[1].eats.insert(1.into());
    world.species_mut()[2].eats.extend([1, 2].map(Label::from));
    let expected = reference::advance(&world, 19);
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| advanced(&world, 19)), expected);
    }
}

#[test]
fn a_chain_of_255_species_is_walked_to_its_end() {
    let mut world = golly_soup("/2/256", 20);
    world.grid_mut().relabel(|id| (id < 90).then_some(0));
    assert_eq!(advanced(&world, 300), reference::advance(&world, 300));
}

#[test]
fn an_electron_wakes_sleeping_wire_and_its_laps_are_jumped_over() {
    let mut start = golly_soup("WireWorld", 1).with_grid(CellGrid::new(250, 100));
    start.grid_mut().fill(Rect::new(0, 47, 250, 1), Some(2));
    start.grid_mut().set(0, 47, Some(1));
    start.grid_mut().set(1, 47, Some(0));
    let mut engine = Engine::new();
    let mut world = start.clone();
    engine.advance(&mut world, MAX_ITERATIONS).unwrap();
    assert_eq!(engine.period(&world, &Progress::new()), Some(250));
    assert_eq!(world.grid().get(((1 + MAX_ITERATIONS % 250) % 250) as i32, 47), Some(0));
}

#[test]
fn a_removed_species_is_no_longer_eaten_or_left() {
    let mut world = golly_soup("WireWorld", 9);
    world.remove_species(2);
    world.add_species();
    assert_eq!(world.prey_of(0).next(), None);
    assert_eq!([0, 1].map(|id| world.remains_of(id)), [Some(1), None]);
}

#[test]
fn a_bite_is_digits_from_1_to_8() {
    assert_eq!(Bite::default().to_string(), "345678");
    assert_eq!("32".parse(), Ok(Bite::from_bits(0).toggle(2).toggle(3).toggle(0).toggle(200)));
    assert!(["0", "9", "2,3", "B3"].iter().all(|text| text.parse::<Bite>().is_err()));
}

#[test]
fn the_inspector_names_the_hunter() {
    let world = scene(&[MOSS, WOLF], "3B$.A!");
    assert!(CellOutcome::of(&world, 1, 1).is_eaten());
    assert_eq!(explained(&world), "Eaten by Wolf: 3 of them beside it.");
}

#[test]
fn too_few_hunters_eat_nothing() {
    assert!(!CellOutcome::of(&scene(&[MOSS, WOLF], "2B$.A!"), 1, 1).is_eaten());
}

#[test]
fn the_inspector_tells_of_a_toss_between_hunters() {
    let world = scene(&[MOSS, WOLF, r#"<kind id="3" name="Fox"><eats id="1"/></kind>"#], "3B$.A$3C!");
    assert_eq!(explained(&world), "Wolf and Fox each bite this cell: a toss decides.");
}

#[test]
fn the_inspector_names_the_remains() {
    let mut world = scene(&[MOSS, WOLF], "$.B!");
    world.species_mut()[1].rule = Rule::FLEETING;
    world.species_mut()[1].leaves = Some(1.into());
    assert_eq!(explained(&world), "Dies: its kind lasts only one generation. It leaves Moss.");
}
