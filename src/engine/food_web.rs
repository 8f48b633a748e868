//! Stepping the sheets of one window in a world with eating, remains or terrain.
//!
//! Who gets a cell depends on whether anyone else bites or claims it, so a generation takes two passes over the
//! species: each stakes its claims, and then each is given what the others have left it.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::{
    circuit::{Bits, Circuit, Fleeting, Lasting, Life, Sheet, and_or, for_each_count, or_and, or_and_not},
    contest::{Rival, may_need_toss, toss_contested},
    laws::{Laws, Niche},
    species_set::SpeciesSet,
    visit::Visit,
    window::Window,
};
use crate::world::Rule;

/// The food web among the species of a window, and room to step them. It lasts from one window to the next, which
/// mostly has the same species.
#[derive(Default)]
pub struct FoodWeb {
    /// The species that `roles` are for.
    species: SpeciesSet,
    /// In label order, like the rivals.
    roles: Vec<Role>,
    /// Places among the rivals.
    links: Vec<u8>,
    /// For each rival: its claims by birth and survival, and then its next generation.
    next: Vec<Rival>,
    /// For each rival with prey: its claims by eating.
    bites: Vec<Rival>,
}

struct Role {
    /// In [`FoodWeb::links`]: the rivals that it eats, and those that leave it.
    prey: Range<usize>,
    sources: Range<usize>,
    /// Not so for a `B/S` species without prey, which only ever gets cells as remains.
    makes_claims: bool,
}

/// All the claims of a generation.
struct Claims<S: Simd> {
    /// Where a birth may happen.
    open: Sheet<S>,
    claimed: Sheet<S>,
    bitten: Sheet<S>,
}

/// Adds an empty sheet, in label order, for each species that may turn up as remains. Returns how many are in use.
#[inline(never)]
pub fn make_room_for_remains(laws: &Laws, rivals: &mut Vec<Rival>, mut used: usize) -> usize {
    let present = || rivals[..used].iter().map(|rival| rival.species);
    let trails = present().fold(SpeciesSet::default(), |all, species| all | laws.niches[usize::from(species)].trail);
    if trails.is_empty() {
        return used;
    }
    let missing = trails & !present().collect::<SpeciesSet>();
    missing.for_each(|species| {
        let place = rivals[..used].partition_point(|rival| rival.species < species);
        rivals.truncate(used);
        rivals.insert(place, Rival { species, ..Rival::BLANK });
        used += 1;
    });
    used
}

impl FoodWeb {
    /// Must be called when the laws may have changed.
    pub fn forget(&mut self) {
        self.species = SpeciesSet::default();
    }

    /// Like [`step_window`](super::contest::step_window), for rivals that include all their remains.
    #[inline(never)]
    pub fn step<S: Simd>(&mut self, simd: S, visit: &Visit, window: &Window, rivals: &mut [Rival]) -> bool {
        self.link(visit.laws, rivals);
        simd.vectorize(
            #[inline(always)]
            || self.run(simd, visit, window, rivals),
        )
    }

    fn link(&mut self, laws: &Laws, rivals: &[Rival]) {
        let present: SpeciesSet = rivals.iter().map(|rival| rival.species).collect();
        if std::mem::replace(&mut self.species, present) == present {
            return;
        }
        let mut places = [0; 256];
        (0..=u8::MAX).zip(rivals).for_each(|(place, rival)| places[usize::from(rival.species)] = place);
        self.roles.clear();
        self.links.clear();
        for rival in rivals {
            let niche = &laws.niches[usize::from(rival.species)];
            let [prey, sources] = [niche.prey, niche.sources].map(|others| {
                let start = self.links.len();
                (others & present).for_each(|other| self.links.push(places[usize::from(other)]));
                start..self.links.len()
            });
            let makes_claims = niche.rule != Rule::FLEETING || !prey.is_empty();
            self.roles.push(Role { prey, sources, makes_claims });
        }
        if self.next.len() < rivals.len() {
            self.next.resize(rivals.len(), Rival::BLANK);
            self.bites.resize(rivals.len(), Rival::BLANK);
        }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, visit: &Visit, window: &Window, rivals: &mut [Rival]) -> bool {
        let laws = visit.laws;
        let zero = Bits::splat(simd, 0);
        let inside = window.inside(simd).unwrap_or([!zero; 8]);
        let roles = &self.roles[..rivals.len()];
        let bites = &mut self.bites[..rivals.len()];
        let mut next = &mut self.next[..rivals.len()];
        let mut now = rivals;
        next.iter_mut().zip(&*now).for_each(|(next, now)| next.species = now.species);
        let mut occupied = union(simd, now.iter());
        let mut tossed = false;
        for done in 0..visit.stride {
            // 1. A birth needs an empty cell or, with invasion, one that is not terrain.
            let is_terrain = |rival: &&Rival| laws.niches[usize::from(rival.species)].terrain;
            let closed = if laws.invasion { union(simd, now.iter().filter(is_terrain)) } else { occupied };
            let mut claims = Claims { open: inside, claimed: [zero; 8], bitten: [zero; 8] };
            for k in 0..8 {
                claims.open[k] &= !closed[k];
            }

            // 2. Each species stakes its claims.
            for (at, role) in roles.iter().enumerate().filter(|(_, role)| role.makes_claims) {
                let niche = &laws.niches[usize::from(now[at].species)];
                let prey = (!role.prey.is_empty()).then(|| &self.links[role.prey.clone()]);
                let stake = Stake { niche, now, at, prey, grown: &mut next[at], bites: &mut bites[at] };
                match (niche.rule, laws.own_rule(now[at].species)) {
                    (Rule::FLEETING, _) => claims.add(simd, stake, &Fleeting),
                    (Rule::LASTING, _) => claims.add(simd, stake, &Lasting),
                    (_, None) => claims.add(simd, stake, &Life),
                    (_, Some(rule)) => claims.add(simd, stake, rule),
                }
            }

            // 3. A bitten cell goes to its hunters alone, and an unclaimed one to its occupant's remains.
            let mut twice = zero;
            occupied = [zero; 8];
            for ((role, next), bites) in roles.iter().zip(&mut *next).zip(&*bites) {
                let mut cells = [zero; 8];
                if role.makes_claims {
                    add_except(&mut cells, next.sheet(simd), &claims.bitten);
                }
                if !role.prey.is_empty() {
                    add(&mut cells, bites.sheet(simd));
                }
                for &source in &self.links[role.sources.clone()] {
                    add_except(&mut cells, now[usize::from(source)].sheet(simd), &claims.claimed);
                }
                for k in 0..8 {
                    twice = or_and(twice, occupied[k], cells[k]);
                    occupied[k] |= cells[k];
                }
                next.store(cells);
            }
            std::mem::swap(&mut now, &mut next);

            // 4. A toss settles the cells that several species still hold.
            if may_need_toss(visit, window, twice, done) {
                tossed |= toss_contested(simd, visit, window, now, done);
            }
        }
        if visit.stride % 2 == 1 {
            next.clone_from_slice(now);
        }
        tossed
    }
}

/// One species about to stake its claims.
struct Stake<'a> {
    niche: &'a Niche,
    now: &'a [Rival],
    /// Its own place in `now`, and those of its prey.
    at: usize,
    prey: Option<&'a [u8]>,
    /// Where its claims go: by birth and survival, and by eating.
    grown: &'a mut Rival,
    bites: &'a mut Rival,
}

impl<S: Simd> Claims<S> {
    #[inline(always)]
    fn add(&mut self, simd: S, stake: Stake, circuit: &impl Circuit) {
        let Stake { niche, now, at, prey, grown, bites } = stake;
        let alive = now[at].sheet(simd);
        let Some(prey) = prey else {
            return for_each_count(
                alive,
                #[inline(always)]
                |k, count| self.grow(k, alive[k], circuit.next(alive[k], count), grown),
            );
        };
        let prey = union(simd, prey.iter().map(|&place| &now[usize::from(place)]));
        for_each_count(
            alive,
            #[inline(always)]
            |k, count| {
                let eaten = niche.bite.takes(count) & prey[k];
                bites.store_vector(k, eaten);
                self.bitten[k] |= eaten;
                self.claimed[k] |= eaten;
                self.grow(k, alive[k], circuit.next(alive[k], count), grown);
            },
        );
    }

    /// Claims the cells of `wanted`, in vector `k`, that are the species' own or open.
    #[inline(always)]
    fn grow(&mut self, k: usize, alive: Bits<S>, wanted: Bits<S>, grown: &mut Rival) {
        let claim = and_or(wanted, alive, self.open[k]);
        self.claimed[k] |= claim;
        grown.store_vector(k, claim);
    }
}

/// The cells that any of `rivals` has.
#[inline(always)]
fn union<'a, S: Simd>(simd: S, rivals: impl Iterator<Item = &'a Rival>) -> Sheet<S> {
    let mut all = [Bits::splat(simd, 0); 8];
    for rival in rivals {
        add(&mut all, rival.sheet(simd));
    }
    all
}

#[inline(always)]
fn add<S: Simd>(cells: &mut Sheet<S>, more: Sheet<S>) {
    for k in 0..8 {
        cells[k] |= more[k];
    }
}

#[inline(always)]
fn add_except<S: Simd>(cells: &mut Sheet<S>, more: Sheet<S>, except: &Sheet<S>) {
    for k in 0..8 {
        cells[k] = or_and_not(cells[k], more[k], except[k]);
    }
}
