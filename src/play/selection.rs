//! Changes to a whole rectangle of cells, made a strip at a time so that a huge one can be stopped.

use super::edit::{self, Point, Turn};
use crate::world::{CellGrid, Layout, Progress, Rect, Seeding, SpeciesId, Stopped, World};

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
                let slide = (area.width() as i32 - area.height() as i32) / 2;
                let inside = |start: i32, len: u32, end: i32| start.min(end - len as i32).max(0);
                let left = inside(area.left + slide, area.height(), bounds.right);
                let top = inside(area.top - slide, area.width(), bounds.bottom);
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
        progress.begin(2 * u64::from(area.height()));
        let count_off = |strip: Rect, grid: &CellGrid| {
            progress.add(strip.height().into());
            progress.check(grid, max_bytes)
        };
        for strip in strips(area) {
            world.grid_mut().fill(strip, (self == Self::Fill).then_some(species));
            count_off(strip, world.grid())?;
        }
        for strip in strips(area) {
            let within_area = strip.moved(-area.left, -area.top);
            let (cells, place) = match (self, source.as_ref().map(|source| source.crop(strip))) {
                (Self::Soup, _) => (edit::recoloured(&soup(strip), species), within_area),
                (Self::Recolour, Some(cells)) => (edit::recoloured(&cells, species), within_area),
                (Self::Turn(turn), Some(cells)) => (turn.apply(&cells), turn.place_of(within_area, area)),
                (_, Some(cells)) => (cells, within_area),
                (_, None) => break,
            };
            edit::lay(world, &cells, place.moved(destination.left, destination.top));
            count_off(strip, world.grid())?;
        }
        Ok(())
    }
}

fn strips(area: Rect) -> impl Iterator<Item = Rect> {
    let tops = (area.top..area.bottom).step_by(STRIP as usize);
    tops.filter_map(move |top| Rect::new(area.left, top, area.width(), STRIP).overlap(area))
}

fn soup(area: Rect) -> CellGrid {
    let seeding = Seeding {
        width: area.width(),
        height: area.height(),
        species: 1,
        density: 0.37,
        layout: Layout::Stripes,
        seed: rand::random(),
    };
    seeding.world().grid().clone()
}
