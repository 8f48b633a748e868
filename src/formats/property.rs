//! One property of a species, read from text. Files, the API, puzzles and the command line all come through here.

use super::{ReadError, draft::name, error::quote};
use crate::world::{Rgb, Rule, Species};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Property {
    Name(String),
    Color(Rgb),
    Rule(Rule),
}

impl Property {
    /// The property that files call `key`, if there is one.
    pub fn parse(key: &str, text: &str) -> Result<Option<Self>, ReadError> {
        let value = text.trim();
        let wrong = |expected| ReadError::value(key, value, expected);
        Ok(Some(match key {
            "name" => Self::Name(name("a species name", text)?),
            "color" | "colour" => Self::Color(value.parse().map_err(wrong)?),
            "rule" => Self::Rule(parse_rule(value)?),
            _ => return Ok(None),
        }))
    }

    pub fn set(self, species: &mut Species) {
        match self {
            Self::Name(name) => species.name = Some(name),
            Self::Color(color) => species.color = Some(color),
            Self::Rule(rule) => species.rule = rule,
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

pub fn parse_rule(text: &str) -> Result<Rule, ReadError> {
    text.parse().map_err(|why| ReadError::new(format!("the rule {} cannot be run: {why}", quote(text))))
}
