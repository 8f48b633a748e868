//! The field guide in the Lab: the census of the world on the board, and the player's collection.

mod guide;
mod panel;
mod row;
mod visit;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((guide::plugin, panel::plugin, visit::plugin));
}
