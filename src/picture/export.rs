//! PNG pictures and GIF animations of a world.

use std::io::{self, Write};

use super::{BOARD, Crop, Palette, Raster};
use crate::{
    engine::{Engine, Stop},
    world::{Progress, Rect, SpeciesId, World},
};

/// The longest side of an exported picture, in pixels.
pub const MAX_PICTURE_SIDE: u32 = 8192;
/// With no scale given, small worlds are enlarged up to this side and large ones reduced to the next.
const COMFORTABLE_SIDE: u32 = 640;
const LARGEST_DEFAULT_SIDE: u32 = 2048;

/// Which cells a picture shows, and how large.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Framing {
    pub(super) area: Rect,
    /// Each square of `block` cells a side is `scale` pixels a side.
    pub(super) block: u32,
    pub scale: u32,
}

impl Framing {
    /// `scale` pixels to a cell, or fewer where the picture would be too large.
    pub fn new(area: Rect, scale: Option<u32>) -> Self {
        let longest = area.longer_side();
        let (scale, most) = scale
            .map_or(((COMFORTABLE_SIDE / longest).min(16), LARGEST_DEFAULT_SIDE), |scale| (scale, MAX_PICTURE_SIDE));
        Self { area, block: Raster::block_to_fit(area, most, most), scale: scale.min(most / longest).max(1) }
    }

    /// About `side` pixels long. Nothing is drawn smaller than two pixels, so that a lone glider shows.
    pub fn about(area: Rect, side: u32) -> Self {
        let scale = f64::from(side.clamp(2, MAX_PICTURE_SIDE / 2)) / f64::from(area.longer_side());
        Self { area, block: ((2.0 / scale).round() as u32).max(1), scale: (scale.round() as u32).clamp(2, 96) }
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

pub(super) fn png_writer<W: Write>(out: W, (width, height): (u32, u32)) -> io::Result<png::Writer<W>> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    Ok(encoder.write_header()?)
}

pub fn write_png(out: impl Write, world: &World, framing: Framing) -> io::Result<()> {
    let mut writer = png_writer(out, framing.size())?;
    let mut rows = writer.stream_writer()?;
    let colors: Vec<_> = Raster::new(world.grid(), framing.area, framing.block)
        .colors(&Palette::of(world.species()))
        .map(|color| color.0)
        .collect();
    framing.enlarge(&colors, BOARD.0, |row| rows.write_all(row.as_flattened()))?;
    rows.finish()?;
    Ok(writer.finish()?)
}

/// A looping GIF that is being written.
pub(super) struct Gif<W: Write> {
    encoder: gif::Encoder<W>,
    width: u16,
    height: u16,
    frames: f64,
    frames_per_second: f64,
}

impl<W: Write> Gif<W> {
    pub fn begin(out: W, size: (u32, u32), table: &[u8], frames_per_second: f64) -> io::Result<Self> {
        let width = size.0 as u16;
        let height = size.1 as u16;
        let mut encoder = gif::Encoder::new(out, width, height, table).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, width, height, frames: 0.0, frames_per_second })
    }

    /// The last frame shows through pixels that are `transparent`.
    pub fn add(&mut self, pixels: &[u8], transparent: Option<u8>) -> io::Result<()> {
        let Self { width, height, .. } = *self;
        // Delays are whole hundredths of a second; rounding their sum keeps the average rate right.
        let hundredths = |frames: f64| (frames * 100.0 / self.frames_per_second).round();
        let delay = (hundredths(self.frames + 1.0) - hundredths(self.frames)) as u16;
        self.frames += 1.0;
        let frame = gif::Frame { width, height, delay, transparent, buffer: pixels.into(), ..gif::Frame::default() };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}

/// A looping GIF of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    /// The run's length; its first and last generation are always shown.
    pub generations: u64,
    /// Generations from one frame to the next.
    pub every: u64,
    pub frames_per_second: f64,
}

impl Animation {
    /// Streams the frames, so that memory does not grow with their number. A run that meets a limit ends there,
    /// and that is returned.
    pub fn write(
        self,
        out: impl Write,
        world: &World,
        crop: Crop,
        scale: Option<u32>,
        engine: &mut Engine,
        progress: &Progress,
    ) -> io::Result<Option<Stop>> {
        let area = self.room(crop, world, engine, progress)?;
        progress.begin(self.generations);
        let framing = Framing::new(area, scale);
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
        let mut gif = Gif::begin(out, framing.size(), &table, self.frames_per_second)?;
        let mut pixels = Vec::new();
        let stop = self.for_each_frame(world, engine, progress, |world| {
            let index = |(species, brightness): (u8, u8)| {
                (1 + usize::from(species) * shades + usize::from(brightness) * shades / 256) as u8
            };
            let blocks: Vec<u8> =
                Raster::new(world.grid(), area, framing.block).pixels().map(|pixel| pixel.map_or(0, index)).collect();
            pixels.clear();
            framing.enlarge(&blocks, 0, |row| pixels.write_all(row))?;
            gif.add(&pixels, None)
        })?;
        gif.finish().map(|()| stop)
    }

    /// All the room that `crop` needs during the run, which may take a first pass to find.
    pub(super) fn room(self, crop: Crop, world: &World, engine: &mut Engine, progress: &Progress) -> io::Result<Rect> {
        let mut area = crop.of(world).unwrap_or(world.frame());
        if !crop.is_fixed(world) {
            progress.begin(self.generations);
            self.for_each_frame(world, engine, progress, |world| {
                area = crop.of(world).map_or(area, |needed| area.union(needed));
                Ok(())
            })?;
        }
        Ok(area)
    }

    pub(super) fn for_each_frame(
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
