//! `kindred render`

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::value_parser;

use super::{
    bad_usage,
    input::Input,
    meter::{JOB, catch_interrupts, with_bar},
    say,
};
use crate::{
    formats::{Replacement, grouped},
    picture::{Animation, Crop, Framing, MAX_GLOWING_SCALE, MAX_PICTURE_SIDE, Shot, Size, write_png},
    play::materials,
};

/// A file's usual 4,000,000 iterations would fill a disk.
const MAX_FRAMES: u64 = 100_000;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Look {
    /// Plain squares
    Flat,
    /// As on the game's board: glow, bright newborns and materials
    Game,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    /// All of a finite world, and all the life of an open one
    World,
    /// Where most of the life is, without the few that have flown far
    Core,
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kindred render gun.rle -o gun.gif --iterations 300 --every 2 --fps 25 --scale 4")]
pub struct Render {
    /// A .png of the last generation, or a .gif of all of them
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Pixels to a cell, as far as 8,192 pixels a side allow [default: to fit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_PICTURE_SIDE)))]
    scale: Option<u32>,
    /// How cells are drawn
    #[arg(long, value_enum, default_value_t = Look::Flat)]
    look: Look,
    /// The part to show
    #[arg(long, value_enum, default_value_t = Part::World)]
    crop: Part,
    /// Generations from one frame to the next
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(1..))]
    every: u64,
    /// Frames a second, up to 50
    #[arg(long, value_name = "N", default_value_t = 20.0, value_parser = frame_rate)]
    fps: f64,
    #[command(flatten)]
    input: Input,
}

/// Viewers slow down a GIF that asks for more than 50.
fn frame_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| (0.1..=50.0).contains(rate)).ok_or("expected a number from 0.1 to 50")
}

impl Render {
    pub fn execute(self) -> Result<()> {
        let is_animated = match self.output.extension().map(std::ffi::OsStr::to_ascii_lowercase) {
            Some(extension) if extension == "gif" => true,
            Some(extension) if extension == "png" => false,
            _ => bad_usage("the output must end in .png or .gif"),
        };
        let failure = || format!("cannot write {}", self.output.display());
        Replacement::check(&self.output).with_context(failure)?;
        let loaded = self.input.load()?;
        self.input.report_seed(&loaded);
        let mut world = loaded.world;
        let mut engine = self.input.engine();
        let quiet = self.input.quiet;
        let generations = world.iterations;
        if is_animated && generations.div_ceil(self.every) >= MAX_FRAMES {
            bail!(
                "{} generations make more than the limit of 100,000 frames; give fewer with \
                 --iterations, or skip some with --every",
                grouped(generations)
            );
        }
        catch_interrupts();
        let mut stop = None;
        let mut earlier = None;
        if !is_animated {
            JOB.begin(generations);
            // The game's look shows ages, which are known from the last few generations.
            let last = if self.look == Look::Game { generations.min(Shot::MEMORY) } else { 0 };
            let run = || {
                engine.advance_until(&mut world, generations - last, &JOB, None)?;
                earlier = (last > 0).then(|| world.clone());
                engine.advance_until(&mut world, last, &JOB, None)
            };
            stop = with_bar("running", quiet, run).err();
        }
        let crop = match self.crop {
            Part::World => Crop::World,
            Part::Core => Crop::Core,
        };
        let area = crop.of(&world).unwrap_or(world.frame());
        let framing = Framing::new(area, self.scale);
        if !quiet && self.look == Look::Game && self.scale > Some(MAX_GLOWING_SCALE) {
            say("warning: the game's look has at most 128 pixels to a cell");
        } else if !quiet && self.scale.is_some_and(|scale| framing.size().0 < scale.saturating_mul(area.width())) {
            say("warning: scaled down to the limit of 8,192 pixels a side");
        }
        let run = Animation { generations, every: self.every, frames_per_second: self.fps };
        let materials = materials::of(&world);
        let shot = Shot { world, earlier, ground: None, materials, crop, size: Size::Scale(self.scale) };
        let write = || {
            let mut file = Replacement::begin(&self.output)?;
            match (self.look, is_animated) {
                (Look::Flat, true) => stop = run.write(&mut file, &shot.world, crop, self.scale, &mut engine, &JOB)?,
                (Look::Flat, false) => write_png(JOB.watch(&mut file), &shot.world, framing)?,
                (Look::Game, true) => {
                    stop = shot.write_gif(&mut file, run, &mut |frame, _| frame, &mut engine, &JOB)?
                }
                (Look::Game, false) => shot.still(&mut engine, &JOB).write_png(JOB.watch(&mut file))?,
            }
            file.commit()
        };
        with_bar("drawing", quiet, write).with_context(failure)?;
        stop.map_or(Ok(()), |stop| bail!("{stop}; {} shows the run up to there", self.output.display()))
    }
}
