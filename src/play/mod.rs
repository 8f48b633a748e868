//! Playing with worlds, in plain Rust with no window: editing, history, the sandbox, duels and puzzles.

mod assets;
pub mod cell_outcome;
pub mod duel;
pub mod edit;
pub mod field;
pub mod forecast;
pub mod gallery;
pub mod history;
pub mod job;
pub mod library;
pub mod pace;
pub mod puzzle;
mod role;
mod runner;
pub mod sandbox;
pub mod selection;
pub mod settling;
pub mod store;
pub mod surprise;
pub mod timeline;
