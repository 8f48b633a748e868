//! Who eats a newcomer and whom it eats, worked out so that the order of arrival makes no difference.

use std::collections::BTreeSet;

use super::{Creature, Niche, namesake};
use crate::world::{Label, SpeciesId, World};

/// A species that could be eaten.
struct Food {
    id: SpeciesId,
    label: Label,
    niche: Niche,
}

struct Diet {
    usual: Vec<Niche>,
    stand_ins: &'static [Niche],
}

impl Diet {
    fn of_creature(creature: &Creature) -> Self {
        let stand_ins = if creature.eats.is_empty() { &[] } else { creature.niche.stand_ins() };
        Self { usual: creature.eats.clone(), stand_ins }
    }

    /// One that the bestiary does not know eats what its niche does, and more of what it eats already.
    fn of_species(world: &World, id: SpeciesId, foods: &[Food]) -> Self {
        let species = &world.species()[usize::from(id)];
        if let Some(creature) = namesake(species) {
            return Self::of_creature(creature);
        }
        let niche = Niche::of_head(world, id);
        let eaten = foods.iter().filter(|food| species.eats.contains(&food.label)).map(|food| food.niche);
        let usual = eaten.filter(|eaten| !niche.stand_ins().contains(eaten)).chain(niche.usual_food().iter().copied());
        Self { usual: usual.collect(), stand_ins: niche.stand_ins() }
    }

    /// All of its usual food among `foods`, or else all of the nearest stand-in.
    fn choose<'a>(&self, foods: impl Iterator<Item = &'a Food> + Clone) -> BTreeSet<Label> {
        let courses = std::iter::once(&self.usual[..]).chain(self.stand_ins.chunks(1));
        let serve = |niches: &[Niche]| -> BTreeSet<Label> {
            foods.clone().filter(|food| niches.contains(&food.niche)).map(|food| food.label.clone()).collect()
        };
        courses.map(serve).find(|prey| !prey.is_empty()).unwrap_or_default()
    }
}

/// Stone, sparks and trails are food for nothing.
fn foods(world: &World, niche_of: impl Fn(SpeciesId) -> Niche) -> Vec<Food> {
    let food = |id: SpeciesId| {
        let species = &world.species()[usize::from(id)];
        let niche = niche_of(id);
        let is_edible = niche != Niche::Terrain && species.terrain == (niche == Niche::Circuit);
        is_edible.then(|| Food { id, label: species.label.clone(), niche })
    };
    world.trails().heads().into_iter().filter_map(food).collect()
}

/// Gives `newcomer`, which is a `creature`, its prey and its hunters.
pub fn join_food_web(world: &mut World, newcomer: SpeciesId, creature: &Creature) {
    let foods = foods(world, |id| if id == newcomer { creature.niche } else { Niche::of_head(world, id) });
    let label = world.species()[usize::from(newcomer)].label.clone();
    let residents = world.trails().heads().into_iter().filter(|&id| id != newcomer);
    let diets: Vec<_> = residents.map(|id| (id, Diet::of_species(world, id, &foods))).collect();
    for (id, diet) in diets {
        let others = foods.iter().filter(|food| food.id != id);
        let before = diet.choose(others.clone().filter(|food| food.id != newcomer));
        let after = diet.choose(others);
        let eats = &mut world.species_mut()[usize::from(id)].eats;
        if *eats == before {
            // This gives up a stand-in for the real thing.
            *eats = after;
        } else if after.contains(&label) && diet.usual.contains(&creature.niche) {
            // Someone chose this diet, so it is only added to.
            eats.insert(label.clone());
        }
    }
    let prey = Diet::of_creature(creature).choose(foods.iter().filter(|food| food.id != newcomer));
    world.species_mut()[usize::from(newcomer)].eats = prey;
}

/// The niches that a species feeds on. One that has no prey at the moment keeps the taste of its kind.
pub fn niches_eaten(world: &World, id: SpeciesId) -> Vec<Niche> {
    let Some(species) = world.species().get(usize::from(id)) else { return Vec::new() };
    let foods = foods(world, |id| Niche::of_head(world, id));
    let is_eaten = |niche: &Niche| foods.iter().any(|food| food.niche == *niche && species.eats.contains(&food.label));
    let diet = Diet::of_species(world, id, &foods);
    if species.eats == diet.choose(foods.iter().filter(|food| food.id != id)) && !diet.usual.iter().any(is_eaten) {
        return diet.usual;
    }
    Niche::ALL.into_iter().filter(is_eaten).collect()
}
