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
    picture::{Animation, Framing, MAX_PICTURE_SIDE, write_png},
};

/// A file's usual 4,000,000 iterations would fill a disk.
const MAX_FRAMES: u64 = 100_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kindred render gun.rle -o gun.gif --iterations 300 --every 2 --fps 25 --scale 4")]
pub struct Render {
    /// A .png of the last generation, or a .gif of all of them
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Pixels to a cell, as far as 8,192 pixels a side allow [default: to fit]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_PICTURE_SIDE)))]
    scale: Option<u32>,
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
        if !is_animated {
            JOB.begin(generations);
            stop = with_bar("running", quiet, || engine.advance_until(&mut world, generations, &JOB, None)).err();
        }
        let framing = Framing::new(world.frame(), self.scale);
        if !quiet && self.scale.is_some_and(|scale| framing.size().0 < scale * world.frame().width()) {
            say("warning: scaled down to the limit of 8,192 pixels a side");
        }
        let write = || {
            let mut file = Replacement::begin(&self.output)?;
            if is_animated {
                stop = Animation { generations, every: self.every, frames_per_second: self.fps, scale: self.scale }
                    .write(&mut file, &world, &mut engine, &JOB)?;
            } else {
                write_png(JOB.watch(&mut file), &world, framing)?;
            }
            file.commit()
        };
        with_bar("drawing", quiet, write).with_context(failure)?;
        stop.map_or(Ok(()), |stop| bail!("{stop}; {} shows the run up to there", self.output.display()))
    }
}
