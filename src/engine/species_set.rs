//! A set of species, as a bit for each.

use std::ops::{BitAnd, BitOr, Not};

use crate::world::{SpeciesId, tile::ones};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SpeciesSet([u64; 4]);

impl SpeciesSet {
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// In label order.
    #[inline]
    pub fn for_each(self, mut take: impl FnMut(SpeciesId)) {
        for (word, bits) in (0..).zip(self.0) {
            ones(bits).for_each(|bit| take((64 * word + bit) as SpeciesId));
        }
    }
}

impl FromIterator<SpeciesId> for SpeciesSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = SpeciesId>>(species: I) -> Self {
        let mut set = Self::default();
        species.into_iter().for_each(|id| set.0[usize::from(id / 64)] |= 1 << (id % 64));
        set
    }
}

impl BitAnd for SpeciesSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for SpeciesSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for SpeciesSet {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(|bits| !bits))
    }
}
