//! A pattern made small enough for a tile, with a few lines about it.

use std::path::Path;

use crate::{
    formats::{self, ReadOptions, excerpt, grouped},
    picture::Raster,
    world::{CellGrid, Progress, Rect, World},
};

const WIDTH: u32 = 76;
const HEIGHT: u32 = 48;
/// The memory that a pattern may take only to be looked at.
const MAX_BYTES: u64 = 64 << 20;
const COMMENT_LINES: usize = 8;

#[derive(Clone, Debug)]
pub struct Preview {
    /// Each stands for a block of the pattern's.
    pub cells: CellGrid,
    pub description: String,
}

impl Preview {
    pub fn of(world: &World) -> Self {
        let bounds = world.grid().bounds().unwrap_or(Rect::new(0, 0, 1, 1));
        let raster = Raster::new(world.grid(), bounds, Raster::block_to_fit(bounds, WIDTH, HEIGHT));
        let mut cells = CellGrid::new(raster.width, raster.height);
        for ((x, y), _) in cells.area().points().zip(raster.pixels()).filter(|(_, pixel)| pixel.is_some()) {
            cells.set(x, y, Some(0));
        }
        let laws = match world.species() {
            [only] => only.rule.to_string(),
            all => format!("{} species", all.len()),
        };
        let population = grouped(world.grid().population());
        let facts = format!("{} × {}, {population} alive, {laws}", bounds.width(), bounds.height());
        let about = &world.about;
        let words = [&about.name, &about.author].into_iter().chain(&about.comments).filter(|line| !line.is_empty());
        let lines: Vec<_> =
            std::iter::once(facts).chain(words.take(COMMENT_LINES).map(|line| excerpt(line, 120))).collect();
        Self { cells, description: lines.join("\n") }
    }

    pub fn of_file(path: &Path, progress: &Progress) -> Result<Self, String> {
        let options = ReadOptions { max_bytes: MAX_BYTES, ..ReadOptions::default() };
        formats::open(path, &options, progress).map(|loaded| Self::of(&loaded.world)).map_err(|why| why.to_string())
    }
}
