//! Painting cells: lines, round brushes, sprays and patches of soup.

use rand::{Rng, RngExt};

use super::Point;
use crate::{
    picture::Crop,
    world::{CellGrid, Edges, Rect, Sowing, SpeciesId, World},
};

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
