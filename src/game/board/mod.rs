//! The grid on screen: the camera, organisms as entities or as one picture, the ground, and what is drawn over them.

mod appetites;
pub mod art;
mod backdrop;
mod camera;
mod canvas;
mod cell_memory;
mod effects;
mod entity_limit;
mod flourishes;
pub mod forecast;
mod ground;
mod inspector;
mod looks;
pub mod organisms;
pub mod overlay;
mod picture;

pub use appetites::Appetites;
use bevy::prelude::*;
pub use entity_limit::EntityLimit;
pub use flourishes::Flourish;
pub use forecast::Forecaster;
pub use ground::shown as shown_ground;
pub use inspector::Inspector;
pub use looks::Looks;
pub use overlay::Overlay;

pub fn plugin(app: &mut App) {
    app.init_resource::<art::Art>().init_resource::<forecast::LastForecast>();
    app.add_plugins((looks::plugin, camera::plugin, entity_limit::plugin, organisms::plugin, effects::plugin));
    app.add_plugins((appetites::plugin, picture::plugin, ground::plugin, backdrop::plugin, inspector::plugin));
    app.add_plugins(flourishes::plugin);
}
