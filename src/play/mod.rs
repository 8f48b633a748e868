//! Playing with worlds, in plain Rust with no window: editing, history, the sandbox, duels and puzzles.

mod adoption;
mod assets;
pub mod bestiary;
pub mod cell_outcome;
pub mod duel;
pub mod edit;
pub mod expedition;
pub mod field;
pub mod forecast;
pub mod gallery;
pub mod history;
pub mod job;
pub mod library;
pub mod meals;
pub mod pace;
pub mod playback;
pub mod puzzle;
mod role;
pub mod runner;
pub mod sandbox;
pub mod selection;
pub mod settling;
mod spelled;
pub mod store;
pub mod surprise;
pub mod timeline;
pub mod tweaks;
