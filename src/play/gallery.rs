//! The starting worlds in `assets/worlds.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{
    assets::entries,
    edit::{Point, Turn, recoloured, stamp},
    library,
};
use crate::world::{Edges, Layout, Seeding, SpeciesId, World};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exhibit {
    pub name: String,
    pub blurb: String,
    /// Generations a second at which it looks its best.
    pub speed: f64,
    size: (u32, u32),
    /// One for each species.
    rules: Vec<String>,
    #[serde(default)]
    density: f64,
    #[serde(default)]
    layout: Layout,
    #[serde(default)]
    seed: u32,
    #[serde(default)]
    wraps: bool,
    #[serde(default)]
    invasion: bool,
    /// A pattern's name, its species, its middle, and the number of its [`Turn`].
    #[serde(default)]
    stamps: Vec<(String, SpeciesId, Point, u8)>,
}

impl Exhibit {
    fn seeding(&self) -> Seeding {
        let (width, height) = self.size;
        Seeding {
            width,
            height,
            species: self.rules.len(),
            density: self.density,
            layout: self.layout,
            seed: self.seed,
        }
    }

    pub fn world(&self) -> World {
        let mut world = World {
            edges: if self.wraps { Edges::Wrap } else { Edges::Wall },
            invasion: self.invasion,
            ..self.seeding().world()
        };
        for (species, rule) in world.species_mut().iter_mut().zip(&self.rules) {
            species.rule = rule.parse().expect("the gallery's rules are valid");
        }
        for (name, species, centre, turn) in &self.stamps {
            let pattern = library::find(name).expect("the gallery's patterns are in the library");
            stamp(&mut world, &recoloured(&Turn::nth(*turn).apply(&pattern.cells), *species), *centre);
        }
        world.about.name.clone_from(&self.name);
        world
    }
}

/// The game opens on the first.
pub fn exhibits() -> &'static [Exhibit] {
    static EXHIBITS: LazyLock<Vec<Exhibit>> = LazyLock::new(|| entries(include_str!("../../assets/worlds.toml")));
    &EXHIBITS
}
