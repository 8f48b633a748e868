//! One property of a species, read from text. Files, the API, puzzles and the command line all come through here.

use std::collections::BTreeSet;

use super::{ReadError, quote, values::parse_bool, words::checked_name};
use crate::world::{Bite, Label, Rgb, Rule, RuleError, Species, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Property {
    Name(String),
    Color(Rgb),
    Rule(Rule),
    Eats(BTreeSet<Label>),
    Bite(Bite),
    Leaves(Option<Label>),
    Terrain(bool),
}

impl Property {
    /// The property that files call `key`, if there is one. Prey are a list, which each format spells its own way.
    pub fn parse(key: &str, text: &str) -> Result<Option<Self>, ReadError> {
        let value = text.trim();
        let wrong = |expected| ReadError::value(key, value, expected);
        Ok(Some(match key {
            "name" => Self::Name(checked_name("a species name", text)?),
            "color" | "colour" => Self::Color(value.parse().map_err(wrong)?),
            "rule" => Self::Rule(parse_rule(value)?),
            "bite" => Self::Bite(value.parse().map_err(wrong)?),
            "leaves" if value.is_empty() => Self::Leaves(None),
            "leaves" => Self::Leaves(Some(parse_label(value)?)),
            "terrain" => Self::Terrain(parse_bool(key, value)?),
            _ => return Ok(None),
        }))
    }

    pub fn set(self, species: &mut Species) {
        match self {
            Self::Name(name) => species.name = Some(name),
            Self::Color(color) => species.color = Some(color),
            Self::Rule(rule) => species.rule = rule,
            Self::Eats(prey) => species.eats = prey,
            Self::Bite(bite) => species.bite = bite,
            Self::Leaves(remains) => species.leaves = remains,
            Self::Terrain(terrain) => species.terrain = terrain,
        }
    }

    /// Parses and sets each of `fields`, by key, that has a text.
    pub fn set_all(species: &mut Species, fields: &[(&str, Option<&str>)]) -> Result<(), ReadError> {
        for &(key, text) in fields {
            if let Some(text) = text
                && let Some(property) = Self::parse(key, text)?
            {
                property.set(species);
            }
        }
        Ok(())
    }
}

/// Gives the species of `world` the properties that the user asked for, by label.
pub fn change_species(world: &mut World, changes: &[(Label, Property)]) -> Result<(), ReadError> {
    for (label, property) in changes {
        let id = world.find_species(label).ok_or_else(|| {
            ReadError::new(format!("an option names species {}, which this world does not have", quote(label.as_str())))
        })?;
        property.clone().set(&mut world.species_mut()[usize::from(id)]);
    }
    check_references(world, |_| None)
}

/// Refuses a species that eats or leaves itself, or one that the world lacks. `line_of` knows where a file said so.
pub fn check_references(world: &World, line_of: impl Fn((&Label, &Label)) -> Option<u64>) -> Result<(), ReadError> {
    for species in world.species() {
        for other in species.references() {
            let whom = match world.find_species(other) {
                None => format!("{}, which this world does not have", quote(other.as_str())),
                Some(_) if *other == species.label => "itself, but that must be another species".into(),
                Some(_) => continue,
            };
            let verb = if species.eats.contains(other) { "eats" } else { "leaves" };
            let message = format!("species {} {verb} {whom}", quote(species.label.as_str()));
            return Err(ReadError { line: line_of((&species.label, other)), ..ReadError::new(message) });
        }
    }
    Ok(())
}

pub fn parse_label(text: &str) -> Result<Label, ReadError> {
    checked_name("a species label", text).map(|text| Label::new(&text))
}

pub fn parse_rule(text: &str) -> Result<Rule, ReadError> {
    text.parse().map_err(|why| cannot_run(text, why))
}

pub fn cannot_run(rule: &str, why: RuleError) -> ReadError {
    ReadError::new(format!("the rule {} cannot be run: {why}", quote(rule)))
}
