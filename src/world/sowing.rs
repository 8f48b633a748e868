//! Starting a world afresh with the species it has.

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};

use super::{
    CellGrid, Edges, Landscape, Layout, MAX_SIDE, MAX_SPECIES, Progress, Rect, SpeciesId, Stopped, World,
    landscape::Stonework,
    layout::{Plot, Scatter},
    livelihood::{Livelihood, is_signal, livelihoods},
};

/// A recipe that always gives the same world for the same species.
#[derive(Clone, Debug, PartialEq)]
pub struct Sowing {
    /// The share of the cells for each species, from 0 to 1, scaled down if they add up to more.
    /// Terrain and the links of a trail are never sown.
    pub shares: Vec<f64>,
    pub layout: Layout,
    pub landscape: Landscape,
    pub seed: u32,
}

impl Sowing {
    /// The share of the cells that start alive in a classic soup.
    pub const USUAL_DENSITY: f64 = 0.37;

    /// Reads a share of the cells, like `0.37` or `37%`.
    pub fn parse_share(text: &str) -> Option<f64> {
        let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
        number.trim().parse::<f64>().ok().map(|number| number / whole).filter(|share| (0.0..=1.0).contains(share))
    }

    /// Generation 0 with the species, edges and invasion of `old`, unless it outgrows `max_bytes` or is cancelled.
    pub fn sow(&self, old: &World, size: (u32, u32), max_bytes: u64, progress: &Progress) -> Result<World, Stopped> {
        self.sow_plots(deal_plots, old, size, max_bytes, progress)
    }

    /// [`Self::sow`] for a fair contest. A layout's places are not equally good, so from one seed to the next the
    /// species move through them.
    pub fn sow_in_turn(
        &self,
        old: &World,
        size: (u32, u32),
        max_bytes: u64,
        progress: &Progress,
    ) -> Result<World, Stopped> {
        self.sow_plots(|shares| deal_plots_in_turn(shares, self.seed), old, size, max_bytes, progress)
    }

    fn sow_plots(
        &self,
        deal: impl FnOnce(&[(SpeciesId, f64)]) -> Vec<Plot>,
        old: &World,
        (width, height): (u32, u32),
        max_bytes: u64,
        progress: &Progress,
    ) -> Result<World, Stopped> {
        let size = (width.clamp(1, MAX_SIDE), height.clamp(1, MAX_SIDE));
        let mut world = World::of(CellGrid::new(1, 1), old.species().to_vec());
        let stonework = Stonework::new(self.landscape, size, self.seed);
        let stonework = stonework.and_then(|stonework| Some((stonework, world.find_or_add_stone()?)));
        // Adding stone may have shifted the ids.
        let new_id = |id: SpeciesId| world.find_species(&old.species()[usize::from(id)].label);
        let share = |id: SpeciesId| self.shares.get(usize::from(id)).filter(|share| **share > 0.0);
        let shares: Vec<_> =
            old.living_species().into_iter().filter_map(|id| Some((new_id(id)?, share(id)?.min(1.0)))).collect();
        let scatter = Scatter { size, plots: &deal(&shares), layout: self.layout, seed: self.seed };
        *world.grid_mut() = scatter.grid(max_bytes, progress, |y, cells| {
            stonework.iter().for_each(|(stonework, stone)| stonework.lay(y, cells, *stone));
        })?;
        world.set_edges(old.edges);
        if self.landscape == Landscape::Keep && old.species().iter().any(|species| species.terrain) {
            let place = match old.edges {
                Edges::Open => Rect::default(),
                _ => old.grid().area().resized(size.0, size.1),
            };
            world.grid_mut().paste(&terrain_of(old), -place.left, -place.top);
        }
        progress.check(world.grid(), max_bytes)?;
        Ok(World { invasion: old.invasion, seed: self.seed, ..world })
    }

    /// Shares under which the world's food web is likely to take hold.
    pub fn usual_shares(world: &World) -> Vec<f64> {
        let livelihoods = livelihoods(world);
        let share = |livelihood: Livelihood| {
            livelihood.cover() / livelihoods.iter().filter(|&&other| other == Some(livelihood)).count() as f64
        };
        livelihoods.iter().map(|livelihood| livelihood.map_or(0.0, share)).collect()
    }

    /// The layout that suits [`Self::usual_shares`].
    pub fn usual_layout(world: &World) -> Layout {
        let livelihoods = livelihoods(world);
        let count = |livelihood| livelihoods.iter().filter(|&&other| other == Some(livelihood)).count();
        // Only kin help each other, so species that live by being born starve when they are mixed.
        match (count(Livelihood::Loner), count(Livelihood::Plant) + count(Livelihood::Rival)) {
            (1.., 0) => Layout::Territories,
            (0, 0..=1) => Layout::Mixed,
            _ => Layout::Patches,
        }
    }
}

/// Gives out plots until each species can have its share at much the same density as the others.
fn deal_plots(shares: &[(SpeciesId, f64)]) -> Vec<Plot> {
    let total: f64 = shares.iter().map(|(_, share)| share).sum();
    let most_dense = (total * 1.2).min(1.02);
    let density =
        |at: usize, held: &[usize], plots: usize| shares[at].1 / total.max(1.0) * plots as f64 / held[at] as f64;
    let mut held = vec![1; shares.len()];
    let mut owners: Vec<usize> = (0..shares.len()).collect();
    while owners.len() < MAX_SPECIES {
        let densities = (0..shares.len()).map(|at| (at, density(at, &held, owners.len())));
        let crowded = densities.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, density)| *density > most_dense);
        let Some((at, _)) = crowded else { break };
        held[at] += 1;
        owners.push(at);
    }
    // Rounded, so that equal shares of a density give that very density.
    let rounded = |at| (density(at, &held, owners.len()) * 1e12).round() / 1e12;
    owners.iter().map(|&at| Plot { species: shares[at].0, density: rounded(at) }).collect()
}

fn deal_plots_in_turn(shares: &[(SpeciesId, f64)], seed: u32) -> Vec<Plot> {
    let mut shares = shares.to_vec();
    take_turns(&mut shares, seed);
    let mut plots = deal_plots(&shares);
    // The further plots of a large share would always come last.
    if plots.len() > shares.len() {
        take_turns(&mut plots, seed);
    }
    plots
}

/// Over a round of seeds, each item has each place once. Every round has another order, or neighbours would never part.
fn take_turns<T>(items: &mut [T], seed: u32) {
    let count = items.len().max(1) as u32;
    let round = u64::from(count) << 32 | u64::from(seed / count);
    items.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(round));
    items.rotate_left((seed % count) as usize);
}

/// Signals are kept too, or they would leave gaps in their wires.
fn terrain_of(world: &World) -> CellGrid {
    let stays = |&head: &SpeciesId| world.species()[usize::from(head)].terrain || is_signal(world, head);
    let kept: Vec<bool> = world.trails().owners().iter().map(stays).collect();
    let mut terrain = world.grid().clone();
    terrain.relabel(|id| kept[usize::from(id)].then_some(id));
    terrain
}
