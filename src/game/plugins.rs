//! All of the game that needs no real window.

use bevy::prelude::*;

use super::{
    board, duel, expedition, grid, input, messages, persistence, puzzles, sandbox, schedule, shell, sound, tempo, ui,
};

/// Needs a [`persistence::DataFolder`] and a [`sandbox::SandboxState`].
pub fn plugin(app: &mut App) {
    app.add_plugins((schedule::plugin, messages::plugin, tempo::plugin, grid::plugin, ui::plugin));
    app.add_plugins((persistence::plugin, input::plugin, board::plugin, shell::plugin, sound::plugin));
    // The modes, in the order of their tabs. The game opens on the first.
    app.add_plugins((sandbox::plugin, expedition::plugin, duel::plugin, puzzles::plugin));
}
