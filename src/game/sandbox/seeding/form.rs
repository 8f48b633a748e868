//! What the next world is to be sown from.

use std::collections::HashMap;

use bevy::prelude::Resource;

use crate::{
    play::gallery,
    world::{CellGrid, Edges, Label, Landscape, Layout, Sowing, Species, World},
};

pub const USUAL_SIZE: (u32, u32) = (144, 90);

/// Only what the player wants other than the present world has it, so that nothing here goes out of date.
#[derive(Resource, Clone)]
pub struct SeedForm {
    pub size: Option<(u32, u32)>,
    pub species: Option<usize>,
    pub seed: Option<u32>,
    pub layout: Option<Layout>,
    /// By label and name, since a label can pass to another species.
    shares: HashMap<(Label, Option<String>), f64>,
    /// Of a classic world, in equal shares.
    pub density: f64,
    pub landscape: Landscape,
    pub keeps_species: bool,
}

impl Default for SeedForm {
    fn default() -> Self {
        Self {
            size: None,
            species: None,
            seed: None,
            layout: None,
            shares: HashMap::new(),
            density: 0.37,
            landscape: Landscape::Keep,
            keeps_species: true,
        }
    }
}

impl SeedForm {
    /// For a world that was not sown from this form. A food web of the gallery brings its own shares.
    pub fn start_over(&mut self, world: &World) {
        *self = Self { density: self.density, keeps_species: self.keeps_species, ..Self::default() };
        if let Some(exhibit) = gallery::find(&world.about.name).filter(|_| world.has_ecology()) {
            let sowing = exhibit.sowing();
            self.layout = Some(sowing.layout);
            exhibit.world().species().iter().zip(sowing.shares).for_each(|(one, share)| self.set_share(one, share));
        }
    }

    /// Once a world has been sown from this form, it has these itself.
    pub fn forget_fulfilled(&mut self) {
        self.size = None;
        self.species = None;
        self.seed = None;
    }

    pub fn set_share(&mut self, species: &Species, share: f64) {
        self.shares.insert(key(species), share);
    }

    pub fn set_density(&mut self, density: f64) {
        self.density = density;
        self.shares.clear();
    }

    pub fn size(&self, world: &World) -> (u32, u32) {
        // A huge world that is mostly empty is no size to fill with soup unasked.
        let area = world.grid().area();
        let is_fillable = area.cells() <= (1 << 22).max(2000 * world.grid().population()) && world.edges != Edges::Open;
        self.size.unwrap_or(if is_fillable { (area.width(), area.height()) } else { USUAL_SIZE })
    }

    /// Whether the species are a food web, which is only sown whole.
    pub fn keeps_food_web(&self, world: &World) -> bool {
        self.keeps_species && world.has_ecology()
    }

    /// The world whose species, terrain and laws the new one takes.
    pub fn parent(&self, world: &World) -> World {
        if self.keeps_food_web(world) {
            return world.clone();
        }
        let count = self.species.unwrap_or(world.living_species().len()).max(1);
        let mut parent = World::new(CellGrid::new(1, 1), count);
        if self.keeps_species {
            parent = World::of(CellGrid::new(1, 1), world.species().iter().take(count).cloned().collect());
            while parent.species().len() < count && parent.add_species().is_some() {}
        }
        World { edges: world.edges, invasion: world.invasion, seed: world.seed, ..parent }
    }

    pub fn sowing(&self, parent: &World) -> Sowing {
        let living = parent.living_species();
        let is_classic = living.iter().all(|&id| parent.prey_of(id).next().is_none());
        let mut shares = Sowing::usual_shares(parent);
        for id in living.iter().map(|&id| usize::from(id)) {
            let usual = if is_classic { self.density / living.len() as f64 } else { shares[id] };
            shares[id] = self.shares.get(&key(&parent.species()[id])).copied().unwrap_or(usual);
        }
        Sowing {
            shares,
            layout: self.layout.unwrap_or_else(|| Sowing::usual_layout(parent)),
            landscape: self.landscape,
            seed: self.seed.unwrap_or(parent.seed),
        }
    }
}

fn key(species: &Species) -> (Label, Option<String>) {
    (species.label.clone(), species.name.clone())
}
