//! The text grid: a character a cell, drawn or numeric.

mod read;
mod rows;
mod write;

pub use read::read;
pub use write::{write, write_rows};
