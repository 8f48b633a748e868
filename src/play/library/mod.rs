//! Patterns to stamp: the classics in `assets/patterns.toml`, the player's own, and those in a folder.

mod browser;
mod catalogue;
mod own;
mod preview;

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, de::Error};

pub use self::{
    browser::Browser,
    catalogue::{Catalogue, Entry, MAX_FILES, name_of_file},
    own::{OwnStamp, OwnStamps},
    preview::Preview,
};
use super::assets::entries;
use crate::{
    formats::{grouped, parse},
    world::CellGrid,
};

/// What a pattern does under the classic rules. The tests run each one to check it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Behaviour {
    /// It moves `cells` along its longer axis every `period` generations.
    Spaceship {
        period: u64,
        cells: u32,
    },
    /// It fires a glider every `period` generations.
    Gun {
        period: u64,
    },
    /// It is only ash and gliders from generation `lifespan` on.
    Methuselah {
        lifespan: u64,
    },
    Oscillator {
        period: u64,
    },
    StillLife,
}

impl Behaviour {
    pub fn group(self) -> &'static str {
        match self {
            Self::Spaceship { .. } => "Spaceships",
            Self::Gun { .. } => "Guns",
            Self::Methuselah { .. } => "Methuselahs",
            Self::Oscillator { .. } => "Oscillators",
            Self::StillLife => "Still lifes",
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::Spaceship { period, cells: 1 } => format!("Flies 1 cell every {period} generations"),
            Self::Spaceship { period, cells } => format!("Flies {cells} cells every {period} generations"),
            Self::Gun { period } => format!("Fires a glider every {period} generations"),
            Self::Methuselah { lifespan } => format!("Churns for {} generations", grouped(lifespan)),
            Self::Oscillator { period } => format!("Repeats every {period} generations"),
            Self::StillLife => "Never changes".into(),
        }
    }
}

#[derive(Debug, Deserialize)]
pub struct Pattern {
    pub name: String,
    /// Who found it and when, as far as that can be sourced.
    /// Empty where no finder is on record.
    #[serde(default)]
    pub credit: String,
    #[serde(rename = "rle", deserialize_with = "cells")]
    pub cells: CellGrid,
    #[serde(flatten)]
    pub behaviour: Behaviour,
}

fn cells<'de, D: Deserializer<'de>>(rle: D) -> Result<CellGrid, D::Error> {
    let world = parse(&String::deserialize(rle)?).map_err(D::Error::custom)?;
    Ok(world.grid().crop(world.frame()))
}

impl Pattern {
    /// Whether each word of `search` is in its name, group, description or credit.
    pub fn matches(&self, search: &str) -> bool {
        let text = format!("{} {} {} {}", self.name, self.behaviour.group(), self.behaviour.describe(), self.credit);
        has_words(&text, search)
    }
}

/// Whether each word of `search` is in `text`, in any case.
pub fn has_words(text: &str, search: &str) -> bool {
    let text = text.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

pub fn patterns() -> &'static [Pattern] {
    static PATTERNS: LazyLock<Vec<Pattern>> = LazyLock::new(|| entries(include_str!("../../../assets/patterns.toml")));
    &PATTERNS
}

pub fn find(name: &str) -> Option<&'static Pattern> {
    patterns().iter().find(|pattern| pattern.name.eq_ignore_ascii_case(name))
}
