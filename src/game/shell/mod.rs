//! What surrounds every mode: the top bar, the settings, the help, the file dialog, and shared controls.

pub mod controls;
pub mod file_dialog;
mod help;
pub mod scrubber;
mod settings;
mod top_bar;

use bevy::prelude::*;
pub use file_dialog::{Browse, Purpose, SaveTo};

pub fn plugin(app: &mut App) {
    app.add_plugins((top_bar::plugin, settings::plugin, help::plugin, file_dialog::plugin));
}
