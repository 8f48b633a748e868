//! The part that a species plays in a food web, told from how it behaves.

use serde::{Deserialize, Serialize};

use super::namesake;
use crate::world::{Bite, Rule, Species, SpeciesId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Niche {
    Plant,
    Grazer,
    Predator,
    Fire,
    Mould,
    Crystal,
    Terrain,
    /// Wire, which is the only terrain that is food, and what runs along it.
    Circuit,
    Classic,
}

impl Niche {
    /// In the order of the panel.
    pub const ALL: [Self; 9] = [
        Self::Plant,
        Self::Grazer,
        Self::Predator,
        Self::Fire,
        Self::Mould,
        Self::Crystal,
        Self::Terrain,
        Self::Circuit,
        Self::Classic,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Plant => "Plants",
            Self::Grazer => "Grazers",
            Self::Predator => "Predators",
            Self::Fire => "Fires",
            Self::Mould => "Moulds",
            Self::Crystal => "Crystals",
            Self::Terrain => "Terrain",
            Self::Circuit => "Circuits",
            Self::Classic => "Classics",
        }
    }

    /// The niche of any species of any world. A link of a trail has that of its head.
    pub fn of(world: &World, id: SpeciesId) -> Self {
        let Some(species) = world.species().get(usize::from(id)) else { return Self::Classic };
        let may_be_link = species.rule == Rule::FLEETING && species.eats.is_empty();
        Self::of_head(world, if may_be_link { world.trails().owners()[usize::from(id)] } else { id })
    }

    /// [`Self::of`] a species that is part of no trail.
    pub(super) fn of_head(world: &World, id: SpeciesId) -> Self {
        let species = &world.species()[usize::from(id)];
        let is_eaten = || world.is_prey(id);
        match namesake(species) {
            Some(creature) => creature.niche,
            None if species.terrain && is_eaten() => Self::Circuit,
            None if species.terrain => Self::Terrain,
            None if world.prey_of(id).next().is_some() => Self::of_eater(world, id),
            None if species.bite != Bite::default() => Self::of_eater(world, id),
            None => Self::of_grower(species.rule, is_eaten),
        }
    }

    fn of_eater(world: &World, id: SpeciesId) -> Self {
        let species = &world.species()[usize::from(id)];
        let prey = || world.prey_of(id).map(|prey| &world.species()[usize::from(prey)]);
        let is_animal = |prey: &Species| {
            namesake(prey).map_or(!prey.eats.is_empty(), |one| matches!(one.niche, Self::Grazer | Self::Predator))
        };
        let is_fed = prey().next().is_some();
        if is_fed && prey().all(|prey| prey.terrain) {
            Self::Circuit
        } else if (3..=8).all(|kin| species.rule.survives(kin)) {
            Self::Mould
        } else if species.leaves.is_some() && !species.rule.has_births() {
            Self::Fire
        } else if prey().any(is_animal) || (!is_fed && species.bite.takes(1)) {
            Self::Predator
        } else {
            Self::Grazer
        }
    }

    fn of_grower(rule: Rule, is_eaten: impl Fn() -> bool) -> Self {
        let holds_its_ground = (5..=8).all(|kin| rule.survives(kin)) || (1..=4).all(|kin| rule.survives(kin));
        if !holds_its_ground {
            Self::Classic
        } else if is_eaten() || (rule.born(3) && !rule.born(1)) {
            Self::Plant
        } else {
            Self::Crystal
        }
    }

    /// What its members eat, unless more is known about them.
    pub(super) fn usual_food(self) -> &'static [Self] {
        match self {
            Self::Grazer | Self::Fire | Self::Mould => &[Self::Plant],
            Self::Predator => &[Self::Grazer],
            _ => &[],
        }
    }

    /// What its members make do with when their own food is absent, the nearest first.
    pub(super) fn stand_ins(self) -> &'static [Self] {
        match self {
            Self::Grazer => &[Self::Classic, Self::Mould, Self::Crystal],
            Self::Predator => &[Self::Classic, Self::Mould, Self::Plant, Self::Crystal],
            Self::Fire => &[Self::Mould, Self::Classic, Self::Grazer],
            Self::Mould => &[Self::Classic, Self::Crystal, Self::Grazer],
            _ => &[],
        }
    }
}
