//! Stepping the sheets of one window by whatever its species need, for tiles and for leaves alike.

use fearless_simd::prelude::*;

use super::{
    circuit::Sheet,
    contest::{Rival, step_window},
    ecosystem::Ecosystem,
    food_web::make_room_for_remains,
    laws::Laws,
    window::Window,
};
use crate::world::{SpeciesId, Toss, tile::HALO};

/// Some generations under a world's laws.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub laws: &'a Laws,
    /// For each generation.
    pub tosses: [Toss; HALO],
    /// At most the halo, unless a species is [alone](Stepper::has_one_for_good).
    pub stride: u32,
}

#[derive(Default)]
pub struct Stepper {
    rivals: Vec<Rival>,
    /// How many of them are in this window.
    present: usize,
    ecosystem: Ecosystem,
}

impl Stepper {
    /// Must be called when the laws may have changed.
    pub fn forget_laws(&mut self) {
        self.ecosystem.web.forget();
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.present = 0;
    }

    /// Species are added in label order.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, species: SpeciesId, sheet: Sheet<S>) {
        if self.present == self.rivals.len() {
            self.rivals.push(Rival::BLANK);
        }
        self.rivals[self.present].set(species, sheet);
        self.present += 1;
    }

    #[inline(always)]
    pub fn rivals(&mut self) -> &mut [Rival] {
        &mut self.rivals[..self.present]
    }

    /// Whether there is one species, and it leaves no other.
    #[inline(always)]
    pub fn has_one_for_good(&self, laws: &Laws) -> bool {
        self.present == 1 && (!laws.has_ecology() || laws.niche(self.rivals[0].species).trail.is_empty())
    }

    /// Returns whether a toss had any bearing on the window's tile.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, pass: &Pass, window: &Window) -> bool {
        if self.present == 0 {
            return false;
        }
        if pass.laws.has_ecology() {
            self.present = make_room_for_remains(pass.laws, &mut self.rivals, self.present);
        }
        let rivals = &mut self.rivals[..self.present];
        if rivals.len() > 1 && pass.laws.has_ecology() {
            self.ecosystem.step(simd, pass, window, rivals)
        } else {
            step_window(simd, pass, window, rivals)
        }
    }
}
