//! Stepping the sheets of one window in a world with eating, remains or terrain.
//!
//! Who gets a cell depends on whether anyone else bites or claims it, so a generation is several passes over the
//! species. Each pass is a short loop through memory: unrolled into one piece, as for Life, the work for a species
//! outgrows both the registers and the processor's cache of decoded instructions.

use std::hint::black_box;

use fearless_simd::prelude::*;

use super::{
    circuit::{Bits, Sheet, for_each_count, or_and, or_and_not, select},
    contest::{Rival, may_need_toss, toss_contested},
    count_set::{CountSet, Tally},
    food_web::{Bequest, FoodWeb},
    laws::{Laws, Niche},
    stepper::Pass,
    window::Window,
};
use crate::world::Rule;

/// A window's food web, and room to step it.
#[derive(Default)]
pub struct Ecosystem {
    pub web: FoodWeb,
    /// For each rival: its claims by birth and survival, and then its next generation.
    next: Vec<Rival>,
    /// For each rival with prey: its claims by eating.
    bites: Vec<Rival>,
}

impl Ecosystem {
    /// Like [`step_window`](super::contest::step_window), for rivals that include all their remains.
    #[inline(never)]
    pub fn step<S: Simd>(&mut self, simd: S, pass: &Pass, window: &Window, rivals: &mut [Rival]) -> bool {
        self.web.link(pass.laws, rivals);
        if self.next.len() < rivals.len() {
            self.next.resize(rivals.len(), Rival::BLANK);
            self.bites.resize(rivals.len(), Rival::BLANK);
        }
        simd.vectorize(
            #[inline(always)]
            || self.run(simd, pass, window, rivals),
        )
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, pass: &Pass, window: &Window, rivals: &mut [Rival]) -> bool {
        let web = &self.web;
        let mut next = &mut self.next[..rivals.len()];
        let mut now = rivals;
        next.iter_mut().zip(&*now).for_each(|(next, now)| next.species = now.species);
        let mut cells = Cells::blank(simd);
        // In memory for good, or the compiler would shuffle it through the registers between passes.
        let cells = black_box(&mut cells);
        cells.survey(window, now);
        let mut tossed = false;
        for done in 0..pass.stride {
            // 1. With invasion, a birth may happen anywhere but on terrain.
            cells.begin(web, now, pass.laws.invasion);

            // 2. Each species stakes its claims, as if nobody ate it.
            for claimant in &web.claimants {
                let place = claimant.place;
                let prey = web.prey_of(claimant);
                cells.stake(pass.laws, now, place, prey, &mut next[place], &mut self.bites[place]);
            }

            // 3. A bitten cell is for its hunters alone.
            let twice = cells.yield_to_hunters(web, next, &self.bites);

            // 4. A cell that nobody claims goes to its occupant's remains.
            cells.leave_remains(web, now, next);
            std::mem::swap(&mut now, &mut next);

            // 5. A toss settles the cells that several species still hold.
            if may_need_toss(pass, window, twice, done) {
                tossed |= toss_contested(simd, pass, window, now, done);
            }
        }
        if pass.stride % 2 == 1 {
            next.clone_from_slice(now);
        }
        tossed
    }
}

/// What is known of a window's cells, whichever species has them.
struct Cells<S: Simd> {
    simd: S,
    /// Not past a wall.
    inside: Sheet<S>,
    /// Where a birth may happen. Between generations, the empty cells, unless there is invasion.
    open: Sheet<S>,
    /// By birth, survival or eating. While the species take turns, by the last one only.
    claimed: Sheet<S>,
    bitten: Sheet<S>,
    /// Of the species whose turn it is.
    tallies: [Tally<S>; 8],
}

impl<S: Simd> Cells<S> {
    #[inline(always)]
    fn blank(simd: S) -> Self {
        let zero = Bits::splat(simd, 0);
        let tallies = [Tally::zero(simd); 8];
        Self { simd, inside: [!zero; 8], open: [!zero; 8], claimed: [zero; 8], bitten: [zero; 8], tallies }
    }

    #[inline(always)]
    fn survey(&mut self, window: &Window, rivals: &[Rival]) {
        if let Some(inside) = window.inside(self.simd) {
            self.inside = inside;
            self.open = inside;
        }
        for rival in rivals {
            self.close(rival);
        }
    }

    #[inline(always)]
    fn close(&mut self, rival: &Rival) {
        for k in 0..8 {
            self.open[k] &= !rival.vector(self.simd, k);
        }
    }

    #[inline(always)]
    fn begin(&mut self, web: &FoodWeb, now: &[Rival], invasion: bool) {
        if invasion {
            self.open = self.inside;
            for &place in &web.terrain {
                self.close(&now[place]);
            }
        }
        if web.has_hunters() {
            self.bitten = [Bits::splat(self.simd, 0); 8];
        }
    }

    /// Puts the claims of the species at `place` in `grown` and, if it has `prey`, in `bites`.
    #[inline(always)]
    fn stake(
        &mut self,
        laws: &Laws,
        now: &[Rival],
        place: usize,
        prey: &[usize],
        grown: &mut Rival,
        bites: &mut Rival,
    ) {
        let own = &now[place];
        let niche = laws.niche(own.species);
        if !prey.is_empty() || niche.rule != Rule::LASTING {
            for_each_count(
                #[inline(always)]
                |k| own.vector(self.simd, k),
                #[inline(always)]
                |k, count| self.tallies[k].set(count),
            );
        }
        match niche.rule {
            Rule::FLEETING => grown.words = [0; 64],
            Rule::LASTING => {
                for k in 0..8 {
                    self.claim(k, own.vector(self.simd, k), grown);
                }
            }
            _ if niche.birth.has_extremes() || niche.survival.has_extremes() => self.grow::<true>(own, niche, grown),
            _ => self.grow::<false>(own, niche, grown),
        }
        if niche.bite.has_extremes() {
            self.bite::<true>(niche.bite, now, prey, bites);
        } else {
            self.bite::<false>(niche.bite, now, prey, bites);
        }
    }

    #[inline(always)]
    fn grow<const EXTREMES: bool>(&mut self, own: &Rival, &Niche { birth, survival, .. }: &Niche, grown: &mut Rival) {
        for k in 0..8 {
            let born = birth.holds::<S, EXTREMES>(&self.tallies[k]) & self.open[k];
            self.claim(
                k,
                select(own.vector(self.simd, k), survival.holds::<S, EXTREMES>(&self.tallies[k]), born),
                grown,
            );
        }
    }

    #[inline(always)]
    fn claim(&mut self, k: usize, cells: Bits<S>, grown: &mut Rival) {
        self.claimed[k] = cells;
        grown.store_vector(k, cells);
    }

    #[inline(always)]
    fn bite<const EXTREMES: bool>(&mut self, bite: CountSet, now: &[Rival], prey: &[usize], bites: &mut Rival) {
        let Some((&first, others)) = prey.split_first() else { return };
        let mut food = &now[first];
        let mut all;
        if !others.is_empty() {
            all = food.clone();
            for &place in others {
                for k in 0..8 {
                    all.store_vector(k, all.vector(self.simd, k) | now[place].vector(self.simd, k));
                }
            }
            food = &all;
        }
        for (k, tally) in self.tallies.iter().enumerate() {
            let eaten = bite.holds::<S, EXTREMES>(tally) & food.vector(self.simd, k);
            self.bitten[k] |= eaten;
            bites.store_vector(k, eaten);
        }
    }

    /// Leaves in `next` the claims that stand. Returns the cells claimed twice, with the vectors folded into one.
    #[inline(always)]
    fn yield_to_hunters(&mut self, web: &FoodWeb, next: &mut [Rival], bites: &[Rival]) -> Bits<S> {
        let mut twice = Bits::splat(self.simd, 0);
        if web.claimants.len() == 1 && !web.has_hunters() {
            return twice;
        }
        self.claimed = [twice; 8];
        for claimant in &web.claimants {
            let next = &mut next[claimant.place];
            let bites = if web.prey_of(claimant).is_empty() { &Rival::BLANK } else { &bites[claimant.place] };
            for k in 0..8 {
                let claim = or_and_not(bites.vector(self.simd, k), next.vector(self.simd, k), self.bitten[k]);
                twice = or_and(twice, self.claimed[k], claim);
                self.claimed[k] |= claim;
                next.store_vector(k, claim);
            }
        }
        twice
    }

    #[inline(always)]
    fn leave_remains(&mut self, web: &FoodWeb, now: &[Rival], next: &mut [Rival]) {
        let simd = self.simd;
        // An unclaimed cell is empty next if it was so, or if its occupant leaves nothing.
        for &place in &web.traceless {
            for k in 0..8 {
                self.open[k] = (self.open[k] | now[place].vector(simd, k)) & !self.claimed[k];
            }
        }
        if web.traceless.is_empty() {
            for k in 0..8 {
                self.open[k] &= !self.claimed[k];
            }
        }
        for &Bequest { from, to, is_first } in &web.bequests {
            let from = &now[from];
            let to = &mut next[to];
            if is_first {
                for k in 0..8 {
                    to.store_vector(k, from.vector(simd, k) & !self.claimed[k]);
                }
            } else {
                for k in 0..8 {
                    to.store_vector(k, or_and_not(to.vector(simd, k), from.vector(simd, k), self.claimed[k]));
                }
            }
        }
        for &place in &web.doomed {
            next[place].words = [0; 64];
        }
    }
}
