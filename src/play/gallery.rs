//! The starting worlds in `assets/worlds.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{
    assets::entries,
    edit::{Point, Turn, recoloured, stamp},
    library,
    role::{Role, empty_world},
};
use crate::{
    engine::Engine,
    world::{CellGrid, Edges, Landscape, Layout, Progress, Sowing, SpeciesId, Stopped, World},
};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exhibit {
    pub name: String,
    pub blurb: String,
    /// One line on what to try.
    pub advice: String,
    /// Generations a second at which it looks its best.
    pub speed: f64,
    size: (u32, u32),
    /// One for each species of a classic world, which share `density`.
    #[serde(default)]
    rules: Vec<String>,
    #[serde(default)]
    density: f64,
    /// The species of any other world.
    #[serde(default)]
    species: Vec<Role>,
    #[serde(default)]
    layout: Layout,
    #[serde(default)]
    landscape: Landscape,
    #[serde(default)]
    seed: u32,
    #[serde(default)]
    wraps: bool,
    #[serde(default)]
    invasion: bool,
    /// A pattern's name, its species, its middle, and the number of its [`Turn`].
    #[serde(default)]
    stamps: Vec<(String, SpeciesId, Point, u8)>,
    /// Cells for the middle of the world, each character standing for the species at its place in `legend`.
    #[serde(default)]
    drawing: String,
    #[serde(default)]
    legend: String,
    /// Generations run beforehand, so that the first frame is not mere noise.
    #[serde(default)]
    head_start: u64,
}

impl Exhibit {
    pub fn world(&self) -> World {
        let mut world = self.sown(&self.sowing(), self.size, u64::MAX, &Progress::new()).expect("nothing can stop it");
        Engine::single_threaded().advance(&mut world, self.head_start).expect("a finite world runs without a limit");
        World { generation: 0, ..world }
    }

    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// How its species are sown.
    pub fn sowing(&self) -> Sowing {
        let even_shares = self.rules.iter().map(|_| self.density / self.rules.len() as f64);
        let shares = even_shares.chain(self.species.iter().map(|role| role.share)).collect();
        Sowing { shares, layout: self.layout, landscape: self.landscape, seed: self.seed }
    }

    /// The world at any size and sown in any way, with no head start. Its patterns stay in the middle.
    pub fn sown(
        &self,
        sowing: &Sowing,
        size: (u32, u32),
        max_bytes: u64,
        progress: &Progress,
    ) -> Result<World, Stopped> {
        let mut world = sowing.sow(&self.unsown(), size, max_bytes, progress)?;
        let place = world.grid().area().resized(self.size.0, self.size.1);
        for (name, species, (x, y), turn) in &self.stamps {
            let pattern = library::find(name).expect("the gallery's patterns are in the library");
            let cells = recoloured(&Turn::nth(*turn).apply(&pattern.cells), *species);
            stamp(&mut world, &cells, (place.left + x, place.top + y));
        }
        self.draw(&mut world);
        world.about.name.clone_from(&self.name);
        Ok(world)
    }

    fn unsown(&self) -> World {
        let mut world = if self.species.is_empty() {
            World::new(CellGrid::new(1, 1), self.rules.len())
        } else {
            empty_world(&self.species)
        };
        for (species, rule) in world.species_mut().iter_mut().zip(&self.rules) {
            species.rule = rule.parse().expect("the gallery's rules are valid");
        }
        World { edges: if self.wraps { Edges::Wrap } else { Edges::Wall }, invasion: self.invasion, ..world }
    }

    fn draw(&self, world: &mut World) {
        let width = self.drawing.lines().map(str::len).max().unwrap_or(0);
        let place = world.grid().area().resized(width as u32, self.drawing.lines().count() as u32);
        for (line, y) in self.drawing.lines().zip(place.top..) {
            for (mark, x) in line.chars().zip(place.left..) {
                if let Some(species) = self.legend.find(mark) {
                    world.grid_mut().set(x, y, Some(species as SpeciesId));
                }
            }
        }
    }
}

/// The game opens on the first.
pub fn exhibits() -> &'static [Exhibit] {
    static EXHIBITS: LazyLock<Vec<Exhibit>> = LazyLock::new(|| entries(include_str!("../../assets/worlds.toml")));
    &EXHIBITS
}

/// Only letters and digits count, in any case, so `forest-fire` finds "Forest fire".
pub fn find(name: &str) -> Option<&'static Exhibit> {
    let plain = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    exhibits().iter().find(|exhibit| plain(&exhibit.name) == plain(name))
}
