//! Where one species has eaten another.

use crate::world::{Rect, SpeciesId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meal {
    pub at: (i32, i32),
    pub hunter: SpeciesId,
    pub prey: SpeciesId,
}

/// The cells of `area` that have gone from a species to one that eats it, between two states of one world.
pub fn between(before: &World, after: &World, area: Rect) -> Vec<Meal> {
    let diets: Vec<Vec<SpeciesId>> = after.species_ids().map(|id| after.prey_of(id).collect()).collect();
    let mut meals = Vec::new();
    if diets.iter().all(Vec::is_empty) {
        return meals;
    }
    after.grid().for_each(area, |x, y, hunter| {
        let diet = &diets[usize::from(hunter)];
        if !diet.is_empty()
            && let Some(prey) = before.grid().get(x, y).filter(|prey| diet.contains(prey))
        {
            meals.push(Meal { at: (x, y), hunter, prey });
        }
    });
    meals
}
