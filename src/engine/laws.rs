//! What, besides its cells, decides how a world steps.

use super::{circuit::Polynomial, count_set::CountSet, species_set::SpeciesSet};
use crate::world::{Edges, Rule, Species, SpeciesId, World, tile::HALO};

#[derive(Default)]
pub struct Laws {
    pub edges: Edges,
    pub invasion: bool,
    /// What the rest was made from.
    species: Vec<Species>,
    /// By species: the circuit of a rule other than Life.
    circuits: Vec<Option<Polynomial>>,
    /// By species, or none at all in a world without eating, remains or terrain.
    niches: Vec<Niche>,
}

/// A species' place in the food web.
pub struct Niche {
    pub rule: Rule,
    pub birth: CountSet,
    /// An organism counts itself, so these are one more than its kin.
    pub survival: CountSet,
    pub bite: CountSet,
    pub prey: SpeciesSet,
    /// The species that leave it.
    pub sources: SpeciesSet,
    /// Its remains, their remains and so on, as far as one visit can get.
    pub trail: SpeciesSet,
    pub terrain: bool,
}

impl Laws {
    pub fn of(world: &World) -> Self {
        let compile = |species: &Species| (species.rule != Rule::LIFE).then(|| Polynomial::new(species.rule));
        Self {
            edges: world.edges,
            invasion: world.invasion,
            species: world.species().into(),
            circuits: world.species().iter().map(compile).collect(),
            niches: if world.has_ecology() { niches(world) } else { Vec::new() },
        }
    }

    pub fn govern(&self, world: &World) -> bool {
        (self.edges, self.invasion) == (world.edges, world.invasion)
            && self.species.len() == world.species().len()
            && self.species.iter().zip(world.species()).all(|(then, now)| then.behaves_like(now))
    }

    #[inline(always)]
    pub fn has_one_species(&self) -> bool {
        self.circuits.len() == 1
    }

    #[inline(always)]
    pub fn has_ecology(&self) -> bool {
        !self.niches.is_empty()
    }

    /// Only in a world that [has an ecology](Self::has_ecology).
    #[inline(always)]
    pub fn niche(&self, species: SpeciesId) -> &Niche {
        &self.niches[usize::from(species)]
    }

    /// The circuit of a species that does not follow Life.
    #[inline(always)]
    pub fn own_rule(&self, species: SpeciesId) -> Option<&Polynomial> {
        self.circuits.get(usize::from(species))?.as_ref()
    }
}

fn niches(world: &World) -> Vec<Niche> {
    let remains: Vec<_> = world.species_ids().map(|id| world.remains_of(id)).collect();
    let remains_of = |id: &SpeciesId| remains[usize::from(*id)];
    let niche = |(id, species): (SpeciesId, &Species)| Niche {
        rule: species.rule,
        birth: CountSet::new(|count| species.rule.born(count)),
        survival: CountSet::new(|count| count > 0 && species.rule.survives(count - 1)),
        bite: CountSet::new(|count| species.bite.takes(count)),
        prey: world.prey_of(id).collect(),
        sources: world.species_ids().filter(|other| remains_of(other) == Some(id)).collect(),
        trail: std::iter::successors(remains_of(&id), remains_of).take(HALO).collect(),
        terrain: species.terrain,
    };
    world.species_ids().zip(world.species()).map(niche).collect()
}
