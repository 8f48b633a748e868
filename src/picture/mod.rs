//! Cells as colours and pixels, for the game, thumbnails, the terminal and exported pictures.

mod export;
mod palette;
mod raster;

pub use export::{Animation, Framing, MAX_PICTURE_SIDE, write_png};
pub use palette::{BOARD, Palette};
pub use raster::Raster;
