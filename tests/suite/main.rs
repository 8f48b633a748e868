//! Every test that needs no display, in one program so that it links once.

mod cli;
mod collections;
mod engine;
mod folder;
mod formats;
#[cfg(feature = "game")]
mod game;
mod reference;
mod sandbox;
mod support;
