//! Golly's rules with more than two states, as species: its state `n` is the `n`th in label order.

use std::fmt;

use super::{
    ReadError,
    property::{cannot_run, parse_rule},
    values::parse_whole,
};
use crate::world::{Bite, Label, MAX_SPECIES, Rule, RuleError, Species, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GollyRule {
    /// One living species, and a chain of dying ones that it leaves.
    Generations { rule: Rule, species: usize },
    /// An electron's head, its tail, and wire.
    WireWorld,
}

impl GollyRule {
    /// Reads `WireWorld`, `345/2/4` or `B2/S345/C4`. Anything of another shape is `None`.
    pub fn parse(text: &str) -> Result<Option<Self>, ReadError> {
        if text.eq_ignore_ascii_case("WireWorld") {
            return Ok(Some(Self::WireWorld));
        }
        let Some((rule, states)) = text.rsplit_once('/').filter(|(rule, _)| rule.contains('/')) else {
            return Ok(None);
        };
        match states.chars().last().map(|last| last.to_ascii_lowercase()) {
            Some('h') => return Err(cannot_run(text, RuleError::Family("hexagonal"))),
            Some('v') => return Err(cannot_run(text, RuleError::Family("von Neumann"))),
            _ => {}
        }
        let rule = parse_rule(rule)?;
        let states = states.trim().trim_start_matches(['C', 'c', 'G', 'g']);
        let states = parse_whole("the number of states in a Generations rule", states, 2, MAX_SPECIES as u64 + 1)?;
        Ok(Some(Self::Generations { rule, species: states as usize - 1 }))
    }

    /// The rule under which Golly would run a world of several species exactly, if there is one.
    pub fn of(world: &World) -> Option<Self> {
        let all = world.species();
        // With invasion, the dying would not block a birth.
        let generations = (!world.invasion).then_some(Self::Generations { rule: all[0].rule, species: all.len() });
        generations.into_iter().chain([Self::WireWorld]).find(|rule| {
            let mut rebuilt: Vec<_> = all.iter().map(without_laws).collect();
            rule.apply(&mut rebuilt);
            all.len() > 1 && all.len() == rule.species() && rebuilt == all
        })
    }

    pub fn species(self) -> usize {
        match self {
            Self::Generations { species, .. } => species,
            Self::WireWorld => 3,
        }
    }

    /// Gives the first of `all` their part in the rule, except where they have a property of their own.
    pub fn apply(self, all: &mut [Species]) {
        let labels: Vec<Label> = all.iter().take(self.species()).map(|species| species.label.clone()).collect();
        for (place, species) in all.iter_mut().take(labels.len()).enumerate() {
            let rule = match (self, place) {
                (Self::Generations { rule, .. }, 0) => rule,
                (Self::WireWorld, 2) => Rule::LASTING,
                _ => Rule::FLEETING,
            };
            if species.rule == Rule::LIFE {
                species.rule = rule;
            }
            species.leaves = species.leaves.take().or_else(|| labels.get(place + 1).cloned());
            match (self, place) {
                (Self::WireWorld, 0) if species.eats.is_empty() => {
                    species.eats.extend(labels.get(2).cloned());
                    species.bite = Bite::from_bits(0b110);
                }
                (Self::WireWorld, 2) => species.terrain = true,
                _ => {}
            }
        }
    }
}

/// What is left to say about a species once a [`GollyRule`] has given its laws.
pub fn without_laws(species: &Species) -> Species {
    Species {
        name: species.name.clone(),
        color: species.color,
        bite: if species.eats.is_empty() { species.bite } else { Bite::default() },
        ..Species::new(species.label.clone())
    }
}

impl fmt::Display for GollyRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Generations { rule, species } => write!(f, "{}/{}", rule.survival_first(), species + 1),
            Self::WireWorld => f.write_str("WireWorld"),
        }
    }
}
