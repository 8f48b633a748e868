//! The organisms of part of a world, laid out so that finding a cell's neighbours is quick.

use crate::{
    play::edit::Point,
    world::{Edges, Rect, SpeciesId, World},
};

pub struct Sheet {
    /// An organism is known by its place in this list.
    pub organisms: Vec<(Point, SpeciesId)>,
    bounds: Rect,
    /// For each cell of `bounds`, one more than its organism, or 0.
    cells: Vec<u32>,
}

impl Sheet {
    pub fn new(organisms: Vec<(Point, SpeciesId)>) -> Self {
        let bounds = organisms.iter().map(|&((x, y), _)| Rect::new(x, y, 1, 1)).reduce(Rect::union).unwrap_or_default();
        let mut cells = vec![0; bounds.cells() as usize];
        for (number, &(at, _)) in (1..).zip(&organisms) {
            cells[offset(bounds, at)] = number;
        }
        Self { organisms, bounds, cells }
    }

    /// What lives in `area`. Past edges that wrap, that is the world again.
    pub fn of(world: &World, area: Rect) -> Self {
        let grid = world.grid();
        let width = grid.width() as i32;
        let height = grid.height() as i32;
        let copy_at = |x: i32, y: i32| (x.div_euclid(width), y.div_euclid(height));
        let copies = match world.edges {
            Edges::Wrap => Rect::between(copy_at(area.left, area.top), copy_at(area.right - 1, area.bottom - 1)),
            _ => Rect::new(0, 0, 1, 1),
        };
        let mut organisms = Vec::new();
        for (dx, dy) in copies.points().map(|(column, row)| (column * width, row * height)) {
            grid.for_each(area.moved(-dx, -dy), |x, y, id| organisms.push(((x + dx, y + dy), id)));
        }
        Self::new(organisms)
    }

    pub fn places<'a>(&'a self, organisms: &'a [usize]) -> impl Iterator<Item = Point> + Clone {
        organisms.iter().map(|&organism| self.organisms[organism].0)
    }

    /// Visits the organisms of one species in `area`.
    #[inline]
    pub fn for_kin(&self, area: Rect, species: SpeciesId, mut visit: impl FnMut(usize)) {
        let Some(area) = area.overlap(self.bounds) else { return };
        for y in area.top..area.bottom {
            for &number in &self.cells[offset(self.bounds, (area.left, y))..][..area.width() as usize] {
                if number > 0 && self.organisms[number as usize - 1].1 == species {
                    visit(number as usize - 1);
                }
            }
        }
    }

    /// The organisms that `is_wanted`, in groups of kin that are linked by steps of up to `reach` cells.
    pub fn groups(&self, reach: u32, is_wanted: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let mut is_free: Vec<bool> = (0..self.organisms.len()).map(is_wanted).collect();
        let mut groups = Vec::new();
        for first in 0..is_free.len() {
            if !std::mem::take(&mut is_free[first]) {
                continue;
            }
            let mut group = vec![first];
            let mut done = 0;
            while let Some(&organism) = group.get(done) {
                let (at, species) = self.organisms[organism];
                self.for_kin(around(at, reach), species, |other| {
                    if std::mem::take(&mut is_free[other]) {
                        group.push(other);
                    }
                });
                done += 1;
            }
            groups.push(group);
        }
        groups
    }
}

/// The cells within `reach` of one.
pub fn around((x, y): Point, reach: u32) -> Rect {
    Rect::new(x - reach as i32, y - reach as i32, 2 * reach + 1, 2 * reach + 1)
}

/// The place of a cell of `bounds` in row order.
pub fn offset(bounds: Rect, (x, y): Point) -> usize {
    (y - bounds.top) as usize * bounds.width() as usize + (x - bounds.left) as usize
}
