//! The window, as Bevy plugins. Each module imports only from those listed above it, and no mode from another.

pub mod messages;
pub mod mode;
pub mod schedule;
pub mod tempo;
pub mod view;

pub mod grid;

pub mod ui;

pub mod persistence;

pub mod input;

pub mod board;

pub mod shell;
pub mod sound;

pub mod duel;
pub mod expedition;
pub mod puzzles;
pub mod sandbox;

mod plugins;
pub mod probe;
mod window;

mod launch;

pub use launch::play;
pub use plugins::plugin;
