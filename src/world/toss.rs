//! The toss: a pure function, so that threads, rewinds and resumed runs all agree.

/// The tosses of one generation of one world.
#[derive(Clone, Copy)]
pub struct Toss(u32);

impl Toss {
    /// `generation` is the one being stepped from.
    #[inline]
    pub fn new(seed: u32, generation: u64) -> Self {
        Self([seed, generation as u32, (generation >> 32) as u32].into_iter().fold(0x9e37_79b9, |h, w| mix(h ^ w)))
    }

    /// The winner's place among the `claimants` of a cell, counted in label order.
    #[inline]
    pub fn winner(self, x: u32, y: u32, claimants: usize) -> usize {
        pick(mix(mix(self.0 ^ y) ^ x), claimants)
    }
}

/// Scales a hash to `0..choices`.
#[inline]
pub(super) fn pick(hash: u32, choices: usize) -> usize {
    ((u64::from(hash) * choices as u64) >> 32) as usize
}

/// Chris Wellons' public-domain `lowbias32`.
#[inline]
pub(super) fn mix(mut h: u32) -> u32 {
    h = (h ^ (h >> 16)).wrapping_mul(0x7feb_352d);
    h = (h ^ (h >> 15)).wrapping_mul(0x846c_a68b);
    h ^ (h >> 16)
}
