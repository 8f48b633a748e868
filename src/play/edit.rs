//! Changes to a grid by hand: strokes, stamps and whole regions.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::adoption::adopt;
use crate::{
    engine::Engine,
    picture::{Crop, Palette},
    world::{CellGrid, CellRun, Edges, Progress, Rect, Sowing, Species, SpeciesId, World},
};

pub type Point = (i32, i32);

pub fn sum(a: Point, b: Point) -> Point {
    (a.0.saturating_add(b.0), a.1.saturating_add(b.1))
}

/// Every cell on the way between two, with no gaps.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let dx = i64::from(to.0) - i64::from(from.0);
    let dy = i64::from(to.1) - i64::from(from.1);
    let steps = dx.abs().max(dy.abs()).max(1);
    let along =
        move |start: i32, distance: i64, step: i64| start + (2 * distance * step + steps).div_euclid(2 * steps) as i32;
    (0..=steps).map(move |step| (along(from.0, dx, step), along(from.1, dy, step)))
}

/// The rows of a round brush `size` cells across.
pub fn disc((x, y): Point, size: u32) -> impl Iterator<Item = Rect> {
    let radius = size as f32 / 2.0;
    (0..size).map(move |row| {
        let off_centre = row as f32 + 0.5 - radius;
        let inset = (radius - (radius * radius - off_centre * off_centre).sqrt() + 0.6) as u32 * u32::from(size > 2);
        let left = x - (size as i32 - 1) / 2;
        let top = y - (size as i32 - 1) / 2;
        Rect::new(left + inset as i32, top + row as i32, size - 2 * inset.min((size - 1) / 2), 1)
    })
}

/// The cells that a brush covers between two points, as one stretch a row.
pub fn stroke(from: Point, to: Point, size: u32) -> Vec<Rect> {
    let brush = disc((0, 0), size).collect::<Vec<_>>();
    let top = from.1.min(to.1) - (size as i32 - 1) / 2;
    let mut rows: Vec<Option<Rect>> = vec![None; (from.1.abs_diff(to.1) + size) as usize];
    for (x, y) in line(from, to) {
        for part in brush.iter().map(|part| part.moved(x, y)) {
            let row = &mut rows[(part.top - top) as usize];
            *row = Some(row.map_or(part, |row| row.union(part)));
        }
    }
    rows.into_iter().flatten().collect()
}

/// Gives a share of the cells in `parts` to a species.
pub fn spray(
    grid: &mut CellGrid,
    parts: impl IntoIterator<Item = Rect>,
    cell: Option<SpeciesId>,
    share: f64,
    rng: &mut impl Rng,
) {
    let area = grid.area();
    for (x, y) in parts.into_iter().filter_map(|part| part.overlap(area)).flat_map(Rect::points) {
        if rng.random_bool(share) {
            grid.set(x, y, cell);
        }
    }
}

/// The species that a soup of this world has.
pub fn sprinkled_species(world: &World) -> Vec<SpeciesId> {
    world.species_ids().zip(Sowing::usual_shares(world)).filter(|(_, share)| *share > 0.0).map(|(id, _)| id).collect()
}

/// Drops patches of fresh soup here and there, to wake a world that has settled. Terrain stays as it is.
pub fn sprinkle(world: &mut World, rng: &mut impl Rng) {
    let area = match world.edges {
        Edges::Open => Crop::Core.of(world).unwrap_or(world.frame()).grown(8),
        _ => world.frame(),
    };
    let living = sprinkled_species(world);
    let patches = (area.cells() / 900).clamp(living.len().min(4) as u64, 400);
    for &species in living.iter().cycle().skip(rng.random_range(0..=living.len())).take(patches as usize) {
        let centre = (rng.random_range(area.left..area.right), rng.random_range(area.top..area.bottom));
        let is_terrain =
            |&(x, y): &Point| world.grid().get(x, y).is_some_and(|id| world.species()[usize::from(id)].terrain);
        let free = disc(centre, 13).flat_map(Rect::points).filter(|cell| !is_terrain(cell));
        let free: Vec<Rect> = free.map(|(x, y)| Rect::new(x, y, 1, 1)).collect();
        spray(&mut world.grid_mut(), free, Some(species), 0.42, rng);
    }
}

/// One of the eight ways to lay a pattern: mirrored or not, then turned clockwise by quarters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    pub mirrored: bool,
    pub quarters: u8,
}

impl Turn {
    pub const CLOCKWISE: Self = Self { mirrored: false, quarters: 1 };
    pub const LEFT_RIGHT: Self = Self { mirrored: true, quarters: 0 };
    pub const UP_DOWN: Self = Self { mirrored: true, quarters: 2 };

    /// The eight turns, numbered from 0.
    pub fn nth(number: u8) -> Self {
        Self { mirrored: number & 4 != 0, quarters: number % 4 }
    }

    /// This turn followed by `next`.
    pub fn then(self, next: Self) -> Self {
        let quarters = if next.mirrored { 4 - self.quarters % 4 } else { self.quarters % 4 };
        Self { mirrored: self.mirrored != next.mirrored, quarters: (quarters + next.quarters % 4) % 4 }
    }

    pub fn size(self, grid: &CellGrid) -> (u32, u32) {
        if self.quarters % 2 == 1 { (grid.height(), grid.width()) } else { (grid.width(), grid.height()) }
    }

    /// Where a cell of a grid as large as `whole` ends up.
    #[inline]
    fn move_cell(self, (x, y): Point, whole: Rect) -> Point {
        let last_x = (whole.width() - 1) as i32;
        let last_y = (whole.height() - 1) as i32;
        let x = if self.mirrored { last_x - x } else { x };
        [(x, y), (last_y - y, x), (last_x - x, last_y - y), (y, last_x - x)][usize::from(self.quarters % 4)]
    }

    /// Where `part` of a grid as large as `whole` ends up.
    pub fn place_of(self, part: Rect, whole: Rect) -> Rect {
        let corner = |x: i32, y: i32| self.move_cell((x, y), whole);
        Rect::between(corner(part.left, part.top), corner(part.right - 1, part.bottom - 1))
    }

    pub fn apply(self, grid: &CellGrid) -> CellGrid {
        self.apply_until(grid, &Progress::new())
    }

    /// [`Self::apply`] that leaves out the rest once `progress` is cancelled.
    pub fn apply_until(self, grid: &CellGrid, progress: &Progress) -> CellGrid {
        if self == Self::default() {
            return grid.clone();
        }
        let (width, height) = self.size(grid);
        let mut turned = CellGrid::new(width, height);
        let add_row = |runs: &[CellRun]| {
            for (run, x) in runs.iter().flat_map(|run| run.columns().map(move |x| (run, x))) {
                let (x, y) = self.move_cell((x, run.y), grid.area());
                turned.add(x, y, run.species);
            }
            if progress.is_cancelled() { Err(()) } else { Ok(()) }
        };
        grid.try_rows(grid.area(), add_row).ok();
        turned
    }
}

/// Where a pattern lies when held by its middle at `centre`.
pub fn footprint(pattern: &CellGrid, centre: Point) -> Rect {
    pattern.area().moved(
        centre.0.saturating_sub_unsigned(pattern.width() / 2),
        centre.1.saturating_sub_unsigned(pattern.height() / 2),
    )
}

pub fn recoloured(pattern: &CellGrid, species: SpeciesId) -> CellGrid {
    let mut pattern = pattern.clone();
    pattern.relabel(|_| Some(species));
    pattern
}

/// `area` and its copies a world away on every side where edges wrap; else only `area`.
pub fn with_wrapped_copies(world: &World, area: Rect) -> impl Iterator<Item = Rect> + use<> {
    let reach = u32::from(world.edges == Edges::Wrap);
    let bounds = world.grid().area();
    let copies =
        Rect::new(0, 0, 1, 1).grown(reach).points().map(move |(x, y)| area.moved(x * bounds.right, y * bounds.bottom));
    copies.filter(move |copy| copy.overlap(bounds).is_some())
}

/// Lays a pattern down by its middle. It wraps with the world.
pub fn stamp(world: &mut World, pattern: &CellGrid, centre: Point) {
    lay(world, pattern, footprint(pattern, centre));
}

/// [`stamp`] on a place of the pattern's size.
pub fn lay(world: &mut World, pattern: &CellGrid, place: Rect) {
    for place in with_wrapped_copies(world, place) {
        world.grid_mut().paste(pattern, place.left, place.top);
    }
}

/// The cells of `area` as a pattern on the open plane, with the species of `world`.
pub fn extract(world: &World, area: Rect) -> World {
    let mut pattern = World { seed: world.seed, ..World::of(world.grid().crop(area), world.species().to_vec()) };
    // One living species makes plain RLE, which any Life program takes. Its name tells it from a pattern off the web.
    if let [only] = (0..=SpeciesId::MAX).filter(|&id| pattern.grid().population_of(id) > 0).collect::<Vec<_>>()[..] {
        let name = Some(Palette::of(world.species()).name(only).into());
        pattern.grid_mut().relabel(|_| Some(0));
        pattern = pattern.with_species(vec![Species { name, ..world.species()[usize::from(only)].clone() }]);
    }
    pattern.set_edges(Edges::Open);
    pattern
}

/// Lays down a pattern from another world. Species that `world` lacks are added if there is room, and become
/// `fallback` if not.
pub fn stamp_foreign(world: &mut World, pattern: &World, centre: Point, fallback: SpeciesId) {
    let fallback = world.species().get(usize::from(fallback)).unwrap_or(&world.species()[0]).label.clone();
    let ids = adopt(world, pattern, &fallback);
    let mut cells = pattern.grid().clone();
    cells.relabel(|id| ids[usize::from(id)]);
    stamp(world, &cells, centre);
}

/// The next generation of a pattern with nothing around it, cut to its life, and where its top left then is. `None` if
/// it dies out.
pub fn advance_alone(pattern: &World) -> Option<(CellGrid, Point)> {
    let life = pattern.grid().bounds()?;
    let room = life.grown(1);
    let mut alone = World::of(pattern.grid().crop(room), pattern.species().to_vec());
    alone.invasion = pattern.invasion;
    alone.seed = pattern.seed;
    Engine::single_threaded().advance(&mut alone, 1).ok()?;
    let next = alone.grid().bounds()?;
    Some((alone.grid().crop(next), (room.left + next.left, room.top + next.top)))
}
