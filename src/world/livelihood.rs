//! Guessing each species' way of life from the food web, in order to sow it well.

use super::{Rule, Sowing, SpeciesId, World};

/// A species' place in its food web.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Livelihood {
    /// Neither eats nor is eaten.
    Loner,
    Plant,
    Grazer,
    Predator,
    /// Burns out as it eats.
    Fire,
    /// Needs no help to eat, so a few are plenty.
    Blaze,
    /// Eats and is eaten where there are no plants.
    Rival,
    /// A rival that is never born and never dies, so that bare ground would stay bare.
    Stalwart,
}

impl Livelihood {
    /// The share of the cells that its species have between them.
    pub fn cover(self) -> f64 {
        match self {
            Self::Loner => Sowing::USUAL_DENSITY,
            Self::Plant => 0.35,
            Self::Grazer => 0.12,
            Self::Predator | Self::Fire => 0.07,
            Self::Blaze => 0.001,
            Self::Rival => 0.45,
            Self::Stalwart => 1.0,
        }
    }
}

/// By species; `None` for those that are better not sown.
pub(super) fn livelihoods(world: &World) -> Vec<Option<Livelihood>> {
    let prey: Vec<Vec<usize>> = world.species_ids().map(|id| world.prey_of(id).map(usize::from).collect()).collect();
    let mut is_eaten = vec![false; prey.len()];
    prey.iter().flatten().for_each(|&id| is_eaten[id] = true);
    let mut is_remains = vec![false; prey.len()];
    for id in world.species_ids().filter_map(|id| world.remains_of(id)).map(usize::from) {
        is_remains[id] = prey[id].is_empty();
    }
    let is_born = |id: usize| world.species()[id].rule.has_births();
    // Growing over what others leave behind does not make an animal of a plant.
    let is_plant = |id: usize| is_eaten[id] && prey[id].iter().all(|&food| is_remains[food] && is_born(id));
    let has_plants = (0..prey.len()).any(is_plant);
    let has_wild_plants = (0..prey.len()).any(|id| is_plant(id) && !is_remains[id]);
    let mut livelihoods = vec![None; prey.len()];
    for id in world.living_species().into_iter().filter(|&id| !is_signal(world, id)).map(usize::from) {
        let species = &world.species()[id];
        let is_in_a_circle = is_eaten[id] && !has_plants;
        livelihoods[id] = match &prey[id][..] {
            _ if is_remains[id] && (has_wild_plants || !is_born(id)) => None,
            _ if is_plant(id) => Some(Livelihood::Plant),
            [] => Some(Livelihood::Loner),
            _ if is_in_a_circle && species.rule == Rule::LASTING => Some(Livelihood::Stalwart),
            _ if is_in_a_circle => Some(Livelihood::Rival),
            _ if species.bite.takes(1) => Some(Livelihood::Blaze),
            diet if !diet.iter().any(|&food| is_plant(food)) => Some(Livelihood::Predator),
            _ if !is_born(id) && species.leaves.is_some() => Some(Livelihood::Fire),
            _ => Some(Livelihood::Grazer),
        };
    }
    livelihoods
}

/// Whether a species only passes through terrain and gives it back, as a signal does in a wire.
pub(super) fn is_signal(world: &World, id: SpeciesId) -> bool {
    world
        .prey_of(id)
        .any(|prey| world.species()[usize::from(prey)].terrain && world.lasting_remains_of(id) == Some(prey))
}
