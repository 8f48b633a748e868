//! Stepping the sheets of one window: a species alone, or several that block and toss against each other.

use fearless_simd::prelude::*;

use super::{
    circuit::{Bits, Circuit, Life, Sheet, and_or, step},
    visit::Visit,
    window::{Window, any, load, mask},
};
use crate::world::{SpeciesId, Toss, tile::ones};

/// A sheet in memory, where a toss can reach single cells.
#[repr(C, align(64))]
pub struct Rival {
    words: [u64; 64],
    pub species: SpeciesId,
}

impl Rival {
    #[inline(always)]
    pub fn new<S: Simd>(species: SpeciesId, sheet: Sheet<S>) -> Self {
        let mut words = [0; 64];
        for k in 0..8 {
            sheet[k].store_slice(&mut words[8 * k..][..8]);
        }
        Self { words, species }
    }

    #[inline(always)]
    pub fn sheet<S: Simd>(&self, simd: S) -> Sheet<S> {
        let mut sheet = [Bits::splat(simd, 0); 8];
        for (k, vector) in sheet.iter_mut().enumerate() {
            *vector = load(simd, &self.words, 8 * k);
        }
        sheet
    }
}

/// Steps a species that has the window to itself.
#[inline(always)]
pub fn step_alone<S: Simd>(simd: S, visit: &Visit, window: &Window, species: SpeciesId, sheet: Sheet<S>) -> Sheet<S> {
    match (visit.laws.own_rule(species), window.inside(simd)) {
        (None, None) => repeat(sheet, &Life, None, visit.stride),
        (None, Some(inside)) => repeat(sheet, &Life, Some(&inside), visit.stride),
        (Some(rule), None) => repeat(sheet, rule, None, visit.stride),
        (Some(rule), Some(inside)) => repeat(sheet, rule, Some(&inside), visit.stride),
    }
}

#[inline(always)]
fn repeat<S: Simd>(mut sheet: Sheet<S>, circuit: &impl Circuit, inside: Option<&Sheet<S>>, times: u32) -> Sheet<S> {
    for _ in 0..times {
        step(
            &{ sheet },
            circuit,
            #[inline(always)]
            |k, _, next| {
                sheet[k] = match inside {
                    Some(inside) => next & inside[k],
                    None => next,
                }
            },
        );
    }
    sheet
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
        step(
            &rival.sheet(simd),
            circuit,
            #[inline(always)]
            |k, alive, next| {
                let claim = and_or(next, alive, self.open[k]);
                self.twice |= self.once[k] & claim;
                self.once[k] |= claim;
                claim.store_slice(&mut rival.words[8 * k..][..8]);
            },
        );
    }
}

/// Steps several species, which are in label order. Returns whether a toss had any bearing on the tile.
#[inline(always)]
pub fn step_rivals<S: Simd>(simd: S, visit: &Visit, window: &Window, rivals: &mut [Rival]) -> bool {
    let zero = Bits::splat(simd, 0);
    let inside = window.inside(simd).unwrap_or([!zero; 8]);
    let blocking = if visit.laws.invasion { zero } else { !zero };
    let mut occupied = overlaps(simd, rivals).0;
    let mut tossed = false;
    for done in 0..visit.stride {
        let mut claims = Claims { open: inside, once: [zero; 8], twice: zero };
        for k in 0..8 {
            claims.open[k] &= !(occupied[k] & blocking);
        }
        for rival in &mut *rivals {
            match visit.laws.own_rule(rival.species) {
                None => claims.add(simd, rival, &Life),
                Some(rule) => claims.add(simd, rival, rule),
            }
        }
        occupied = claims.once;
        // Further out than this, cells cannot reach the tile in the generations left, and may be wrong already.
        let margin = visit.stride - 1 - done;
        if any(claims.twice & window.across.with_margin(margin)) {
            tossed |= toss_contested(simd, visit, window, rivals, done, margin);
        }
    }
    tossed
}

/// The cells that one species or more has, and those that two or more have.
#[inline(always)]
fn overlaps<S: Simd>(simd: S, rivals: &[Rival]) -> (Sheet<S>, Sheet<S>) {
    let (mut once, mut twice) = ([Bits::splat(simd, 0); 8], [Bits::splat(simd, 0); 8]);
    for rival in rivals {
        let sheet = rival.sheet(simd);
        for k in 0..8 {
            twice[k] |= once[k] & sheet[k];
            once[k] |= sheet[k];
        }
    }
    (once, twice)
}

/// Leaves each cell within `margin` of the tile to one claimant. Returns whether any had several.
#[inline(always)]
fn toss_contested<S: Simd>(
    simd: S,
    visit: &Visit,
    window: &Window,
    rivals: &mut [Rival],
    done: u32,
    margin: u32,
) -> bool {
    let twice = overlaps(simd, rivals).1;
    let near = mask(simd, window.across.with_margin(margin), window.down.with_margin(margin));
    let (mut contested, mut words) = ([0; 64], 0);
    for k in 0..8 {
        let cells = twice[k] & near[k];
        cells.store_slice(&mut contested[8 * k..][..8]);
        words |= cells.simd_ne(0).to_bitmask() << (8 * k);
    }
    let toss = Toss::new(visit.seed, visit.generation + u64::from(done));
    for word in ones(words) {
        let y = window.down.in_world(word % 8 * 8 + word / 8, visit.grid.height());
        let word = word as usize % 64;
        for bit in ones(contested[word]) {
            let claimants = rivals.iter().map(|rival| (rival.words[word] >> bit & 1) as usize).sum();
            let winner = toss.winner(window.across.in_world(bit, visit.grid.width()), y, claimants);
            let mut place = 0;
            for rival in &mut *rivals {
                let claims = rival.words[word] >> bit & 1;
                rival.words[word] &= !(u64::from(place != winner) << bit);
                place += claims as usize;
            }
        }
    }
    words != 0
}
