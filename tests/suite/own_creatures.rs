//! The creatures that a player keeps.

use std::fs;

use kindred::play::{
    bestiary::{Creature, Niche, OwnCreatures, creatures},
    store::Store,
};
use proptest::prelude::*;

use crate::{
    bestiary::{web, with},
    bestiary_runs::board,
    folder::Folder,
    support::{any_food_web, seeded},
};

/// A grazer with a trail, under a name that the bestiary does not know.
fn slug(name: &str) -> Creature {
    let mut world = with(board(), &["Grass", "Caterpillar"]);
    world.species_mut()[1].name = Some(name.into());
    world.species_mut()[1].rule = "B5/S2".parse().unwrap();
    Creature::of(&world, 1)
}

fn names(own: &OwnCreatures) -> Vec<&str> {
    own.all().iter().map(|creature| creature.name.as_str()).collect()
}

#[test]
fn a_creature_taken_from_a_world_goes_back_as_it_was() {
    for creature in creatures() {
        for company in [&[][..], &["Life"], &["Ivy", "Sheep"]] {
            let before = with(board(), company);
            let mut world = before.clone();
            let id = creature.add_to(&mut world).unwrap();
            let taken = Creature::of(&world, id);
            let mut again = before;
            taken.add_to(&mut again);
            assert_eq!(again.species(), world.species());
            assert_eq!((taken.niche, &taken.eats), (creature.niche, &creature.eats), "{}", creature.name);
        }
    }
}

#[test]
fn an_own_grazer_eats_other_plants_and_feeds_a_fox() {
    let slug = slug("Slug");
    assert_eq!((slug.niche, slug.trail), (Niche::Grazer, 5));
    let mut world = with(board(), &["Fox"]);
    slug.add_to(&mut world);
    assert_eq!(web(&with(world, &["Hedge"])), "Fox: Slug; Slug: Hedge");
    assert_eq!(web(&slug.preview()), "Slug: Grass");
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn any_species_can_be_kept_and_previewed(world in any_food_web(), id in prop_oneof![0..4_u8, any::<u8>()]) {
        let creature = Creature::of(&world, id);
        prop_assert!(creature.find_in(&creature.preview()).is_some());
        let folder = Folder::new();
        let store = Store::at(&folder.path("home"));
        OwnCreatures::load(&store).keep(creature.clone());
        prop_assert_eq!(OwnCreatures::load(&store).all().to_vec(), [creature]);
    }
}

#[test]
fn two_windows_keep_and_forget_without_losing_each_others() {
    let folder = Folder::new();
    let open = || OwnCreatures::load(&Store::at(&folder.path("home")));
    let mut first = open();
    let mut second = open();
    first.keep(slug("Slug"));
    second.keep(slug("Snail"));
    second.keep(slug("Worm"));
    first.keep(Creature::of(&board(), 0));
    let mut longer = slug("Slug");
    longer.trail = 9;
    first.keep(longer.clone());
    second.forget("Worm");
    assert_eq!(names(&first), ["Slug", "Tide"]);
    // The game holds them in a resource that its threads share.
    drop(Box::new([first, second]) as Box<dyn Send + Sync>);
    let later = open();
    assert_eq!(later.all().len(), 3);
    assert!(later.all().contains(&longer) && later.all().contains(&slug("Snail")));
}

const HUGE_BRUSH: &str =
    "[[creature]]\nname = 'Slug'\nniche = 'grazer'\ncolor = '#fff'\nrule = 'B3/S'\nbrush = { size = 4000 }";

#[test]
fn an_odd_brush_is_put_right() {
    let folder = Folder::new();
    let store = Store::at(&folder.path(""));
    fs::write(folder.path("creatures.toml"), HUGE_BRUSH).unwrap();
    assert_eq!(OwnCreatures::load(&store).all()[0].brush.size, 13);
}

#[test]
fn a_damaged_file_is_set_aside() {
    let folder = Folder::new();
    let store = Store::at(&folder.path(""));
    fs::write(folder.path("creatures.toml"), HUGE_BRUSH.replace("B3", "B0")).unwrap();
    assert!(OwnCreatures::load(&store).all().is_empty());
    assert!(store.take_problems()[0].contains("B0"));
    assert!(folder.names().iter().any(|name| name.contains("damaged")));
}
