//! The look and the building blocks of the panels. Nothing here knows a mode.

pub mod icons;
mod notices;
pub mod offscreen;
mod screen;
pub mod theme;
pub mod thumbnails;
pub mod widgets;

use bevy::prelude::*;
pub use notices::Notice;
pub use screen::Screen;

pub fn plugin(app: &mut App) {
    app.add_plugins((screen::plugin, notices::plugin));
}
