//! What each species has just done in view.

use super::voice::Voice;
use crate::{
    play::meals::Meal,
    world::{Rect, World},
};

/// A view with more living tiles than this is heard only around its middle, which bounds the cost on any world.
const MAX_TILES: usize = 256;
const MIDDLE_SIDE: u32 = 384;

#[derive(Clone, Debug)]
pub struct Activity {
    pub(super) generations: u64,
    /// Those that have a voice and births.
    pub(super) parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub species: usize,
    pub voice: Voice,
    pub births: u32,
    pub meals: u32,
    pub population: u64,
    /// Where its births are, from −1 at the left of the view to 1 at the right.
    pub pan: f32,
}

impl Activity {
    /// Between two states of one world, with the `voices` of its species. Nothing, unless time went forward and
    /// something was born.
    pub fn between(
        before: &World,
        after: &World,
        view: Rect,
        voices: &[Option<Voice>],
        meals: &[Meal],
    ) -> Option<Self> {
        let generations = after.generation.checked_sub(before.generation).filter(|&elapsed| elapsed > 0)?;
        let grid = after.grid();
        let view = view.overlap(grid.area())?;
        let is_crowded = grid.tiles_in(view).nth(MAX_TILES).is_some();
        let area = if is_crowded { view.resized(MIDDLE_SIDE, MIDDLE_SIDE).overlap(view)? } else { view };
        let silent = |(species, voice): (usize, &Option<Voice>)| {
            let population = grid.population_of(species as u8);
            voice.map(|voice| Part { species, voice, births: 0, meals: 0, population, pan: 0.0 })
        };
        let mut parts: Vec<_> = voices.iter().enumerate().map(silent).collect();
        for (place, planes) in grid.tiles_in(area) {
            let earlier = before.grid().tiles_in(place).next().map_or(&[][..], |(_, planes)| planes);
            let across = (place.left - view.left) as f32 + place.width() as f32 / 2.0;
            let pan = (2.0 * across / view.width() as f32 - 1.0).clamp(-1.0, 1.0);
            for plane in planes {
                let Some(Some(part)) = parts.get_mut(usize::from(plane.species)) else { continue };
                let births = match earlier.iter().find(|old| old.species == plane.species) {
                    Some(old) => plane.rows.iter().zip(&old.rows).map(|(new, old)| (new & !old).count_ones()).sum(),
                    None => u32::from(plane.count),
                };
                part.births += births;
                part.pan += (pan - part.pan) * births as f32 / part.births.max(1) as f32;
            }
        }
        let is_kill = |meal: &&Meal| after.species().get(usize::from(meal.prey)).is_some_and(|prey| !prey.terrain);
        for meal in meals.iter().filter(is_kill) {
            if let Some(Some(part)) = parts.get_mut(usize::from(meal.hunter)) {
                part.meals += u32::from(part.voice.bites);
            }
        }
        let parts: Vec<_> = parts.into_iter().flatten().filter(|part| part.births > 0).collect();
        (!parts.is_empty()).then_some(Self { generations, parts })
    }
}
