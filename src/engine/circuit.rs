//! The rule as logic gates, 512 cells at a time, for every instruction set.

use fearless_simd::{prelude::*, u64x8};

use crate::world::Rule;

pub type Bits<S> = u64x8<S>;

/// One species' cells in a 64 × 64 window. Lane `j` of vector `k` is row `8j + k`, so the rows above and below a
/// vector are the vectors beside it, and only the first and last need their lanes moved.
pub type Sheet<S> = [Bits<S>; 8];

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    pub fn ternary_logic<const TABLE: i32>(
        avx512: Avx512,
        a: std::arch::x86_64::__m512i,
        b: std::arch::x86_64::__m512i,
        c: std::arch::x86_64::__m512i,
    ) -> std::arch::x86_64::__m512i {
        std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(a, b, c)
    }
);

/// Defines gates of three inputs. AVX-512 has an instruction for each, which the compiler does not always find, so it
/// is asked for by the truth table of the same expression.
macro_rules! gates {
    ($($(#[$doc:meta])* $name:ident = |$a:ident, $b:ident, $c:ident| $logic:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: Simd>($a: Bits<S>, $b: Bits<S>, $c: Bits<S>) -> Bits<S> {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx512) = $a.simd.level().as_avx512() {
                const TABLE: i32 = {
                    let $a = 0xf0;
                    let $b = 0xcc;
                    let $c = 0xaa;
                    $logic & 0xff
                };
                let [a, b, c] = [$a.to_array(), $b.to_array(), $c.to_array()];
                let a = Bits::load_array(avx512, a);
                let b = Bits::load_array(avx512, b);
                let c = Bits::load_array(avx512, c);
                let out: Bits<_> = ternary_logic::<TABLE>(avx512, a.into(), b.into(), c.into()).simd_into(avx512);
                return Bits::load_array($a.simd, out.to_array());
            }
            $logic
        }
    )*};
}

gates! {
    parity = |a, b, c| a ^ b ^ c;
    majority = |a, b, c| (a & b) | ((a ^ b) & c);
    xor_and = |a, b, c| a ^ (b & c);
    and_not_both = |a, b, c| a & !(b & c);
    select = |a, b, c| c ^ (a & (b ^ c));
    or_and = |a, b, c| a | (b & c);
    or_and_not = |a, b, c| a | (b & !c);
    and_or = |a, b, c| a & (b | c);
    /// Given `a + b + 2c`: whether that is 0 or 2, or else 2 by `c` alone.
    even_pairs = |a, b, c| !((a ^ b) | (a & c));
    /// Given the ones, [`even_pairs`] and the fours: whether the sum is 3 or 4, or else 0.
    three_or_four = |ones, even, fours| (ones ^ even) & !(ones & fours);
}

/// The kin in each cell's 3 × 3 block, itself included: `ones + 2 * (twos.0 + twos.1) + 4 * fours`.
#[derive(Clone, Copy)]
pub struct Count<S: Simd> {
    pub ones: Bits<S>,
    twos: (Bits<S>, Bits<S>),
    fours: Bits<S>,
}

impl<S: Simd> Count<S> {
    /// The bits of half the count, lowest first.
    #[inline(always)]
    pub fn pairs(self) -> [Bits<S>; 3] {
        let Self { twos, fours, .. } = self;
        [twos.0 ^ twos.1, xor_and(fours, twos.0, twos.1), twos.0 & twos.1 & fours]
    }
}

/// What a species would do with nobody else around.
pub trait Circuit {
    fn next<S: Simd>(&self, alive: Bits<S>, count: Count<S>) -> Bits<S>;
}

/// B3/S23 in three gates, found by exhaustive search.
pub struct Life;

impl Circuit for Life {
    #[inline(always)]
    fn next<S: Simd>(&self, alive: Bits<S>, Count { ones, twos, fours }: Count<S>) -> Bits<S> {
        and_or(three_or_four(ones, even_pairs(twos.0, twos.1, fours), fours), ones, alive)
    }
}

/// Any rule, as a polynomial over the bits of the count whose coefficients are words of all zeros or all ones.
/// The outer index is the term in the count's pairs (1, `p0`, `p1`, `p0·p1`, `p2`); the inner one is the term in the
/// rest (1, `alive`, `ones`, `alive·ones`).
#[derive(Clone)]
pub struct Polynomial([[u64; 4]; 5]);

impl Polynomial {
    pub fn new(rule: Rule) -> Self {
        let lives =
            |alive: bool, count: u8| if alive { count > 0 && rule.survives(count - 1) } else { rule.born(count) };
        let mut terms: [[bool; 4]; 5] =
            std::array::from_fn(|pairs| std::array::from_fn(|rest| lives(rest & 1 == 1, (2 * pairs + rest / 2) as u8)));
        // The Möbius transform turns the truth table into coefficients, one index at a time.
        for (term, part) in [(1, 0), (3, 2), (2, 0), (3, 1)] {
            terms.iter_mut().for_each(|rest| rest[term] ^= rest[part]);
        }
        for (term, part) in [(4, 0), (1, 0), (3, 2), (2, 0), (3, 1)] {
            terms[term] = std::array::from_fn(|rest| terms[term][rest] ^ terms[part][rest]);
        }
        // An empty cell never counts 9, so that case can be whatever makes the very last coefficient 0.
        terms[4][2] ^= terms[4][3];
        Self(terms.map(|rest| rest.map(|set| if set { u64::MAX } else { 0 })))
    }

    /// The first two (`half` 0) or last two (`half` 2) inner terms of an outer one.
    #[inline(always)]
    fn half<S: Simd>(&self, term: usize, half: usize, alive: Bits<S>) -> Bits<S> {
        xor_and(Bits::splat(alive.simd, self.0[term][half]), alive, Bits::splat(alive.simd, self.0[term][half + 1]))
    }

    #[inline(always)]
    fn term<S: Simd>(&self, term: usize, alive: Bits<S>, ones: Bits<S>) -> Bits<S> {
        xor_and(self.half(term, 0, alive), ones, self.half(term, 2, alive))
    }
}

impl Circuit for Polynomial {
    #[inline(always)]
    fn next<S: Simd>(&self, alive: Bits<S>, count: Count<S>) -> Bits<S> {
        let ones = count.ones;
        let [p0, p1, p2] = count.pairs();
        // Nothing lives on a count of 0, so half of the first term is always empty.
        let low = xor_and(ones & self.half(0, 2, alive), p0, self.term(1, alive, ones));
        let high = xor_and(self.term(2, alive, ones), p0, self.term(3, alive, ones));
        let last = xor_and(self.half(4, 0, alive), ones, Bits::splat(alive.simd, self.0[4][2]));
        xor_and(xor_and(low, p1, high), p2, last)
    }
}

/// The low and high bit of each cell's sum with its left and right neighbours.
#[inline(always)]
fn row_sum<S: Simd>(cells: Bits<S>) -> [Bits<S>; 2] {
    let left = cells << 1;
    let right = cells >> 1;
    [parity(left, right, cells), majority(left, right, cells)]
}

#[inline(always)]
fn count<S: Simd>(a: [Bits<S>; 2], b: [Bits<S>; 2], c: [Bits<S>; 2]) -> Count<S> {
    Count {
        ones: parity(a[0], b[0], c[0]),
        twos: (majority(a[0], b[0], c[0]), parity(a[1], b[1], c[1])),
        fours: majority(a[1], b[1], c[1]),
    }
}

/// The next generation of a species with nobody else around. The outermost ring of the window comes out wrong.
#[inline(always)]
pub fn step<S: Simd>(sheet: Sheet<S>, circuit: &impl Circuit) -> Sheet<S> {
    // Spelled out, since loops this large are not always unrolled and then go through memory.
    let [a, b, c, d, e, f, g, h] = sheet;
    let sa = row_sum(a);
    let sh = row_sum(h);
    let above = [sh[0].rotate_elements_right::<1>(), sh[1].rotate_elements_right::<1>()];
    let below = [sa[0].rotate_elements_left::<1>(), sa[1].rotate_elements_left::<1>()];
    let sb = row_sum(b);
    let sg = row_sum(g);
    // The ends first: their lanes have to move, which makes them the longest wait for the next generation.
    // Each pair of rows names its two common sums first, so that two-input gates are shared between them.
    let a = circuit.next(a, count(sa, sb, above));
    let h = circuit.next(h, count(sg, sh, below));
    let sc = row_sum(c);
    let sf = row_sum(f);
    let b = circuit.next(b, count(sa, sb, sc));
    let g = circuit.next(g, count(sg, sh, sf));
    let sd = row_sum(d);
    let se = row_sum(e);
    let c = circuit.next(c, count(sc, sd, sb));
    let f = circuit.next(f, count(se, sf, sg));
    let d = circuit.next(d, count(sc, sd, se));
    let e = circuit.next(e, count(se, sf, sd));
    [a, b, c, d, e, f, g, h]
}

/// Hands `take` the place and the count of each vector of a sheet that lies in memory. Unlike [`step`] it goes from
/// first to last, which keeps only three vectors' sums in registers.
#[inline(always)]
pub fn for_each_count<S: Simd>(vector: impl Fn(usize) -> Bits<S>, mut take: impl FnMut(usize, Count<S>)) {
    let mut above = row_sum(vector(7).rotate_elements_right::<1>());
    let mut middle = row_sum(vector(0));
    for k in 0..7 {
        let below = row_sum(vector(k + 1));
        take(k, count(above, middle, below));
        above = middle;
        middle = below;
    }
    take(7, count(above, middle, row_sum(vector(0).rotate_elements_left::<1>())));
}
