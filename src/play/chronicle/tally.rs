//! What befell each species in one generation, counted a row of a tile at a time.

use crate::world::{
    CellGrid, Edges, Species, SpeciesId, World,
    tile::{Axis, Plane, SIDE, low_bits},
};

/// A population changes by its births, less its deaths and those eaten.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub births: u64,
    pub deaths: u64,
    pub eaten: u64,
    pub tosses_won: u64,
}

/// One species in a tile and in the ring of cells around it, which is row 0 and bit 0.
struct Window {
    species: SpeciesId,
    rows: [u64; SIDE + 2],
}

impl Window {
    /// Row `y` of the tile itself.
    fn row(&self, y: usize) -> u64 {
        self.rows[y + 1] >> 1
    }

    /// For each number from 0 to 8, the cells of row `y` with that many neighbours.
    fn neighbours(&self, y: usize) -> [u64; 9] {
        let [above, level, below] = [0, 1, 2].map(|down| self.rows[y + down]);
        let mut digits = [0_u64; 4];
        for mut carry in [above, above >> 1, above >> 2, level, level >> 2, below, below >> 1, below >> 2] {
            for digit in &mut digits {
                *digit ^= carry;
                carry &= !*digit;
            }
        }
        std::array::from_fn(|number| {
            let matching = |place: usize| if number >> place & 1 == 1 { digits[place] } else { !digits[place] };
            matching(0) & matching(1) & matching(2) & matching(3)
        })
    }
}

/// By species, for a world and its next generation.
pub fn between(before: &World, after: &World) -> Vec<Tally> {
    let mut tallies = vec![Tally::default(); before.species().len()];
    let mut survivors = vec![0; tallies.len()];
    let diets: Vec<Vec<SpeciesId>> = before.species_ids().map(|id| before.prey_of(id).collect()).collect();
    let mut windows = Vec::new();
    // A meal or a toss leaves a winner, so tiles that are empty afterwards had neither.
    for (row, band) in after.grid().all_bands() {
        for (column, planes) in band.iter() {
            for plane in planes {
                let old = before.grid().tile(column, row).iter().find(|old| old.species == plane.species);
                let kept = old.into_iter().flat_map(|old| old.rows.iter().zip(&plane.rows));
                survivors[usize::from(plane.species)] += kept.map(|(old, new)| count(old & new)).sum::<u64>();
            }
            if tallies.len() > 1 {
                gather(before.grid(), before.edges == Edges::Wrap, (column, row), &mut windows);
            }
            if windows.len() > 1 {
                let size = (before.grid().columns.size(column), before.grid().rows.size(row));
                count_contests(before, &diets, &windows, size, planes, &mut tallies);
            }
        }
    }
    for ((id, tally), survivors) in before.species_ids().zip(&mut tallies).zip(survivors) {
        tally.births = after.grid().population_of(id) - survivors;
        tally.deaths = before.grid().population_of(id) - survivors - tally.eaten;
    }
    tallies
}

fn count(cells: u64) -> u64 {
    cells.count_ones().into()
}

/// The tiles along one axis that reach into a window: each with its first cell there, how many, and where they land.
fn sources(axis: Axis, tile: i32, wraps: bool) -> impl Iterator<Item = (i32, u32, u32, u32)> {
    let before = (tile > axis.first_tile).then(|| tile - 1).or(wraps.then_some(axis.last_tile));
    let after = (tile < axis.last_tile).then(|| tile + 1).or(wraps.then_some(axis.first_tile));
    [
        before.map(|before| (before, axis.size(before) - 1, 1, 0)),
        Some((tile, 0, axis.size(tile), 1)),
        after.map(|after| (after, 0, 1, axis.size(tile) + 1)),
    ]
    .into_iter()
    .flatten()
}

fn gather(grid: &CellGrid, wraps: bool, (column, row): (i32, i32), windows: &mut Vec<Window>) {
    windows.clear();
    for (row, top, height, to_y) in sources(grid.rows, row, wraps) {
        for (column, left, width, to_x) in sources(grid.columns, column, wraps) {
            for plane in grid.tile(column, row) {
                let rows = &plane.rows[top as usize..][..height as usize];
                let part = rows.iter().map(|bits| (bits >> left & low_bits(width)) << to_x);
                if part.clone().all(|bits| bits == 0) {
                    continue;
                }
                let at = windows.iter().position(|window| window.species == plane.species).unwrap_or_else(|| {
                    windows.push(Window { species: plane.species, rows: [0; SIDE + 2] });
                    windows.len() - 1
                });
                windows[at].rows[to_y as usize..].iter_mut().zip(part).for_each(|(row, bits)| *row |= bits);
            }
        }
    }
}

/// Cells with at least one claimant, and with several.
#[derive(Default)]
struct Claims {
    once: u64,
    twice: u64,
}

impl Claims {
    fn add(&mut self, cells: u64) {
        self.twice |= self.once & cells;
        self.once |= cells;
    }
}

/// Adds the meals and the tosses of one tile, whose next generation is `winners`.
fn count_contests(
    world: &World,
    diets: &[Vec<SpeciesId>],
    windows: &[Window],
    (width, height): (u32, u32),
    winners: &[Plane],
    tallies: &mut [Tally],
) {
    let species = |id: SpeciesId| &world.species()[usize::from(id)];
    for y in 0..height as usize {
        let cells_of = |is_wanted: &dyn Fn(SpeciesId) -> bool| {
            windows.iter().filter(|window| is_wanted(window.species)).fold(0, |all, window| all | window.row(y))
        };
        let open = !cells_of(&|id| !world.invasion || species(id).terrain);
        let mut hunts = Claims::default();
        let mut claims = Claims::default();
        for window in windows {
            let Species { rule, bite, .. } = species(window.species);
            let neighbours = window.neighbours(y);
            let with = |is_right: &dyn Fn(u8) -> bool| {
                (0..).zip(neighbours).filter(|&(kin, _)| is_right(kin)).fold(0, |all, (_, cells)| all | cells)
            };
            let own = window.row(y);
            claims.add((own & with(&|kin| rule.survives(kin))) | (!own & open & with(&|kin| rule.born(kin))));
            let diet = &diets[usize::from(window.species)];
            if !diet.is_empty() {
                hunts.add(with(&|kin| bite.takes(kin)) & cells_of(&|id| diet.contains(&id)) & low_bits(width));
            }
        }
        for window in windows {
            tallies[usize::from(window.species)].eaten += count(window.row(y) & hunts.once);
        }
        let tossed = hunts.twice | (claims.twice & !hunts.once);
        for plane in winners {
            tallies[usize::from(plane.species)].tosses_won += count(plane.rows[y] & tossed);
        }
    }
}
