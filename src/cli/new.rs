//! `kindred new`

use std::path::PathBuf;

use anyhow::Result;

use super::{
    bad_usage,
    destination::Destination,
    input::WorldOptions,
    meter::{JOB, with_bar},
    say,
};
use crate::{
    formats::{Format, Size, change_species, grouped},
    world::{Layout, Seeding},
};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  kindred new -o war.xml --size 200x120 --species 2 --rule 2=B36/S23 --iterations 5000"
)]
pub struct New {
    /// The file to write; - is stdout
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format to write, whatever the extension
    #[arg(long)]
    format: Option<Format>,
    /// The side of a square, or width and height
    #[arg(long, value_name = "N|WxH", default_value = "128")]
    size: Size,
    /// How many species
    #[arg(long, value_name = "M", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..))]
    species: u8,
    /// The share of cells that start alive, from 0 to 1
    #[arg(long, default_value_t = 0.37, value_parser = share)]
    density: f64,
    /// Where each species starts
    #[arg(long, default_value = "territories")]
    layout: Layout,
    /// Print nothing but errors
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    settings: WorldOptions,
}

fn share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1, like 0.37")
}

impl New {
    pub fn execute(self) -> Result<()> {
        let Size::Exact(width, height) = self.size else {
            bad_usage("a new world has no pattern to fit; give --size N or WxH")
        };
        let destination = Destination::check(&self.output, self.format)?;
        let settings = &self.settings;
        let seed = settings.seed.unwrap_or_else(rand::random);
        let seeding =
            Seeding { width, height, species: self.species.into(), density: self.density, layout: self.layout, seed };
        let mut world = with_bar("seeding", self.quiet, || seeding.grow(settings.max_bytes(), &JOB))?;
        world.iterations = settings.iterations.unwrap_or(0);
        world.edges = settings.edges.unwrap_or_default();
        world.invasion = settings.invasion.unwrap_or(false);
        if let Err(error) = change_species(&mut world, &settings.species.changes()) {
            bad_usage(&format!("{error}; the labels are 1 to {}", self.species));
        }
        destination.save_or_give_up(&world, self.quiet)?;
        if !self.quiet {
            say(&format!(
                "{}: {width} × {height}, {} organisms, seed {seed}",
                destination.name(),
                grouped(world.grid().population())
            ));
        }
        Ok(())
    }
}
