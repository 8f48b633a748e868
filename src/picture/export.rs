//! PNG pictures and GIF animations of a world.

use std::io::{self, Write};

use super::{BOARD, Palette, Raster};
use crate::{
    engine::{Engine, Stop},
    world::{Edges, Progress, Rect, SpeciesId, World},
};

/// The longest side of an exported picture, in pixels.
pub const MAX_PICTURE_SIDE: u32 = 8192;
/// With no scale given, small worlds are enlarged up to this side and large ones reduced to the next.
const COMFORTABLE_SIDE: u32 = 640;
const LARGEST_DEFAULT_SIDE: u32 = 2048;

/// Which cells a picture shows, and how large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Framing {
    area: Rect,
    /// Cells to a pixel, or pixels to a cell; one of the two is 1.
    block: u32,
    pub scale: u32,
}

impl Framing {
    /// `scale` pixels to a cell, or fewer where the picture would be too large.
    pub fn new(area: Rect, scale: Option<u32>) -> Self {
        let longest = area.width().max(area.height());
        let (scale, most) = scale
            .map_or(((COMFORTABLE_SIDE / longest).min(16), LARGEST_DEFAULT_SIDE), |scale| (scale, MAX_PICTURE_SIDE));
        Self { area, block: Raster::block_to_fit(area, most, most), scale: scale.min(most / longest).max(1) }
    }

    pub fn size(self) -> (u32, u32) {
        (self.area.width().div_ceil(self.block) * self.scale, self.area.height().div_ceil(self.block) * self.scale)
    }

    /// Hands `put` each row of the picture, given what each block of cells looks like.
    fn enlarge<T: Copy>(self, blocks: &[T], empty: T, mut put: impl FnMut(&[T]) -> io::Result<()>) -> io::Result<()> {
        let width = self.size().0 as usize;
        let scale = self.scale as usize;
        // Large cells get a seam, so that they can be counted.
        let filled = scale - usize::from(scale >= 5);
        let mut line = vec![empty; width];
        let seam = vec![empty; width];
        for row in blocks.chunks(width / scale) {
            line.chunks_mut(scale).zip(row).for_each(|(pixels, &look)| pixels[..filled].fill(look));
            (0..scale).try_for_each(|y| put(if y < filled { &line } else { &seam }))?;
        }
        Ok(())
    }
}

pub fn write_png(out: impl Write, world: &World, framing: Framing) -> io::Result<()> {
    let (width, height) = framing.size();
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    let mut rows = writer.stream_writer()?;
    let colors: Vec<_> = Raster::new(world.grid(), framing.area, framing.block)
        .colors(&Palette::of(world.species()))
        .map(|color| color.0)
        .collect();
    framing.enlarge(&colors, BOARD.0, |row| rows.write_all(row.as_flattened()))?;
    rows.finish()?;
    Ok(writer.finish()?)
}

/// A looping GIF of a run.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    /// The run's length; its first and last generation are always shown.
    pub generations: u64,
    /// Generations from one frame to the next.
    pub every: u64,
    pub frames_per_second: f64,
    pub scale: Option<u32>,
}

impl Animation {
    /// Streams the frames, so that memory does not grow with their number. A run that meets a limit ends there,
    /// and that is returned.
    pub fn write(
        self,
        out: impl Write,
        world: &World,
        engine: &mut Engine,
        progress: &Progress,
    ) -> io::Result<Option<Stop>> {
        let mut area = world.frame();
        progress.begin(self.generations.saturating_mul(if world.edges == Edges::Open { 2 } else { 1 }));
        if world.edges == Edges::Open {
            // A first pass finds all the room that the pattern will need.
            self.for_each_frame(world, engine, progress, |world| {
                area = world.grid().bounds().map_or(area, |bounds| area.union(bounds));
                Ok(())
            })?;
        }
        let framing = Framing::new(area, self.scale);
        let palette = Palette::of(world.species());
        // Colour 0 is the board; each species follows in as many shades as there is room for.
        let shades = if framing.block == 1 { 1 } else { (255 / world.species().len()).min(8) };
        let shade = |index: usize| {
            BOARD.towards(palette.color((index / shades) as SpeciesId), (index % shades + 1) as f32 / shades as f32)
        };
        let table: Vec<u8> = std::iter::once(BOARD)
            .chain((0..world.species().len() * shades).map(shade))
            .flat_map(|color| color.0)
            .collect();
        let width = framing.size().0 as u16;
        let height = framing.size().1 as u16;
        let mut gif = gif::Encoder::new(out, width, height, &table).map_err(io::Error::other)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let mut pixels = Vec::new();
        let mut frames = 0.0;
        let stop = self.for_each_frame(world, engine, progress, |world| {
            let index = |(species, brightness): (u8, u8)| {
                (1 + usize::from(species) * shades + usize::from(brightness) * shades / 256) as u8
            };
            let blocks: Vec<u8> =
                Raster::new(world.grid(), area, framing.block).pixels().map(|pixel| pixel.map_or(0, index)).collect();
            pixels.clear();
            framing.enlarge(&blocks, 0, |row| pixels.write_all(row))?;
            // Delays are whole hundredths of a second; rounding their sum keeps the average rate right.
            let hundredths = |frames: f64| (frames * 100.0 / self.frames_per_second).round();
            let delay = (hundredths(frames + 1.0) - hundredths(frames)) as u16;
            frames += 1.0;
            gif.write_frame(&gif::Frame {
                width,
                height,
                delay,
                buffer: pixels.as_slice().into(),
                ..gif::Frame::default()
            })
            .map_err(io::Error::other)
        })?;
        gif.into_inner().map(|_| stop).map_err(io::Error::other)
    }

    fn for_each_frame(
        self,
        world: &World,
        engine: &mut Engine,
        progress: &Progress,
        mut show: impl FnMut(&World) -> io::Result<()>,
    ) -> io::Result<Option<Stop>> {
        let mut world = world.clone();
        let mut left = self.generations;
        let mut stop = None;
        loop {
            if progress.is_cancelled() {
                return Err(io::Error::other(Stop::Cancelled));
            }
            show(&world)?;
            if left == 0 || stop.is_some() {
                return Ok(stop);
            }
            let generations = self.every.clamp(1, left);
            stop = engine.advance_until(&mut world, generations, progress, None).err();
            left -= generations;
        }
    }
}
