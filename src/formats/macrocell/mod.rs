//! Golly's macrocell format: a quadtree, one distinct square a line, each after its quarters.
//!
//! With one species the smallest square is a picture of 8 × 8 cells, like `.*$..*$***$`. With several it is 2 × 2, like
//! `1 0 2 2 1`: its level and four states. Larger squares are their level and the numbers of four lines, or 0 for none.

mod read;
mod write;

pub use read::read;
pub use write::write;

const PICTURE_LEVEL: u8 = 3;
/// Our first line goes on with the level of the last square, by which a file that is cut short is known.
const SIGNATURE: &str = "[M2] (Kindred) level ";
