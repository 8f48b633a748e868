//! The shape in which a creature takes hold.

use rand::Rng;
use serde::{Deserialize, Serialize};

use crate::{
    play::edit::{self, Point},
    world::{Species, SpeciesId, World},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brush {
    /// The diameter in cells, one of [`Self::SIZES`].
    pub size: u32,
    /// Whether it covers only some of its cells, as it must for a creature that dies in a crowd.
    #[serde(default)]
    pub is_spray: bool,
}

impl Default for Brush {
    fn default() -> Self {
        Self { size: 13, is_spray: true }
    }
}

impl Brush {
    pub const SIZES: [u32; 6] = [1, 2, 3, 5, 8, 13];
    /// The share of its cells that a spray covers.
    pub const SPRAY_SHARE: f64 = 0.36;

    pub(super) fn suiting(species: &Species) -> Self {
        if species.terrain {
            Self { size: 3, is_spray: false }
        } else if (5..=8).all(|kin| species.rule.survives(kin)) {
            Self { size: 8, is_spray: false }
        } else {
            Self::default()
        }
    }

    /// The same brush in the nearest size there is.
    pub(super) fn in_a_usual_size(self) -> Self {
        Self { size: Self::SIZES.into_iter().min_by_key(|size| size.abs_diff(self.size)).unwrap_or(1), ..self }
    }

    /// The share of its cells that it covers.
    pub(super) fn share(self) -> f64 {
        if self.is_spray { Self::SPRAY_SHARE } else { 1.0 }
    }

    /// Paints a stroke, or one dab where `from` is `to`.
    pub fn paint(self, world: &mut World, id: SpeciesId, from: Point, to: Point, rng: &mut impl Rng) {
        let cells = edit::stroke(from, to, self.in_a_usual_size().size);
        edit::spray(&mut world.grid_mut(), cells, Some(id), self.share(), rng);
    }
}
