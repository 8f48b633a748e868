//! The shapes of food web that a surprise may have, and random species to fill them.

use rand::{Rng, RngExt};

use super::looks::{Guise, Looks};
use crate::{
    play::role::Role,
    world::{Bite, Layout, Rule},
};

/// Rules that fill the ground they are given.
const PLANTS: [&str; 9] = [
    "B35678/S45678",
    "B356/S345678",
    "B345678/S012345678",
    "B3/S012345678",
    "B34/S345678",
    "B3678/S235678",
    "B35/S2345678",
    "B3/S12345",
    "B357/S1345678",
];

/// An eater that survives with fewer than two kin litters the ground with specks.
const IN_COMPANY: u16 = 0x1fc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A plant and a grazer.
    Pasture,
    /// A plant, and a fire with a long trail.
    Wildfire,
    /// A plant, a grazer and a predator.
    Chain,
    /// A plant, a creeper that overgrows it, and a grazer.
    Thicket,
    /// A plant, a grazer, and a mould that the grazer leaves and the plant eats.
    Decay,
    /// Three to five masses, each eating the next.
    Circle,
    /// Three restless species, each eating the next.
    Storm,
    /// Sparks that need no food, with long trails, among a plant.
    Comets,
}

impl Shape {
    pub const ALL: [Self; 8] = [
        Self::Pasture,
        Self::Wildfire,
        Self::Chain,
        Self::Thicket,
        Self::Decay,
        Self::Circle,
        Self::Storm,
        Self::Comets,
    ];

    pub fn layout(self) -> Layout {
        if self == Self::Storm { Layout::Patches } else { Layout::Mixed }
    }

    pub fn any_web(self, looks: &Looks, rng: &mut impl Rng) -> Vec<Role> {
        let [dark, dim, middle, light, strong] = looks.colors();
        let role = |guise, at, color, rule, share| Role {
            name: looks.name(guise, at),
            color,
            rule,
            eats: Vec::new(),
            bite: Bite::default(),
            trail: 0,
            leaves: None,
            terrain: false,
            share,
        };
        let plant = role(Guise::Plant, 0, dark, any_plant(rng), 0.36);
        let grazer = feeding(role(Guise::Grazer, 1, light, any_eater(rng), 0.1), &[&plant], rng);
        match self {
            Self::Pasture => vec![plant, Role { trail: rng.random_range(0..3), ..grazer }],
            Self::Wildfire => {
                let fire = role(Guise::Spark, 1, strong, Rule::from_bits(0, sparse(rng) & IN_COMPANY), 0.06);
                let fire = feeding(Role { trail: rng.random_range(4..10), ..fire }, &[&plant], rng);
                vec![plant, fire]
            }
            Self::Chain => {
                let predator = feeding(role(Guise::Predator, 2, strong, any_eater(rng), 0.08), &[&grazer], rng);
                // Only one that can wait alone outlasts a famine.
                let predator = Role { rule: predator.rule.toggle_survival(0), ..predator };
                vec![plant, Role { share: 0.14, ..grazer }, predator]
            }
            Self::Thicket => {
                let rule = Rule::from_bits(0x1f0 << rng.random_range(0..3), 0x1f8 | rng.random::<u16>());
                let creeper = role(Guise::Plant, 2, dim, rule, 0.25);
                let creeper = Role { eats: vec![plant.name.clone()], bite: Bite::from_bits(0x1e8), ..creeper };
                let prey = [&creeper, &plant];
                let grazer = feeding(grazer, &prey[..rng.random_range(1..=2)], rng);
                vec![Role { share: 0.3, ..plant }, creeper, Role { trail: rng.random_range(0..5), ..grazer }]
            }
            Self::Decay => {
                let mould = role(Guise::Mould, 2, middle, Rule::from_bits(0, rng.random::<u16>() | 0x1f0), 0.0);
                let grazer = Role { leaves: Some(mould.name.clone()), ..grazer };
                vec![Role { eats: vec![mould.name.clone()], bite: any_wide_bite(rng), ..plant }, grazer, mould]
            }
            Self::Circle => {
                let count = rng.random_range(3..=5);
                let bite = Bite::from_bits(rng.random::<u16>() & 0x1f0 | [0x38, 0x1c, 0x0c][count - 3]);
                let colors = [dark, middle, dim, light, strong].into_iter().take(count).enumerate();
                let mass = |(at, color)| role(Guise::Mould, at, color, Rule::LASTING, 1.0 / count as f64);
                in_a_circle(colors.map(mass).collect(), bite)
            }
            Self::Storm => {
                let rule = Rule::from_bits(1 << 3 | sparse(rng) & 0x1f0, rng.random());
                let colors = [dark, middle, strong].into_iter().enumerate();
                in_a_circle(
                    colors.map(|(at, color)| role(Guise::Grazer, at, color, rule, 0.15)).collect(),
                    any_wide_bite(rng),
                )
            }
            Self::Comets => {
                let rule = Rule::from_bits(1 << 2 | sparse(rng) & 0x1f0, sparse(rng) & 0x1f8);
                let comet = Role { trail: rng.random_range(5..13), ..role(Guise::Spark, 1, light, rule, 0.05) };
                let comet = feeding(comet, &[&plant], rng);
                vec![plant, comet]
            }
        }
    }
}

/// About a quarter of the counts.
fn sparse(rng: &mut impl Rng) -> u16 {
    rng.random::<u16>() & rng.random::<u16>()
}

fn any_plant(rng: &mut impl Rng) -> Rule {
    PLANTS[rng.random_range(0..PLANTS.len())].parse().expect("the plants' rules are valid")
}

/// Few births or none, so that it depends on its prey.
fn any_eater(rng: &mut impl Rng) -> Rule {
    let birth = u16::from(rng.random::<bool>()) << 3 | sparse(rng) & 0x1e0;
    Rule::from_bits(birth, (sparse(rng) | sparse(rng)) & IN_COMPANY)
}

fn any_wide_bite(rng: &mut impl Rng) -> Bite {
    Bite::from_bits(0x1f8 | rng.random::<u16>() & 1 << 2)
}

fn feeding(hunter: Role, prey: &[&Role], rng: &mut impl Rng) -> Role {
    let bite = Bite::from_bits([0x04, 0x0c, 0x0c, 0x08, 0x14, 0x1f8][rng.random_range(0..6)]);
    Role { eats: prey.iter().map(|prey| prey.name.clone()).collect(), bite, ..hunter }
}

fn in_a_circle(roles: Vec<Role>, bite: Bite) -> Vec<Role> {
    let next = roles.iter().cycle().skip(1);
    roles.iter().zip(next).map(|(role, prey)| Role { eats: vec![prey.name.clone()], bite, ..role.clone() }).collect()
}
