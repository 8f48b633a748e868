//! Puzzles: place a few pieces so that the world meets some conditions.

mod attempt;
mod level;
mod stars;

pub use attempt::{Attempt, Misfit, Verdict};
pub use level::{Condition, Level, Piece, When, levels};
pub use stars::Stars;
