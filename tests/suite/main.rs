//! Every test that needs no display and no other program, in one binary so that it links once.

#[cfg(feature = "game")]
mod app;
mod cli;
mod collections;
mod duel;
mod ecology;
mod ecology_files;
mod engine;
mod folder;
mod formats;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "game")]
mod modes;
mod pictures;
mod puzzles;
mod reference;
mod sandbox;
#[cfg(target_os = "linux")]
mod saving;
#[cfg(feature = "web")]
mod server;
mod sowing;
mod store;
mod support;
mod tasks;
mod typed;
#[cfg(feature = "web")]
mod web;
mod worlds;
