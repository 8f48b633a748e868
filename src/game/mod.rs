//! The window: Bevy draws the organisms, egui the panels, and [`crate::play`] does the rest.

mod art;
mod effects;
pub mod grid;
mod launch;
pub mod organisms;
mod stage;
pub mod ui;
pub mod view;
mod window;

use bevy::{camera::CameraUpdateSystems, prelude::*};
use bevy_egui::EguiPostUpdateSet;
pub use launch::play;

/// What happens in a frame, in order. Before these, `FixedUpdate` advances the grid and the panels take the input.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// Entities come and go to match the grid.
    Sync,
    /// Sprites and the camera get their looks.
    Dress,
}

/// The game without its window, given a [`grid::Grid`] and a [`ui::Interface`].
pub fn plugin(app: &mut App) {
    // After the panels, so that an edit or a pan shows in the same frame as whatever egui draws over it.
    let frame = (Frame::Sync, Frame::Dress).chain().after(EguiPostUpdateSet::EndPass);
    app.configure_sets(PostUpdate, frame.before(TransformSystems::Propagate).before(CameraUpdateSystems));
    app.init_resource::<art::Art>().add_plugins((grid::plugin, organisms::plugin, effects::plugin, stage::plugin));
}
