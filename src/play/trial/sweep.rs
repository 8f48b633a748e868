//! One property taken through several values, with a trial for each.

use std::str::FromStr;

use clap::ValueEnum;

use super::Trial;
use crate::{
    formats::{Size, quote},
    world::{Edges, Label, Layout, Sowing},
};

const MOST_VALUES: usize = 12;

/// A property that can be swept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Knob {
    Density,
    Layout,
    Size,
    Edges,
    Invasion,
    Share,
    Rule,
    Bite,
}

impl Knob {
    /// Whether it belongs to one species rather than to the world.
    pub fn is_of_a_species(self) -> bool {
        matches!(self, Self::Share | Self::Rule | Self::Bite)
    }

    /// Values that are worth comparing.
    pub fn usual_values(self) -> &'static str {
        match self {
            Self::Density => "10%, 20%, 35%, 50%, 70%",
            Self::Layout => "territories, mixed, patches, stripes, rings",
            Self::Size => "64x40, 144x90, 320x200",
            Self::Edges => "wall, wrap",
            Self::Invasion => "off, on",
            Self::Share => "2%, 5%, 10%, 20%, 40%",
            Self::Rule => "Life, HighLife, Morley, Day & Night, Maze",
            Self::Bite => "12345678, 2345678, 345678, 45678",
        }
    }

    /// `None` if `value` is not one that it can have.
    fn set(self, trial: &mut Trial, species: usize, value: &str) -> Option<()> {
        match self {
            Self::Density => trial.set_density(Sowing::parse_share(value)?),
            Self::Layout => trial.layout = Layout::from_str(value, true).ok()?,
            Self::Size => {
                let Size::Exact(width, height) = value.parse().ok()? else { return None };
                trial.size = (width, height);
            }
            // An open parent's terrain lies in the middle of the plane, and closing it keeps that in view.
            Self::Edges => trial.parent.set_edges(value.parse::<Edges>().ok()?),
            Self::Invasion => trial.parent.invasion = parse_switch(value)?,
            Self::Share => trial.shares[species] = Sowing::parse_share(value)?,
            Self::Rule => trial.parent.species_mut()[species].rule = value.parse().ok()?,
            Self::Bite => trial.parent.species_mut()[species].bite = value.parse().ok()?,
        }
        Some(())
    }

    fn expected(self) -> &'static str {
        match self {
            Self::Density | Self::Share => "a share from 0 to 1, like 0.37 or 37%",
            Self::Layout => "territories, mixed, patches, stripes, rings or symmetric",
            Self::Size => "a size like 144x90",
            Self::Edges => "wall, wrap or open",
            Self::Invasion => "on or off",
            Self::Rule => "a rule like B36/S23 or HighLife, without B0",
            Self::Bite => "digits from 1 to 8, like 23",
        }
    }
}

fn parse_switch(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "on" | "true" => Some(true),
        "off" | "false" => Some(false),
        _ => None,
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sweep {
    pub knob: Knob,
    /// Whose it is, if it [is of a species](Knob::is_of_a_species).
    pub species: Option<Label>,
    /// With commas between them.
    pub values: String,
}

impl Sweep {
    /// `base` with each value in turn, or what is wrong with the sweep.
    pub fn trials(&self, base: &Trial) -> Result<Vec<Trial>, String> {
        let species = self.species.as_ref().map_or(Ok(0), |label| {
            let id = base.parent.find_species(label).filter(|id| base.parent.living_species().contains(id));
            id.map(usize::from).ok_or(format!("species {} is missing, terrain or a trail", quote(label.as_str())))
        })?;
        let values: Vec<&str> = self.values.split(',').map(str::trim).filter(|value| !value.is_empty()).collect();
        if !(1..=MOST_VALUES).contains(&values.len()) {
            return Err(format!("give 1 to {MOST_VALUES} values, with commas between them"));
        }
        let trial = |value: &str| {
            let mut trial = Trial { value: value.into(), ..base.clone() };
            let is_set = self.knob.set(&mut trial, species, value).is_some();
            if is_set { Ok(trial) } else { Err(format!("{} is not {}", quote(value), self.knob.expected())) }
        };
        values.into_iter().map(trial).collect()
    }
}

impl FromStr for Sweep {
    type Err = &'static str;

    /// Reads `density=0.1,0.2` or `rule:2=Life,Maze`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected density, layout, size, edges, invasion, share:LABEL, rule:LABEL or \
                                bite:LABEL, and then values, like density=0.1,0.3";
        let (property, values) = text.rsplit_once('=').ok_or(EXPECTED)?;
        let (name, species) =
            property.split_once(':').map_or((property, None), |(name, label)| (name, Some(Label::new(label))));
        let knob = Knob::from_str(name, true).ok().filter(|knob| knob.is_of_a_species() == species.is_some());
        Ok(Self { knob: knob.ok_or(EXPECTED)?, species, values: values.into() })
    }
}
