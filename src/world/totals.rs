//! Running totals, so that counting never has to visit the cells.

use super::{SpeciesId, tile::Plane};

/// Organisms by species and planes in use: either totals or changes to them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Totals {
    organisms: Vec<i64>,
    pub planes: i64,
}

impl Totals {
    #[inline]
    pub fn add(&mut self, species: SpeciesId, organisms: i64) {
        let species = usize::from(species);
        if species >= self.organisms.len() {
            self.organisms.resize(species + 1, 0);
        }
        self.organisms[species] += organisms;
    }

    /// Counts a whole tile in (`sign` 1) or out (−1).
    #[inline]
    pub fn add_tile(&mut self, planes: &[Plane], sign: i64) {
        self.planes += sign * planes.len() as i64;
        for plane in planes {
            self.add(plane.species, sign * i64::from(plane.count));
        }
    }

    /// Adds `changes` and leaves them at zero.
    pub fn absorb(&mut self, changes: &mut Self) {
        self.planes += std::mem::take(&mut changes.planes);
        for (species, change) in changes.organisms.iter_mut().enumerate() {
            self.add(species as SpeciesId, std::mem::take(change));
        }
    }

    pub fn of(&self, species: SpeciesId) -> u64 {
        self.organisms.get(usize::from(species)).map_or(0, |&count| count as u64)
    }

    #[inline]
    pub fn species_used(&self) -> usize {
        self.organisms.iter().rposition(|&count| count > 0).map_or(0, |id| id + 1)
    }

    pub fn total(&self) -> u64 {
        self.organisms.iter().sum::<i64>() as u64
    }

    pub fn bytes(&self) -> u64 {
        self.planes as u64 * size_of::<Plane>() as u64
    }
}
