//! What only a real window needs.

mod desktop;
mod frame_rate;
mod modifiers;
mod size;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((desktop::plugin, frame_rate::plugin, modifiers::plugin, size::plugin));
}
