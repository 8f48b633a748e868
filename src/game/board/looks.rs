//! How each species looks at each age, for sprites and the picture alike.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::{
    game::{grid::Grid, persistence::Preferences, schedule::Step, ui::theme},
    picture::{BOARD, Palette},
    world::{Rgb, SpeciesId},
};

/// Looks follow the changes of generation that an organism has been on screen for, so they suit any speed. After
/// these many it has its species' own colour, and has settled.
pub const GROWN: u8 = 3;
pub const SETTLED: u8 = 24;
/// A death leaves a ghost that starts this opaque and lasts this many seconds.
pub const GHOST_OPACITY: f32 = 0.22;
pub const GHOST_SECONDS: f32 = 0.32;

#[derive(Resource, Default, PartialEq, Deref)]
pub struct Looks {
    #[deref]
    palette: Palette,
    /// Plain squares, with no glow, ghosts or sparks.
    pub is_flat: bool,
}

impl Looks {
    pub fn ui_color(&self, species: SpeciesId) -> Color32 {
        theme::color(self.color(species))
    }

    /// Newborns are bright, and the old settle towards the board.
    pub fn tint(&self, species: SpeciesId, sightings: u8) -> Rgb {
        let color = self.color(species);
        match sightings.checked_sub(GROWN) {
            _ if self.is_flat => color,
            None => color.towards(Rgb([255; 3]), [0.32, 0.14, 0.05][usize::from(sightings)]),
            Some(settling) => color.towards(BOARD, 0.3 * f32::from(settling) / f32::from(SETTLED - GROWN)),
        }
    }
}

pub fn plugin(app: &mut App) {
    let has_changed = resource_changed::<Grid>.or_else(resource_changed::<Preferences>);
    app.init_resource::<Looks>().add_systems(Update, follow_species.in_set(Step::React).run_if(has_changed));
}

fn follow_species(grid: Res<Grid>, preferences: Res<Preferences>, mut looks: ResMut<Looks>) {
    looks.set_if_neq(Looks { palette: Palette::of(grid.world().species()), is_flat: preferences.flat });
}
