//! A picture in memory.

use std::io::{self, Write};

use super::export::png_writer;
use crate::world::Rgb;

pub struct Canvas {
    pub width: usize,
    pub height: usize,
    /// In row order.
    pub pixels: Vec<[u8; 3]>,
}

impl Canvas {
    pub fn new(width: usize, height: usize, color: Rgb) -> Self {
        Self { width, height, pixels: vec![color.0; width * height] }
    }

    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut writer = png_writer(out, (self.width as u32, self.height as u32))?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }

    /// The same with no side longer than `side`, by the mean light of square blocks, in which a speck still shows.
    pub fn reduced_to(&self, side: usize) -> Self {
        let block = self.width.max(self.height).div_ceil(side.max(1)).max(1);
        let width = self.width.div_ceil(block);
        let mean = |rows: &[[u8; 3]], x: usize| {
            let columns = x * block..((x + 1) * block).min(self.width);
            let pixels = || rows.chunks(self.width).flat_map(|row| &row[columns.clone()]);
            let count = rows.len() / self.width * columns.len();
            [0, 1, 2].map(|channel| {
                (pixels().map(|pixel| usize::from(pixel[channel]).pow(2)).sum::<usize>() / count).isqrt() as u8
            })
        };
        let rows = self.pixels.chunks(self.width * block);
        let pixels = rows.flat_map(|rows| (0..width).map(move |x| mean(rows, x))).collect();
        Self { width, height: self.height.div_ceil(block), pixels }
    }
}
