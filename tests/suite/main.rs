//! Every test that needs no display, in one program so that it links once.

mod engine;
mod reference;
mod support;
