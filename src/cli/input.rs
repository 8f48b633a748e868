//! The world that a command reads, and the options that change it on the way in.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
    value_parser,
};

use super::{
    meter::{JOB, with_bar},
    say,
    species_options::SpeciesOptions,
};
use crate::{
    engine::Engine,
    formats::{self, Loaded, ReadOptions, Remedy, Size},
    world::{Edges, MAX_ITERATIONS, usable_memory},
};

#[derive(Args)]
#[command(next_help_heading = "World")]
pub struct WorldOptions {
    /// Generations to run, in place of any that a file gives
    #[arg(short = 'n', long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_ITERATIONS))]
    pub iterations: Option<u64>,
    /// Decides every toss [default: a file's own, or a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// What lies past the last row and column
    #[arg(long, value_parser = PossibleValuesParser::new(["wall", "wrap"]).try_map(|text| text.parse::<Edges>()))]
    pub edges: Option<Edges>,
    /// Let a birth take a rival's cell
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub invasion: Option<bool>,
    #[command(flatten)]
    pub species: SpeciesOptions,
    /// The most memory that the cells may take, like 500M or 2G
    #[arg(long, value_name = "SIZE", default_value = "8G", value_parser = memory)]
    max_memory: u64,
}

impl WorldOptions {
    pub fn max_bytes(&self) -> u64 {
        usable_memory(self.max_memory)
    }
}

/// A world to read.
#[derive(Args)]
pub struct Input {
    /// The world or pattern; - is stdin
    file: PathBuf,
    /// Print nothing but errors
    #[arg(short, long)]
    pub quiet: bool,
    #[command(flatten)]
    pub settings: WorldOptions,
    /// Centre the pattern in a finite world of this size; "fit" takes the size in its header
    #[arg(long, value_name = "WxH|fit")]
    size: Option<Size>,
    /// Where the coordinates in an XML file start
    #[arg(long, value_name = "0|1", value_parser = value_parser!(u8).range(..=1))]
    origin: Option<u8>,
}

fn memory(text: &str) -> Result<u64, &'static str> {
    let text = text.to_ascii_uppercase();
    let text = text.trim_end_matches('B').trim_end_matches('I');
    let unit = "KMGT".chars().position(|unit| text.ends_with(unit));
    let number =
        text[..text.len() - usize::from(unit.is_some())].trim().parse::<f64>().ok().filter(|number| *number > 0.0);
    let scale = 1_u64 << unit.map_or(0, |unit| 10 * (unit + 1));
    number.map(|number| (number * scale as f64) as u64).ok_or("expected a size like 500M or 2G")
}

fn option_for(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::CountFromOne => ", so try --origin 1",
        Remedy::GiveSize => "; --size WxH gives it another",
        Remedy::AllowMoreMemory => " (--max-memory)",
    }
}

pub fn is_pipe(path: &Path) -> bool {
    path == Path::new("-")
}

impl Input {
    pub fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.max_bytes = self.settings.max_bytes();
        engine
    }

    pub fn path(&self) -> &Path {
        &self.file
    }

    /// Says the seed if it was drawn here, for a command whose output does not hold it.
    pub fn report_seed(&self, loaded: &Loaded) {
        if loaded.has_fresh_seed && !self.quiet {
            say(&format!("seed {}", loaded.world.seed));
        }
    }

    pub fn load(&self) -> Result<Loaded> {
        let settings = &self.settings;
        let options = ReadOptions {
            iterations: settings.iterations,
            seed: settings.seed,
            edges: settings.edges,
            invasion: settings.invasion,
            species: settings.species.changes(),
            size: self.size,
            counts_from_one: self.origin.map(|origin| origin == 1),
            max_bytes: settings.max_bytes(),
        };
        let (name, loaded) = if is_pipe(&self.file) {
            ("stdin".into(), formats::read(io::stdin().lock(), None, &options, &JOB))
        } else {
            (self.file.to_string_lossy(), with_bar("reading", self.quiet, || formats::open(&self.file, &options, &JOB)))
        };
        let loaded = loaded.map_err(|error| anyhow!("{name}: {error}{}", error.remedy.map_or("", option_for)))?;
        for warning in loaded.warnings.iter().filter(|_| !self.quiet) {
            say(&format!("warning: {name}: {warning}"));
        }
        Ok(loaded)
    }
}
