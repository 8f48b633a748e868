//! What a world is: its cells, species, rules and edges, and how one is seeded.

mod bite;
mod ecology;
mod grid;
mod inhabitants;
mod landscape;
mod layout;
mod livelihood;
mod noise;
mod progress;
mod rect;
mod rule;
mod scan;
mod seeding;
mod sowing;
mod sparse;
mod species;
pub(crate) mod tile;
mod toss;
mod totals;
mod trail;
pub(crate) mod tree;

use std::{fmt, str::FromStr};

pub use bite::Bite;
pub use grid::{CellGrid, EMPTY};
pub use inhabitants::{CellGridMut, Inhabitants};
pub use landscape::Landscape;
pub use layout::Layout;
pub use progress::{Progress, Stopped};
pub use rect::Rect;
pub use rule::{NAMED_RULES, Rule, RuleError};
pub use scan::CellRun;
pub use seeding::Seeding;
pub use sowing::Sowing;
pub use species::{Label, Rgb, Species, SpeciesId, spare_labels};
pub use toss::Toss;
pub(crate) use toss::Word;
pub(crate) use totals::Totals;
pub use trail::Trails;

/// The longest side of a finite world, in cells.
pub const MAX_SIDE: u32 = 65_536;
/// How far the open plane reaches from its middle, each way.
pub const PLANE_REACH: u32 = 1 << 30;
/// The cells of an open world. Its middle is that of the largest finite one, whose tosses it shares.
pub const PLANE: Rect = {
    let first = (MAX_SIDE / 2) as i32 - PLANE_REACH as i32;
    Rect::new(first, first, 2 * PLANE_REACH + 1, 2 * PLANE_REACH + 1)
};
/// The most species in one world.
pub const MAX_SPECIES: usize = 255;
/// The most generations one run may ask for.
pub const MAX_ITERATIONS: u64 = i64::MAX as u64;
/// The default limit on the memory that a world's cells take, in bytes.
pub const MAX_MEMORY: u64 = 8 << 30;

/// `limit` on a world's cells, lowered to what this process may really have, so that it refuses rather than aborts.
pub fn usable_memory(limit: u64) -> u64 {
    #[cfg(all(unix, not(target_os = "openbsd")))]
    if let Some(address_space) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        // A run holds its cells up to three times, beside the program itself.
        return limit.min(address_space / 6);
    }
    limit
}

/// What lies past the last row and column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edges {
    /// Nothing lives outside.
    #[default]
    Wall,
    /// Opposite sides are joined.
    Wrap,
    /// An infinite plane, for as long as life stays clear of the world's limit.
    Open,
}

impl FromStr for Edges {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |edges: &Self| text.eq_ignore_ascii_case(&edges.to_string());
        [Self::Wall, Self::Wrap, Self::Open].into_iter().find(named).ok_or("wall, wrap or open")
    }
}

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Wall => "wall",
            Self::Wrap => "wrap",
            Self::Open => "open",
        })
    }
}

/// The words that travel with a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct About {
    pub name: String,
    pub author: String,
    pub comments: Vec<String>,
}

/// Everything that decides a world's future, and everything a file says about it. Clones share their cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    /// See [`Self::grid`] and [`Self::species`].
    pub inhabitants: Inhabitants,
    pub edges: Edges,
    /// Whether a birth may take an occupied cell.
    pub invasion: bool,
    /// Decides every toss.
    pub seed: u32,
    pub generation: u64,
    /// Generations still to run.
    pub iterations: u64,
    /// Whether its XML counts coordinates from 1.
    pub counts_from_one: bool,
    pub about: About,
}

impl World {
    /// A walled world of `grid`, with `species` species under the classic rules, labelled from 1.
    pub fn new(grid: CellGrid, species: usize) -> Self {
        Self::of(grid, spare_labels(&[]).take(species.min(MAX_SPECIES)).map(Species::new).collect())
    }

    /// A walled world of `grid` and `species`, which must be in label order.
    pub fn of(grid: CellGrid, species: Vec<Species>) -> Self {
        Self {
            inhabitants: Inhabitants::new(grid, species),
            edges: Edges::Wall,
            invasion: false,
            seed: 0,
            generation: 0,
            iterations: 0,
            counts_from_one: false,
            about: About::default(),
        }
    }

    pub fn species_ids(&self) -> std::ops::Range<SpeciesId> {
        0..self.species().len() as SpeciesId
    }

    /// The number of organisms of each species, in label order.
    pub fn populations(&self) -> Vec<u64> {
        self.species_ids().map(|id| self.grid().population_of(id)).collect()
    }

    /// The first species that has been given this name.
    pub fn find_named(&self, name: &str) -> Option<SpeciesId> {
        self.species_ids().find(|&id| self.species()[usize::from(id)].name.as_deref() == Some(name))
    }

    pub fn find_species(&self, label: &Label) -> Option<SpeciesId> {
        self.species().binary_search_by(|species| species.label.cmp(label)).ok().map(|id| id as SpeciesId)
    }

    /// What a picture or a pattern file shows: all of a finite world, the bounding box of an open one.
    pub fn frame(&self) -> Rect {
        match self.edges {
            Edges::Open => self.grid().bounds().unwrap_or(Rect::new(MAX_SIDE as i32 / 2, MAX_SIDE as i32 / 2, 1, 1)),
            _ => self.grid().area(),
        }
    }

    /// Makes the world finite and `width` × `height`, with its frame centred. What does not fit is cut off.
    pub fn resize(&mut self, width: u32, height: u32) {
        *self.grid_mut() = self.grid().crop(self.frame().resized(width, height));
        if self.edges == Edges::Open {
            self.edges = Edges::Wall;
        }
    }

    /// Whether a finite world could hold all its life.
    pub fn fits_a_finite_world(&self) -> bool {
        self.frame().longer_side() <= MAX_SIDE
    }

    /// Changes the edges. A world that opens up moves to the middle of the plane, and one that closes is given room
    /// around its life, as far as that [fits](Self::fits_a_finite_world).
    pub fn set_edges(&mut self, edges: Edges) {
        let room = |side: u32| side.saturating_add(side / 2).clamp(96, MAX_SIDE);
        match (self.edges == Edges::Open, edges == Edges::Open) {
            (false, true) => {
                let around = self.frame().resized(MAX_SIDE, MAX_SIDE);
                let shift = (-i64::from(around.left), -i64::from(around.top));
                let opened = self.grid().clone().into_moved(PLANE, shift);
                *self.grid_mut() = opened;
            }
            (true, false) => self.resize(room(self.frame().width()), room(self.frame().height())),
            _ => {}
        }
        self.edges = edges;
    }

    /// A cell as its file counts it: from the middle of an open plane, and else from 0 or 1 at the top left.
    pub fn shown_coordinates(&self, cell: (i32, i32)) -> (i64, i64) {
        let first = if self.edges == Edges::Open { -i64::from(MAX_SIDE / 2) } else { self.counts_from_one.into() };
        (first + i64::from(cell.0), first + i64::from(cell.1))
    }
}
