//! Cells to pixels, at a cost that follows what is seen.

use fearless_simd::{Level, dispatch};

use super::{BOARD, Palette};
use crate::world::{
    CellGrid, Rect, Rgb, SpeciesId,
    tile::{Plane, SIDE, low_bits},
};

/// The most rows of one pixel that are counted; the others only show whether anything lives there.
const SAMPLED_ROWS: usize = 3;

#[derive(Clone, Copy, Default)]
struct Pixel {
    organisms: u32,
    /// The most that one plane added, and its species.
    largest: u16,
    species: SpeciesId,
}

impl Pixel {
    #[inline(always)]
    fn add(&mut self, species: SpeciesId, organisms: u32) {
        self.organisms += organisms;
        if organisms > self.largest.into() {
            self.largest = organisms as u16;
            self.species = species;
        }
    }
}

/// A picture of part of a grid, with a square block of cells to each pixel.
pub struct Raster {
    pub width: u32,
    pub height: u32,
    block: u32,
    /// Whether a tile goes to one pixel by its count, which spares reading its cells.
    takes_whole_tiles: bool,
    pixels: Vec<Pixel>,
}

impl Raster {
    /// The least block with which `area` fits in `width` × `height` pixels.
    pub fn block_to_fit(area: Rect, width: u32, height: u32) -> u32 {
        area.width().div_ceil(width.max(1)).max(area.height().div_ceil(height.max(1))).max(1)
    }

    /// A block of about this size that is far quicker to draw, if there is one and the area starts at a multiple of it.
    pub fn quick_block(block: u32) -> u32 {
        const TILE: u32 = SIDE as u32;
        match block {
            28..72 => TILE,
            72..96 => 2 * TILE,
            _ => block,
        }
    }

    pub fn new(grid: &CellGrid, area: Rect, block: u32) -> Self {
        let width = area.width().div_ceil(block);
        let height = area.height().div_ceil(block);
        let is_tiled = block == SIDE as u32 && [area.left, area.top].iter().all(|edge| edge % SIDE as i32 == 0);
        let takes_whole_tiles = is_tiled || block >= 2 * SIDE as u32;
        let pixels = vec![Pixel::default(); width as usize * height as usize];
        let mut raster = Self { width, height, block, takes_whole_tiles, pixels };
        // Dispatched for the sake of the instruction that counts bits.
        dispatch!(Level::new(), _ => for (place, planes) in grid.tiles_in(area) {
            for plane in planes {
                raster.add(plane, place, area);
            }
        });
        raster
    }

    #[inline(always)]
    fn add(&mut self, plane: &Plane, place: Rect, area: Rect) {
        let Some(seen) = place.overlap(area) else { return };
        let along = |cell: i32, start: i32| (cell.abs_diff(start) / self.block) as usize;
        let pixel_of = |x: i32, y: i32| along(y, area.top) * self.width as usize + along(x, area.left);
        if self.takes_whole_tiles {
            let at = pixel_of(i32::midpoint(seen.left, seen.right - 1), i32::midpoint(seen.top, seen.bottom - 1));
            return self.pixels[at].add(plane.species, plane.count.into());
        }
        let block = self.block as i32;
        let skipped = seen.left - place.left;
        let wanted = low_bits(seen.width());
        let first_width = block - (seen.left - area.left) % block;
        let mut y = seen.top;
        let mut row_start = pixel_of(seen.left, seen.top);
        let mut rows_in_pixel = block - (seen.top - area.top) % block;
        while y < seen.bottom {
            let rows =
                &plane.rows[(y - place.top) as usize..((y + rows_in_pixel).min(seen.bottom) - place.top) as usize];
            let every = rows.len().div_ceil(SAMPLED_ROWS);
            let samples: [u64; SAMPLED_ROWS] =
                std::array::from_fn(|n| rows.get(n * every).map_or(0, |bits| bits >> skipped));
            let mut living = rows.iter().fold(0, |all, bits| all | bits) >> skipped & wanted;
            let mut at = row_start;
            let mut end = first_width as u32;
            while living != 0 {
                if block == 1 {
                    at = row_start + living.trailing_zeros() as usize;
                    end = living.trailing_zeros() + 1;
                }
                let cells = living & low_bits(end);
                let sampled = samples.iter().map(|bits| (bits & cells).count_ones()).sum::<u32>() * every as u32;
                self.pixels[at].add(plane.species, sampled.max(cells.count_ones()));
                living ^= cells;
                at += 1;
                end += self.block;
            }
            y += rows_in_pixel;
            row_start += self.width as usize;
            rows_in_pixel = block;
        }
    }

    /// Each pixel in row order: its main species and a brightness from 1 to 255, where anything lives.
    /// A lone organism stays visible however many cells a pixel has.
    pub fn pixels(&self) -> impl Iterator<Item = Option<(SpeciesId, u8)>> {
        let full = if self.block == 1 { 1.0 } else { (self.block as f32).powi(2) * 0.45 };
        let brightness = move |organisms: u32| (70.0 + 185.0 * (organisms as f32 / full).sqrt()) as u8;
        self.pixels.iter().map(move |pixel| (pixel.organisms > 0).then(|| (pixel.species, brightness(pixel.organisms))))
    }

    /// Four bytes a pixel, with brightness as opacity.
    pub fn rgba(&self, palette: &Palette) -> Vec<u8> {
        let colors: [Rgb; 256] = std::array::from_fn(|id| palette.color(id as SpeciesId));
        let mut bytes = vec![0; 4 * self.pixels.len()];
        for (out, pixel) in bytes.as_chunks_mut().0.iter_mut().zip(self.pixels()) {
            if let Some((species, brightness)) = pixel {
                let [red, green, blue] = colors[usize::from(species)].0;
                *out = [red, green, blue, brightness];
            }
        }
        bytes
    }

    /// Each pixel's colour on the board.
    pub fn colors<'a>(&'a self, palette: &'a Palette) -> impl Iterator<Item = Rgb> + 'a {
        self.pixels().map(|pixel| {
            pixel.map_or(BOARD, |(species, brightness)| {
                BOARD.towards(palette.color(species), f32::from(brightness) / 255.0)
            })
        })
    }
}
