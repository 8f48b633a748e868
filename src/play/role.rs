//! A short way to describe the species of a ready-made world, for the gallery and for surprises.

use serde::Deserialize;

use super::spelled;
use crate::world::{Bite, CellGrid, Label, Rgb, Rule, Species, World};

/// A species with its trail and its share of the ground. It names the others by their names.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Role {
    pub name: String,
    #[serde(with = "spelled")]
    pub color: Rgb,
    #[serde(with = "spelled")]
    pub rule: Rule,
    #[serde(default)]
    pub eats: Vec<String>,
    #[serde(default, with = "spelled")]
    pub bite: Bite,
    #[serde(default)]
    pub trail: usize,
    /// What is left once the trail has faded.
    #[serde(default)]
    pub leaves: Option<String>,
    #[serde(default)]
    pub terrain: bool,
    #[serde(default)]
    pub share: f64,
}

/// A world with no organisms yet, whose first species are `roles` in their order. The trails follow.
pub fn empty_world(roles: &[Role]) -> World {
    let label = |at: usize| Label::from(at as u32 + 1);
    let find = |name: &String| roles.iter().position(|role| role.name == *name).map(label);
    let species = |(at, role): (usize, &Role)| Species {
        name: Some(role.name.clone()),
        color: Some(role.color),
        rule: role.rule,
        eats: role.eats.iter().filter_map(find).collect(),
        bite: role.bite,
        leaves: role.leaves.as_ref().and_then(find),
        terrain: role.terrain,
        ..Species::new(label(at))
    };
    let mut world = World::of(CellGrid::new(1, 1), roles.iter().enumerate().map(species).collect());
    for (at, role) in roles.iter().enumerate().filter(|(_, role)| role.trail > 0) {
        world.set_trail(&label(at), role.trail, role.leaves.as_ref().and_then(find));
    }
    world
}
