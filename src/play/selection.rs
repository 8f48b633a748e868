//! Changes to a whole rectangle of cells, made a strip at a time so that a huge one can be stopped.

use super::edit::{self, Point, Turn};
use crate::world::{CellGrid, Layout, MAX_SIDE, Progress, Rect, Seeding, Sowing, SpeciesId, Stopped, World};

/// The rows in a strip.
const STRIP: u32 = 192;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SelectionEdit {
    Clear,
    Fill,
    Soup,
    Recolour,
    Turn(Turn),
    Move(Point),
}

impl SelectionEdit {
    pub fn name(self) -> &'static str {
        match self {
            Self::Clear => "Clear",
            Self::Fill => "Fill",
            Self::Soup => "Fill with soup",
            Self::Recolour => "Recolour",
            Self::Turn(_) => "Turn",
            Self::Move(_) => "Move",
        }
    }

    /// Where the cells of `area` end up, in a world of `bounds`.
    pub fn destination(self, area: Rect, bounds: Rect) -> Rect {
        match self {
            Self::Move((x, y)) => area.moved(x, y),
            Self::Turn(turn) if turn.quarters % 2 == 1 => {
                // Turned about its middle, the same way there and back, then nudged inside the world where it fits.
                let slide = ((i64::from(area.width()) - i64::from(area.height())) / 2) as i32;
                let inside =
                    |start: i32, len: u32, first: i32, end: i32| start.min(end.saturating_sub_unsigned(len)).max(first);
                let left = inside(area.left.saturating_add(slide), area.height(), bounds.left, bounds.right);
                let top = inside(area.top.saturating_sub(slide), area.width(), bounds.top, bounds.bottom);
                Rect::new(left, top, area.height(), area.width())
            }
            _ => area,
        }
    }

    /// Changes `area`, painting with `species`. A world on which this was stopped is half changed.
    pub fn apply(
        self,
        world: &mut World,
        area: Rect,
        species: SpeciesId,
        max_bytes: u64,
        progress: &Progress,
    ) -> Result<(), Stopped> {
        let destination = self.destination(area, world.grid().area());
        let source = matches!(self, Self::Recolour | Self::Turn(_) | Self::Move(_)).then(|| world.grid().clone());
        let strips = match self {
            Self::Fill | Self::Soup if CellGrid::bytes_if_full(area) > max_bytes => {
                return Err(Stopped::TooLarge(max_bytes));
            }
            Self::Fill | Self::Soup => strips(area).collect(),
            _ => living_strips(world.grid(), area),
        };
        progress.begin(2 * strips.len() as u64);
        let count_off = |grid: &CellGrid| {
            progress.add(1);
            progress.check(grid, max_bytes)
        };
        for &strip in &strips {
            world.grid_mut().fill(strip, (self == Self::Fill).then_some(species));
            count_off(world.grid())?;
        }
        for &strip in &strips {
            let within_area = strip.moved(-area.left, -area.top);
            let (cells, place) = match (self, source.as_ref().map(|source| source.crop(strip))) {
                (Self::Soup, _) => (edit::recoloured(&soup(strip), species), within_area),
                (Self::Recolour, Some(cells)) => (edit::recoloured(&cells, species), within_area),
                (Self::Turn(turn), Some(cells)) => (turn.apply(&cells), turn.place_of(within_area, area)),
                (_, Some(cells)) => (cells, within_area),
                (_, None) => break,
            };
            edit::lay(world, &cells, place.moved(destination.left, destination.top));
            count_off(world.grid())?;
        }
        Ok(())
    }
}

/// All of `area`, in pieces no wider than a finite world.
fn strips(area: Rect) -> impl Iterator<Item = Rect> {
    let tops = (area.top..area.bottom).step_by(STRIP as usize);
    let corners =
        tops.flat_map(move |top| (area.left..area.right).step_by(MAX_SIDE as usize).map(move |left| (left, top)));
    corners.filter_map(move |(left, top)| Rect::new(left, top, MAX_SIDE, STRIP).overlap(area))
}

/// Strips that hold all the life in `area`, which may be vast.
fn living_strips(grid: &CellGrid, area: Rect) -> Vec<Rect> {
    let mut strips: Vec<Rect> = Vec::new();
    for (tile, _) in grid.tiles_in(area) {
        if strips.last().is_none_or(|last| last.bottom < tile.bottom.min(area.bottom)) {
            let top = strips.last().map_or(tile.top, |last| last.bottom.max(tile.top));
            strips.extend(Rect::new(area.left, top, area.width(), STRIP).overlap(area));
        }
    }
    strips
}

fn soup(area: Rect) -> CellGrid {
    let seeding = Seeding {
        width: area.width(),
        height: area.height(),
        species: 1,
        density: Sowing::USUAL_DENSITY,
        layout: Layout::Stripes,
        seed: rand::random(),
    };
    seeding.world().grid().clone()
}
