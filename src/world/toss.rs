//! The toss: a pure function, so that threads, rewinds and resumed runs all agree.

use std::ops::BitXor;

/// A `u32`, or a vector of them, so that one hash serves single cells and the engine alike.
pub(crate) trait Word: Copy + BitXor<Output = Self> + BitXor<u32, Output = Self> {
    fn shifted(self, right: u32) -> Self;
    fn times(self, factor: u32) -> Self;
}

impl Word for u32 {
    #[inline(always)]
    fn shifted(self, right: u32) -> Self {
        self >> right
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        self.wrapping_mul(factor)
    }
}

/// The tosses of one generation of one world.
#[derive(Clone, Copy)]
pub struct Toss(u32);

impl Toss {
    /// For work that is thrown away if it tosses.
    pub(crate) const UNUSED: Self = Self(0);

    /// `generation` is the one being stepped from.
    #[inline]
    pub fn new(seed: u32, generation: u64) -> Self {
        Self([seed, generation as u32, (generation >> 32) as u32].into_iter().fold(0x9e37_79b9, |h, w| mix(h ^ w)))
    }

    /// The winner's place among the `claimants` of a cell, counted in label order.
    #[inline]
    pub fn winner(self, x: u32, y: u32, claimants: usize) -> usize {
        pick(self.luck(x, y), claimants)
    }

    /// The hash that [`Self::winner`] scales to the claimants.
    #[inline(always)]
    pub(crate) fn luck<W: Word>(self, x: W, y: W) -> W {
        mix(mix(y ^ self.0) ^ x)
    }
}

/// Scales a hash to `0..choices`.
#[inline]
pub(super) fn pick(hash: u32, choices: usize) -> usize {
    ((u64::from(hash) * choices as u64) >> 32) as usize
}

/// Chris Wellons' public-domain `lowbias32`.
#[inline(always)]
pub(super) fn mix<W: Word>(mut h: W) -> W {
    h = (h ^ h.shifted(16)).times(0x7feb_352d);
    h = (h ^ h.shifted(15)).times(0x846c_a68b);
    h ^ h.shifted(16)
}
