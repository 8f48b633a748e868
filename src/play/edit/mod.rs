//! Changes to a grid by hand: strokes, stamps and whole regions.

mod strokes;
mod turn;

pub use self::{
    strokes::{disc, line, spray, sprinkle, sprinkled_species, stroke},
    turn::Turn,
};
use super::adoption::adopt;
use crate::{
    engine::Engine,
    picture::Palette,
    world::{CellGrid, Edges, Rect, Species, SpeciesId, World},
};

pub type Point = (i32, i32);

pub fn sum(a: Point, b: Point) -> Point {
    (a.0.saturating_add(b.0), a.1.saturating_add(b.1))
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
