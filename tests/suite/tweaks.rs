//! The tweaks in plain words, and mutation.

use kindred::{
    play::{
        bestiary::{Brush, find},
        tweaks::{Tweak, mutate},
    },
    world::{Bite, Rule, Species, World},
};
use proptest::prelude::*;
use rand::RngExt;

use crate::{
    bestiary_runs::{board, meadow, rng},
    support::{advanced, seeded},
};

fn any_species() -> impl Strategy<Value = Species> {
    // Two draws together give the sparse sets that real rules have.
    let bits = || prop_oneof![any::<u16>(), any::<(u16, u16)>().prop_map(|(a, b)| a & b), Just(0)];
    (bits(), bits(), bits(), any::<bool>()).prop_map(|(birth, survival, bite, eats)| Species {
        rule: Rule::from_bits(birth, survival),
        bite: Bite::from_bits(bite),
        eats: eats.then(|| 2.into()).into_iter().collect(),
        ..Species::new(1.into())
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_level_is_what_it_was_set_to_and_moves_no_other(
        before in any_species(),
        which in 0..3_usize,
        level in 0..7_usize,
    ) {
        let mut expected = Tweak::ALL.map(|tweak| tweak.level(&before));
        let is_there = expected[which] == level.min(4);
        expected[which] = level.min(4);
        let mut after = before.clone();
        Tweak::ALL[which].set(&mut after, level);
        prop_assert_eq!(Tweak::ALL.map(|tweak| tweak.level(&after)), expected);
        prop_assert_eq!(after == before, is_there);
    }

    #[test]
    fn a_mutation_switches_one_harmless_number(before in any_species(), seed in any::<u32>()) {
        let mut after = before.clone();
        mutate(&mut after, &mut rng(seed));
        let switches = |species: &Species| [
            (0..=8).map(|kin| species.rule.born(kin)).collect::<Vec<_>>(),
            (0..=8).map(|kin| species.rule.survives(kin)).collect(),
            (0..=8).map(|kin| species.bite.takes(kin)).collect(),
        ].concat();
        prop_assert_eq!(switches(&before).into_iter().zip(switches(&after)).filter(|(old, new)| old != new).count(), 1);
        prop_assert_eq!(&switches(&before)[..3], &switches(&after)[..3]);
        prop_assert_eq!(before.bite.takes(1), after.bite.takes(1));
        prop_assert!(before.bite == after.bite || !before.eats.is_empty());
    }
}

#[test]
fn life_comes_back_from_a_step_either_way() {
    for tweak in Tweak::ALL {
        for level in 1..=3 {
            let mut life = Species::new(1.into());
            tweak.set(&mut life, level);
            tweak.set(&mut life, 2);
            assert!(life.is_plain(), "{} {}: {life:?}", tweak.title(), tweak.words()[level]);
        }
    }
}

/// The cells that a creature holds at each level, summed over its first generations from patches of soup.
fn success_by_level(name: &str, tweak: Tweak, ground: &World) -> [u64; 5] {
    [0, 1, 2, 3, 4].map(|level| {
        let mut world = ground.clone();
        let id = find(name).unwrap().add_to(&mut world).unwrap();
        tweak.set(&mut world.species_mut()[usize::from(id)], level);
        let mut rng = rng(1);
        for _ in 0..12 {
            let point = (rng.random_range(20..124), rng.random_range(20..70));
            Brush::default().paint(&mut world, id, point, point, &mut rng);
        }
        (1..=12).map(|generations| advanced(&world, generations).grid().population_of(id)).sum()
    })
}

#[test]
fn each_step_up_shows_on_the_board() {
    let growers = ["Life", "Grass", "Hedge"].map(|name| [(name, Tweak::Spreads), (name, Tweak::Hardy)]);
    let eaters = ["Rabbit", "Boar", "Rot"].map(|name| [(name, Tweak::Hungry), (name, Tweak::Hardy)]);
    let mut unseen = Vec::new();
    for (cases, ground) in [(growers, board()), (eaters, meadow())] {
        for &(name, tweak) in cases.as_flattened() {
            let success = success_by_level(name, tweak, &ground);
            if !success.windows(2).all(|pair| pair[1] * 100 > pair[0] * 103) {
                unseen.push((name, tweak, success));
            }
        }
    }
    assert!(unseen.is_empty(), "{unseen:?}");
}
