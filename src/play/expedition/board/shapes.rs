//! Distances, directions, and the shapes that pieces put on the grid.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::{HEIGHT, WIDTH};
use crate::{
    play::{
        edit::{self, Point},
        expedition::catalog::Hull,
    },
    world::{Rect, Rule},
};

pub const AREA: Rect = Rect::new(0, 0, WIDTH as u32, HEIGHT as u32);
pub const MEADOW_CENTRE: Point = (24, HEIGHT / 2);
const WALL_THICKNESS: i32 = 2;

pub fn is_within(a: Point, b: Point, radius: i32) -> bool {
    (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2) <= radius * radius
}

/// Rounded down.
pub fn distance(a: Point, b: Point) -> i32 {
    ((a.0 - b.0).pow(2) + (a.1 - b.1).pow(2)).isqrt()
}

/// The cell this many `cells` from `from` on the way to `to`, or beyond it.
pub fn towards(from: Point, to: Point, cells: i32) -> Point {
    let whole = distance(from, to).max(1);
    (from.0 + (to.0 - from.0) * cells / whole, from.1 + (to.1 - from.1) * cells / whole)
}

pub fn onto_board((x, y): Point) -> Point {
    (x.clamp(0, WIDTH - 1), y.clamp(0, HEIGHT - 1))
}

pub fn disc(at: Point, width: i32) -> impl Iterator<Item = Rect> {
    edit::disc(at, width.max(1) as u32)
}

/// Half the cells of a disc. The same `salt` gives the same shape anywhere, so that aim need not be exact.
pub fn spray(at: Point, width: i32, salt: u64) -> impl Iterator<Item = Rect> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(salt);
    disc(at, width).flat_map(Rect::points).filter(move |_| rng.random()).map(|(x, y)| Rect::new(x, y, 1, 1))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Facing {
    #[default]
    East,
    South,
    West,
    North,
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    pub fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// Whichever comes nearest to pointing from one cell at another.
    pub fn between(from: Point, to: Point) -> Self {
        let dx = to.0 - from.0;
        let dy = to.1 - from.1;
        match () {
            () if dx.abs() >= dy.abs() && dx >= 0 => Self::East,
            () if dx.abs() >= dy.abs() => Self::West,
            () if dy > 0 => Self::South,
            () => Self::North,
        }
    }

    /// The cell so far `ahead` of `at` and so far to its `right`.
    pub fn offset(self, (x, y): Point, ahead: i32, right: i32) -> Point {
        match self {
            Self::East => (x + ahead, y + right),
            Self::South => (x - right, y + ahead),
            Self::West => (x - ahead, y - right),
            Self::North => (x + right, y - ahead),
        }
    }

    /// A wall across this direction.
    pub fn wall(self, at: Point, length: i32) -> Rect {
        Rect::between(self.offset(at, 0, -length / 2), self.offset(at, WALL_THICKNESS - 1, length / 2))
    }
}

impl Hull {
    pub fn rule(self) -> Rule {
        match self {
            Self::Moon => Rule::FLEETING.toggle_birth(2),
            Self::Lightweight => Rule::LIFE,
        }
    }

    /// The cells that it moves in a beat.
    pub fn stride(self) -> i32 {
        match self {
            Self::Moon => 4,
            Self::Lightweight => 2,
        }
    }

    /// With its nose at `at`.
    pub fn cells(self, at: Point, facing: Facing) -> impl Iterator<Item = Rect> {
        let offsets: &[Point] = match self {
            Self::Moon => &[(-1, -2), (0, -1), (0, 0), (-1, 1)],
            Self::Lightweight => &[(-4, -2), (-1, -2), (0, -1), (-4, 0), (0, 0), (-3, 1), (-2, 1), (-1, 1), (0, 1)],
        };
        offsets.iter().map(move |&(ahead, right)| facing.offset(at, ahead, right)).map(|(x, y)| Rect::new(x, y, 1, 1))
    }
}
