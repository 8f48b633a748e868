//! Which part of a world a picture shows.

use crate::world::{Edges, Rect, World, tile::Plane};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crop {
    Area(Rect),
    /// All of a finite world, and all the life of an open one.
    World,
    /// Where most of the life is, without the few that have flown far.
    Core,
}

impl Crop {
    /// Whether it shows the same cells in every generation.
    pub fn is_fixed(self, world: &World) -> bool {
        matches!(self, Self::Area(_)) || (self == Self::World && world.edges != Edges::Open)
    }

    /// Nothing, where that depends on life and there is none.
    pub fn of(self, world: &World) -> Option<Rect> {
        let grid = world.grid();
        match self {
            Self::Area(area) => area.overlap(grid.area()),
            Self::World if world.edges == Edges::Open => grid.bounds(),
            Self::World => Some(grid.area()),
            Self::Core => core(world),
        }
    }
}

/// The life near the middle four fifths of the organisms, with a margin.
fn core(world: &World) -> Option<Rect> {
    let grid = world.grid();
    let weigh =
        |(place, planes): (Rect, &[Plane])| (place, planes.iter().map(|plane| u64::from(plane.count)).sum::<u64>());
    let mut tiles: Vec<_> = grid.tiles_in(grid.area()).map(weigh).collect();
    let mut tenth_from = |side: fn(&Rect) -> i32| {
        tiles.sort_unstable_by_key(|(place, _)| side(place));
        let mut passed = 0;
        tiles.iter().find_map(|&(place, organisms)| {
            passed += organisms;
            (passed * 10 > grid.population()).then_some(place)
        })
    };
    let middle = Rect {
        left: tenth_from(|place| place.left)?.left,
        top: tenth_from(|place| place.top)?.top,
        right: tenth_from(|place| -place.right)?.right,
        bottom: tenth_from(|place| -place.bottom)?.bottom,
    };
    let near = middle.grown(middle.longer_side() / 4).overlap(grid.area())?;
    let life = grid.around([near]).bounds()?;
    life.grown(4 + life.longer_side() / 24).overlap(grid.area())
}
