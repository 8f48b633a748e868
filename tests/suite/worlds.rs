//! What the gallery and "Surprise me" promise.

use std::collections::BTreeSet;

use kindred::{
    engine::Engine,
    play::{
        gallery::{self, exhibits},
        surprise::{self, Audition},
    },
    world::{Edges, Progress, World},
};

use crate::{
    folder::Folder,
    support::{advanced, gallery_world},
};

fn audition_after(world: &World, generations: u64) -> Audition {
    Audition::of(&mut advanced(world, generations), &mut Engine::new())
}

#[test]
fn every_world_is_described_and_found_by_its_name() {
    for exhibit in exhibits() {
        assert!(!exhibit.blurb.is_empty() && !exhibit.advice.is_empty(), "{}", exhibit.name);
        let found = gallery::find(&exhibit.name.to_uppercase().replace(' ', "-")).unwrap();
        assert!(std::ptr::eq(found, exhibit), "{}", exhibit.name);
        assert_eq!(exhibit.world().about.name, exhibit.name);
    }
}

#[test]
fn the_first_world_is_small_and_lively_for_ten_minutes() {
    let first = &exhibits()[0];
    let mut world = first.world();
    assert!(world.grid().area().cells() <= 15_000);
    assert!(world.living_species().len() >= 3 && world.species().iter().any(|species| species.terrain));
    let mut engine = Engine::new();
    while world.generation < (600.0 * first.speed) as u64 {
        let audition = Audition::of(&mut world, &mut engine);
        assert!(audition.liveliness() >= 1.0, "generation {}: {audition:?}", world.generation);
        engine.advance(&mut world, 200).unwrap();
    }
}

#[test]
fn every_ecosystem_still_moves_after_ten_minutes() {
    let mut ecosystems = 0;
    for exhibit in exhibits().iter().filter(|exhibit| exhibit.world().has_ecology()) {
        let audition = audition_after(&exhibit.world(), (600.0 * exhibit.speed) as u64);
        assert!(audition.movement > 0.002, "{}: {audition:?}", exhibit.name);
        ecosystems += 1;
    }
    assert!(ecosystems >= 13);
}

#[test]
fn classic_worlds_keep_several_species_alive() {
    assert!(!exhibits()[1].world().has_ecology());
    let worlds = exhibits().iter().map(gallery::Exhibit::world);
    for world in worlds.filter(|world| !world.has_ecology()) {
        let populations = advanced(&world, 1000).populations();
        assert!(populations.iter().filter(|&&count| count > 0).count() >= 3, "{}: {populations:?}", world.about.name);
    }
}

#[test]
fn the_sieve_lets_only_primes_through() {
    const BEAT: u64 = 12;
    let mut world = gallery_world("Prime sieve");
    let &(x, y, _) = world.grid().organisms(world.frame()).last().unwrap();
    let mut engine = Engine::new();
    let mut arrivals = Vec::new();
    while world.generation < 2000 {
        if world.grid().get(x, y) == Some(0) {
            arrivals.push(world.generation);
        }
        engine.advance(&mut world, 1).unwrap();
    }
    assert!(arrivals.iter().all(|arrival| arrival % BEAT == arrivals[0] % BEAT));
    let numbers = arrivals.iter().map(|arrival| (arrival - arrivals[0]) / BEAT + 1);
    let primes = (11..121_u64).filter(|&number| (2..number).all(|divisor| number % divisor != 0));
    assert_eq!(numbers.skip(1).take_while(|&number| number < 121).collect::<Vec<_>>(), primes.collect::<Vec<_>>());
}

#[test]
fn static_is_not_taken_for_life() {
    let mut world = gallery_world("Four kingdoms");
    world.species_mut().iter_mut().for_each(|species| species.rule = "B378/S23568".parse().unwrap());
    let audition = audition_after(&world, 300);
    assert!(audition.movement > 0.01 && audition.liveliness() < 1.0, "{audition:?}");
}

#[test]
fn surprises_last_differ_and_repeat() {
    let worlds: Vec<World> = (0..10).map(|seed| surprise::roll(seed, &Progress::new())).collect();
    for (seed, world) in worlds.iter().enumerate() {
        assert!(audition_after(world, 3000).liveliness() >= 0.5, "seed {seed}");
        assert!(worlds[..seed].iter().all(|other| other.species() != world.species()));
    }
    assert!(worlds.iter().map(|world| world.species().len()).collect::<BTreeSet<_>>().len() >= 4);
    assert_eq!(surprise::roll(3, &Progress::new()), worlds[3]);
}

#[test]
fn a_cancelled_surprise_is_still_a_world() {
    let progress = Progress::new();
    progress.cancel();
    assert!(surprise::roll(1, &progress).has_ecology());
}

#[test]
fn new_starts_from_a_gallery_world() {
    let folder = Folder::new();
    let world = gallery_world("Forest fire");
    folder.expect(0, "new -o a.rle --gallery forest-fire");
    assert_eq!(folder.open("a.rle"), world);
}

#[test]
fn new_sows_a_gallery_world_afresh() {
    let folder = Folder::new();
    folder.expect(0, "new -o b.rle --gallery forest-fire --size 200x100 --landscape rooms --share 2=0 --seed 4");
    let other = folder.open("b.rle");
    assert_eq!((other.grid().width(), other.edges, other.seed), (200, Edges::Wrap, 4));
    let present: Vec<bool> = other.populations().iter().map(|&count| count > 0).collect();
    assert_eq!(present, [true, false, false, false, true]);
}

#[test]
fn new_refuses_an_unknown_world_and_options_that_do_not_fit() {
    let folder = Folder::new();
    let refusal = folder.expect(2, "new -o c.rle --gallery nowhere").err;
    assert!(exhibits().iter().all(|exhibit| refusal.contains(&exhibit.name)), "{refusal}");
    assert!(folder.expect(2, "new -o c.rle --share 5=0.1").err.contains("species 5"));
    folder.expect(2, "new -o c.rle --gallery wolves --species 3");
}

#[test]
fn new_seeds_neither_terrain_nor_trails() {
    let folder = Folder::new();
    folder.expect(0, "new -o new.xml --seed 1 --species 3 --terrain 3 --leaves 1=2 --rule 2=B/S");
    assert!(matches!(folder.open("new.xml").populations()[..], [5_000..7_000, 0, 0]));
}

#[test]
fn a_landscape_needs_room_for_stone_among_the_species() {
    let folder = Folder::new();
    assert!(folder.expect(2, "new -o full.xml --species 255 --landscape caves").err.contains("254"));
}
