//! Keeping track of one object as its world runs, at any speed and in either direction of time.

use super::edit::{self, Point};
use crate::world::{CellGrid, Edges, Rect, World};

/// How far from where it should be an object is looked for, and how far it can extend from there.
const REACH: i32 = 48;
/// Organisms up to this far apart are of one object.
const GAP: u32 = 3;
const LONGEST_PERIOD: u32 = 64;
/// An object that is further than this from where it should be has gone.
const STRAY: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracker {
    /// Its middle, which moves evenly and so does not shake with its phases.
    pub centre: (f64, f64),
    /// In cells a generation.
    velocity: (f64, f64),
    generation: u64,
}

impl Tracker {
    /// Of the object nearest to a cell, within `reach` of it.
    pub fn near(world: &World, at: Point, reach: i32) -> Option<Self> {
        let (at, _) = world.grid().nearest(at, reach, |id| !world.species()[usize::from(id)].terrain)?;
        let (cells, place) = object_near(world, at)?;
        Some(Self::of(world, cells, place))
    }

    fn of(world: &World, cells: CellGrid, place: Rect) -> Self {
        let velocity = velocity(world.clone().with_grid(cells)).unwrap_or_default();
        Self { centre: place.middle(), velocity, generation: world.generation }
    }

    /// Where it is in another generation of the world, unless it has gone.
    pub fn in_world(self, world: &World) -> Option<Self> {
        let elapsed = (i128::from(world.generation) - i128::from(self.generation)) as f64;
        let along = |start: f64, speed: f64, first: i32, end: i32| {
            let reached = start + speed * elapsed;
            match world.edges {
                Edges::Wrap => reached.rem_euclid(end.into()),
                _ => reached.clamp(first.into(), end.into()),
            }
        };
        let area = world.grid().area();
        let x = along(self.centre.0, self.velocity.0, area.left, area.right);
        let y = along(self.centre.1, self.velocity.1, area.top, area.bottom);
        let (cells, place) = object_near(world, (x as i32, y as i32))?;
        Some(if place.grown(1).contains(x as i32, y as i32) {
            Self { centre: (x, y), generation: world.generation, ..self }
        } else {
            Self::of(world, cells, place)
        })
    }
}

/// The organisms that hang together with the one nearest to a cell, and where they lie. It sees across wrapping edges.
fn object_near(world: &World, at: Point) -> Option<(CellGrid, Rect)> {
    let window = Rect::new(at.0, at.1, 1, 1).grown(REACH as u32);
    let mut around = CellGrid::new(window.width(), window.height());
    for copy in edit::with_wrapped_copies(world, window) {
        around.paste(&world.grid().crop(copy), 0, 0);
    }
    around.relabel(|id| (!world.species()[usize::from(id)].terrain).then_some(id));
    let (first, _) = around.nearest((REACH, REACH), STRAY, |_| true)?;
    let mut object = CellGrid::new(window.width(), window.height());
    let mut unvisited = vec![first];
    while let Some((x, y)) = unvisited.pop() {
        for (x, y, species) in around.organisms(Rect::new(x, y, 1, 1).grown(GAP)) {
            around.set(x, y, None);
            object.set(x, y, Some(species));
            unvisited.push((x, y));
        }
    }
    let bounds = object.bounds()?;
    Some((object.crop(bounds), bounds.moved(window.left, window.top)))
}

/// Of a pattern that comes back to its shape when left alone.
fn velocity(mut alone: World) -> Option<(f64, f64)> {
    let shape = alone.grid().clone();
    let mut moved = (0, 0);
    for period in 1..=LONGEST_PERIOD {
        let (next, corner) = edit::advance_alone(&alone)?;
        moved = edit::sum(moved, corner);
        if next == shape {
            return Some((f64::from(moved.0) / f64::from(period), f64::from(moved.1) / f64::from(period)));
        }
        alone = alone.with_grid(next);
    }
    None
}
