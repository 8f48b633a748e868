//! How each species looks at each age, for sprites and the picture alike.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::{
    game::{grid::Grid, persistence::Preferences, schedule::Step, ui::theme},
    picture::{Material, Palette},
    play::materials,
    world::{Rgb, Species, SpeciesId},
};

/// A death leaves a ghost that starts this opaque and lasts this many seconds.
pub const GHOST_OPACITY: f32 = 0.22;
pub const GHOST_SECONDS: f32 = 0.32;

#[derive(Resource, Default, Deref)]
pub struct Looks {
    #[deref]
    palette: Palette,
    materials: Vec<Material>,
    /// Plain squares, with no glow, ghosts or sparks.
    pub is_flat: bool,
}

impl Looks {
    /// The names and colours of species that need not be on the board.
    pub fn plain(species: &[Species]) -> Self {
        Self { palette: Palette::of(species), ..Self::default() }
    }

    pub fn ui_color(&self, species: SpeciesId) -> Color32 {
        theme::color(self.color(species))
    }

    /// For thin lines, in which the colour of a dark mass would be lost.
    pub fn line_color(&self, species: SpeciesId) -> Color32 {
        let color = self.ui_color(species);
        color.lerp_to_gamma(Color32::WHITE, (0.45 - color.intensity()).max(0.0))
    }

    /// In the flat look, all are of one material.
    pub fn material(&self, species: SpeciesId) -> Material {
        self.materials.get(usize::from(species)).copied().filter(|_| !self.is_flat).unwrap_or_default()
    }

    pub fn is_growth(&self, species: SpeciesId) -> bool {
        self.materials.get(usize::from(species)) == Some(&Material::Growth)
    }

    pub fn tint(&self, species: SpeciesId, sightings: u8) -> Rgb {
        let color = self.color(species);
        if self.is_flat { color } else { self.material(species).tint(color, sightings) }
    }
}

pub fn plugin(app: &mut App) {
    let has_changed = resource_changed::<Grid>.or_else(resource_changed::<Preferences>);
    app.init_resource::<Looks>().add_systems(Update, follow_species.in_set(Step::React).run_if(has_changed));
}

fn follow_species(
    grid: Res<Grid>,
    preferences: Res<Preferences>,
    mut looks: ResMut<Looks>,
    mut known: Local<Vec<Species>>,
) {
    let world = grid.world();
    if *known != world.species() || looks.is_flat != preferences.flat {
        *known = world.species().to_vec();
        *looks = Looks { palette: Palette::of(&known), materials: materials::of(world), is_flat: preferences.flat };
    }
}
