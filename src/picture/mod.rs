//! Cells as colours and pixels, for the game, thumbnails, the terminal and exported pictures.

mod canvas;
mod crop;
mod export;
mod inks;
pub mod material;
mod palette;
mod portrait;
mod raster;
mod shot;

pub use canvas::Canvas;
pub use crop::Crop;
pub use export::{Animation, Framing, MAX_PICTURE_SIDE, write_png};
pub use material::Material;
pub use palette::{BOARD, Palette};
pub use raster::Raster;
pub use shot::{Finish, MAX_GLOWING_SCALE, Shot, Size};
