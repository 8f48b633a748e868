//! Asking several questions of one count: is it a birth, a survival, a bite?
//!
//! Any set of counts is `t0 + p0·t1 + p1·(t2 + p0·t3) + p2·t4` modulo 2, where `p` are the bits of half the count and
//! each term `t` is one of the four functions of its lowest bit. A [`Tally`] holds all four, so a term is looked up
//! and takes no gate.

use fearless_simd::prelude::*;

use super::circuit::{Bits, Count, xor_and};

/// A [`Count`], laid out for [`CountSet::holds`].
#[derive(Clone, Copy)]
pub struct Tally<S: Simd> {
    /// No cells, those with an even count, those with an odd one, and all.
    terms: [Bits<S>; 4],
    pairs: [Bits<S>; 3],
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        let zero = Bits::splat(simd, 0);
        Self { terms: [zero, !zero, zero, !zero], pairs: [zero; 3] }
    }

    #[inline(always)]
    pub fn set(&mut self, count: Count<S>) {
        self.terms[1] = !count.ones;
        self.terms[2] = count.ones;
        self.pairs = count.pairs();
    }
}

/// Some of the counts from 0 to 9, as the place of each term in [`Tally::terms`].
#[derive(Clone, Copy)]
pub struct CountSet([u8; 5]);

impl CountSet {
    pub fn new(has: impl Fn(u8) -> bool) -> Self {
        let [a, b, c, d, e] = [0, 2, 4, 6, 8].map(|even| u8::from(has(even)) | u8::from(has(even + 1)) << 1);
        Self([a, a ^ b, a ^ c, a ^ b ^ c ^ d, a ^ e])
    }

    /// Whether it has any of 0, 1, 8 and 9. Many rules do not, and then two of the five terms are empty.
    pub fn has_extremes(self) -> bool {
        self.0[0] | self.0[4] != 0
    }

    /// The cells whose count is in the set. `EXTREMES` may be false only if it [has none](Self::has_extremes).
    #[inline(always)]
    pub fn holds<S: Simd, const EXTREMES: bool>(self, tally: &Tally<S>) -> Bits<S> {
        let term = |term: usize| tally.terms[usize::from(self.0[term]) % 4];
        let [p0, p1, p2] = tally.pairs;
        let middle = xor_and(p0 & term(1), p1, xor_and(term(2), p0, term(3)));
        if EXTREMES { xor_and(middle ^ term(0), p2, term(4)) } else { middle }
    }
}
