//! Ready-made species, from `assets/bestiary.toml` or kept by the player, which find their own place in a food web.

mod brush;
mod diet;
mod niche;
mod own;
mod preview;

use std::sync::LazyLock;

pub use brush::Brush;
pub use niche::Niche;
pub use own::OwnCreatures;
use serde::{Deserialize, Serialize};

use super::{assets::entries, spelled};
use crate::{
    picture::Palette,
    world::{Bite, CellGrid, Label, MAX_SPECIES, Rgb, Rule, Species, SpeciesId, World},
};

/// A species apart from any world. It knows the kinds of thing it eats, where a [`Species`] knows their labels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Creature {
    pub name: String,
    #[serde(default)]
    pub sentence: String,
    pub niche: Niche,
    #[serde(with = "spelled")]
    pub color: Rgb,
    #[serde(default)]
    pub brush: Brush,
    #[serde(with = "spelled")]
    pub rule: Rule,
    #[serde(default)]
    pub eats: Vec<Niche>,
    #[serde(default, with = "spelled")]
    pub bite: Bite,
    /// The generations that its trail takes to fade.
    #[serde(default)]
    pub trail: u8,
    /// The name of what it leaves after that. One from the bestiary comes along into a world that lacks it.
    #[serde(default)]
    pub leaves: Option<String>,
    #[serde(default)]
    pub terrain: bool,
    /// How its preview is painted, where one dab in its food would not do it justice.
    #[serde(default, skip_serializing)]
    scene: Vec<preview::Stroke>,
}

/// The built-in creatures, niche by niche.
pub fn creatures() -> &'static [Creature] {
    static ALL: LazyLock<Vec<Creature>> = LazyLock::new(|| entries(include_str!("../../../assets/bestiary.toml")));
    &ALL
}

pub fn find(name: &str) -> Option<&'static Creature> {
    creatures().iter().find(|creature| creature.name == name)
}

/// The built-in creature that a species is named after, as both "Fox" and "Fox 2" are.
fn namesake(species: &Species) -> Option<&'static Creature> {
    let name = species.name.as_deref()?.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end();
    find(name).filter(|creature| creature.terrain == species.terrain)
}

impl Creature {
    /// A species of `world` as it is now, fit to be added to another. An id that the world lacks gives plain Life.
    pub fn of(world: &World, id: SpeciesId) -> Self {
        let Some(species) = world.species().get(usize::from(id)) else {
            return Self::of(&World::new(CellGrid::new(1, 1), 1), 0);
        };
        let palette = Palette::of(world.species());
        let niche = Niche::of(world, id);
        let eats = diet::niches_eaten(world, id);
        Self {
            name: palette.name(id).into(),
            sentence: describe(species.rule, &eats),
            niche,
            color: palette.color(id),
            brush: namesake(species).map_or_else(|| Brush::suiting(species), |creature| creature.brush),
            rule: species.rule,
            eats,
            bite: species.bite,
            trail: world.trails().behind(id).len() as u8,
            leaves: world.lasting_remains_of(id).and_then(|remains| world.species()[usize::from(remains)].name.clone()),
            terrain: species.terrain,
            scene: Vec::new(),
        }
    }

    /// The species of `world` that has this creature's name.
    pub fn find_in(&self, world: &World) -> Option<SpeciesId> {
        world.find_named(&self.name)
    }

    /// Adds it to the food web of `world`, with no organisms, unless the world is full. Other ids may shift.
    ///
    /// In a world that is nearly full, its trail is cut short.
    pub fn add_to(&self, world: &mut World) -> Option<SpeciesId> {
        let remains = self.provide_remains(world);
        let is_blank = world.grid().population() == 0 && matches!(world.species(), [only] if only.is_plain());
        let id = if is_blank { 0 } else { world.add_species()? };
        let (name, color) = self.looks_in(world, id);
        let species = &mut world.species_mut()[usize::from(id)];
        species.name = Some(name);
        species.color = Some(color);
        species.rule = self.rule;
        species.bite = self.bite;
        species.terrain = self.terrain;
        let label = species.label.clone();
        diet::join_food_web(world, id, self);
        world.set_trail(&label, self.trail.into(), remains);
        world.find_species(&label)
    }

    /// The species that it would leave in `world`, which is added if it is built in and there is room for both.
    fn provide_remains(&self, world: &mut World) -> Option<Label> {
        let name = self.leaves.as_deref()?;
        let has_room = world.species().len() + 2 <= MAX_SPECIES;
        let id = world.find_named(name).or_else(|| find(name).filter(|_| has_room)?.add_to(world))?;
        Some(world.species()[usize::from(id)].label.clone())
    }

    /// A name and a colour for species `id` that no other in `world` has.
    fn looks_in(&self, world: &World, id: SpeciesId) -> (String, Rgb) {
        let palette = Palette::of(world.species());
        let others = || world.species_ids().filter(|&other| other != id);
        let name_of = |copy: u16| if copy == 1 { self.name.clone() } else { format!("{} {copy}", self.name) };
        let is_free = |name: &str| others().all(|other| palette.name(other) != name);
        let copy = (1..=256).find(|&copy| is_free(&name_of(copy))).unwrap_or(1);
        let mut colors = (copy..copy + 256).map(|copy| tinted(self.color, copy));
        let color = colors.find(|&color| others().all(|other| palette.color(other) != color));
        (name_of(copy), color.unwrap_or(self.color))
    }
}

/// The colour of a creature's `copy`, counted from 1. It shifts far enough to tell apart, and stays the same material.
fn tinted(color: Rgb, copy: u16) -> Rgb {
    const TINTS: [u32; 5] = [0x30_80ff, 0xff_40b0, 0xd0_d020, 0x20_e0d0, 0x90_40ff];
    let Some(turn) = usize::from(copy).checked_sub(2) else { return color };
    let round = (turn / TINTS.len()) as f32;
    color.towards(Rgb::hex(TINTS[turn % TINTS.len()]), 0.35 + (round * 0.191).fract() * 0.5)
}

fn describe(rule: Rule, eats: &[Niche]) -> String {
    let foods: Vec<_> = eats.iter().map(|niche| niche.title().to_lowercase()).collect();
    match &foods[..] {
        [] => format!("One of your own: {rule}."),
        [food] => format!("One of your own: {rule}, eats {food}."),
        [first, second] => format!("One of your own: {rule}, eats {first} and {second}."),
        _ => format!("One of your own: {rule}, eats many things."),
    }
}
