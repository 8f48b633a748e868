//! The boards in `assets/maps.toml`. Each describes one seat's share; the others are its images under a symmetry.

use std::sync::LazyLock;

use rand::{Rng, RngExt};
use serde::Deserialize;

use crate::{
    play::{
        assets::entries,
        edit::{Point, disc},
        field::Field,
    },
    world::{CellGrid, Edges, Label, Rect, Rgb, Rule, Species, SpeciesId, World},
};

const HOME_SIZE: u32 = 15;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Map {
    pub name: String,
    pub blurb: String,
    /// Seats are images of each other by turning about the middle; on a map that wraps, by sliding.
    #[serde(default)]
    wraps: bool,
    home: Point,
    /// Left, top, width and height of each stretch of neutral stone.
    #[serde(default)]
    stones: Vec<(i32, i32, u32, u32)>,
    /// The share of the home that starts alive.
    #[serde(default)]
    soup: f64,
}

pub fn maps() -> &'static [Map] {
    static MAPS: LazyLock<Vec<Map>> = LazyLock::new(|| entries(include_str!("../../../assets/maps.toml")));
    &MAPS
}

impl Map {
    /// A square has no symmetry of order three, but a torus has.
    pub fn suits(&self, seats: usize) -> bool {
        matches!(seats, 2 | 4) || (seats == 3 && self.wraps)
    }

    fn side(seats: usize) -> i32 {
        if seats == 3 { 66 } else { 64 }
    }

    /// Where the first seat's cell is for another of `seats`.
    pub fn image(&self, (x, y): Point, seat: usize, seats: usize) -> Point {
        let side = Self::side(seats);
        if !self.wraps {
            return (0..seat * 4 / seats).fold((x, y), |(x, y), _| (side - 1 - y, x));
        }
        let (across, down) =
            if seats == 4 { [(0, 0), (2, 0), (2, 2), (0, 2)][seat] } else { (seat as i32, seat as i32) };
        ((x + across * side / seats as i32).rem_euclid(side), (y + down * side / seats as i32).rem_euclid(side))
    }

    /// The starting field. Seat `n` is species `n`, and holds its home as ground.
    pub fn lay_out(&self, seats: usize, rng: &mut impl Rng) -> Field {
        let side = Self::side(seats) as u32;
        let edges = if self.wraps { Edges::Wrap } else { Edges::Wall };
        let mut field = Field::new(World {
            edges,
            invasion: true,
            seed: rng.random(),
            ..World::new(CellGrid::new(side, side), seats)
        });
        for cell in disc(self.home, HOME_SIZE).flat_map(Rect::points) {
            let is_alive = rng.random_bool(self.soup);
            for seat in 0..seats {
                let (x, y) = self.image(cell, seat, seats);
                let species = Some(seat as SpeciesId);
                field.ground.set(x, y, species);
                field.world.grid_mut().set(x, y, species.filter(|_| is_alive));
            }
        }
        if !self.stones.is_empty() {
            // Unlike a landscape's stone this is no terrain, so it can lose a toss to an invader.
            let stone =
                Species { color: Some(Rgb::hex(0x6b_7488)), rule: Rule::LASTING, ..Species::new(Label::new("Stone")) };
            let stone = field.world.insert_species(stone);
            let copies = if seats == 3 { 3 } else { 4 };
            for cell in
                self.stones.iter().flat_map(|&(left, top, width, height)| Rect::new(left, top, width, height).points())
            {
                for (x, y) in (0..copies).map(|copy| self.image(cell, copy, copies)) {
                    field.world.grid_mut().set(x, y, stone);
                }
            }
        }
        field
    }
}
