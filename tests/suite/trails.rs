//! Chains of remains, seen as trails: which they are, how they are changed, and their colours.

use kindred::{
    picture::{BOARD, Palette},
    world::{CellGrid, Label, Rgb, Rule, World},
};
use proptest::prelude::*;

use crate::support::{advanced, any_food_web, golly_soup, seeded};

/// Species from 1, each with its rule and the label of what it leaves, or 0.
fn chain(species: &[(Rule, u32)]) -> World {
    let mut world = World::new(CellGrid::new(8, 8), species.len());
    for (species, &(rule, leaves)) in world.species_mut().iter_mut().zip(species) {
        species.rule = rule;
        species.leaves = (leaves > 0).then(|| leaves.into());
    }
    world
}

const LIFE: Rule = Rule::LIFE;
const LINK: Rule = Rule::FLEETING;

#[test]
fn a_generations_rule_is_one_species_with_a_trail() {
    for (rule, length) in [("/2/3", 1), ("345/2/4", 2), ("345/2/256", 254)] {
        let world = golly_soup(rule, 8);
        assert_eq!(world.trails().heads(), [0]);
        assert_eq!(world.trails().behind(0), (1..=length).collect::<Vec<u8>>());
        assert_eq!(world.trails().owners(), vec![0; usize::from(length) + 1]);
        assert_eq!(world.lasting_remains_of(0), None);
    }
}

#[test]
fn wireworld_is_a_spark_whose_trail_ends_in_wire() {
    let world = golly_soup("WireWorld", 8);
    assert_eq!(world.trails().owners(), [0, 0, 2]);
    assert_eq!(world.lasting_remains_of(0), Some(2));
    assert!(world.trails().behind(200).is_empty());
}

#[test]
fn a_link_lasts_one_generation_is_left_once_and_takes_no_part_in_eating() {
    let plain = chain(&[(LIFE, 2), (LINK, 0), (LIFE, 0)]);
    assert_eq!(plain.trails().heads(), [0, 2]);
    let changes: [fn(&mut World); 5] = [
        |world| world.species_mut()[1].rule = LIFE,
        |world| world.species_mut()[1].terrain = true,
        |world| world.species_mut()[1].eats = [3.into()].into(),
        |world| world.species_mut()[2].eats = [2.into()].into(),
        |world| world.species_mut()[2].leaves = Some(2.into()),
    ];
    for change in changes {
        let mut world = plain.clone();
        change(&mut world);
        assert_eq!(world.trails().heads(), [0, 1, 2]);
    }
}

#[test]
fn references_that_mean_nothing_do_not_break_a_trail() {
    let mut world = chain(&[(LIFE, 2), (LINK, 2)]);
    world.species_mut()[1].eats = [2.into(), 3.into()].into();
    assert_eq!(world.trails().behind(0), [1]);
    world.set_trail(&1.into(), 3, None);
    assert_eq!(world.trails().behind(0), [1, 2, 3]);
}

#[test]
fn cycles_of_remains_end() {
    assert_eq!(chain(&[(LINK, 2), (LINK, 3), (LINK, 1)]).trails().heads(), [0, 1, 2]);
    assert_eq!(chain(&[(LIFE, 2), (LINK, 3), (LINK, 2)]).trails().owners(), [0, 1, 1]);
    let mut reborn = chain(&[(LIFE, 2), (LINK, 3), (LINK, 1)]);
    assert_eq!(reborn.trails().behind(0), [1, 2]);
    assert_eq!(reborn.lasting_remains_of(0), Some(0));
    reborn.set_trail(&1.into(), 0, Some(1.into()));
    assert_eq!(reborn, chain(&[(LIFE, 0)]));
}

#[test]
fn a_trail_grows_and_shrinks_and_leaves_other_organisms_be() {
    let mut world = chain(&[(LINK, 0), (Rule::LASTING, 0)]);
    world.species_mut()[1].label = Label::new("stone");
    world.grid_mut().set(1, 1, Some(0));
    world.grid_mut().set(5, 5, Some(1));
    for length in [3, 7, 2, 0] {
        world.set_trail(&1.into(), length, Some(Label::new("stone")));
        let stone = Some(length as u8 + 1);
        assert_eq!(world.species().len(), length + 2);
        assert_eq!(world.lasting_remains_of(0), stone);
        assert_eq!(world.grid().get(5, 5), stone);
        assert_eq!(advanced(&world, length as u64).grid().get(1, 1), Some(length as u8));
        assert_eq!(advanced(&world, length as u64 + 1).grid().get(1, 1), stone);
    }
}

#[test]
fn a_trail_stops_growing_when_the_world_is_full() {
    let mut world = chain(&[(LIFE, 0), (LIFE, 0)]);
    world.set_trail(&1.into(), usize::MAX, Some(2.into()));
    assert_eq!(world.trails().behind(0).len(), 253);
    assert_eq!(world.lasting_remains_of(0), Some(1));
    world.remove_with_trail(0);
    assert_eq!(world.species().len(), 1);
    assert_eq!(world.species()[0].label, 2.into());
}

#[test]
fn a_link_is_neither_a_head_nor_an_end() {
    let before = chain(&[(LIFE, 2), (LINK, 3), (LINK, 0)]);
    let mut world = before.clone();
    world.set_trail(&2.into(), 4, None);
    world.set_trail(&9.into(), 4, None);
    world.set_trail(&1.into(), 2, Some(2.into()));
    world.set_trail(&1.into(), 2, Some(9.into()));
    world.remove_with_trail(1);
    world.remove_with_trail(9);
    assert_eq!(world, before);
}

#[test]
fn a_trail_fades_from_its_head_towards_the_board() {
    let mut world = chain(&[(LIFE, 0)]);
    world.species_mut()[0].name = Some("Comet".into());
    world.species_mut()[0].color = Some(Rgb::hex(0xff_c080));
    world.set_trail(&1.into(), 12, None);
    let palette = Palette::of(world.species());
    let colors: Vec<Rgb> = world.species_ids().map(|id| palette.color(id)).chain([BOARD]).collect();
    assert!(colors.windows(2).all(|pair| (0..3).all(|part| pair[0].0[part] > pair[1].0[part])), "{colors:?}");
    assert_eq!(palette.name(12), "Comet's trail");
}

#[test]
fn a_link_keeps_the_looks_that_its_file_gives_it() {
    let mut world = chain(&[(LIFE, 2), (LINK, 0)]);
    world.species_mut()[1].name = Some("Ash".into());
    world.species_mut()[1].color = Some(Rgb::hex(0x77_7777));
    let palette = Palette::of(world.species());
    assert_eq!((palette.name(1), palette.color(1)), ("Ash", Rgb::hex(0x77_7777)));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn any_head_takes_any_trail(
        mut world in any_food_web(),
        pick in any::<prop::sample::Index>(),
        length in 0..9_usize,
    ) {
        let trails = world.trails();
        let heads = trails.heads();
        let links: usize = heads.iter().map(|&head| trails.behind(head).len()).sum();
        prop_assert_eq!(heads.len() + links, world.species().len());
        let head = *pick.get(&heads);
        let room = 255 - world.species().len() + trails.behind(head).len();
        let label = world.species()[usize::from(head)].label.clone();
        world.set_trail(&label, length, None);
        let trails = world.trails();
        let head = world.find_species(&label).unwrap();
        // Breaking a ring of fleeting species makes this one a link of another.
        prop_assume!(trails.heads().contains(&head));
        prop_assert_eq!(trails.behind(head).len(), length.min(room));
    }
}
