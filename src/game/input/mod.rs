//! Keys and the pointer, turned into messages.

mod actions;
pub mod keys;
mod pointer;

pub use actions::{Action, Arrows};
use bevy::prelude::*;
pub use pointer::{Gesture, Pointer, ViewMove};

pub fn plugin(app: &mut App) {
    keys::add::<Action>(app);
    app.init_resource::<Arrows>().init_resource::<keys::Enter>().add_plugins(pointer::plugin);
}
