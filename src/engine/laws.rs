//! What, besides its cells, decides how a world steps.

use super::circuit::Polynomial;
use crate::world::{Edges, Rule, SpeciesId, World};

#[derive(Default)]
pub struct Laws {
    pub edges: Edges,
    pub invasion: bool,
    /// By species; a rule other than Life comes with its circuit.
    rules: Vec<(Rule, Option<Polynomial>)>,
}

impl Laws {
    pub fn of(world: &World) -> Self {
        let compile = |rule| (rule, (rule != Rule::LIFE).then(|| Polynomial::new(rule)));
        Self {
            edges: world.edges,
            invasion: world.invasion,
            rules: world.species().iter().map(|species| compile(species.rule)).collect(),
        }
    }

    pub fn govern(&self, world: &World) -> bool {
        (self.edges, self.invasion) == (world.edges, world.invasion)
            && self.rules.iter().map(|(rule, _)| *rule).eq(world.species().iter().map(|species| species.rule))
    }

    #[inline(always)]
    pub fn has_one_species(&self) -> bool {
        self.rules.len() == 1
    }

    /// The circuit of a species that does not follow Life.
    #[inline(always)]
    pub fn own_rule(&self, species: SpeciesId) -> Option<&Polynomial> {
        self.rules.get(usize::from(species))?.1.as_ref()
    }
}
