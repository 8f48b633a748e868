//! What only a real window needs.

mod clipboard;
mod desktop;
mod fonts;
mod frame_rate;
mod modifiers;
mod size;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        clipboard::plugin,
        desktop::plugin,
        fonts::plugin,
        frame_rate::plugin,
        modifiers::plugin,
        size::plugin,
    ));
}
