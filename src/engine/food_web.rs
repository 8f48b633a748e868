//! The food web among the species of one window, as places in its list of rivals.

use std::ops::Range;

use super::{contest::Rival, laws::Laws, species_set::SpeciesSet};
use crate::world::Rule;

/// It lasts from one window to the next, which mostly has the same species.
#[derive(Default)]
pub struct FoodWeb {
    /// The species that the rest is for.
    species: SpeciesSet,
    /// All but the `B/S` species without prey, which get cells only as remains.
    pub claimants: Vec<Claimant>,
    prey: Vec<usize>,
    pub bequests: Vec<Bequest>,
    /// Those that neither claim cells nor are left any.
    pub doomed: Vec<usize>,
    /// Those that leave nothing.
    pub traceless: Vec<usize>,
    pub terrain: Vec<usize>,
}

pub struct Claimant {
    pub place: usize,
    /// In [`FoodWeb::prey`].
    prey: Range<usize>,
}

/// One species leaving another.
pub struct Bequest {
    pub from: usize,
    pub to: usize,
    /// Whether `to` has had no other cells so far in a generation.
    pub is_first: bool,
}

/// Adds an empty sheet, in label order, for each species that may turn up as remains. Returns how many are in use.
#[inline(never)]
pub fn make_room_for_remains(laws: &Laws, rivals: &mut Vec<Rival>, mut used: usize) -> usize {
    let present = || rivals[..used].iter().map(|rival| rival.species);
    let trails = present().fold(SpeciesSet::default(), |all, species| all | laws.niche(species).trail);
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

    #[inline(always)]
    pub fn prey_of(&self, claimant: &Claimant) -> &[usize] {
        &self.prey[claimant.prey.clone()]
    }

    #[inline(always)]
    pub fn has_hunters(&self) -> bool {
        !self.prey.is_empty()
    }

    /// Makes this the web among `rivals`.
    pub fn link(&mut self, laws: &Laws, rivals: &[Rival]) {
        let present: SpeciesSet = rivals.iter().map(|rival| rival.species).collect();
        if std::mem::replace(&mut self.species, present) == present {
            return;
        }
        self.claimants.clear();
        self.bequests.clear();
        [&mut self.prey, &mut self.doomed, &mut self.traceless, &mut self.terrain].into_iter().for_each(Vec::clear);
        let mut places = [0; 256];
        (0..=u8::MAX).zip(rivals).for_each(|(place, rival)| places[usize::from(rival.species)] = place);
        let place_of = |species| usize::from(places[usize::from(species)]);
        for (place, rival) in rivals.iter().enumerate() {
            let niche = laws.niche(rival.species);
            let start = self.prey.len();
            (niche.prey & present).for_each(|prey| self.prey.push(place_of(prey)));
            let mut has_cells = niche.rule != Rule::FLEETING || self.prey.len() > start;
            if has_cells {
                self.claimants.push(Claimant { place, prey: start..self.prey.len() });
            }
            (niche.sources & present).for_each(|source| {
                self.bequests.push(Bequest { from: place_of(source), to: place, is_first: !has_cells });
                has_cells = true;
            });
            self.doomed.extend((!has_cells).then_some(place));
            self.traceless.extend(niche.trail.is_empty().then_some(place));
            self.terrain.extend(niche.terrain.then_some(place));
        }
    }
}
