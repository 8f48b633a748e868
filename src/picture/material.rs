//! What a species seems to be made of: its shape, and its colour at each age.

use super::BOARD;
use crate::world::{Rgb, Toss};

/// Looks follow the changes of generation that an organism has been on screen for, so they suit any speed. After
/// these many it has its species' own colour, and has settled.
pub const GROWN: u8 = 3;
pub const SETTLED: u8 = 24;

/// The side of a glowing organism with its halo, in cells.
pub const GLOW_SIZE: f32 = 2.1;
/// The cells of a mass are darkened by up to this share, or it would look like paint.
const GRAIN: f32 = 0.13;
const WHITE: Rgb = Rgb([255; 3]);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Material {
    /// Light bodies in a halo.
    #[default]
    Animal,
    Flame,
    /// A calm mass, which darkens with age.
    Growth,
    Stone,
    /// Plain squares.
    Trail,
}

impl Material {
    pub const ALL: [Self; 5] = [Self::Animal, Self::Flame, Self::Growth, Self::Stone, Self::Trail];

    /// An organism's opacity, in cells from its middle.
    pub fn opacity(self, x: f32, y: f32) -> f32 {
        let is_within = |half: f32, radius: f32| rounded_square(x, y, half, radius) < 0.0;
        match self {
            // A solid body in a faint halo.
            Self::Animal | Self::Flame if is_within(0.42, 0.17) => 1.0 - 0.9 * (x * x + y * y),
            Self::Animal | Self::Flame => 0.42 * (1.0 - x.hypot(y) / (GLOW_SIZE / 2.0)).max(0.0).powi(2),
            Self::Growth if !is_within(0.47, 0.22) => 0.8,
            // A block, lit from the top left.
            Self::Stone if is_within(0.37, 0.0) => 0.82,
            Self::Stone if x + y > 0.0 => 0.55,
            Self::Growth | Self::Stone => 1.0,
            Self::Trail => f32::from(is_within(0.46, 0.06)),
        }
    }

    /// How far the organism on a cell is darkened.
    pub fn grain(self, x: i32, y: i32) -> f32 {
        let is_mass = matches!(self, Self::Growth | Self::Stone);
        if is_mass { GRAIN * Toss::new(0, 0).winner(x as u32, y as u32, 16) as f32 / 16.0 } else { 0.0 }
    }

    /// Whether it glows and leaves a ghost. The others fill their cells.
    pub fn is_lit(self) -> bool {
        matches!(self, Self::Animal | Self::Flame)
    }

    /// Newborns are bright, and the old settle towards the board.
    pub fn tint(self, color: Rgb, sightings: u8) -> Rgb {
        let (newborn, flash, settled) = match self {
            Self::Animal => (WHITE, [0.32, 0.14, 0.05], 0.3),
            Self::Flame => (Rgb::hex(0xff_f2b0), [0.6, 0.3, 0.1], 0.3),
            Self::Growth => (WHITE, [0.13, 0.08, 0.04], 0.3),
            Self::Stone | Self::Trail => return color,
        };
        match sightings.checked_sub(GROWN) {
            None => color.towards(newborn, flash[usize::from(sightings)]),
            Some(settling) => color.towards(BOARD, settled * f32::from(settling) / f32::from(SETTLED - GROWN)),
        }
    }
}

/// The distance from a point to a square around the origin; negative inside.
fn rounded_square(x: f32, y: f32, half: f32, radius: f32) -> f32 {
    let [across, down] = [x, y].map(|along| along.abs() - (half - radius));
    across.max(0.0).hypot(down.max(0.0)) + across.max(down).min(0.0) - radius
}
