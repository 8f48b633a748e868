//! The eating in view, for sparks and for the food web's arrows.

use std::collections::HashMap;

use bevy::prelude::*;

use super::organisms::{Mirror, Turnover};
use crate::{
    game::{grid::Grid, schedule::Step, view::View},
    play::meals::{self, Meal},
    world::{Rect, SpeciesId},
};

/// Meals are looked for this many cells from the middle of the view, which bounds the cost on any world.
const REACH: u32 = 128;
/// The weight of the latest change in a rate.
const RESPONSE: f32 = 0.2;
/// The share of the cells that a species can be seen to eat at once, at its most ravenous.
const FEAST: f32 = 0.03;

#[derive(Resource, Default)]
pub struct Appetites {
    /// Those of the last change of the grid.
    pub meals: Vec<Meal>,
    /// By hunter and prey, as a share of the cells.
    rates: HashMap<(SpeciesId, SpeciesId), f32>,
}

impl Appetites {
    /// How much has been eaten lately, from 0 to 1.
    pub fn of(&self, hunter: SpeciesId, prey: SpeciesId) -> f32 {
        self.rates.get(&(hunter, prey)).map_or(0.0, |rate| (rate / FEAST).sqrt().min(1.0))
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Appetites>();
    app.add_systems(Update, watch.in_set(Step::Sync).after(Mirror).run_if(resource_changed::<Turnover>));
}

pub fn watch(mut appetites: ResMut<Appetites>, turnover: Res<Turnover>, grid: Res<Grid>, view: Res<View>) {
    let Appetites { meals, rates } = &mut *appetites;
    meals.clear();
    let Some(before) = &turnover.before else { return rates.clear() };
    let around = Rect::new(view.centre.0 as i32, view.centre.1 as i32, 1, 1).grown(REACH);
    let Some(area) = around.overlap(before.grid().area()).filter(|_| turnover.elapsed > Some(0)) else { return };
    *meals = meals::between(before, grid.world(), area);
    rates.values_mut().for_each(|rate| *rate *= 1.0 - RESPONSE);
    for meal in meals {
        *rates.entry((meal.hunter, meal.prey)).or_default() += RESPONSE / area.cells() as f32;
    }
}
