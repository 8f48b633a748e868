//! Stepping the sheets of one window: a species alone, or several that block and toss against each other.

use std::hint::black_box;

use fearless_simd::{prelude::*, u32x16};

use super::{
    circuit::{Bits, Circuit, Life, Sheet, and_not_both, and_or, step},
    stepper::Pass,
    window::{FIRST_ROWS, Window, any, load, mask},
};
use crate::world::{
    SpeciesId, Word,
    tile::{HALO, ones},
};

/// A sheet in memory, where a toss can reach single cells.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Rival {
    pub words: [u64; 64],
    pub species: SpeciesId,
}

impl Rival {
    pub const BLANK: Self = Self { words: [0; 64], species: 0 };

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, species: SpeciesId, sheet: Sheet<S>) {
        self.species = species;
        self.store(sheet);
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, sheet: Sheet<S>) {
        for k in 0..8 {
            self.store_vector(k, sheet[k]);
        }
    }

    #[inline(always)]
    pub fn vector<S: Simd>(&self, simd: S, k: usize) -> Bits<S> {
        load(simd, &self.words, 8 * k)
    }

    #[inline(always)]
    pub fn store_vector<S: Simd>(&mut self, k: usize, vector: Bits<S>) {
        vector.store_slice(&mut self.words[8 * k..][..8]);
    }

    /// What it claims under the classic rules with only `other` around.
    #[inline(always)]
    fn next_beside<S: Simd>(&self, simd: S, other: &Self, blocking: Bits<S>) -> Sheet<S> {
        let mut next = step(self.sheet(simd), &Life);
        for k in 0..8 {
            next[k] = and_not_both(next[k], other.vector(simd, k), blocking);
        }
        next
    }

    #[inline(always)]
    pub fn sheet<S: Simd>(&self, simd: S) -> Sheet<S> {
        let mut sheet = [Bits::splat(simd, 0); 8];
        for (k, vector) in sheet.iter_mut().enumerate() {
            *vector = self.vector(simd, k);
        }
        sheet
    }
}

/// Steps the species of a window, which are in label order. Returns whether a toss had any bearing on the tile.
///
/// Never inlined: among the caller's values, the loops would run out of registers.
#[inline(never)]
pub fn step_window<S: Simd>(simd: S, pass: &Pass, window: &Window, rivals: &mut [Rival]) -> bool {
    let follows_life = |rival: &Rival| pass.laws.own_rule(rival.species).is_none();
    let only = match rivals {
        [only] => only,
        [a, b] if follows_life(a) && follows_life(b) && !window.has_walls() => {
            return simd.vectorize(
                #[inline(always)]
                || step_pair(simd, pass, window, rivals),
            );
        }
        _ => {
            return simd.vectorize(
                #[inline(always)]
                || step_rivals(simd, pass, window, rivals),
            );
        }
    };
    simd.vectorize(
        #[inline(always)]
        || match (pass.laws.own_rule(only.species), window.inside(simd)) {
            (None, None) => step_alone(simd, only, &Life, None, pass.stride),
            (None, inside) => step_alone(simd, only, &Life, inside, pass.stride),
            (Some(rule), None) => step_alone(simd, only, rule, None, pass.stride),
            (Some(rule), inside) => step_alone(simd, only, rule, inside, pass.stride),
        },
    );
    false
}

#[inline(always)]
fn step_alone<S: Simd>(simd: S, only: &mut Rival, circuit: &impl Circuit, inside: Option<Sheet<S>>, times: u32) {
    // A vector on the stack aligns the frame. Without one, every spilled register would straddle two cache lines.
    black_box(&mut Bits::splat(simd, 0));
    let mut sheet = only.sheet(simd);
    for _ in 0..times {
        sheet = step(sheet, circuit);
        if let Some(inside) = inside {
            for k in 0..8 {
                sheet[k] &= inside[k];
            }
        }
    }
    only.store(sheet);
}

/// Two species under the classic rules, which is most of any border, need no tally of claims.
#[inline(always)]
fn step_pair<S: Simd>(simd: S, pass: &Pass, window: &Window, rivals: &mut [Rival]) -> bool {
    let blocking = blocking(simd, pass);
    let mut tossed = false;
    let mut next_a = Rival::BLANK;
    for done in 0..pass.stride {
        // One species at a time, through memory: left to mix the two, the compiler runs out of registers.
        let [a, b] = black_box(&mut *rivals) else { break };
        next_a.store(a.next_beside(simd, b, blocking));
        let (a, b, next_a) = black_box((a, b, &next_a));
        let next_b = b.next_beside(simd, a, blocking);
        let next_a = next_a.sheet(simd);
        a.store(next_a);
        b.store(next_b);
        let mut twice = Bits::splat(simd, 0);
        for k in 0..8 {
            twice |= next_a[k] & next_b[k];
        }
        if may_need_toss(pass, window, twice, done) {
            tossed |= toss_contested(simd, pass, window, rivals, done);
        }
    }
    tossed
}

/// All ones if an occupant blocks a birth.
#[inline(always)]
fn blocking<S: Simd>(simd: S, pass: &Pass) -> Bits<S> {
    Bits::splat(simd, if pass.laws.invasion { 0 } else { u64::MAX })
}

/// Further out than this, cells cannot reach the tile in the generations left, and may be wrong already.
#[inline(always)]
fn margin(pass: &Pass, done: u32) -> u32 {
    pass.stride - 1 - done
}

/// A quick look at the cells claimed `twice`, with the vectors of a sheet folded into one.
#[inline(always)]
pub fn may_need_toss<S: Simd>(pass: &Pass, window: &Window, twice: Bits<S>, done: u32) -> bool {
    any(twice & window.across.with_margin(margin(pass, done)))
}

/// The cells claimed so far in a generation.
struct Claims<S: Simd> {
    /// Where a birth may happen.
    open: Sheet<S>,
    once: Sheet<S>,
    /// Claimed again, with the vectors folded into one.
    twice: Bits<S>,
}

impl<S: Simd> Claims<S> {
    #[inline(always)]
    fn add(&mut self, simd: S, rival: &mut Rival, circuit: &impl Circuit) {
        let alive = rival.sheet(simd);
        let next = step(alive, circuit);
        for k in 0..8 {
            let claim = and_or(next[k], alive[k], self.open[k]);
            self.twice |= self.once[k] & claim;
            self.once[k] |= claim;
            rival.store_vector(k, claim);
        }
    }
}

#[inline(always)]
fn step_rivals<S: Simd>(simd: S, pass: &Pass, window: &Window, rivals: &mut [Rival]) -> bool {
    let zero = Bits::splat(simd, 0);
    let inside = window.inside(simd).unwrap_or([!zero; 8]);
    let blocking = blocking(simd, pass);
    let mut occupied = overlaps(simd, rivals).0;
    let mut tossed = false;
    for done in 0..pass.stride {
        let mut claims = Claims { open: inside, once: [zero; 8], twice: zero };
        for k in 0..8 {
            claims.open[k] = and_not_both(inside[k], occupied[k], blocking);
        }
        for rival in &mut *rivals {
            match pass.laws.own_rule(rival.species) {
                None => claims.add(simd, rival, &Life),
                Some(rule) => claims.add(simd, rival, rule),
            }
        }
        occupied = claims.once;
        if may_need_toss(pass, window, claims.twice, done) {
            tossed |= toss_contested(simd, pass, window, rivals, done);
        }
    }
    tossed
}

/// The cells that one species or more has, and those that two or more have.
#[inline(always)]
fn overlaps<S: Simd>(simd: S, rivals: &[Rival]) -> (Sheet<S>, Sheet<S>) {
    let mut once = [Bits::splat(simd, 0); 8];
    let mut twice = [Bits::splat(simd, 0); 8];
    for rival in rivals {
        let sheet = rival.sheet(simd);
        for k in 0..8 {
            twice[k] |= once[k] & sheet[k];
            once[k] |= sheet[k];
        }
    }
    (once, twice)
}

impl<S: Simd> Word for u32x16<S> {
    #[inline(always)]
    fn shifted(self, right: u32) -> Self {
        self >> right
    }

    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        self * factor
    }
}

/// Leaves each cell that can reach the tile to one claimant. Returns whether any had several.
#[inline(always)]
pub fn toss_contested<S: Simd>(simd: S, pass: &Pass, window: &Window, rivals: &mut [Rival], done: u32) -> bool {
    let toss = pass.tosses[done as usize % HALO];
    let margin = margin(pass, done);
    let zero = Bits::splat(simd, 0);
    let one = Bits::splat(simd, 1);
    let twice = overlaps(simd, rivals).1;
    let near = mask(simd, window.across.with_margin(margin), window.down.with_margin(margin));
    let mut contested = [zero; 8];
    let mut vectors = 0;
    for k in 0..8 {
        contested[k] = twice[k] & near[k];
        vectors |= u64::from(any(contested[k])) << k;
    }
    for k in ones(vectors) {
        let y = window.down.in_world(Bits::load_array(simd, FIRST_ROWS) + u64::from(k));
        let k = k as usize % 8;
        let mut cells = contested[k];
        // A cell from each of eight rows at a time.
        while any(cells) {
            let below = (cells - one) & !cells;
            let cell = cells & (below + one);
            let x = window.across.in_world(below.count_ones());
            let luck: Bits<S> = toss.luck::<u32x16<S>>(x.bitcast(), y.bitcast()).bitcast();
            let luck = luck & u64::from(u32::MAX);
            let mut scaled = zero;
            for rival in &*rivals {
                scaled += (rival.vector(simd, k) & cell).simd_ne(0).select(luck, zero);
            }
            let mut claimants_before_winner = scaled >> 32;
            for rival in &mut *rivals {
                let claims = rival.vector(simd, k);
                claimants_before_winner
                    .simd_eq(0)
                    .select(claims, claims & !cell)
                    .store_slice(&mut rival.words[8 * k..][..8]);
                claimants_before_winner -= (claims & cell).simd_ne(0).select(one, zero);
            }
            cells ^= cell;
        }
    }
    vectors != 0
}
