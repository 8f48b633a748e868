//! Every test that needs no display, in one program so that it links once.

mod cli;
mod engine;
mod folder;
mod formats;
mod reference;
mod support;
