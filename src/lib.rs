//! Kindred: the game of Life with several species. Each module imports only from those listed above it.

pub mod signals;

pub mod world;

pub mod engine;

pub mod formats;

pub mod picture;

pub mod play;

pub mod sound;

#[cfg(feature = "game")]
pub mod game;

#[cfg(feature = "web")]
pub mod web;

pub mod cli;
