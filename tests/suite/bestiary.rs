//! The list of creatures, and how each finds its place in a food web.

use std::collections::{BTreeMap, BTreeSet};

use kindred::{
    picture::{BOARD, Palette},
    play::bestiary::{Brush, Creature, Niche, creatures, find},
    world::{CellGrid, Rgb, World},
};
use proptest::prelude::*;

use crate::{
    bestiary_runs::board,
    support::{any_food_web, golly_soup, seeded, soup},
};

pub fn with(mut world: World, names: &[&str]) -> World {
    for name in names {
        find(name).unwrap().add_to(&mut world).unwrap();
    }
    world
}

/// Who eats whom by name, like `Fox: Rabbit; Rabbit: Grass Ivy`.
pub fn web(world: &World) -> String {
    let palette = Palette::of(world.species());
    let prey = |id| world.prey_of(id).map(|prey| palette.name(prey)).collect::<BTreeSet<_>>();
    let diets: BTreeMap<_, _> = world.species_ids().map(|id| (palette.name(id), Vec::from_iter(prey(id)))).collect();
    let eaters = diets.into_iter().filter(|(_, prey)| !prey.is_empty());
    eaters.map(|(name, prey)| format!("{name}: {}", prey.join(" "))).collect::<Vec<_>>().join("; ")
}

/// The ratio of luminances that the WCAG define.
fn contrast(a: Rgb, b: Rgb) -> f32 {
    let luminance = |color: Rgb| {
        let [red, green, blue] = color.0.map(|part| ((f32::from(part) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
    };
    luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
}

#[test]
fn the_bestiary_is_in_order_and_has_no_two_alike() {
    let mut niches: Vec<_> = creatures().iter().map(|creature| creature.niche).collect();
    niches.dedup();
    assert_eq!(niches, Niche::ALL);
    assert!(creatures().len() >= 24);
    let unnamed = Palette::of(World::new(CellGrid::new(1, 1), 255).species());
    let behaviour = |one: &Creature| (one.rule, one.bite, one.trail, one.eats.clone(), one.niche);
    for (place, one) in creatures().iter().enumerate() {
        assert!((20..=70).contains(&one.sentence.len()), "{}", one.name);
        assert!(Brush::SIZES.contains(&one.brush.size), "{}", one.name);
        assert!(one.leaves.iter().all(|name| find(name).is_some_and(|left| left.leaves.is_none())), "{}", one.name);
        assert!((0..255).all(|id| unnamed.name(id) != one.name), "plain species are called {} too", one.name);
        for other in &creatures()[..place] {
            assert!(one.name != other.name && one.color != other.color, "{}", one.name);
            assert_ne!(behaviour(one), behaviour(other));
        }
    }
}

#[test]
fn eaters_differ_in_lightness_from_their_food_and_all_from_the_board() {
    for eater in creatures() {
        assert!(contrast(eater.color, BOARD) > 2.0, "{}", eater.name);
        for food in creatures().iter().filter(|food| eater.eats.contains(&food.niche) && *food != eater) {
            assert!(contrast(eater.color, food.color) > 1.5, "{} on {}", eater.name, food.name);
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_order_of_arrival_makes_no_difference(
        names in Just(vec!["Grass", "Ivy", "Rabbit", "Fox", "Fire", "Stone", "Life", "Wire", "Spark"]).prop_shuffle()
    ) {
        let mut world = board();
        for creature in names.into_iter().filter_map(find) {
            creature.find_in(&world).or_else(|| creature.add_to(&mut world));
        }
        prop_assert_eq!(web(&world), "Fire: Grass Ivy; Fox: Rabbit; Rabbit: Grass Ivy; Spark: Wire");
    }

    #[test]
    fn any_creature_joins_any_world_with_room(
        mut world in any_food_web(),
        creature in prop::sample::select(creatures()),
    ) {
        let before = world.clone();
        match creature.add_to(&mut world) {
            Some(id) => {
                prop_assert_eq!(creature.find_in(&world), Some(id));
                prop_assert_eq!(world.species()[usize::from(id)].rule, creature.rule);
                prop_assert_eq!(world.grid().population(), before.grid().population());
            }
            None => prop_assert!(world == before && world.species().len() == 255),
        }
    }
}

#[test]
fn an_eater_makes_do_with_the_nearest_thing_until_its_food_arrives() {
    let world = with(soup(20, 20, 1, 1), &["Stone", "Rabbit"]);
    assert_eq!(web(&world), "Rabbit: Tide");
    assert_eq!(web(&with(world, &["Grass"])), "Rabbit: Grass");
    let world = with(board(), &["Fox", "Stone", "Grass"]);
    assert_eq!(web(&world), "Fox: Grass");
    assert_eq!(web(&with(world, &["Sheep"])), "Fox: Sheep; Sheep: Grass");
}

#[test]
fn a_diet_that_the_player_chose_is_only_added_to() {
    let mut world = with(board(), &["Grass", "Life", "Rabbit"]);
    world.species_mut()[2].eats = [2.into()].into();
    assert_eq!(web(&with(world, &["Ivy", "Amoeba"])), "Rabbit: Ivy Life");
}

#[test]
fn niches_are_told_from_behaviour_where_there_are_no_names() {
    let names = ["Grass", "Hedge", "Rabbit", "Fox", "Fire", "Rot", "Snowflake", "Stone", "Spark", "Life", "Comet"];
    let named = with(board(), &names);
    let mut unnamed = named.clone();
    unnamed.species_mut().iter_mut().for_each(|species| species.name = None);
    let niches = |world: &World| world.species_ids().map(|id| Niche::of(world, id)).collect::<Vec<_>>();
    assert_eq!(niches(&unnamed), niches(&named));
    assert_eq!(niches(&golly_soup("WireWorld", 8)), [Niche::Circuit; 3]);
    assert_eq!(Niche::of(&board(), 9), Niche::Classic);
}

#[test]
fn species_from_a_file_eat_a_newcomer_and_are_eaten_by_it() {
    let mut world = with(board(), &["Grass", "Boar"]);
    world.species_mut().iter_mut().for_each(|species| species.name = None);
    assert_eq!(web(&with(world, &["Ivy", "Fox"])), "Ember: Ivy Tide; Fox: Ember");
}

#[test]
fn only_a_blank_world_gives_up_its_species() {
    assert_eq!(with(board(), &["Grass"]).species().len(), 1);
    assert_eq!(with(board(), &["Life", "Grass"]).species().len(), 2);
    assert_eq!(with(soup(20, 20, 1, 1), &["Grass"]).species().len(), 2);
}

#[test]
fn copies_differ_in_name_and_colour_until_the_world_is_full() {
    let mut world = with(board(), &["Grass"; 254]);
    assert_eq!(world.species()[1].name.as_deref(), Some("Grass 2"));
    assert_eq!(world.species().iter().map(|species| &species.name).collect::<BTreeSet<_>>().len(), 254);
    assert_eq!(world.species().iter().map(|species| species.color.unwrap().0).collect::<BTreeSet<_>>().len(), 254);
    assert_eq!(find("Lava").unwrap().add_to(&mut world), Some(254));
    assert_eq!(world.prey_of(254).count(), 254);
    assert_eq!(find("Life").unwrap().add_to(&mut world), None);
}

#[test]
fn what_a_creature_leaves_comes_along_once() {
    let world = with(board(), &["Lava", "Lava"]);
    let stone = find("Stone").unwrap().find_in(&world).unwrap();
    let lavas: Vec<_> = world.trails().heads().into_iter().filter(|&id| id != stone).collect();
    assert_eq!(lavas.iter().map(|&id| world.lasting_remains_of(id)).collect::<Vec<_>>(), [Some(stone); 2]);
}
