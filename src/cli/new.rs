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
    play::gallery::{self, Exhibit},
    world::{CellGrid, Label, Landscape, Layout, Sowing, Stopped, World},
};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kindred new -o war.xml --size 200x120 --species 2 --rule 2=B36/S23 --iterations 5000\n  \
        kindred new -o fire.xml --gallery forest-fire --size 640x400 --landscape caves"
)]
pub struct New {
    /// The file to write; - is stdout
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The format to write, whatever the extension
    #[arg(long)]
    format: Option<Format>,
    /// Start from a world of the game's gallery, like "Forest fire"; another size, share, layout, landscape or seed
    /// sows it afresh
    #[arg(long, value_name = "NAME", value_parser = exhibit, conflicts_with_all = ["species", "density"])]
    gallery: Option<&'static Exhibit>,
    /// The side of a square, or width and height [default: 128]
    #[arg(long, value_name = "N|WxH")]
    size: Option<Size>,
    /// How many species
    #[arg(long, value_name = "M", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..))]
    species: u8,
    /// The share of cells that start alive, from 0 to 1
    #[arg(long, default_value_t = Sowing::USUAL_DENSITY, value_parser = share)]
    density: f64,
    /// The share of cells that one species starts with, like 2=0.1; may be repeated
    #[arg(long, value_name = "LABEL=SHARE", value_parser = labelled_share)]
    share: Vec<(Label, f64)>,
    /// Where each species starts [default: territories]
    #[arg(long)]
    layout: Option<Layout>,
    /// Lay out stone
    #[arg(long)]
    landscape: Option<Landscape>,
    /// Print nothing but errors
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    settings: WorldOptions,
}

pub fn share(text: &str) -> Result<f64, &'static str> {
    Sowing::parse_share(text).ok_or("expected a share from 0 to 1, like 0.37 or 37%")
}

fn labelled_share(text: &str) -> Result<(Label, f64), &'static str> {
    let (label, value) = text.rsplit_once('=').ok_or("expected a label and a share, like 2=0.1")?;
    Ok((Label::new(label), share(value)?))
}

fn exhibit(name: &str) -> Result<&'static Exhibit, String> {
    gallery::find(name).ok_or_else(|| {
        let names: Vec<&str> = gallery::exhibits().iter().map(|exhibit| exhibit.name.as_str()).collect();
        format!("the gallery has these worlds:\n  {}", names.join("\n  "))
    })
}

impl New {
    pub fn execute(self) -> Result<()> {
        let size = self.size.map(|size| match size {
            Size::Exact(width, height) => (width, height),
            Size::Fit => bad_usage("a new world has no pattern to fit; give --size N or WxH"),
        });
        let destination = Destination::check(&self.output, self.format)?;
        let mut world = match self.gallery {
            Some(exhibit) => self.with_changed_species(self.gallery_world(exhibit, size)?),
            None => self.classic_world(size.unwrap_or((128, 128)))?,
        };
        let settings = &self.settings;
        world.iterations = settings.iterations.unwrap_or(0);
        world.edges = settings.edges.unwrap_or(world.edges);
        world.invasion = settings.invasion.unwrap_or(world.invasion);
        destination.save_or_give_up(&world, self.quiet)?;
        if !self.quiet {
            let grid = world.grid();
            let organisms = grouped(grid.population());
            let name = destination.name();
            say(&format!("{name}: {} × {}, {organisms} organisms, seed {}", grid.width(), grid.height(), world.seed));
        }
        Ok(())
    }

    fn classic_world(&self, size: (u32, u32)) -> Result<World, Stopped> {
        let mut unsown = World::new(CellGrid::new(1, 1), self.species.into());
        let lays_stone = !matches!(self.landscape, None | Some(Landscape::Keep | Landscape::None));
        if lays_stone && unsown.find_or_add_stone().is_none() {
            bad_usage("a landscape needs a species for its stone; give --species 254 or fewer");
        }
        // First, since terrain and trails are not sown.
        let unsown = self.with_changed_species(unsown);
        let usual = Sowing {
            shares: vec![self.density / unsown.living_species().len().max(1) as f64; self.species.into()],
            layout: Layout::Territories,
            landscape: Landscape::None,
            seed: rand::random(),
        };
        let sowing = self.with_options(usual, &unsown);
        with_bar("sowing", self.quiet, || sowing.sow(&unsown, size, self.settings.max_bytes(), &JOB))
    }

    fn gallery_world(&self, exhibit: &Exhibit, size: Option<(u32, u32)>) -> Result<World, Stopped> {
        let world = exhibit.world();
        let sowing = self.with_options(exhibit.sowing(), &world);
        let size = size.unwrap_or(exhibit.size());
        if sowing == exhibit.sowing() && size == exhibit.size() {
            return Ok(world);
        }
        with_bar("sowing", self.quiet, || exhibit.sown(&sowing, size, self.settings.max_bytes(), &JOB))
    }

    fn with_changed_species(&self, mut world: World) -> World {
        if let Err(error) = change_species(&mut world, &self.settings.species.changes()) {
            bad_usage(&format!("{error}; the labels are 1 to {}", world.species().len()));
        }
        world
    }

    fn with_options(&self, mut sowing: Sowing, world: &World) -> Sowing {
        for (label, share) in &self.share {
            let id = world.find_species(label).filter(|id| world.living_species().contains(id)).map(usize::from);
            let Some(id) = id.filter(|&id| id < sowing.shares.len()) else {
                bad_usage(&format!("--share names species {}, which is missing, terrain or a trail", label.as_str()))
            };
            sowing.shares[id] = *share;
        }
        Sowing {
            layout: self.layout.unwrap_or(sowing.layout),
            landscape: self.landscape.filter(|&landscape| landscape != Landscape::Keep).unwrap_or(sowing.landscape),
            seed: self.settings.seed.unwrap_or(sowing.seed),
            ..sowing
        }
    }
}
