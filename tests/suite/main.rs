//! Every test that needs no display and no other program, in one binary so that it links once.

#[cfg(feature = "game")]
mod app;
mod bestiary;
mod bestiary_runs;
#[cfg(feature = "game")]
mod building;
mod census;
mod chronicle;
mod cli;
mod collections;
#[cfg(feature = "game")]
mod controls;
mod duel;
mod ecology;
mod ecology_files;
mod engine;
mod expedition;
#[cfg(feature = "game")]
mod expedition_game;
#[cfg(feature = "game")]
mod far_out;
#[cfg(feature = "game")]
mod feedback;
#[cfg(feature = "game")]
mod field_guide;
mod fights;
mod folder;
#[cfg(feature = "game")]
mod food_webs;
mod formats;
#[cfg(feature = "game")]
mod game;
#[cfg(feature = "game")]
mod graph_game;
mod kit;
mod leaps;
mod listening;
mod loops;
mod macrocell;
#[cfg(feature = "game")]
mod modes;
mod own_creatures;
mod pictures;
mod plane;
mod puzzles;
mod reference;
mod sandbox;
#[cfg(target_os = "linux")]
mod saving;
#[cfg(feature = "web")]
mod server;
mod shots;
mod sound;
mod sowing;
#[cfg(feature = "game")]
mod speaker;
mod store;
mod support;
mod tasks;
mod trails;
mod trials;
#[cfg(feature = "game")]
mod trials_game;
mod tweaks;
mod typed;
#[cfg(feature = "web")]
mod web;
mod worlds;
