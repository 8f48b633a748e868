//! The options that change a species, each given as `LABEL=VALUE`.

use std::collections::{BTreeMap, BTreeSet};

use crate::{formats::Property, world::Label};

#[derive(clap::Args)]
pub struct SpeciesOptions {
    /// A species' own rule, like 2=B36/S23; may be repeated, as may the next four
    #[arg(long, value_name = "LABEL=RULE", value_parser = |text: &str| property("rule", text, "2=B36/S23"))]
    rule: Vec<(Label, Property)>,
    /// The species that one eats, like 3=1,2; nothing after = means none
    #[arg(long, value_name = "LABEL=A,B", value_parser = prey)]
    eats: Vec<(Label, Vec<Label>)>,
    /// How many of a species it takes to eat a neighbour, like 3=23 [default: 345678]
    #[arg(long, value_name = "LABEL=DIGITS", value_parser = |text: &str| property("bite", text, "3=23"))]
    bite: Vec<(Label, Property)>,
    /// The species that one leaves when it dies, like 1=2; nothing after = means none
    #[arg(long, value_name = "LABEL=OTHER", value_parser = |text: &str| property("leaves", text, "1=2"))]
    leaves: Vec<(Label, Property)>,
    /// Make a species terrain, which invasion never takes; LABEL=false undoes that
    #[arg(long, value_name = "LABEL", value_parser = terrain)]
    terrain: Vec<(Label, Property)>,
}

impl SpeciesOptions {
    /// For [`change_species`](crate::formats::change_species).
    pub fn changes(&self) -> Vec<(Label, Property)> {
        // Together, the lists for a species replace the one in its file.
        let mut diets: BTreeMap<&Label, BTreeSet<Label>> = BTreeMap::new();
        for (hunter, prey) in &self.eats {
            diets.entry(hunter).or_default().extend(prey.iter().cloned());
        }
        let diets = diets.into_iter().map(|(hunter, prey)| (hunter.clone(), Property::Eats(prey)));
        [&self.rule, &self.bite, &self.leaves, &self.terrain].into_iter().flatten().cloned().chain(diets).collect()
    }
}

fn split<'a>(text: &'a str, example: &str) -> Result<(Label, &'a str), String> {
    let (label, value) = text.rsplit_once('=').ok_or(format!("expected a label and a value, like {example}"))?;
    Ok((Label::new(label), value))
}

fn property(key: &str, text: &str, example: &str) -> Result<(Label, Property), String> {
    let (label, value) = split(text, example)?;
    let property = Property::parse(key, value).map_err(|error| error.message)?;
    Ok((label, property.ok_or("unknown property")?))
}

fn prey(text: &str) -> Result<(Label, Vec<Label>), String> {
    let (hunter, prey) = split(text, "3=1,2")?;
    Ok((hunter, prey.split(',').filter(|label| !label.trim().is_empty()).map(Label::new).collect()))
}

fn terrain(text: &str) -> Result<(Label, Property), String> {
    if text.contains('=') {
        property("terrain", text, "4=false")
    } else {
        Ok((Label::new(text), Property::Terrain(true)))
    }
}
